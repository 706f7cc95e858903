#include "snapshot.h"

#include "messages.h"
#include "tables.h"
#include "types.h"

#include <tenon/time.h>

typedef struct Writer {
    Ecs *ecs;
    char *bytes;
    uint64_t capacity, length; /* the length counts on past the capacity */
    uint32_t contents;
    uint64_t last_name;
    bool stays_here; /* only this run will read it */
} Writer;

static void put_bytes(Writer *writer, const void *bytes, uint64_t length) {
    if (writer->bytes && length && writer->length + length <= writer->capacity) {
        memcpy(writer->bytes + writer->length, bytes, length);
    }
    writer->length += length;
}

static void put32(Writer *writer, uint32_t number) {
    put_bytes(writer, &number, sizeof number);
}

static void put64(Writer *writer, uint64_t number) {
    put_bytes(writer, &number, sizeof number);
}

static void put_text(Writer *writer, const char *text) {
    put_bytes(writer, text, strlen(text) + 1);
}

static void put_layout(Writer *writer, const Layout *layout) {
    put_text(writer, layout->desc.name);
    put32(writer, layout->desc.role);
    put32(writer, layout->desc.flags);
    put32(writer, layout->desc.bytes);
    put32(writer, layout->desc.field_count);
    for (const TnField *field = layout->fields; field < layout->fields + layout->desc.field_count;
         field++) {
        put_text(writer, field->name);
        if (layout->desc.role == TN_ROLE_ENUM) {
            put64(writer, (uint64_t)field->value);
            continue;
        }
        put32(writer, field->kind);
        put32(writer, field->flags);
        put32(writer, field->offset);
        put32(writer, field->count);
        if (field->type) {
            put_layout(writer, layout_of_field(field));
        }
    }
}

/* The bytes are kept, as they take long to make, and a restore can then know them again. */
static void put_layout_of_type(Writer *writer, Layout *layout) {
    if (layout->as_saved.count) {
        put_bytes(writer, layout->as_saved.items, layout->as_saved.count);
        return;
    }
    uint64_t start = writer->length;
    put_layout(writer, layout);
    uint64_t length = writer->length - start;
    if (writer->bytes && writer->length <= writer->capacity &&
        ARRAY_RESERVE(layout->as_saved, length)) {
        memcpy(layout->as_saved.items, writer->bytes + start, length);
        layout->as_saved.count = (uint32_t)length;
    }
}

static void put_structs(Writer *writer, const Layout *layout, const char *values, uint64_t length) {
    uint64_t start = writer->length;
    put_bytes(writer, values, length);
    if (writer->bytes && writer->length <= writer->capacity && !writer->stays_here) {
        layout_clear_padding(layout, writer->bytes + start, length);
    }
}

static bool put_content(void *data, const Part *part, uint64_t *handle) {
    Writer *writer = data;
    Block *block = heap_block(&writer->ecs->heap, *handle);
    if (!block || !heap_meet(&writer->ecs->heap, block)) {
        put32(writer, block ? CONTENT_SHARED + (uint32_t)block->note : CONTENT_NULL);
        return false;
    }
    block->note = writer->contents++;
    put32(writer, CONTENT_FOLLOWS);
    put32(writer, block->length);
    if (part->kind == PART_LIST) {
        put_structs(writer, part->inner, block->data, block->length);
    } else {
        put_bytes(writer, block->data, block->length);
    }
    return part->kind == PART_LIST;
}

static void put_values(Writer *writer, const Type *type, char *values, uint32_t count) {
    put_structs(writer, type->layout, values, (uint64_t)count * type->bytes);
    walk_values(&(Walk){&writer->ecs->heap, PART_ON_HEAP, put_content, writer}, type->layout,
                values, count);
}

static bool is_saved(const Table *table) {
    return table->count && table->space == SIMULATION;
}

static bool has_saved_values(const Type *type) {
    ARRAY_EACH(table, type->tables) {
        if (is_saved(*table)) {
            return true;
        }
    }
    return !type->presentation && (type->resource.count || type->mail.tick.count);
}

/* Without memory a name is only written twice. It then stays so, as the caller may have asked for
 * the length before. */
static void note_name(Ecs *ecs, uint64_t id) {
    Map *names = &ecs->saved_names;
    if (!ecs->saved_names_cannot_grow || names->count < names->capacity / 2) {
        ecs->saved_names_cannot_grow |= !map_put(names, id, 1);
    }
}

static void put_name(Writer *writer, uint64_t id) {
    if (id == 0 || id == writer->last_name || map_get(&writer->ecs->saved_names, id)) {
        return;
    }
    writer->last_name = id;
    const char *text = tn_name_text(writer->ecs->host, (TnName){id});
    if (*text) {
        put_text(writer, text);
        note_name(writer->ecs, id);
    }
}

static void put_names_in_list(Writer *writer, const Layout *item, uint64_t handle);

static void put_names_in(Writer *writer, const Layout *layout, const char *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const char *value = values + (size_t)i * layout->desc.bytes;
        uint64_t id;
        ARRAY_EACH(offset, layout->names) {
            memcpy(&id, value + *offset, sizeof id);
            put_name(writer, id);
        }
        for (uint32_t at = 0; (layout->holds & PART_LIST) && at < layout->parts.count; at++) {
            const Part *part = &layout->parts.items[at];
            if (part->kind == PART_LIST && part->inner->holds_names) {
                memcpy(&id, value + part->offset, sizeof id);
                put_names_in_list(writer, part->inner, id);
            }
        }
    }
}

static void put_names_in_list(Writer *writer, const Layout *item, uint64_t handle) {
    Block *block = heap_block(&writer->ecs->heap, handle);
    if (block && heap_meet(&writer->ecs->heap, block)) {
        put_names_in(writer, item, block->data, block->length / item->desc.bytes);
    }
}

static void put_names_of(Writer *writer, const Type *type) {
    if (!type->presentation) {
        put_names_in(writer, type->layout, type->resource.data, type->resource.count);
        put_names_in(writer, type->layout, type->mail.tick.data, type->mail.tick.count);
    }
    ARRAY_EACH(table, type->tables) {
        if (is_saved(*table)) {
            put_names_in(writer, type->layout, type->places[(*table)->index].base, (*table)->count);
        }
    }
}

/* The host remembers every name that the run has made. Only those that the world still holds are
 * written, or each save would hand on the names of all that was ever despawned. */
static void put_names(Writer *writer) {
    map_clear(&writer->ecs->saved_names);
    writer->ecs->heap.pass++;
    ARRAY_EACH(type, writer->ecs->types) {
        if (!writer->stays_here && (*type)->layout->holds_names) {
            put_names_of(writer, *type);
        }
    }
    put_text(writer, "");
}

static void put_messages(Writer *writer, const Type *type) {
    put32(writer, type->mail.runs.count);
    ARRAY_EACH(run, type->mail.runs) {
        put_text(writer, run->set ? run->set->name : "");
        put64(writer, run->tick);
        put32(writer, run->count);
    }
    put_values(writer, type, type->mail.tick.data, type->mail.tick.count);
    for (const Term *reader = type->first_reader; reader; reader = reader->next_reader) {
        uint32_t seen = messages_seen(reader);
        if (seen) {
            put_text(writer, reader->system->desc.name);
            put32(writer, seen);
        }
    }
    put_text(writer, "");
}

static void put_types(Writer *writer) {
    uint32_t count = 0;
    ARRAY_EACH(type, writer->ecs->types) {
        (*type)->saved_as = has_saved_values(*type) ? ++count : 0;
    }
    put32(writer, count);
    ARRAY_EACH(each, writer->ecs->types) {
        const Type *type = *each;
        if (type->saved_as) {
            put_layout_of_type(writer, type->layout);
        }
        if (type->saved_as && type->role == TN_ROLE_RESOURCE) {
            put_values(writer, type, type->resource.data, 1);
        } else if (type->saved_as && type->role == TN_ROLE_MESSAGE) {
            put_messages(writer, type);
        }
    }
}

static void put_table(Writer *writer, const Table *table) {
    put32(writer, table->index);
    put32(writer, table->count);
    put32(writer, table->column_count);
    for (uint32_t i = 0; i < table->column_count; i++) {
        INVARIANT(table->columns[i].type->saved_as);
        put32(writer, table->columns[i].type->saved_as);
    }
    put_bytes(writer, table->entities, table->count * sizeof(TnEntity));
    for (uint32_t i = 0; i < table->column_count; i++) {
        put_values(writer, table->columns[i].type, table->columns[i].data, table->count);
    }
}

static void put_entities(Writer *writer) {
    const Space *space = &writer->ecs->spaces[SIMULATION];
    put32(writer, space->records.count);
    put32(writer, space->first_free);
    put_bytes(writer, space->records.items, space->records.count * sizeof(uint64_t));
    ARRAY_EACH(table, writer->ecs->ordered) {
        if (is_saved(*table)) {
            put_table(writer, *table);
        }
    }
    put32(writer, 0);
}

static uint64_t put_world(Writer writer) {
    Ecs *ecs = writer.ecs;
    tables_sort(ecs);
    messages_link_readers(ecs);
    put_text(&writer, SNAPSHOT_MAGIC);
    put32(&writer, SNAPSHOT_VERSION);
    put64(&writer, ecs->tick);
    put64(&writer, ecs->seed);
    put32(&writer, tn_time(ecs->host)->tick_rate);
    put_names(&writer);
    ecs->heap.pass++;
    put_types(&writer);
    put_entities(&writer);
    return writer.length;
}

uint64_t snapshot_write(Ecs *ecs, void *bytes, uint64_t capacity) {
    return put_world((Writer){.ecs = ecs, .bytes = bytes, .capacity = capacity});
}

uint64_t snapshot_keep(Ecs *ecs, void *bytes, uint64_t capacity) {
    return put_world(
        (Writer){.ecs = ecs, .bytes = bytes, .capacity = capacity, .stays_here = true});
}
