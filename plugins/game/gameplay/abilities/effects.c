/* Effects: landing, periods, expiry and tags.
 *
 * Working out a target's stats takes a pass over all its effects. Where many come or go together,
 * that is done once, after the last. Only a stat that acts at once, as a pool's max does by
 * clamping, must be worked out after each. */
#include "field.h"

static const EffectRule *rule_of(const Caster *target, const Effect *effect) {
    return catalog_find(target->moment->catalog, EFFECTS, effect->name);
}

static void tell(const Caster *target, TnTypeId message, const Effect *effect) {
    TnEffectFact fact = {target->entity, effect->source, effect->name, effect->stacks};
    tn_send(target->moment->world, message, &fact, 1);
}

static bool grants_any(const EffectRule *rule, Names tags) {
    SLICE_EACH(const TnName, tag, tags) {
        if (rule && names_have(rule->tags, *tag)) {
            return true;
        }
    }
    return false;
}

uint32_t tag_count(const Caster *caster, TnName tag) {
    uint32_t count = 0;
    Effects effects = effects_of(caster);
    SLICE_EACH(const Effect, effect, effects) {
        count += grants_any(rule_of(caster, effect), (Names){&tag, 1});
    }
    return count;
}

bool has_any_tag(const Caster *caster, Names tags) {
    Effects effects = tags.count ? effects_of(caster) : (Effects){0};
    SLICE_EACH(const Effect, effect, effects) {
        if (grants_any(rule_of(caster, effect), tags)) {
            return true;
        }
    }
    return false;
}

static void schedule(const Caster *target, Effects effects) {
    uint64_t due = NEVER;
    SLICE_EACH(const Effect, effect, effects) {
        due = earlier(due, earlier(effect->ends, effect->next_period));
    }
    for (uint32_t i = 0; target->moment->catalog->watches && i < effects.count; i++) {
        const EffectRule *rule = rule_of(target, &effects.items[i]);
        due = rule && rule->watched ? earlier(due, target->moment->now + 1) : due;
    }
    target->state->effects_due = due;
    caster_schedule(target);
}

static void stacks_changed(const Caster *target, const EffectRule *rule, bool *stats_stale) {
    if (rule && rule->acts_at_once) {
        stats_derive(target);
    } else if (rule && rule->modifiers.count) {
        *stats_stale = true;
    }
}

/* A pass over a target's effects in which some end. Those leave gaps, which are closed after it. */
typedef struct Sweep {
    const Caster *target;
    Effects effects;
    bool has_gaps, stats_stale;
} Sweep;

static Sweep sweep_begin(const Caster *target) {
    return (Sweep){.target = target, .effects = effects_of(target)};
}

static void end(Sweep *sweep, Effect *effect, TnTypeId message) {
    effect->stacks = 0;
    tell(sweep->target, message, effect);
    effect->name.id = 0;
    sweep->has_gaps = true;
}

static void remove_one(Sweep *sweep, Effect *effect) {
    const EffectRule *rule = rule_of(sweep->target, effect);
    end(sweep, effect, TN_ID(TnEffectRemoved));
    stacks_changed(sweep->target, rule, &sweep->stats_stale);
}

static void close_gaps(Sweep *sweep) {
    const Caster *target = sweep->target;
    Details details = details_of(target);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sweep->effects.count; i++) {
        if (!sweep->effects.items[i].name.id) {
            continue;
        }
        if (i < details.count) {
            details.items[kept] = details.items[i];
        }
        sweep->effects.items[kept++] = sweep->effects.items[i];
    }
    details_resize(target, kept);
    sweep->effects.items =
        TN_LIST_RESIZE(target->moment->world, &target->state->effects, Effect, kept);
    sweep->effects.count = kept;
    ledger_drop_index(target);
}

static void sweep_finish(Sweep *sweep) {
    if (sweep->has_gaps) {
        close_gaps(sweep);
    }
    if (sweep->stats_stale) {
        stats_derive(sweep->target);
    }
    schedule(sweep->target, sweep->effects);
}

static void remove_tagged(const Caster *target, Names tags) {
    Sweep sweep = sweep_begin(target);
    SLICE_EACH(Effect, effect, sweep.effects) {
        if (grants_any(rule_of(target, effect), tags)) {
            remove_one(&sweep, effect);
        }
    }
    sweep_finish(&sweep);
}

void effects_remove(const Caster *target, TnName name) {
    Sweep sweep = sweep_begin(target);
    SLICE_EACH(Effect, effect, sweep.effects) {
        if (!name.id || effect->name.id == name.id) {
            remove_one(&sweep, effect);
        }
    }
    sweep_finish(&sweep);
}

static bool is_instance_of(const Effect *effect, const EffectRule *rule, TnEntity source) {
    return effect->name.id == rule->entry.name.id &&
           (!rule->per_source || effect->source.id == source.id);
}

void effect_remove_instance(const Caster *target, const EffectRule *rule, TnEntity source) {
    Sweep sweep = sweep_begin(target);
    SLICE_EACH(Effect, effect, sweep.effects) {
        if (is_instance_of(effect, rule, source)) {
            remove_one(&sweep, effect);
        }
    }
    sweep_finish(&sweep);
}

void effects_remove_broken(const Caster *target) {
    Sweep sweep = sweep_begin(target);
    Details details = details_of(target);
    for (uint32_t i = 0; i < sweep.effects.count && i < details.count; i++) {
        if (details.items[i].absorb < 0) {
            remove_one(&sweep, &sweep.effects.items[i]);
        }
    }
    sweep_finish(&sweep);
}

static uint64_t duration_of(const Caster *target, const EffectRule *rule, Results results) {
    return effect_ticks(target->moment, results, rule->duration, rule->duration_seconds);
}

static uint64_t period_end(const Caster *target, const EffectRule *rule, Results results) {
    uint64_t period = effect_ticks(target->moment, results, rule->period, rule->period_seconds);
    return period ? target->moment->now + period : NEVER;
}

static uint64_t refreshed_end(uint32_t refresh, uint64_t duration, uint64_t now, uint64_t ends) {
    if (duration == NEVER || refresh == REFRESH_KEEP) {
        return ends;
    }
    uint64_t kept = 0;
    if (refresh == REFRESH_EXTEND) {
        kept = ends - now;
    } else if (refresh == REFRESH_CARRY) {
        kept = earlier(ends - now, 3 * duration / 10);
    }
    return after(now + duration, kept);
}

typedef struct Landing {
    const Caster *target;
    const EffectRule *rule;
    TnEntity source;
    const Cause *cause;
    Ledger *ledger; /* may be null */
    Results results;
    bool stats_stale;
} Landing;

static bool is_indexed(const Landing *landing) {
    return landing->ledger && landing->ledger->index;
}

static bool target_has_any_tag(const Landing *landing, Names tags) {
    return is_indexed(landing) ? ledger_has_any_tag(landing->target, landing->ledger, tags)
                               : has_any_tag(landing->target, tags);
}

static Effect *find_instance(const Landing *landing, Effects effects) {
    const EffectRule *rule = landing->rule;
    if (is_indexed(landing)) {
        return ledger_find(landing->target, landing->ledger, rule, landing->source);
    }
    SLICE_EACH(Effect, effect, effects) {
        if (is_instance_of(effect, rule, landing->source)) {
            return effect;
        }
    }
    return NULL;
}

/* Null if there is no room for another. */
static Effect *start_instance(const Landing *landing, uint32_t count) {
    const Caster *target = landing->target;
    const EffectRule *rule = landing->rule;
    if (count == MOST_EFFECTS) {
        return NULL;
    }
    Effect *grown =
        TN_LIST_RESIZE(target->moment->world, &target->state->effects, Effect, count + 1);
    if (!grown) {
        return NULL;
    }
    uint64_t ends = after(target->moment->now, duration_of(target, rule, landing->results));
    grown[count] = (Effect){rule->entry.name, landing->source, ends,
                            period_end(target, rule, landing->results), 1};
    details_resize(target, count + 1);
    if (is_indexed(landing)) {
        ledger_add(target, landing->ledger, rule, landing->source, count);
    }
    return &grown[count];
}

/* Starts an instance, or stacks and refreshes `effect`. Returns its stacks. */
static uint32_t stack(Landing *landing, Effect *effect, uint32_t count) {
    const Caster *target = landing->target;
    const EffectRule *rule = landing->rule;
    bool gained = false;
    if (effect) {
        gained = effect->stacks < rule->max_stacks;
        effect->source = landing->source;
        effect->ends = refreshed_end(rule->refresh, duration_of(target, rule, landing->results),
                                     target->moment->now, effect->ends);
        effect->stacks += gained;
    } else {
        effect = start_instance(landing, count);
        gained = effect != NULL;
    }
    if (effect && target->moment->catalog->extended) {
        detail_record(target, rule, effect, landing->cause, landing->results);
    }
    if (gained || rule->formulas.count) {
        stacks_changed(target, rule, &landing->stats_stale);
    } else {
        /* No stat changes, but deriving also brings the pools up to date, which the hash shows. */
        landing->stats_stale = rule->modifiers.count > 0;
    }
    if (gained && rule->triggers.count && effect->stacks == rule->max_stacks) {
        Incident full = {ON_MAX_STACKS, effect->source, landing->cause->ability,
                         .chain = landing->cause->chain};
        triggers_fire_instance(target, rule, effect, &full);
    }
    return effect ? effect->stacks : 0;
}

static void settle(const Caster *target, bool stats_stale) {
    if (stats_stale) {
        stats_derive(target);
    }
    schedule(target, effects_of(target));
}

void effect_land(const Caster *target, const EffectRule *rule, TnEntity source,
                 const Cause *cause) {
    Landing landing = {target, rule, source, cause, .ledger = ledger_for_landing(target)};
    Effect landed = {.name = rule->entry.name, .source = source};
    if (target_has_any_tag(&landing, rule->blocked_by)) {
        tell(target, TN_ID(TnEffectBlocked), &landed);
        return;
    }
    if (rule->removes.count && target_has_any_tag(&landing, rule->removes)) {
        remove_tagged(target, rule->removes);
    }
    Effects effects = rule->duration ? effects_of(target) : (Effects){0};
    Effect *instance = rule->duration ? find_instance(&landing, effects) : NULL;
    double room[MOST_EFFECT_FORMULAS];
    if (rule->formulas.count) {
        Effect coming = landed;
        coming.stacks = instance ? (uint32_t)earlier(instance->stacks + 1, rule->max_stacks) : 1;
        landing.results = effect_work_out(target, rule, &coming, cause, room);
    }
    if (rule->duration) {
        landed.stacks = stack(&landing, instance, effects.count);
        if (landing.ledger) {
            landing.ledger->stats_stale |= landing.stats_stale;
        } else {
            settle(target, landing.stats_stale);
        }
    }
    effect_act(target, rule, &landed, cause, landing.results, false);
    tell(target, TN_ID(TnEffectApplied), &landed);
    if (rule->cue) {
        cue_play(target, rule->cue);
    }
    if (rule->tags.count && target->state->cast.ability.id) {
        moment_has_memory(target->moment,
                          ARRAY_PUSH(target->moment->abilities->shaken, target->entity));
    }
}

void effects_land(const Caster *target, Names effects, TnEntity source, const Cause *cause) {
    SLICE_EACH(const TnName, name, effects) {
        effect_land(target, catalog_find(target->moment->catalog, EFFECTS, *name), source, cause);
    }
}

/* The next holding comes after the next step 2, so the instance is given one tick more. Of the
 * auras that hold it in one tick, the first is its source. */
void effect_hold(const Caster *target, const EffectRule *rule, TnEntity source,
                 const Cause *cause) {
    Landing search = {.target = target, .rule = rule, .source = source};
    if (!find_instance(&search, effects_of(target)) && !has_any_tag(target, rule->blocked_by)) {
        effect_land(target, rule, source, cause);
    }
    Effect *effect = find_instance(&search, effects_of(target));
    if (effect) {
        uint64_t duration = duration_of(target, rule, results_of(target, effect));
        uint64_t ends = after(target->moment->now + 1, duration);
        if (ends > effect->ends) {
            effect->ends = ends;
            effect->source = source;
        }
    }
}

void landings_begin(const Moment *moment) {
    moment->abilities->ledgers.open = true;
}

void landings_end(const Moment *moment) {
    Ledgers *ledgers = &moment->abilities->ledgers;
    ARRAY_EACH(ledger, ledgers->list) {
        Caster target = caster_of(moment, ledger->target);
        settle(&target, ledger->stats_stale);
    }
    ledgers_clear(ledgers);
}

static void expire(Sweep *sweep, Effect *effect, const EffectRule *rule) {
    const Caster *target = sweep->target;
    if (rule && rule->expires_by_one && effect->stacks > 1) {
        effect->stacks--;
        effect->ends =
            after(target->moment->now, duration_of(target, rule, results_of(target, effect)));
        tell(target, TN_ID(TnEffectExpired), effect);
    } else {
        if (rule && rule->triggers.count) {
            triggers_fire_instance(target, rule, effect,
                                   &(Incident){.occasion = ON_EXPIRE, .other = effect->source});
        }
        end(sweep, effect, TN_ID(TnEffectExpired));
    }
    stacks_changed(target, rule, &sweep->stats_stale);
}

/* What an instance may need on every tick. */
static void watch(Sweep *sweep, Effect *effect, const EffectRule *rule) {
    const Caster *target = sweep->target;
    if (rule->live && detail_refresh(target, rule, effect)) {
        stacks_changed(target, rule, &sweep->stats_stale);
    }
    Scope scope = scope_of_instance(target, rule, effect);
    if (!condition_holds(&scope, rule->condition)) {
        remove_one(sweep, effect);
    } else if (rule->aura && effect->ends > target->moment->now) {
        Aura aura = {rule, target->entity, effect->source, effect->stacks, *scope.cause};
        moment_has_memory(target->moment, ARRAY_PUSH(target->moment->abilities->auras, aura));
    }
}

static void end_period(const Caster *target, Effect *effect, const EffectRule *rule) {
    if (rule->live && !rule->watched) {
        detail_refresh(target, rule, effect);
    }
    bool has_detail = rule->formulas.count || rule->strikes;
    const Detail *detail = has_detail ? detail_of(target, effect) : NULL;
    Results results = detail ? results_of(target, effect) : (Results){0};
    effect->next_period = period_end(target, rule, results);
    effect_act(target, rule, effect, detail ? &detail->cause : &no_cause, results, true);
    tell(target, TN_ID(TnEffectTicked), effect);
}

void effects_advance(const Caster *target) {
    uint64_t now = target->moment->now;
    Sweep sweep = sweep_begin(target);
    for (uint32_t i = 0; target->moment->catalog->watches && i < sweep.effects.count; i++) {
        const EffectRule *rule = rule_of(target, &sweep.effects.items[i]);
        if (rule && rule->watched) {
            watch(&sweep, &sweep.effects.items[i], rule);
        }
    }
    SLICE_EACH(Effect, effect, sweep.effects) {
        bool was_removed = sweep.has_gaps && !effect->name.id;
        if ((effect->next_period > now && effect->ends > now) || was_removed) {
            continue;
        }
        const EffectRule *rule = rule_of(target, effect);
        if (rule && effect->next_period <= now) {
            end_period(target, effect, rule);
        }
        if (effect->ends <= now) {
            expire(&sweep, effect, rule);
        }
    }
    sweep_finish(&sweep);
}

/* An instance keeps the time it has left, unless its rule no longer allows for it. */
void effects_follow_catalog(const Caster *target) {
    uint64_t now = target->moment->now;
    Sweep sweep = sweep_begin(target);
    SLICE_EACH(Effect, effect, sweep.effects) {
        const EffectRule *rule = rule_of(target, effect);
        if (!rule || !rule->duration) {
            end(&sweep, effect, TN_ID(TnEffectRemoved));
            continue;
        }
        effect->stacks = effect->stacks < rule->max_stacks ? effect->stacks : rule->max_stacks;
        Results results = results_of(target, effect);
        if (effect->ends == NEVER || rule->duration == NEVER) {
            effect->ends = after(now, duration_of(target, rule, results));
        }
        effect->next_period =
            rule->period ? earlier(effect->next_period, period_end(target, rule, results)) : NEVER;
    }
    sweep_finish(&sweep);
}
