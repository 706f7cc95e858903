/* Change detection. Handing out write access marks a column of a table, and a row that comes or
 * goes marks the table. Whoever next asks for the table's version clears the marks, and draws a new
 * number.
 *
 * A pointer from `tn_get` may be kept and written through until the next row comes or goes. So its
 * mark holds the count of those changes, and stays for as long as that is the count. */
#ifndef ECS_VERSIONS_H
#define ECS_VERSIONS_H

#include "records.h"

#include <stdatomic.h>

enum { WRITTEN_BY_BATCH = 1 };

static inline uint32_t mark_of_pointer(const Ecs *ecs) {
    return ecs->row_changes | 1U << 31;
}

/* Threads may mark one place together. They look first, so that they can share its cache line. */

static inline void note_batch_written(Place *place) {
    if (!atomic_load_explicit(&place->written, memory_order_relaxed)) {
        atomic_store_explicit(&place->written, WRITTEN_BY_BATCH, memory_order_relaxed);
    }
}

static inline void note_pointer_lent(const Ecs *ecs, const Type *type, TnEntity entity) {
    Place *place = &type->places[record_table(locate(ecs, entity))];
    if (atomic_load_explicit(&place->written, memory_order_relaxed) != mark_of_pointer(ecs)) {
        atomic_store_explicit(&place->written, mark_of_pointer(ecs), memory_order_relaxed);
    }
}

static inline void note_rows_changed(Ecs *ecs, Table *table) {
    table->changed = true;
    ecs->row_changes++;
}

/* As tn_batch_version. No system may be running on another thread. */
uint64_t batch_version(Ecs *ecs, const TnBatch *batch);

#endif
