#include "tables.h"

#include "consistency.h"
#include "table_list.h"

enum { FIRST_ROWS = 4, FIRST_PLACES = 16 };

/* So many empty tables are always kept, so that a game whose entities go back and forth between
 * its usual combinations allocates nothing. */
enum { EMPTY_TABLES_KEPT = 1024 };

/* Tables are walked by signature, which depends on nothing but the names of their types. So the
 * order is the same in a world that was restored, or came to its tables by another way. */
static uint64_t signature_from(uint64_t sum_of_ids, uint32_t space) {
    return (sum_of_ids >> 1 | 1) | (uint64_t)space << 63;
}

static int by_type_id(const void *a, const void *b) {
    uint64_t left = ((const Column *)a)->type->id;
    uint64_t right = ((const Column *)b)->type->id;
    return (left > right) - (left < right);
}

static void sign(Table *table) {
    qsort(table->columns, table->column_count, sizeof(Column), by_type_id);
    table->id_sum = 0;
    for (uint32_t i = 0; i < table->column_count; i++) {
        table->id_sum += mix(table->columns[i].type->id);
    }
    table->signature = signature_from(table->id_sum, table->space);
}

static void publish_columns(const Table *table) {
    for (uint32_t i = 0; table->index && i < table->column_count; i++) {
        table->columns[i].type->places[table->index].base = table->columns[i].data;
    }
}

bool table_reserve(Table *table, uint32_t rows) {
    if (rows <= table->capacity) {
        return true;
    }
    size_t capacity = array_next_capacity(table->capacity, rows);
    TnEntity *entities = realloc(table->entities, capacity * sizeof *entities);
    bool grown = entities != NULL;
    table->entities = grown ? entities : table->entities;
    for (uint32_t i = 0; grown && i < table->column_count; i++) {
        /* One byte more, so that a tag has a column to point at. */
        char *data = realloc(table->columns[i].data, capacity * table->columns[i].bytes + 1);
        grown = data != NULL;
        table->columns[i].data = grown ? data : table->columns[i].data;
    }
    table->capacity = grown ? (uint32_t)capacity : table->capacity;
    publish_columns(table);
    return grown;
}

static void table_free(Table *table) {
    for (uint32_t i = 0; i < table->column_count; i++) {
        free(table->columns[i].data);
    }
    free(table->entities);
    free(table);
}

static bool grow_places(Ecs *ecs) {
    uint32_t count = ecs->place_count * 2;
    ARRAY_EACH(type, ecs->types) {
        Place *places = realloc((*type)->places, count * sizeof *places);
        if (!places) {
            return false;
        }
        memset(places + ecs->place_count, 0, ecs->place_count * sizeof *places);
        (*type)->places = places;
    }
    ecs->place_count = count;
    return true;
}

void tables_sort(Ecs *ecs) {
    if (table_list_is_sorted(&ecs->ordered)) {
        return;
    }
    for (uint32_t i = ecs->ordered.sorted; i < ecs->ordered.count; i++) {
        const Table *table = ecs->ordered.items[i];
        for (uint32_t column = 0; column < table->column_count; column++) {
            table_list_sort(&table->columns[column].type->tables, ecs->spare_tables.items);
        }
    }
    table_list_sort(&ecs->ordered, ecs->spare_tables.items);
}

const TableList *tables_with(Ecs *ecs, Type *type) {
    if (!type) {
        tables_sort(ecs);
        return &ecs->ordered;
    }
    table_list_sort(&type->tables, ecs->spare_tables.items);
    return &type->tables;
}

/* Any of them may lead to a table that is freed, and they are cheap to find again. */
static void forget_toggles(const Ecs *ecs, Type *type) {
    for (uint32_t i = 0; type->was_toggled && i < ecs->ordered.count; i++) {
        type->places[ecs->ordered.items[i]->index].toggled = 0;
    }
    type->was_toggled = false;
}

static void retire(Ecs *ecs, Table *table) {
    INVARIANT(table->count == 0 && ecs->tables.items[table->index] == table);
    for (uint32_t i = 0; i < table->column_count; i++) {
        table->columns[i].type->places[table->index].base = NULL;
    }
    map_remove(&ecs->table_by_signature, table->signature);
    ecs->tables.items[table->index] = NULL;
    ecs->free_table_indices.items[ecs->free_table_indices.count++] = table->index;
    table_free(table);
}

static void free_empty_tables(Ecs *ecs) {
    if (ecs->table_walks || ecs->main.open_queries) {
        return;
    }
    INVARIANT(!ecs->wave.id);
    tables_sort(ecs);
    uint32_t unused = 0;
    ARRAY_EACH(table, ecs->ordered) {
        (*table)->unused = (*table)->count == 0 && !(*table)->awaited;
        if ((*table)->unused) {
            ecs->spare_tables.items[unused++] = *table;
        }
    }
    ARRAY_EACH(type, ecs->types) {
        forget_toggles(ecs, *type);
        table_list_drop_unused(&(*type)->tables);
    }
    table_list_drop_unused(&ecs->ordered);
    for (uint32_t i = 0; i < unused; i++) {
        retire(ecs, ecs->spare_tables.items[i]);
    }
    ecs->last_spawn.table = NULL;
    ecs->tables_version++;
    INVARIANT(world_is_consistent(ecs));
}

/* It waits until most tables are empty, so that each one freed pays for a fixed share of the work.
 */
void tables_tidy(Ecs *ecs) {
    if (ecs->ordered.count <= EMPTY_TABLES_KEPT) {
        return;
    }
    uint32_t empty = 0;
    ARRAY_EACH(table, ecs->ordered) {
        empty += (*table)->count == 0;
    }
    if (empty > EMPTY_TABLES_KEPT && empty > ecs->ordered.count - empty) {
        free_empty_tables(ecs);
    }
}

static bool reserve_index(Ecs *ecs) {
    uint32_t end = ecs->tables.count;
    /* Empty tables do not count against the limit, as a restored world would have other ones. */
    if (end > MOST_TABLES && !ecs->free_table_indices.count && !ecs->full) {
        free_empty_tables(ecs);
    }
    if (ecs->free_table_indices.count) {
        return true;
    }
    return end <= MOST_TABLES && (end < ecs->place_count || grow_places(ecs)) &&
           ARRAY_RESERVE(ecs->tables, end + 1) && ARRAY_RESERVE(ecs->free_table_indices, end) &&
           ARRAY_RESERVE(ecs->ordered, end) && ARRAY_RESERVE(ecs->spare_tables, end);
}

static uint32_t take_index(Ecs *ecs) {
    if (ecs->free_table_indices.count) {
        return ecs->free_table_indices.items[--ecs->free_table_indices.count];
    }
    return ecs->tables.count++;
}

static bool reserve_in_type_lists(const Table *table) {
    for (uint32_t i = 0; i < table->column_count; i++) {
        TableList *list = &table->columns[i].type->tables;
        if (!ARRAY_RESERVE(*list, list->count + 1)) {
            return false;
        }
    }
    return true;
}

/* Takes a new table of which only the columns are set. Returns null if there is no room for it. */
static Table *adopt(Ecs *ecs, Table *table) {
    sign(table);
    INVARIANT(!map_get(&ecs->table_by_signature, table->signature));
    if (!reserve_index(ecs) || !reserve_in_type_lists(table) || !table_reserve(table, FIRST_ROWS) ||
        !map_put_pointer(&ecs->table_by_signature, table->signature, table)) {
        table_free(table);
        return NULL;
    }
    table->index = take_index(ecs);
    INVARIANT(table->index > 0 && table->index < ecs->place_count);
    ecs->tables.items[table->index] = table;
    ecs->ordered.items[ecs->ordered.count++] = table;
    for (uint32_t i = 0; i < table->column_count; i++) {
        TableList *list = &table->columns[i].type->tables;
        list->items[list->count++] = table;
    }
    publish_columns(table);
    ecs->tables_version++;
    return table;
}

static Table *draft(uint32_t space, uint32_t most_columns) {
    Table *table = calloc(1, sizeof *table + most_columns * sizeof(Column));
    if (table) {
        table->space = space;
        table->changed = true;
    }
    return table;
}

static void add_column(Table *table, Type *type) {
    table->columns[table->column_count++] = (Column){NULL, type, type->bytes};
}

static bool repeats(Type *const *types, uint32_t index) {
    for (uint32_t i = 0; i < index; i++) {
        if (types[i] == types[index]) {
            return true;
        }
    }
    return false;
}

Table *table_of(Ecs *ecs, uint32_t space, Type *const *types, uint32_t count) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += repeats(types, i) ? 0 : mix(types[i]->id);
    }
    Table *table = map_get_pointer(&ecs->table_by_signature, signature_from(sum, space));
    if (table) {
        return table;
    }
    table = draft(space, count);
    if (!table) {
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!repeats(types, i)) {
            add_column(table, types[i]);
        }
    }
    return adopt(ecs, table);
}

static Table *make_toggled(Ecs *ecs, const Table *table, Type *type) {
    Table *other = draft(table->space, table->column_count + 1);
    if (!other) {
        return NULL;
    }
    for (uint32_t i = 0; i < table->column_count; i++) {
        if (table->columns[i].type != type) {
            add_column(other, table->columns[i].type);
        }
    }
    if (other->column_count == table->column_count) {
        add_column(other, type);
    }
    return adopt(ecs, other);
}

Table *table_toggled(Ecs *ecs, const Table *table, Type *type) {
    INVARIANT(table->count > 0); /* or making the other might free it */
    bool has = type->places[table->index].base != NULL;
    uint64_t sum = has ? table->id_sum - mix(type->id) : table->id_sum + mix(type->id);
    Table *other = map_get_pointer(&ecs->table_by_signature, signature_from(sum, table->space));
    if (!other) {
        other = make_toggled(ecs, table, type);
    }
    type->places[table->index].toggled = other ? other->index : 0;
    type->was_toggled = true;
    return other;
}

void tables_refresh(Ecs *ecs) {
    map_clear(&ecs->table_by_signature);
    ARRAY_EACH(each, ecs->ordered) {
        Table *table = *each;
        for (uint32_t i = 0; i < table->column_count; i++) {
            table->columns[i].bytes = table->columns[i].type->bytes;
            table->columns[i].type->tables.sorted = 0;
        }
        table->changed = true;
        sign(table);
        publish_columns(table);
        /* It held as many before, so it has the room. */
        map_put_pointer(&ecs->table_by_signature, table->signature, table);
    }
    ecs->ordered.sorted = 0;
    tables_sort(ecs);
    ecs->last_spawn.table = NULL;
    ecs->tables_version++;
    INVARIANT(world_is_consistent(ecs));
}

bool tables_init(Ecs *ecs) {
    ecs->place_count = FIRST_PLACES;
    ecs->tables_version = 1;
    return ARRAY_PUSH(ecs->tables, NULL) && ARRAY_PUSH(ecs->spaces[SIMULATION].records, 0) &&
           ARRAY_PUSH(ecs->spaces[PRESENTATION].records, 0);
}

void tables_free(Ecs *ecs) {
    ARRAY_EACH(table, ecs->ordered) {
        table_free(*table);
    }
    ARRAY_FREE(ecs->tables);
    ARRAY_FREE(ecs->free_table_indices);
    ARRAY_FREE(ecs->ordered);
    ARRAY_FREE(ecs->spare_tables);
    ARRAY_FREE(ecs->last_spawn.types);
    ARRAY_FREE(ecs->last_spawn.ingredients);
    ARRAY_FREE(ecs->spare_records);
    ARRAY_FREE(ecs->spaces[SIMULATION].records);
    ARRAY_FREE(ecs->spaces[PRESENTATION].records);
    map_free(&ecs->table_by_signature);
}
