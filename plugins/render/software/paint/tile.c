/* Painting one tile's shapes in order.
 *
 * Where much is overdrawn, the shapes are first walked from the front: polygons are coloured only
 * where nothing opaque lies before them, and stacked. The stack is then blended from the back, so
 * the bytes are those of painting everything. */
#include "tile.h"

enum { PREFETCH_DISTANCE = 16 /* shapes */ };

/* A place among a tile's shapes: before `index` of a chunk's `sorted`. */
typedef struct Place {
    uint32_t chunk, index;
} Place;

INLINE const Shape *shape_at(const Chunk *chunk, uint32_t index) {
    INVARIANT(index < chunk->visits.count && chunk->sorted.items[index] < chunk->shapes.count);
    return (const Shape *)(chunk->shapes.items + chunk->sorted.items[index]);
}

INLINE void prefetch_shape(const Shape *shape) {
    __builtin_prefetch(shape);
    __builtin_prefetch((const char *)shape + sizeof(Box) - 1);
}

INLINE void paint_speck(Tile *tile, const Speck *speck) {
    Bounds bounds = speck->shape.bounds;
    uint32_t *upper = tile->pixels + cell_at(bounds.left - tile->x, bounds.top - tile->y);
    uint32_t *lower = upper + TILE_STRIDE;
    Pixels front = tinted(load_square(speck->texels[0], speck->texels[1]),
                          tint_of(splat_color(speck->shape.color)));
    Pixels blended = over(front, load_square(upper, lower));
    memcpy(upper, &blended, 2 * sizeof *upper);
    memcpy(lower, (const char *)&blended + 2 * sizeof *upper, 2 * sizeof *lower);
}

INLINE void paint_any_box(Tile *tile, const Box *box) {
#ifdef PAINT_WITH_AVX2
    if (tile->has_avx512 && !(box->shape.flags & SHAPE_ONE_TO_ONE) &&
        abs(box->u.step) <= MOST_AVX512_STEP) {
        paint_stretched_box_avx512(tile, box);
        return;
    }
#endif
    paint_box(tile, box);
}

static void paint_queues(Tile *tile) {
    shade_fragments(tile);
    shade_span(tile);
}

/* At most one of the two queues holds anything. */
INLINE void queue_shape(Tile *tile, const Shape *shape) {
    if (shape->kind == SHAPE_CASTER) {
        paint_caster(tile, (const Caster *)shape);
    } else if (shape->kind == SHAPE_FACE) {
        if (tile->span.group_count) {
            shade_span(tile);
        }
        rasterise_face(tile, (const Face *)shape);
    } else {
        if (tile->fragment_count) {
            shade_fragments(tile);
        }
        queue_patch(tile, (const Patch *)shape);
    }
}

INLINE void paint_shape(Tile *tile, const Shape *shape) {
    if (shape->kind >= SHAPE_FACE) {
        queue_shape(tile, shape);
        return;
    }
    if (tile->fragment_count | tile->span.group_count) {
        paint_queues(tile);
    }
    if (shape->kind == SHAPE_SPECK) {
        paint_speck(tile, (const Speck *)shape);
    } else if (shape->kind == SHAPE_BOX) {
        paint_any_box(tile, (const Box *)shape);
    } else if (shape->kind == SHAPE_FILL) {
        paint_fill(tile, shape);
    } else {
        INVARIANT(shape->kind == SHAPE_POLYGON);
        uint32_t in_front = tile->layer_count;
        stack_polygon(tile, (const Polygon *)shape, area_of(tile, shape), false);
        if (shape->flags & SHAPE_MULTIPLIES) {
            multiply_layers(tile, in_front);
        } else {
            blend_layers(tile, in_front);
        }
    }
}

/* A tile's shapes lie scattered, often in another core's cache. So each step asks for the first
 * shapes of the next chunk, and for the lists that lead to those of the two after it. */
INLINE void prefetch_after(const Scene *scene, uint32_t number, uint32_t index) {
    const Chunk *next = scene->chunks + number + 1;
    uint32_t left = scene->chunk_count - number - 1;
    if (left > 2 && next[1].sorted.items) {
        __builtin_prefetch(next[2].tile_starts.items + index);
        __builtin_prefetch(next[1].sorted.items + next[1].tile_starts.items[index]);
    }
    if (left) {
        const uint32_t *starts = next->tile_starts.items + index;
        for (uint32_t i = starts[0]; i < starts[1] && i < starts[0] + PREFETCH_DISTANCE; i++) {
            prefetch_shape(shape_at(next, i));
        }
    }
}

static void paint_up_to(Tile *tile, const Scene *scene, uint32_t index, Place end) {
    for (uint32_t number = 0; number < scene->chunk_count && number <= end.chunk; number++) {
        const Chunk *chunk = &scene->chunks[number];
        uint32_t last = number == end.chunk ? end.index : chunk->tile_starts.items[index + 1];
        prefetch_after(scene, number, index);
        for (uint32_t i = chunk->tile_starts.items[index]; i < last; i++) {
            prefetch_shape(
                shape_at(chunk, i + PREFETCH_DISTANCE < last ? i + PREFETCH_DISTANCE : i));
            paint_shape(tile, shape_at(chunk, i));
        }
    }
    paint_queues(tile);
}

/* Drops the rows at both ends of an area in which all is hidden. False if none is left. */
static bool trim_hidden(const Tile *tile, Area *area) {
    uint32_t groups = groups_between(area->left, area->right);
    while (area->top < area->bottom && !(tile->open_groups[area->top] & groups)) {
        area->top++;
    }
    while (area->top < area->bottom && !(tile->open_groups[area->bottom - 1] & groups)) {
        area->bottom--;
    }
    return area->top < area->bottom;
}

static void hide_area(Tile *tile, Area area) {
    uint32_t whole = groups_between(area.left + LANES - 1, area.right & -LANES);
    for (int32_t row = area.top; row < area.bottom; row++) {
        tile->open_groups[row] &= ~whole;
    }
}

/* False if the shape, and so all that is behind it, must be painted directly. */
static bool take_from_front(Tile *tile, const Shape *shape) {
    /* Room stays for one more polygon, which is then painted directly. */
    if (shape->kind == SHAPE_FACE || shape->kind == SHAPE_CASTER ||
        tile->layer_count > MOST_LAYERS - 2 * TILE_GROUPS ||
        tile->deferred_count == MOST_DEFERRED) {
        return false;
    }
    Area area = area_of(tile, shape);
    if (!trim_hidden(tile, &area)) {
        return true;
    }
    if (shape->kind == SHAPE_POLYGON && !(shape->flags & SHAPE_MULTIPLIES)) {
        stack_polygon(tile, (const Polygon *)shape, area, shape->color.a == 255);
        return true;
    }
    tile->deferred[tile->deferred_count++] = (Deferred){shape, tile->layer_count};
    if (shape->flags & SHAPE_SOLID) {
        hide_area(tile, area);
    }
    return true;
}

/* Returns where the shapes that it took begin. */
static Place walk_from_front(Tile *tile, const Scene *scene, uint32_t index) {
    for (uint32_t number = scene->chunk_count; number-- > 0;) {
        const Chunk *chunk = &scene->chunks[number];
        const uint32_t *starts = chunk->tile_starts.items + index;
        for (uint32_t i = starts[1]; i > starts[0]; i--) {
            if (!take_from_front(tile, shape_at(chunk, i - 1))) {
                return (Place){number, i};
            }
        }
    }
    return (Place){0, 0};
}

static void paint_what_was_taken(Tile *tile) {
    /* By now, groups are also hidden by shapes that lie behind the deferred ones. */
    memset(tile->open_groups, 0xff, sizeof tile->open_groups);
    while (tile->deferred_count) {
        Deferred deferred = tile->deferred[--tile->deferred_count];
        if (tile->span.group_count && deferred.layer_count < tile->layer_count) {
            shade_span(tile);
        }
        blend_layers(tile, deferred.layer_count);
        paint_shape(tile, deferred.shape);
    }
    shade_span(tile);
    blend_layers(tile, 0);
}

static void begin_tile(Tile *tile, const Scene *scene, uint32_t index) {
    tile->x = (int32_t)(index % scene->columns * TILE_WIDTH);
    tile->y = (int32_t)(index / scene->columns * TILE_HEIGHT);
    tile->layer_count = tile->deferred_count = tile->fragment_count = 0;
    tile->has_avx512 = scene->has_avx512;
    tile->depth_view = NULL;
    tile->fragment_draw = NULL;
    tile->materials = scene->materials.items;
    tile->coatings = scene->coatings.items;
    tile->span.draw = NULL;
    tile->span.group_count = tile->span.run_count = 0;
    tile->machine.material = NULL;
    memset(tile->open_groups, 0xff, sizeof tile->open_groups);
    memset(tile->hidden_lanes, 0, sizeof tile->hidden_lanes);
}

/* The tile's first pixel in the canvas, and how much of the tile lies there. */
typedef struct Window {
    uint32_t *pixels;
    int32_t width, height;
} Window;

static Window window_of(const Tile *tile, const Canvas *canvas) {
    return (Window){canvas->pixels + (size_t)tile->y * canvas->stride + tile->x,
                    least_of(TILE_WIDTH, (int32_t)canvas->width - tile->x),
                    least_of(TILE_HEIGHT, (int32_t)canvas->height - tile->y)};
}

/* Converts either way between the tile and the frame, whose alpha nothing reads. */
INLINE void copy_frame_row(uint32_t *to, const uint32_t *from) {
    for (int32_t x = 0; x < TILE_WIDTH; x += LANES) {
        store_pixels(to + x, swap_red_and_blue(load_pixels(from + x)) | 0xff000000);
    }
}

INLINE void copy_row(const Canvas *canvas, uint32_t *to, const uint32_t *from, int32_t width) {
    if (canvas->is_frame) {
        copy_frame_row(to, from);
    } else {
        memcpy(to, from, (size_t)width * sizeof *to);
    }
}

static void copy_in(Tile *tile, const Canvas *canvas) {
    Window window = window_of(tile, canvas);
    memset(tile->pixels, 0, sizeof tile->pixels);
    for (int32_t y = 0; y < window.height && !canvas->blank; y++) {
        const uint32_t *row = window.pixels + (size_t)y * canvas->stride;
        copy_row(canvas, tile->pixels + cell_at(0, y), row, window.width);
    }
}

static void copy_out(const Tile *tile, const Canvas *canvas) {
    Window window = window_of(tile, canvas);
    for (int32_t y = 0; y < window.height; y++) {
        uint32_t *row = window.pixels + (size_t)y * canvas->stride;
        copy_row(canvas, row, tile->pixels + cell_at(0, y), window.width);
    }
}

static bool has_shapes(const Scene *scene, uint32_t index) {
    for (uint32_t number = 0; number < scene->chunk_count; number++) {
        const uint32_t *starts = scene->chunks[number].tile_starts.items + index;
        if (starts[0] != starts[1]) {
            return true;
        }
    }
    return false;
}

static void paint_tile(const Scene *scene, uint32_t index, void *workspace) {
    if (!scene->canvas.blank && !has_shapes(scene, index)) {
        return;
    }
    Tile *tile = workspace;
    begin_tile(tile, scene, index);
    copy_in(tile, &scene->canvas);
    Place end =
        scene->front_first ? walk_from_front(tile, scene, index) : (Place){scene->chunk_count, 0};
    paint_up_to(tile, scene, index, end);
    paint_what_was_taken(tile);
    INVARIANT(!tile->layer_count && !tile->deferred_count && !tile->fragment_count);
    copy_out(tile, &scene->canvas);
}

static void read_row(const Canvas *frame, uint32_t y, TnColor *to) {
    const uint32_t *from = frame->pixels + (size_t)y * frame->stride;
    uint32_t x = 0;
    for (; x + LANES <= frame->width; x += LANES) {
        store_pixels(to + x, swap_red_and_blue(load_pixels(from + x)) | 0xff000000);
    }
    for (; x < frame->width; x++) {
        to[x] = tn_color(from[x] << 8 | 0xff);
    }
}

const Painter VARIANT(painter) = {PAINTER_NAME, sizeof(Tile), paint_tile, read_row};
