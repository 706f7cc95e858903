/* A thread's workspace while it paints one tile. A group is LANES pixels of a row, aligned. */
#ifndef SOFTWARE_TILE_H
#define SOFTWARE_TILE_H

#include "machine.h"
#include "scene.h"

enum {
    /* Whole vectors and specks may spill into a margin around the tile. */
    TILE_STRIDE = TILE_WIDTH + 8,
    TILE_ORIGIN = TILE_STRIDE + 8,
    TILE_CELLS = TILE_ORIGIN + (TILE_HEIGHT + 1) * TILE_STRIDE,
    ROW_GROUPS = TILE_WIDTH / LANES,
    TILE_GROUPS = TILE_HEIGHT * ROW_GROUPS,
    ALL_LANES = (1 << LANES) - 1,
    MOST_LAYERS = 8 * TILE_GROUPS,
    MOST_DEFERRED = 1024,
    MOST_FRAGMENTS = 16384
};

/* Pixels from the tile's corner. `right` and `bottom` are just outside. */
typedef struct Area {
    int32_t left, top, right, bottom;
} Area;

/* A shape that was met on the way from front to back, and waits to be painted. */
typedef struct Deferred {
    const Shape *shape;
    uint32_t layer_count; /* of those in front of it */
} Deferred;

/* A pixel of a face that passed the depth test, and waits to be shaded. */
typedef struct Fragment {
    const Face *face;
    float depth;
    uint16_t x, y; /* from the tile's corner */
} Fragment;

/* Groups of one row of a patch, which wait in a span. */
typedef struct Run {
    const Patch *patch;
    uint16_t row, left; /* from the tile's corner */
    uint16_t group_count;
} Run;

/* The pixels of one draw that wait for its shader. */
typedef struct Span {
    const Draw *draw;
    uint32_t group_count, run_count;
    bool one_color, one_source; /* all its pixels have the same */
    PixelSet covered;
    Run runs[SPAN_GROUPS];
} Span;

/* The memory of its machine follows it. */
typedef struct Tile {
    _Alignas(64) uint32_t pixels[TILE_CELLS];
    int32_t x, y; /* its corner in the frame */
    bool has_avx512;

    /* What is hidden by the shapes in front. */
    uint32_t open_groups[TILE_HEIGHT];
    uint8_t hidden_lanes[TILE_GROUPS];
    /* A stack of groups of polygons, coloured and waiting to be blended. */
    uint32_t layer_count;
    uint16_t layer_groups[MOST_LAYERS];
    Pixels layers[MOST_LAYERS];
    uint32_t deferred_count;
    Deferred deferred[MOST_DEFERRED];

    const Material *materials; /* the scene's */
    const Coating *coatings;   /* likewise */
    Span span;
    Machine machine;

    const RenderView *depth_view; /* the view that `depths` belong to */
    float depths[TILE_CELLS];
    const Draw *fragment_draw; /* the draw that all `fragments` belong to */
    uint32_t fragment_count;
    Fragment fragments[MOST_FRAGMENTS + TILE_WIDTH + LANES];
} Tile;

INLINE int32_t cell_at(int32_t x, int32_t y) {
    INVARIANT(x >= -1 && x < TILE_WIDTH && y >= -1 && y <= TILE_HEIGHT);
    return TILE_ORIGIN + y * TILE_STRIDE + x;
}

INLINE uint32_t *pixels_of_group(Tile *tile, int32_t group) {
    return tile->pixels + cell_at(group % ROW_GROUPS * LANES, group / ROW_GROUPS);
}

INLINE Area area_of(const Tile *tile, const Shape *shape) {
    Area area = {most_of(shape->bounds.left - tile->x, 0), most_of(shape->bounds.top - tile->y, 0),
                 least_of(shape->bounds.right - tile->x, TILE_WIDTH),
                 least_of(shape->bounds.bottom - tile->y, TILE_HEIGHT)};
    INVARIANT(area.left < area.right && area.top < area.bottom);
    return area;
}

/* A bit for each group that has a pixel from `left` up to `right`. */
INLINE uint32_t groups_between(int32_t left, int32_t right) {
    uint64_t before_end = (UINT64_C(1) << ((uint32_t)(right + LANES - 1) / LANES)) - 1;
    return (uint32_t)(before_end & UINT64_MAX << ((uint32_t)left / LANES));
}

#define paint_fill VARIANT(paint_fill)
#define paint_box VARIANT(paint_box)
#define stack_polygon VARIANT(stack_polygon)
#define blend_layers VARIANT(blend_layers)
#define multiply_layers VARIANT(multiply_layers)
#define rasterise_face VARIANT(rasterise_face)
#define paint_caster VARIANT(paint_caster)
#define surface_colors VARIANT(surface_colors)
#define shade_fragments VARIANT(shade_fragments)
#define queue_patch VARIANT(queue_patch)
#define shade_span VARIANT(shade_span)

/* box.c */
void paint_fill(Tile *tile, const Shape *fill);
void paint_box(Tile *tile, const Box *box);

/* box_avx512.c. The same, for one that is not SHAPE_ONE_TO_ONE. It is slower past this step in u.
 */
enum { MOST_AVX512_STEP = 24 * ONE_TEXEL };
void paint_stretched_box_avx512(Tile *tile, const Box *box);

/* polygon.c. Pushes the polygon's open groups in `area`, for which there must be room. With `hide`,
 * it then hides what is behind its opaque pixels. */
void stack_polygon(Tile *tile, const Polygon *polygon, Area area, bool hide);
/* Each pops and blends layers until `count` are left. */
void blend_layers(Tile *tile, uint32_t count);
void multiply_layers(Tile *tile, uint32_t count);

/* face.c. Queues the face's fragments. Shade them before painting any other kind of shape. */
void rasterise_face(Tile *tile, const Face *face);

/* caster.c. The tile's pixels are then floats: the greatest 1 - depth so far. */
void paint_caster(Tile *tile, const Caster *caster);

/* surface.c. The colours of LANES fragments of a draw that has a coating. `present` gets a bit for
 * each lane that is not cut out. */
Pixels surface_colors(const Tile *tile, const Fragment *fragments, uint32_t *present);

/* shade.c. Paints the queued fragments, in order. */
void shade_fragments(Tile *tile);

/* patch.c. The first may leave pixels in the span, and the second paints those. Call it before
 * painting any other kind of shape. */
void queue_patch(Tile *tile, const Patch *patch);
void shade_span(Tile *tile);

#endif
