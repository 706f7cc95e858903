/* Going online and offline, and a frame's work in between. */
#include "net_plugin.h"
#include "rollbacks.h"

#include <math.h>
#include <tenon/states.h>

/* A headless frame waits no longer than this for a tick, so that the run can still be ended. */
#define LONGEST_WAIT_SECONDS 0.5

enum { MOST_EVENTS_AT_ONCE = 4096, MOST_OWED_TICKS = 15 };

static bool counts_frames(const TnInstance *self) {
    return strcmp(tn_config_text(self->host, "net.clock"), "frames") == 0;
}

static void read_clock(TnInstance *self) {
    self->now =
        counts_frames(self) ? tn_time(self->host)->total : (double)tn_time_now(self->host) / 1e9;
}

static bool is_in_match(const TnInstance *self) {
    return self->hosting || (self->visiting && self->visiting->has_entered);
}

void session_free(TnInstance *self) {
    self->bytes_sent += self->line.link ? link_flush(self->line.link) : 0;
    line_close(&self->line);
    host_free(self);
    guest_free(self);
    checks_free(self);
    terms_free(&self->terms);
    for (uint32_t i = 0; i < TURNS_KEPT; i++) {
        ARRAY_FREE(self->turns[i]);
    }
    self->status = (TnNetStatus){0};
    self->is_ending = self->began_by_joining = false;
    self->address[0] = '\0';
}

static TnResult prepare(TnInstance *self, const char *room_code, TnError *error) {
    const TnHost *host = self->host;
    if (*tn_config_text(host, "replay") || tn_config_bool(host, "sync_test")) {
        return tn_fail(error, TN_BAD_CONFIG, "a run with --replay or --sync-test cannot go online");
    }
    if (*room_code && !*tn_config_text(host, "net.relay")) {
        return tn_fail(error, TN_BAD_CONFIG,
                       "a room needs a relay; name one with --relay ADDRESS:PORT");
    }
    read_clock(self);
    self->secret = secret_of(room_code, tn_config_text(host, "net.password"));
    self->began_at = self->paced_at = self->now;
    self->sent_at = self->files_listed_at = self->now - 1;
    self->loads = world_loads(self->ecs);
    self->last_input_tick = 0;
    self->speed = 1;
    self->cause[0] = '\0';
    TN_TRY(vocabulary_learn(&self->vocabulary, host, error));
    terms_gather(&self->terms, host, &self->vocabulary);
    return TN_OK;
}

static TnResult open_host(TnInstance *self, const char *where, TnError *error) {
    RoomCode room = {{0}};
    Address address;
    if (strcmp(where, "room") == 0) {
        room = room_code_make();
    } else if (!room_code_read(where, &room)) {
        if (!address_read(where, &address)) {
            return tn_fail(error, TN_BAD_CONFIG,
                           "write [ADDRESS:]PORT, as in 7777; for a relay, write `room` or a code "
                           "such as K7QM-2XF9TB");
        }
        TN_TRY(prepare(self, "", error));
        TN_TRY(line_listen(&self->line, &address, error));
        snprintf(self->address, sizeof self->address, "%s%s%u", address.name,
                 *address.name ? ":" : "", address.port);
        return TN_OK;
    }
    TN_TRY(prepare(self, room.text, error));
    snprintf(self->address, sizeof self->address, "%s", room.text);
    return line_meet(&self->line, tn_config_text(self->host, "net.relay"), room, true, error);
}

static TnResult open_guest(TnInstance *self, const char *where, bool only_watches, TnError *error) {
    RoomCode room;
    bool is_room = room_code_read(where, &room);
    snprintf(self->address, sizeof self->address, "%s", is_room ? room.text : where);
    TN_TRY(prepare(self, is_room ? room.text : "", error));
    return guest_begin(self, only_watches, error);
}

static TnResult open_either(TnInstance *self, const Wish *wish, TnError *error) {
    if (sodium_init() < 0) {
        return tn_fail(error, TN_FAILED, "this system has no source of random numbers");
    }
    if (!wish->hosts) {
        return open_guest(self, wish->address, wish->only_watches, error);
    }
    TN_TRY(open_host(self, wish->address, error));
    return host_begin(self, !wish->only_watches, wish->awaited, error);
}

static void note_failure(TnInstance *self, bool hosts, const char *address, const char *cause) {
    snprintf(self->text, sizeof self->text, "Cannot %s %.60s: %.400s", hosts ? "host on" : "join",
             address, cause);
    match_announce(self, TN_NET_FAILED);
}

TnResult session_open(TnInstance *self, const Wish *wish, TnError *error) {
    if (self->hosting || self->visiting) {
        return tn_fail(error, TN_INVALID, "the game is online already; leave that match first");
    }
    TnError why;
    TnResult result = open_either(self, wish, &why);
    if (result != TN_OK) {
        session_free(self);
        note_failure(self, wish->hosts, wish->address, why.message);
        return tn_fail(error, result, "c%s", self->text + 1);
    }
    self->began_by_joining = wish->is_of_command_line && !wish->hosts;
    self->is_of_command_line = wish->is_of_command_line;
    self->status.state = TN_NET_CONNECTING;
    return TN_OK;
}

/* The world that goes on is the last confirmed one. */
void session_stand_still(TnInstance *self) {
    if (self->visiting && self->visiting->has_entered) {
        if (self->loads == world_loads(self->ecs)) {
            guest_roll_back(self);
        }
        tn_snapshot_open_from(self->snapshot, 0);
    }
}

static void tell_of_loss(TnInstance *self) {
    snprintf(self->text, sizeof self->text, "The match is over: %s", self->cause);
    match_announce(self, TN_NET_LOST);
    const char *state = tn_config_text(self->host, "net.lost_state");
    if (*state) {
        TN_POST(tn_ecs_world(self->ecs), TnTransition, tn_name(self->host, state),
                TN_TRANSITION_REPLACE);
    }
}

static void close_session(TnInstance *self) {
    bool was_in = self->status.state > TN_NET_CONNECTING;
    session_stand_still(self);
    if (is_in_match(self)) {
        tn_input_set_online(self->input, false, 0);
    }
    tn_time_set_scale(self->host, 1);
    if (!*self->cause) {
        snprintf(self->text, sizeof self->text, "Offline");
    } else if (was_in) {
        tell_of_loss(self);
    } else {
        note_failure(self, self->hosting, self->address, self->cause);
    }
    /* A run that was only for this match cannot go on without it. */
    bool is_fatal =
        *self->cause && (was_in ? end_tick(self) != UINT64_MAX : self->is_of_command_line);
    if (*self->cause) {
        tn_log(self->host, is_fatal ? TN_LOG_ERROR : TN_LOG_WARNING, "%s", self->text);
    }
    if (is_fatal) {
        tn_host_quit(self->host, 1);
    }
    session_free(self);
}

static uint32_t state_now(const TnInstance *self) {
    if (self->hosting ? !self->line.is_open : !self->visiting->has_entered) {
        return TN_NET_CONNECTING;
    }
    bool waits = self->hosting ? self->hosting->awaited > 0 : self->visiting->is_held;
    return waits ? TN_NET_WAITING : TN_NET_PLAYING;
}

static void follow_state(TnInstance *self) {
    uint32_t state = state_now(self);
    if (self->hosting && self->status.state == TN_NET_CONNECTING && state != TN_NET_CONNECTING) {
        tn_log(self->host, TN_LOG_INFO, "hosting on %s%s", *self->line.room.text ? "room " : "",
               self->address);
        match_announce(self, TN_NET_ENTERED);
    }
    self->status.state = state;
    self->status.is_host = self->hosting != NULL;
    self->status.players = (uint32_t)__builtin_popcount(tn_input_players(self->input));
}

void session_send(TnInstance *self) {
    bool lists_files = self->now - self->files_listed_at >= 1;
    if (lists_files) {
        self->files_listed_at = self->now;
        terms_add_files(&self->terms, self->host);
    }
    if (self->hosting) {
        host_tend(self, lists_files);
    } else if (!self->is_ending) {
        guest_tend(self);
    }
    self->bytes_sent += self->line.link ? link_flush(self->line.link) : 0;
}

static void receive(TnInstance *self) {
    const TnHost *host = self->host;
    read_clock(self);
    self->line.weather =
        (Weather){tn_config_number(host, "net.lag") / 1000,
                  tn_config_number(host, "net.jitter") / 1000, tn_config_number(host, "net.loss")};
    LinkEvent event;
    for (uint32_t i = 0;
         i < MOST_EVENTS_AT_ONCE && !self->is_ending && line_next(&self->line, self->now, &event);
         i++) {
        (self->hosting ? host_receive : guest_receive)(self, &event);
    }
    if (self->line.failure) {
        match_end(self, "%s", self->line.failure);
    }
    follow_state(self);
}

/* A headless frame would otherwise be one tick, however short. */
static uint32_t ticks_due(TnInstance *self) {
    if (!tn_config_bool(self->host, "headless")) {
        return tn_time(self->host)->ticks;
    }
    const TnClock *clock = TN_GET_RESOURCE(tn_ecs_world(self->ecs), TnClock);
    double speed = self->speed * (clock ? fmin(fmax(clock->scale, 0.01), 100) : 1);
    self->owed += (self->now - self->paced_at) * tn_time(self->host)->tick_rate * speed;
    self->owed = fmin(fmax(self->owed, 0), MOST_OWED_TICKS);
    self->paced_at = self->now;
    uint32_t ticks = (uint32_t)(self->owed + 1e-6);
    self->owed -= ticks;
    return ticks;
}

static bool has_finished(const TnInstance *self) {
    return self->hosting ? host_has_finished(self)
                         : is_in_match(self) && self->confirmed >= end_tick(self);
}

static uint32_t wait_for_ticks(TnInstance *self) {
    bool may_wait = tn_config_bool(self->host, "headless") && !counts_frames(self);
    read_clock(self);
    for (double began = self->now; !self->is_ending;) {
        receive(self);
        if (self->is_ending) {
            break;
        }
        uint32_t due = ticks_due(self);
        /* It does not roll back for each packet that comes while it waits. */
        bool decides = due || !may_wait;
        uint32_t ticks = decides ? (self->hosting ? host_allow : guest_allow)(self, due) : 0;
        if (ticks || !may_wait || has_finished(self) || self->now - began > LONGEST_WAIT_SECONDS) {
            return ticks;
        }
        session_send(self);
        if (!self->line.link || !link_wait(self->line.link)) {
            break;
        }
    }
    return 0;
}

/* The window's own event would wait for a tick, and none may come. */
static void answer_close_button(TnInstance *self) {
    uint32_t count;
    const TnEvent *events = tn_input_events(self->input, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind == TN_EVENT_CLOSE) {
            tn_host_quit(self->host, 0);
        }
    }
}

void session_poll(TnInstance *self) {
    answer_close_button(self);
    if (is_in_match(self) && self->loads != world_loads(self->ecs)) {
        match_end(self, "a save was loaded");
    }
    uint32_t ticks = wait_for_ticks(self);
    if (self->is_ending) {
        close_session(self);
        return;
    }
    tn_time_set_ticks(self->host, ticks);
    tn_time_set_scale(self->host, self->speed);
    if (!ticks && has_finished(self)) {
        tn_host_quit(self->host, 0);
    }
}

TnResult session_give_turn(TnInstance *self, TnError *error) {
    if (self->hosting) {
        host_make_turn(self);
    } else if (is_in_match(self)) {
        TN_TRY(guest_give_turn(self, error));
    }
    return self->out_of_memory || self->terms.out_of_memory ? tn_out_of_memory(error) : TN_OK;
}

TnResult session_note_tick(TnInstance *self, TnError *error) {
    TN_TRY(is_in_match(self) ? checks_keep(self, error) : TN_OK);
    if (self->visiting && is_in_match(self)) {
        guest_note_tick(self);
    }
    return TN_OK;
}
