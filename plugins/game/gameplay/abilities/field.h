/* Abilities among positions: aims, areas, spawns, dashes, auras, rotations and cues. All of it is
 * in the plane of TnTransform. */
#ifndef GAMEPLAY_FIELD_H
#define GAMEPLAY_FIELD_H

#include "numbers.h"

#include <tenon/scene.h>
#include <tenon/targeting.h>

/* Where an aim leads from its caster. */
typedef struct Heading {
    TnVec2 from, to;
    TnVec2 direction; /* of length 1 */
    float gap;        /* to the point, or to the edge of the target; 0 without either */
    bool has_end;     /* it has a target or a point; `to` is `from` if not */
} Heading;

/* Whom a search is for. */
typedef struct Seeker {
    TnEntity entity;
    uint64_t side;
    Targets targets;
} Seeker;

/* places.c */
TnVec2 position_of(const TnWorld *world, TnEntity entity);
/* That of its collider, or 0. */
float radius_of(const TnWorld *world, TnEntity entity);
/* Allies have the same one. */
uint64_t side_of(const TnWorld *world, TnEntity entity);
bool is_living_caster(const TnWorld *world, TnEntity entity);
bool seeker_wants(const Seeker *seeker, TnEntity entity, uint64_t side);
Heading heading_of(const TnWorld *world, TnEntity caster, const TnAim *aim);
/* Moves an entity for one tick: by its body if it has one, so that walls stop it. */
void drive(const Moment *moment, TnEntity entity, TnVec2 velocity);
/* A length or a speed, from 0 to far more than any world. */
float size_in(const Scope *scope, Number number);

/* crowd.c: searches among the living casters that have a transform. Each fills `crowd.found`. */
Extent extent_in(const Scope *scope, const Area *area);
/* In the casters' order. */
void crowd_find_in_area(const Moment *moment, const Seeker *seeker, const Area *area, Extent extent,
                        TnVec2 origin, TnVec2 direction);
/* Those that a circle touches on its way, in that order. */
void crowd_find_on_way(const Moment *moment, const Seeker *seeker, TnVec2 from, TnVec2 to,
                       float radius);
TnEntity crowd_nearest(const Moment *moment, const Seeker *seeker, TnVec2 origin, float sight);
/* Lands effects on all that the last search found. */
void crowd_land(const Moment *moment, Names effects, TnEntity source, const Cause *cause);

/* launches.c: step 5 of an extended catalog. */
void launch_land(const Moment *moment, const Launch *launch);
void auras_spread(const Moment *moment);

/* flights.c */
void flights_begin(const Use *use, const Launch *launch, const Spawn *spawn);
/* The systems before and after the physics phase. */
void flights_steer(const Moment *moment);
void flights_strike(const Moment *moment);

/* rotations.c */
void rotations_follow(const Moment *moment);

/* cues.c */
void cue_play(const Caster *caster, const Cue *cue);
TnResult cues_setup(Abilities *abilities, TnError *error);

#endif
