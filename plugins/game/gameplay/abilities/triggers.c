/* Effects that set off others. A trigger that fires is queued, and its effects land when the step
 * that fired it is done, so that no list changes under the pass that reads it. */
#include "field.h"

#include <tenon/log.h>

enum { LONGEST_CHAIN = 8, MOST_FIRINGS = 100000 };

static void warn_once(const Moment *moment, const EffectRule *rule, const char *what, int limit) {
    Abilities *abilities = moment->abilities;
    uint64_t key = (rule->entry.name.id + SECTION_COUNT + (uint64_t)limit) * 2 + 1;
    if (!map_get(&abilities->warned, key)) {
        moment_has_memory(moment, map_put(&abilities->warned, key, 1));
        tn_log(abilities->host, TN_LOG_WARNING,
               "a trigger of the effect \"%s\" did not fire: at most %d fire %s; give it a "
               "`cooldown` or an `if`",
               tn_name_text(abilities->host, rule->entry.name), limit, what);
    }
}

static bool is_within_bounds(const Moment *moment, const EffectRule *rule, uint32_t chain) {
    if (chain >= LONGEST_CHAIN) {
        warn_once(moment, rule, "in one chain", LONGEST_CHAIN);
        return false;
    }
    if (moment->abilities->firings.count >= MOST_FIRINGS) {
        warn_once(moment, rule, "in one step of a tick", MOST_FIRINGS);
        return false;
    }
    return true;
}

static bool matches(const Trigger *trigger, const EffectRule *rule, const Incident *incident) {
    bool is_own_doing =
        incident->occasion >= ON_CAST && incident->trigger.id == rule->entry.name.id;
    return trigger->occasion == incident->occasion && !is_own_doing &&
           (!trigger->ability.id || trigger->ability.id == incident->ability.id) &&
           (!trigger->damage_type.id || trigger->damage_type.id == incident->damage_type.id);
}

static void pass_damage(const Moment *moment, Arguments *arguments, double damage) {
    TnName name = moment->abilities->damage_name;
    uint32_t place = 0;
    while (place + 1 < TN_MAX_ARGUMENTS && arguments->names[place].id &&
           arguments->names[place].id != name.id) {
        place++;
    }
    arguments->names[place] = name;
    arguments->values[place] = damage;
}

static void try_trigger(const Caster *bearer, const EffectRule *rule, const Effect *effect,
                        uint32_t index, const Incident *incident) {
    const Moment *moment = bearer->moment;
    const Trigger *trigger = &rule->triggers.items[index];
    Detail *detail = detail_of(bearer, effect);
    uint64_t *ready =
        detail ? TN_LIST_RESIZE(moment->world, &detail->ready, uint64_t, rule->triggers.count)
               : NULL;
    if (!ready || ready[index] > moment->now) {
        return;
    }
    bool of_instance = incident->occasion < ON_CAST;
    Firing firing = {.trigger = trigger,
                     .rule = rule,
                     .bearer = bearer->entity,
                     .other = incident->other,
                     .source = of_instance ? effect->source : bearer->entity,
                     .instance_source = effect->source,
                     .stacks = effect->stacks,
                     .cause = detail->cause};
    firing.cause.trigger = rule->entry.name;
    firing.cause.chain = incident->chain + 1;
    if (incident->damage > 0) {
        pass_damage(moment, &firing.cause.arguments, incident->damage);
    }
    Scope scope = {bearer, effect->source, incident->other,  &firing.cause,
                   rule,   effect->stacks, next_roll(moment)};
    if (!condition_holds(&scope, trigger->condition) ||
        !is_within_bounds(moment, rule, incident->chain)) {
        return;
    }
    uint64_t pause = ticks_of(moment->abilities->host, number_in(&scope, trigger->cooldown));
    ready[index] = after(moment->now, trigger->consumes && !pause ? 1 : pause);
    moment_has_memory(moment, ARRAY_PUSH(moment->abilities->firings, firing));
}

void triggers_fire_instance(const Caster *bearer, const EffectRule *rule, const Effect *effect,
                            const Incident *incident) {
    for (uint32_t i = 0; i < rule->triggers.count; i++) {
        if (matches(&rule->triggers.items[i], rule, incident)) {
            try_trigger(bearer, rule, effect, i, incident);
        }
    }
}

void triggers_fire(const Moment *moment, TnEntity entity, const Incident *incident) {
    bool is_heard = moment->catalog->occasions & 1U << incident->occasion;
    Caster bearer = is_heard ? caster_of(moment, entity) : (Caster){0};
    Effects effects = bearer.state ? effects_of(&bearer) : (Effects){0};
    SLICE_EACH(const Effect, effect, effects) {
        const EffectRule *rule = catalog_find(moment->catalog, EFFECTS, effect->name);
        if (rule) {
            triggers_fire_instance(&bearer, rule, effect, incident);
        }
    }
}

/* An area takes its sides from the source, so that a poison which bursts hurts the bearer's allies
 * and not the poisoner's. */
static void land_around(const Caster *bearer, const Firing *firing) {
    const Moment *moment = bearer->moment;
    const Payload *payload = &firing->trigger->payload;
    Scope scope = {bearer,       firing->instance_source, firing->other,    &firing->cause,
                   firing->rule, firing->stacks,          next_roll(moment)};
    Heading heading = heading_of(moment->world, firing->bearer, &(TnAim){.target = firing->other});
    TnEntity judge = tn_alive(moment->world, firing->source) ? firing->source : firing->bearer;
    Seeker seeker = {firing->bearer, side_of(moment->world, judge), payload->area->targets};
    if (judge.id != firing->source.id && seeker.targets <= ALLIES) {
        /* With its source gone, the bearer is taken for an enemy of that source. */
        seeker.targets = seeker.targets == ENEMIES ? ALLIES : ENEMIES;
    }
    crowd_find_in_area(moment, &seeker, payload->area, extent_in(&scope, payload->area),
                       payload->area->at_aim ? heading.to : heading.from, heading.direction);
    crowd_land(moment, payload->on_target, firing->source, &firing->cause);
}

static void land_firing(const Moment *moment, const Firing *firing) {
    const Payload *payload = &firing->trigger->payload;
    Caster bearer = caster_of(moment, firing->bearer);
    Caster other = caster_of(moment, firing->other);
    if (!bearer.state) {
        return;
    }
    if (firing->trigger->consumes) {
        effect_remove_instance(&bearer, firing->rule, firing->instance_source);
    }
    effects_land(&bearer, payload->on_self, firing->source, &firing->cause);
    if (payload->area) {
        land_around(&bearer, firing);
    } else if (other.state) {
        effects_land(&other, payload->on_target, firing->source, &firing->cause);
    }
}

void triggers_land(const Moment *moment) {
    Abilities *abilities = moment->abilities;
    for (uint32_t i = 0; i < abilities->firings.count; i++) {
        Firing firing = abilities->firings.items[i]; /* a copy, as landing may queue more */
        land_firing(moment, &firing);
    }
    abilities->firings.count = 0;
}
