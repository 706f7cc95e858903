/* The real clock, the fixed step and the frame limiter. */
#include "os/clock.h"
#include "engine.h"
#include "invariant.h"
#include "os/process.h"

static const double longest_catch_up = 0.25, smoothing = 0.1, most_ticks = 10000;

/* Rounding can leave a sum of frames a hair short of the whole tick that it stands for. The hair
 * stays owed, so nothing drifts. */
static const double hair = 1e-6;

void clock_configure(TnEngineContext *engine) {
    Clock *clock = &engine->clock;
    uint32_t rate = (uint32_t)config_number(&engine->config, "tick_rate", 60);
    /* The world holds times as ticks, so a running game cannot change their length. */
    if (!engine->loader.ready) {
        clock->time.size = sizeof clock->time;
        clock->time.tick_rate = rate;
        clock->time.tick_seconds = 1.0 / rate;
    }
    clock->limit = config_number(&engine->config, "frame_limit", 0);
    clock->last_frame = config_number(&engine->config, "frames", 1e300);
}

double clock_frame_limit(const TnEngineContext *engine) {
    double limit = engine->clock.limit;
    ARRAY_EACH(item, engine->loader.owners) {
        double asked = (*item)->frame_limit;
        limit = asked > 0 && (limit == 0 || asked < limit) ? asked : limit;
    }
    return limit;
}

double clock_wait(TnEngineContext *engine) {
    Clock *clock = &engine->clock;
    double limit = clock_frame_limit(engine);
    uint64_t now = os_now();
    /* Counted from when the last frame was due, so that oversleeping does not lower the rate. */
    if (limit > 0) {
        clock->due += (uint64_t)(1e9 / (limit < 0.1 ? 0.1 : limit));
    }
    if (clock->due > now) {
        while (!os_sleep_until(clock->due) && !os_interrupted()) {
        }
        now = os_now();
    } else {
        clock->due = now;
    }
    double seconds = clock->began ? (double)(now - clock->began) / 1e9 : clock->time.tick_seconds;
    clock->began = now;
    return seconds;
}

static double at_most(double value, double limit) {
    return value < limit ? value : limit;
}

/* Turns the time that has passed into whole ticks, and carries the rest over. */
static void count_ticks(Clock *clock, double seconds, double scale) {
    TnTime *time = &clock->time;
    double gained = at_most(seconds, longest_catch_up) * scale * time->tick_rate;
    clock->owed += at_most(gained, most_ticks);
    time->ticks = (uint32_t)(clock->owed + hair);
    clock->owed -= time->ticks;
    INVARIANT(clock->owed > -2 * hair && clock->owed < 1);
    double part_of_a_tick = clock->owed > 0 ? clock->owed : 0;
    time->alpha = scale == 0 ? 1 : part_of_a_tick;
}

void clock_advance(TnEngineContext *engine, double seconds, bool lockstep) {
    Clock *clock = &engine->clock;
    TnTime *time = &clock->time;
    double scale = 1;
    ARRAY_EACH(item, engine->loader.owners) {
        scale *= (*item)->time_scale;
    }
    time->frame++;
    time->delta = seconds;
    time->total += seconds;
    time->smoothed_delta += (seconds - time->smoothed_delta) * (time->frame == 1 ? 1 : smoothing);
    time->fps = time->smoothed_delta > 0 ? 1 / time->smoothed_delta : 0;
    if (lockstep) {
        time->ticks = scale > 0;
        time->alpha = 1;
    } else {
        count_ticks(clock, seconds, scale);
    }
    time->ticks += clock->extra_ticks;
    clock->extra_ticks = 0;
}

static const TnTime *get(TnInstance *self) {
    return &engine_of(self)->clock.time;
}

static void set_scale(TnInstance *self, TnOwner owner, double scale) {
    (void)owner;
    self->time_scale = scale > 0 ? at_most(scale, 1e6) : 0;
}

static void add_ticks(TnInstance *self, uint32_t count) {
    engine_of(self)->clock.extra_ticks += count;
}

static void limit(TnInstance *self, TnOwner owner, double fps) {
    (void)owner;
    self->frame_limit = fps;
}

static void set_ticks(TnInstance *self, uint32_t count) {
    engine_of(self)->clock.time.ticks = count;
}

const TnTimeTable time_table = {sizeof(TnTimeTable), 0,         get,   os_now,
                                set_scale,           add_ticks, limit, set_ticks};
