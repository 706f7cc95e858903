#include "net_plugin.h"

#include <math.h>
#include <stdarg.h>
#include <tenon/states.h>
#include <tenon/ui.h>

void match_end(TnInstance *self, const char *format, ...) {
    if (self->is_ending) {
        return;
    }
    self->is_ending = true;
    va_list values;
    va_start(values, format);
    vsnprintf(self->cause, sizeof self->cause, format, values);
    va_end(values);
}

void match_announce(TnInstance *self, uint32_t kind) {
    TN_POST(tn_ecs_world(self->ecs), TnNetEvent, kind);
}

const char *refusal_text(uint64_t refusal) {
    static const char *const texts[REFUSALS] = {
        [REFUSED_TERM] = "a setting, a type or a system",
        [REFUSED_FULL] = "the match is full",
        [REFUSED_BEHIND] = "the guest fell too far behind",
        [REFUSED_DESYNCS] = "the worlds differed again and again",
        [REFUSED_WORLD] = "the host's world is too large to send"};
    return refusal < REFUSALS ? texts[refusal] : "the host gave no reason";
}

void match_send(TnInstance *self, uint32_t peer, Cipher *cipher, const Packet *plain,
                bool is_sure) {
    Packet sealed;
    cipher_seal(cipher, plain, is_sure, &sealed);
    line_send(&self->line, peer, &sealed, is_sure);
}

void turn_add(TnInstance *self, Turn *turn, const uint8_t *bytes, uint32_t length) {
    if (!ARRAY_RESERVE(*turn, turn->count + length + 1)) {
        self->out_of_memory = true;
        return;
    }
    memcpy(turn->items + turn->count, bytes, length);
    turn->count += length;
}

void turn_post(TnInstance *self, const Turn *turn) {
    Cursor cursor = cursor_on(turn->items, turn->count);
    Decoded decoded;
    while (bytes_left(&cursor) && input_decode(&self->vocabulary, &cursor, &decoded)) {
        tn_post(tn_ecs_world(self->ecs), decoded.type, decoded.message);
    }
}

typedef struct Taking {
    TnInstance *self;
    Inputs *of_player, *of_host;
} Taking;

/* A player who quits leaves, and does not end the game for the others. */
static bool asks_to_quit(TnTypeId type, const void *message) {
    if (type.id == TN_ID(TnEvent).id) {
        return ((const TnEvent *)message)->kind == TN_EVENT_CLOSE;
    }
    return type.id == TN_ID(TnTransition).id &&
           ((const TnTransition *)message)->kind == TN_TRANSITION_QUIT;
}

static void warn_of_dropped(TnInstance *self, const TnTypeDesc *type, Sender sender) {
    TnTypeId id = {tn_hash(type->name)};
    bool is_expected =
        sender == NOBODY ? id.id == TN_ID(TnEvent).id : id.id != TN_ID(TnTransition).id;
    if (is_expected || map_get(&self->warned_of, id.id)) {
        return;
    }
    self->out_of_memory |= !map_put(&self->warned_of, id.id, 1);
    tn_log(self->host, TN_LOG_WARNING, "the message \"%s\" does not reach a tick: %s", type->name,
           sender == NOBODY ? "online, that needs an entry in net.messages, and valid values"
                            : "online, only the host's menus change the state");
}

static void take_one(void *data, const TnTypeDesc *type, const void *message) {
    const Taking *taking = data;
    TnInstance *self = taking->self;
    TnTypeId id = {tn_hash(type->name)};
    if (asks_to_quit(id, message)) {
        tn_host_quit(self->host, 0);
        return;
    }
    Input input = {.tick = self->last_input_tick};
    Sender sender =
        input_encode(&self->vocabulary, self->player % TN_MAX_PLAYERS, id, message, &input);
    Inputs *inputs = sender == ITS_PLAYER ? taking->of_player : taking->of_host;
    if (sender == NOBODY || !inputs) {
        warn_of_dropped(self, type, sender);
    } else if (inputs->count < MOST_WAITING_INPUTS) {
        self->out_of_memory |= !ARRAY_PUSH(*inputs, input);
    }
}

void match_take_input(TnInstance *self, Inputs *of_player, Inputs *of_host) {
    /* A delay that shrinks must not let an input overtake an earlier one. */
    TnEcsInfo info = tn_ecs_info(self->ecs);
    uint64_t newest = info.tick > info.repeated_until ? info.tick : info.repeated_until;
    uint64_t tick = newest + 1 + self->status.input_delay;
    self->last_input_tick = tick > self->last_input_tick ? tick : self->last_input_tick;
    tn_snapshot_each_input(self->snapshot, take_one, &(Taking){self, of_player, of_host});
    tn_snapshot_clear_input(self->snapshot);
}

/* Each tick of delay is one that a guest need not guess. A quarter of the round trip is hardly
 * felt. */
void match_adapt_delay(TnInstance *self, double round_trip) {
    double most = tn_config_number(self->host, "net.max_delay");
    double wanted = fmin(round_trip * tn_time(self->host)->tick_rate / 4, most);
    if (fabs(wanted - self->status.input_delay) > 0.75) {
        self->status.input_delay = (uint32_t)(wanted + 0.5);
    }
}
