#include "arena.h"

#include <tenon/base.h>

enum { FIRST_BLOCK = 1024, LARGEST_BLOCK = 1 << 20 };

typedef struct ArenaBlock {
    struct ArenaBlock *previous;
    size_t used, capacity;
    char bytes[];
} ArenaBlock;

void *arena_take(Arena *arena, size_t bytes) {
    bytes = (bytes + 7) & ~(size_t)7;
    ArenaBlock *block = arena->block;
    if (!block || block->capacity - block->used < bytes) {
        size_t capacity = block ? block->capacity * 2 : FIRST_BLOCK;
        capacity = capacity > LARGEST_BLOCK ? LARGEST_BLOCK : capacity;
        capacity = capacity < bytes ? bytes : capacity;
        block = calloc(1, sizeof *block + capacity);
        if (!block) {
            return NULL;
        }
        block->previous = arena->block;
        block->capacity = capacity;
        arena->block = block;
    }
    block->used += bytes;
    return block->bytes + block->used - bytes;
}

char *arena_text(Arena *arena, const char *text, size_t length) {
    char *copy = arena_take(arena, length + 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

void arena_free(Arena *arena) {
    ArenaBlock *block = arena->block;
    arena->block = NULL;
    while (block) {
        ArenaBlock *previous = block->previous;
        free(block);
        block = previous;
    }
}

const char *texts_keep(Texts *texts, const char *text) {
    uint64_t hash = tn_hash(text);
    const char *kept = map_get_pointer(&texts->by_hash, hash);
    if (!kept) {
        kept = arena_text(&texts->arena, text, strlen(text));
    }
    return kept && map_put_pointer(&texts->by_hash, hash, kept) ? kept : NULL;
}

void texts_free(Texts *texts) {
    arena_free(&texts->arena);
    map_free(&texts->by_hash);
}
