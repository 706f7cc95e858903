/* The history that the summary and the plot are made from. */
#include "sim.h"

#include <math.h>

/* Makes the track if there is none. The pointer lives until the next call; null without memory. */
static Track *track_for(Sim *sim, TrackKind kind, uint32_t actor, const char *name) {
    uint64_t key = (tn_hash(name) + (uint64_t)actor * 3 + kind) * TN_FNV_PRIME;
    uint64_t place = map_get(&sim->track_of, key);
    if (!place) {
        if (!ARRAY_PUSH(sim->tracks, (Track){.kind = kind, .actor = actor, .name = name}) ||
            !ARRAY_PUSH(sim->players.items[actor].tracks, sim->tracks.count - 1) ||
            !map_put(&sim->track_of, key, sim->tracks.count)) {
            return NULL;
        }
        place = sim->tracks.count;
    }
    return &sim->tracks.items[place - 1];
}

bool timeline_begin(Sim *sim) {
    for (uint32_t actor = 0; actor < sim->scenario->actors.count; actor++) {
        TnEntity entity = sim->players.items[actor].entity;
        for (uint32_t i = 0; tn_ability_at(sim->abilities, sim->world, entity, i); i++) {
            const char *name = tn_ability_at(sim->abilities, sim->world, entity, i);
            if (!track_for(sim, ABILITY_TRACK, actor, scenario_keep(sim->scenario, name))) {
                return false;
            }
        }
        ARRAY_EACH(pool, sim->scenario->pools) {
            Track *track = track_for(sim, POOL_TRACK, actor, *pool);
            if (!track) {
                return false;
            }
            TnPoolLevel level = tn_pool_level(sim->abilities, sim->world, entity, *pool);
            track->start = track->end = track->lowest = level.value;
            track->samples.count = 0;
            if (sim->plots && !ARRAY_PUSH(track->samples, (Sample){0, level.value, level.max})) {
                return false;
            }
        }
    }
    return true;
}

bool timeline_move_start(Sim *sim, uint32_t actor, const char *pool, double amount) {
    Track *track = track_for(sim, POOL_TRACK, actor, pool);
    if (track) {
        track->start += amount;
        track->end += amount;
    }
    return track != NULL;
}

static bool count_rejection(Track *track, const char *reason) {
    ARRAY_EACH(tally, track->rejections) {
        if (strcmp(tally->reason, reason) == 0) {
            tally->count++;
            return true;
        }
    }
    return ARRAY_PUSH(track->rejections, (Tally){reason, 1});
}

bool timeline_note(Sim *sim, const Event *event) {
    Track *track =
        track_for(sim, event->of_effect ? EFFECT_TRACK : ABILITY_TRACK, event->actor, event->name);
    if (!track) {
        return false;
    }
    track->counts[event->what]++;
    track->stacks_stale |= event->of_effect && event->what != EFFECT_TICKED;
    return (event->what != CAST_REJECTED || count_rejection(track, event->reason)) &&
           (!sim->plots || ARRAY_PUSH(track->marks, (Mark){event->tick, event->what}));
}

bool timeline_note_change(Sim *sim, uint32_t actor, const char *pool, double amount) {
    Track *track = track_for(sim, POOL_TRACK, actor, pool);
    if (track) {
        *(amount > 0 ? &track->gained : &track->lost) += fabs(amount);
        track->unsampled += amount;
        track->moved = true;
    }
    return track != NULL;
}

static bool extend_spans(Track *track, uint64_t tick, uint32_t value) {
    Span none = {0};
    Span *last = track->spans.count ? &track->spans.items[track->spans.count - 1] : &none;
    if (value && last->to == tick && last->value == value) {
        last->to++;
        return true;
    }
    return !value || ARRAY_PUSH(track->spans, (Span){tick, tick + 1, value});
}

static uint32_t ability_phase(const Sim *sim, TnEntity entity, const char *name) {
    TnCastInfo cast = tn_cast_info(sim->abilities, sim->world, entity);
    if (cast.ability && strcmp(cast.ability, name) == 0) {
        return cast.channelling ? CHANNELLING : CASTING;
    }
    TnAbilityInfo info = tn_ability_info(sim->abilities, sim->world, entity, name);
    if (info.granted && (info.cooldown_left > 0 || info.charges == 0)) {
        return COOLING;
    }
    return info.recharge_left > 0 ? RECHARGING : 0;
}

/* A sample that only carries a straight line on takes the place of the last. */
static bool add_sample(Track *track, Sample sample) {
    if (track->samples.count >= 2) {
        Sample *last = &track->samples.items[track->samples.count - 1];
        const Sample *before = last - 1;
        if (last->tick > before->tick && sample.max == last->max && last->max == before->max) {
            double slope = (last->value - before->value) / (double)(last->tick - before->tick);
            if (fabs(last->value + slope - sample.value) <= 1e-9 * sample.max) {
                *last = sample;
                return true;
            }
        }
    }
    return ARRAY_PUSH(track->samples, sample);
}

static bool sample_pool(const Sim *sim, Track *track, TnEntity entity, uint64_t tick) {
    TnPoolLevel level = tn_pool_level(sim->abilities, sim->world, entity, track->name);
    if (!tn_alive(sim->world, entity)) {
        /* It was despawned within a tick, whose changes the last sample lacks. */
        level.value = fmax(track->end + track->unsampled, 0);
    }
    track->unsampled = 0;
    track->moved = track->moved || level.value != track->end;
    track->end = level.value;
    track->lowest = fmin(track->lowest, level.value);
    return !sim->plots || add_sample(track, (Sample){tick, level.value, level.max});
}

/* Asking takes a pass over the actor's effects, and stacks change only with an event. */
static uint32_t stacks_of(const Sim *sim, Track *track, TnEntity entity) {
    if (track->stacks_stale || !tn_alive(sim->world, entity)) {
        track->stacks = tn_effect_info(sim->abilities, sim->world, entity, track->name).stacks;
        track->stacks_stale = false;
    }
    return track->stacks;
}

bool timeline_sample(Sim *sim, uint64_t tick) {
    ARRAY_EACH(track, sim->tracks) {
        TnEntity entity = sim->players.items[track->actor].entity;
        bool enough = true;
        if (track->kind == POOL_TRACK) {
            enough = sample_pool(sim, track, entity, tick);
        } else if (track->kind == EFFECT_TRACK) {
            enough = extend_spans(track, tick, stacks_of(sim, track, entity));
        } else if (sim->plots) {
            enough = extend_spans(track, tick, ability_phase(sim, entity, track->name));
        }
        if (!enough) {
            return false;
        }
    }
    return true;
}

void timeline_free(Sim *sim) {
    ARRAY_EACH(track, sim->tracks) {
        ARRAY_FREE(track->rejections);
        ARRAY_FREE(track->spans);
        ARRAY_FREE(track->marks);
        ARRAY_FREE(track->samples);
    }
    ARRAY_FREE(sim->tracks);
    map_free(&sim->track_of);
}
