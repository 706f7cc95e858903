/* Grids of solid tiles. A search walks the rows that it crosses, in the order it crosses them. */
#include "space.h"

static void find_crowded(const Tiles *tiles) {
    size_t down = (size_t)tiles->columns + 2;
    for (size_t at = down + 1; at + 1 < (tiles->rows + 1) * down; at++) {
        const uint8_t *above = tiles->solid + at - down;
        const uint8_t *here = tiles->solid + at;
        const uint8_t *below = tiles->solid + at + down;
        tiles->crowded[at] = above[-1] | above[0] | above[1] | here[-1] | here[0] | here[1] |
                             below[-1] | below[0] | below[1];
    }
}

TnResult tiles_read(Tiles *tiles, const char *text) {
    free(tiles->solid);
    tiles->solid = NULL;
    uint64_t columns = 0;
    uint64_t rows = 0;
    for (const char *line = text; *line; rows++) {
        size_t length = strcspn(line, "\n");
        columns = length > columns ? length : columns;
        line += length + (line[length] != 0);
    }
    if (columns > MOST_TILES_ACROSS || rows > MOST_TILES_ACROSS || columns * rows > MOST_TILES) {
        return TN_INVALID;
    }
    if (columns == 0) {
        return TN_OK;
    }
    /* An open border spares the look at a tile's neighbours every check. */
    tiles->solid = calloc(2 * (rows + 2), columns + 2);
    if (!tiles->solid) {
        return TN_OUT_OF_MEMORY;
    }
    tiles->crowded = tiles->solid + (rows + 2) * (columns + 2);
    tiles->columns = (uint32_t)columns;
    tiles->rows = (uint32_t)rows;
    uint8_t *row = tiles->solid + columns + 3;
    for (size_t column = 0; *text; text++) {
        if (*text == '\n') {
            row += columns + 2;
            column = 0;
        } else {
            row[column++] = *text == '#';
        }
    }
    find_crowded(tiles);
    return TN_OK;
}

void tiles_place(Tiles *tiles, TnVec2 origin, TnVec2 cell) {
    tiles->origin = origin;
    tiles->cell = cell;
    tiles->per_cell = tn_vec2(1 / cell.x, 1 / cell.y);
    tiles->size = tn_vec2((float)tiles->columns * cell.x, (float)tiles->rows * cell.y);
}

static const uint8_t *tile_at(const Tiles *tiles, uint32_t column, uint32_t row) {
    INVARIANT(column < tiles->columns && row < tiles->rows);
    return tiles->solid + (size_t)(row + 1) * (tiles->columns + 2) + column + 1;
}

static void visit_tile(const Tiles *tiles, Search *search, uint32_t column, uint32_t row) {
    const uint8_t *tile = tile_at(tiles, column, row);
    ptrdiff_t down = (ptrdiff_t)tiles->columns + 2;
    Shape shape = {{tiles->origin.x + ((float)column + 0.5F) * tiles->cell.x,
                    tiles->origin.y + ((float)row + 0.5F) * tiles->cell.y},
                   tn_vec2_scale(tiles->cell, 0.5F),
                   0};
    uint32_t covered = (uint32_t)(tile[-1] * SIDE_LEFT | tile[1] * SIDE_RIGHT |
                                  tile[-down] * SIDE_TOP | tile[down] * SIDE_BOTTOM);
    search->visit(search, &(Found){&shape, tiles->entity, 0, ALL_SIDES & ~covered, false});
}

static void search_tile_row(const Tiles *tiles, Search *search, TnVec2 extent, uint32_t row) {
    float middle = tiles->origin.y + ((float)row + 0.5F) * tiles->cell.y;
    float per_cell = tiles->per_cell.x;
    float left;
    float right;
    if (!search_row(search, extent, middle, tiles->cell.y, &left, &right)) {
        return;
    }
    uint32_t first = cell_at(left - tiles->origin.x, per_cell, tiles->columns);
    uint32_t last = cell_at(right - tiles->origin.x, per_cell, tiles->columns);
    bool leftwards = search->delta.x < 0;
    for (uint32_t i = 0; i <= last - first && !search->done; i++) {
        uint32_t column = leftwards ? last - i : first + i;
        if (!*tile_at(tiles, column, row)) {
            continue;
        }
        float x = tiles->origin.x + ((float)column + 0.5F) * tiles->cell.x;
        float end = search->shape.center.x + search->delta.x * search->limit;
        if ((leftwards ? end - x : x - end) > extent.x + tiles->cell.x) {
            return; /* beyond what was hit meanwhile */
        }
        visit_tile(tiles, search, column, row);
    }
}

static bool any_solid(const Tiles *tiles, uint32_t left, uint32_t right, uint32_t top,
                      uint32_t bottom) {
    uint32_t middle = (left + right) / 2;
    const uint8_t *rows[] = {tile_at(tiles, 0, top), tile_at(tiles, 0, (top + bottom) / 2),
                             tile_at(tiles, 0, bottom)};
    int solid = 0;
    for (uint32_t i = 0; i < TN_COUNT(rows); i++) {
        solid |= rows[i][left] | rows[i][middle] | rows[i][right];
    }
    return solid;
}

/* Most searches reach less than a tile from their start, and have open ground all around that. */
static inline bool stays_in_the_open(const Tiles *tiles, const Search *search) {
    TnVec2 extent = search_extent(search);
    float across = (extent.x + fabsf(search->delta.x)) * tiles->per_cell.x;
    float down = (extent.y + fabsf(search->delta.y)) * tiles->per_cell.y;
    float x = (search->shape.center.x - tiles->origin.x) * tiles->per_cell.x;
    float y = (search->shape.center.y - tiles->origin.y) * tiles->per_cell.y;
    /* A quarter of a tile is left for rounding. */
    bool is_short = greater(across, down) < 0.75F;
    bool is_inside = x >= 0 && y >= 0 && x < (float)tiles->columns && y < (float)tiles->rows;
    return is_short && is_inside &&
           !tiles->crowded[tile_at(tiles, (uint32_t)(int32_t)x, (uint32_t)(int32_t)y) -
                           tiles->solid];
}

void tiles_search(const Tiles *tiles, Search *search) {
    if (!tiles->solid || (search->mask && !(search->mask & tiles->layers)) ||
        tiles->entity.id == search->ignore.id || stays_in_the_open(tiles, search)) {
        return;
    }
    TnVec2 extent = search_extent(search);
    TnVec2 low;
    TnVec2 high;
    search_bounds(search, extent, &low, &high);
    low = tn_vec2_sub(low, tiles->origin);
    high = tn_vec2_sub(high, tiles->origin);
    if (high.x < 0 || high.y < 0 || low.x > tiles->size.x || low.y > tiles->size.y) {
        return;
    }
    TnVec2 per_cell = tiles->per_cell;
    uint32_t left = cell_at(low.x, per_cell.x, tiles->columns);
    uint32_t right = cell_at(high.x, per_cell.x, tiles->columns);
    uint32_t top = cell_at(low.y, per_cell.y, tiles->rows);
    uint32_t bottom = cell_at(high.y, per_cell.y, tiles->rows);
    /* Near a wall, many still cover only open tiles. */
    if (right - left < 3 && bottom - top < 3 && !any_solid(tiles, left, right, top, bottom)) {
        return;
    }
    for (uint32_t i = 0; i <= bottom - top; i++) {
        search_tile_row(tiles, search, extent, search->delta.y < 0 ? bottom - i : top + i);
    }
}

typedef struct BoundsSearch {
    Search search;
    const Space *space;
    Search *within;
} BoundsSearch;

static void search_found_grid(Search *search, const Found *found) {
    const BoundsSearch *bounds = (const BoundsSearch *)search;
    tiles_search(&bounds->space->grids.items[found->item], bounds->within);
    search->limit = bounds->within->limit;
    search->done = bounds->within->done;
}

void tiles_search_by_bounds(const Space *space, Search *search) {
    BoundsSearch bounds = {*search, space, search};
    bounds.search.visit = search_found_grid;
    broad_search(&space->grid_bounds, &bounds.search);
}
