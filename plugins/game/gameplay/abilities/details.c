/* What an effect's instance keeps beside its stacks and times. */
#include "invariant.h"
#include "numbers.h"

#include <math.h>

Details details_of(const Caster *target) {
    const Extra *extra = extra_of(target);
    Details details = {0};
    if (extra) {
        details.items =
            TN_LIST_ITEMS(target->moment->world, extra->details, Detail, &details.count);
    }
    return details;
}

Detail *detail_of(const Caster *target, const Effect *effect) {
    Details details = details_of(target);
    size_t place = details.count ? (size_t)(effect - effects_of(target).items) : 0;
    return place < details.count ? &details.items[place] : NULL;
}

void details_resize(const Caster *target, uint32_t count) {
    Extra *extra = extra_of(target);
    if (extra) {
        TN_LIST_RESIZE(target->moment->world, &extra->details, Detail, count);
    }
}

Results results_of(const Caster *target, const Effect *effect) {
    const Detail *detail = detail_of(target, effect);
    Results results = {0};
    if (detail) {
        results.items =
            TN_LIST_ITEMS(target->moment->world, detail->results, double, &results.count);
    }
    return results;
}

static Scope scope_for(const Caster *target, const EffectRule *rule, const Effect *effect,
                       const Cause *cause) {
    return (Scope){target, effect->source, target->entity,           cause,
                   rule,   effect->stacks, next_roll(target->moment)};
}

Scope scope_of_instance(const Caster *target, const EffectRule *rule, const Effect *effect) {
    const Detail *detail = detail_of(target, effect);
    return scope_for(target, rule, effect, detail ? &detail->cause : &no_cause);
}

Results effect_work_out(const Caster *target, const EffectRule *rule, const Effect *effect,
                        const Cause *cause, double *room) {
    INVARIANT(rule->formulas.count <= MOST_EFFECT_FORMULAS);
    Scope scope = scope_for(target, rule, effect, cause);
    for (uint32_t slot = 0; slot < rule->formulas.count; slot++) {
        room[slot] = scope_run(&scope, rule->formulas.items[slot]);
    }
    return (Results){room, rule->formulas.count};
}

uint64_t effect_ticks(const Moment *moment, Results results, uint64_t ticks, Number seconds) {
    if (!seconds.formula) {
        return ticks;
    }
    double kept = fmin(result_of(results, seconds), LONGEST_SECONDS);
    ticks = ticks_of(moment->abilities->host, kept);
    return ticks ? ticks : 1;
}

static void keep_results(const Moment *moment, Detail *detail, Results results) {
    if (results.count || detail->results.id) {
        double *kept = TN_LIST_RESIZE(moment->world, &detail->results, double, results.count);
        if (kept && results.count) {
            memcpy(kept, results.items, results.count * sizeof *kept);
        }
    }
}

void detail_record(const Caster *target, const EffectRule *rule, const Effect *effect,
                   const Cause *cause, Results results) {
    Detail *detail = detail_of(target, effect);
    if (detail) {
        detail->cause = *cause;
        detail->absorb = fmax(result_of(results, rule->absorb), 0) * effect->stacks;
        keep_results(target->moment, detail, results);
    }
}

bool detail_refresh(const Caster *target, const EffectRule *rule, const Effect *effect) {
    Detail *detail = detail_of(target, effect);
    if (!detail || (effect->source.id && !tn_alive(target->moment->world, effect->source))) {
        return false;
    }
    double room[MOST_EFFECT_FORMULAS];
    Results fresh = effect_work_out(target, rule, effect, &detail->cause, room);
    Results old = results_of(target, effect);
    bool changed = old.count != fresh.count;
    for (uint32_t i = 0; i < fresh.count && !changed; i++) {
        changed = old.items[i] != fresh.items[i];
    }
    keep_results(target->moment, detail, fresh);
    return changed;
}

/* The slots of the old catalog mean nothing in the new, so all are worked out again. */
void details_follow_catalog(const Caster *target) {
    const Moment *moment = target->moment;
    uint32_t known = details_of(target).count;
    Effects effects = effects_of(target);
    details_resize(target, effects.count);
    Details details = details_of(target);
    for (uint32_t i = 0; i < details.count && i < effects.count; i++) {
        const Effect *effect = &effects.items[i];
        const EffectRule *rule = catalog_find(moment->catalog, EFFECTS, effect->name);
        Detail *detail = &details.items[i];
        if (!rule) {
            continue;
        }
        Cause cause = i < known ? detail->cause : no_cause;
        double left = detail->absorb > 0 ? detail->absorb : INFINITY;
        double room[MOST_EFFECT_FORMULAS];
        detail_record(target, rule, effect, &cause,
                      effect_work_out(target, rule, effect, &cause, room));
        detail->absorb = fmin(detail->absorb, left);
    }
}
