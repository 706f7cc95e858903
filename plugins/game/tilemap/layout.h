/* Where the cells of a map lie, in each of Tiled's orientations. Lengths are the map's pixels. */
#ifndef LAYOUT_H
#define LAYOUT_H

#include <math.h>
#include <tenon/tilemap.h>

typedef struct Box {
    TnVec2 low, high;
} Box;

/* A rectangle of columns and rows. */
typedef struct CellRange {
    int32_t x, y, width, height;
} CellRange;

typedef struct Layout {
    uint32_t orientation;
    TnVec2 cell_size;
    bool leftwards, upwards; /* the drawing order of an orthogonal map */
    float origin_x;          /* of an isometric map: where the top corner of cell (0, 0) is */

    /* Staggered and hexagonal cells lie in lines, and every other line is shifted by half a cell.
     * The lines are rows, or else columns. A staggered cell is a hexagon with two sides of 0. */
    bool lines_are_columns;
    bool even_lines_shift;
    float cell_pitch, line_pitch;
    float tip; /* how far a cell reaches into the line before its own */

    TnVec2 corners[6]; /* of a cell, clockwise, from the top left of the box around it */
    uint32_t corner_count;
} Layout;

/* Cells that are drawn one after another. */
typedef struct CellRun {
    TnCell first, step;
    int32_t count;
} CellRun;

typedef void (*RunVisitor)(void *data, CellRun run);

static inline Box box_around(TnVec2 a, TnVec2 b) {
    return (Box){{fminf(a.x, b.x), fminf(a.y, b.y)}, {fmaxf(a.x, b.x), fmaxf(a.y, b.y)}};
}

static inline Box box_union(Box a, Box b) {
    return (Box){box_around(a.low, b.low).low, box_around(a.high, b.high).high};
}

static inline Box box_with(Box box, TnVec2 point) {
    return box_union(box, (Box){point, point});
}

static inline Box box_grown(Box box, TnVec2 margin) {
    return (Box){tn_vec2_sub(box.low, margin), tn_vec2_add(box.high, margin)};
}

static inline Box box_moved(Box box, TnVec2 way) {
    return (Box){tn_vec2_add(box.low, way), tn_vec2_add(box.high, way)};
}

static inline bool boxes_touch(Box a, Box b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

static inline TnRect box_to_rect(Box box) {
    return (TnRect){box.low.x, box.low.y, box.high.x - box.low.x, box.high.y - box.low.y};
}

static inline bool range_holds(CellRange range, TnCell cell) {
    return (uint32_t)cell.x - (uint32_t)range.x < (uint32_t)range.width &&
           (uint32_t)cell.y - (uint32_t)range.y < (uint32_t)range.height;
}

static inline size_t range_index(CellRange range, TnCell cell) {
    return (size_t)(cell.y - range.y) * (size_t)range.width + (size_t)(cell.x - range.x);
}

static inline uint64_t range_count(CellRange range) {
    return (uint64_t)range.width * (uint64_t)range.height;
}

static inline TnCell run_cell(CellRun run, int32_t index) {
    return (TnCell){run.first.x + run.step.x * index, run.first.y + run.step.y * index};
}

/* Works out the rest from the orientation, the cell's size and the two switches of the lines. */
void layout_finish(Layout *layout, int32_t rows, int32_t hexagon_side);

/* An isometric map's objects are placed along its slanted axes, with a cell's height to a cell.
 * This turns such a way into one in pixels. */
static inline TnVec2 layout_project(const Layout *layout, TnVec2 way) {
    if (layout->orientation != TN_TILEMAP_ISOMETRIC) {
        return way;
    }
    return tn_vec2((way.x - way.y) * layout->cell_size.x / (2 * layout->cell_size.y),
                   (way.x + way.y) / 2);
}

TnVec2 layout_slanted_foot(const Layout *layout, TnCell cell);

/* The bottom left corner of the box around a cell, on which its tile stands. */
static inline TnVec2 layout_foot(const Layout *layout, TnCell cell) {
    if (layout->orientation != TN_TILEMAP_ORTHOGONAL) {
        return layout_slanted_foot(layout, cell);
    }
    return tn_vec2((float)cell.x * layout->cell_size.x, ((float)cell.y + 1) * layout->cell_size.y);
}

Box layout_cell_box(const Layout *layout, TnCell cell);
Box layout_range_box(const Layout *layout, CellRange range);
TnVec2 layout_center(const Layout *layout, TnCell cell);
TnCell layout_cell_at(const Layout *layout, TnVec2 point);
uint32_t layout_neighbors(const Layout *layout, TnCell cell, TnCell *cells);

/* Visits, in the order of drawing, at least those cells of `range` whose box overlaps `box`. */
void layout_each_run(const Layout *layout, CellRange range, Box box, RunVisitor visit, void *data);

#endif
