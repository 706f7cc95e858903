/* tenon.scene/1. */
#include "hook_order.h"
#include "names.h"
#include "scene.h"

#include <tenon/plugin.h>

static TnResult register_reader(TnInstance *self, TnOwner owner, const char *key,
                                TnSceneReader read, TnError *error) {
    if (!key || !*key || !read) {
        return tn_fail(error, TN_INVALID, "a scene reader needs a key and a function");
    }
    const char *plugin = tn_host_owner(self->host, owner).name;
    const Reader *other = reader_find(self, key);
    const char *rival = other ? tn_host_owner(self->host, other->owner).name : plugin;
    TN_TRY(name_check(key, strlen(key), plugin, error));
    if (strcmp(rival, plugin) != 0) {
        return tn_fail(error, TN_INVALID, "%s already reads the scene key \"%s\"", rival, key);
    }
    Reader reader = {owner, tn_name_text(self->host, tn_name(self->host, key)), read};
    if (!ARRAY_PUSH(self->readers, reader)) {
        return tn_out_of_memory(error);
    }
    self->epoch++;
    return TN_OK;
}

static TnResult add_reader(TnInstance *self, TnOwner owner, const char *key, TnSceneReader read,
                           TnError *error) {
    TnError cause;
    if (register_reader(self, owner, key, read, &cause) == TN_OK) {
        return TN_OK;
    }
    return tn_host_fail_setup(self->host, owner, &cause, error);
}

static TnResult read_value(TnInstance *self, const TnWorld *world, const TnTypeDesc *type,
                           const TnYaml *node, void *value, TnError *error) {
    if (!type || !value) {
        return tn_fail(error, TN_INVALID, "tn_scene_read_value needs a type and a value to fill");
    }
    return value_read(&(Reading){.self = self, .world = world}, type, node, value, error);
}

/* Every reload ends by dropping an owner, and may have changed the layout of any type. */
static void drop(TnInstance *self, TnOwner owner) {
    self->epoch++;
    for (uint32_t i = self->readers.count; i-- > 0;) {
        if (self->readers.items[i].owner.id == owner.id) {
            ARRAY_REMOVE(self->readers, i);
        }
    }
}

static TnResult register_types(TnInstance *self, TnError *error) {
    const TnTypeDesc *types[] = {TN_DESC(TnTransform), TN_DESC(TnTransform3), TN_DESC(TnParent),
                                 TN_DESC(TnNamed),     TN_DESC(TnPrefab),     TN_DESC(TnTeleport),
                                 TN_DESC(TnPlace3),    TN_DESC(Origin)};
    for (uint32_t i = 0; i < TN_COUNT(types); i++) {
        TN_TRY(tn_ecs_add_type(self->ecs, types[i], error));
    }
    TN_TRY(tn_ecs_add_hook(self->ecs, TN_DESC(TnPrefab), TN_ON_ADD, spawn_on_prefab, error));
    return tn_ecs_add_hook(self->ecs, TN_DESC(Origin), TN_ON_ADD, spawn_on_origin, error);
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    self->host = host;
    self->ecs = tn_host_lookup(host, TN_ECS);
    self->reflect = tn_host_lookup(host, TN_REFLECT);
    self->assets = tn_host_lookup(host, TN_ASSETS);
    self->files = tn_host_lookup(host, TN_FILES);
    self->world = tn_ecs_world(self->ecs);
    TnImporterDesc importer = {.size = sizeof importer,
                               .flags = TN_IMPORT_MAIN_THREAD,
                               .kind = PREFAB_KIND,
                               .extensions = "yaml yml",
                               .load = template_import,
                               .free = template_release};
    TN_TRY(register_types(self, error));
    TN_TRY(tn_assets_add_importer(self->assets, &importer, error));
    TN_TRY(loading_setup(self, error));
    TN_TRY(tn_host_hook(host, TN_AT_CHECK, 0, loops_check_world, error));
    TN_TRY(tn_host_hook(host, TN_AT_READY, TN_READY_SPAWN, spawn_first_scene, error));
    TN_TRY(tn_host_hook(host, TN_AT_TICK, TICK_PATCH_EDITED_SCENES, patch_edited, error));
    TN_TRY(tn_host_hook(host, TN_AT_TICK, TICK_REMEMBER_POSES, pose_remember, error));
    TN_TRY(tn_host_hook(host, TN_AT_TICK, TICK_TIDY_HIERARCHY, hierarchy_despawn_orphans, error));
    TN_TRY(ground_setup(self, error));
    TN_TRY(corrections_setup(self, error));
    return tn_host_hook(host, TN_AT_TICK, TICK_TIDY_HIERARCHY, pose_forget_teleported, error);
}

static void config_changed(TnInstance *self, const char *key) {
    self->scene_key_changed |= strcmp(key, "scene") == 0;
}

static void teardown(TnInstance *self) {
    ARRAY_EACH(live, self->live) {
        template_release(self, live->template);
    }
    ARRAY_FREE(self->live);
    map_free(&self->live_places);
    ARRAY_FREE(self->readers);
    ARRAY_FREE(self->past);
    ARRAY_FREE(self->past3);
    ARRAY_FREE(self->corrections.places);
}

static const TnSceneTable table = {
    .size = sizeof table,
    .find = hierarchy_find,
    .world_transform = pose_world_transform,
    .world_matrix = pose_world_matrix,
    .drawn_transforms = pose_drawn_transforms,
    .drawn_matrices = pose_drawn_matrices,
    .preload = loading_preload,
    .add_reader = add_reader,
    .read_value = read_value,
    .visit_prefab = visit_prefab,
};

static const TnRegistry registry = {.size = sizeof registry, .drop = drop};

TN_PLUGIN("scene", .version = "1.1.0", .instance_size = sizeof(TnInstance),
          TN_NEEDS(TN_NEED(TN_ECS, TnEcsTable, info),
                   TN_NEED(TN_REFLECT, TnReflectTable, each_asset),
                   TN_NEED(TN_FILES, TnFilesTable, describe),
                   TN_NEED(TN_ASSETS, TnAssetsTable, add_roots)),
          TN_PROVIDES(TN_PROVIDE(TN_SCENE, &table)),
          TN_KEYS({.key = "scene",
                   .kind = TN_CONFIG_TEXT,
                   .help = "the scene that is spawned before the first frame"}),
          .registry = &registry, .setup = setup, .teardown = teardown,
          .config_changed = config_changed);
