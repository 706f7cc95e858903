#include "view.h"

#include "commands.h"
#include "entities.h"
#include "messages.h"
#include "provisional.h"
#include "query.h"
#include "types.h"

static inline View *as_view(TnInstance *self) {
    return (View *)(void *)self;
}

static inline Term *declared(const System *system, uint64_t id, uint32_t access) {
    for (uint32_t i = 0; system && i < system->term_count; i++) {
        if (system->terms[i].id == id && (system->terms[i].access & access)) {
            return &system->terms[i];
        }
    }
    return NULL;
}

static void fault_undeclared(View *view, const Type *type, uint32_t access) {
    bool writes = access & TN_ACCESS_WRITE;
    bool any = type && type->role == TN_ROLE_COMPONENT;
    const char *quote = type ? "\"" : "";
    fault(view->ecs, view->system, "%s %s%s%s without declaring it; add %s%s to its terms",
          writes ? "writes" : "reads", quote, type ? type_name(type) : "an unregistered type",
          quote, writes ? "TN_WRITE" : "TN_READ",
          any ? " (with _ANY, to reach other entities)" : "");
}

/* The caller will use the result, so it gets memory that nothing else does. */
static void *decoy_for_undeclared(View *view, const Type *type, uint32_t access, uint32_t count) {
    fault_undeclared(view, type, access);
    void *decoy = calloc((size_t)count + 1, type ? type->bytes + 1 : MOST_TYPE_BYTES);
    if (!ARRAY_PUSH(view->decoys, decoy)) {
        free(decoy);
        return NULL;
    }
    return decoy;
}

void view_check_access(View *view, const Type *type, uint32_t access, bool anywhere) {
    bool writes = access & TN_ACCESS_WRITE;
    if (view->ecs->moment == IN_PRESENTATION && !type->presentation) {
        /* Nothing writes the simulation now, so it is free to read. */
        if (writes) {
            fault(view->ecs, view->system,
                  "writes the simulation type \"%s\" outside a tick; post a message, and let a "
                  "fixed system do it",
                  type_name(type));
        }
    } else if (view->is_main) {
        return;
    } else if (!declared(view->system, type->id, writes ? TN_ACCESS_WRITE : TN_ACCESS_READ)) {
        fault_undeclared(view, type, access);
    } else if (anywhere && (view->system->desc.flags & TN_SYSTEM_SPLIT) &&
               declared(view->system, type->id, TN_ACCESS_WRITE)) {
        fault(view->ecs, view->system,
              "is split over threads, so it may use \"%s\", which it writes, in its own rows alone",
              type_name(type));
    }
}

static inline bool needs_no_check(const View *view) {
    return view->is_main && view->ecs->moment != IN_PRESENTATION;
}

__attribute__((cold, noinline)) static TnEntity refuse_spawn(const View *view) {
    fault(view->ecs, view->system, "spawns with flags that need a newer Tenon");
    return (TnEntity){0};
}

static TnEntity spawn(TnInstance *self, const TnValue *values, uint32_t count, uint32_t flags) {
    View *view = as_view(self);
    Ecs *ecs = view->ecs;
    if (flags > TN_SPAWN_PRESENTATION) {
        return refuse_spawn(view);
    }
    bool presentation = flags || ecs->moment == IN_PRESENTATION;
    uint32_t space = presentation ? PRESENTATION : SIMULATION;
    if (view->deferring) {
        return command_spawn(view, values, count, space);
    }
    return entity_create(ecs, space, values, count);
}

static void despawn(TnInstance *self, TnEntity entity) {
    View *view = as_view(self);
    if (view->deferring) {
        command_defer(view, DESPAWN, entity, NULL, NULL);
        return;
    }
    entity_despawn(view->ecs, entity);
    commands_flush(view->ecs);
}

static void set(TnInstance *self, TnEntity entity, TnTypeId id, const void *value) {
    View *view = as_view(self);
    Type *type = component_type(view->ecs, view->system, id);
    if (type && view->deferring) {
        command_defer(view, SET, entity, type, value);
    } else if (type) {
        entity_set(view->ecs, entity, type, value);
        commands_flush(view->ecs);
    }
}

static void remove_component(TnInstance *self, TnEntity entity, TnTypeId id) {
    View *view = as_view(self);
    Type *type = type_find(view->ecs, id.id);
    if (type && view->deferring) {
        command_defer(view, REMOVE, entity, type, NULL);
    } else if (type) {
        entity_remove(view->ecs, entity, type);
        commands_flush(view->ecs);
    }
}

/* A provisional id has no components. It is a mistake only after its sync point. */
__attribute__((cold, noinline)) static void *nothing_yet(View *view, TnEntity entity) {
    provisional_warn_if_kept(view->ecs, view->system, entity);
    return NULL;
}

static inline void *look_up(View *view, const Type *type, TnEntity entity) {
    return is_provisional(entity) ? nothing_yet(view, entity)
                                  : component_of(view->ecs, type, entity);
}

static bool alive(TnInstance *self, TnEntity entity) {
    if (is_provisional(entity)) {
        return nothing_yet(as_view(self), entity) != NULL;
    }
    return record_table(locate(as_view(self)->ecs, entity)) != 0;
}

static bool has(TnInstance *self, TnEntity entity, TnTypeId id) {
    View *view = as_view(self);
    const Type *type = type_find(view->ecs, id.id);
    return type && look_up(view, type, entity);
}

static bool is_in_batch(const View *view, TnEntity entity) {
    uint64_t record = locate(view->ecs, entity);
    const Table *table = view->ecs->tables.items[record_table(record)];
    return !table ||
           (uintptr_t)(table->entities + record_row(record)) - (uintptr_t)view->batch.entities <
               view->batch.count * sizeof(TnEntity);
}

static void *get(TnInstance *self, TnEntity entity, TnTypeId id, uint32_t access) {
    View *view = as_view(self);
    const Type *type = type_find(view->ecs, id.id);
    if (!type) {
        return NULL;
    }
    if (!needs_no_check(view)) {
        bool split = !view->is_main && (view->system->desc.flags & TN_SYSTEM_SPLIT);
        view_check_access(view, type, access, split && !is_in_batch(view, entity));
    }
    if (access & TN_ACCESS_WRITE) {
        note_pointer_lent(view->ecs, type, entity);
    }
    return look_up(view, type, entity);
}

/* A TnColumn is its type's address, with this bit if it may write. */
enum { COLUMN_WRITES = 1 };

static const Type *type_of_column(TnColumn handle) {
    return (const Type *)(uintptr_t)(handle.id & ~(uint64_t)COLUMN_WRITES);
}

static TnColumn column(TnInstance *self, TnTypeId id, uint32_t access) {
    View *view = as_view(self);
    const Type *type = type_find(view->ecs, id.id);
    if (type) {
        view_check_access(view, type, access, true);
    }
    bool writes = type && (access & TN_ACCESS_WRITE);
    return (TnColumn){(uintptr_t)type | (writes ? COLUMN_WRITES : 0U)};
}

static void *column_get(TnInstance *self, TnColumn handle, TnEntity entity) {
    const Type *type = type_of_column(handle);
    if (handle.id & COLUMN_WRITES) {
        note_pointer_lent(as_view(self)->ecs, type, entity);
    }
    return type ? look_up(as_view(self), type, entity) : NULL;
}

/* Into the second-level cache, which can wait for more lines at once than the first. */
#define PREFETCH_FAR(address) __builtin_prefetch(address, 0, 2)

/* Two passes, so that the misses of the cache in each overlap. */
static void column_get_many(TnInstance *self, TnColumn handle, const TnEntity *entities,
                            uint32_t count, void **components) {
    View *view = as_view(self);
    const Type *type = type_of_column(handle);
    if (!type) {
        memset(components, 0, count * sizeof *components);
        return;
    }
    /* Copies, as the compiler must take each store for one that may change them. */
    const Space simulation = view->ecs->spaces[SIMULATION];
    const Place *places = type->places;
    const size_t bytes = type->bytes;
    for (uint32_t i = 0; i < count; i++) {
        PREFETCH_FAR(record_at(&simulation, entities[i]));
    }
    for (uint32_t i = 0; i < count; i++) {
        uint64_t record = *record_at(&simulation, entities[i]);
        char *base = places[record_table(record)].base;
        bool is_simple = base && record_generation(record) == entities[i].id >> 32;
        components[i] =
            is_simple ? base + record_row(record) * bytes : look_up(view, type, entities[i]);
        PREFETCH_FAR(components[i]);
    }
    for (uint32_t i = 0; i < count && (handle.id & COLUMN_WRITES); i++) {
        note_pointer_lent(view->ecs, type, entities[i]);
    }
}

/* Other threads would race on the marks, and a tick must not depend on how often frames asked. */
static uint64_t version(TnInstance *self, const TnBatch *batch) {
    View *view = as_view(self);
    bool may_ask = view->is_main && !in_simulation(view->ecs) && !view->ecs->wave.id;
    return may_ask ? batch_version(view->ecs, batch) : 0;
}

static void *resource(TnInstance *self, TnTypeId id, uint32_t access) {
    View *view = as_view(self);
    const Type *type = type_find(view->ecs, id.id);
    /* Declaring it would have registered it. Only presentation may read without doing so. */
    if (!type && !view->is_main && (in_simulation(view->ecs) || (access & TN_ACCESS_WRITE))) {
        return decoy_for_undeclared(view, NULL, access, 0);
    }
    if (!type || !type->resource.count) {
        return NULL;
    }
    view_check_access(view, type, access, false);
    return type->resource.data;
}

static Type *message_type(View *view, TnTypeId id) {
    Type *type = type_find(view->ecs, id.id);
    if (!type || type->role != TN_ROLE_MESSAGE) {
        fault(view->ecs, view->system, "sends %s, which is not a registered message%s",
              type ? type_name(type) : "a type", type ? "" : "; add TN_REGISTER to setup");
        return NULL;
    }
    return type;
}

static void post(TnInstance *self, TnTypeId id, const void *message) {
    View *view = as_view(self);
    Type *type = message_type(view, id);
    if (type && view->deferring) {
        command_defer(view, POST, (TnEntity){0}, type, message);
    } else if (type) {
        message_post(view->ecs, view->system, type, message);
    }
}

static void send(TnInstance *self, TnTypeId id, const void *values, uint32_t count) {
    View *view = as_view(self);
    Type *type = message_type(view, id);
    const Term *term = view->is_main ? NULL : declared(view->system, id.id, TN_ACCESS_WRITE);
    if (!type) {
        return;
    }
    if (term) {
        if (!store_append(&view->outboxes[term - view->system->terms], type->bytes, values,
                          count)) {
            fault_out_of_memory(view->ecs);
        }
        return;
    }
    view_check_access(view, type, TN_ACCESS_WRITE, false);
    if (view->is_main && (type->presentation || view->ecs->moment != IN_PRESENTATION)) {
        await_the_wave(view->ecs);
        message_send(view->ecs, view->system, type, values, count);
    }
}

static const void *messages(TnInstance *self, TnTypeId id, uint32_t *count) {
    View *view = as_view(self);
    const Term *term = declared(view->system, id.id, TN_ACCESS_READ);
    const Type *type = term ? term->type : type_find(view->ecs, id.id);
    *count = 0;
    if (!type || type->role != TN_ROLE_MESSAGE) {
        return NULL;
    }
    if (term) {
        return messages_shown(view->system, term, count);
    }
    view_check_access(view, type, TN_ACCESS_READ, false);
    return messages_recent(view->ecs, type, count);
}

static void *undeclared(TnInstance *self, const TnBatch *batch, TnTypeId id, uint32_t access) {
    View *view = as_view(self);
    return decoy_for_undeclared(view, type_find(view->ecs, id.id), access, batch->count);
}

static uint64_t random_number(TnInstance *self, TnEntity entity, uint64_t draw) {
    const View *view = as_view(self);
    uint64_t stream = combine(view->ecs->seed, view->system ? view->system->name_hash : 0);
    uint64_t id = is_provisional(entity) ? provisional_seed(view->ecs, entity) : entity.id;
    return combine(combine(combine(stream, view->ecs->tick), id), draw);
}

static TnString string(TnInstance *self, const char *text) {
    Ecs *ecs = as_view(self)->ecs;
    if (!text || !*text) {
        return (TnString){0};
    }
    TnString made = {heap_make(&ecs->heap, text, strlen(text) + 1)};
    if (!made.id) {
        fault_out_of_memory(ecs);
    }
    return made;
}

static const char *string_text(TnInstance *self, TnString handle) {
    const Block *block = heap_block(&as_view(self)->ecs->heap, handle.id);
    return block && block->length && !block->data[block->length - 1] ? block->data : "";
}

static void *list_items(TnInstance *self, TnList list, uint32_t item_bytes, uint32_t *count) {
    const Block *block = heap_block(&as_view(self)->ecs->heap, list.id);
    *count = block && item_bytes ? block->length / item_bytes : 0;
    return *count ? block->data : NULL;
}

static void *list_resize(TnInstance *self, TnList *list, uint32_t item_bytes, uint32_t count) {
    Ecs *ecs = as_view(self)->ecs;
    Block *block = heap_block(&ecs->heap, list->id);
    if (!block && count) {
        list->id = heap_make(&ecs->heap, NULL, 0);
        block = heap_block(&ecs->heap, list->id);
    }
    if (block && block_resize(block, (uint64_t)item_bytes * count)) {
        return count ? block->data : NULL;
    }
    if (count) {
        fault_out_of_memory(ecs);
    }
    return NULL;
}

static TnQuery open_query(TnInstance *self, const TnTerm *terms, uint32_t count, uint32_t stride) {
    return query_open(as_view(self), terms, count, stride);
}

static const TnBatch *next_in_query(TnInstance *self, TnQuery query) {
    return query_next(as_view(self), query);
}

static void close_query(TnInstance *self, TnQuery query) {
    query_close(as_view(self), query);
}

static const TnWorldTable table = {
    .size = sizeof table,
    .spawn = spawn,
    .despawn = despawn,
    .set = set,
    .remove = remove_component,
    .alive = alive,
    .has = has,
    .get = get,
    .column = column,
    .column_get = column_get,
    .resource = resource,
    .send = send,
    .post = post,
    .messages = messages,
    .query_open = open_query,
    .query_next = next_in_query,
    .query_close = close_query,
    .undeclared = undeclared,
    .random = random_number,
    .string = string,
    .string_text = string_text,
    .list_items = list_items,
    .list_resize = list_resize,
    .column_get_many = column_get_many,
    .batch_version = version,
};

TnBatch view_batch(const View *view) {
    const Ecs *ecs = view->ecs;
    return (TnBatch){.size = sizeof(TnBatch),
                     .world = &view->world,
                     .data = view->system ? view->system->desc.data : NULL,
                     .tick = ecs->tick,
                     .dt = ecs->dt};
}

void view_init(View *view, Ecs *ecs, System *system) {
    view->world = (TnWorld){(TnInstance *)(void *)view, &table, sizeof table, 1, ecs->host->owner};
    view->ecs = ecs;
    view->system = system;
    view->is_main = !system;
    view->deferring = system != NULL;
}

void view_free(View *view) {
    for (uint32_t i = 0; view->outboxes && i < view->system->term_count; i++) {
        free(view->outboxes[i].data);
    }
    ARRAY_EACH(decoy, view->decoys) {
        free(*decoy);
    }
    ARRAY_FREE(view->decoys);
    ARRAY_FREE(view->commands);
    ARRAY_FREE(view->spawned);
    queries_free(view);
    free(view->outboxes);
    free(view->term_data);
}
