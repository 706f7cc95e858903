#include "entities.h"

#include "commands.h"
#include "provisional.h"
#include "tables.h"
#include "types.h"
#include "versions.h"

static const System *culprit(const Ecs *ecs) {
    return ecs->applying ? ecs->applying : ecs->main.system;
}

Type *component_type(Ecs *ecs, const System *system, TnTypeId id) {
    Type *type = type_find(ecs, id.id);
    if (!type) {
        fault(ecs, system, "adds a component that is not registered; add TN_REGISTER to setup");
    } else if (type->role != TN_ROLE_COMPONENT) {
        fault(ecs, system, "adds \"%s\" to an entity, but it is not a component", type_name(type));
        return NULL;
    }
    return type;
}

static inline bool may_hold(Ecs *ecs, uint32_t space, const Type *type) {
    if (space == PRESENTATION && !type->presentation) {
        fault(ecs, culprit(ecs),
              "gives the simulation component \"%s\" to a presentation entity; spawn it from a "
              "fixed system, or describe the type as TN_PRESENTATION",
              type_name(type));
        return false;
    }
    return true;
}

static inline bool may_change(Ecs *ecs, TnEntity entity) {
    if (ecs->moment == IN_PRESENTATION && entity_space(entity) == SIMULATION) {
        fault(ecs, culprit(ecs),
              "changes a simulation entity outside a tick; post a message, and let a fixed system "
              "do it");
        return false;
    }
    return true;
}

static void run_hooks(Ecs *ecs, const Type *type, uint32_t when, TnEntity entity) {
    ecs->main.deferring++;
    ARRAY_EACH(hook, type->hooks) {
        if (hook->when == when) {
            tn_host_enter(ecs->host, hook->owner, type->layout->desc.name);
            hook->run(hook->instance, &ecs->main.world, entity, component_of(ecs, type, entity));
            tn_host_leave(ecs->host);
        }
    }
    ecs->main.deferring--;
}

static inline void run_table_hooks(Ecs *ecs, const Table *table, uint32_t when, TnEntity entity) {
    for (uint32_t i = 0; i < table->column_count; i++) {
        if (table->columns[i].type->hooks.count) {
            run_hooks(ecs, table->columns[i].type, when, entity);
        }
    }
}

static inline bool has_room(Ecs *ecs, Table *table) {
    if (table && (table->count < table->capacity || table_reserve(table, table->count + 1))) {
        return true;
    }
    fault_out_of_memory(ecs);
    return false;
}

static inline uint32_t append_row(Ecs *ecs, Table *table, TnEntity entity) {
    INVARIANT(table->count < table->capacity && table->space == entity_space(entity));
    uint32_t row = table->count++;
    note_rows_changed(ecs, table);
    table->entities[row] = entity;
    relocate(ecs, entity, table->index, row);
    return row;
}

/* The last row takes the place of the one that goes. */
static inline void remove_row(Ecs *ecs, Table *table, uint32_t row) {
    INVARIANT(row < table->count);
    uint32_t last = --table->count;
    note_rows_changed(ecs, table);
    if (row == last) {
        return;
    }
    for (const Column *column = table->columns; column < table->columns + table->column_count;
         column++) {
        copy_value(column->data + (size_t)row * column->bytes,
                   column->data + (size_t)last * column->bytes, column->bytes);
    }
    table->entities[row] = table->entities[last];
    relocate(ecs, table->entities[row], table->index, row);
}

static inline void write_component(const Type *type, uint32_t table, uint32_t row,
                                   const void *value) {
    copy_value(type->places[table].base + (size_t)row * type->bytes,
               value ? value : type->layout->desc.defaults, type->bytes);
}

static inline bool recipe_fits(const Recipe *recipe, uint32_t space, const TnValue *values,
                               uint32_t count) {
    if (!recipe->table || recipe->table->space != space || recipe->ingredients.count != count) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (recipe->ingredients.items[i].id != values[i].type.id) {
            return false;
        }
    }
    return true;
}

static bool make_recipe(Ecs *ecs, uint32_t space, const TnValue *values, uint32_t count) {
    Recipe *recipe = &ecs->last_spawn;
    recipe->table = NULL;
    recipe->has_hooks = false;
    bool roomy = ARRAY_RESERVE(recipe->types, count) && ARRAY_RESERVE(recipe->ingredients, count);
    for (uint32_t i = 0; roomy && i < count; i++) {
        Type *type = recipe->types.items[i] = component_type(ecs, culprit(ecs), values[i].type);
        if (!type || !may_hold(ecs, space, type)) {
            return false;
        }
        recipe->has_hooks |= type->hooks.count != 0;
    }
    recipe->table = roomy ? table_of(ecs, space, recipe->types.items, count) : NULL;
    if (!recipe->table) {
        fault_out_of_memory(ecs);
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        const Column *column = recipe->table->columns;
        while (column->type != recipe->types.items[i]) {
            column++;
        }
        recipe->ingredients.items[i] =
            (Ingredient){column->type->id, column, column->type->layout->desc.defaults};
    }
    recipe->ingredients.count = count;
    return true;
}

/* Adds a row by the last recipe, whose table has room. */
static inline void follow_recipe(Ecs *ecs, TnEntity entity, const TnValue *values, uint32_t count) {
    const Ingredient *ingredients = ecs->last_spawn.ingredients.items;
    INVARIANT(record_table(locate(ecs, entity)) == 0);
    size_t row = append_row(ecs, ecs->last_spawn.table, entity);
    ecs->spaces[entity_space(entity)].alive++;
    for (uint32_t i = 0; i < count; i++) {
        const Column *column = ingredients[i].column;
        copy_value(column->data + row * column->bytes,
                   values[i].bytes ? values[i].bytes : ingredients[i].defaults, column->bytes);
    }
}

/* A value may be another entity's component, in the very table that is about to move. */
static bool follow_recipe_and_grow(Ecs *ecs, TnEntity entity, const TnValue *values,
                                   uint32_t count) {
    const Ingredient *ingredients = ecs->last_spawn.ingredients.items;
    size_t bytes = count * sizeof *values;
    for (uint32_t i = 0; i < count; i++) {
        bytes += ingredients[i].column->bytes;
    }
    TnValue *copies = malloc(bytes + 1);
    char *next = copies ? (char *)(copies + count) : NULL;
    for (uint32_t i = 0; copies && i < count; i++) {
        copies[i] = (TnValue){values[i].type, values[i].bytes ? next : NULL};
        if (values[i].bytes) {
            memcpy(next, values[i].bytes, ingredients[i].column->bytes);
            next += ingredients[i].column->bytes;
        }
    }
    bool grown = has_room(ecs, copies ? ecs->last_spawn.table : NULL);
    if (grown) {
        follow_recipe(ecs, entity, copies, count);
    }
    free(copies);
    return grown;
}

void entity_spawn(Ecs *ecs, TnEntity entity, const TnValue *values, uint32_t count) {
    const Recipe *recipe = &ecs->last_spawn;
    uint32_t space = entity_space(entity);
    if (!entity.id ||
        (!recipe_fits(recipe, space, values, count) && !make_recipe(ecs, space, values, count))) {
        return;
    }
    if (recipe->table->count < recipe->table->capacity) {
        follow_recipe(ecs, entity, values, count);
    } else if (!follow_recipe_and_grow(ecs, entity, values, count)) {
        return;
    }
    if (recipe->has_hooks) {
        run_table_hooks(ecs, recipe->table, TN_ON_ADD, entity);
    }
}

__attribute__((noinline)) static TnEntity create_in_general(Ecs *ecs, uint32_t space,
                                                            const TnValue *values, uint32_t count) {
    TnEntity entity = reserve_entity(ecs, space);
    entity_spawn(ecs, entity, values, count);
    commands_flush(ecs);
    return entity;
}

/* The usual case makes no call that it has to come back from, and so has no registers to save. */
TnEntity entity_create(Ecs *ecs, uint32_t space, const TnValue *values, uint32_t count) {
    const Recipe *recipe = &ecs->last_spawn;
    if (!recipe_fits(recipe, space, values, count) || recipe->has_hooks ||
        recipe->table->count == recipe->table->capacity || !has_id_at_hand(&ecs->spaces[space])) {
        return create_in_general(ecs, space, values, count);
    }
    TnEntity entity = take_id(ecs, space);
    follow_recipe(ecs, entity, values, count);
    return entity;
}

/* The entity's table; null, and counted, if it is dead. */
static inline Table *table_of_living(Ecs *ecs, TnEntity entity, uint64_t record) {
    Table *table = ecs->tables.items[record_table(record)];
    if (!table) {
        INVARIANT(record_table(record) == 0);
        ecs->dead_commands++;
        provisional_warn_if_kept(ecs, culprit(ecs), entity);
        return NULL;
    }
    INVARIANT(record_row(record) < table->count);
    INVARIANT(table->entities[record_row(record)].id == entity.id);
    return table;
}

void entity_despawn(Ecs *ecs, TnEntity entity) {
    uint64_t record = locate(ecs, entity);
    Table *table = table_of_living(ecs, entity, record);
    if (table && may_change(ecs, entity)) {
        run_table_hooks(ecs, table, TN_ON_REMOVE, entity);
        remove_row(ecs, table, record_row(record));
        release_entity(ecs, entity);
        INVARIANT(ecs->spaces[table->space].alive > 0);
        ecs->spaces[table->space].alive--;
    }
}

static inline Table *neighbour(Ecs *ecs, const Table *table, Type *type) {
    uint32_t known = type->places[table->index].toggled;
    INVARIANT(!known || ecs->tables.items[known]);
    return known ? ecs->tables.items[known] : table_toggled(ecs, table, type);
}

/* Moves an entity's row to the end of `to`, less what that table lacks, and closes the gap. */
__attribute__((always_inline)) static inline void move_row(Ecs *ecs, Table *from, size_t row,
                                                           Table *to) {
    INVARIANT(from != to && row < from->count);
    const uint32_t to_index = to->index;
    const size_t new_row = append_row(ecs, to, from->entities[row]);
    const size_t last = --from->count;
    from->changed = true;
    for (const Column *column = from->columns, *end = column + from->column_count; column < end;
         column++) {
        const uint32_t bytes = column->bytes;
        char *data = column->data;
        char *base = column->type->places[to_index].base;
        if (base) {
            copy_value(base + new_row * bytes, data + row * bytes, bytes);
        }
        if (row != last) {
            copy_value(data + row * bytes, data + last * bytes, bytes);
        }
    }
    if (row != last) {
        from->entities[row] = from->entities[last];
        relocate(ecs, from->entities[row], from->index, (uint32_t)row);
    }
}

static inline void add_component(Ecs *ecs, Table *from, uint32_t row, Type *type,
                                 const void *value) {
    TnEntity entity = from->entities[row];
    Table *to = neighbour(ecs, from, type);
    void *copy = NULL;
    if (to && to->count == to->capacity && value) {
        copy = malloc((size_t)type->bytes + 1); /* the value may lie in the table that will move */
        value = copy ? memcpy(copy, value, type->bytes) : NULL;
        to = copy ? to : NULL;
    }
    if (has_room(ecs, to)) {
        write_component(type, to->index, to->count, value);
        move_row(ecs, from, row, to);
        if (type->hooks.count) {
            run_hooks(ecs, type, TN_ON_ADD, entity);
        }
    }
    if (copy) {
        free(copy);
    }
}

void entity_set(Ecs *ecs, TnEntity entity, Type *type, const void *value) {
    uint64_t record = locate(ecs, entity);
    Table *table = table_of_living(ecs, entity, record);
    if (!table) {
        return;
    }
    char *base = type->places[table->index].base;
    if (!base) {
        if (may_change(ecs, entity) && may_hold(ecs, table->space, type)) {
            add_component(ecs, table, record_row(record), type, value);
        }
    } else if (value && (type->presentation || may_change(ecs, entity))) {
        memmove(base + (size_t)record_row(record) * type->bytes, value, type->bytes);
        note_batch_written(&type->places[table->index]);
    }
}

void entity_remove(Ecs *ecs, TnEntity entity, Type *type) {
    uint64_t record = locate(ecs, entity);
    Table *from = table_of_living(ecs, entity, record);
    if (!from || !type->places[from->index].base || !may_change(ecs, entity)) {
        return;
    }
    Table *to = neighbour(ecs, from, type);
    if (has_room(ecs, to)) {
        if (type->hooks.count) {
            run_hooks(ecs, type, TN_ON_REMOVE, entity);
        }
        move_row(ecs, from, record_row(record), to);
    }
}
