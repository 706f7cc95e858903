/* A chunk's job: making its shapes, and sorting them by tile without changing their order. */
#include "scene.h"

static void make_shapes(const Scene *scene, Chunk *chunk) {
    uint64_t first = chunk->first_work;
    uint64_t left = chunk->work;
    for (const Draw *draw = scene->draws.items + chunk->first_draw; left; draw++, first = 0) {
        uint64_t count = draw->work - first < left ? draw->work - first : left;
        if (draw->batch.kind == TN_BATCH_SPRITES) {
            setup_sprites(chunk, draw, (uint32_t)first, (uint32_t)count);
        } else if (draw->batch.kind == TN_BATCH_TRIANGLES) {
            setup_triangles(chunk, draw, (uint32_t)first, (uint32_t)count);
        } else if (draw->batch.kind == TN_BATCH_MESHES) {
            setup_meshes(scene, chunk, draw, first, count);
        } else {
            setup_clear(chunk, draw);
        }
        left -= count;
    }
}

/* Advances the cursor of each tile that each shape touches, and lists the shape there if `sorted`
 * is given. */
static inline void visit_tiles(const Scene *scene, const Chunk *chunk, uint32_t *restrict cursors,
                               uint32_t *restrict sorted) {
    uint32_t columns = scene->columns;
    for (uint32_t place = 0; place < chunk->shapes.count;) {
        const Shape *shape = (const Shape *)(chunk->shapes.items + place);
        uint32_t left = (uint32_t)shape->bounds.left / TILE_WIDTH;
        uint32_t right = (uint32_t)(shape->bounds.right - 1) / TILE_WIDTH;
        uint32_t bottom = (uint32_t)(shape->bounds.bottom - 1) / TILE_HEIGHT;
        for (uint32_t row = (uint32_t)shape->bounds.top / TILE_HEIGHT; row <= bottom; row++) {
            for (uint32_t column = left; column <= right; column++) {
                uint32_t at = cursors[row * columns + column]++;
                if (sorted) {
                    sorted[at] = place;
                }
            }
        }
        place += shape->units;
    }
}

static bool sort_by_tile(const Scene *scene, Chunk *chunk) {
    uint32_t tiles = scene->columns * scene->rows;
    if (!ARRAY_RESERVE(chunk->tile_starts, tiles + 1)) {
        return false;
    }
    /* A tile's cursor sits in the next tile's start, and comes to rest on the right value. */
    uint32_t *cursors = chunk->tile_starts.items + 1;
    memset(chunk->tile_starts.items, 0, (tiles + 1) * sizeof *cursors);
    visit_tiles(scene, chunk, cursors, NULL);
    uint64_t total = 0;
    for (uint32_t tile = 0; tile < tiles; tile++) {
        uint32_t count = cursors[tile];
        cursors[tile] = (uint32_t)total;
        total += count;
    }
    /* Room to spare, so that a scene that merely moves allocates nothing. */
    if (total > chunk->sorted.capacity && !ARRAY_RESERVE(chunk->sorted, total + total / 4)) {
        return false;
    }
    visit_tiles(scene, chunk, cursors, chunk->sorted.items);
    return true;
}

void chunk_build(const Scene *scene, Chunk *chunk) {
    chunk->shapes.count = 0;
    chunk->hiding_area = 0;
    chunk->out_of_memory = false;
    make_shapes(scene, chunk);
    chunk->out_of_memory = chunk->out_of_memory || !sort_by_tile(scene, chunk);
}
