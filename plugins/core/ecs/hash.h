#ifndef ECS_HASH_H
#define ECS_HASH_H

#include "instance.h"
#include <tenon/snapshot.h>

/* Goes by described field and type name: never by padding, address or order of registration. */
uint64_t world_hash(Ecs *ecs, TnHashVisitor visit, void *data);

/* Of one value, by its content. */
uint64_t value_hash(const Ecs *ecs, const Type *type, const void *value);

#endif
