/* A stable sort that takes linear time, and next to none on what is already in order. */
#ifndef DRAW_SORT_H
#define DRAW_SORT_H

#include "array.h"

enum { SORT_WORDS = 3 };

typedef struct SortItem {
    uint32_t words[SORT_WORDS]; /* the most significant first */
    uint32_t index;
} SortItem;

typedef ARRAY(SortItem) SortItems;

typedef struct Sorter {
    SortItems items, spare;
} Sorter;

/* A word that orders as the number does. */
static inline uint32_t sort_word(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1U << 31;
}

/* False if memory ran out. */
bool sorter_sort(Sorter *sorter);
/* The first of the sorted items, from `first` on, that does not come before `key`. */
uint32_t sort_find(const SortItems *items, uint32_t first, const SortItem *key);
void sorter_free(Sorter *sorter);

#endif
