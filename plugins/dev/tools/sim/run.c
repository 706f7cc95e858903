/* The ticks of one run. */
#include "sim.h"

#include <tenon/log.h>
#include <tenon/states.h>

static void perform(const Sim *sim, const Cue *cue, uint64_t tick) {
    TnEntity caster = entity_of(sim, cue->caster);
    TnEntity target = entity_of(sim, cue->target);
    if (cue->verb == CAST) {
        tn_ability_cast(sim->abilities, sim->world, caster, cue->name, &(TnAim){.target = target});
    } else if (cue->verb == APPLY) {
        tn_effect_apply(sim->abilities, sim->world, target, cue->name, caster);
    } else if (cue->verb == REMOVE) {
        tn_effect_remove(sim->abilities, sim->world, target, cue->name);
    } else if (cue->verb == CANCEL) {
        tn_ability_cancel(sim->abilities, sim->world, caster);
    } else if (sim->shows) {
        (sim->json ? json_print_show : summary_print_show)(sim, tick, cue->caster);
    }
}

/* Performs the tick's `show` lines, or all its others. */
static void follow_script(const Sim *sim, uint64_t tick, bool shows) {
    ARRAY_EACH(cue, sim->scenario->script) {
        bool is_due = tick >= cue->at && tick <= cue->until && (tick - cue->at) % cue->every == 0;
        if (is_due && (cue->verb == SHOW) == shows) {
            perform(sim, cue, tick);
        }
    }
}

static Event event_of(const Sim *sim, Happening what, const void *messages, uint32_t index) {
    if (what == EFFECT_TICKED || what == EFFECT_EXPIRED || what == EFFECT_BLOCKED ||
        what == EFFECT_REMOVED || what == EFFECT_APPLIED) {
        const TnEffectFact *fact = (const TnEffectFact *)messages + index;
        return (Event){.what = what,
                       .of_effect = true,
                       .actor = actor_of(sim, fact->target),
                       .name = text_of(sim, fact->effect),
                       .stacks = fact->stacks};
    }
    const TnCastFact *fact = (const TnCastFact *)messages + index;
    return (Event){.what = what,
                   .actor = actor_of(sim, fact->caster),
                   .name = text_of(sim, fact->ability),
                   .reason = fact->reason.id ? text_of(sim, fact->reason) : NULL};
}

static bool hear_tick(Sim *sim, uint64_t tick) {
    const TnTypeId types[HAPPENING_COUNT] = {
        [CHARGE_RESTORED] = TN_ID(TnChargeRestored), [EFFECT_TICKED] = TN_ID(TnEffectTicked),
        [EFFECT_EXPIRED] = TN_ID(TnEffectExpired),   [CHANNEL_PULSED] = TN_ID(TnChannelPulsed),
        [CHANNEL_ENDED] = TN_ID(TnChannelEnded),     [CAST_ACCEPTED] = TN_ID(TnCastAccepted),
        [CAST_STARTED] = TN_ID(TnCastStarted),       [CAST_REJECTED] = TN_ID(TnCastRejected),
        [EFFECT_BLOCKED] = TN_ID(TnEffectBlocked),   [EFFECT_REMOVED] = TN_ID(TnEffectRemoved),
        [EFFECT_APPLIED] = TN_ID(TnEffectApplied),   [CAST_INTERRUPTED] = TN_ID(TnCastInterrupted)};
    bool enough = true;
    uint32_t count = 0;
    for (Happening what = 0; what < HAPPENING_COUNT; what++) {
        const void *messages = tn_messages(sim->world, types[what], &count);
        for (uint32_t i = 0; i < count; i++) {
            Event event = event_of(sim, what, messages, i);
            event.tick = tick;
            if (event.actor == NOBODY) {
                continue;
            }
            if (sim->json) {
                json_print_event(sim, &event);
            }
            enough = enough && (!sim->keeps_timeline || timeline_note(sim, &event));
        }
    }
    if (!sim->keeps_timeline) {
        return true;
    }
    const TnPoolChanged *changes = TN_MESSAGES(sim->world, TnPoolChanged, &count);
    for (uint32_t i = 0; i < count && enough; i++) {
        uint32_t actor = actor_of(sim, changes[i].entity);
        enough = actor == NOBODY ||
                 timeline_note_change(sim, actor, text_of(sim, changes[i].pool), changes[i].amount);
    }
    return enough && timeline_sample(sim, tick);
}

/* A game's own rules may end the fight, as by a state that says who has won. */
static void warn_of_pause(const Sim *sim, uint64_t clock_before) {
    if (TN_GET_RESOURCE(sim->world, TnClock)->ticks == clock_before) {
        const char *state = tn_states_at(tn_host_lookup(sim->host, TN_STATES), 0);
        tn_log(sim->host, TN_LOG_WARNING,
               "the game paused in its state \"%s\", and that time counts in the rates",
               state ? state : "");
    }
}

static TnResult play_tick(Sim *sim, TnError *error) {
    const TnEngineTable *engines = sim->scenario->host->engine->table;
    uint64_t clock = TN_GET_RESOURCE(sim->world, TnClock)->ticks;
    follow_script(sim, sim->tick, false);
    if (!engines->step(sim->engine)) {
        return tn_fail(error, TN_FAILED, "the engine stopped before the scenario ended");
    }
    warn_of_pause(sim, clock);
    needs_watch(sim);
    bool enough = hear_tick(sim, sim->tick);
    if (sim->scenario->has_meters) {
        meters_hear_tick(sim);
    }
    if (!enough || sim->out_of_memory) {
        return tn_out_of_memory(error);
    }
    follow_script(sim, sim->tick, true);
    return TN_OK;
}

/* The scenario's bases and grants take effect within tick 0, so the start is read again there. What
 * has already moved a pool counts as a change, and not towards its start. */
static void read_start(TnInstance *instance, const TnBatch *batch) {
    Sim *sim = ((Journal *)(void *)instance)->playing;
    if (sim->tick > 0) {
        return;
    }
    sim->out_of_memory |= !timeline_begin(sim);
    uint32_t count = 0;
    const TnPoolChanged *changes = TN_MESSAGES(batch->world, TnPoolChanged, &count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t actor = actor_of(sim, changes[i].entity);
        if (actor != NOBODY) {
            const char *pool = text_of(sim, changes[i].pool);
            sim->out_of_memory |= !timeline_move_start(sim, actor, pool, -changes[i].amount);
        }
    }
}

static TnResult keep_timeline(Sim *sim, TnError *error) {
    if (!timeline_begin(sim)) {
        return tn_out_of_memory(error);
    }
    sim->journal->playing = sim;
    const TnEcs *ecs = tn_host_lookup(sim->host, TN_ECS);
    return TN_ECS_SYSTEM(ecs, "tenon.sim.start", .run = read_start, .phase = TN_PHASE_ABILITIES,
                         .flags = TN_SYSTEM_EXCLUSIVE, .after = "tenon.abilities.commands",
                         .before = "tenon.abilities.advance", TN_TERMS(TN_READ(TnPoolChanged)));
}

TnResult sim_play(Sim *sim, TnError *error) {
    TN_TRY(sim_spawn(sim, error));
    if (!needs_begin(sim)) {
        return tn_out_of_memory(error);
    }
    TN_TRY(sim->keeps_timeline ? keep_timeline(sim, error) : TN_OK);
    if (sim->scenario->has_meters) {
        meters_begin(sim);
    }
    for (sim->tick = 0; sim->tick <= sim->scenario->last_tick; sim->tick++) {
        TN_TRY(play_tick(sim, error));
    }
    return TN_OK;
}

void sim_free(Sim *sim) {
    sim_close(sim);
    timeline_free(sim);
    ARRAY_EACH(player, sim->players) {
        ARRAY_FREE(player->tracks);
    }
    ARRAY_FREE(sim->players);
    ARRAY_FREE(sim->meters);
    map_free(&sim->actor_of);
    map_free(&sim->owner_of);
    map_free(&sim->meter_of);
}
