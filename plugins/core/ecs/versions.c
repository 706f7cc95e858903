#include "versions.h"

#include "types.h"

static bool take_mark(const Ecs *ecs, Place *place) {
    uint32_t mark = atomic_load_explicit(&place->written, memory_order_relaxed);
    if (mark && mark != mark_of_pointer(ecs)) {
        atomic_store_explicit(&place->written, 0, memory_order_relaxed);
    }
    return mark != 0;
}

uint64_t batch_version(Ecs *ecs, const TnBatch *batch) {
    Table *table =
        batch->count ? ecs->tables.items[record_table(locate(ecs, batch->entities[0]))] : NULL;
    if (!table) {
        return 0;
    }
    bool changed = table->changed || table->version_restores != ecs->restores;
    for (uint32_t i = 0; i < batch->term_count; i++) {
        const Type *type = type_find(ecs, batch->term_types[i].id);
        if (type && type->places[table->index].base) {
            changed |= take_mark(ecs, &type->places[table->index]);
        }
    }
    if (changed) {
        table->version = ++ecs->last_version;
        table->version_restores = ecs->restores;
        table->changed = false;
    }
    INVARIANT(table->version);
    return table->version;
}
