/* One run of a scenario on the real plugins, and what happened in it. */
#ifndef TOOLS_SIM_H
#define TOOLS_SIM_H

#include "escape.h"
#include "scenario.h"
#include <tenon/abilities.h>
#include <tenon/engine.h>

/* In the order of a tick's steps, as far as a kind of message has one. */
typedef enum Happening {
    CHARGE_RESTORED,
    EFFECT_TICKED,
    EFFECT_EXPIRED,
    CHANNEL_PULSED,
    CHANNEL_ENDED,
    CAST_ACCEPTED,
    CAST_STARTED,
    CAST_REJECTED,
    EFFECT_BLOCKED,
    EFFECT_REMOVED,
    EFFECT_APPLIED,
    CAST_INTERRUPTED,
    HAPPENING_COUNT
} Happening;

/* One message of the ability system, with its names spelled out. */
typedef struct Event {
    uint64_t tick;
    Happening what;
    bool of_effect;
    uint32_t actor; /* the caster of a cast, or the target of an effect */
    const char *name, *reason;
    uint32_t stacks;
} Event;

/* Ticks `from` up to but not including `to`, in which a track's value was not 0. */
typedef struct Span {
    uint64_t from, to;
    uint32_t value;
} Span;

/* The values of an ability's spans. Those of an effect's are its stacks. */
enum { COOLING = 1, RECHARGING, CASTING, CHANNELLING };

typedef struct Mark {
    uint64_t tick;
    Happening what;
} Mark;

typedef struct Tally {
    const char *reason;
    uint64_t count;
} Tally;

typedef struct Sample {
    uint64_t tick;
    double value, max;
} Sample;

typedef enum TrackKind { ABILITY_TRACK, EFFECT_TRACK, POOL_TRACK } TrackKind;

/* The history of one ability, effect or pool of one actor. */
typedef struct Track {
    TrackKind kind;
    uint32_t actor;
    const char *name;
    uint64_t counts[HAPPENING_COUNT];
    ARRAY(Tally) rejections;
    ARRAY(Span) spans;
    ARRAY(Mark) marks;
    ARRAY(Sample) samples; /* where the line bends */
    double start, end, lowest, gained, lost;
    double unsampled; /* the sum of the changes since the last sample */
    uint32_t stacks;
    bool stacks_stale, moved;
} Track;

/* Damage or healing that reached one caster. */
typedef struct Blow {
    uint32_t dealer, target; /* either may be NOBODY */
    const char *source;      /* the effect, or else the ability, or else "other" */
    double amount;
    bool heals, critical;
} Blow;

/* All the damage, or all the healing, that one caster dealt by one source. */
typedef struct Meter {
    uint32_t actor;
    bool heals;
    const char *source; /* null for the sum of all */
    double total;
} Meter;

/* An actor as it is in one run. */
typedef struct Player {
    TnEntity entity;
    ARRAY(uint32_t) tracks; /* places in the Sim's */
} Player;

/* An ability that a caster's rotation names. */
typedef struct Need {
    uint32_t actor;
    const char *rotation, *ability;
    bool is_met; /* the caster has had it, in some run */
} Need;

/* What all the runs share. It is the instance that their engines' callbacks get. */
typedef struct Journal {
    Map seen; /* the lines that have been logged, so that many runs log each one once */
    bool has_errors;
    ARRAY(Need) needs;
    struct Sim *playing;
} Journal;

typedef struct Sim {
    const Scenario *scenario;
    Journal *journal;
    uint32_t variant, step; /* `step` is a place in the sweep */
    uint32_t seed;          /* 0 for the game's own */
    bool json;              /* it prints events */
    bool shows;             /* it follows the script's `show` lines */
    bool keeps_timeline, plots;

    TnEngineContext *engine; /* null, like the next three, once the run is over */
    const TnHost *host;
    const TnWorld *world;
    const TnAbilities *abilities;
    uint64_t tick;
    ARRAY(Player) players;
    Map actor_of; /* an entity's index, plus 1 */
    Map owner_of; /* the same for the owner of each summon that there has been */
    ARRAY(Track) tracks;
    Map track_of; /* a track's index, plus 1 */
    ARRAY(Meter) meters;
    Map meter_of; /* a meter's index, plus 1 */
    bool out_of_memory;
} Sim;

static inline TnEntity entity_of(const Sim *sim, uint32_t actor) {
    return actor == NOBODY ? (TnEntity){0} : sim->players.items[actor].entity;
}

static inline uint32_t actor_of(const Sim *sim, TnEntity entity) {
    return entity.id ? (uint32_t)map_get(&sim->actor_of, entity.id) - 1 : NOBODY;
}

/* A name of the engine that plays, as a text that outlives it. */
static inline const char *text_of(const Sim *sim, TnName name) {
    return scenario_keep(sim->scenario, tn_name_text(sim->host, name));
}

static inline uint64_t meter_key(const Meter *meter) {
    uint64_t source = meter->source ? tn_hash(meter->source) : 0;
    return (source + (uint64_t)meter->actor * 2 + meter->heals + 1) * TN_FNV_PRIME;
}

/* stage.c: the engine, and the casters in it. */
TnResult sim_open(Sim *sim, TnError *error);
TnResult sim_spawn(Sim *sim, TnError *error);
void sim_close(Sim *sim);

/* run.c */
TnResult sim_play(Sim *sim, TnError *error);
void sim_free(Sim *sim);

/* needs.c. The first returns false if memory ran out. */
bool needs_begin(const Sim *sim);
void needs_watch(const Sim *sim);
void needs_warn(const Journal *journal, const Scenario *scenario);

/* meters.c */
void meters_begin(Sim *sim);
void meters_hear_tick(Sim *sim);

/* timeline.c. Each returns false if memory ran out. */
bool timeline_begin(Sim *sim);
bool timeline_move_start(Sim *sim, uint32_t actor, const char *pool, double amount);
bool timeline_note(Sim *sim, const Event *event);
bool timeline_note_change(Sim *sim, uint32_t actor, const char *pool, double amount);
bool timeline_sample(Sim *sim, uint64_t tick);
void timeline_free(Sim *sim);

/* json.c */
void json_print_member(const char *key, const char *text);
void json_print_event(const Sim *sim, const Event *event);
void json_print_blow(const Sim *sim, const Blow *blow);
void json_print_show(const Sim *sim, uint64_t tick, uint32_t actor);

/* summary.c. A name's length is in characters. */
int summary_length_of(const char *text);
void summary_print_name(const char *name, int width);
void summary_print_show(const Sim *sim, uint64_t tick, uint32_t actor);
void summary_print(const Sim *sim);

#endif
