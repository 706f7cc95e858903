/* Pausing, stepping, and the snapshots that rewinding goes back to. */
#include "inspector.h"
#include "rollbacks.h"

enum { SECONDS_KEPT = 10 };

#define BYTES_KEPT (UINT64_C(256) << 20)

void set_paused(TnInstance *self, bool paused) {
    self->paused = paused;
    tn_time_set_scale(self->host, paused ? 0 : 1);
}

void step(TnInstance *self) {
    if (self->paused) {
        tn_time_add_ticks(self->host, 1);
    }
    set_paused(self, true);
}

void history_free(History *history) {
    ARRAY_EACH(moment, history->moments) {
        free(moment->bytes);
    }
    ARRAY_FREE(history->moments);
    free(history->spare.bytes);
    *history = (History){.loads = history->loads};
}

static void forget(History *history, uint32_t index) {
    free(history->spare.bytes);
    history->spare = history->moments.items[index];
    ARRAY_REMOVE(history->moments, index);
}

/* After a load, the past is another world's. */
static void notice_loads(TnInstance *self) {
    uint64_t loads = world_loads(self->ecs);
    if (loads != self->history.loads) {
        history_free(&self->history);
        self->history.loads = loads;
    }
}

static bool take_snapshot(TnInstance *self, Moment *moment) {
    moment->length = tn_snapshot_write(self->snapshot, moment->bytes, moment->capacity);
    if (moment->length > moment->capacity) {
        uint64_t capacity = moment->length + moment->length / 8;
        free(moment->bytes);
        moment->bytes = malloc(capacity);
        moment->capacity = moment->bytes ? capacity : 0;
        moment->length = tn_snapshot_write(self->snapshot, moment->bytes, moment->capacity);
    }
    return moment->length <= moment->capacity;
}

/* A world too large to keep for every tick is kept for every few. */
TnResult history_record(TnInstance *self, TnError *error) {
    if (tn_ecs_info(self->ecs).first_open_tick) {
        return TN_OK; /* the past may yet change */
    }
    History *history = &self->history;
    (void)error;
    if (!self->open && !self->always_records) {
        return TN_OK;
    }
    notice_loads(self);
    uint64_t tick = tn_ecs_info(self->ecs).tick;
    uint64_t span = (uint64_t)SECONDS_KEPT * tn_time(self->host)->tick_rate;
    while (history->moments.count &&
           history->moments.items[history->moments.count - 1].tick >= tick) {
        forget(history, history->moments.count - 1); /* a future that was rewound away */
    }
    if (tick < history->next_tick) {
        return TN_OK;
    }
    while (history->moments.count && history->moments.items[0].tick + span < tick) {
        forget(history, 0);
    }
    history->spare.tick = tick;
    bool taken = take_snapshot(self, &history->spare);
    history->next_tick = tick + 1 + history->spare.length * span / BYTES_KEPT;
    if (taken && ARRAY_PUSH(history->moments, history->spare)) {
        history->spare = (Moment){0};
    }
    return TN_OK;
}

void history_step_back(TnInstance *self, uint64_t ticks) {
    History *history = &self->history;
    uint64_t from = history->wanted_tick ? history->wanted_tick : tn_ecs_info(self->ecs).tick;
    history->wanted_tick = from > ticks ? from - ticks : 1;
    set_paused(self, true);
}

/* Goes to the latest moment that is not after the one wanted, or else to the oldest. */
void history_travel(TnInstance *self) {
    History *history = &self->history;
    notice_loads(self);
    const Moment *chosen = history->moments.count ? history->moments.items : NULL;
    TnError error;
    ARRAY_EACH(moment, history->moments) {
        chosen = moment->tick <= history->wanted_tick ? moment : chosen;
    }
    history->wanted_tick = 0;
    if (!chosen || chosen->tick == tn_ecs_info(self->ecs).tick) {
        return;
    }
    if (tn_snapshot_restore(self->snapshot, chosen->bytes, chosen->length, &error) != TN_OK) {
        tn_log(self->host, TN_LOG_ERROR, "cannot rewind: %s", error.message);
    }
    history->loads = world_loads(self->ecs);
    history->next_tick = 0;
}
