/* What the names in a formula stand for in a running game. */
#include "numbers.h"

#include <math.h>
#include <tenon/time.h>

const Cause no_cause = {.level = 1};

uint64_t next_roll(const Moment *moment) {
    return moment->access == TN_ACCESS_WRITE ? ~++moment->abilities->rolls : 0;
}

/* The finaliser of SplitMix64. */
static uint64_t stir(uint64_t state, uint64_t value) {
    state = (state ^ value) + UINT64_C(0x9e3779b97f4a7c15);
    state = (state ^ state >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    state = (state ^ state >> 27) * UINT64_C(0x94d049bb133111eb);
    return state ^ state >> 31;
}

/* `tn_random` goes by entity ids and by the system that asks. This does not, so a read agrees with
 * the tick, and a scenario with the game that it stands for. */
bool chance_holds(const Moment *moment, uint64_t roll, double odds) {
    uint64_t seed = tn_ecs_info(moment->abilities->ecs).seed;
    uint64_t bits = stir(stir(stir(0, seed), moment->now), roll);
    return (double)(bits >> 11) * 0x1p-53 < odds;
}

const double *argument_named(const Arguments *arguments, TnName name) {
    for (uint32_t i = 0; arguments && i < TN_MAX_ARGUMENTS; i++) {
        if (arguments->names[i].id == name.id) {
            return &arguments->values[i];
        }
    }
    return NULL;
}

/* The owner is taken as it is given, since one that is being made is not yet in the world. */
static Caster party_of(const Scope *scope, Party party) {
    TnEntity entity = party == SOURCE ? scope->source : scope->target;
    bool is_owner = party == OWNER || entity.id == scope->owner->entity.id;
    return is_owner ? *scope->owner : caster_of(scope->owner->moment, entity);
}

static double effect_value(const Caster *caster, const Op *op) {
    const Moment *moment = caster->moment;
    double stacks = 0;
    uint64_t ends = moment->now;
    Effects effects = effects_of(caster);
    SLICE_EACH(const Effect, effect, effects) {
        if (effect->name.id == op->name.id) {
            stacks += effect->stacks;
            ends = effect->ends > ends ? effect->ends : ends;
        }
    }
    if (op->code == OP_EFFECT_STACKS) {
        return stacks;
    }
    double rate = tn_time(moment->abilities->host)->tick_rate;
    return ends == NEVER ? INFINITY : (double)(ends - moment->now) / rate;
}

static double caster_value(const Caster *caster, const Op *op) {
    if (op->code == OP_STAT) {
        const Stat *stat = stat_named(caster, op->name);
        return stat ? stat->value : 0;
    }
    if (op->code == OP_POOL || op->code == OP_POOL_MAX) {
        const Pool *pool = pool_named(caster, op->name);
        if (!pool) {
            return 0;
        }
        return op->code == OP_POOL ? pool_value(caster, pool) : pool->max;
    }
    return op->code == OP_HAS_TAG ? tag_count(caster, op->name) > 0 : effect_value(caster, op);
}

/* A parameter's own formula reads no parameter, so this goes no deeper. */
static double param_value(const Scope *scope, TnName name) {
    const Amount *own = scope->effect ? amount_named(scope->effect->params, name) : NULL;
    if (own) {
        return number_in(scope, own->number);
    }
    const Catalog *catalog = scope->owner->moment->catalog;
    const AbilityRule *rule = catalog_find(catalog, ABILITIES, scope->cause->ability);
    const Amount *param = rule ? amount_named(rule->params, name) : NULL;
    if (!param) {
        return 0;
    }
    Caster caster = party_of(scope, SOURCE);
    Use use = {&caster, rule, scope->target, &scope->cause->arguments};
    return use_number(&use, OF_PARAM, name, param->number);
}

static double input(const void *data, const Formula *formula, const Op *op, double operand) {
    const Scope *scope = data;
    switch (op->code) {
    case OP_STACKS:
        return scope->stacks;
    case OP_LEVEL:
        return scope->cause->level;
    case OP_ARGUMENT: {
        const double *argument = argument_named(&scope->cause->arguments, op->name);
        return argument ? *argument : 0;
    }
    case OP_PARAM:
        return param_value(scope, op->name);
    case OP_CHANCE:
        return chance_holds(scope->owner->moment,
                            stir(stir(formula->salt, op->column), scope->roll), operand);
    default: {
        Caster caster = party_of(scope, op->party);
        return caster.state ? caster_value(&caster, op) : 0;
    }
    }
}

double scope_run(const Scope *scope, const Formula *formula) {
    return formula_run(scope->owner->moment->abilities->host, formula, input, scope);
}
