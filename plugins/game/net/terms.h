/* What must be the same for two peers to play: the versions, the settings, the systems and the
 * data. Each term is a hash of its name and a hash of its value. */
#ifndef NET_TERMS_H
#define NET_TERMS_H

#include "inputs.h"
#include "map.h"
#include "text_builder.h"

enum { MOST_TERMS = 50000 };

typedef struct Term {
    uint64_t name, value;
    uint32_t text_at;
} Term;

typedef struct Terms {
    ARRAY(Term) all; /* in the order in which they became known */
    Map known;
    TextBuilder texts;
    bool out_of_memory;
} Terms;

/* All but the files. */
void terms_gather(Terms *terms, const TnHost *host, const Vocabulary *vocabulary);

/* Adds those that were read since the last call. Peers read them at their own times. */
void terms_add_files(Terms *terms, const TnHost *host);

/* Such as "the file level.tmx", or "" if this peer has no such term. */
const char *terms_text(const Terms *terms, uint64_t name);

/* The name of the first that differs, or 0. `theirs` maps names to values. */
uint64_t terms_compare(const Terms *terms, const Map *theirs);

void terms_free(Terms *terms);

#endif
