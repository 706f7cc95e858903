/* The work of an extended catalog that one step of a tick hands to a later one. None of it outlives
 * the tick, so it may point into the catalog. */
#ifndef GAMEPLAY_WORK_H
#define GAMEPLAY_WORK_H

#include "catalog.h"
#include "extra.h"
#include "turns.h"

/* A commit or a pulse, with all that step 5 needs of it. */
typedef struct Launch {
    TnEntity caster;
    TnAim aim;
    Cause cause;
    bool pulse;
} Launch;

/* An instance of an effect with an aura. */
typedef struct Aura {
    const EffectRule *rule;
    TnEntity bearer, source;
    uint32_t stacks;
    Cause cause;
} Aura;

/* Something that triggers may answer. */
typedef struct Incident {
    Occasion occasion;
    TnEntity other;
    TnName ability, damage_type;
    TnName trigger; /* as in a Cause, and so is the next */
    uint32_t chain;
    double damage;
} Incident;

/* A trigger that has fired. */
typedef struct Firing {
    const Trigger *trigger;
    const EffectRule *rule;
    TnEntity bearer, other;
    TnEntity source; /* of the effects that it lands */
    TnEntity instance_source;
    uint32_t stacks;
    Cause cause;
} Firing;

typedef struct Member {
    TnEntity entity;
    uint64_t order, side;
    TnVec2 position;
    float radius;
} Member;

/* The casters as they stood at a step's first search. */
typedef struct Crowd {
    bool listed; /* each step that searches clears this first */
    float largest_radius;
    ARRAY(Member) members;
    Turns by_x, found;
} Crowd;

static inline const Member *crowd_found(const Crowd *crowd, uint32_t index) {
    return &crowd->members.items[crowd->found.items[index].index];
}

#endif
