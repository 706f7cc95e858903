/* Restoring has two halves. The first checks everything and makes room, and may fail. The second
 * only copies. */
#include "snapshot.h"

#include "consistency.h"
#include "messages.h"
#include "migrate.h"
#include "reader.h"
#include "systems.h"
#include "tables.h"
#include "types.h"

#include <tenon/log.h>
#include <tenon/time.h>

enum { MOST_SAVED_TYPES = 4096, MESSAGE_COST = 64 };

typedef struct SavedType {
    Type *type;
    Layout *layout; /* as it was saved; null if that is how the type has it now */
    const char *values;
    uint32_t count;
    Run *runs;
    uint32_t run_count;
    const char *readers;
} SavedType;

typedef struct SavedTable {
    Table *table;
    uint32_t count;
    const char *entities;
    Type **types;
    const char **columns;
} SavedTable;

typedef struct Restore {
    Reader reader;
    uint64_t tick, seed;
    const char *names, *records;
    uint32_t tick_rate, record_count, first_free, alive;
    ARRAY(SavedType) types;
    ARRAY(SavedTable) tables;
    Map tables_met; /* by the saved index, and by the table's address */
} Restore;

static const Layout *saved_layout(const SavedType *saved) {
    return saved->layout ? saved->layout : saved->type->layout;
}

static Type *type_now_called(const Ecs *ecs, const Layout *saved) {
    Type *type = type_find(ecs, saved->id);
    for (uint32_t i = 0; (!type || !type->owners.count) && i < ecs->types.count; i++) {
        if (is_among(saved->desc.name, ecs->types.items[i]->layout->desc.former_names)) {
            type = ecs->types.items[i];
        }
    }
    return type;
}

static void read_messages(Reader *reader, SavedType *saved) {
    saved->run_count = read32(reader);
    reader_expect(reader, saved->run_count <= (size_t)(reader->end - reader->at), "it ends early");
    saved->runs = reader_scrap(reader, saved->run_count * sizeof(Run));
    for (uint32_t i = 0; saved->runs && i < saved->run_count; i++) {
        Run *run = &saved->runs[i];
        run->set = set_find(reader->ecs, read_text(reader));
        run->tick = read64(reader);
        run->count = read32(reader);
        run->first = saved->count;
        reader_expect(reader, run->count <= MOST_ROWS - saved->count, "it has too many messages");
        saved->count += run->count;
    }
    /* Even an empty message is work for each reader. */
    reader_spend(reader, (uint64_t)saved->count * MESSAGE_COST);
    Mail *mail = &saved->type->mail;
    saved->values = read_values(reader, saved_layout(saved), saved->type->layout, saved->count);
    reader_had_memory(reader, !reading(reader) ||
                                  (store_reserve(&mail->tick, saved->type->bytes, saved->count) &&
                                   ARRAY_RESERVE(mail->runs, saved->run_count)));
    saved->readers = reader->at;
    while (*read_text(reader)) {
        read32(reader);
    }
}

static bool find_type(Reader *reader, SavedType *saved) {
    const TnTypeDesc *desc = &saved->layout->desc;
    if (!reader_expect(reader, desc->role >= TN_ROLE_COMPONENT, "a type has no role")) {
        return false;
    }
    saved->type = type_now_called(reader->ecs, saved->layout);
    if (!saved->type) {
        saved->type = type_adopt(reader->ecs, saved->layout);
        saved->layout = saved->type ? NULL : saved->layout;
    } else if (saved->type->role != desc->role) {
        tn_fail(
            &reader->problem, TN_INVALID,
            "type \"%s\" was saved in another role than it has now; give the new type a new name",
            desc->name);
    }
    return reader_had_memory(reader, saved->type) && saved->type &&
           reader_expect(reader, !saved->type->saved_as, "a type is there twice");
}

/* If the next description is byte for byte that of a registered type, it reads it and gives that.
 */
static Type *read_known_type(Reader *reader) {
    size_t left = (size_t)(reader->end - reader->at);
    Type *type = type_find(reader->ecs, hash_text(reader->at, strnlen(reader->at, left)));
    uint32_t length =
        type && type->owners.count && !type->saved_as ? type->layout->as_saved.count : 0;
    if (!length || length > left || memcmp(reader->at, type->layout->as_saved.items, length) != 0) {
        return NULL;
    }
    reader->at += length;
    return type;
}

static void read_type(Restore *restore) {
    Reader *reader = &restore->reader;
    SavedType made = {.type = read_known_type(reader)};
    made.layout = made.type ? NULL : read_layout(reader);
    if ((!made.type && !made.layout) ||
        !reader_had_memory(reader, ARRAY_PUSH(restore->types, made))) {
        layout_free(made.layout);
        return;
    }
    SavedType *saved = &restore->types.items[restore->types.count - 1];
    if (!saved->type && !find_type(reader, saved)) {
        return;
    }
    Type *type = saved->type;
    type->saved_as = restore->types.count;
    if (type->role == TN_ROLE_RESOURCE) {
        saved->values = read_values(reader, saved_layout(saved), type->layout, 1);
        reader_had_memory(reader, store_reserve(&type->resource, type->bytes, 1));
    } else if (type->role == TN_ROLE_MESSAGE) {
        read_messages(reader, saved);
    }
}

static inline uint64_t load64(const char *bytes, size_t index) {
    uint64_t number;
    memcpy(&number, bytes + index * sizeof number, sizeof number);
    return number;
}

/* Each entity must be where its saved record says, which also shows that none is there twice. */
static bool claim_records(Restore *restore, const SavedTable *saved, uint32_t saved_index) {
    uint64_t *records = restore->reader.ecs->spare_records.items;
    /* In locals, as the compiler must take each store for one that may change them. */
    const char *entities = saved->entities;
    const char *saved_records = restore->records;
    const uint32_t count = saved->count;
    const uint32_t record_count = restore->record_count;
    const uint64_t other_table = record_make(0, saved_index ^ saved->table->index, 0);
    uint64_t wrong = 0;
    uint64_t all_ids = 0;
    for (uint64_t row = 0, place = record_make(0, saved_index, 0); row < count; row++, place++) {
        uint64_t id = load64(entities, row);
        uint32_t index = (uint32_t)id < record_count ? (uint32_t)id : 0;
        uint64_t record = record_make((uint32_t)(id >> 32), 0, 0) | place;
        wrong |= load64(saved_records, index) ^ record;
        all_ids |= id;
        records[index] = record ^ other_table;
    }
    restore->alive += saved->count;
    return wrong == 0 && all_ids >> (32 + GENERATION_BITS) == 0;
}

static bool read_column_types(Restore *restore, SavedTable *saved, uint32_t count) {
    Reader *reader = &restore->reader;
    reader_expect(reader, count <= restore->types.count, "a table has too many columns");
    saved->types = reader_scrap(reader, count * sizeof *saved->types);
    saved->columns = reader_scrap(reader, count * sizeof *saved->columns);
    for (uint32_t i = 0; saved->types && i < count; i++) {
        uint32_t index = read32(reader) - 1;
        saved->types[i] = index < restore->types.count ? restore->types.items[index].type : NULL;
        reader_expect(reader, saved->types[i] && saved->types[i]->role == TN_ROLE_COMPONENT,
                      "a column is not of a component");
    }
    return reading(reader) && saved->types && saved->columns;
}

/* A table is found by a hash of its types, which a save may have been made to match. */
static bool has_columns(const SavedTable *saved, uint32_t count) {
    bool has = saved->table->column_count == count;
    for (uint32_t i = 0; has && i < count; i++) {
        has = saved->types[i]->places[saved->table->index].base != NULL;
    }
    return has;
}

static bool meet_table(Restore *restore, uint64_t key) {
    return reader_expect(&restore->reader, !map_get(&restore->tables_met, key),
                         "a table is there twice") &&
           reader_had_memory(&restore->reader, map_put(&restore->tables_met, key, 1));
}

static void read_table(Restore *restore, uint32_t saved_index) {
    Reader *reader = &restore->reader;
    SavedTable saved = {.count = read32(reader)};
    uint32_t column_count = read32(reader);
    reader_expect(reader, saved_index <= MOST_TABLES && saved.count <= MOST_ROWS,
                  "a table is too large");
    /* Every type has a place for every table. */
    reader_spend(reader, reader->ecs->types.count * sizeof(Place));
    if (!read_column_types(restore, &saved, column_count)) {
        return;
    }
    saved.entities = read_bytes(reader, saved.count * sizeof(TnEntity));
    if (!saved.entities) {
        return;
    }
    saved.table = table_of(reader->ecs, SIMULATION, saved.types, column_count);
    if (!reader_had_memory(reader, saved.table) || !saved.table ||
        !reader_expect(reader, has_columns(&saved, column_count), "a column is there twice") ||
        !meet_table(restore, saved_index) || !meet_table(restore, (uintptr_t)saved.table)) {
        return;
    }
    for (uint32_t i = 0; i < column_count; i++) {
        const SavedType *type = &restore->types.items[saved.types[i]->saved_as - 1];
        saved.columns[i] = read_values(reader, saved_layout(type), type->type->layout, saved.count);
    }
    if (reader_expect(reader, claim_records(restore, &saved, saved_index),
                      "an entity is misplaced")) {
        saved.table->awaited = reader_had_memory(reader, table_reserve(saved.table, saved.count) &&
                                                             ARRAY_PUSH(restore->tables, saved));
    }
}

/* Copies the records on the free list, and returns how many there are. */
static uint32_t copy_free_list(Restore *restore) {
    uint32_t count = 0;
    for (uint32_t index = restore->first_free; index; count++) {
        bool is_free = index < restore->record_count && count < restore->record_count &&
                       record_table(load64(restore->records, index)) == 0;
        if (!reader_expect(&restore->reader, is_free, "its list of free ids is broken")) {
            break;
        }
        uint64_t record = load64(restore->records, index);
        restore->reader.ecs->spare_records.items[index] = record;
        index = record_row(record);
    }
    return count;
}

/* Copies all that are not alive, retired ones included, and returns how many there are. */
static uint32_t copy_dead_records(const Restore *restore) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < restore->record_count; i++) {
        uint64_t record = load64(restore->records, i);
        if (record_table(record) == 0) {
            restore->reader.ecs->spare_records.items[i] = record;
            count++;
        }
    }
    return count;
}

static void read_entities(Restore *restore) {
    Reader *reader = &restore->reader;
    restore->record_count = read32(reader);
    restore->first_free = read32(reader);
    restore->records = read_bytes(reader, restore->record_count * sizeof(uint64_t));
    uint32_t most = reader->ecs->spaces[SIMULATION].most;
    if (restore->records && restore->record_count > most + 1) {
        tn_fail(&reader->problem, TN_INVALID,
                "the snapshot is over the limit of %u entities; raise `max_entities`", most);
    }
    if (!restore->records ||
        !reader_expect(reader,
                       restore->record_count - 1 <= MOST_ROWS && !load64(restore->records, 0),
                       "it has a bad number of entities") ||
        !reader_had_memory(reader,
                           ARRAY_RESERVE(reader->ecs->spare_records, restore->record_count))) {
        return;
    }
    reader->ecs->spare_records.items[0] = 0;
    uint32_t dead = copy_free_list(restore) + 1;
    for (uint32_t index = read32(reader); index; index = read32(reader)) {
        read_table(restore, index);
    }
    if (restore->alive + dead != restore->record_count) {
        dead = copy_dead_records(restore);
    }
    reader_expect(reader, restore->alive + dead == restore->record_count, "an entity is missing");
}

static void read_snapshot(Restore *restore) {
    Reader *reader = &restore->reader;
    reader_expect(reader, strcmp(read_text(reader), SNAPSHOT_MAGIC) == 0,
                  "it does not begin as one");
    uint32_t version = read32(reader);
    if (reading(reader) && version != SNAPSHOT_VERSION) {
        tn_fail(&reader->problem, TN_UNSUPPORTED,
                "the snapshot has format %u, but this Tenon reads up to %d; use a newer one",
                version, SNAPSHOT_VERSION);
    }
    restore->tick = read64(reader);
    restore->seed = read64(reader);
    restore->tick_rate = read32(reader);
    restore->names = reader->at;
    while (*read_text(reader)) {
    }
    uint32_t count = read32(reader);
    if (count > MOST_SAVED_TYPES) {
        tn_fail(&reader->problem, TN_INVALID, "the snapshot is over the limit of %d types",
                MOST_SAVED_TYPES);
    }
    for (; count && reading(reader); count--) {
        read_type(restore);
    }
    read_entities(restore);
    reader_expect(reader, reader->at == reader->end, "it goes on past its end");
}

static void empty_the_simulation(Ecs *ecs) {
    ARRAY_EACH(table, ecs->ordered) {
        (*table)->count = (*table)->space == SIMULATION ? 0 : (*table)->count;
    }
    ARRAY_EACH(each, ecs->types) {
        Type *type = *each;
        if (type->presentation) {
            continue;
        }
        Mail *mail = &type->mail;
        mail->tick.count = mail->runs.count = 0;
        mail->tick_start = mail->next;
        type->resource.count = type->resource.count && type->owners.count;
        if (type->resource.count) {
            memcpy(type->resource.data, type->layout->desc.defaults, type->bytes);
        }
    }
}

/* They are numbered on from those of the old world, so a reader that is not named sees them all. */
static void place_messages(Restore *restore, const SavedType *saved) {
    Reader *reader = &restore->reader;
    Mail *mail = &saved->type->mail;
    INVARIANT(mail->tick.count == 0 && saved->count <= mail->tick.capacity);
    INVARIANT(mail->runs.count == 0 && saved->run_count <= mail->runs.capacity);
    store_append(&mail->tick, saved->type->bytes, saved->values, saved->count);
    for (uint32_t i = 0; i < saved->run_count; i++) {
        mail->runs.items[mail->runs.count] = saved->runs[i];
        mail->runs.items[mail->runs.count++].first += mail->next;
    }
    reader->at = saved->readers;
    for (const char *name = read_text(reader); *name; name = read_text(reader)) {
        uint32_t seen = read32(reader);
        const System *system = system_find(reader->ecs, tn_hash(name));
        Term *term = system && is_simulation_stage(system->desc.stage)
                         ? messages_reader(system, saved->type)
                         : NULL;
        if (term) {
            term->unread_to = mail->next + (seen < saved->count ? seen : saved->count);
        }
    }
    mail->next += saved->count;
}

static void place_type(Restore *restore, const SavedType *saved) {
    Ecs *ecs = restore->reader.ecs;
    Type *type = saved->type;
    if (!type->owners.count && !type->reported_absent) {
        type->reported_absent = true;
        tn_log(ecs->host, TN_LOG_WARNING,
               "no plugin registers the saved type \"%s\"; its data is kept, and saved again",
               type->layout->desc.name);
    }
    if (saved_layout(saved)->shape != type->layout->shape) {
        migrate_warn(ecs->host, type->layout, saved->layout);
    }
    if (type->role == TN_ROLE_RESOURCE && !type->presentation) {
        type->resource.count = 0;
        store_append(&type->resource, type->bytes, saved->values, 1);
    } else if (type->role == TN_ROLE_MESSAGE && !type->presentation) {
        place_messages(restore, saved);
    }
}

static void place_table(const SavedTable *saved) {
    Table *table = saved->table;
    INVARIANT(table->count == 0 && saved->count <= table->capacity);
    table->count = saved->count;
    memcpy(table->entities, saved->entities, saved->count * sizeof(TnEntity));
    for (uint32_t i = 0; i < table->column_count; i++) {
        const Type *type = saved->types[i];
        memcpy(type->places[table->index].base, saved->columns[i],
               (size_t)saved->count * type->bytes);
    }
}

static void place_records(const Restore *restore) {
    Ecs *ecs = restore->reader.ecs;
    Space *space = &ecs->spaces[SIMULATION];
    Space old = *space;
    space->records.items = ecs->spare_records.items;
    space->records.capacity = ecs->spare_records.capacity;
    space->records.count = restore->record_count;
    space->first_free = restore->first_free;
    space->alive = restore->alive;
    ecs->spare_records.items = old.records.items;
    ecs->spare_records.capacity = old.records.capacity;
}

/* Nothing says which fields count ticks, so they cannot be converted. */
static void warn_of_another_rate(const Ecs *ecs, uint32_t saved_rate) {
    uint32_t rate = tn_time(ecs->host)->tick_rate;
    if (saved_rate != rate) {
        tn_log(ecs->host, TN_LOG_WARNING,
               "the world was saved with a tick_rate of %u, not %u; its clock and timers count "
               "ticks, and now mean other times",
               saved_rate, rate);
    }
}

static void place_snapshot(Restore *restore) {
    Ecs *ecs = restore->reader.ecs;
    warn_of_another_rate(ecs, restore->tick_rate);
    empty_the_simulation(ecs);
    ecs->tick = restore->tick;
    ecs->seed = restore->seed;
    ecs->restores++;
    for (const char *name = restore->names; *name; name += strlen(name) + 1) {
        tn_name(ecs->host, name);
    }
    ARRAY_EACH(saved, restore->types) {
        place_type(restore, saved);
    }
    ARRAY_EACH(saved, restore->tables) {
        place_table(saved);
    }
    place_records(restore);
    tables_sort(ecs);
    INVARIANT(world_is_consistent(ecs));
}

TnResult snapshot_restore(Ecs *ecs, const void *bytes, uint64_t length, TnError *error) {
    const char *start = bytes ? bytes : "";
    Restore restore = {.reader = {.ecs = ecs, .at = start, .end = start + (bytes ? length : 0)}};
    if (ecs->moment == IN_TICK || ecs->main.deferring || ecs->main.system) {
        return tn_fail(error, TN_INVALID,
                       "a snapshot cannot be restored in a tick, system or query");
    }
    restore.reader.room = ((uint64_t)UNFOLDED_MIB << 20) + length * UNFOLDED_TIMES;
    ecs->heap.pass++;
    ARRAY_EACH(type, ecs->types) {
        (*type)->saved_as = 0;
    }
    read_snapshot(&restore);
    if (reading(&restore.reader)) {
        place_snapshot(&restore);
    }
    ARRAY_EACH(saved, restore.types) {
        layout_free(saved->layout);
    }
    ARRAY_EACH(saved, restore.tables) {
        saved->table->awaited = false;
    }
    ARRAY_FREE(restore.types);
    ARRAY_FREE(restore.tables);
    map_free(&restore.tables_met);
    reader_free(&restore.reader);
    const TnError *problem = &restore.reader.problem;
    return problem->code == TN_OK ? TN_OK : tn_fail(error, problem->code, "%s", problem->message);
}
