/* What the files of this folder share. They call each other in this order: settings.c, looks.c,
 * motion.c, groups.c, emit.c, paint.c, solid.c, bursts.c, cues.c, emitters.c.
 *
 * The particles of one emitter or burst are a group. Ticks decide when and where each is born, and
 * no more: under gravity and drag its path has a closed form, which drawing evaluates at the
 * frame's own time. So a frame makes one pass over the particles, and no frame rate changes them.
 */
#ifndef DRAW_PARTICLES_GROUP_H
#define DRAW_PARTICLES_GROUP_H

#include "../placed.h"
#include "../scramble.h"
#include "ability_rules.h"
#include "rollbacks.h"

#include <tenon/particles.h>

enum {
    MOST_PARTICLES = 1 << 20,
    MOST_BURSTS = 10000, /* that play at once */
    MOST_KEYS = 16,      /* in `colors` and in `sizes` */
    MOST_FRAMES = 65536,
    RAMP_STEPS = 128,
    DEFAULT_AMOUNT = 20 /* a second, or in a burst */
};

/* A colour over life. */
typedef struct ColorKeys {
    TnColor keys[MOST_KEYS];
    uint32_t count; /* at least 2 */
} ColorKeys;

/* A component with its numbers in range, its defaults filled in and its lists copied. */
typedef struct Settings {
    TnParticles is;
    ColorKeys colors;
    float sizes[MOST_KEYS + 1]; /* the last is there twice */
    uint32_t size_count;        /* at least 1 */
} Settings;

/* A material. */
typedef struct Look {
    TnAsset shader;
    ARRAY(TnShaderValue) values;
} Look;

/* As it is at its group's epoch, or would have been if it is born later. */
typedef struct Particle {
    TnVec2 position, velocity;
    float born;   /* seconds after the epoch */
    float ageing; /* lives a second */
    float size;
    float rotation, spin; /* the rotation is that at birth */
    uint32_t frame;       /* the one that it starts on */
} Particle;

/* What a particle in 3D has besides. Its x and y are the world's x and -y, so that gravity and
 * directions mean what they do on the screen. */
typedef struct Depth {
    float position, velocity;
} Depth;

typedef struct Forces {
    TnVec2 gravity;
    float drag;
} Forces;

/* What some time does to any particle: it moves by `velocity * glide + fall`, and its velocity
 * becomes `velocity * keep + gain`. */
typedef struct Motion {
    float glide, keep;
    TnVec2 fall, gain;
} Motion;

typedef struct Group {
    TnEntity entity; /* null for a burst, and once the emitter is gone */
    uint64_t seen;   /* the visit that last found the entity */
    uint64_t cue;    /* its key in `of_cue`, if a cue keeps it on the entity */
    bool is_burst;
    TnBurst cause; /* of a burst */
    bool is_withdrawn;
    uint64_t seed;
    Settings settings;
    Look look;
    TnTransform place;       /* of the emitter, after the last tick */
    TnTransform drawn_place; /* and in this frame */
    double owed;             /* of the next particle, in parts of which it takes the tick rate */

    ARRAY(Particle) particles; /* oldest first, with some dead ones among them */
    bool is_solid;             /* it is in 3D, and has the next three */
    ARRAY(Depth) depths;       /* one for each particle */
    TnMat4 stand, drawn_stand; /* as `place` and `drawn_place` */
    TnVec3 last_position;      /* before the last tick */
    Forces forces;             /* that have acted since the epoch */
    int64_t epoch;             /* a tick of the game clock */
    int64_t last_death;        /* a tick by which all are dead */

    ColorKeys ramp_keys; /* what `ramp` was made from */
    TnColor ramp[RAMP_STEPS + 1];
} Group;

typedef ARRAY(Group *) Groups;

/* One `particles` of a prefab file. */
typedef struct EffectPart {
    Settings settings;
    Look look;
    TnTransform place;
    uint32_t index; /* of its entity in the file */
} EffectPart;

typedef struct Effect {
    TnAsset file;
    uint64_t generation;
    ARRAY(EffectPart) parts;
} Effect;

/* How far the messages of a frame have been read. */
typedef struct Unread {
    uint64_t frame;
    uint32_t first;
} Unread;

typedef struct Particles {
    Groups groups, spare;  /* the first in drawing order */
    Map of_entity, of_cue; /* to its group */
    uint32_t count;        /* of the particles in all groups */
    uint32_t bursts;       /* groups that are bursts */
    uint64_t visits;
    uint64_t loads;
    uint64_t withdrawn_in; /* the last frame whose withdrawn bursts were stopped */

    ARRAY(Effect) effects;
    Map effect_places; /* a file to its index + 1 */
    int64_t burst_tick;
    uint32_t bursts_in_tick;
    Unread unread_bursts, unread_teleports;
    Map teleported; /* entities, in the last tick */
    TnAsset dot;    /* the default image */
} Particles;

/* Returns the first of this frame's `count` messages that is new, and takes them all as read. */
static inline uint32_t unread_take(Unread *unread, const TnHost *host, uint32_t count) {
    uint64_t frame = tn_time(host)->frame;
    uint32_t first = unread->frame == frame && unread->first <= count ? unread->first : 0;
    *unread = (Unread){frame, count};
    return first;
}

/* settings.c */
void settings_make(TnInstance *self, TnEntity entity, const TnParticles *particles,
                   Settings *settings);
void settings_tint(Settings *settings, TnColor tint);
TnResult settings_check_yaml(TnInstance *self, const TnYaml *value, TnError *error);
void settings_check_image(TnInstance *self, const Settings *settings, const char *owner);

/* looks.c. `shading` may be null. */
void look_read(TnInstance *self, Look *look, const TnShading *shading);
void look_copy(TnInstance *self, Look *look, const Look *from);
uint32_t look_material(TnInstance *self, const Look *look, TnEntity entity);

/* motion.c */
Motion motion_over(Forces forces, double seconds);
/* Moves the group's epoch to `tick`, and drops its dead. */
void motion_settle(TnInstance *self, Group *group, int64_t tick);
/* The same, but only if it is due or the forces have changed. */
void motion_keep_up(TnInstance *self, Group *group, int64_t tick);

/* groups.c. The first two give null if memory ran out. */
Particles *particles_state(TnInstance *self);
Group *groups_add(TnInstance *self, uint64_t seed);
/* From now on the group has no entity, and its particles live out their time. */
void groups_detach(Particles *all, Group *group);
void groups_retire(TnInstance *self, bool all);

/* emit.c. False if there was no room for them all. */
bool emit_tick(TnInstance *self, Group *group, int64_t tick, const TnTransform *from);
void emit_history(TnInstance *self, Group *group, int64_t tick);
uint32_t emit_longest_life(const TnInstance *self, const Settings *settings);

/* paint.c */
void paint_group(TnInstance *self, Group *group);

/* solid.c */
/* Sets where a group in 3D is, in a tick or as it is drawn. */
void solid_follow_emitter(TnInstance *self, Group *group, bool ticked);
bool solid_is_emitter(const TnInstance *self, TnEntity entity);

/* bursts.c */
void bursts_start(TnInstance *self);
void bursts_tick(TnInstance *self);
void bursts_keep_effects(TnInstance *self);
void bursts_free_effects(Particles *all);
/* The pointer lives until the next call. Null if memory ran out. */
const Effect *bursts_find_effect(TnInstance *self, TnAsset file);

/* cues.c */
void cues_visit(TnInstance *self, bool ticked);

#endif
