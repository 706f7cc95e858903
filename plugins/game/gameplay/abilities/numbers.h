/* Working out the catalog's numbers for one caster. */
#ifndef GAMEPLAY_NUMBERS_H
#define GAMEPLAY_NUMBERS_H

#include "caster.h"

/* All that a formula can read. */
typedef struct Scope {
    const Caster *owner;
    TnEntity source, target;
    const Cause *cause;
    const EffectRule *effect; /* whose `params` come before those of the cause's ability; or null */
    uint32_t stacks;
    uint64_t roll; /* makes its chances differ from those of other scopes in this tick */
} Scope;

/* What an instance keeps of its effect's formulas. */
typedef SLICE(const double) Results;

/* That of an effect which nothing in particular landed. */
extern const Cause no_cause;

/* scope.c */
double scope_run(const Scope *scope, const Formula *formula);
/* A new `roll` each time that a tick asks, and 0 for a read. */
uint64_t next_roll(const Moment *moment);
bool chance_holds(const Moment *moment, uint64_t roll, double odds);
/* Null if there is none of that name. */
const double *argument_named(const Arguments *arguments, TnName name);

static inline double number_in(const Scope *scope, Number number) {
    return number.formula ? scope_run(scope, number.formula) : number.constant;
}

/* True if there is no condition. */
static inline bool condition_holds(const Scope *scope, const Formula *condition) {
    return !condition || scope_run(scope, condition) != 0;
}

static inline double result_of(Results results, Number number) {
    bool is_kept = number.formula && number.formula->slot < results.count;
    return is_kept ? results.items[number.formula->slot] : number.constant;
}

/* One use of an ability. */
typedef struct Use {
    const Caster *caster;
    const AbilityRule *rule;
    TnEntity target;
    const Arguments *arguments; /* may be null */
} Use;

/* talents.c: an ability's numbers, after formulas and adjustments. */
Cause cause_of_use(const Use *use);
/* The scope of the ability's own formulas. `cause` must outlive it. */
Scope scope_of_use(const Use *use, const Cause *cause);
double use_number(const Use *use, Aspect aspect, TnName key, Number number);
uint64_t use_varying_ticks(const Use *use, Aspect time);
uint32_t use_charges(const Use *use);
double use_cost(const Use *use, const Amount *cost);
void level_set(const Caster *caster, TnName ability, double level);

static inline uint64_t use_ticks(const Use *use, Aspect time) {
    bool varies = use->rule->has_formulas || use->rule->adjusted || time == OF_COMBO_WINDOW;
    return varies ? use_varying_ticks(use, time) : use->rule->ticks[time];
}

static inline double use_range(const Use *use) {
    return use_number(use, OF_RANGE, (TnName){0}, use->rule->range);
}

/* details.c: what an effect's instance keeps beside its stacks and times. */
Results results_of(const Caster *target, const Effect *effect);
/* Works out the effect's formulas into `room`, which holds MOST_EFFECT_FORMULAS. */
Results effect_work_out(const Caster *target, const EffectRule *rule, const Effect *effect,
                        const Cause *cause, double *room);
/* An effect's duration or period. `ticks` and `seconds` are its rule's. */
uint64_t effect_ticks(const Moment *moment, Results results, uint64_t ticks, Number seconds);
Scope scope_of_instance(const Caster *target, const EffectRule *rule, const Effect *effect);
/* Keeps what a landing has worked out. */
void detail_record(const Caster *target, const EffectRule *rule, const Effect *effect,
                   const Cause *cause, Results results);
/* Works the results out again, unless the source is gone. Returns whether any changed. */
bool detail_refresh(const Caster *target, const EffectRule *rule, const Effect *effect);
void details_follow_catalog(const Caster *target);

/* deeds.c: the changes, damage and healing of a landing, or with `periodic` of a period. */
void effect_act(const Caster *target, const EffectRule *rule, const Effect *effect,
                const Cause *cause, Results results, bool periodic);

/* pools.c */
void sum_add_terms(StatSum *sum, const Terms *terms, Results results, uint32_t stacks);
double sum_total(const StatSum *sum);

/* gates.c */
bool use_can_pay(const Use *use);
/* Why the target or the point is not one for this ability, or REASON_COUNT. */
Reason use_aim_failure(const Use *use, const TnAim *aim);

/* timers.c */
void timers_start(const Use *use);

#endif
