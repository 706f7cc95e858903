/* Memory that is freed all at once, and a set of texts that lives in it. All zero is empty. */
#ifndef HOST_ARENA_H
#define HOST_ARENA_H

#include "map.h"

typedef struct Arena {
    struct ArenaBlock *block;
} Arena;

/* Each returns null if memory ran out. */
void *arena_take(Arena *arena, size_t bytes); /* zeroed */
char *arena_text(Arena *arena, const char *text, size_t length);
void arena_free(Arena *arena);

typedef struct Texts {
    Arena arena;
    Map by_hash;
} Texts;

/* The set's own copy of `text`; null if memory ran out. */
const char *texts_keep(Texts *texts, const char *text);
void texts_free(Texts *texts);

#endif
