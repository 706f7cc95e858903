/* The host's turns: taking in inputs, ordering them, and sending them out. */
#include "invariant.h"
#include "net_plugin.h"

#include <math.h>
#include <tenon/scene.h>

#define EACH_VISITOR(visitor, hosting)                                                             \
    for (const Visitor *visitor = (hosting)->visitors;                                             \
         visitor < (hosting)->visitors + MOST_GUESTS; visitor++)

enum { MOST_PACKETS_AT_ONCE = 8, FAR_BEHIND_TICKS = 60 };

/* The players whose peers have the world. */
static uint32_t players_at_hand(const TnInstance *self) {
    uint32_t players = 1U << self->player;
    EACH_VISITOR(visitor, self->hosting) {
        players |= visitor->has_entered ? 1U << visitor->player : 0;
    }
    return players & ~(1U << NO_PLAYER);
}

static void add_for_each(TnInstance *self, Turn *turn, TnTypeId type, uint32_t players) {
    for (uint32_t player = 0; player < TN_MAX_PLAYERS; player++) {
        Input input;
        if ((players >> player & 1) &&
            input_encode(&self->vocabulary, player, type, NULL, &input)) {
            turn_add(self, turn, input.bytes, input.length);
        }
    }
}

static void add_comings_and_goings(TnInstance *self, Turn *turn) {
    Hosting *hosting = self->hosting;
    uint32_t at_hand = players_at_hand(self);
    uint32_t staying = hosting->in_world & at_hand & ~hosting->leaving;
    add_for_each(self, turn, TN_ID(TnPlayerLeft), hosting->in_world & ~staying);
    add_for_each(self, turn, TN_ID(TnPlayerJoined), at_hand & ~staying);
    hosting->in_world = at_hand;
    hosting->leaving = 0;
}

static Share add_due(TnInstance *self, Turn *turn, Inputs *inputs, uint64_t tick, uint32_t room) {
    uint32_t at = turn->count;
    uint32_t count = 0;
    for (; count < inputs->count; count++) {
        const Input *input = &inputs->items[count];
        if (input->tick > tick || input->length > room) {
            break;
        }
        turn_add(self, turn, input->bytes, input->length);
        room -= input->length;
    }
    if (count) {
        inputs->count -= count;
        memmove(inputs->items, inputs->items + count, inputs->count * sizeof(Input));
    }
    return (Share){(uint16_t)at, (uint8_t)(turn->count - at), (uint8_t)count};
}

/* A player who never gets there holds the others up only until the time-out. */
static bool all_have_loaded(TnInstance *self) {
    Hosting *hosting = self->hosting;
    const TnLoading *loading = TN_GET_RESOURCE(tn_ecs_world(self->ecs), TnLoading);
    if (loading && loading->requested != hosting->assets_requested) {
        hosting->assets_requested = loading->requested;
        hosting->assets_asked_tick = world_tick(self);
        hosting->assets_asked_at = self->now;
    }
    EACH_VISITOR(visitor, hosting) {
        bool plays = visitor->has_entered && visitor->player != NO_PLAYER;
        if (plays && visitor->ready_tick <= hosting->assets_asked_tick) {
            return has_timed_out(self, hosting->assets_asked_at);
        }
    }
    return true;
}

/* `scene` posts what has loaded again in each tick, until one has counted it. */
static void drop_loaded(TnInstance *self, Inputs *own) {
    uint32_t kept = 0;
    ARRAY_EACH(input, *own) {
        Decoded decoded;
        Cursor cursor = cursor_on(input->bytes, input->length);
        input_decode(&self->vocabulary, &cursor, &decoded);
        if (decoded.type.id != tn_hash("tenon.loaded")) {
            own->items[kept++] = *input;
        }
    }
    own->count = kept;
}

void host_make_turn(TnInstance *self) {
    Hosting *hosting = self->hosting;
    uint64_t tick = world_tick(self) + 1;
    bool has_player = self->player != NO_PLAYER;
    match_take_input(self, has_player ? &hosting->waiting[self->player] : NULL, &hosting->own);
    Turn *turn = turn_of(self, tick);
    turn->count = 0;
    add_comings_and_goings(self, turn);
    for (uint32_t player = 0; player < TN_MAX_PLAYERS; player++) {
        hosting->shares[tick % TURNS_KEPT][player] =
            add_due(self, turn, &hosting->waiting[player], tick, MOST_PLAYER_BYTES);
    }
    if (!all_have_loaded(self)) {
        drop_loaded(self, &hosting->own);
    }
    add_due(self, turn, &hosting->own, UINT64_MAX, MOST_HOST_BYTES);
    drop_loaded(self, &hosting->own);
    INVARIANT(turn->count <= MOST_TURN_BYTES);
    turn_post(self, turn);
    self->confirmed = tick;
}

static bool has_slow_guest(const TnInstance *self) {
    EACH_VISITOR(visitor, self->hosting) {
        bool is_heard = visitor->stage == PLAYING && self->now - visitor->heard_at < 0.5;
        if (is_heard && visitor->player != NO_PLAYER &&
            visitor->tick + FAR_BEHIND_TICKS < world_tick(self)) {
            return true;
        }
    }
    return false;
}

uint32_t host_allow(TnInstance *self, uint32_t ticks) {
    Hosting *hosting = self->hosting;
    if ((uint32_t)__builtin_popcount(players_at_hand(self)) < hosting->awaited) {
        hosting->assets_asked_at = self->now;
        return 0;
    }
    hosting->awaited = 0;
    self->speed = tn_config_bool(self->host, "headless") && has_slow_guest(self) ? 0.25 : 1;
    uint64_t left = end_tick(self) > world_tick(self) ? end_tick(self) - world_tick(self) : 0;
    return ticks < left ? ticks : (uint32_t)left;
}

bool host_has_finished(const TnInstance *self) {
    EACH_VISITOR(visitor, self->hosting) {
        if (visitor->stage == LOADING ||
            (visitor->stage == PLAYING && visitor->received < end_tick(self))) {
            return false;
        }
    }
    return world_tick(self) >= end_tick(self);
}

static bool take_inputs(TnInstance *self, Visitor *visitor, Cursor *cursor) {
    uint64_t number = take_number(cursor);
    uint64_t tick = 0;
    uint64_t latest = world_tick(self) + 2 * (uint64_t)MOST_PREDICTION;
    for (; bytes_left(cursor); number++) {
        tick += take_number(cursor);
        const uint8_t *start = cursor->at;
        Decoded decoded;
        if (!input_decode(&self->vocabulary, cursor, &decoded) || decoded.sender != ITS_PLAYER ||
            decoded.player != visitor->player) {
            return false;
        }
        Inputs *waiting = &self->hosting->waiting[visitor->player];
        if (number == visitor->accepted && waiting->count < MOST_WAITING_INPUTS) {
            Input input = {tick < latest ? tick : latest, .length = (uint8_t)(cursor->at - start)};
            memcpy(input.bytes, start, input.length);
            self->out_of_memory |= !ARRAY_PUSH(*waiting, input);
            visitor->accepted++;
        }
    }
    return !cursor->is_bad;
}

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

bool host_read_inputs(TnInstance *self, Visitor *visitor, Cursor *cursor) {
    visitor->stamp = (uint16_t)take_fixed(cursor, 2);
    visitor->ping = (uint16_t)take_number(cursor);
    uint64_t received = take_number(cursor);
    uint64_t missing = take_number(cursor);
    visitor->tick = take_number(cursor);
    visitor->ready_tick = larger(visitor->ready_tick, take_number(cursor));
    if (received > world_tick(self)) {
        return false;
    }
    if (received >= visitor->received) {
        visitor->received = received;
        visitor->missing = missing;
        visitor->missed_at = missing ? self->now : visitor->missed_at;
    }
    return !visitor->has_entered || take_inputs(self, visitor, cursor);
}

static void put_turn(Packet *packet, const Turn *turn, Share own) {
    put_number(packet, 2 * (turn->count - own.bytes) + (own.count > 0));
    if (!own.count) {
        put_bytes(packet, turn->items, turn->count);
        return;
    }
    put_number(packet, own.at);
    put_number(packet, own.count);
    put_bytes(packet, turn->items, own.at);
    put_bytes(packet, turn->items + own.at + own.bytes, turn->count - own.at - own.bytes);
}

/* It sends one packet even if there is no such turn. */
static void send_range(TnInstance *self, uint32_t peer, uint64_t next, uint64_t last) {
    enum { HEAD_BYTES = 5 };
    Visitor *visitor = &self->hosting->visitors[peer];
    for (uint32_t sent = 0; sent == 0 || (sent < MOST_PACKETS_AT_ONCE && next <= last); sent++) {
        Packet packet = {0};
        /* The guest's own clock, moved on by the time that its packet has lain here. */
        uint64_t echo = visitor->stamp + (uint64_t)stamp_of(self->now - visitor->heard_at);
        put_fixed(&packet, visitor->stamp ? echo : 0, 2);
        put_number(&packet, 2 * self->status.spectators + (self->hosting->awaited > 0));
        put_number(&packet, visitor->accepted);
        put_number(&packet, next);
        for (; next <= last; next++) {
            const Turn *turn = turn_of(self, next);
            if (packet.length + HEAD_BYTES + turn->count > MOST_PLAIN) {
                break;
            }
            put_turn(&packet, turn, self->hosting->shares[next % TURNS_KEPT][visitor->player]);
        }
        match_send(self, peer, &visitor->cipher, &packet, false);
    }
}

static bool is_busy(const TnInstance *self) {
    return self->hosting->send_seconds > SEND_SECONDS;
}

/* How many of the newest turns go in each packet. A line that has lost some lately gets more, if
 * the host has few to feed. */
static uint64_t turns_repeated(const TnInstance *self, const Visitor *visitor) {
    const double lately = 20;
    bool is_lossy = visitor->missed_at > 0 && self->now - visitor->missed_at < lately;
    double copies = is_lossy && !is_busy(self) ? 3 : 2;
    return (uint64_t)(copies * ceil(self->hosting->send_seconds * tn_time(self->host)->tick_rate));
}

void host_send_turns(TnInstance *self, uint32_t peer) {
    Visitor *visitor = &self->hosting->visitors[peer];
    uint64_t last = visitor->stage == PLAYING ? world_tick(self) : visitor->received;
    uint64_t repeated = turns_repeated(self, visitor);
    uint64_t before = last > repeated ? last - repeated : 0;
    before = larger(visitor->received, before < visitor->sent ? before : visitor->sent);
    uint64_t gap_end = visitor->received + visitor->missing;
    /* A guest goes on asking until the answer is there, so most requests are for what is on its
     * way. */
    bool may_repair = !is_busy(self) || self->now - visitor->repaired_at > 2.5 * BUSY_SEND_SECONDS;
    if (visitor->missing && before > visitor->received && may_repair) {
        visitor->repaired_at = self->now;
        send_range(self, peer, visitor->received + 1, gap_end < before ? gap_end : before);
    }
    send_range(self, peer, before + 1, last);
    visitor->sent = last;
}
