/* What becomes of an object: a prefab, a collider, a named place or a picture. */
#include "loader.h"

/* An object, and the template that has what it does not say itself, which may be null. */
typedef struct Object {
    const Element *own, *template;
    Properties properties;
    Shape shape; /* for a tile, the rectangle of its picture */
} Object;

static const Element *with_attribute(const Object *object, const char *name) {
    return tree_text(object->own, name) ? object->own : object->template;
}

static float number_of(Loader *loader, const Object *object, const char *name, float otherwise) {
    return read_number(loader, with_attribute(object, name), name, otherwise);
}

/* A template's id counts from the tileset that the template's own file names. */
static uint32_t cell_of(Loader *loader, const Object *object) {
    const Element *holder = with_attribute(object, "gid");
    uint32_t id = (uint32_t)read_whole(loader, holder, "gid", 0, UINT32_MAX, 0);
    const Element *reference =
        id && holder != object->own ? tree_child(holder->parent, "tileset") : NULL;
    if (!reference) {
        return tile_cell(loader, object->own, id) & ~(TN_TILE_FLIP_DIAGONAL | TN_TILE_TURN_120);
    }
    uint32_t first = (uint32_t)read_whole(loader, reference, "firstgid", 1, id & CELL_TILE, 1);
    uint32_t place =
        tile_find(loader, tileset_add(loader, reference, false), (id & CELL_TILE) - first);
    return place ? place | (id & (TN_TILE_FLIP_X | TN_TILE_FLIP_Y)) : 0;
}

/* An object's class is the first that it, its template or its tile names. */
static Properties gather_properties(Loader *loader, const Object *object, uint32_t cell) {
    const Element *tile = cell ? loader->sources.items[(cell & CELL_TILE) - 1].element : NULL;
    Properties properties = {{object->own, object->template, tile}};
    const char *class_name = NULL;
    for (uint32_t i = 0; i < FROM_CLASS && !class_name; i++) {
        class_name = class_name_of(properties.sources[i]);
    }
    properties.sources[FROM_CLASS] = project_class(loader, class_name, USE_OBJECT);
    return properties;
}

/* Tiled writes a property of the type `file` relative to the file that holds it. */
static TnAsset prefab_of_property(Loader *loader, const Element *property) {
    const char *value = property_text(property);
    TnPath path;
    loader->map->beyond_1_0 |= property && project_holds(property);
    if (value && *value && text_is(property, "type", "file") && loader->result == TN_OK) {
        value = loader_path(loader, property, value, &path) ? path.text : NULL;
        loader_forgive(loader, "the property is left empty");
    }
    return tn_asset(loader->self->assets, value ? value : "");
}

static TnAsset prefab_of(Loader *loader, const Object *object, const Inherited *inherited) {
    for (uint32_t i = 0; i < FROM_CLASS; i++) {
        const Element *source = object->properties.sources[i];
        const Element *property = property_in(source, "prefab");
        if (property) {
            return prefab_of_property(loader, property);
        }
        TnAsset prefab = loader_class_prefab(loader, class_name_of(source));
        if (prefab.id) {
            return prefab;
        }
    }
    const Element *of_class = property_find(&object->properties, "prefab");
    return prefab_of_property(loader, of_class ? of_class : inherited->prefab);
}

/* How far along a side the point lies that an alignment such as "bottomleft" names. */
static float share_of(const char *alignment, const char *start, const char *end) {
    if (strstr(alignment, start)) {
        return 0;
    }
    return strstr(alignment, end) ? 1 : 0.5F;
}

/* A tile object's rectangle, from the point that it turns about. */
static TnRect tile_bounds(Loader *loader, const Object *object, uint32_t cell) {
    const Tile *tile = &loader->map->tiles.items[(cell & CELL_TILE) - 1];
    const char *align =
        tree_text(loader->sources.items[(cell & CELL_TILE) - 1].tileset, "objectalignment");
    const char *usual =
        loader->map->layout.orientation == TN_TILEMAP_ISOMETRIC ? "bottom" : "bottomleft";
    align = align && strcmp(align, "unspecified") != 0 ? align : usual;
    float across = share_of(align, "left", "right");
    float down = share_of(align, "top", "bottom");
    TnVec2 size = {number_of(loader, object, "width", 0), number_of(loader, object, "height", 0)};
    loader->map->beyond_1_0 |= (size.x == 0) != (size.y == 0);
    size = tn_vec2(size.x != 0 ? size.x : tile->box.x, size.y != 0 ? size.y : tile->box.y);
    TnVec2 shift = {tile->box.x > 0 ? tile->offset.x * size.x / tile->box.x : 0,
                    tile->box.y > 0 ? tile->offset.y * size.y / tile->box.y : 0};
    return (TnRect){shift.x - across * size.x, shift.y - down * size.y, size.x, size.y};
}

static const Element *shape_of(const Object *object) {
    EACH_CHILD(child, object->own) {
        if (!is_named(child, "properties")) {
            return object->own;
        }
    }
    return object->template ? object->template : object->own;
}

static Shape read_shape(Loader *loader, const Object *object, uint32_t cell) {
    const Layout *layout = &loader->map->layout;
    TnVec2 size = {number_of(loader, object, "width", 0), number_of(loader, object, "height", 0)};
    Shape shape = {.kind = SHAPE_RECTANGLE};
    if (cell) {
        shape.bounds = tile_bounds(loader, object, cell);
    } else {
        shape = shape_read(loader, shape_of(object), size);
        shape_project(loader, shape_of(object), &shape);
    }
    shape.pivot = layout_project(
        layout, tn_vec2(number_of(loader, object, "x", 0), number_of(loader, object, "y", 0)));
    if (layout->orientation == TN_TILEMAP_ISOMETRIC) {
        shape.pivot.x += layout->origin_x;
    }
    shape.rotation = number_of(loader, object, "rotation", 0) * (TN_PI / 180);
    return shape;
}

static Picture place(Loader *loader, const Object *object, uint32_t cell) {
    const Shape *shape = &object->shape;
    TnRect bounds = shape->bounds;
    TnVec2 middle = {bounds.x + bounds.width / 2, bounds.y + bounds.height / 2};
    return (Picture){.cell = cell,
                     .center = tn_vec2_add(shape->pivot, tn_vec2_rotate(middle, shape->rotation)),
                     .size = {bounds.width, bounds.height},
                     .rotation = shape->rotation,
                     .fade = 1 - tn_clamp(number_of(loader, object, "opacity", 1), 0, 1),
                     .depth = shape->pivot.y};
}

static void add_outline(Loader *loader, Placed placed) {
    Outline outline = {placed, placed_box(loader->map, &placed)};
    loader_has_memory(loader, ARRAY_PUSH(loader->map->outlines, outline));
}

/* The shapes that a tile was given in Tiled's collision editor, placed as the tile is. */
static void add_tile_shapes(Loader *loader, const Picture *picture, TnVec2 offset,
                            Surface surface) {
    Tilemap *map = loader->map;
    rules_read_shapes(loader, picture->cell);
    walls_add_picture(&map->walls, map, picture, offset, surface, true);
    Slice shapes = rules_in(map, picture->cell)->shapes;
    for (uint32_t i = shapes.first; i < shapes.first + shapes.count && !map->walls.too_many_things;
         i++) {
        if (!map->shapes.items[i].sensor) {
            add_outline(loader, placed_in_picture(map, picture, offset, i, surface));
        }
    }
}

/* Gives `thing` its shape and collider, or the map the walls that stand for that collider. */
static void add_own_shape(Loader *loader, const Object *object, TnVec2 offset, Thing *thing) {
    Tilemap *map = loader->map;
    const Shape *shape = &object->shape;
    uint32_t added = shape_add(loader, shape_of(object), *shape, tn_vec2(0, 0));
    if (!added) {
        return;
    }
    thing->placed = (Placed){added,
                             {offset, {1, 0}, {0, 1}},
                             tn_vec2_rotate(tn_vec2(0, -1), shape->rotation),
                             thing->placed.surface};
    if (!thing->sensor && walls_need_segments(map, added - 1, shape->rotation)) {
        Axes axes = {tn_vec2_add(offset, shape->pivot),
                     tn_vec2_rotate(tn_vec2(1, 0), shape->rotation),
                     tn_vec2_rotate(tn_vec2(0, 1), shape->rotation)};
        walls_add_segments(&map->walls, map, added - 1, &axes, thing->placed.surface);
    } else {
        walls_fit_collider(&map->walls, map, added - 1,
                           tn_vec2(shape->bounds.width, shape->bounds.height), shape->rotation,
                           thing);
    }
}

/* A prefab brings its own collider. A tile's shapes may be one-way, and are then used as drawn. */
static void add_colliders(Loader *loader, const Object *object, const Inherited *inherited,
                          const Picture *picture, Thing *thing) {
    Surface own = property_surface(loader, &object->properties);
    Surface surface = surface_over(inherited->surface, &own);
    bool has_shapes =
        picture->cell && tree_child(object->properties.sources[FROM_TILE], "objectgroup");
    bool implied = inherited->solid || (own.one_way && !has_shapes);
    bool solid = property_solid(loader, &object->properties, implied) && !thing->prefab.id;
    thing->sensor = property_switch(loader, &object->properties, "sensor", inherited->sensor);
    if (solid || thing->sensor) {
        thing->placed.surface = surface;
        add_own_shape(loader, object, inherited->offset, thing);
    } else if (picture->cell && !thing->prefab.id) {
        add_tile_shapes(loader, picture, inherited->offset, surface);
    }
}

static void add_entity(Loader *loader, const Object *object, const Inherited *inherited,
                       const Picture *picture, TnAsset prefab) {
    Tilemap *map = loader->map;
    const char *name = tree_text(with_attribute(object, "name"), "name");
    Thing thing = {.prefab = prefab,
                   .name = tn_name(loader->self->host, name ? name : ""),
                   .position = tn_vec2_add(inherited->offset, picture->center),
                   .rotation = picture->rotation};
    add_colliders(loader, object, inherited, picture, &thing);
    if (prefab.id &&
        property_switch(loader, &object->properties, "tenon.picture", inherited->keeps_picture)) {
        thing.picture = *picture;
    }
    if (prefab.id || thing.name.id || fields_refer_to(loader, object->own)) {
        thing.properties = fields_write(loader, &object->properties);
        map->walls.too_many_things |= map->objects.count == MAX_THINGS;
        loader_has_memory(loader, ARRAY_PUSH(map->objects, thing));
        return;
    }
    properties_warn_of_fields(loader, &object->properties,
                              "an object that has no name and no prefab; give it a name");
    if (thing.placed.shape && !thing.sensor) {
        add_outline(loader, thing.placed);
        thing.placed.shape = 0;
    }
    if (thing.collides) {
        walls_add(&map->walls, thing);
    }
}

static void read_object(Loader *loader, const Element *element, const Inherited *inherited,
                        Layer *layer) {
    const char *path = tree_text(element, "template");
    Object object = {.own = element};
    if (path) {
        object.template = tree_child(loader_open(loader, element, path, "template"), "object");
    }
    uint32_t cell = cell_of(loader, &object);
    object.properties = gather_properties(loader, &object, cell);
    object.shape = read_shape(loader, &object, cell);
    Picture picture = place(loader, &object, cell);
    TnAsset prefab = prefab_of(loader, &object, inherited);
    if (prefab.id) {
        TnResult needed = tn_import_need(loader->self->assets, loader->import, prefab, NULL);
        loader_has_memory(loader, needed == TN_OK);
    }
    add_entity(loader, &object, inherited, &picture, prefab);
    shapes_report(loader, element);
    if (!inherited->hidden && tree_child(shape_of(&object), "text")) {
        loader_warn(loader, element,
                    "text objects are not drawn; use a named point with a property text.text");
    }
    if (cell && !prefab.id && !text_is(with_attribute(&object, "visible"), "visible", "0")) {
        picture.order = layer->pictures.count;
        loader_has_memory(loader, ARRAY_PUSH(layer->pictures, picture));
    }
}

static int compare_depths(const void *first, const void *second) {
    const Picture *a = first;
    const Picture *b = second;
    return a->depth != b->depth ? (a->depth > b->depth) - (a->depth < b->depth)
                                : (a->order > b->order) - (a->order < b->order);
}

void objects_read(Loader *loader, const Element *group, const Inherited *inherited, Layer *layer) {
    EACH_CHILD(child, group) {
        if (is_named(child, "object") && loader->result == TN_OK) {
            read_object(loader, child, inherited, layer);
        }
    }
    if (layer->pictures.count && !text_is(group, "draworder", "index")) {
        qsort(layer->pictures.items, layer->pictures.count, sizeof(Picture), compare_depths);
    }
}
