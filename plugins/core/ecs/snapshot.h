/* The simulation as bytes. docs/formats.md gives the format. */
#ifndef ECS_SNAPSHOT_H
#define ECS_SNAPSHOT_H

#include "instance.h"

#define SNAPSHOT_MAGIC "TNWORLD"
enum { SNAPSHOT_VERSION = 1 };

/* What stands for a string or a list. A higher number is one that came before, counted from here.
 */
enum { CONTENT_NULL, CONTENT_FOLLOWS, CONTENT_SHARED };

uint64_t snapshot_write(Ecs *ecs, void *bytes, uint64_t capacity);
uint64_t snapshot_keep(Ecs *ecs, void *bytes, uint64_t capacity);

/* It leaves the input that waits for the next tick. */
TnResult snapshot_restore(Ecs *ecs, const void *bytes, uint64_t length, TnError *error);

#endif
