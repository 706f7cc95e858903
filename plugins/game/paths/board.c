#include "board.h"

#include <math.h>

static float distance_between(TnVec2 a, TnVec2 b) {
    return tn_vec2_length(tn_vec2_sub(a, b));
}

static TnCell in_map(const Board *board, TnCell place) {
    return (TnCell){board->first.x + place.x, board->first.y + place.y};
}

static TnVec2 middle_of(const Board *board, TnCell place) {
    if (board->maps) {
        return tn_tilemap_cell_center(board->maps, board->entity, in_map(board, place));
    }
    return tn_vec2(board->corner.x + ((float)place.x + 0.5F) * board->cell_size.x,
                   board->corner.y + ((float)place.y + 0.5F) * board->cell_size.y);
}

uint32_t board_cell_at(const Board *board, TnVec2 point) {
    if (board->maps) {
        TnCell cell = tn_tilemap_cell_at(board->maps, board->entity, point);
        return board_index(board, cell.x - board->first.x, cell.y - board->first.y);
    }
    float x = (point.x - board->corner.x) / board->cell_size.x;
    float y = (point.y - board->corner.y) / board->cell_size.y;
    bool is_inside = x >= 0 && x < (float)board->columns && y >= 0 && y < (float)board->rows;
    return is_inside ? board_index(board, (int32_t)x, (int32_t)y) : NO_CELL;
}

/* Clockwise. */
static uint32_t neighbours_of(const Board *board, TnCell place, TnCell around[6]) {
    static const TnCell ways[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    uint32_t count =
        board->maps ? tn_tilemap_neighbors(board->maps, board->entity, in_map(board, place), around)
                    : 4;
    for (uint32_t i = 0; i < count; i++) {
        around[i] = board->maps
                        ? (TnCell){around[i].x - board->first.x, around[i].y - board->first.y}
                        : (TnCell){place.x + ways[i].x, place.y + ways[i].y};
    }
    return count;
}

/* A cell with four sides also has four corners, each a step one way and then a step the next. */
static void find_steps(Board *board, TnCell place, Step *steps) {
    TnCell around[6];
    uint32_t sides = neighbours_of(board, place, around);
    board->step_count = sides == 4 ? 8 : sides;
    for (uint32_t i = 0; i < board->step_count; i++) {
        uint8_t first = (uint8_t)(i % sides);
        uint8_t second = (uint8_t)(i < sides ? i : (i + 1) % sides);
        TnCell further[6];
        neighbours_of(board, around[first], further);
        TnCell to = i < sides ? around[i] : further[second];
        steps[i] = (Step){{to.x - place.x, to.y - place.y}, .beside = {first, second}};
    }
}

/* Lengths are rounded up, so that no path is shorter than the straight line. */
static bool measure_steps(Board *board) {
    float lengths[4][MOST_STEPS] = {0};
    board->pitch = INFINITY;
    for (int32_t set = 0; set < 4; set++) {
        TnCell place = {set & 1, set >> 1};
        find_steps(board, place, board->steps[set]);
        for (uint32_t i = 0; i < board->step_count; i++) {
            TnCell way = board->steps[set][i].way;
            lengths[set][i] =
                distance_between(middle_of(board, place),
                                 middle_of(board, (TnCell){place.x + way.x, place.y + way.y}));
            board->pitch = fminf(board->pitch, lengths[set][i]);
        }
    }
    for (uint32_t i = 0; i < 4 * board->step_count; i++) {
        float length = lengths[i % 4][i / 4] / board->pitch * STEP_LENGTH;
        if (!(length >= 1 && length <= 64 * STEP_LENGTH)) {
            return false;
        }
        board->steps[i % 4][i / 4].length = (uint32_t)ceilf(length - 0.01F);
    }
    return true;
}

static void measure_text(Board *board, const char *text) {
    board->columns = 0;
    board->rows = 0;
    while (*text && board->rows <= MAX_BOARD_CELLS) {
        size_t length = strcspn(text, "\n");
        int32_t columns = length > MAX_BOARD_CELLS ? MAX_BOARD_CELLS + 1 : (int32_t)length;
        board->columns = columns > board->columns ? columns : board->columns;
        board->rows++;
        text += length + (text[length] != '\0');
    }
}

static void read_text(Board *board, const Grid *grid) {
    bool walls_count = !board->mask || (board->mask & grid->layers);
    const char *text = grid->text.items;
    for (uint32_t cell = 0; cell < board->costs.count; cell++) {
        char letter = *text && *text != '\n' ? *text++ : '.';
        int cost = letter >= '1' && letter <= '9' ? letter - '0' : 1;
        board->costs.items[cell] =
            (uint16_t)(letter == '#' && walls_count ? 0 : cost * COST_OF_ONE);
        text += *text == '\n' && board_place(board, cell).x + 1 == board->columns;
    }
}

static void read_map(Board *board) {
    for (uint32_t cell = 0; cell < board->costs.count; cell++) {
        TnCell at = in_map(board, board_place(board, cell));
        float cost = tn_tilemap_cost(board->maps, board->entity, at, board->mask);
        board->costs.items[cell] =
            (uint16_t)(cost > 0 ? tn_clamp(cost * COST_OF_ONE + 0.5F, 1, UINT16_MAX) : 0);
    }
}

/* The cells within `reach` steps of a cell, each way. Staggered lines are half a step apart. */
typedef struct Window {
    int32_t left, top, right, bottom;
} Window;

static Window window_around(const Board *board, uint32_t cell, float reach) {
    TnCell place = board_place(board, cell);
    int32_t cells =
        (int32_t)fminf(reach / board->pitch * (board->is_upright ? 1.0F : 2.0F), MAX_BOARD_CELLS) +
        1;
    return (Window){place.x > cells ? place.x - cells : 0, place.y > cells ? place.y - cells : 0,
                    place.x + cells < board->columns ? place.x + cells : board->columns - 1,
                    place.y + cells < board->rows ? place.y + cells : board->rows - 1};
}

static void add_obstacle(Board *board, const Obstacle *obstacle) {
    uint32_t own = board_cell_at(board, obstacle->center);
    /* At least a cell wide, so that a thin door lets nobody slip between two middles. */
    float least = board->pitch / 2;
    TnVec2 half = {fmaxf(fabsf(obstacle->size.x) / 2, least),
                   fmaxf(fabsf(obstacle->size.y) / 2, least)};
    if (own == NO_CELL || (board->mask && !(board->mask & obstacle->layers))) {
        return;
    }
    board->costs.items[own] = 0;
    Window window = window_around(board, own, half.x + half.y);
    for (int32_t y = window.top; y <= window.bottom; y++) {
        for (int32_t x = window.left; x <= window.right; x++) {
            TnVec2 way =
                tn_vec2_sub(board->middles.items[board_index(board, x, y)], obstacle->center);
            if (way.x > -half.x && way.x <= half.x && way.y > -half.y && way.y <= half.y) {
                board->costs.items[board_index(board, x, y)] = 0;
            }
        }
    }
}

static BoardFault fill(Board *board, const Terrain *terrain, const Grid *grid) {
    int64_t count = (int64_t)board->columns * board->rows;
    if (!count || count > MAX_BOARD_CELLS || !measure_steps(board)) {
        return count > MAX_BOARD_CELLS ? BOARD_TOO_LARGE : BOARD_IS_NONE;
    }
    if (!ARRAY_RESERVE(board->costs, (uint64_t)count) ||
        !ARRAY_RESERVE(board->middles, (uint64_t)count)) {
        return BOARD_NO_MEMORY;
    }
    board->costs.count = (uint32_t)count;
    board->rooms.count = 0;
    for (uint32_t cell = 0; cell < count; cell++) {
        board->middles.items[cell] = middle_of(board, board_place(board, cell));
    }
    if (grid) {
        read_text(board, grid);
    } else {
        read_map(board);
    }
    ARRAY_EACH(obstacle, terrain->obstacles) {
        add_obstacle(board, obstacle);
    }
    board->least_cost = UINT16_MAX;
    ARRAY_EACH(cost, board->costs) {
        board->least_cost = *cost && *cost < board->least_cost ? *cost : board->least_cost;
    }
    return BOARD_OK;
}

BoardFault board_follow(Board *board, const Terrain *terrain, uint64_t *versions) {
    const Grid *grid = terrain_grid(terrain, board->entity);
    TnTilemapInfo info = grid ? (TnTilemapInfo){0} : tn_tilemap_info(terrain->maps, board->entity);
    uint64_t revision = grid ? grid->revision : info.revision;
    if (board->version && board->source_revision == revision && !board->maps == !!grid &&
        board->obstacles_revision == terrain->obstacles_revision) {
        return BOARD_OK;
    }
    board->maps = grid ? NULL : terrain->maps;
    board->source_revision = revision;
    board->obstacles_revision = terrain->obstacles_revision;
    board->first = info.first;
    board->columns = info.columns;
    board->rows = info.rows;
    board->cell_size = grid ? grid->cell_size : info.cell_size;
    board->is_upright = info.orientation == TN_TILEMAP_ORTHOGONAL;
    if (grid) {
        board->corner = grid->corner;
        measure_text(board, grid->text.items);
    }
    BoardFault fault = fill(board, terrain, grid);
    board->version = fault == BOARD_OK ? ++*versions : 0;
    return fault;
}

/* A slanted or hexagonal cell counts as the largest circle that fits in it. */
static float distance_to_wall(const Board *board, uint32_t cell, uint32_t wall) {
    TnVec2 way = tn_vec2_sub(board->middles.items[cell], board->middles.items[wall]);
    if (!board->is_upright) {
        return tn_vec2_length(way) - board->pitch / 2;
    }
    return tn_vec2_length(tn_vec2(fmaxf(fabsf(way.x) - board->cell_size.x / 2, 0),
                                  fmaxf(fabsf(way.y) - board->cell_size.y / 2, 0)));
}

static bool is_a_face_of_a_wall(const Board *board, uint32_t cell) {
    TnCell place = board_place(board, cell);
    const Step *steps = board_steps(board, place);
    for (uint32_t i = 0; !board->costs.items[cell] && i < board->step_count; i++) {
        uint32_t next = board_index(board, place.x + steps[i].way.x, place.y + steps[i].way.y);
        if (next != NO_CELL && board->costs.items[next]) {
            return true;
        }
    }
    return false;
}

bool board_measure_rooms(Board *board) {
    if (board->rooms.count || !ARRAY_RESERVE(board->rooms, board->costs.count)) {
        return board->rooms.count;
    }
    board->rooms.count = board->costs.count;
    float *rooms = board->rooms.items;
    for (uint32_t cell = 0; cell < board->costs.count; cell++) {
        rooms[cell] = INFINITY;
    }
    for (uint32_t wall = 0; wall < board->costs.count; wall++) {
        if (!is_a_face_of_a_wall(board, wall)) {
            continue;
        }
        Window window = window_around(board, wall, MAX_RADIUS_CELLS * board->pitch);
        for (int32_t y = window.top; y <= window.bottom; y++) {
            for (int32_t x = window.left; x <= window.right; x++) {
                uint32_t cell = board_index(board, x, y);
                rooms[cell] = fminf(rooms[cell], distance_to_wall(board, cell, wall));
            }
        }
    }
    return true;
}

void board_free(Board *board) {
    ARRAY_FREE(board->costs);
    ARRAY_FREE(board->middles);
    ARRAY_FREE(board->rooms);
}
