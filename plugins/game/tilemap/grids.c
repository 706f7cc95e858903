/* The walls of a tile layer, for the collision plugin: a grid for each choice of collision layers,
 * and colliders for the shapes that a grid cannot hold. A grid's cells are upright, so on a map
 * that is not orthogonal they are smaller than the map's, and follow its walls as a staircase. */
#include "tilemap.h"

enum { FINE_CELLS_TO_A_SIDE = 4, MAX_GRIDS_OF_A_LAYER = 16, MAX_GRID_SIDE = 1 << 20 };

typedef struct Painter {
    Walls *walls;
    const Tilemap *map;
    uint32_t first_grid;
    TnVec2 corner, cell_size;
    CellRange range; /* of each grid, from (0, 0) */
} Painter;

static char *empty_cells(CellRange range) {
    size_t pitch = (size_t)range.width + 1;
    size_t length = pitch * (size_t)range.height;
    char *cells = malloc(length + 1);
    if (cells) {
        memset(cells, '.', length);
        for (size_t end = pitch - 1; end < length; end += pitch) {
            cells[end] = '\n';
        }
        cells[length] = '\0';
    }
    return cells;
}

static char *cells_for(Painter *painter, uint32_t layers) {
    Walls *walls = painter->walls;
    for (uint32_t i = painter->first_grid; i < walls->grids.count; i++) {
        if (walls->grids.items[i].layers == layers) {
            return walls->grids.items[i].cells;
        }
    }
    if (walls->grids.count - painter->first_grid == MAX_GRIDS_OF_A_LAYER) {
        walls->too_many_grids = true;
        return NULL;
    }
    Grid grid = {painter->corner, painter->cell_size, layers, empty_cells(painter->range)};
    if (!grid.cells || !ARRAY_PUSH(walls->grids, grid)) {
        walls->out_of_memory = true;
        free(grid.cells);
        return NULL;
    }
    return grid.cells;
}

static void mark(const Painter *painter, char *cells, TnCell at) {
    if (cells && range_holds(painter->range, at)) {
        cells[range_index(painter->range, at) + (size_t)at.y] = '#';
    }
}

/* A point outside the grid gives a cell just outside it. */
static TnCell fine_cell_at(const Painter *painter, TnVec2 point) {
    TnVec2 way = tn_vec2_sub(point, painter->corner);
    float x = fminf(fmaxf(way.x / painter->cell_size.x, -1), (float)painter->range.width);
    float y = fminf(fmaxf(way.y / painter->cell_size.y, -1), (float)painter->range.height);
    return (TnCell){(int32_t)floorf(x), (int32_t)floorf(y)};
}

/* Goes along the axes only, since a body could pass between two cells that meet at a corner. */
static void mark_line(const Painter *painter, char *cells, TnCell from, TnCell to) {
    int64_t across = abs(to.x - from.x);
    int64_t down = abs(to.y - from.y);
    mark(painter, cells, from);
    for (int64_t x = 0, y = 0; x < across || y < down;) {
        if ((2 * x + 1) * down < (2 * y + 1) * across) {
            from.x += to.x > from.x ? 1 : -1;
            x++;
        } else {
            from.y += to.y > from.y ? 1 : -1;
            y++;
        }
        mark(painter, cells, from);
    }
}

static uint32_t mark_inside(const Painter *painter, char *cells, const Placed *placed) {
    Box box = placed_box(painter->map, placed);
    TnCell first = fine_cell_at(painter, box.low);
    TnCell last = fine_cell_at(painter, box.high);
    uint32_t marked = 0;
    for (TnCell at = first; at.y <= last.y; at.y++) {
        for (at.x = first.x; at.x <= last.x; at.x++) {
            TnVec2 middle = {((float)at.x + 0.5F) * painter->cell_size.x,
                             ((float)at.y + 0.5F) * painter->cell_size.y};
            if (placed_contains(painter->map, placed, tn_vec2_add(painter->corner, middle))) {
                mark(painter, cells, at);
                marked++;
            }
        }
    }
    return marked;
}

/* A shape that covers the middles of few cells is a thin one, and is traced. */
static void mark_wall(void *data, const Placed *placed) {
    Painter *painter = data;
    char *cells = cells_for(painter, placed->surface.layers);
    Corners corners = placed_corners(painter->map, placed);
    if (mark_inside(painter, cells, placed) > FINE_CELLS_TO_A_SIDE) {
        return;
    }
    for (uint32_t i = 1; i < corners.count + corners.closed; i++) {
        TnVec2 from = axes_place(&placed->axes, corners.points[i - 1]);
        TnVec2 to = axes_place(&placed->axes, corners.points[i % corners.count]);
        mark_line(painter, cells, fine_cell_at(painter, from), fine_cell_at(painter, to));
    }
}

/* False if the grid would be too large. */
static bool measure_grid(Painter *painter, const Layer *layer) {
    const Layout *layout = &painter->map->layout;
    Box box = layout_range_box(layout, layer->range);
    if (layout->orientation == TN_TILEMAP_ORTHOGONAL) {
        painter->cell_size = layout->cell_size;
        painter->corner = tn_vec2_add(layer->offset, box.low);
        painter->range = (CellRange){0, 0, layer->range.width, layer->range.height};
        return true;
    }
    painter->cell_size = tn_vec2_scale(layout->cell_size, 1.0F / FINE_CELLS_TO_A_SIDE);
    painter->corner = tn_vec2_add(layer->offset, box.low);
    float columns = ceilf((box.high.x - box.low.x) / painter->cell_size.x);
    float rows = ceilf((box.high.y - box.low.y) / painter->cell_size.y);
    painter->range = (CellRange){0, 0, (int32_t)columns, (int32_t)rows};
    return columns * rows <= MAX_CELLS && fmaxf(columns, rows) <= MAX_GRID_SIDE;
}

static void add_cell(Painter *painter, const Layer *layer, TnCell at, bool solids, bool fits) {
    const Tilemap *map = painter->map;
    uint32_t cell = layer_cell(layer, at);
    const Rules *rules = rules_in(map, cell);
    bool upright = map->layout.orientation == TN_TILEMAP_ORTHOGONAL;
    bool fills = fills_cell(rules, layer);
    if (rules->cover == COVER_PARTS || rules->cover == COVER_SENSORS) {
        Picture picture = painted_picture(map, tile_in(map, cell), cell, at);
        walls_add_picture(painter->walls, map, &picture, layer->offset,
                          surface_over(layer->surface, &rules->surface), solids && upright);
    }
    if (!solids || !(fills || rules->cover == COVER_PARTS)) {
        return;
    }
    if (!fits) {
        painter->walls->too_many_grids = true;
    } else if (!upright) {
        each_wall_in_cell(map, layer, at, mark_wall, painter);
    } else if (fills) {
        char *cells = cells_for(painter, surface_over(layer->surface, &rules->surface).layers);
        mark(painter, cells, (TnCell){at.x - layer->range.x, at.y - layer->range.y});
    }
}

void walls_add_layer(Walls *walls, const Tilemap *map, const Layer *layer, bool solids) {
    Painter painter = {.walls = walls, .map = map, .first_grid = walls->grids.count};
    bool fits = measure_grid(&painter, layer);
    uint32_t first_thing = walls->things.count;
    CellRange range = layer->range;
    const uint32_t *cell = layer->cells;
    for (int32_t y = range.y; y < range.y + range.height && !walls->out_of_memory; y++) {
        for (int32_t x = range.x; x < range.x + range.width; x++) {
            if (*cell++) {
                add_cell(&painter, layer, (TnCell){x, y}, solids, fits);
            }
        }
    }
    for (uint32_t i = first_thing; i < walls->things.count; i++) {
        walls->things.items[i].painted = true;
    }
}
