#include "saved_world.h"

#include "chunks.h"
#include "os/file.h"
#include "save_file.h"

#include <tenon/scene.h>

/* The ECS would warn of each type that no plugin registers, and here that is all of them. */
#define ENGINE_CONFIG                                                                              \
    "{stock: [], plugins: [ecs], threads: 1, max_entities: 67108863, log: {level: error}}"

#define MOST_FILE_BYTES ((size_t)2 << 30)

static TnResult open_recording(TnBytes bytes, SaveFile *found, TnError *error) {
    TN_TRY(chunks_check(&bytes, error));
    for (Chunk chunk = chunk_take(&bytes); chunk.kind; chunk = chunk_take(&bytes)) {
        if (chunk.kind == CHUNK_GAME && chunk_is_text(chunk)) {
            found->game = (const char *)chunk.bytes;
        }
        if (chunk.kind == CHUNK_FIRST_WORLD || chunk.kind == CHUNK_SNAPSHOT) {
            found->snapshot = (TnBytes){chunk.bytes, chunk.length};
            return TN_OK;
        }
    }
    if (found->game) {
        return tn_fail(error, TN_INVALID, "the recording is cut off before its first world");
    }
    return tn_fail(
        error, TN_UNSUPPORTED,
        "the recording holds no first world, as Tenon 1.0 stored none; make a save of it "
        "with `tenon run GAME --headless --replay FILE --frames 0 --save first.save`");
}

static TnResult open_file(TnBytes bytes, SaveFile *found, TnError *error) {
    if (is_save_file(bytes)) {
        return save_file_open(bytes, found, error);
    }
    if (is_recording(bytes)) {
        return open_recording(bytes, found, error);
    }
    return tn_fail(error, TN_INVALID, "this is neither a save nor a recording");
}

static TnResult restore(SavedWorld *saved, TnBytes snapshot, TnError *error) {
    TnEngineDesc desc = {.size = sizeof desc, .flags = TN_ENGINE_HEADLESS, .config = ENGINE_CONFIG};
    TN_TRY(saved->engines->create(&desc, &saved->engine, error));
    saved->host = saved->engines->host(saved->engine);
    saved->reflect = tn_host_lookup(saved->host, TN_REFLECT);
    saved->snapshot = tn_host_lookup(saved->host, TN_SNAPSHOT);
    TN_TRY(tn_snapshot_restore(saved->snapshot, snapshot.data, snapshot.length, error));
    const TnEcs *ecs = tn_host_lookup(saved->host, TN_ECS);
    saved->world = tn_ecs_world(ecs);
    saved->info = tn_ecs_info(ecs);
    return TN_OK;
}

int value_order(const void *one, const void *other) {
    const char *a = ((const Value *)one)->type->name;
    const char *b = ((const Value *)other)->type->name;
    int name_first = (strcmp(b, "name") == 0) - (strcmp(a, "name") == 0);
    return name_first ? name_first : strcmp(a, b);
}

static void sort_values(Values *values) {
    if (values->count) {
        qsort(values->items, values->count, sizeof(Value), value_order);
    }
}

static TnResult list_resources(SavedWorld *saved, TnError *error) {
    uint32_t count = 0;
    for (; tn_reflect_type_at(saved->reflect, count); count++) {
        const TnTypeDesc *type = tn_reflect_type_at(saved->reflect, count);
        if (type->role != TN_ROLE_RESOURCE) {
            continue;
        }
        Value value = {type,
                       tn_resource(saved->world, (TnTypeId){tn_hash(type->name)}, TN_ACCESS_READ)};
        if (value.bytes && !ARRAY_PUSH(saved->resources, value)) {
            return tn_out_of_memory(error);
        }
    }
    sort_values(&saved->resources);
    /* No entity has more components than there are types. */
    return ARRAY_RESERVE(saved->components, count) ? TN_OK : tn_out_of_memory(error);
}

static void add_entity(void *data, TnEntity entity) {
    SavedWorld *saved = data;
    if (saved->entities.count < saved->entities.capacity) {
        saved->entities.items[saved->entities.count++] = entity;
    }
}

static int entity_order(const void *one, const void *other) {
    const TnEntity *a = one;
    const TnEntity *b = other;
    return (a->id > b->id) - (a->id < b->id);
}

static TnResult list_entities(SavedWorld *saved, TnError *error) {
    if (!ARRAY_RESERVE(saved->entities, (uint64_t)saved->info.entities + 1)) {
        return tn_out_of_memory(error);
    }
    tn_reflect_each_entity(saved->reflect, add_entity, saved);
    qsort(saved->entities.items, saved->entities.count, sizeof(TnEntity), entity_order);
    ARRAY_EACH(entity, saved->entities) {
        uint64_t name = saved_world_name(saved, *entity).id;
        if (name && !map_put(&saved->name_counts, name, map_get(&saved->name_counts, name) + 1)) {
            return tn_out_of_memory(error);
        }
    }
    return TN_OK;
}

TnResult saved_world_restore(SavedWorld *saved, const TnHost *host, TnBytes snapshot,
                             TnError *error) {
    saved->engines = host->engine->table;
    saved->bytes = snapshot;
    TN_TRY(restore(saved, snapshot, error));
    TN_TRY(list_resources(saved, error));
    return list_entities(saved, error);
}

static TnResult read_world(SavedWorld *saved, const TnHost *host, TnBytes bytes, TnError *error) {
    SaveFile found = {0};
    TN_TRY(open_file(bytes, &found, error));
    saved->game = found.game && *found.game ? found.game : NULL;
    return saved_world_restore(saved, host, found.snapshot, error);
}

TnResult saved_world_open(SavedWorld *saved, const TnHost *host, const char *path, TnError *error) {
    size_t length = 0;
    TN_TRY(os_read(path, MOST_FILE_BYTES, &saved->file, &length, error));
    TnError problem;
    TnResult result =
        read_world(saved, host, (TnBytes){(const uint8_t *)saved->file, length}, &problem);
    return result == TN_OK ? TN_OK : tn_fail(error, result, "%s: %s", path, problem.message);
}

void saved_world_close(SavedWorld *saved) {
    if (saved->engine) {
        saved->engines->destroy(saved->engine);
    }
    free(saved->file);
    ARRAY_FREE(saved->entities);
    ARRAY_FREE(saved->resources);
    ARRAY_FREE(saved->components);
    map_free(&saved->name_counts);
}

const Values *saved_world_components(SavedWorld *saved, TnEntity entity) {
    Values *components = &saved->components;
    for (components->count = 0; components->count < components->capacity; components->count++) {
        const TnTypeDesc *type = tn_reflect_component_at(saved->reflect, entity, components->count);
        if (!type) {
            break;
        }
        TnTypeId id = {tn_hash(type->name)};
        components->items[components->count] =
            (Value){type, tn_get(saved->world, entity, id, TN_ACCESS_READ)};
    }
    sort_values(components);
    return components;
}

TnName saved_world_name(const SavedWorld *saved, TnEntity entity) {
    /* The file describes the type, so it may not be the one that the SDK has. */
    const TnTypeDesc *type = tn_reflect_type(saved->reflect, TN_ID(TnNamed));
    bool is_usual = type && type->role == TN_ROLE_COMPONENT && type->bytes == sizeof(TnNamed);
    const TnNamed *named = is_usual ? TN_GET(saved->world, entity, TnNamed) : NULL;
    TnName name = {0};
    if (named) {
        memcpy(&name, named, sizeof name);
    }
    return name;
}
