/* Granted abilities, with their cooldowns and charges. */
#include "numbers.h"

#include <math.h>

Grant *grant_named(const Caster *caster, TnName ability) {
    Grants grants = grants_of(caster);
    SLICE_EACH(Grant, grant, grants) {
        if (grant->ability.id == ability.id) {
            return grant;
        }
    }
    return NULL;
}

static const AbilityRule *rule_of(const Caster *caster, const Grant *grant) {
    return catalog_find(caster->moment->catalog, ABILITIES, grant->ability);
}

static uint32_t most_charges(const Caster *caster, const AbilityRule *rule) {
    return use_charges(&(Use){.caster = caster, .rule = rule});
}

static double time_of(const Caster *caster, const AbilityRule *rule, Aspect time) {
    return (double)use_ticks(&(Use){.caster = caster, .rule = rule}, time);
}

static double less(double timer, double ticks) {
    return timer - ticks > SLACK ? timer - ticks : 0;
}

static double ticks_lost(const Caster *caster) {
    return (double)(caster->moment->now - caster->state->timers_at) * caster->state->cooldown_rate;
}

double timer_left(const Caster *caster, double timer) {
    return less(timer, ticks_lost(caster));
}

static void restore_charge(const Caster *caster, Grant *grant) {
    const AbilityRule *rule = rule_of(caster, grant);
    if (rule) {
        uint32_t most = most_charges(caster, rule);
        grant->charges += grant->charges < most;
        grant->recharge = grant->charges < most ? time_of(caster, rule, OF_RECHARGE) : 0;
        /* A formula may have made the recharge 0, and no timer would then bring the rest. */
        grant->charges = grant->recharge > 0 || grant->charges > most ? grant->charges : most;
        TN_SEND(caster->moment->world, TnChargeRestored, .caster = caster->entity,
                .ability = grant->ability);
    }
}

static void run_down(const Caster *caster, Grant *grant, double ticks) {
    grant->cooldown = less(grant->cooldown, ticks);
    if (grant->recharge > 0) {
        grant->recharge = less(grant->recharge, ticks);
        if (grant->recharge == 0) {
            restore_charge(caster, grant);
        }
    }
}

/* A caster wakes on the tick that a recharge ends, so no timer ends twice in one catching up. */
void timers_catch_up(const Caster *caster) {
    double ticks = ticks_lost(caster);
    Grants grants = grants_of(caster);
    SLICE_EACH(Grant, grant, grants) {
        run_down(caster, grant, ticks);
    }
    caster->state->timers_at = caster->moment->now;
}

void timers_schedule(const Caster *caster) {
    double soonest = INFINITY;
    Grants grants = grants_of(caster);
    SLICE_EACH(const Grant, grant, grants) {
        soonest = grant->recharge > 0 && grant->recharge < soonest ? grant->recharge : soonest;
    }
    CasterState *state = caster->state;
    double ticks = ceil((soonest - SLACK) / state->cooldown_rate);
    state->recharge_due =
        ticks < 1e18 ? state->timers_at + (ticks > 1 ? (uint64_t)ticks : 1) : NEVER;
    caster_schedule(caster);
}

void timers_start(const Use *use) {
    const Caster *caster = use->caster;
    const AbilityRule *ability = use->rule;
    timers_catch_up(caster);
    Grants grants = grants_of(caster);
    SLICE_EACH(Grant, grant, grants) {
        if (grant->ability.id == ability->entry.name.id) {
            uint64_t recharge = use_ticks(use, OF_RECHARGE);
            grant->cooldown = (double)use_ticks(use, OF_COOLDOWN);
            grant->charges -= recharge && grant->charges;
            grant->recharge = grant->recharge > 0 ? grant->recharge : (double)recharge;
        } else if (ability->cooldown_group.id) {
            const AbilityRule *other = rule_of(caster, grant);
            if (other && other->cooldown_group.id == ability->cooldown_group.id) {
                grant->cooldown = time_of(caster, other, OF_COOLDOWN);
            }
        }
    }
    timers_schedule(caster);
}

void timers_shorten(const Caster *caster, TnName ability, double ticks) {
    timers_catch_up(caster);
    Grants grants = grants_of(caster);
    SLICE_EACH(Grant, grant, grants) {
        if (!ability.id || grant->ability.id == ability.id) {
            run_down(caster, grant, ticks);
        }
    }
    timers_schedule(caster);
}

void timers_reset(const Caster *caster, TnName ability) {
    Grants grants = grants_of(caster);
    SLICE_EACH(Grant, grant, grants) {
        const AbilityRule *rule = rule_of(caster, grant);
        if (rule && (!ability.id || grant->ability.id == ability.id)) {
            *grant = (Grant){.ability = grant->ability, .charges = most_charges(caster, rule)};
        }
    }
    timers_schedule(caster);
}

/* A grant whose ability has left the catalog stays, unusable, in case the ability returns. */
void timers_follow_catalog(const Caster *caster) {
    timers_catch_up(caster);
    Grants grants = grants_of(caster);
    SLICE_EACH(Grant, grant, grants) {
        const AbilityRule *rule = rule_of(caster, grant);
        if (!rule) {
            continue;
        }
        uint32_t most = most_charges(caster, rule);
        double recharge = grant->charges < most ? time_of(caster, rule, OF_RECHARGE) : 0;
        if (recharge == 0) {
            grant->charges = most;
            grant->recharge = 0;
        } else if (grant->recharge == 0) {
            grant->recharge = recharge;
        }
    }
    timers_schedule(caster);
}

void grant_add(const Caster *caster, const AbilityRule *ability) {
    if (grant_named(caster, ability->entry.name)) {
        return;
    }
    uint32_t count = grants_of(caster).count;
    Grant *grants = TN_LIST_RESIZE(caster->moment->world, &caster->state->grants, Grant, count + 1);
    if (grants) {
        grants[count] =
            (Grant){.ability = ability->entry.name, .charges = most_charges(caster, ability)};
    }
}

void grant_remove(const Caster *caster, TnName ability) {
    Grant *grant = grant_named(caster, ability);
    if (grant) {
        Grants grants = grants_of(caster);
        memmove(grant, grant + 1,
                (size_t)(grants.items + grants.count - grant - 1) * sizeof *grant);
        TN_LIST_RESIZE(caster->moment->world, &caster->state->grants, Grant, grants.count - 1);
        timers_schedule(caster);
    }
}
