#include "switches.h"

#include "query.h"

static bool has_switch(const Term *term) {
    return term->type && term->type->switchable && term_is_column(term);
}

bool terms_have_switches(const Term *terms, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (has_switch(&terms[i])) {
            return true;
        }
    }
    return false;
}

/* The terms from the first that has a switch in this table to the last. */
typedef struct Switched {
    const Term *first, *end;
    uint32_t table;
} Switched;

static const char *switches_of(const Term *term, uint32_t table) {
    return has_switch(term) ? term->type->places[table].base : NULL;
}

static Switched find_switched(const Term *terms, uint32_t count, uint32_t table) {
    Switched found = {terms, terms + count, table};
    while (found.first < found.end && !switches_of(found.first, table)) {
        found.first++;
    }
    while (found.first < found.end && !switches_of(found.end - 1, table)) {
        found.end--;
    }
    return found;
}

/* The first row from `row` up to `end` whose switch is not as `is_off` says. */
static uint32_t skip_alike(const Term *term, const char *switches, uint32_t row, uint32_t end,
                           bool is_off) {
    size_t bytes = term->type->bytes;
    while (row < end && (switches[row * bytes] != 0) == is_off) {
        row++;
    }
    return row;
}

/* Each term in turn skips the rows that it rules out, until none does. */
static uint32_t first_match(Switched switched, uint32_t row, uint32_t end) {
    for (uint32_t before = UINT32_MAX; row != before;) {
        before = row;
        for (const Term *term = switched.first; term < switched.end; term++) {
            const char *switches = switches_of(term, switched.table);
            if (switches && !(term->access & TN_ACCESS_OPTIONAL)) {
                row = skip_alike(term, switches, row, end, !(term->access & TN_ACCESS_EXCLUDE));
            }
        }
    }
    return row;
}

/* It looks ahead in growing steps. A term that seldom changes would otherwise be read to the end of
 * the table for each short run of another. */
static uint32_t end_of_run(Switched switched, uint32_t first, uint32_t end) {
    uint32_t row = first + 1;
    for (uint32_t step = 8, limit = row; row == limit && row < end; step *= 2) {
        uint32_t from = row;
        row = limit = end - row < step ? end : row + step;
        for (const Term *term = switched.first; term < switched.end; term++) {
            const char *switches = switches_of(term, switched.table);
            if (switches) {
                row = skip_alike(term, switches, from, row,
                                 switches[(size_t)first * term->type->bytes] != 0);
            }
        }
    }
    return row;
}

bool switches_show_run(TnBatch *batch, void **term_data, const Term *terms, const Table *table,
                       uint32_t *row, uint32_t end) {
    Switched switched = find_switched(terms, batch->term_count, table->index);
    uint32_t first = first_match(switched, *row, end);
    *row = first < end ? end_of_run(switched, first, end) : end;
    if (first == end) {
        return false;
    }
    batch_show(batch, term_data, terms, table, first, *row - first);
    for (const Term *term = switched.first; term < switched.end; term++) {
        const char *switches = switches_of(term, table->index);
        if (switches && switches[(size_t)first * term->type->bytes]) {
            term_data[term - terms] = NULL;
        }
    }
    return true;
}
