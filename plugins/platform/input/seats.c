/* Local players. Every device plays for the first, until a gamepad presses the key `players.join`
 * and so takes a seat of its own. It keeps that until it is unplugged. */
#include "input_plugin.h"

TnResult seats_configure(TnInstance *self, TnError *error) {
    const TnYaml *node = tn_config(self->host, "players.join");
    Source source = {0};
    TN_TRY(*tn_yaml_text(self->host, node) ? source_read(self->host, node, &source, error) : TN_OK);
    if (source.key && (!is_pad_key(source.key) || is_analog(source.key) || source.pad)) {
        return tn_yaml_fail(self->host, node, error,
                            "players join by a button of a gamepad, such as pad_start");
    }
    self->join_key = source.key;
    return TN_OK;
}

uint32_t seats_local_players(TnInstance *self) {
    uint32_t local = self->first_local < TN_MAX_PLAYERS ? 1U << self->first_local : 0;
    for (uint32_t pad = 0; pad < MAX_PADS; pad++) {
        local |= self->seats[pad].player ? 1U << self->seats[pad].player : 0;
    }
    return local;
}

void seats_set_online(TnInstance *self, bool is_online, uint32_t player) {
    self->is_online = is_online;
    self->first_local = is_online ? player : 0;
    self->players_changed = true;
    self->for_seats.count = 0;
    memset(self->seats, 0, sizeof self->seats);
}

bool seats_offer(TnInstance *self, const TnEvent *event) {
    if (self->is_online || event->kind != TN_EVENT_KEY_DOWN || event->key != self->join_key) {
        return false;
    }
    uint32_t taken = seats_local_players(self);
    uint32_t player = 1;
    while (taken >> player & 1) {
        player++;
    }
    if (player >= tn_config_int(self->host, "players.most")) {
        return false;
    }
    self->seats[event->device] = (Seat){.player = player};
    self->players_changed = true;
    return true;
}

static void queue(TnInstance *self, const Seat *seat, TnEvent event) {
    self->out_of_memory |= !ARRAY_PUSH(self->for_seats, (TnPlayerEvent){event, seat->player});
}

static void follow_bindings(TnInstance *self, Seat *seat) {
    for (uint32_t i = 0; i < self->bindings.count; i++) {
        const Binding *binding = &self->bindings.items[i];
        TnVec2 value = binding_value(binding, &seat->held.controls);
        if (!same_vec2(held_value(&seat->held, binding->name), value)) {
            TnEvent event = action_event(binding->name, binding->is_axis, value);
            held_apply(&seat->held, &event);
            queue(self, seat, event);
        }
    }
}

bool seats_take(TnInstance *self, TnEvent event) {
    bool is_of_pad = is_pad_key(event.key) || event.kind == TN_EVENT_PAD_REMOVED;
    Seat *seat = is_of_pad ? &self->seats[event.device] : NULL;
    if (!seat || !seat->player) {
        return false;
    }
    event.device = 0; /* to its player it is the first gamepad */
    if (event.kind == TN_EVENT_PAD_REMOVED) {
        seat->player = 0;
        self->players_changed = true;
    } else if (controls_apply(&seat->held.controls, &event)) {
        queue(self, seat, event);
        follow_bindings(self, seat);
    }
    return true;
}

static void queue_what_is_held(TnInstance *self, const Seat *seat) {
    for (uint32_t i = 0; i < seat->held.action_count; i++) {
        const Active *active = &seat->held.actions[i];
        if (active->is_axis) {
            queue(self, seat, action_event(active->name, true, active->value));
        }
    }
}

static bool holds_anything(const Held *held) {
    return held->action_count || held->controls.pad_buttons[0];
}

/* Offline, the world's players are those who are here. That also holds after a load or a match. */
static void post_comings_and_goings(TnInstance *self, bool is_other_world) {
    const TnWorld *world = tn_ecs_world(self->ecs);
    uint32_t here = seats_local_players(self);
    uint32_t staying = self->present & here;
    for (uint32_t player = 0; player < TN_MAX_PLAYERS; player++) {
        /* Leaving is what lets go of a player's keys. */
        if (player && is_other_world && holds_anything(&self->told[player].held)) {
            staying &= ~(1U << player);
        }
        if ((self->present & ~staying) >> player & 1) {
            TN_POST(world, TnPlayerLeft, player);
        }
        if ((here & ~staying) >> player & 1) {
            TN_POST(world, TnPlayerJoined, player);
        }
    }
    for (uint32_t pad = 0; is_other_world && pad < MAX_PADS; pad++) {
        if (self->seats[pad].player) {
            queue_what_is_held(self, &self->seats[pad]);
        }
    }
}

void seats_post(TnInstance *self) {
    if (!self->is_online && (self->players_changed || self->world_changed)) {
        post_comings_and_goings(self, self->world_changed);
    }
    self->players_changed = self->world_changed = false;
    ARRAY_EACH(event, self->for_seats) {
        tn_post(tn_ecs_world(self->ecs), TN_ID(TnPlayerEvent), event);
    }
    self->for_seats.count = 0;
}
