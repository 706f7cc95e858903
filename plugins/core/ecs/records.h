/* Entity ids, and the records that say where each entity is.
 *
 * An id is an index (32 bits), a generation (22), and at the top the marks below. A record is a
 * generation (22), a table (16) and a row (26). A free record has table 0, the generation of its
 * next use, and for a row the next free index. Index 0 is never used. */
#ifndef ECS_RECORDS_H
#define ECS_RECORDS_H

#include "instance.h"
#include "rollbacks.h"

enum { ROW_BITS = 26, TABLE_BITS = 16, GENERATION_BITS = 22 };
enum {
    MOST_ROWS = (1 << ROW_BITS) - 1,
    MOST_TABLES = (1 << TABLE_BITS) - 1,
    LAST_GENERATION = (1 << GENERATION_BITS) - 1
};

#define PROVISIONAL_MARK (UINT64_C(1) << 63)

static inline uint64_t record_make(uint32_t generation, uint32_t table, uint32_t row) {
    return (uint64_t)generation << (ROW_BITS + TABLE_BITS) | (uint64_t)table << ROW_BITS | row;
}

static inline uint32_t record_generation(uint64_t record) {
    return (uint32_t)(record >> (ROW_BITS + TABLE_BITS));
}

static inline uint32_t record_table(uint64_t record) {
    return (uint32_t)(record >> ROW_BITS) & MOST_TABLES;
}

static inline uint32_t record_row(uint64_t record) {
    return (uint32_t)record & MOST_ROWS;
}

static inline uint32_t entity_space(TnEntity entity) {
    return (entity.id & PRESENTATION_MARK) != 0;
}

/* With the provisional mark left in, so that such an id matches no record. */
static inline uint32_t entity_generation(TnEntity entity) {
    return (uint32_t)((entity.id & ~PRESENTATION_MARK) >> 32);
}

/* The record of a living entity; otherwise one with table 0. */
static inline uint64_t locate(const Ecs *ecs, TnEntity entity) {
    const Space *space = &ecs->spaces[entity_space(entity)];
    uint32_t index = (uint32_t)entity.id;
    uint64_t record = index < space->records.count ? space->records.items[index] : 0;
    return record_generation(record) == entity_generation(entity) ? record : 0;
}

/* Where an entity's record would be, whatever its space and its generation. */
static inline const uint64_t *record_at(const Space *space, TnEntity entity) {
    uint32_t index = (uint32_t)entity.id;
    return space->records.items + (index < space->records.count ? index : 0);
}

static inline void relocate(Ecs *ecs, TnEntity entity, uint32_t table, uint32_t row) {
    INVARIANT((uint32_t)entity.id > 0);
    INVARIANT((uint32_t)entity.id < ecs->spaces[entity_space(entity)].records.count);
    INVARIANT(entity_generation(entity) <= LAST_GENERATION);
    INVARIANT(table <= MOST_TABLES && row <= MOST_ROWS);
    ecs->spaces[entity_space(entity)].records.items[(uint32_t)entity.id] =
        record_make(entity_generation(entity), table, row);
}

static inline void *component_of(const Ecs *ecs, const Type *type, TnEntity entity) {
    uint64_t record = locate(ecs, entity);
    char *base = type->places[record_table(record)].base;
    return base ? base + (size_t)record_row(record) * type->bytes : NULL;
}

static inline bool has_id_at_hand(const Space *space) {
    return space->first_free ||
           (space->records.count < space->records.capacity && space->records.count <= space->most);
}

/* Takes an id that is at hand. It is not alive until it is given a row. */
static inline TnEntity take_id(Ecs *ecs, uint32_t space_index) {
    Space *space = &ecs->spaces[space_index];
    INVARIANT(has_id_at_hand(space) && space->first_free < space->records.count);
    uint64_t index = space->first_free;
    uint64_t record = 0;
    if (index) {
        record = space->records.items[index];
        INVARIANT(record_table(record) == 0);
        space->first_free = record_row(record);
    } else {
        index = space->records.count++;
        space->records.items[index] = 0;
    }
    return (TnEntity){index | (uint64_t)record_generation(record) << 32 |
                      (space_index ? PRESENTATION_MARK : 0)};
}

/* The same, making room first. Null if no id is left. */
static inline TnEntity reserve_entity(Ecs *ecs, uint32_t space_index) {
    Space *space = &ecs->spaces[space_index];
    if (!has_id_at_hand(space) && (space->records.count > space->most ||
                                   !ARRAY_RESERVE(space->records, space->records.count + 1))) {
        fault_out_of_memory(ecs);
        return (TnEntity){0};
    }
    return take_id(ecs, space_index);
}

/* An index whose generations are used up is retired, so that a stale id stays dead for good. */
static inline void release_entity(Ecs *ecs, TnEntity entity) {
    Space *space = &ecs->spaces[entity_space(entity)];
    uint32_t generation = entity_generation(entity);
    if (generation == LAST_GENERATION) {
        relocate(ecs, entity, 0, 0);
        return;
    }
    space->records.items[(uint32_t)entity.id] = record_make(generation + 1, 0, space->first_free);
    space->first_free = (uint32_t)entity.id;
}

#endif
