#include "hash.h"

#include "messages.h"
#include "nan.h"
#include "tables.h"
#include "types.h"

#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

/* Values are searched for NaNs in runs of this many, which are still in the cache when hashed. */
enum { VALUES_PER_RUN = 512 };

/* Small pieces are gathered first, as a call for each would cost more than the hashing. */
typedef struct Hasher {
    XXH3_state_t state;
    const Heap *heap;
    size_t gathered;
    char pieces[4096];
} Hasher;

static void begin(Hasher *hasher) {
    XXH3_64bits_reset(&hasher->state);
    hasher->gathered = 0;
}

static void flush(Hasher *hasher) {
    XXH3_64bits_update(&hasher->state, hasher->pieces, hasher->gathered);
    hasher->gathered = 0;
}

static inline void add_bytes(Hasher *hasher, const void *bytes, size_t length) {
    if (length > sizeof hasher->pieces - hasher->gathered) {
        flush(hasher);
        XXH3_64bits_update(&hasher->state, bytes, length);
        return;
    }
    copy_value(hasher->pieces + hasher->gathered, bytes, (uint32_t)length);
    hasher->gathered += length;
}

static void add_number(Hasher *hasher, uint64_t number) {
    add_bytes(hasher, &number, sizeof number);
}

static void add_values(Hasher *hasher, const Layout *layout, const char *values, uint32_t count);

static void add_enum(Hasher *hasher, const Layout *layout, const char *at) {
    int32_t value;
    memcpy(&value, at, sizeof value);
    uint32_t index = layout_constant(layout, value);
    add_number(hasher,
               index < layout->desc.field_count ? layout->name_hashes[index] : (uint32_t)value);
}

static void add_content(Hasher *hasher, const Part *part, const char *at) {
    uint64_t handle;
    memcpy(&handle, at, sizeof handle);
    const Block *block = heap_block(hasher->heap, handle);
    uint32_t count = block ? block->length : 0;
    if (part->kind == PART_LIST) {
        count /= part->inner->desc.bytes;
    }
    add_number(hasher, count);
    if (count && part->kind == PART_LIST) {
        add_values(hasher, part->inner, block->data, count);
    } else if (count) {
        add_bytes(hasher, block->data, count);
    }
}

static inline void add_part(Hasher *hasher, const Part *part, const char *value) {
    const char *at = value + part->offset;
    if (part->kind == PART_ENUM) {
        add_enum(hasher, part->inner, at);
    } else if (part->kind & PART_ON_HEAP) {
        add_content(hasher, part, at);
    } else {
        add_bytes(hasher, at, part->bytes);
    }
}

static void add_as_they_are(Hasher *hasher, const Layout *layout, const char *values,
                            uint32_t count) {
    if (layout->holds == PART_BYTES && layout->parts.items[0].bytes == layout->desc.bytes) {
        add_bytes(hasher, values, (size_t)count * layout->desc.bytes);
        return;
    }
    for (uint32_t i = 0; layout->holds && i < count; i++) {
        ARRAY_EACH(part, layout->parts) {
            add_part(hasher, part, values + (size_t)i * layout->desc.bytes);
        }
    }
}

static void add_nan(Hasher *hasher, Span span) {
    if (span.bytes == sizeof(float)) {
        add_bytes(hasher, &(uint32_t){FLOAT_NAN_BITS}, sizeof(float));
    } else {
        add_number(hasher, DOUBLE_NAN_BITS);
    }
}

static bool lies_in(const Span *span, const Part *part) {
    return span->offset >= part->offset && span->offset < part->offset + part->bytes;
}

/* The same bytes as above, with each NaN replaced. */
static void add_with_nans(Hasher *hasher, const Layout *layout, const char *value) {
    const Span *span = layout->floats.items;
    const Span *end = span + layout->floats.count;
    ARRAY_EACH(part, layout->parts) {
        uint32_t added_to = part->offset;
        for (; span < end && lies_in(span, part); span++) {
            if (span_is_nan(*span, value)) {
                add_bytes(hasher, value + added_to, span->offset - added_to);
                add_nan(hasher, *span);
                added_to = (uint32_t)span->offset + span->bytes;
            }
        }
        Part rest = {part->kind, added_to, part->offset + part->bytes - added_to, part->inner};
        add_part(hasher, &rest, value);
    }
    INVARIANT(span == end);
}

static void add_values(Hasher *hasher, const Layout *layout, const char *values, uint32_t count) {
    if (!layout->floats.count) {
        add_as_they_are(hasher, layout, values, count);
        return;
    }
    for (uint32_t first = 0; first < count; first += VALUES_PER_RUN) {
        const char *run = values + (size_t)first * layout->desc.bytes;
        uint32_t length = count - first < VALUES_PER_RUN ? count - first : VALUES_PER_RUN;
        if (!values_have_nan(layout, run, length)) {
            add_as_they_are(hasher, layout, run, length);
            continue;
        }
        for (uint32_t i = 0; i < length; i++) {
            add_with_nans(hasher, layout, run + (size_t)i * layout->desc.bytes);
        }
    }
}

/* A sum, so that the order in which the readers were registered does not count. */
static uint64_t readers_hash(const Type *type) {
    uint64_t sum = 0;
    for (const Term *reader = type->first_reader; reader; reader = reader->next_reader) {
        uint32_t seen = messages_seen(reader);
        sum += seen ? combine(reader->system->name_hash, seen) : 0;
    }
    return sum;
}

static void add_messages(Hasher *hasher, const Type *type) {
    ARRAY_EACH(run, type->mail.runs) {
        uint64_t about = combine(run->tick, run->set ? tn_hash(run->set->name) : 0);
        for (uint32_t i = 0; i < run->count; i++) {
            add_number(hasher, about);
        }
    }
    add_number(hasher, readers_hash(type));
    add_values(hasher, type->layout, type->mail.tick.data, type->mail.tick.count);
}

/* Returns whether the type has any values. */
static bool add_type(Hasher *hasher, const Type *type) {
    bool any = type->resource.count || type->mail.tick.count;
    add_number(hasher, combine(type->id, type->layout->schema));
    if (type->resource.count) {
        add_values(hasher, type->layout, type->resource.data, 1);
    }
    if (type->mail.tick.count) {
        add_messages(hasher, type);
    }
    ARRAY_EACH(each, type->tables) {
        const Table *table = *each;
        if (table->count) {
            INVARIANT(table->space == SIMULATION);
            add_values(hasher, type->layout, type->places[table->index].base, table->count);
            any = true;
        }
    }
    return any;
}

static void add_entities(Hasher *hasher, const Ecs *ecs) {
    const Space *space = &ecs->spaces[SIMULATION];
    add_number(hasher, combine(space->records.count, space->first_free));
    for (uint32_t i = 0; i < space->records.count; i++) {
        if (record_table(space->records.items[i]) == 0) {
            add_number(hasher, space->records.items[i]);
        }
    }
    ARRAY_EACH(each, ecs->ordered) {
        const Table *table = *each;
        if (table->count && table->space == SIMULATION) {
            add_number(hasher, combine(table->signature, table->count));
            add_bytes(hasher, table->entities, table->count * sizeof(TnEntity));
        }
    }
}

static uint64_t end_part(Hasher *hasher, const char *name, TnHashVisitor visit, void *data) {
    flush(hasher);
    uint64_t hash = XXH3_64bits_digest(&hasher->state);
    if (visit) {
        visit(data, name, hash);
    }
    return hash;
}

uint64_t value_hash(const Ecs *ecs, const Type *type, const void *value) {
    Hasher hasher;
    hasher.heap = &ecs->heap;
    begin(&hasher);
    add_number(&hasher, type->id);
    add_values(&hasher, type->layout, value, 1);
    return end_part(&hasher, NULL, NULL, NULL);
}

uint64_t world_hash(Ecs *ecs, TnHashVisitor visit, void *data) {
    tables_sort(ecs);
    messages_link_readers(ecs);
    Hasher hasher = {.heap = &ecs->heap};
    begin(&hasher);
    add_number(&hasher, combine(ecs->tick, ecs->seed));
    uint64_t sum = end_part(&hasher, "tick", visit, data);
    begin(&hasher);
    add_entities(&hasher, ecs);
    sum += end_part(&hasher, "entities", visit, data);
    ARRAY_EACH(type, ecs->types) {
        begin(&hasher);
        if (!(*type)->presentation && add_type(&hasher, *type)) {
            sum += end_part(&hasher, (*type)->layout->desc.name, visit, data);
        }
    }
    return sum;
}
