/* The live state that only an extended catalog needs. It stands beside that of state.h, whose types
 * keep the layout that Tenon 1.0 gave them. */
#ifndef GAMEPLAY_EXTRA_H
#define GAMEPLAY_EXTRA_H

#include <tenon/abilities.h>

/* The numbers that a caller passed. A null name marks a free place. */
typedef struct Arguments {
    TnName names[TN_MAX_ARGUMENTS];
    double values[TN_MAX_ARGUMENTS];
} Arguments;
TN_STRUCT(Arguments, "ability_arguments", TN_ARRAY_FIELD(Arguments, names),
          TN_ARRAY_FIELD(Arguments, values));

/* Why an effect lands, beyond who lands it. */
typedef struct Cause {
    TnName ability;
    double level;
    Arguments arguments;
    TnName trigger; /* the effect whose trigger landed it, or null */
    uint32_t chain; /* how many triggers in a row led to it */
} Cause;
TN_STRUCT(Cause, "effect_cause", TN_FIELD(Cause, ability), TN_FIELD(Cause, level),
          TN_STRUCT_FIELD(Cause, arguments, Arguments), TN_FIELD(Cause, trigger),
          TN_FIELD(Cause, chain));

/* More about the effect instance that stands at the same place in its caster's list. */
typedef struct Detail {
    Cause cause;
    TnList results; /* of its formulas, by their slots */
    TnList ready;   /* the tick on which each of its triggers can next fire */
    double absorb;
} Detail;
TN_STRUCT(Detail, "effect_detail", TN_STRUCT_FIELD(Detail, cause, Cause),
          TN_LIST_FIELD(Detail, results, double), TN_LIST_FIELD(Detail, ready, uint64_t),
          TN_FIELD(Detail, absorb));

typedef struct Level {
    TnName ability;
    double level;
} Level;
TN_STRUCT(Level, "ability_level", TN_FIELD(Level, ability), TN_FIELD(Level, level));

typedef struct Extra {
    TnList details, levels;
    TnList lent; /* the abilities that it has only while an effect grants them */
    Arguments cast_arguments, held_arguments;
    uint64_t action_ticks; /* the whole length of the cast or channel under way */
    TnName last_ability;   /* to commit, for combos */
    uint64_t last_commit;
} Extra;
TN_COMPONENT(Extra, "tenon.caster_extra", TN_STRUCT_LIST_FIELD(Extra, details, Detail),
             TN_STRUCT_LIST_FIELD(Extra, levels, Level), TN_LIST_FIELD(Extra, lent, TnName),
             TN_STRUCT_FIELD(Extra, cast_arguments, Arguments),
             TN_STRUCT_FIELD(Extra, held_arguments, Arguments), TN_FIELD(Extra, action_ticks),
             TN_FIELD(Extra, last_ability), TN_FIELD(Extra, last_commit));

/* An area's sizes, worked out. */
typedef struct Extent {
    float radius, cone, length, width;
} Extent;
TN_STRUCT(Extent, "area_extent", TN_FIELD(Extent, radius), TN_FIELD(Extent, cone),
          TN_FIELD(Extent, length), TN_FIELD(Extent, width));

/* Of a projectile, a ground effect or a summon. Its rule is the spawn of its cause's ability. */
typedef struct Flight {
    Cause cause;
    TnEntity source, target;
    uint64_t side; /* of its source, which may go first */
    uint64_t ends, next_pulse, period;
    TnList struck; /* those that it has pierced */
    TnVec2 direction, last_position;
    Extent extent;
    float speed, radius;
    uint32_t pierce;
    bool of_channel;
} Flight;
TN_COMPONENT(Flight, "tenon.ability_spawn", TN_STRUCT_FIELD(Flight, cause, Cause),
             TN_FIELD(Flight, source), TN_FIELD(Flight, target), TN_FIELD(Flight, side),
             TN_FIELD(Flight, ends), TN_FIELD(Flight, next_pulse), TN_FIELD(Flight, period),
             TN_LIST_FIELD(Flight, struck, TnEntity), TN_FIELD(Flight, direction),
             TN_FIELD(Flight, last_position), TN_STRUCT_FIELD(Flight, extent, Extent),
             TN_FIELD(Flight, speed), TN_FIELD(Flight, radius), TN_FIELD(Flight, pierce),
             TN_FIELD(Flight, of_channel));

typedef struct Dash {
    TnVec2 velocity;
    uint64_t ends;
} Dash;
TN_COMPONENT(Dash, "tenon.dash", TN_FIELD(Dash, velocity), TN_FIELD(Dash, ends));

#endif
