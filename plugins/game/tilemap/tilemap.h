/* A loaded map, and what can be worked out from one alone. Lengths are the map's pixels. */
#ifndef TILEMAP_H
#define TILEMAP_H

#include "array.h"
#include "invariant.h"
#include "layout.h"
#include "map.h"
#include <xxhash.h>

#define MAP_KIND "map"

enum {
    MAX_CELLS = 1 << 25, /* over all layers */
    MAX_THINGS = 100000
};

/* A cell holds TN_TILE_ flags, as Tiled's ids do, and its tile's place in `tiles` + 1. */
#define CELL_TILE 0x0fffffffU

/* Some items of one of the map's arrays. */
typedef struct Slice {
    uint32_t first, count;
} Slice;

typedef struct Frame {
    uint32_t tile; /* a place in `tiles` */
    uint64_t end;  /* milliseconds from the start of the first frame */
} Frame;

typedef struct Tile {
    TnAsset image;
    uint16_t x, y, width, height; /* in the image */
    TnVec2 box;                   /* the room that it takes in a tile layer */
    TnVec2 size;                  /* what it is drawn at, in the middle of that room */
    TnVec2 offset;
    uint32_t first_frame, frame_count;
} Tile;

/* The tiles of an image that its tileset says nothing about. One is made when it is first used. */
typedef struct Sheet {
    Slice ids;
    uint32_t columns, margin, spacing;
    Tile model;
} Sheet;

enum {
    GIVES_LAYERS = 1,
    GIVES_FRICTION = 2,
    GIVES_RESTITUTION = 4,
    GIVES_SURFACE_SPEED = 8,
    GIVES_ONE_WAY = 16,
    GIVES_COST = 32
};

/* The `tenon.` properties of a layer, a tile, an object or a shape. It has no padding. */
typedef struct Surface {
    uint32_t given; /* GIVES_ flags. The other members are 0 */
    uint32_t layers, one_way;
    float friction, restitution, surface_speed, cost;
} Surface;

enum { SHAPE_RECTANGLE, SHAPE_ELLIPSE, SHAPE_CAPSULE, SHAPE_POLYGON, SHAPE_POLYLINE };

/* A collision shape of a tile, or the shape of an object. It has no padding. */
typedef struct Shape {
    uint32_t kind;
    uint32_t sensor;
    TnVec2 pivot;
    float rotation;
    TnRect bounds; /* from the pivot, before it is turned */
    Slice points;  /* of a polygon or a polyline, likewise */
    Slice outline; /* of any kind, turned and moved: from a tile's middle, or a layer's origin */
    Surface surface;
} Shape;

/* What a tile's collision shapes come to, when it is painted on a layer. */
enum {
    COVER_NOTHING, /* it has no shapes, or only points */
    COVER_SENSORS,
    COVER_PARTS,
    COVER_CELL
};

/* What a tile means to the simulation. It has no padding. */
typedef struct Rules {
    TnName class_name;
    uint32_t id; /* Tiled's global one; 0 if only a template has its tileset */
    uint32_t cover;
    uint32_t solid;
    Surface surface;
    Slice shapes;
    Slice values;
} Rules;

/* A custom property. */
typedef struct Value {
    uint64_t name; /* a hash */
    double number; /* NaN if it is none */
    uint32_t text; /* where it begins in `texts` */
} Value;

/* A tile as it is placed, or an image layer's image. */
typedef struct Picture {
    uint32_t cell;
    TnVec2 center, size;
    float rotation;
    float fade;     /* 1 minus its opacity */
    float depth;    /* with `order`, what object layers are sorted by */
    uint32_t order; /* in the file */
} Picture;

/* A layer, with what its groups add to it. It has cells or pictures. */
typedef struct Layer {
    TnName name; /* of a tile layer */
    TnVec2 offset;
    TnVec2 parallax; /* how fast it scrolls: 1 with the map, 0 not at all */
    TnColor color;
    int32_t level; /* added to the component's `layer` */
    CellRange range;
    uint32_t *cells;
    ARRAY(Picture) pictures;
    Surface surface;
    Slice values;
    bool repeat_x, repeat_y;
    bool hidden, solid;
} Layer;

/* Where the origin and the axes of a shape's coordinates lie in the map. */
typedef struct Axes {
    TnVec2 origin, x, y;
} Axes;

/* A shape as it lies in the map. It has no padding. */
typedef struct Placed {
    uint32_t shape; /* its place in `shapes` + 1; 0 for a whole cell */
    Axes axes;
    TnVec2 up; /* the side on which it blocks, if it is one-way */
    Surface surface;
} Placed;

/* A wall that is neither painted nor an entity. It has no padding. */
typedef struct Outline {
    Placed placed;
    Box box;
} Outline;

/* Solid cells, for a TnTileCollider. */
typedef struct Grid {
    TnVec2 corner, cell_size;
    uint32_t layers;
    char *cells;
} Grid;

/* An entity to spawn. Saves hold a hash of the bytes before `placed`, so a change of their layout
 * would respawn the objects of every saved map. Those bytes have no padding. */
typedef struct Thing {
    TnAsset prefab;
    TnName name;
    TnName properties; /* see fields.h */
    TnVec2 position;
    float rotation;
    float radius;
    TnVec2 size;
    uint32_t collides, sensor;

    Placed placed;   /* its surface and, if it is to have a TnRigidShape, its shape */
    Picture picture; /* that its prefab keeps; or none */
    bool painted;    /* it comes from a tile layer */
} Thing;

typedef ARRAY(Thing) Things;

/* What stands for a map's walls in the `collision` plugin. */
typedef struct Walls {
    Things things;
    ARRAY(Grid) grids;
    /* For warnings: the first shapes that had to become a box or a staircase, as places + 1. */
    uint32_t boxed, stepped;
    uint32_t tile_shapes; /* how many were looked at */
    bool too_many_things, too_many_grids, out_of_memory;
    bool beyond_1_0;
} Walls;

typedef struct Tilemap {
    Layout layout;
    CellRange range;        /* of all its cells */
    TnVec2 parallax_origin; /* added to the view's centre, as the editor does */
    float reach;            /* how far any tile sticks out of its cell */
    float shape_reach;      /* and any tile's shape */
    ARRAY(Tile) tiles;
    ARRAY(Rules) rules; /* by the same places */
    Map ids;            /* Tiled's global id -> a tile's place + 1, or CELL_TILE if it is missing */
    Map made_ids;       /* the same for the tiles that a game's edits have made */
    ARRAY(Sheet) sheets;
    ARRAY(Frame) frames;
    ARRAY(Layer) layers;
    ARRAY(uint32_t) tile_layers; /* places in `layers` */
    ARRAY(Shape) shapes;
    ARRAY(TnVec2) points;
    ARRAY(Outline) outlines;
    ARRAY(Value) values;
    ARRAY(char) texts;
    Slice values_of_map;
    Box wall_box; /* around all that can be a wall */
    Map blocked;  /* a cell -> the collision layers of the objects' walls that block it */
    Walls walls;  /* with no painted ones if a physics plugin has taken the walls */
    Things objects;
    uint64_t walls_hash, objects_hash;
    /* It uses something that Tenon 1.0 ignored or misread, so 1.0 may have hashed other objects. */
    bool beyond_1_0;
    bool is_for_physics;
} Tilemap;

/* A key for a Map, which is never 0. */
static inline uint64_t key_of_pair(uint64_t first, uint64_t second) {
    uint64_t both[] = {first, second};
    return XXH3_64bits(both, sizeof both) | 1;
}

static inline uint64_t key_of_cell(TnCell cell) {
    return ((uint64_t)(uint32_t)cell.x << 32 | (uint32_t)cell.y) ^ UINT64_C(0x8000000080000000);
}

/* A tile's place + 1, or 0 if it was not made. */
static inline uint32_t tile_with_id(const Tilemap *map, uint32_t id) {
    uint32_t place = id ? (uint32_t)(map_get(&map->ids, id) | map_get(&map->made_ids, id)) : 0;
    return place == CELL_TILE ? 0 : place;
}

static inline const Sheet *sheet_with_id(const Tilemap *map, uint32_t id) {
    const Sheet *found = NULL;
    ARRAY_EACH(sheet, map->sheets) {
        if (id - sheet->ids.first < sheet->ids.count &&
            (!found || sheet->ids.first > found->ids.first)) {
            found = sheet;
        }
    }
    return map_get(&map->ids, id) ? NULL : found;
}

static inline bool shape_is_a_point(const Shape *shape) {
    return shape->bounds.width == 0 && shape->bounds.height == 0;
}

static inline Layer *tile_layer(const Tilemap *map, uint32_t index) {
    INVARIANT(index < map->tile_layers.count);
    return &map->layers.items[map->tile_layers.items[index]];
}

/* What a layer holds in a cell, which may be outside it. */
static inline uint32_t layer_cell(const Layer *layer, TnCell at) {
    return range_holds(layer->range, at) ? layer->cells[range_index(layer->range, at)] : 0;
}

static inline const Tile *tile_in(const Tilemap *map, uint32_t cell) {
    INVARIANT((cell & CELL_TILE) - 1 < map->tiles.count);
    return &map->tiles.items[(cell & CELL_TILE) - 1];
}

static inline const Rules *rules_in(const Tilemap *map, uint32_t cell) {
    INVARIANT((cell & CELL_TILE) - 1 < map->rules.count);
    return &map->rules.items[(cell & CELL_TILE) - 1];
}

/* The flags of an id that mean something on this map. */
static inline uint32_t flips_of(const Tilemap *map, uint32_t id) {
    uint32_t ignored = map->layout.orientation == TN_TILEMAP_HEXAGONAL ? 0 : TN_TILE_TURN_120;
    return id & ~(CELL_TILE | ignored);
}

/* A tile stands on the bottom left corner of its cell. On a hexagonal map two flags turn it. */
static inline Picture painted_picture(const Tilemap *map, const Tile *tile, uint32_t cell,
                                      TnCell at) {
    Picture picture = {.cell = cell, .size = tile->size};
    if (map->layout.orientation == TN_TILEMAP_HEXAGONAL) {
        int sixths = (cell & TN_TILE_FLIP_DIAGONAL ? 1 : 0) + (cell & TN_TILE_TURN_120 ? 2 : 0);
        picture.rotation = (float)sixths * (TN_PI / 3);
        picture.cell &= ~TN_TILE_FLIP_DIAGONAL;
    }
    TnVec2 foot = layout_foot(&map->layout, at);
    TnVec2 box =
        picture.cell & TN_TILE_FLIP_DIAGONAL ? tn_vec2(tile->box.y, tile->box.x) : tile->box;
    picture.center =
        tn_vec2(foot.x + tile->offset.x + box.x / 2, foot.y + tile->offset.y - box.y / 2);
    return picture;
}

/* Whether a tile blocks all of its cell when it is painted on this layer. */
static inline bool fills_cell(const Rules *rules, const Layer *layer) {
    if (rules->cover == COVER_NOTHING) {
        return layer->solid || rules->solid;
    }
    return rules->cover == COVER_CELL || (rules->cover == COVER_SENSORS && rules->solid);
}

static inline TnVec2 axes_place(const Axes *axes, TnVec2 point) {
    TnVec2 way = tn_vec2_add(tn_vec2_scale(axes->x, point.x), tn_vec2_scale(axes->y, point.y));
    return tn_vec2_add(axes->origin, way);
}

static inline uint32_t surface_layers(const Surface *surface) {
    return surface->layers ? surface->layers : 1;
}

static inline float surface_friction(const Surface *surface) {
    return surface->given & GIVES_FRICTION ? surface->friction : 0.6F;
}

/* outlines.c */

/* The corners of a placed shape, before its axes place them. */
typedef struct Corners {
    const TnVec2 *points;
    uint32_t count;
    bool closed;
} Corners;

typedef void (*PlacedVisitor)(void *data, const Placed *placed);

/* What `over` gives, and otherwise what `under` does. */
Surface surface_over(Surface under, const Surface *over);
/* A way within a tile's image, as it runs in the map once the tile is scaled, flipped and turned.
 */
TnVec2 picture_way(const Tile *tile, const Picture *picture, TnVec2 way);
/* One of the shapes of a picture's tile. `offset` is the layer's. */
Placed placed_in_picture(const Tilemap *map, const Picture *picture, TnVec2 offset, uint32_t shape,
                         Surface surface);
/* Visits the walls that a layer has in a cell. Sensors are none. */
void each_wall_in_cell(const Tilemap *map, const Layer *layer, TnCell at, PlacedVisitor visit,
                       void *data);
Corners placed_corners(const Tilemap *map, const Placed *placed);
Box placed_box(const Tilemap *map, const Placed *placed);
bool placed_contains(const Tilemap *map, const Placed *placed, TnVec2 point);

/* colliders.c. `shape` is a place in the map's `shapes`. */
void walls_add(Walls *walls, Thing thing);
void walls_fit_collider(Walls *walls, const Tilemap *map, uint32_t shape, TnVec2 size,
                        float rotation, Thing *thing);
/* Whether one box cannot stand for a wall of this shape. Each segment is then a wall. */
bool walls_need_segments(const Tilemap *map, uint32_t shape, float rotation);
void walls_add_segments(Walls *walls, const Tilemap *map, uint32_t shape, const Axes *axes,
                        Surface surface);
/* Adds the shapes of a picture's tile: its sensors, and with `solids` the rest. */
void walls_add_picture(Walls *walls, const Tilemap *map, const Picture *picture, TnVec2 offset,
                       Surface surface, bool solids);
void walls_free(Walls *walls);

/* hashes.c */
uint64_t things_hash(const Tilemap *map, const Things *things);
uint64_t walls_hash(const Tilemap *map, const Walls *walls);

/* grids.c */
void walls_add_layer(Walls *walls, const Tilemap *map, const Layer *layer, bool solids);

#endif
