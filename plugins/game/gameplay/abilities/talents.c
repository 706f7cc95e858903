/* An ability's numbers as they are for one caster: its formula, and then its effects' adjustments,
 * which add up as a stat's modifiers do. */
#include "invariant.h"
#include "numbers.h"

#include <math.h>

enum { MOST_CHARGES = 1000000000 };

static bool applies(const Adjustment *adjustment, const AbilityRule *rule, Aspect aspect,
                    TnName key) {
    bool follows_cooldown =
        aspect == OF_RECHARGE && rule->recharges_as_it_cools && adjustment->aspect == OF_COOLDOWN;
    if ((adjustment->aspect != aspect && !follows_cooldown) ||
        (adjustment->key.id && adjustment->key.id != key.id)) {
        return false;
    }
    if (adjustment->ability.id) {
        return adjustment->ability.id == rule->entry.name.id;
    }
    return !adjustment->tag.id || names_have(rule->tags, adjustment->tag);
}

static double adjusted(const Use *use, Aspect aspect, TnName key, double base) {
    const Caster *caster = use->caster;
    if (!use->rule->adjusted || !caster->state || isinf(base)) {
        return base;
    }
    StatSum sum = {.base = base, .factor = 1};
    Effects effects = effects_of(caster);
    SLICE_EACH(const Effect, effect, effects) {
        const EffectRule *rule = catalog_find(caster->moment->catalog, EFFECTS, effect->name);
        for (uint32_t i = 0; rule && i < rule->adjustments.count; i++) {
            const Adjustment *adjustment = &rule->adjustments.items[i];
            if (applies(adjustment, use->rule, aspect, key)) {
                sum_add_terms(&sum, &adjustment->terms, results_of(caster, effect), effect->stacks);
            }
        }
    }
    return sum_total(&sum);
}

static Level *level_entry(const Caster *caster, TnName ability) {
    const Extra *extra = extra_of(caster);
    uint32_t count = 0;
    Level *levels =
        extra ? TN_LIST_ITEMS(caster->moment->world, extra->levels, Level, &count) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (levels[i].ability.id == ability.id) {
            return &levels[i];
        }
    }
    return NULL;
}

void level_set(const Caster *caster, TnName ability, double level) {
    Extra *extra = extra_of(caster);
    Level *entry = level_entry(caster, ability);
    if (extra && !entry) {
        entry = LIST_APPEND(caster->moment->world, &extra->levels, Level);
    }
    if (entry) {
        *entry = (Level){ability, fmin(level, LARGEST_RESULT)};
    }
}

Cause cause_of_use(const Use *use) {
    Cause cause = {.ability = use->rule->entry.name};
    cause.arguments = use->arguments ? *use->arguments : (Arguments){0};
    const double *passed = argument_named(use->arguments, (TnName){tn_hash("level")});
    const Level *own = level_entry(use->caster, cause.ability);
    double level = own ? own->level : 1;
    cause.level = passed ? *passed : adjusted(use, OF_LEVEL, (TnName){0}, level);
    return cause;
}

/* The roll is the same all through a tick, so a cost that passed the gate is the one paid. */
Scope scope_of_use(const Use *use, const Cause *cause) {
    const Caster *caster = use->caster;
    return (Scope){caster, caster->entity, use->target, cause,
                   .roll = caster->state ? caster->state->order : 0};
}

double use_number(const Use *use, Aspect aspect, TnName key, Number number) {
    double base = number.constant;
    if (number.formula) {
        Cause cause = cause_of_use(use);
        Scope scope = scope_of_use(use, &cause);
        base = scope_run(&scope, number.formula);
    }
    return adjusted(use, aspect, key, base);
}

uint64_t use_varying_ticks(const Use *use, Aspect time) {
    INVARIANT((int)time < TIME_COUNT);
    const AbilityRule *rule = use->rule;
    bool is_span = time >= OF_CHANNEL_DURATION;
    if (is_span && !rule->ticks[time]) {
        return 0;
    }
    bool follows_cooldown = time == OF_RECHARGE && rule->recharges_as_it_cools;
    Number seconds = rule->seconds[follows_cooldown ? OF_COOLDOWN : time];
    uint64_t ticks =
        ticks_of(use->caster->moment->abilities->host, use_number(use, time, (TnName){0}, seconds));
    return is_span && !ticks ? 1 : ticks;
}

uint32_t use_charges(const Use *use) {
    if (!use->rule->adjusted) {
        return use->rule->charges;
    }
    double charges = adjusted(use, OF_CHARGES, (TnName){0}, use->rule->charges);
    return (uint32_t)fmin(fmax(charges + SLACK, 1), MOST_CHARGES);
}

/* Only a cost that the catalog writes as a negative number fills its pool. */
double use_cost(const Use *use, const Amount *cost) {
    if (!use->rule->has_formulas && !use->rule->adjusted) {
        return cost->number.constant;
    }
    double amount = use_number(use, OF_COST, cost->name, cost->number);
    return cost->number.constant < 0 ? amount : fmax(amount, 0);
}
