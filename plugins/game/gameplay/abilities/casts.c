/* Requests, the queue, casts and channels. */
#include "field.h"
#include "invariant.h"

static TnName reason_name(const Caster *caster, Reason reason) {
    return caster->moment->abilities->reasons[reason];
}

static const AbilityRule *rule_of(const Caster *caster, TnName ability) {
    return catalog_find(caster->moment->catalog, ABILITIES, ability);
}

static void tell(const Caster *caster, TnTypeId message, const Action *action, TnName reason) {
    TnCastFact fact = {caster->entity, action->ability, reason, action->aim};
    tn_send(caster->moment->world, message, &fact, 1);
}

static void schedule(const Caster *caster) {
    CasterState *state = caster->state;
    uint64_t pulse = state->next_pulse ? state->next_pulse : NEVER;
    uint64_t cast_due = state->cast.ability.id ? earlier(state->cast.ends, pulse) : NEVER;
    state->action_due = state->held.ability.id ? caster->moment->now + 1 : cast_due;
    caster_schedule(caster);
}

/* Whether waiting may be all that it takes. */
static bool is_early(const Caster *caster, TnName reason) {
    for (Reason early = CASTING; early <= NO_CHARGES; early++) {
        if (reason_name(caster, early).id == reason.id) {
            return true;
        }
    }
    return false;
}

static void keep_for_step_5(const Caster *caster, Delivery delivery) {
    Abilities *abilities = caster->moment->abilities;
    moment_has_memory(caster->moment,
                      ARRAY_PUSH(abilities->deliveries, delivery) &&
                          turns_add(&abilities->delivery_turns, caster->state->order,
                                    abilities->deliveries.count - 1));
}

/* Lands `on_self` now, and leaves the rest for step 5. */
static void deliver(const Use *use, const TnAim *aim, bool pulse) {
    const Caster *caster = use->caster;
    const Payload *payload = pulse ? &use->rule->pulse : &use->rule->commit;
    Delivery delivery = {caster->entity, aim->target, use->rule->entry.name, .pulse = pulse};
    if (payload->cue) {
        cue_play(caster, payload->cue);
    }
    if (!caster->moment->catalog->extended) {
        effects_land(caster, payload->on_self, caster->entity, &no_cause);
        if (payload->on_target.count && aim->target.id) {
            keep_for_step_5(caster, delivery);
        }
        return;
    }
    Abilities *abilities = caster->moment->abilities;
    Launch launch = {caster->entity, *aim, cause_of_use(use), pulse};
    effects_land(caster, payload->on_self, caster->entity, &launch.cause);
    effects_land(caster, pulse ? (Names){0} : use->rule->toggle, caster->entity, &launch.cause);
    if (moment_has_memory(caster->moment, ARRAY_PUSH(abilities->launches, launch))) {
        delivery.launch = abilities->launches.count;
        keep_for_step_5(caster, delivery);
    }
}

/* The cast or channel becomes the one under way. */
static void occupy(const Use *use, Action action, uint64_t ticks) {
    const Caster *caster = use->caster;
    action.ends = after(caster->moment->now, ticks);
    caster->state->cast = action;
    Extra *extra = extra_of(caster);
    if (extra) {
        extra->cast_arguments = use->arguments ? *use->arguments : (Arguments){0};
        extra->action_ticks = ticks;
    }
}

/* A cost may be a formula of the pools, so the first few are all worked out before any is paid. */
static void pay(const Use *use) {
    enum { AT_ONCE = 16 };
    Amounts cost = use->rule->cost;
    for (uint32_t first = 0; first < cost.count; first += AT_ONCE) {
        uint32_t count = (uint32_t)earlier(cost.count - first, AT_ONCE);
        double amounts[AT_ONCE];
        for (uint32_t i = 0; i < count; i++) {
            amounts[i] = use_cost(use, &cost.items[first + i]);
        }
        for (uint32_t i = 0; i < count; i++) {
            pool_change(use->caster, cost.items[first + i].name, -amounts[i], use->caster->entity);
        }
    }
}

static void commit(const Use *use, Action action) {
    const Caster *caster = use->caster;
    const Moment *moment = caster->moment;
    pay(use);
    timers_start(use);
    tell(caster, TN_ID(TnCastAccepted), &action, (TnName){0});
    if (use->rule->ticks[OF_CHANNEL_DURATION]) {
        occupy(use, action, use_ticks(use, OF_CHANNEL_DURATION));
        caster->state->next_pulse = moment->now + use_ticks(use, OF_CHANNEL_PERIOD);
    }
    Extra *extra = extra_of(caster);
    if (extra) {
        extra->last_ability = action.ability;
        extra->last_commit = moment->now;
        triggers_fire(moment, caster->entity,
                      &(Incident){ON_CAST, action.aim.target, .ability = action.ability});
    }
    deliver(use, &action.aim, false);
}

void toggle_off(const Caster *caster, const AbilityRule *rule) {
    SLICE_EACH(const TnName, effect, rule->toggle) {
        effects_remove(caster, *effect);
    }
}

static void begin(const Caster *caster, Action action, const Arguments *arguments) {
    action.ability = combo_step(caster, action.ability);
    Use use = {caster, rule_of(caster, action.ability), action.aim.target, arguments};
    INVARIANT(use.rule); /* it has passed the gates */
    if (!use.rule) {
        return;
    }
    if (is_toggled(caster, use.rule)) {
        tell(caster, TN_ID(TnCastInterrupted), &action, reason_name(caster, TOGGLED_OFF));
        toggle_off(caster, use.rule);
        return;
    }
    if (use.rule->global_cooldown) {
        *global_cooldown_of(caster) =
            caster->moment->now + caster->moment->catalog->global_cooldown;
    }
    uint64_t cast_time = use_ticks(&use, OF_CAST_TIME);
    if (cast_time) {
        occupy(&use, action, cast_time);
        tell(caster, TN_ID(TnCastStarted), &action, (TnName){0});
    } else {
        commit(&use, action);
    }
}

static void reject_held(const Caster *caster, TnName reason) {
    tell(caster, TN_ID(TnCastRejected), &caster->state->held, reason);
    caster->state->held = (Action){0};
}

void cast_request(const Caster *caster, TnName ability, const TnAim *aim,
                  const Arguments *arguments) {
    uint64_t queue = caster->moment->catalog->queue;
    Action request = {ability, *aim, caster->moment->now + queue};
    TnName reason = cast_refusal(caster, caster->moment->world, ability, aim, arguments);
    if (reason.id && !(queue && is_early(caster, reason))) {
        tell(caster, TN_ID(TnCastRejected), &request, reason);
        return;
    }
    if (!reason.id) {
        begin(caster, request, arguments);
    } else {
        if (caster->state->held.ability.id) {
            reject_held(caster, reason_name(caster, REPLACED));
        }
        caster->state->held = request;
        Extra *extra = extra_of(caster);
        if (extra) {
            extra->held_arguments = arguments ? *arguments : (Arguments){0};
        }
    }
    schedule(caster);
}

void cast_retry_held(const Caster *caster) {
    Action held = caster->state->held;
    if (!held.ability.id) {
        return;
    }
    const Extra *extra = extra_of(caster);
    const Arguments *arguments = extra ? &extra->held_arguments : NULL;
    TnName reason = cast_refusal(caster, caster->moment->world, held.ability, &held.aim, arguments);
    if (!reason.id) {
        caster->state->held = (Action){0};
        begin(caster, held, arguments);
    } else if (!is_early(caster, reason) || caster->moment->now >= held.ends) {
        reject_held(caster, reason);
    }
    schedule(caster);
}

static Action take_cast(const Caster *caster) {
    Action cast = caster->state->cast;
    caster->state->cast = (Action){0};
    caster->state->next_pulse = 0;
    return cast;
}

static void interrupt(const Caster *caster, Reason reason) {
    Action cast = take_cast(caster);
    tell(caster, TN_ID(TnCastInterrupted), &cast, reason_name(caster, reason));
    schedule(caster);
}

static void advance_channel(const Use *use) {
    const Caster *caster = use->caster;
    CasterState *state = caster->state;
    uint64_t now = caster->moment->now;
    if (state->next_pulse <= now) {
        Action channel = state->cast;
        bool is_gone = use->target.id && !tn_alive(caster->moment->world, use->target);
        Reason failure = is_gone ? NO_TARGET : use_aim_failure(use, &channel.aim);
        if (failure != REASON_COUNT) {
            interrupt(caster, failure);
            return;
        }
        state->next_pulse = now + use_ticks(use, OF_CHANNEL_PERIOD);
        tell(caster, TN_ID(TnChannelPulsed), &channel, (TnName){0});
        deliver(use, &channel.aim, true);
    }
    /* The pulse may have ended the effect that lent the ability, and so the channel. */
    if (state->cast.ability.id && state->cast.ends <= now) {
        Action channel = take_cast(caster);
        tell(caster, TN_ID(TnChannelEnded), &channel, (TnName){0});
    }
}

void cast_advance(const Caster *caster) {
    const Action *cast = &caster->state->cast;
    const Extra *extra = extra_of(caster);
    Use use = {caster, rule_of(caster, cast->ability), cast->aim.target,
               extra ? &extra->cast_arguments : NULL};
    if (use.rule && caster->state->next_pulse) {
        advance_channel(&use);
    } else if (use.rule && cast->ends <= caster->moment->now) {
        Reason failure = use_can_pay(&use) ? use_aim_failure(&use, &cast->aim) : COST;
        if (failure == REASON_COUNT) {
            commit(&use, take_cast(caster));
        } else {
            interrupt(caster, failure);
        }
    }
    schedule(caster);
}

void cast_break_if_blocked(const Caster *caster) {
    const AbilityRule *rule = rule_of(caster, caster->state->cast.ability);
    if (rule && has_any_tag(caster, rule->blocked_by)) {
        interrupt(caster, BLOCKED);
    }
}

static bool is_of(const Action *action, TnName ability) {
    return action->ability.id && (!ability.id || action->ability.id == ability.id);
}

void cast_stop(const Caster *caster, TnName ability, Reason reason) {
    if (is_of(&caster->state->cast, ability)) {
        interrupt(caster, reason);
    }
    if (is_of(&caster->state->held, ability)) {
        reject_held(caster, reason_name(caster, reason));
        schedule(caster);
    }
}

void cast_follow_catalog(const Caster *caster) {
    const CasterState *state = caster->state;
    const AbilityRule *rule = rule_of(caster, state->cast.ability);
    if (state->cast.ability.id &&
        (!rule || (state->next_pulse && !rule->ticks[OF_CHANNEL_DURATION]))) {
        interrupt(caster, rule ? CANCELLED : NOT_GRANTED);
    }
}
