/* The world's colliders, copied and indexed for searching. It is a function of the world alone, so
 * no snapshot holds it, and it changes only while no system runs, so any thread may search it. */
#ifndef COLLISION_SPACE_H
#define COLLISION_SPACE_H

#include "array.h"
#include "invariant.h"
#include "shape.h"

#include <tenon/collision.h>

enum { ITEM_SENSOR = 1, ITEM_REPORTS = 2 };

/* It has no padding, so that a change shows to memcmp. */
typedef struct Item {
    TnEntity entity;
    Shape shape;
    uint32_t layers, mask, flags;
} Item;

typedef struct Entry {
    Shape shape;
    uint32_t row, layers, item;
} Entry;

typedef struct Cell {
    uint32_t row, bucket;
} Cell;

/* Items of like size and layers, each in the cell that holds its centre. Cells are numbered along
 * the rows and wrap around a power of two, so a stretch of a row is a stretch of entries. */
typedef struct Group {
    uint64_t key;
    uint32_t layers;
    bool sensors;
    bool mixed;       /* its items are not all in the same layers */
    TnVec2 low, high; /* of the centres */
    TnVec2 extent;    /* the largest */
    float cell, per_cell;
    uint32_t columns, rows, stride;
    uint32_t first_entry, count;
    uint32_t first_bucket, bucket_mask;
} Group;

enum { SIZE_CLASSES = 16, LAYERED_GROUPS = 16, MOST_GROUPS = LAYERED_GROUPS + 2 * SIZE_CLASSES };

/* Level 0 of the summaries has the layers of each 16 entries, level 1 of each 256, and so on. */
enum { SUMMARY_LEVELS = 3, SUMMARY_SHIFT = 4 };

typedef struct Broad {
    ARRAY(Item) items;
    ARRAY(Entry) entries;
    ARRAY(uint32_t) buckets; /* where each bucket's entries begin */
    ARRAY(uint8_t) group_of; /* these two are by item */
    ARRAY(Cell) cell_of;
    Group groups[MOST_GROUPS];
    uint32_t group_count;
    bool stale;
    bool any_reports;

    /* These two are filled only while a group is mixed. */
    ARRAY(uint32_t) by_layer; /* the items, ordered by their lowest layer */
    ARRAY(uint32_t) summaries[SUMMARY_LEVELS];
} Broad;

/* Overwrites the items of the last gathering, so that an index is built only if they changed. */
typedef struct Refill {
    Broad *broad;
    uint32_t count;
} Refill;

/* The caller has reserved room for the item. */
static inline void refill_add(Refill *list, const Item *item) {
    Broad *broad = list->broad;
    INVARIANT(list->count < broad->items.capacity);
    Item *slot = &broad->items.items[list->count];
    if (broad->stale || list->count >= broad->items.count ||
        memcmp(slot, item, sizeof *item) != 0) { /* NOLINT: the same bits are meant */
        *slot = *item;
        broad->stale = true;
    }
    list->count++;
}

typedef struct Tiles {
    TnEntity entity;
    TnVec2 origin, cell;
    TnVec2 per_cell, size; /* they follow from the rest, and every search needs them */
    uint32_t layers;
    TnString text; /* what `solid` was read from */
    uint32_t columns, rows;
    uint8_t *solid; /* 1 or 0 for each tile, inside an open border */
    /* 1 where a tile or one of its eight neighbours is solid. It is allocated with `solid`. */
    uint8_t *crowded;
} Tiles;

enum { MOST_WALL_TABLES = 16, FEW_GRIDS = 8 };

typedef struct Space {
    /* Each large table of walls has an index of its own, which a change elsewhere leaves alone. The
     * first index has all other walls. */
    Broad walls[1 + MOST_WALL_TABLES];
    uint32_t wall_table_count;
    Broad others; /* bodies and sensors */
    ARRAY(Tiles) grids;
    Broad grid_bounds; /* an item for each grid, if there are more than FEW_GRIDS */
} Space;

enum { SIDE_LEFT = 1, SIDE_RIGHT = 2, SIDE_TOP = 4, SIDE_BOTTOM = 8, ALL_SIDES = 15 };

/* Something whose bounds lie on a search's way. */
typedef struct Found {
    const Shape *shape;
    TnEntity entity;
    uint32_t item;
    uint32_t open_sides; /* those that no neighbouring tile covers */
    bool sensor;
} Found;

typedef struct Search Search;
struct Search {
    Shape shape;
    TnVec2 delta;
    float limit; /* the part of `delta` that still matters; a visitor may lower it */
    uint32_t mask;
    TnEntity ignore;
    bool solids_only;
    bool done; /* a visitor may set it */
    void (*visit)(Search *search, const Found *found);
};

/* A little more than the shape's extent, so that rounding here loses nothing. */
static inline TnVec2 search_extent(const Search *search) {
    TnVec2 center = search->shape.center;
    TnVec2 extent = shape_extent(&search->shape);
    float slack = 0x1p-20F * (fabsf(center.x) + fabsf(center.y) + fabsf(search->delta.x) +
                              fabsf(search->delta.y) + extent.x + extent.y);
    return tn_vec2(extent.x + slack, extent.y + slack);
}

/* The box that the search's centre moves in, widened by `margin`. */
static inline void search_bounds(const Search *search, TnVec2 margin, TnVec2 *low, TnVec2 *high) {
    TnVec2 from = search->shape.center;
    TnVec2 to = add_scaled(from, search->delta, search->limit);
    *low = tn_vec2(lesser(from.x, to.x) - margin.x, lesser(from.y, to.y) - margin.y);
    *high = tn_vec2(greater(from.x, to.x) + margin.x, greater(from.y, to.y) + margin.y);
}

/* The stretch of x that the search covers, with `margin`, in a row. False if it misses the row. */
static inline bool search_row(const Search *search, TnVec2 margin, float middle, float height,
                              float *left, float *right) {
    TnVec2 from = search->shape.center;
    float enter;
    float leave;
    if (!slab(from.y - middle, search->delta.y, height * 0.501F + margin.y, &enter, &leave) ||
        enter > search->limit || leave < 0) {
        return false;
    }
    float first = from.x + search->delta.x * greater(enter, 0);
    float last = from.x + search->delta.x * lesser(leave, search->limit);
    *left = lesser(first, last) - margin.x;
    *right = greater(first, last) + margin.x;
    return true;
}

static inline uint32_t cell_at(float offset, float per_cell, uint32_t count) {
    INVARIANT(count > 0);
    return (uint32_t)(int32_t)lesser(greater(offset * per_cell, 0), (float)(count - 1));
}

static inline uint32_t row_of(const Group *group, float y) {
    return cell_at(y - group->low.y, group->per_cell, group->rows);
}

static inline uint32_t column_of(const Group *group, float x) {
    return cell_at(x - group->low.x, group->per_cell, group->columns);
}

/* broad.c. Finishing builds the index if the items changed, and returns false if memory ran out. */
bool refill_finish(const Refill *list);
void broad_free(Broad *broad);

/* broad_search.c */
void broad_search(const Broad *broad, Search *search);

/* tiles.c */
enum { MOST_TILES = 1 << 26, MOST_TILES_ACROSS = 1 << 20 };
TnResult tiles_read(Tiles *tiles, const char *text);
void tiles_place(Tiles *tiles, TnVec2 origin, TnVec2 cell);
void tiles_search(const Tiles *tiles, Search *search);
void tiles_search_by_bounds(const Space *space, Search *search);

static inline void space_search_walls(const Space *space, Search *search) {
    if (space->grids.count > FEW_GRIDS) {
        tiles_search_by_bounds(space, search);
    } else {
        for (uint32_t i = 0; i < space->grids.count; i++) {
            tiles_search(&space->grids.items[i], search);
        }
    }
    if (space->walls[0].group_count) {
        broad_search(&space->walls[0], search);
    }
    for (uint32_t i = 0; i < space->wall_table_count; i++) {
        broad_search(&space->walls[1 + i], search);
    }
}

/* All of one grid's tiles are visited one after another. */
static inline void space_search(const Space *space, Search *search) {
    space_search_walls(space, search);
    broad_search(&space->others, search);
}

/* slide.c: returns where an item ends, and takes from `velocity` what points into a wall. */
TnVec2 slide(const Space *space, const Item *item, TnVec2 delta, TnVec2 *velocity);

#endif
