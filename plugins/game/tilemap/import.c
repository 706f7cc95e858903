/* Reads a map from its file to the end, and frees it. */
#include "loader.h"

static uint32_t read_orientation(Loader *loader, const Element *root) {
    static const char *const names[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
    const char *given = tree_text(root, "orientation");
    for (uint32_t i = 0; i < TN_COUNT(names); i++) {
        if (!given || strcmp(given, names[i]) == 0) {
            return i;
        }
    }
    loader_fail(loader, root,
                "the map is %.40s; it must be orthogonal, isometric, staggered or hexagonal",
                given);
    return TN_TILEMAP_ORTHOGONAL;
}

static Layout read_layout(Loader *loader, const Element *root) {
    const char *order = tree_text(root, "renderorder");
    Layout layout = {.orientation = read_orientation(loader, root),
                     .leftwards = order && strstr(order, "left"),
                     .upwards = order && strstr(order, "up"),
                     .lines_are_columns = text_is(root, "staggeraxis", "x"),
                     .even_lines_shift = text_is(root, "staggerindex", "even")};
    bool is_upright = layout.orientation == TN_TILEMAP_ORTHOGONAL;
    int64_t least = is_upright ? 1 : 2;
    layout.cell_size.x = (float)read_whole(loader, root, "tilewidth", least, TN_MAX_IMAGE_SIDE, 0);
    layout.cell_size.y = (float)read_whole(loader, root, "tileheight", least, TN_MAX_IMAGE_SIDE, 0);
    int64_t rows = is_upright ? 0 : read_whole(loader, root, "height", 0, MAX_SIDE, 0);
    int64_t side =
        is_upright ? 0 : read_whole(loader, root, "hexsidelength", 0, TN_MAX_IMAGE_SIDE, 0);
    layout_finish(&layout, (int32_t)rows, (int32_t)side);
    return layout;
}

/* The size that the map states counts even where no layer covers it. */
static CellRange stated_range(const Element *root) {
    double width = 0;
    double height = 0;
    bool is_stated = !text_is(root, "infinite", "1") &&
                     text_to_number(tree_text(root, "width"), 0, MAX_SIDE, &width) &&
                     text_to_number(tree_text(root, "height"), 0, MAX_SIDE, &height);
    return is_stated ? (CellRange){0, 0, (int32_t)width, (int32_t)height} : (CellRange){0};
}

static void finish_map(Loader *loader) {
    Tilemap *map = loader->map;
    tilesets_complete(loader);
    extents_find(loader);
    map->objects_hash = things_hash(map, &map->objects);
    map->walls_hash = walls_hash(map, &map->walls);
}

static void read_map(Loader *loader, const Element *root) {
    Tilemap *map = loader->map;
    map->is_for_physics = loader->self->walls_are_taken;
    map->layout = read_layout(loader, root);
    map->range = stated_range(root);
    map->parallax_origin = tn_vec2(read_number(loader, root, "parallaxoriginx", 0),
                                   read_number(loader, root, "parallaxoriginy", 0));
    if (tree_text(root, "backgroundcolor")) {
        loader_inform(loader, root,
                      "the map's background colour is not drawn; set window.clear to it");
    }
    EACH_CHILD(child, root) {
        if (is_named(child, "tileset") && loader->result == TN_OK) {
            tileset_add(loader, child, true);
        }
    }
    properties_warn_of_fields(loader, &(Properties){{root}}, "a map; give it to an object");
    fields_find_references(loader, root);
    layers_read(loader, root, (Inherited){.parallax = {1, 1}, .color = {1, 1, 1, 1}});
    map->values_of_map = values_read(loader, &(Properties){{root}});
    if (loader->result == TN_OK) {
        finish_map(loader);
    }
}

TnResult tilemap_import(TnInstance *self, const TnImport *import, void **data, TnError *error) {
    Loader loader = {.self = self, .import = import, .error = error};
    loader.map = calloc(1, sizeof *loader.map);
    if (!loader.map) {
        return tn_out_of_memory(error);
    }
    loader.root = loader_open_map(&loader);
    if (loader.root) {
        read_map(&loader, loader.root);
    }
    loader_free(&loader);
    if (loader.result != TN_OK) {
        tilemap_free(self, loader.map);
        return loader.result;
    }
    *data = loader.map;
    return TN_OK;
}

void tilemap_free(TnInstance *self, void *data) {
    (void)self;
    Tilemap *map = data;
    ARRAY_EACH(layer, map->layers) {
        free(layer->cells);
        ARRAY_FREE(layer->pictures);
    }
    ARRAY_FREE(map->tiles);
    ARRAY_FREE(map->rules);
    ARRAY_FREE(map->sheets);
    ARRAY_FREE(map->frames);
    ARRAY_FREE(map->layers);
    ARRAY_FREE(map->tile_layers);
    ARRAY_FREE(map->shapes);
    ARRAY_FREE(map->points);
    ARRAY_FREE(map->outlines);
    ARRAY_FREE(map->values);
    ARRAY_FREE(map->texts);
    map_free(&map->ids);
    map_free(&map->blocked);
    walls_free(&map->walls);
    ARRAY_FREE(map->objects);
    free(map);
}
