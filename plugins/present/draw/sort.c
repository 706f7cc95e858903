#include "sort.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

static bool comes_before(const SortItem *a, const SortItem *b) {
    for (int word = 0; word < SORT_WORDS; word++) {
        if (a->words[word] != b->words[word]) {
            return a->words[word] < b->words[word];
        }
    }
    return false;
}

static bool in_order(const SortItems *items) {
    for (uint32_t i = 1; i < items->count; i++) {
        if (comes_before(&items->items[i], &items->items[i - 1])) {
            return false;
        }
    }
    return true;
}

static uint32_t varying_bits(const SortItems *items, int word) {
    uint32_t bits = 0;
    for (uint32_t i = 1; i < items->count; i++) {
        bits |= items->items[i].words[word] ^ items->items[0].words[word];
    }
    return bits;
}

static void sort_by_digit(Sorter *sorter, int word, int shift) {
    SortItems from = sorter->items;
    SortItems to = sorter->spare;
    uint32_t starts[DIGITS] = {0};
    for (uint32_t i = 0; i < from.count; i++) {
        starts[(from.items[i].words[word] >> shift) % DIGITS]++;
    }
    for (uint32_t digit = 0, sum = 0; digit < DIGITS; digit++) {
        uint32_t count = starts[digit];
        starts[digit] = sum;
        sum += count;
    }
    for (uint32_t i = 0; i < from.count; i++) {
        to.items[starts[(from.items[i].words[word] >> shift) % DIGITS]++] = from.items[i];
    }
    to.count = from.count;
    *sorter = (Sorter){to, from};
}

bool sorter_sort(Sorter *sorter) {
    if (in_order(&sorter->items)) {
        return true;
    }
    if (!ARRAY_RESERVE(sorter->spare, sorter->items.count)) {
        return false;
    }
    for (int word = SORT_WORDS - 1; word >= 0; word--) {
        uint64_t bits = varying_bits(&sorter->items, word);
        while (bits) {
            int shift = __builtin_ctzll(bits);
            sort_by_digit(sorter, word, shift);
            bits &= ~((uint64_t)(DIGITS - 1) << shift);
        }
    }
    return true;
}

/* It doubles its step and then halves it, so the cost is the logarithm of the distance. */
uint32_t sort_find(const SortItems *items, uint32_t first, const SortItem *key) {
    uint32_t step = 1;
    while (step <= items->count - first && comes_before(&items->items[first + step - 1], key)) {
        first += step;
        step *= 2;
    }
    for (step /= 2; step; step /= 2) {
        if (step <= items->count - first && comes_before(&items->items[first + step - 1], key)) {
            first += step;
        }
    }
    return first;
}

void sorter_free(Sorter *sorter) {
    ARRAY_FREE(sorter->items);
    ARRAY_FREE(sorter->spare);
}
