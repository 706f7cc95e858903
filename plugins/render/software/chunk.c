/* A chunk's job: making its shapes, and sorting them by tile without changing their order. */
#include "scene.h"

static void make_shapes(const Scene *scene, Chunk *chunk) {
    uint64_t first = chunk->first_work;
    uint64_t left = chunk->work;
    for (const Draw *draw = scene->draws.items + chunk->first_draw; left; draw++) {
        INVARIANT(draw < scene->draws.items + scene->draws.count && first < draw->work);
        uint64_t count = draw->work - first < left ? draw->work - first : left;
        if (draw->material && draw->batch.kind == TN_BATCH_SPRITES) {
            setup_sprite_patches(chunk, draw, (uint32_t)first, (uint32_t)count);
        } else if (draw->material) {
            setup_triangle_patches(chunk, draw, (uint32_t)first, (uint32_t)count);
        } else if (draw->batch.kind == TN_BATCH_SPRITES) {
            setup_sprites(chunk, draw, (uint32_t)first, (uint32_t)count);
        } else if (draw->batch.kind == TN_BATCH_TRIANGLES) {
            setup_triangles(chunk, draw, (uint32_t)first, (uint32_t)count);
        } else if (draw->batch.kind == TN_BATCH_MESHES) {
            setup_meshes(scene, chunk, draw, first, count);
        } else {
            setup_clear(chunk, draw);
        }
        left -= count;
        first = 0;
    }
}

/* Lists the tiles of a shape at `next`, and may scribble on three more. Most shapes
 * touch up to two each way, and those take no branch that depends on how many. */
static inline Visit *list_tiles(Visit *next, Bounds bounds, uint32_t place, uint32_t columns) {
    uint32_t left = (uint32_t)bounds.left / TILE_WIDTH;
    uint32_t top = (uint32_t)bounds.top / TILE_HEIGHT;
    uint32_t wider = (uint32_t)(bounds.right - 1) / TILE_WIDTH - left;
    uint32_t taller = (uint32_t)(bounds.bottom - 1) / TILE_HEIGHT - top;
    uint32_t first = top * columns + left;
    if ((wider | taller) <= 1) {
        next[0] = (Visit){place, first};
        next[1] = (Visit){place, first + 1};
        next[1 + wider] = (Visit){place, first + columns};
        next[2 + wider] = (Visit){place, first + columns + 1};
        return next + ((1 + wider) << taller);
    }
    for (uint32_t row = 0; row <= taller; row++) {
        for (uint32_t column = 0; column <= wider; column++) {
            *next++ = (Visit){place, first + row * columns + column};
        }
    }
    return next;
}

static bool list_visits(const Scene *scene, Chunk *chunk) {
    uint32_t columns = scene->columns;
    uint32_t most_of_one = columns * scene->rows + 3;
    uint32_t count = 0;
    for (uint32_t place = 0, end = chunk->shapes.count; place < end;) {
        if (!ARRAY_RESERVE(chunk->visits, (uint64_t)count + most_of_one)) {
            return false;
        }
        const Shape *shape = (const Shape *)(chunk->shapes.items + place);
        INVARIANT(shape->units > 0 && place + shape->units <= end);
        INVARIANT((uint32_t)shape->bounds.right <= scene->canvas.width);
        INVARIANT((uint32_t)shape->bounds.bottom <= scene->canvas.height);
        Visit *visits = chunk->visits.items;
        count = (uint32_t)(list_tiles(visits + count, shape->bounds, place, columns) - visits);
        place += shape->units;
    }
    chunk->visits.count = count;
    return true;
}

static bool sort_by_tile(const Scene *scene, Chunk *chunk) {
    uint32_t tiles = scene->columns * scene->rows;
    if (!list_visits(scene, chunk) || !ARRAY_RESERVE(chunk->sorted, chunk->visits.capacity) ||
        !ARRAY_RESERVE(chunk->tile_starts, tiles + 1)) {
        return false;
    }
    /* A tile's cursor sits in the next tile's start, and comes to rest on the right value. */
    uint32_t *cursors = chunk->tile_starts.items + 1;
    memset(chunk->tile_starts.items, 0, (tiles + 1) * sizeof *cursors);
    const Visit *visits = chunk->visits.items;
    uint32_t count = chunk->visits.count;
    for (uint32_t i = 0; i < count; i++) {
        INVARIANT(visits[i].tile < tiles);
        cursors[visits[i].tile]++;
    }
    for (uint32_t tile = 0, start = 0; tile < tiles; tile++) {
        uint32_t length = cursors[tile];
        cursors[tile] = start;
        start += length;
    }
    for (uint32_t i = 0; i < count; i++) {
        chunk->sorted.items[cursors[visits[i].tile]++] = visits[i].place;
    }
    INVARIANT(chunk->tile_starts.items[tiles] == count);
    return true;
}

void chunk_build(const Scene *scene, Chunk *chunk) {
    chunk->shapes.count = 0;
    chunk->hiding_area = 0;
    chunk->out_of_memory = false;
    KnownInk inks[KNOWN_INKS] = {0};
    chunk->inks = inks;
    make_shapes(scene, chunk);
    chunk->inks = NULL;
    chunk->out_of_memory = chunk->out_of_memory || !sort_by_tile(scene, chunk);
}
