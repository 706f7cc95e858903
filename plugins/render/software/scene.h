/* One frame on its way to pixels, in passes. A pass is a run of views that draw on one canvas: the
 * frame or a target. The main thread lists its draws and deals their items out to chunks. On the
 * pool, each chunk turns its items into shapes and sorts them by tile; then each tile paints its
 * shapes in order. No step depends on which thread runs it. */
#ifndef SOFTWARE_SCENE_H
#define SOFTWARE_SCENE_H

#include "material.h"
#include "render_surface.h"
#include "shape.h"
#include "targets.h"

/* A tile stays in the first-level cache while it is painted. */
enum { TILE_WIDTH = 128, TILE_HEIGHT = 64, MOST_CHUNKS = 256 };

enum { DRAW_CLEAR = TN_BATCH_MESHES + 1 };

/* A batch's surface, with its images found. */
typedef struct Coating {
    TnRenderSurface is;
    const Texture *maps[TN_MAPS]; /* null for none */
    RenderLevel shadows;          /* each texel is a float: 1 - depth */
} Coating;

/* A batch with its assets found, or a view's clear. */
typedef struct Draw {
    TnRenderBatch batch;
    const RenderView *view;
    const RenderImage *image; /* null for white */
    const Texture *texture;   /* the same, for a mesh */
    const RenderMesh *mesh;
    uint32_t material; /* counted from 1 in the pass's `materials`; 0 for none */
    uint32_t coating;  /* likewise, in its `coatings` */
    bool has_extras;   /* its vertices' colours or second uvs count */
    uint64_t work;     /* its number of sprites or triangles */
} Draw;

typedef struct ShapeUnit {
    _Alignas(SHAPE_UNIT) char bytes[SHAPE_UNIT];
} ShapeUnit;

/* A shape, by its place in the chunk, and one of the tiles that it touches. */
typedef struct Visit {
    uint32_t place, tile;
} Visit;

/* What `render_ink_within` said of a source. */
typedef struct KnownInk {
    const TnColor *texels;
    int32_t width, height;
    TnPixelRect ink;
} KnownInk;

enum { KNOWN_INKS = 64 };

typedef struct Chunk {
    uint32_t first_draw;
    uint64_t first_work, work; /* from within its first draw on */
    ARRAY(ShapeUnit) shapes;
    ARRAY(Visit) visits;
    ARRAY(uint32_t) sorted;      /* places in `shapes`, tile after tile */
    ARRAY(uint32_t) tile_starts; /* places in `sorted`, and its end */
    uint64_t hiding_area;        /* of polygons that may hide what is behind them */
    KnownInk *inks;              /* while it is built */
    bool out_of_memory;
    char apart[64]; /* keeps the next chunk, which another thread fills, off this cache line */
} Chunk;

/* What a pass draws on. */
typedef struct Canvas {
    uint32_t *pixels;
    uint32_t width, height;
    uint32_t stride; /* in pixels */
    bool is_frame;   /* then it is opaque BGRA, whole tiles wide; a target holds TnColors */
    bool blank;      /* nothing was drawn on it yet, so its pixels are not read */
} Canvas;

typedef struct Scene {
    Canvas frame;
    bool has_avx512; /* and the AVX2 painter may use it */
    Targets targets;
    ARRAY(RenderView) views; /* those of the frame that change any pixel */

    /* The current pass. */
    Canvas canvas;
    uint32_t columns, rows; /* of tiles */
    ARRAY(Draw) draws;
    ARRAY(Material) materials;
    ARRAY(Coating) coatings;
    Chunk chunks[MOST_CHUNKS];
    uint32_t chunk_count;
    bool front_first; /* there is enough overdraw to repay finding what is hidden */
} Scene;

/* plan.c. These two give false if memory ran out. The first takes the views and targets of a frame
 * that was read. The second plans the pass that starts at the view `*next`, and moves that on. */
bool scene_begin_frame(Scene *scene, const TnRenderFrame *frame);
bool scene_plan_pass(Scene *scene, const TnRenderFrame *frame, RenderCache *cache, uint32_t *next);
void scene_free(Scene *scene);

/* chunk.c. Makes a chunk's shapes, and sorts them by tile. */
void chunk_build(const Scene *scene, Chunk *chunk);

/* Appends a record of `bytes`, and fills in its Shape. Null if memory ran out. */
static inline void *chunk_add(Chunk *chunk, Shape shape, size_t bytes) {
    INVARIANT(0 <= shape.bounds.left && shape.bounds.left < shape.bounds.right);
    INVARIANT(0 <= shape.bounds.top && shape.bounds.top < shape.bounds.bottom);
    shape.units = (uint16_t)((bytes + SHAPE_UNIT - 1) / SHAPE_UNIT);
    if (!ARRAY_RESERVE(chunk->shapes, (uint64_t)chunk->shapes.count + shape.units)) {
        chunk->out_of_memory = true;
        return NULL;
    }
    Shape *added = (Shape *)(chunk->shapes.items + chunk->shapes.count);
    chunk->shapes.count += shape.units;
    *added = shape;
    return added;
}

/* setup_*.c. Each adds the shapes of `count` of a draw's sprites or triangles. */
void setup_clear(Chunk *chunk, const Draw *draw);
void setup_sprites(Chunk *chunk, const Draw *draw, uint32_t first, uint32_t count);
void setup_triangles(Chunk *chunk, const Draw *draw, uint32_t first, uint32_t count);
void setup_sprite_patches(Chunk *chunk, const Draw *draw, uint32_t first, uint32_t count);
void setup_triangle_patches(Chunk *chunk, const Draw *draw, uint32_t first, uint32_t count);
void setup_meshes(const Scene *scene, Chunk *chunk, const Draw *draw, uint64_t first,
                  uint64_t count);

/* paint/ is compiled once for each instruction set, and all give the same bytes. */
typedef struct Painter {
    const char *name;
    /* Each thread needs these, aligned to 64, and after them the memory of any program. */
    size_t workspace_bytes;
    void (*paint_tile)(const Scene *scene, uint32_t index, void *workspace);
    void (*read_row)(const Canvas *frame, uint32_t y, TnColor *to);
} Painter;

extern const Painter painter_portable;
extern const Painter painter_avx2;

#endif
