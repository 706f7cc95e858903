/* Reads what a tile means to the simulation: its class, its properties and its collision shapes. */
#include "loader.h"

/* Such a shape joins the grid, where its edges cannot catch a sliding body. */
static bool fills_its_cell(const Tilemap *map, const Tile *tile, const Element *element,
                           const Shape *shape) {
    TnVec2 cell = map->layout.cell_size;
    if (element->first || tile->offset.x != 0 || tile->offset.y != 0 || tile->width != cell.x ||
        tile->height != cell.y || map->layout.orientation != TN_TILEMAP_ORTHOGONAL) {
        return false;
    }
    TnVec2 size = {shape->bounds.width, shape->bounds.height};
    TnVec2 center = tn_vec2_add(shape->pivot, tn_vec2_scale(size, 0.5F));
    return shape->rotation == 0 && tn_vec2_length(tn_vec2_sub(size, cell)) < 0.5F &&
           tn_vec2_length(tn_vec2_sub(center, tn_vec2_scale(cell, 0.5F))) < 0.5F;
}

static Shape read_tile_shape(Loader *loader, const Element *element) {
    TnVec2 size = {read_number(loader, element, "width", 0),
                   read_number(loader, element, "height", 0)};
    Shape shape = shape_read(loader, element, size);
    shape.pivot =
        tn_vec2(read_number(loader, element, "x", 0), read_number(loader, element, "y", 0));
    shape.rotation = read_number(loader, element, "rotation", 0) * (TN_PI / 180);
    if (!shape_is_a_point(&shape)) {
        Properties properties = properties_of(loader, element, USE_OBJECT);
        properties_warn_of_fields(loader, &properties, "a tile's collision shape");
        shape.sensor = property_switch(loader, &properties, "sensor", false);
        shape.surface = property_surface(loader, &properties);
    }
    return shape;
}

/* A point marks a place, such as where a torch burns, and says nothing of what the tile blocks. */
static void read_shapes(Loader *loader, const Tile *tile, const Element *group, Rules *rules) {
    Tilemap *map = loader->map;
    TnVec2 middle = {(float)tile->width / 2, (float)tile->height / 2};
    uint32_t solids = 0;
    bool fills = false;
    rules->shapes.first = map->shapes.count;
    EACH_CHILD(element, tile->width && tile->height ? group : NULL) {
        Shape shape = read_tile_shape(loader, element);
        if (!shape_is_a_point(&shape) && shape_add(loader, element, shape, middle)) {
            rules->shapes.count++;
            solids += !shape.sensor;
            fills = fills_its_cell(map, tile, element, &shape);
        }
    }
    if (!solids) {
        rules->cover = rules->shapes.count ? COVER_SENSORS : COVER_NOTHING;
    } else {
        rules->cover = fills && rules->shapes.count == 1 ? COVER_CELL : COVER_PARTS;
    }
    for (uint32_t i = rules->shapes.first; i < rules->shapes.first + rules->shapes.count; i++) {
        Slice outline = map->shapes.items[i].outline;
        float scale = fmaxf(tile->size.x / (float)tile->width, tile->size.y / (float)tile->height);
        for (uint32_t k = outline.first; k < outline.first + outline.count; k++) {
            map->shape_reach =
                fmaxf(map->shape_reach, map->reach + scale * tn_vec2_length(map->points.items[k]));
        }
    }
}

void rules_read_shapes(Loader *loader, uint32_t cell) {
    uint32_t place = (cell & CELL_TILE) - 1;
    TileSource *source = &loader->sources.items[place];
    if (!source->has_shapes) {
        source->has_shapes = true;
        read_shapes(loader, &loader->map->tiles.items[place],
                    tree_child(source->element, "objectgroup"), &loader->map->rules.items[place]);
    }
}

void rules_read(Loader *loader, uint32_t cell) {
    static const char where[] = "a painted tile; insert the tile as an object";
    uint32_t place = (cell & CELL_TILE) - 1;
    TileSource *source = &loader->sources.items[place];
    if (source->has_rules || !source->element) {
        return;
    }
    source->has_rules = true;
    rules_read_shapes(loader, cell);
    Properties properties = properties_of(loader, source->element, USE_TILE);
    const char *class_name = class_name_of(source->element);
    Rules *rules = &loader->map->rules.items[place];
    rules->class_name = tn_name(loader->self->host, class_name ? class_name : "");
    rules->surface = property_surface(loader, &properties);
    rules->solid = property_solid(loader, &properties, rules->surface.one_way);
    rules->values = values_read(loader, &properties);
    properties_warn_of_fields(loader, &properties, where);
    properties_warn_of_spawning(loader, &properties, where);
    if (!loader->is_quiet && loader_class_prefab(loader, class_name).id) {
        loader_warn(loader, source->element, "the class \"%.80s\" spawns no prefab on %s",
                    class_name, where);
    }
}
