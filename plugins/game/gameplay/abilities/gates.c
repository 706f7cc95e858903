/* The gates that a request meets. */
#include "field.h"

#include <math.h>

uint64_t *global_cooldown_of(const Caster *caster) {
    return caster->moment->catalog->one_lock_for_all ? &caster->moment->progress->global_ends
                                                     : &caster->state->global_ends;
}

static bool has_all_tags(const Caster *caster, Names tags) {
    SLICE_EACH(TnName, tag, tags) {
        if (!has_any_tag(caster, (Names){tag, 1})) {
            return false;
        }
    }
    return true;
}

bool is_toggled(const Caster *caster, const AbilityRule *rule) {
    Effects effects = rule->toggle.count ? effects_of(caster) : (Effects){0};
    SLICE_EACH(const Effect, effect, effects) {
        if (names_have(rule->toggle, effect->name)) {
            return true;
        }
    }
    return false;
}

static bool is_next_in_combo(const Caster *caster, const AbilityRule *rule) {
    const Extra *extra = extra_of(caster);
    if (!extra || extra->last_ability.id != rule->follows.id) {
        return false;
    }
    uint64_t window = use_ticks(&(Use){.caster = caster, .rule = rule}, OF_COMBO_WINDOW);
    return caster->moment->now <= after(extra->last_commit, window);
}

TnName combo_step(const Caster *caster, TnName ability) {
    const Catalog *catalog = caster->moment->catalog;
    Grants grants = catalog->has_combos && caster->state ? grants_of(caster) : (Grants){0};
    SLICE_EACH(const Grant, grant, grants) {
        const AbilityRule *rule = catalog_find(catalog, ABILITIES, grant->ability);
        if (rule && rule->follows.id && rule->opener.id == ability.id &&
            is_next_in_combo(caster, rule)) {
            return grant->ability;
        }
    }
    return ability;
}

bool use_can_pay(const Use *use) {
    SLICE_EACH(const Amount, cost, use->rule->cost) {
        const Pool *pool = pool_named(use->caster, cost->name);
        if (!pool || pool_value(use->caster, pool) < use_cost(use, cost) - SLACK) {
            return false;
        }
    }
    return true;
}

Reason use_aim_failure(const Use *use, const TnAim *aim) {
    const AbilityRule *rule = use->rule;
    const TnWorld *world = use->caster->moment->world;
    TnEntity caster = use->caster->entity;
    if (rule->needs_target) {
        if (!is_living_caster(world, aim->target)) {
            return NO_TARGET;
        }
        Seeker seeker = {caster, side_of(world, caster), rule->targets};
        if (!seeker_wants(&seeker, aim->target, side_of(world, aim->target))) {
            return WRONG_TEAM;
        }
    }
    if (rule->range.constant == INFINITY) {
        return REASON_COUNT;
    }
    return heading_of(world, caster, aim).gap > use_range(use) ? OUT_OF_RANGE : REASON_COUNT;
}

/* REASON_COUNT if all pass. A toggle can always be switched off. */
static Reason first_stock_failure(const Use *use, const TnAim *aim) {
    const Caster *caster = use->caster;
    const AbilityRule *rule = use->rule;
    const Grant *grant = rule && caster->state ? grant_named(caster, rule->entry.name) : NULL;
    if (!grant) {
        return NOT_GRANTED;
    }
    if (is_toggled(caster, rule)) {
        return REASON_COUNT;
    }
    if (has_any_tag(caster, rule->blocked_by)) {
        return BLOCKED;
    }
    if (!has_all_tags(caster, rule->requires)) {
        return MISSING_TAG;
    }
    if (caster->state->cast.ability.id) {
        return CASTING;
    }
    if (rule->global_cooldown && *global_cooldown_of(caster) > caster->moment->now) {
        return GLOBAL_COOLDOWN;
    }
    if (timer_left(caster, grant->cooldown) > 0) {
        return COOLDOWN;
    }
    if (grant->charges == 0) {
        return NO_CHARGES;
    }
    if (!use_can_pay(use)) {
        return COST;
    }
    if (rule->follows.id && !is_next_in_combo(caster, rule)) {
        return NO_COMBO;
    }
    return use_aim_failure(use, aim);
}

TnName cast_refusal(const Caster *caster, const TnWorld *view, TnName ability, const TnAim *aim,
                    const Arguments *arguments) {
    ability = combo_step(caster, ability);
    Use use = {caster, catalog_find(caster->moment->catalog, ABILITIES, ability), aim->target,
               arguments};
    Reason failure = first_stock_failure(&use, aim);
    if (failure != REASON_COUNT) {
        return caster->moment->abilities->reasons[failure];
    }
    const Abilities *abilities = caster->moment->abilities;
    TnCastFact cast = {.caster = caster->entity, .ability = ability, .aim = *aim};
    SLICE_EACH(const Gate, gate, abilities->gates) {
        tn_host_enter(abilities->host, gate->owner, "an ability gate");
        bool passes = gate->passes(gate->instance, view, &cast);
        tn_host_leave(abilities->host);
        if (!passes) {
            return gate->reason;
        }
    }
    return (TnName){0};
}
