/* A scenario file, as it is read. Playing it changes none of this. */
#ifndef TOOLS_SCENARIO_H
#define TOOLS_SCENARIO_H

#include "ability_rules.h"
#include "array.h"
#include "map.h"
#include "path.h"

/* In place of an index into the casters. */
#define NOBODY UINT32_MAX

enum { MOST_VARIANTS = 6 };

typedef ARRAY(const char *) Texts;

typedef struct Setting {
    const char *name;
    double value;
} Setting;

typedef ARRAY(Setting) Settings;

/* What a caster is given on top of its kind, by its own entry or by a variant. */
typedef struct Outfit {
    uint32_t actor;
    Texts abilities, effects;
    Settings stats, levels;
    const char *rotation; /* or null */
} Outfit;

typedef struct Actor {
    const char *kind, *team; /* or null */
    const TnYaml *prefab;    /* or null */
    TnVec2 position;
    uint32_t target; /* of its rotation */
    Outfit outfit;
} Actor;

typedef struct Variant {
    const char *name; /* null for the only one of a scenario that lists none */
    ARRAY(Outfit) outfits;
} Variant;

/* Without a `stat`, it has one value, which means nothing. */
typedef struct Sweep {
    const char *stat;
    uint32_t actor;
    ARRAY(double) values;
} Sweep;

typedef enum Verb { CAST, APPLY, SHOW, CANCEL, REMOVE, VERB_COUNT } Verb;

/* A line of the script. Times are in ticks. */
typedef struct Cue {
    Verb verb;
    const char *name;
    uint32_t caster, target;
    uint64_t at, every, until;
} Cue;

/* Its texts live in its documents or among the host's names. */
typedef struct Scenario {
    const TnHost *host; /* of the command, which outlives every run */
    const char *path;
    TnYaml *root, *catalog_file;
    const TnYaml *catalog; /* null if it has a game */
    Path game;
    const char *scene, *state;
    uint32_t seeds;
    bool has_meters;

    uint32_t rate; /* ticks a second; 0 until the rest is read */
    uint64_t last_tick;
    Texts stats, pools, abilities, effects, kinds, rotations;
    Texts names;  /* of the actors */
    Map place_of; /* of a name in one of those lists, plus 1 */
    ARRAY(Actor) actors;
    ARRAY(Cue) script;
    ARRAY(Variant) variants;
    Sweep sweep;
} Scenario;

/* scenario.c. The first reads what it takes to start an engine, and the second reads the rest by
 * that engine's catalog. */
TnResult scenario_open(Scenario *scenario, TnError *error);
TnResult scenario_read(Scenario *scenario, const TnHost *engine, TnError *error);
void scenario_free(Scenario *scenario);

/* names.c. `noun` is what one of a list's names is called. With no node, a result stays as it is.
 */
TnResult names_add(Scenario *scenario, const char *noun, Texts *names, const char *name,
                   TnError *error);
TnResult read_known(const Scenario *scenario, const TnYaml *node, const char *noun, Texts known,
                    uint32_t *index, TnError *error);
TnResult read_name(const Scenario *scenario, const TnYaml *node, const char *noun, Texts known,
                   const char **name, TnError *error);
TnResult read_role(const Scenario *scenario, const TnYaml *node, uint32_t *actor, TnError *error);

/* casters.c */
TnResult read_casters(Scenario *scenario, TnError *error);
TnResult read_variants(Scenario *scenario, TnError *error);
TnResult read_sweep(Scenario *scenario, TnError *error);
void outfit_free(Outfit *outfit);

/* A copy of the text that outlives the engine that it came from. */
static inline const char *scenario_keep(const Scenario *scenario, const char *text) {
    return tn_name_text(scenario->host, tn_name(scenario->host, text));
}

#endif
