/* What a stock plugin asks in order to tell a rollback from a load. */
#ifndef SUPPORT_ROLLBACKS_H
#define SUPPORT_ROLLBACKS_H

#include <tenon/ecs.h>

#define PRESENTATION_MARK (UINT64_C(1) << 62)

/* A rollback leaves such an entity as it is. */
static inline bool entity_is_presentation(TnEntity entity) {
    return (entity.id & PRESENTATION_MARK) != 0;
}

/* The restores that were not rollbacks. */
static inline uint64_t world_loads(const TnEcs *ecs) {
    TnEcsInfo info = tn_ecs_info(ecs);
    return info.restores - info.rollbacks;
}

/* Whether the tick under way, or just ended, had run before. */
static inline bool tick_is_repeat(const TnEcs *ecs) {
    TnEcsInfo info = tn_ecs_info(ecs);
    return info.tick > 0 && info.tick <= info.repeated_until;
}

/* The same for a hook before TN_TICK_BEGIN. */
static inline bool next_tick_is_repeat(const TnEcs *ecs) {
    TnEcsInfo info = tn_ecs_info(ecs);
    return info.tick < info.repeated_until;
}

/* Whether a rollback may still undo this tick. */
static inline bool tick_is_open(const TnEcs *ecs, uint64_t tick) {
    uint64_t first = tn_ecs_info(ecs).first_open_tick;
    return first && tick >= first;
}

#endif
