/* Items are sorted by their first word, each run of equal ones by the next, and so on. A word is
 * sorted by counting, digit by digit, and only by the digits in which its run differs. */
#include "sort.h"

enum { FEW_ITEMS = 24, NARROW_BITS = 8, WIDE_BITS = 11 };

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

/* Some of the items, and as much room. */
typedef struct Stretch {
    SortItem *items, *spare;
    uint32_t count;
} Stretch;

/* The bits `mask` at `shift` of what a word exceeds `least` by. */
typedef struct Digit {
    uint32_t word, least, shift, mask;
} Digit;

static uint32_t digit_of(const SortItem *item, Digit digit) {
    return (item->words[digit.word] - digit.least) >> digit.shift & digit.mask;
}

static void insert_each(Stretch run) {
    for (uint32_t i = 1; i < run.count; i++) {
        SortItem item = run.items[i];
        uint32_t at = i;
        for (; at > 0 && comes_before(&item, &run.items[at - 1]); at--) {
            run.items[at] = run.items[at - 1];
        }
        run.items[at] = item;
    }
}

/* Leaves the items in the spare room. */
static void sort_by_digit(Stretch run, Digit digit) {
    uint32_t starts[1 << WIDE_BITS];
    memset(starts, 0, (digit.mask + 1) * sizeof *starts);
    for (uint32_t i = 0; i < run.count; i++) {
        starts[digit_of(&run.items[i], digit)]++;
    }
    for (uint32_t value = 0, sum = 0; value <= digit.mask; value++) {
        uint32_t count = starts[value];
        starts[value] = sum;
        sum += count;
    }
    for (uint32_t i = 0; i < run.count; i++) {
        run.spare[starts[digit_of(&run.items[i], digit)]++] = run.items[i];
    }
}

static void sort_by_word(Stretch run, uint32_t word) {
    Digit digit = {word, UINT32_MAX, 0,
                   (1U << (run.count >> WIDE_BITS ? WIDE_BITS : NARROW_BITS)) - 1};
    uint32_t most = 0;
    for (uint32_t i = 0; i < run.count; i++) {
        uint32_t value = run.items[i].words[word];
        digit.least = value < digit.least ? value : digit.least;
        most = value > most ? value : most;
    }
    uint32_t bits = 0;
    for (uint32_t i = 0; i < run.count && most != digit.least; i++) {
        bits |= run.items[i].words[word] - digit.least;
    }
    SortItem *home = run.items;
    for (; bits; bits &= ~(digit.mask << digit.shift)) {
        digit.shift = (uint32_t)__builtin_ctz(bits);
        sort_by_digit(run, digit);
        run = (Stretch){run.spare, run.items, run.count};
    }
    if (run.items != home) {
        memcpy(home, run.items, run.count * sizeof *home);
    }
}

/* The items are equal in the words before `word`. */
static void sort_from_word(Stretch run, uint32_t word) {
    if (run.count <= FEW_ITEMS) {
        insert_each(run);
        return;
    }
    sort_by_word(run, word);
    for (uint32_t first = 0, end = 1; first < run.count && word + 1 < SORT_WORDS; first = end++) {
        while (end < run.count && run.items[end].words[word] == run.items[first].words[word]) {
            end++;
        }
        if (end - first > 1) {
            sort_from_word((Stretch){run.items + first, run.spare, end - first}, word + 1);
        }
    }
}

bool sorter_sort(Sorter *sorter) {
    if (in_order(&sorter->items)) {
        return true;
    }
    if (!ARRAY_RESERVE(sorter->spare, sorter->items.count)) {
        return false;
    }
    sort_from_word((Stretch){sorter->items.items, sorter->spare.items, sorter->items.count}, 0);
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
