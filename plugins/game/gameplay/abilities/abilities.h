/* The ability system's share of the plugin's instance. Nothing in it outlives a tick but the
 * catalog and the registrations: all live state is in the world. */
#ifndef GAMEPLAY_ABILITIES_H
#define GAMEPLAY_ABILITIES_H

#include "catalog.h"
#include "ledger.h"
#include "turns.h"
#include "work.h"
#include <tenon/abilities.h>
#include <tenon/ecs.h>
#include <tenon/files.h>
#include <tenon/reflect.h>

/* A part of the catalog that a plugin defined. */
typedef struct Part {
    TnOwner owner;
    const TnYaml *node;
    TnYaml *parsed; /* null if the node is borrowed */
    bool has_other_keys;
} Part;

typedef struct Gate {
    TnOwner owner;
    TnInstance *instance;
    uint32_t plugin_order;
    TnName reason;
    TnGate passes;
} Gate;

/* The reasons of the stock gates, in the order in which a request meets them, and the others. */
typedef enum Reason {
    NOT_GRANTED,
    BLOCKED,
    MISSING_TAG,
    CASTING,
    GLOBAL_COOLDOWN,
    COOLDOWN,
    NO_CHARGES,
    COST,
    REPLACED,
    CANCELLED,
    NO_TARGET,
    WRONG_TEAM,
    OUT_OF_RANGE,
    NO_COMBO,
    TOGGLED_OFF,
    REASON_COUNT
} Reason;

/* What is left of a commit or a pulse for step 5. */
typedef struct Delivery {
    TnEntity caster, target;
    TnName ability;
    bool pulse;
    uint32_t launch; /* its place in `launches`, plus 1; 0 unless the catalog is extended */
} Delivery;

/* What a stat or an ability's number is made of, while a caster's effects are added up. */
typedef struct StatSum {
    double base, add, percent, factor;
    bool has_kinds_base;
} StatSum;

typedef struct Abilities {
    const TnHost *host;
    const TnEcs *ecs;
    const TnFiles *files;
    const TnAssets *assets;
    const TnReflect *reflect;
    TnName reasons[REASON_COUNT];
    TnName damage_name;
    bool has_combat;
    ChangeObserver observer;
    void *observer_data;

    Catalog *catalog; /* never null */
    Catalog *staged;  /* by the reload under way */
    TnYaml *file;
    ARRAY(Part) parts;
    ARRAY(Gate) gates;
    ARRAY(TnOwner) replaced; /* by the reload under way */
    bool started;
    bool unsound; /* a check found errors, so the catalog is empty and names mean nothing */
    Map warned;   /* the unknown names that were logged */

    /* The work of one tick, handed from system to system. */
    bool ran;
    ARRAY(struct Command) inbox;
    ARRAY(struct Caster) due;
    ARRAY(TnEntity) holders, shaken; /* with a held request; with a cast that a new tag may break */
    ARRAY(Delivery) deliveries;
    Turns turns, delivery_turns;
    Ledgers ledgers;
    ARRAY(StatSum) stat_sums; /* as the catalog orders its stats */
    ARRAY(Launch) launches;
    ARRAY(Aura) auras;
    ARRAY(Firing) firings;
    Crowd crowd;
    uint64_t rolls; /* how many scopes this tick has made */

    ARRAY(LastingCue) cues; /* as the last update found them */
} Abilities;

/* sources.c: where the catalog and the gates come from. */
TnResult sources_setup(Abilities *abilities, TnError *error);
TnResult sources_start(Abilities *abilities, TnError *error);
void sources_config_changed(Abilities *abilities, const char *key);
TnResult sources_define(Abilities *abilities, Part part, TnError *error);
TnResult sources_add_gate(Abilities *abilities, TnOwner owner, const char *reason, TnGate gate,
                          TnError *error);
void sources_drop(Abilities *abilities, TnOwner owner);
TnResult sources_validate_reload(Abilities *abilities, TnError *error);
void sources_end_reload(Abilities *abilities, bool commit);
void sources_free(Abilities *abilities);

/* checks.c: for TN_AT_CHECK. */
TnResult checks_run(TnInstance *self, TnError *error);

/* systems.c */
TnResult systems_setup(Abilities *abilities, TnError *error);
void systems_free(Abilities *abilities);

/* table.c */
extern const TnAbilitiesTable abilities_table;
TnResult check_autocast(TnInstance *self, const TnYaml *autocast, TnError *error);

/* rules_table.c */
extern const AbilityRulesTable ability_rules_table;

#endif
