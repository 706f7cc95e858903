/* Undoing ticks and running them again, so that presentation hears of each thing once. */
#ifndef ECS_ROLLBACK_H
#define ECS_ROLLBACK_H

#include "instance.h"

void rollback_open_from(Ecs *ecs, uint64_t first_tick);
TnResult rollback_to(Ecs *ecs, const void *bytes, uint64_t length, TnError *error);
TnResult rollback_load(Ecs *ecs, const void *bytes, uint64_t length, TnError *error);
const void *rollback_withdrawn(Ecs *ecs, TnTypeId id, uint32_t *count);

/* Before the tick's input is delivered, and after its last message is sent. */
void rollback_begin_tick(Ecs *ecs);
void rollback_end_tick(Ecs *ecs);

void rollback_free(Ecs *ecs);

#endif
