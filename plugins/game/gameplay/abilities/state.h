/* The live state of abilities, as the world holds it. Everything goes by name, so a save or a
 * running game outlasts an edit of the catalog.
 *
 * No tick visits an idle caster. Timers and pools hold their values as of a stated tick, with the
 * rates that have held since, and each caster says on which tick it next needs a turn. */
#ifndef GAMEPLAY_STATE_H
#define GAMEPLAY_STATE_H

#include <tenon/abilities.h>

typedef struct Grant {
    TnName ability;
    double cooldown, recharge; /* ticks left; 0 if the timer is not running */
    uint32_t charges;
} Grant;
TN_STRUCT(Grant, "caster_grant", TN_FIELD(Grant, ability), TN_FIELD(Grant, cooldown),
          TN_FIELD(Grant, recharge), TN_FIELD(Grant, charges));

typedef struct Stat {
    TnName name;
    double value;
    double own_base;
    bool has_own_base;
} Stat;
TN_STRUCT(Stat, "caster_stat", TN_FIELD(Stat, name), TN_FIELD(Stat, value),
          TN_FIELD(Stat, own_base), TN_FIELD(Stat, has_own_base));

typedef struct Pool {
    TnName name;
    double value, max;
    double regen; /* a tick */
} Pool;
TN_STRUCT(Pool, "caster_pool", TN_FIELD(Pool, name), TN_FIELD(Pool, value), TN_FIELD(Pool, max),
          TN_FIELD(Pool, regen));

typedef struct Effect {
    TnName name;
    TnEntity source; /* the latest to land it */
    uint64_t ends, next_period;
    uint32_t stacks;
} Effect;
TN_STRUCT(Effect, "caster_effect", TN_FIELD(Effect, name), TN_FIELD(Effect, source),
          TN_FIELD(Effect, ends), TN_FIELD(Effect, next_period), TN_FIELD(Effect, stacks));

/* A cast or a channel under way, or a held request. Its ability is null if there is none. */
typedef struct Action {
    TnName ability;
    TnAim aim;
    uint64_t ends;
} Action;
TN_STRUCT(Action, "caster_action", TN_FIELD(Action, ability), TN_STRUCT_FIELD(Action, aim, TnAim),
          TN_FIELD(Action, ends));

/* What an effect's tick touches comes first, to share a cache line. */
typedef struct CasterState {
    uint64_t order;
    uint64_t recharge_due, effects_due, action_due;
    TnList effects, pools; /* effects stand oldest first, pools and stats as in the catalog */
    uint64_t pools_at;
    TnList grants, stats;
    uint64_t timers_at;
    double cooldown_rate;
    uint64_t global_ends;
    TnName kind;
    uint64_t born;
    Action cast, held;
    uint64_t next_pulse; /* 0 unless `cast` is a channel */
} CasterState;
TN_COMPONENT(CasterState, "tenon.caster", TN_FIELD(CasterState, order),
             TN_FIELD(CasterState, recharge_due), TN_FIELD(CasterState, effects_due),
             TN_FIELD(CasterState, action_due), TN_STRUCT_LIST_FIELD(CasterState, effects, Effect),
             TN_STRUCT_LIST_FIELD(CasterState, pools, Pool), TN_FIELD(CasterState, pools_at),
             TN_STRUCT_LIST_FIELD(CasterState, grants, Grant),
             TN_STRUCT_LIST_FIELD(CasterState, stats, Stat), TN_FIELD(CasterState, timers_at),
             TN_FIELD(CasterState, cooldown_rate), TN_FIELD(CasterState, global_ends),
             TN_FIELD(CasterState, kind), TN_FIELD(CasterState, born),
             TN_STRUCT_FIELD(CasterState, cast, Action), TN_STRUCT_FIELD(CasterState, held, Action),
             TN_FIELD(CasterState, next_pulse));

/* The earliest of a caster's three dues, in a column of its own: all that a tick reads of most. */
typedef struct Wake {
    uint64_t tick;
} Wake;
TN_COMPONENT(Wake, "tenon.caster_wake", TN_FIELD(Wake, tick));

enum { COMMAND_CAST = 100, COMMAND_APPLY, COMMAND_REMOVE };
TN_ENUM(CommandKind, "ability_command_kind", TN_CONSTANT(TN_ABILITIES_GRANT, "grant"),
        TN_CONSTANT(TN_ABILITIES_REVOKE, "revoke"), TN_CONSTANT(TN_ABILITIES_CANCEL, "cancel"),
        TN_CONSTANT(TN_ABILITIES_SHORTEN, "shorten"), TN_CONSTANT(TN_ABILITIES_RESET, "reset"),
        TN_CONSTANT(TN_ABILITIES_SET_BASE, "set_base"),
        TN_CONSTANT(TN_ABILITIES_CHANGE_POOL, "change_pool"), TN_CONSTANT(COMMAND_CAST, "cast"),
        TN_CONSTANT(COMMAND_APPLY, "apply"), TN_CONSTANT(COMMAND_REMOVE, "remove"));

/* All that a game asks for. The source of an effect travels as the target of `aim`.
 *
 * Saves hold this type, so newer calls fit into it. A grant's `amount` is a level. That of a cast
 * or an apply counts its arguments, which follow it as commands of the same kind for no entity. */
typedef struct Command {
    TnEntity entity;
    TnName name;
    double amount;
    TnAim aim;
    uint32_t kind;
} Command;
#define COMMAND_FIELDS                                                                             \
    TN_FIELD(Command, entity), TN_FIELD(Command, name), TN_FIELD(Command, amount),                 \
        TN_STRUCT_FIELD(Command, aim, TnAim), TN_ENUM_FIELD(Command, kind, CommandKind)
TN_MESSAGE(Command, "tenon.ability_command", COMMAND_FIELDS);
typedef Command WaitingCommand;
TN_STRUCT(WaitingCommand, "waiting_ability_command", COMMAND_FIELDS);

typedef struct Progress {
    uint64_t now;         /* the ticks that abilities have run */
    uint64_t casters;     /* how many there have ever been */
    uint64_t global_ends; /* with one lock for all */
    TnList requests;      /* for the next step 4 */
    TnList landings;      /* for the next step 5 */
} Progress;
TN_RESOURCE(Progress, "tenon.ability_progress", TN_FIELD(Progress, now),
            TN_FIELD(Progress, casters), TN_FIELD(Progress, global_ends),
            TN_STRUCT_LIST_FIELD(Progress, requests, WaitingCommand),
            TN_STRUCT_LIST_FIELD(Progress, landings, WaitingCommand));

#endif
