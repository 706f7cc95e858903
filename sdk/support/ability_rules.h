/* What the stock plugins ask of the ability system, beyond tenon/abilities.h. It is private, so it
 * may change in any release. Another provider of abilities lacks it, and callers then do without.
 */
#ifndef SUPPORT_ABILITY_RULES_H
#define SUPPORT_ABILITY_RULES_H

#include <tenon/combat.h>
#include <tenon/yaml.h>

#define ABILITY_RULES "tenon.ability_rules/1"

/* The numbers that the catalog gives for a blow, in the order of its keys. */
typedef enum BlowNumber {
    BLOW_CRITICAL_CHANCE,
    BLOW_CRITICAL_MULTIPLIER,
    BLOW_ARMOR,
    BLOW_RESISTANCE,
    BLOW_LIFE_STEAL,
    BLOW_NUMBER_COUNT
} BlowNumber;

/* An effect's `change` moved a pool. */
typedef struct DirectChange {
    TnEntity target, source;
    TnName effect, pool;
    double amount;
} DirectChange;

typedef void (*ChangeObserver)(void *data, const DirectChange *change);

/* The particles and the sound that an effect or a channel keeps on its caster. */
typedef struct LastingCue {
    uint64_t key; /* never 0, and the same for as long as it lasts */
    TnEntity entity;
    TnAsset particles, loop; /* either may be null */
    float angle, length;     /* of a channel's reach, in the plane of TnTransform */
    float height;
} LastingCue;

typedef struct AbilityRulesTable {
    uint32_t size;
    uint32_t reserved;

    /* For `combat`. All but the first two are for an exclusive system of a tick. */
    void (*attach_combat)(TnInstance *self);
    /* Whether the ability system itself sends the damage and healing of effects' `params`. It does
     * in a catalog with triggers, since only a TnBlow can carry the length of their chain. */
    bool (*deals_params)(TnInstance *self);
    /* False if the catalog gives no such number. */
    bool (*blow_number)(TnInstance *self, BlowNumber which, const TnBlow *blow, double *value);
    bool (*roll)(TnInstance *self, double chance);
    /* Returns how much of `amount` the target's shields took. */
    double (*absorb)(TnInstance *self, const TnBlow *blow, double amount);
    /* These two set triggers off, whose effects land in `land_triggered`. */
    void (*struck)(TnInstance *self, const TnBlow *blow, double amount);
    void (*died)(TnInstance *self, TnEntity entity, TnEntity killer);
    void (*land_triggered)(TnInstance *self);

    /* For `tenon sim`. This adds the `rotations` of a map that has other keys too. */
    TnResult (*define_rotations)(TnInstance *self, TnOwner owner, const TnYaml *map,
                                 TnError *error);
    /* The names under a top-level key of the catalog, or for "rotations.NAME" the abilities of that
     * rotation; null past the last. */
    const char *(*name_at)(TnInstance *self, const char *section, uint32_t index);
    void (*observe)(TnInstance *self, ChangeObserver observer, void *data);

    const LastingCue *(*cues)(TnInstance *self, uint32_t *count);
} AbilityRulesTable;

TN_DECLARE_SLOT(AbilityRules, AbilityRulesTable);

/* For `draw` and `sound`: those that the last update found. Their entities may be gone since. */
static inline const LastingCue *lasting_cues(const AbilityRules *rules, uint32_t *count) {
    *count = 0;
    return TN_HAS(rules, cues) ? rules->table->cues(rules->self, count) : NULL;
}

#endif
