/* The tilemap plugin: an importer, a render system, hooks and tenon.tilemaps/1. */
#include "plugin.h"
#include "hook_order.h"
#include "pack_signs.h"

#include <tenon/plugin.h>
#include <tenon/states.h>

#define FILE_TYPES "tmx tmj json"

static TnResult follow_sites(TnInstance *self, TnError *error) {
    (void)error;
    sites_follow(self);
    return TN_OK;
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    *self = (TnInstance){.host = host,
                         .ecs = tn_host_lookup(host, TN_ECS),
                         .reflect = tn_host_lookup(host, TN_REFLECT),
                         .files = tn_host_lookup(host, TN_FILES),
                         .assets = tn_host_lookup(host, TN_ASSETS),
                         .codec = tn_host_lookup(host, TN_IMAGE_CODEC),
                         .scene = tn_host_lookup(host, TN_SCENE),
                         .draw = tn_host_lookup(host, TN_DRAW),
                         .own_slot = tn_host_lookup(host, TN_TILEMAPS),
                         .shadow_walls = tn_host_lookup(host, SHADOW_WALLS)};
    TnImporterDesc importer = {.size = sizeof importer,
                               .kind = MAP_KIND,
                               .extensions = FILE_TYPES,
                               .load = tilemap_import,
                               .free = tilemap_free};
    TN_TRY(tn_assets_add_importer(self->assets, &importer, error));
    TN_TRY(spawn_setup(self, error));
    TN_TRY(edits_setup(self, error));
    TN_TRY(tn_host_hook(host, TN_AT_FRAME_BEGIN, FRAME_BEGIN_FOLLOW_MAPS, follow_sites, error));
    TN_TRY(tn_host_hook(host, TN_AT_RENDER, RENDER_FOLLOW_MAPS, follow_sites, error));
    return draw_setup(self, error);
}

static void teardown(TnInstance *self) {
    map_free(&self->referred);
    map_free(&self->warned);
    map_free(&self->refused_edits);
    sites_free(self);
}

PACKED_IF(.file_types = FILE_TYPES, .scene_keys = "tilemap", .code_texts = "tilemap");

TN_PLUGIN("tilemap", .version = "1.1.0", .instance_size = sizeof(TnInstance),
          TN_NEEDS(TN_NEED(TN_ECS, TnEcsTable, info), TN_NEED(TN_FILES, TnFilesTable, describe),
                   TN_NEED(TN_REFLECT, TnReflectTable, type),
                   TN_NEED(TN_ASSETS, TnAssetsTable, import_put),
                   TN_NEED(TN_IMAGE_CODEC, TnImageCodecTable, decode),
                   TN_NEED(TN_SCENE, TnSceneTable, read_value), {TN_STATES, 0, 0},
                   TN_OPTIONAL_NEED(TN_DRAW), TN_OPTIONAL_NEED(SHADOW_WALLS)),
          TN_PROVIDES(TN_PROVIDE(TN_TILEMAPS, &tilemaps_table)), .setup = setup,
          .teardown = teardown);
