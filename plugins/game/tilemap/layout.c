/* The code for staggered and hexagonal maps is written for lines that are rows. Where they are
 * columns, x and y are exchanged on the way in and on the way out. */
#include "layout.h"

/* No map reaches this far, and sums of two such numbers do not overflow. */
enum { FARTHEST_CELL = 1 << 28 };

static bool is_in_lines(const Layout *layout) {
    return layout->orientation == TN_TILEMAP_STAGGERED ||
           layout->orientation == TN_TILEMAP_HEXAGONAL;
}

static TnVec2 exchanged(const Layout *layout, TnVec2 point) {
    return layout->lines_are_columns ? tn_vec2(point.y, point.x) : point;
}

static TnCell exchanged_cell(const Layout *layout, TnCell cell) {
    return layout->lines_are_columns ? (TnCell){cell.y, cell.x} : cell;
}

static int32_t is_shifted(const Layout *layout, int32_t line) {
    return (line % 2 != 0) != layout->even_lines_shift;
}

static float shift_of(const Layout *layout, int32_t line) {
    return is_shifted(layout, line) ? layout->cell_pitch / 2 : 0;
}

/* Rounds down. NaN gives the lowest cell. */
static int32_t whole(float cells) {
    if (!(cells > -FARTHEST_CELL)) {
        return -FARTHEST_CELL;
    }
    return cells < FARTHEST_CELL ? (int32_t)floorf(cells) : FARTHEST_CELL;
}

static int32_t lesser(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static int32_t greater(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static void set_corners(Layout *layout, const TnVec2 *corners, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t from = layout->lines_are_columns ? count - 1 - i : i;
        TnVec2 next = corners[(from + 1) % count];
        if (corners[from].x != next.x || corners[from].y != next.y) {
            layout->corners[layout->corner_count++] = exchanged(layout, corners[from]);
        }
    }
}

/* Tiled rounds the sides of these cells down to even numbers. */
static void finish_lines(Layout *layout, int32_t hexagon_side) {
    layout->cell_size =
        tn_vec2(floorf(layout->cell_size.x / 2) * 2, floorf(layout->cell_size.y / 2) * 2);
    TnVec2 size = exchanged(layout, layout->cell_size);
    float side =
        layout->orientation == TN_TILEMAP_HEXAGONAL ? fminf((float)hexagon_side, size.y) : 0;
    float tip = floorf((size.y - side) / 2);
    layout->cell_pitch = size.x;
    layout->line_pitch = tip + side;
    layout->tip = tip;
    TnVec2 corners[] = {{size.x / 2, 0},      {size.x, tip},
                        {size.x, tip + side}, {size.x / 2, tip + side + tip},
                        {0, tip + side},      {0, tip}};
    set_corners(layout, corners, TN_COUNT(corners));
}

void layout_finish(Layout *layout, int32_t rows, int32_t hexagon_side) {
    TnVec2 size = layout->cell_size;
    layout->lines_are_columns &= is_in_lines(layout);
    if (is_in_lines(layout)) {
        finish_lines(layout, hexagon_side);
    } else if (layout->orientation == TN_TILEMAP_ISOMETRIC) {
        TnVec2 corners[] = {
            {size.x / 2, 0}, {size.x, size.y / 2}, {size.x / 2, size.y}, {0, size.y / 2}};
        layout->origin_x = floorf((float)rows * size.x / 2);
        set_corners(layout, corners, TN_COUNT(corners));
    } else {
        TnVec2 corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
        set_corners(layout, corners, TN_COUNT(corners));
    }
}

TnVec2 layout_slanted_foot(const Layout *layout, TnCell cell) {
    TnVec2 size = layout->cell_size;
    if (layout->orientation == TN_TILEMAP_ISOMETRIC) {
        return tn_vec2(((float)cell.x - (float)cell.y - 1) * size.x / 2 + layout->origin_x,
                       ((float)cell.x + (float)cell.y + 2) * size.y / 2);
    }
    cell = exchanged_cell(layout, cell);
    TnVec2 top = {(float)cell.x * layout->cell_pitch + shift_of(layout, cell.y),
                  (float)cell.y * layout->line_pitch};
    return tn_vec2_add(exchanged(layout, top), tn_vec2(0, size.y));
}

Box layout_cell_box(const Layout *layout, TnCell cell) {
    TnVec2 foot = layout_foot(layout, cell);
    return (Box){{foot.x, foot.y - layout->cell_size.y}, {foot.x + layout->cell_size.x, foot.y}};
}

/* The cells beside the corners count too, since it may be they that are shifted. */
Box layout_range_box(const Layout *layout, CellRange range) {
    Box box = layout_cell_box(layout, (TnCell){range.x, range.y});
    if (!range_count(range)) {
        return (Box){box.low, box.low};
    }
    int32_t columns[] = {0, lesser(1, range.width - 1), range.width - 1};
    int32_t rows[] = {0, lesser(1, range.height - 1), range.height - 1};
    for (uint32_t i = 0; i < 9; i++) {
        TnCell cell = {range.x + columns[i % 3], range.y + rows[i / 3]};
        box = box_union(box, layout_cell_box(layout, cell));
    }
    return box;
}

TnVec2 layout_center(const Layout *layout, TnCell cell) {
    TnVec2 foot = layout_foot(layout, cell);
    return tn_vec2(foot.x + layout->cell_size.x / 2, foot.y - layout->cell_size.y / 2);
}

/* The top of a line is a zigzag, and what lies above that belongs to the line before. */
static TnCell cell_in_lines(const Layout *layout, TnVec2 point) {
    int32_t line = whole(point.y / layout->line_pitch);
    float along = (point.x - shift_of(layout, line)) / layout->cell_pitch;
    float from_the_middle = fabsf(2 * (along - floorf(along)) - 1);
    if (point.y - (float)line * layout->line_pitch < from_the_middle * layout->tip) {
        line--;
    }
    return (TnCell){whole((point.x - shift_of(layout, line)) / layout->cell_pitch), line};
}

TnCell layout_cell_at(const Layout *layout, TnVec2 point) {
    if (is_in_lines(layout)) {
        return exchanged_cell(layout, cell_in_lines(layout, exchanged(layout, point)));
    }
    float across = (point.x - layout->origin_x) / layout->cell_size.x;
    float down = point.y / layout->cell_size.y;
    if (layout->orientation == TN_TILEMAP_ISOMETRIC) {
        return (TnCell){whole(down + across), whole(down - across)};
    }
    return (TnCell){whole(across), whole(down)};
}

static uint32_t neighbors_in_lines(const Layout *layout, TnCell cell, TnCell *cells) {
    int32_t right = cell.x + is_shifted(layout, cell.y);
    TnCell around[] = {{right, cell.y - 1},     {cell.x + 1, cell.y}, {right, cell.y + 1},
                       {right - 1, cell.y + 1}, {cell.x - 1, cell.y}, {right - 1, cell.y - 1}};
    uint32_t count = 0;
    for (uint32_t i = 0; i < TN_COUNT(around); i++) {
        TnCell next = around[layout->lines_are_columns ? TN_COUNT(around) - 1 - i : i];
        if (next.y != cell.y || layout->orientation == TN_TILEMAP_HEXAGONAL) {
            cells[count++] = exchanged_cell(layout, next);
        }
    }
    return count;
}

uint32_t layout_neighbors(const Layout *layout, TnCell cell, TnCell *cells) {
    cell.x = greater(lesser(cell.x, FARTHEST_CELL), -FARTHEST_CELL);
    cell.y = greater(lesser(cell.y, FARTHEST_CELL), -FARTHEST_CELL);
    if (is_in_lines(layout)) {
        return neighbors_in_lines(layout, exchanged_cell(layout, cell), cells);
    }
    cells[0] = (TnCell){cell.x, cell.y - 1};
    cells[1] = (TnCell){cell.x + 1, cell.y};
    cells[2] = (TnCell){cell.x, cell.y + 1};
    cells[3] = (TnCell){cell.x - 1, cell.y};
    return 4;
}

/* The cells of `range` from `first` to `last`, which is one of them. */
static CellRange part_of(CellRange range, TnCell first, TnCell last) {
    int32_t x = greater(range.x, first.x);
    int32_t y = greater(range.y, first.y);
    return (CellRange){x, y, lesser(range.x + range.width, last.x + 1) - x,
                       lesser(range.y + range.height, last.y + 1) - y};
}

static void each_orthogonal_run(const Layout *layout, CellRange range, Box box, RunVisitor visit,
                                void *data) {
    CellRange part =
        part_of(range, layout_cell_at(layout, box.low), layout_cell_at(layout, box.high));
    for (int32_t i = 0; i < part.height && part.width > 0; i++) {
        TnCell first = {layout->leftwards ? part.x + part.width - 1 : part.x,
                        layout->upwards ? part.y + part.height - 1 - i : part.y + i};
        visit(data, (CellRun){first, {layout->leftwards ? -1 : 1, 0}, part.width});
    }
}

/* Cells at one height have the same x + y, and x - y says how far to the right each is. */
static void each_isometric_run(const Layout *layout, CellRange range, Box box, RunVisitor visit,
                               void *data) {
    TnVec2 half = tn_vec2_scale(layout->cell_size, 0.5F);
    int32_t last_x = range.x + range.width - 1;
    int32_t last_y = range.y + range.height - 1;
    int32_t left = whole((box.low.x - layout->origin_x) / half.x) - 1;
    int32_t right = whole((box.high.x - layout->origin_x) / half.x) + 1;
    int32_t top = greater(whole(box.low.y / half.y) - 2, range.x + range.y);
    int32_t bottom = lesser(whole(box.high.y / half.y), last_x + last_y);
    for (int32_t sum = top; sum <= bottom; sum++) {
        int32_t from = greater(greater(range.x, sum - last_y), (sum + left) / 2 - 1);
        int32_t to = lesser(lesser(last_x, sum - range.y), (sum + right) / 2 + 1);
        if (from <= to) {
            visit(data, (CellRun){{from, sum - from}, {1, -1}, to - from + 1});
        }
    }
}

/* Where the lines are columns, the shifted cells of a row are lower, and are drawn after the rest.
 */
static void each_run_in_lines(const Layout *layout, CellRange range, Box box, RunVisitor visit,
                              void *data) {
    TnCell first = layout_cell_at(layout, box.low);
    TnCell last = layout_cell_at(layout, box.high);
    CellRange part =
        part_of(range, (TnCell){first.x - 1, first.y - 1}, (TnCell){last.x + 1, last.y + 1});
    for (int32_t y = part.y; y < part.y + part.height && part.width > 0; y++) {
        if (!layout->lines_are_columns) {
            visit(data, (CellRun){{part.x, y}, {1, 0}, part.width});
            continue;
        }
        for (int32_t lower = 0; lower < 2; lower++) {
            int32_t skipped = is_shifted(layout, part.x) != lower;
            visit(data, (CellRun){{part.x + skipped, y}, {2, 0}, (part.width - skipped + 1) / 2});
        }
    }
}

void layout_each_run(const Layout *layout, CellRange range, Box box, RunVisitor visit, void *data) {
    if (is_in_lines(layout)) {
        each_run_in_lines(layout, range, box, visit, data);
    } else if (layout->orientation == TN_TILEMAP_ISOMETRIC) {
        each_isometric_run(layout, range, box, visit, data);
    } else {
        each_orthogonal_run(layout, range, box, visit, data);
    }
}
