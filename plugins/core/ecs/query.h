/* Matching tables against terms, and showing their rows as batches. */
#ifndef ECS_QUERY_H
#define ECS_QUERY_H

#include "versions.h"

/* Whether a term has a say in which entities match, or in what their batches hold. */
static inline bool term_is_column(const Term *term) {
    return !(term->access & TN_ACCESS_ANY) &&
           (!term->type || term->type->role == TN_ROLE_COMPONENT);
}

/* Whether a term names a type, and sets nothing that is not known. */
bool term_is_valid(const TnTerm *term);

/* The access that a declaration stands for: writing includes reading, except of a message, and
 * matching by a switch reads that. */
uint32_t term_access(const Type *type, uint32_t declared);

/* A sorted list among which are all the tables that match: those of the rarest type they need. */
const TableList *terms_candidates(Ecs *ecs, const Term *terms, uint32_t count);

bool terms_match(const Term *terms, uint32_t count, const Table *table);

/* Points a batch at some rows of a table, or at the resources alone if `table` is null. */
static inline void batch_show(TnBatch *batch, void **term_data, const Term *terms,
                              const Table *table, uint32_t first, uint32_t count) {
    INVARIANT(table ? first + count <= table->count : count == 0);
    batch->count = count;
    batch->entities = table ? table->entities + first : NULL;
    for (uint32_t i = 0; i < batch->term_count; i++) {
        const Type *type = terms[i].type;
        char *base = type && table ? type->places[table->index].base : NULL;
        if (base) {
            term_data[i] = base + (size_t)first * type->bytes;
            if (terms[i].access & TN_ACCESS_WRITE) {
                note_batch_written(&type->places[table->index]);
            }
        } else {
            term_data[i] = type ? type->resource.data : NULL;
        }
    }
}

TnQuery query_open(View *view, const TnTerm *terms, uint32_t count, uint32_t stride);
const TnBatch *query_next(View *view, TnQuery handle);

/* Closes a query, and those opened after it. */
void query_close(View *view, TnQuery handle);
void queries_free(View *view);

#endif
