/* What an effect does as it lands and as each period ends: it changes pools, and sends blows. */
#include "numbers.h"

static void send_blow(const Caster *target, TnBlow blow, double amount, bool heals) {
    if (amount > 0) {
        blow.amount = amount;
        blow.heals = heals;
        blow.type = heals ? (TnName){0} : blow.type;
        tn_send(target->moment->world, TN_ID(TnBlow), &blow, 1);
    }
}

/* The combat plugin itself deals the rest of its four parameters: see `deals_params`. */
static double dealt_param(const Caster *target, const EffectRule *rule, Results results,
                          const char *name) {
    const Amount *param = amount_named(rule->params, (TnName){tn_hash(name)});
    bool is_ours = param && (param->number.formula || target->moment->catalog->occasions);
    return is_ours ? result_of(results, param->number) : 0;
}

static void strike(const Caster *target, const EffectRule *rule, const Effect *effect,
                   const Cause *cause, Results results, bool periodic) {
    double times = periodic ? effect->stacks : 1;
    TnBlow blow = {.target = target->entity,
                   .source = effect->source,
                   .effect = effect->name,
                   .ability = cause->ability,
                   .trigger = cause->trigger,
                   .chain = cause->chain};
    const char *damage = periodic ? "damage_per_period" : "damage";
    const char *healing = periodic ? "healing_per_period" : "healing";
    send_blow(target, blow, dealt_param(target, rule, results, damage) * times, false);
    send_blow(target, blow, dealt_param(target, rule, results, healing) * times, true);
    if (periodic || !rule->period) {
        blow.type = rule->damage_type;
        send_blow(target, blow, result_of(results, rule->damage) * times, false);
        send_blow(target, blow, result_of(results, rule->healing) * times, true);
    }
}

void effect_act(const Caster *target, const EffectRule *rule, const Effect *effect,
                const Cause *cause, Results results, bool periodic) {
    const Abilities *abilities = target->moment->abilities;
    double times = periodic ? effect->stacks : 1;
    for (uint32_t i = 0; i < rule->change.count && (periodic || !rule->period); i++) {
        const Amount *change = &rule->change.items[i];
        double amount = result_of(results, change->number) * times;
        double moved = pool_change(target, change->name, amount, effect->source);
        if (abilities->observer) {
            DirectChange seen = {target->entity, effect->source, effect->name, change->name, moved};
            abilities->observer(abilities->observer_data, &seen);
        }
    }
    if (rule->strikes) {
        strike(target, rule, effect, cause, results, periodic);
    }
}
