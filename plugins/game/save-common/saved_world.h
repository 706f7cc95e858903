/* A save, or a recording's first world, restored into an engine that has only the ECS. A snapshot
 * describes its own types, so none of the game's plugins is needed. */
#ifndef SAVE_COMMON_SAVED_WORLD_H
#define SAVE_COMMON_SAVED_WORLD_H

#include "array.h"
#include "map.h"

#include <tenon/ecs.h>
#include <tenon/engine.h>
#include <tenon/files.h>
#include <tenon/reflect.h>
#include <tenon/snapshot.h>

/* A component or a resource. A tag has no bytes. */
typedef struct Value {
    const TnTypeDesc *type;
    const char *bytes;
} Value;

typedef ARRAY(Value) Values;

typedef struct SavedWorld {
    const TnEngineTable *engines;
    TnEngineContext *engine;
    const TnHost *host;
    const TnWorld *world;
    const TnReflect *reflect;
    const TnSnapshot *snapshot;

    char *file;
    TnBytes bytes;    /* of the snapshot, which are its caller's or part of `file` */
    const char *game; /* null if the file does not say */
    TnEcsInfo info;
    ARRAY(TnEntity) entities; /* by ascending id */
    Values resources;         /* by name */
    Values components;        /* of the entity that was asked for last */
    Map name_counts;          /* how many entities have each name */
} SavedWorld;

/* `saved` must be zero, and be closed even after a failure. Errors begin with the path. */
TnResult saved_world_open(SavedWorld *saved, const TnHost *host, const char *path, TnError *error);
TnResult saved_world_restore(SavedWorld *saved, const TnHost *host, TnBytes snapshot,
                             TnError *error);
void saved_world_close(SavedWorld *saved);

/* An entity's components in the order of `value_order`. They last until the next call. */
const Values *saved_world_components(SavedWorld *saved, TnEntity entity);

/* Null for an entity that is gone or has none. */
TnName saved_world_name(const SavedWorld *saved, TnEntity entity);

/* By the names of their types, but with an entity's `name` first. */
int value_order(const void *one, const void *other);

#endif
