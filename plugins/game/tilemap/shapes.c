/* Reads Tiled's shapes, and works out their outlines. */
#include "loader.h"
#include "os/number.h"

enum { MAX_POINTS = 1 << 22, CORNER_STEPS = 8 };

static bool take_coordinate(Loader *loader, const Element *shape, const char **text, float *value) {
    *text += strspn(*text, ", ");
    if (!**text) {
        return false;
    }
    const char *end;
    *value = os_parse_float(*text, &end);
    if (end == *text || !(fabsf(*value) <= MAX_SIDE)) {
        loader_fail(loader, shape, "the shape's points are not pairs of numbers");
        return false;
    }
    *text = end;
    return true;
}

static void add_point(Loader *loader, const Element *at, Slice *slice, TnVec2 point) {
    Tilemap *map = loader->map;
    if (map->points.count == MAX_POINTS) {
        loader_fail(loader, at, "the map's shapes have more than %d points", MAX_POINTS);
    } else if (loader_has_memory(loader, ARRAY_PUSH(map->points, point))) {
        slice->first = slice->count++ ? slice->first : map->points.count - 1;
    }
}

static Slice read_points(Loader *loader, const Element *element, const char *text) {
    Slice points = {0};
    TnVec2 point;
    while (text && take_coordinate(loader, element, &text, &point.x) &&
           take_coordinate(loader, element, &text, &point.y)) {
        add_point(loader, element, &points, point);
    }
    return points;
}

static TnRect bounds_of(const Tilemap *map, Slice points) {
    if (!points.count) {
        return (TnRect){0};
    }
    Box box = {map->points.items[points.first], map->points.items[points.first]};
    for (uint32_t i = 1; i < points.count; i++) {
        box = box_with(box, map->points.items[points.first + i]);
    }
    return box_to_rect(box);
}

/* A rectangle whose corners are quarters of an ellipse with these radii, clockwise. */
static Slice trace_rounded(Loader *loader, const Element *at, TnRect rect, TnVec2 radii) {
    static const TnVec2 ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 0}};
    TnVec2 half = {fabsf(rect.width) / 2, fabsf(rect.height) / 2};
    TnVec2 middle = {rect.x + rect.width / 2, rect.y + rect.height / 2};
    int steps = radii.x > 0 && radii.y > 0 ? CORNER_STEPS : 0;
    Slice points = {0};
    for (int corner = 0; corner < 4; corner++) {
        TnVec2 side = tn_vec2_add(ways[corner], ways[corner + 1]);
        for (int step = 0; step <= steps; step++) {
            TnVec2 way = step == steps
                             ? ways[corner + 1]
                             : tn_vec2_rotate(ways[corner], TN_PI / 2 * (float)step / CORNER_STEPS);
            TnVec2 point = {middle.x + side.x * (half.x - radii.x) + way.x * radii.x,
                            middle.y + side.y * (half.y - radii.y) + way.y * radii.y};
            add_point(loader, at, &points, point);
        }
    }
    return points;
}

static Slice trace(Loader *loader, const Element *at, const Shape *shape) {
    TnVec2 radii = {fabsf(shape->bounds.width) / 2, fabsf(shape->bounds.height) / 2};
    if (shape->kind == SHAPE_POLYGON || shape->kind == SHAPE_POLYLINE) {
        return shape->points;
    }
    if (shape->kind != SHAPE_ELLIPSE) {
        float radius = shape->kind == SHAPE_CAPSULE ? fminf(radii.x, radii.y) : 0;
        radii = tn_vec2(radius, radius);
    }
    return trace_rounded(loader, at, shape->bounds, radii);
}

static uint32_t kind_of(const Element *element) {
    static const char *const names[] = {[SHAPE_ELLIPSE] = "ellipse",
                                        [SHAPE_CAPSULE] = "capsule",
                                        [SHAPE_POLYGON] = "polygon",
                                        [SHAPE_POLYLINE] = "polyline"};
    for (uint32_t kind = SHAPE_ELLIPSE; kind < TN_COUNT(names); kind++) {
        if (tree_child(element, names[kind])) {
            return kind;
        }
    }
    return SHAPE_RECTANGLE;
}

Shape shape_read(Loader *loader, const Element *element, TnVec2 size) {
    Shape shape = {.kind = kind_of(element), .bounds = {0, 0, size.x, size.y}};
    if (shape.kind == SHAPE_POLYGON || shape.kind == SHAPE_POLYLINE) {
        const Element *outline =
            tree_child(element, shape.kind == SHAPE_POLYGON ? "polygon" : "polyline");
        const char *text = tree_text(outline, "points");
        shape.points = read_points(loader, element, text);
        shape.bounds = text ? bounds_of(loader->map, shape.points) : shape.bounds;
    } else if (tree_child(element, "point")) {
        loader->map->beyond_1_0 |= size.x != 0 || size.y != 0;
        shape.bounds = (TnRect){0};
    }
    return shape;
}

void shape_project(Loader *loader, const Element *element, Shape *shape) {
    Tilemap *map = loader->map;
    if (map->layout.orientation != TN_TILEMAP_ISOMETRIC || shape_is_a_point(shape)) {
        return;
    }
    shape->points = trace(loader, element, shape);
    shape->kind = shape->kind == SHAPE_POLYLINE ? SHAPE_POLYLINE : SHAPE_POLYGON;
    for (uint32_t i = shape->points.first; i < shape->points.first + shape->points.count; i++) {
        map->points.items[i] = layout_project(&map->layout, map->points.items[i]);
    }
    shape->bounds = bounds_of(map, shape->points);
}

static bool is_same_point(TnVec2 a, TnVec2 b) {
    return a.x == b.x && a.y == b.y;
}

uint32_t shape_add(Loader *loader, const Element *element, Shape shape, TnVec2 origin) {
    Tilemap *map = loader->map;
    Slice traced = trace(loader, element, &shape);
    TnVec2 pivot = tn_vec2_sub(shape.pivot, origin);
    for (uint32_t i = 0; i < traced.count; i++) {
        const TnVec2 *points = map->points.items + traced.first;
        bool closes = shape.kind != SHAPE_POLYLINE && i + 1 == traced.count;
        if (!i || !(is_same_point(points[i], points[i - 1]) ||
                    (closes && is_same_point(points[i], points[0])))) {
            add_point(loader, element, &shape.outline,
                      tn_vec2_add(pivot, tn_vec2_rotate(points[i], shape.rotation)));
        }
    }
    bool added = shape.outline.count >= 2 && loader->result == TN_OK &&
                 loader_has_memory(loader, ARRAY_RESERVE(map->shapes, map->shapes.count + 1) &&
                                               ARRAY_PUSH(loader->shape_elements, element));
    if (added) {
        map->shapes.items[map->shapes.count++] = shape;
    }
    return added ? map->shapes.count : 0;
}

/* With a physics plugin the shapes collide as they were drawn. */
void shapes_report(Loader *loader, const Element *at) {
    const Walls *walls = &loader->map->walls;
    loader_has_memory(loader, !walls->out_of_memory);
    if (walls->too_many_things) {
        loader_fail(loader, at, "the map has more than %d objects or wall shapes", MAX_THINGS);
    }
    if (walls->too_many_grids) {
        loader_warn(loader, at,
                    "the layer has too many cells or choices of `tenon.layers` for the "
                    "collision plugin, so some of its walls are left out");
    }
    loader->map->beyond_1_0 |= walls->beyond_1_0;
    if (walls->boxed && !loader->map->is_for_physics) {
        loader_warn(loader, loader->shape_elements.items[walls->boxed - 1],
                    "polygons and slanted shapes collide as the upright box around them, and so do "
                    "polylines that are sensors");
    }
    if (walls->stepped && !loader->map->is_for_physics) {
        loader_warn(loader, loader->shape_elements.items[walls->stepped - 1],
                    "a slanted line collides as a staircase of upright boxes");
    }
}
