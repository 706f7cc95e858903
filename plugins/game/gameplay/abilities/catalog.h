/* The catalog, checked and turned into tables. One never changes: an edit makes another. */
#ifndef GAMEPLAY_CATALOG_H
#define GAMEPLAY_CATALOG_H

#include "ability_rules.h"
#include "array.h"
#include "formula.h"
#include "map.h"
#include <tenon/assets.h>

#define SLICE(Item)                                                                                \
    struct {                                                                                       \
        Item *items;                                                                               \
        uint32_t count;                                                                            \
    }

#define SLICE_EACH(Item, item, slice)                                                              \
    for (Item *item = (slice).items; item && item < (slice).items + (slice).count; item++)

/* The end of what lasts forever. */
#define NEVER UINT64_MAX

/* The stat that sets the speed of a caster's timers. */
#define COOLDOWN_RATE "cooldown_rate"

/* How near zero a timer ends, and how far short of a cost a pool may be. */
#define SLACK 1e-6

#define LONGEST_SECONDS 1e9

enum { MOST_EFFECT_FORMULAS = 64, LONGEST_COMBO = 64, MOST_SPAWNED = 1000 };

/* Every rule begins with this. */
typedef struct Entry {
    TnName name;
    const TnYaml *node; /* lives as long as the part that the rule came from */
} Entry;

/* What the catalog writes as a number or as a formula. */
typedef struct Number {
    double constant;
    const Formula *formula; /* null for a constant */
} Number;

typedef struct StatRule {
    Entry entry;
    Number base;
    double min, max;
    /* It is a pool's max, which clamps, or the rate that timers run at, or a formula reads it. */
    bool acts_at_once;
} StatRule;

/* The value of a stat, or else a number. */
typedef struct Quantity {
    const StatRule *stat;
    Number number;
} Quantity;

typedef struct PoolRule {
    Entry entry;
    Quantity max, regen;
    double start; /* infinite if it starts full */
} PoolRule;

/* A cost or a change by its pool, a base by its stat, or a parameter. */
typedef struct Amount {
    TnName name;
    Number number;
} Amount;

typedef SLICE(Amount) Amounts;
typedef SLICE(TnName) Names;

/* How a modifier changes a stat, or an adjustment one of an ability's numbers. */
typedef struct Terms {
    Number add, percent, multiply;
} Terms;

typedef struct Modifier {
    const StatRule *stat;
    Terms terms;
} Modifier;

/* The numbers of an ability. The times come first. */
typedef enum Aspect {
    OF_COOLDOWN,
    OF_RECHARGE,
    OF_CAST_TIME,
    OF_CHANNEL_DURATION,
    OF_CHANNEL_PERIOD,
    OF_COMBO_WINDOW,
    OF_CHARGES,
    OF_RANGE,
    OF_LEVEL,
    OF_COST,
    OF_PARAM
} Aspect;

enum { TIME_COUNT = OF_CHARGES };

/* With neither an ability nor a tag, it is for every ability. */
typedef struct Adjustment {
    const TnYaml *node;
    TnName ability, tag;
    Aspect aspect;
    TnName key; /* the parameter, or the pool of a cost; null for every cost */
    Terms terms;
} Adjustment;

typedef enum Targets { ENEMIES, ALLIES, OTHERS, EVERYONE } Targets;

typedef struct Area {
    Number radius, cone; /* the cone is the whole angle, in degrees */
    Number length, width;
    uint32_t most;
    Targets targets;
    bool is_line, at_aim;
} Area;

typedef struct Cue {
    TnAsset burst, sound;    /* once */
    TnAsset particles, loop; /* while it lasts */
    float height;            /* of the particles above the caster */
} Cue;

/* A projectile, a ground effect or a summon. Its times are in seconds. */
typedef struct Spawn {
    TnAsset prefab;
    Number lifetime, count, spread;
    Number speed, radius, pierce;
    Targets targets;
    Names on_hit;
    const Area *area;
    Number period;
    TnName kind, rotation;
    Amounts stats;
    bool at_aim, flies, homing, pulses;
} Spawn;

typedef struct DashRule {
    Number distance, duration;
} DashRule;

/* What a commit, a pulse or a trigger does. Each pointer may be null. */
typedef struct Payload {
    Names on_self, on_target;
    const Area *area;
    const Spawn *spawn;
    const DashRule *dash;
    const Cue *cue;
} Payload;

/* The first three befall an instance, and the rest its bearer. From ON_HIT on they need combat. */
typedef enum Occasion {
    ON_EXPIRE,
    ON_MAX_STACKS,
    ON_BROKEN,
    ON_CAST,
    ON_HIT,
    ON_CRITICAL,
    ON_HURT,
    ON_KILL,
    ON_DEATH
} Occasion;

typedef struct Trigger {
    Occasion occasion;
    const Formula *condition;
    TnName ability, damage_type; /* null for any */
    Number cooldown;
    bool consumes;
    Payload payload;
} Trigger;

enum { REFRESH_RESET, REFRESH_KEEP, REFRESH_EXTEND, REFRESH_CARRY };

/* A time that is a uint64_t is in ticks. Where a formula gives it, it is 1, which only says that
 * there is one. */
typedef struct EffectRule {
    Entry entry;
    uint64_t duration; /* 0 if instant, or NEVER */
    uint64_t period;   /* 0 if it has none */
    Amounts change, params;
    SLICE(Modifier) modifiers;
    uint32_t max_stacks;
    uint32_t refresh;
    bool expires_by_one, per_source;
    bool acts_at_once; /* a stat that it modifies does, or it changes what its bearer can cast */
    bool live, strikes, shields;
    bool watched; /* its bearer needs a turn on every tick */
    Names tags;   /* with every tag above them: `debuff.fire` brings `debuff` */
    Names blocked_by, removes;
    const Cue *cue;

    SLICE(const Formula *) formulas; /* those whose results an instance keeps, by their slots */
    Number duration_seconds, period_seconds;
    Number damage, healing, absorb;
    TnName damage_type;
    Names absorbs, grants;
    SLICE(Adjustment) adjustments;
    SLICE(Trigger) triggers;
    const Area *aura;
    Names aura_effects;
    const Formula *condition;
} EffectRule;

typedef struct AbilityRule {
    Entry entry;
    uint64_t ticks[TIME_COUNT]; /* those of the channel are 0 if it is not channelled */
    uint32_t charges;
    bool global_cooldown;
    bool has_formulas;
    bool adjusted;              /* by some effect of the catalog */
    bool recharges_as_it_cools; /* it has no `recharge` of its own */
    bool needs_target;
    Targets targets;
    TnName cooldown_group;
    Amounts cost, params;
    Names requires, blocked_by;
    Payload commit, pulse;

    Number seconds[TIME_COUNT];
    Number range; /* infinite if it has none */
    Names tags, toggle;
    TnName follows, opener; /* in a combo; the opener of any other ability is itself */
} AbilityRule;

typedef struct KindRule {
    Entry entry;
    Amounts stats;
    Names abilities, effects;
} KindRule;

typedef struct DamageRule {
    Entry entry;
    Number numbers[BLOW_NUMBER_COUNT];
    bool given[BLOW_NUMBER_COUNT];
} DamageRule;

typedef struct Choice {
    TnName ability;
    const Formula *condition;
    bool at_self;
} Choice;

typedef struct RotationRule {
    Entry entry;
    SLICE(Choice) priority;
    Number sight, speed, reach;
    bool walks;
} RotationRule;

enum { STATS, POOLS, EFFECTS, ABILITIES, KINDS, DAMAGE_TYPES, ROTATIONS, SECTION_COUNT };

typedef struct Section {
    void *rules;
    const char **names;
    uint32_t count;
    Map by_name;
} Section;

typedef struct NamedFile {
    TnAsset asset;
    const TnYaml *node;
} NamedFile;

typedef struct Catalog {
    uint64_t version;
    uint64_t global_cooldown, queue;
    bool one_lock_for_all;
    /* It has a formula, or a key whose state Tenon 1.0's casters have no room for. Only then do
     * casters have an Extra, so other catalogs keep their speed and their hashes. */
    bool extended;
    /* What some effect does. Each spares the others a pass over a caster's effects. */
    bool watches, lends, adjusts_charges, adjusts_all, has_lasting_cues;
    bool has_combos;
    uint32_t occasions; /* a bit for each that has a trigger */
    Section sections[SECTION_COUNT];
    DamageRule damage;         /* for all types */
    SLICE(uint32_t) derived;   /* the stats with a formula, each after those that it reads */
    const TnYaml *combat_node; /* a key that does nothing without combat, or null */
    Map granted_tags;          /* 1 for each tag that an effect grants */
    Map ability_tags, param_names;
    Map adjusted;    /* 1 for each ability and tag that an adjustment names */
    Map group_sizes; /* how many abilities each cooldown group has */
    ARRAY(Formula *) formulas;
    ARRAY(NamedFile) files;
    ARRAY(void *) blocks; /* all that the rules point to */
} Catalog;

/* A document that is read into a catalog. */
typedef struct CatalogPart {
    const TnYaml *node;
    bool has_other_keys; /* they are its owner's to check */
} CatalogPart;

/* The section under a top-level key, or SECTION_COUNT. */
uint32_t catalog_section(const char *key);

/* What one rule of a section is called, such as "effect". */
const char *catalog_noun(uint32_t section);

/* Checks the parts whole. `*catalog` is set only on success. With `log_all`, each rule's first
 * problem is logged as well, and not just the very first returned. */
TnResult catalog_read(const TnHost *host, const TnAssets *assets, const CatalogPart *parts,
                      uint32_t count, bool log_all, Catalog **catalog, TnError *error);
void catalog_free(Catalog *catalog);

/* Logs a warning for each thing that can never happen. */
void catalog_warn(const TnHost *host, const Catalog *catalog);
/* Logs one for each cooldown group of one. That is a slip of the pen, which nothing else shows. */
void catalog_warn_of_lone_groups(const TnHost *host, const Catalog *catalog);

/* Logs one for each thing that this game has no plugin for. */
void catalog_warn_of_plugins(const TnHost *host, const Catalog *catalog, bool has_combat,
                             bool has_scenes);

/* Rounds up to whole ticks. Infinity gives NEVER. */
uint64_t ticks_of(const TnHost *host, double seconds);

static inline const void *catalog_find(const Catalog *catalog, uint32_t section, TnName name) {
    return name.id ? map_get_pointer(&catalog->sections[section].by_name, name.id) : NULL;
}

static inline const Amount *amount_named(Amounts amounts, TnName name) {
    SLICE_EACH(const Amount, amount, amounts) {
        if (amount->name.id == name.id) {
            return amount;
        }
    }
    return NULL;
}

static inline bool names_have(Names names, TnName name) {
    SLICE_EACH(const TnName, item, names) {
        if (item->id == name.id) {
            return true;
        }
    }
    return false;
}

/* By squaring: libm's `pow` differs between processors. */
static inline double whole_power(double base, uint32_t exponent) {
    double result = 1;
    for (; exponent; exponent >>= 1) {
        result = exponent & 1 ? result * base : result;
        base *= base;
    }
    return result;
}

#endif
