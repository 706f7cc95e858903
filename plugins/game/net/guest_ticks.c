/* A guest's ticks: guessing turns, confirming them or rolling back, and keeping ahead of the host.
 */
#include "invariant.h"
#include "net_plugin.h"

#include <math.h>

/* A guest that is further than this from where it should be jumps or waits. Nearer, it only runs a
 * little faster or slower, which nobody sees. */
enum { FAR_TICKS = 8, MOST_NEW_TICKS = 60, SPECTATORS_BUFFER = 10 };

static Guess *guess_of(Visiting *visiting, uint64_t tick) {
    return &visiting->guesses[tick % (visiting->prediction + 1)];
}

void guest_send_terms(TnInstance *self) {
    uint32_t *sent = &self->visiting->terms_sent;
    while (*sent < self->terms.all.count) {
        Packet packet = {1, .bytes = {SAY_TERMS}};
        for (; *sent < self->terms.all.count && packet.length + 2 * sizeof(uint64_t) <= MOST_PLAIN;
             ++*sent) {
            put_fixed(&packet, self->terms.all.items[*sent].name, sizeof(uint64_t));
            put_fixed(&packet, self->terms.all.items[*sent].value, sizeof(uint64_t));
        }
        match_send(self, 0, &self->visiting->cipher, &packet, true);
    }
}

static void confirm_next(TnInstance *self) {
    self->confirmed++;
    tn_snapshot_open_from(self->snapshot, self->confirmed + 1);
    const Check *check = checks_find(self, self->confirmed);
    if (check) {
        /* A file that differs is a better explanation than a desync, so its hash goes first. */
        terms_add_files(&self->terms, self->host);
        guest_send_terms(self);
        Packet packet = {1, .bytes = {SAY_HASH}};
        put_number(&packet, check->tick);
        put_fixed(&packet, check->hash, sizeof check->hash);
        match_send(self, 0, &self->visiting->cipher, &packet, true);
    }
}

void guest_roll_back(TnInstance *self) {
    const KeptWorld *world = &guess_of(self->visiting, self->confirmed + 1)->before;
    TnError error;
    if (world_tick(self) > self->confirmed &&
        tn_snapshot_roll_back(self->snapshot, world->items, world->count, &error) != TN_OK) {
        tn_log(self->host, TN_LOG_ERROR, "cannot roll back: %s", error.message);
        tn_host_quit(self->host, 1);
    }
}

static bool is_same_turn(const Turn *a, const Turn *b) {
    return a->count == b->count && (!a->count || memcmp(a->items, b->items, a->count) == 0);
}

static void judge_guesses(TnInstance *self) {
    Visiting *visiting = self->visiting;
    while (self->confirmed < visiting->received && self->confirmed < world_tick(self)) {
        uint64_t tick = self->confirmed + 1;
        if (!is_same_turn(&guess_of(visiting, tick)->turn, turn_of(self, tick))) {
            self->rollbacks++;
            guest_roll_back(self);
            return;
        }
        confirm_next(self);
    }
}

/* The host is ahead of its last turn by the way here, and moves on during the way back. The margin
 * lets an input that is lost once still come in time. */
static double ideal_tick(const TnInstance *self) {
    const Visiting *visiting = self->visiting;
    double rate = tn_time(self->host)->tick_rate;
    double host = (double)visiting->newest + fmin(self->now - visiting->received_at, 0.5) * rate;
    if (visiting->only_watches) {
        return host - SPECTATORS_BUFFER;
    }
    double margin = 2 * visiting->spread + 1.5 * SEND_SECONDS;
    return host + (visiting->round_trip + margin) * rate - self->status.input_delay;
}

static uint32_t keep_time(TnInstance *self, uint32_t ticks) {
    Visiting *visiting = self->visiting;
    double lateness = ideal_tick(self) - (double)world_tick(self) - ticks;
    if (fabs(lateness) > FAR_TICKS) {
        visiting->lateness = 0;
        return lateness < 0 ? 0 : (uint32_t)fmin(ticks + lateness, MOST_NEW_TICKS);
    }
    visiting->lateness += (lateness - visiting->lateness) * 0.1;
    self->speed = 1 + fmax(-0.1, fmin(visiting->lateness * 0.02, 0.1));
    return ticks;
}

static uint64_t smaller(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

uint32_t guest_allow(TnInstance *self, uint32_t ticks) {
    Visiting *visiting = self->visiting;
    if (!visiting->has_entered) {
        return self->began_by_joining ? 0 : ticks;
    }
    uint64_t newest = world_tick(self);
    uint64_t last = newest + keep_time(self, ticks);
    bool guesses = !visiting->only_watches && !visiting->is_held;
    last = smaller(last, visiting->received + (guesses ? visiting->prediction : 0));
    last = smaller(last, end_tick(self));
    judge_guesses(self);
    return (uint32_t)((last > newest ? last : newest) - world_tick(self));
}

/* An input that has missed its tick is expected in the first that is still open. */
static void guess_turn(TnInstance *self, uint64_t tick, Turn *turn) {
    const Visiting *visiting = self->visiting;
    turn->count = 0;
    ARRAY_EACH(input, visiting->unconfirmed) {
        if (input->tick == tick || (input->tick < tick && tick == visiting->received + 1)) {
            turn_add(self, turn, input->bytes, input->length);
        }
    }
}

TnResult guest_give_turn(TnInstance *self, TnError *error) {
    Visiting *visiting = self->visiting;
    uint64_t tick = world_tick(self) + 1;
    uint32_t count = visiting->unconfirmed.count;
    match_take_input(self, visiting->only_watches ? NULL : &visiting->unconfirmed, NULL);
    visiting->has_news |= visiting->unconfirmed.count > count;
    if (tick <= visiting->received) {
        turn_post(self, turn_of(self, tick));
        return TN_OK;
    }
    INVARIANT(tick - self->confirmed <= visiting->prediction);
    Guess *guess = guess_of(visiting, tick);
    guess_turn(self, tick, &guess->turn);
    turn_post(self, &guess->turn);
    return world_keep_for_rollback(self->snapshot, &guess->before, error);
}

void guest_note_tick(TnInstance *self) {
    if (world_tick(self) <= self->visiting->received) {
        INVARIANT(world_tick(self) == self->confirmed + 1);
        confirm_next(self);
    }
}

void guest_forget_inputs(Visiting *visiting, uint64_t taken) {
    Inputs *inputs = &visiting->unconfirmed;
    uint32_t count =
        (uint32_t)smaller(taken > visiting->taken ? taken - visiting->taken : 0, inputs->count);
    if (count) {
        inputs->count -= count;
        visiting->taken += count;
        memmove(inputs->items, inputs->items + count, inputs->count * sizeof(Input));
    }
}

static bool turn_is_valid(const TnInstance *self, const Turn *turn) {
    Cursor cursor = cursor_on(turn->items, turn->count);
    Decoded decoded;
    while (bytes_left(&cursor) && input_decode(&self->vocabulary, &cursor, &decoded)) {
    }
    return !cursor.is_bad;
}

/* Puts this player's oldest inputs where the host has left them out. */
static bool complete_turn(TnInstance *self, Turn *turn, Share own) {
    Visiting *visiting = self->visiting;
    if (own.at > turn->count || own.count > visiting->unconfirmed.count) {
        return false;
    }
    for (uint32_t i = own.count; i-- > 0 && !self->out_of_memory;) {
        const Input *input = &visiting->unconfirmed.items[i];
        uint32_t after = turn->count - own.at;
        turn_add(self, turn, input->bytes, input->length);
        if (!self->out_of_memory) {
            memmove(turn->items + own.at + input->length, turn->items + own.at, after);
            memcpy(turn->items + own.at, input->bytes, input->length);
        }
    }
    guest_forget_inputs(visiting, visiting->taken + own.count);
    return turn_is_valid(self, turn);
}

static bool take_turns_in_order(TnInstance *self) {
    Visiting *visiting = self->visiting;
    for (uint64_t tick = visiting->received + 1; visiting->numbers[tick % TURNS_KEPT] == tick;
         tick++) {
        if (!complete_turn(self, turn_of(self, tick), visiting->shares[tick % TURNS_KEPT])) {
            return false;
        }
        visiting->received = tick;
    }
    return true;
}

static void take_turn(TnInstance *self, Cursor *cursor, uint64_t tick) {
    Visiting *visiting = self->visiting;
    uint64_t head = take_number(cursor);
    Share own = {0};
    if (head % 2) {
        own.at = (uint16_t)take_number(cursor);
        own.count = (uint8_t)take_number(cursor);
    }
    Cursor turn = take_part(cursor, head / 2);
    if (turn.is_bad || tick <= visiting->received || tick >= self->confirmed + TURNS_KEPT) {
        return;
    }
    visiting->numbers[tick % TURNS_KEPT] = tick;
    visiting->shares[tick % TURNS_KEPT] = own;
    turn_of(self, tick)->count = 0;
    turn_add(self, turn_of(self, tick), turn.at, bytes_left(&turn));
    if (tick > visiting->newest) {
        visiting->newest = tick;
        visiting->received_at = self->now;
    }
}

/* One slow packet, as after a stall, must not count for much. */
static void note_round_trip(TnInstance *self, uint16_t echo) {
    Visiting *visiting = self->visiting;
    double sample = fmax((int16_t)(uint16_t)(stamp_of(self->now) - echo) / 1000.0, 0);
    double error = fmin(sample, 2) - visiting->round_trip;
    if (visiting->round_trip == 0) {
        visiting->round_trip = fmax(error, 0.001);
    } else {
        error = fmin(error, 0.1);
        visiting->spread += (fabs(error) - visiting->spread) * 0.05;
        visiting->round_trip += error * 0.05;
    }
    self->status.ping = (uint32_t)(visiting->round_trip * 1000 + 0.5);
    match_adapt_delay(self, visiting->round_trip);
}

bool guest_read_turns(TnInstance *self, Cursor *cursor) {
    Visiting *visiting = self->visiting;
    uint16_t echo = (uint16_t)take_fixed(cursor, 2);
    uint64_t flags = take_number(cursor);
    uint64_t accepted = take_number(cursor);
    if (echo) {
        note_round_trip(self, echo);
    }
    if (!visiting->has_entered) {
        return true;
    }
    visiting->is_held = visiting->is_held && flags % 2;
    self->status.spectators = (uint8_t)(flags / 2);
    visiting->accepted = accepted > visiting->accepted ? accepted : visiting->accepted;
    for (uint64_t tick = take_number(cursor); bytes_left(cursor); tick++) {
        take_turn(self, cursor, tick);
    }
    return !cursor->is_bad && take_turns_in_order(self);
}

/* From the first that has not come to the last, since several may have been lost. */
static uint64_t count_missing(const Visiting *visiting) {
    uint64_t last = visiting->newest;
    while (last > visiting->received && visiting->numbers[last % TURNS_KEPT] == last) {
        last--;
    }
    return last - visiting->received;
}

void guest_send_inputs(TnInstance *self) {
    enum { TICK_BYTES = 8 };
    Visiting *visiting = self->visiting;
    uint64_t known =
        visiting->accepted > visiting->taken ? visiting->accepted - visiting->taken : 0;
    Packet packet = {0};
    put_fixed(&packet, stamp_of(self->now), 2);
    put_number(&packet, self->status.ping);
    put_number(&packet, visiting->received);
    put_number(&packet, count_missing(visiting));
    put_number(&packet, visiting->has_entered ? world_tick(self) : 0);
    put_number(&packet, visiting->ready_tick);
    put_number(&packet, visiting->taken + known);
    uint64_t tick = 0;
    for (uint64_t i = known; i < visiting->unconfirmed.count; i++) {
        const Input *input = &visiting->unconfirmed.items[i];
        if (packet.length + TICK_BYTES + input->length > MOST_PLAIN) {
            break;
        }
        put_number(&packet, input->tick - tick);
        put_bytes(&packet, input->bytes, input->length);
        tick = input->tick;
    }
    match_send(self, 0, &visiting->cipher, &packet, false);
    visiting->has_news = false;
    self->sent_at = self->now;
}
