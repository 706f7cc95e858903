/* The host's guests: letting them in, sending them the world, and sending them away. */
#include "net_plugin.h"

#include <zlib.h>

#define HANDSHAKE_SECONDS 8

enum {
    HANDSHAKES_EACH_SECOND = 10,
    PACKETS_EACH_SECOND = 500,
    MOST_DESYNCS = 5,
    PIECE_BYTES = 1200
};

TnResult host_begin(TnInstance *self, bool has_player, uint32_t awaited, TnError *error) {
    self->hosting = calloc(1, sizeof *self->hosting);
    if (!self->hosting) {
        return tn_out_of_memory(error);
    }
    self->player = has_player ? 0 : NO_PLAYER;
    self->confirmed = world_tick(self);
    tn_input_set_online(self->input, true, self->player);
    self->hosting->in_world = tn_input_players(self->input);
    self->hosting->leaving = self->hosting->in_world & ~(1U << self->player);
    self->hosting->awaited = awaited;
    return TN_OK;
}

static Visitor *visitor_at(const TnInstance *self, uint32_t peer) {
    return &self->hosting->visitors[peer];
}

static void forget(TnInstance *self, Visitor *visitor, const char *how) {
    if (visitor->has_entered && visitor->player != NO_PLAYER) {
        tn_log(self->host, TN_LOG_INFO, "player %u %s", visitor->player, how);
        self->hosting->leaving |= 1U << visitor->player;
        self->hosting->waiting[visitor->player].count = 0;
    } else if (visitor->has_entered) {
        tn_log(self->host, TN_LOG_INFO, "a spectator %s", how);
    }
    map_free(&visitor->terms);
    ARRAY_FREE(visitor->parcel.bytes);
    sodium_memzero(visitor, sizeof *visitor);
}

static void drop(TnInstance *self, uint32_t peer, const char *how) {
    line_drop(&self->line, peer);
    forget(self, visitor_at(self, peer), how);
}

static void refuse(TnInstance *self, uint32_t peer, uint32_t refusal, uint64_t term) {
    const char *text = terms_text(&self->terms, term);
    Packet packet = {2, .bytes = {SAY_REFUSED, (uint8_t)refusal}};
    put_fixed(&packet, term, sizeof term);
    put_bytes(&packet, text, strnlen(text, 200));
    match_send(self, peer, &visitor_at(self, peer)->cipher, &packet, true);
    tn_log(self->host, TN_LOG_WARNING, "a guest is refused: %s%s",
           *text ? text : refusal_text(refusal), term ? " differs" : "");
    drop(self, peer, "was sent away");
}

static void send_pieces(TnInstance *self, uint32_t peer) {
    enum { MOST_UNDER_WAY = 4 * PIECES_PER_ANSWER * PIECE_BYTES };
    Visitor *visitor = visitor_at(self, peer);
    Parcel *parcel = &visitor->parcel;
    while (parcel->sent < parcel->length && parcel->sent - parcel->got < MOST_UNDER_WAY) {
        uint32_t left = parcel->length - parcel->sent;
        Packet packet = {1, .bytes = {SAY_PIECE}};
        put_bytes(&packet, parcel->bytes.items + parcel->sent,
                  left < PIECE_BYTES ? left : PIECE_BYTES);
        parcel->sent += packet.length - 1;
        match_send(self, peer, &visitor->cipher, &packet, true);
    }
}

static bool pack_world(TnInstance *self, Parcel *parcel) {
    KeptWorld world = {0};
    bool is_packed =
        world_keep(self->snapshot, &world, NULL) == TN_OK && world.count <= MOST_WORLD_BYTES;
    uLongf length = compressBound(world.count);
    is_packed =
        is_packed && ARRAY_RESERVE(parcel->bytes, length) &&
        compress2(parcel->bytes.items, &length, world.items, world.count, Z_BEST_SPEED) == Z_OK;
    *parcel = (Parcel){parcel->bytes, world_tick(self), (uint32_t)length, world.count, 0, 0};
    ARRAY_FREE(world);
    return is_packed;
}

/* `desync` is the tick at which the guest's own world differed, or 0. */
static void send_world(TnInstance *self, uint32_t peer, uint64_t desync) {
    Visitor *visitor = visitor_at(self, peer);
    if (!pack_world(self, &visitor->parcel)) {
        refuse(self, peer, REFUSED_WORLD, 0);
        return;
    }
    uint32_t waiting =
        visitor->player == NO_PLAYER ? 0 : self->hosting->waiting[visitor->player].count;
    uint64_t numbers[] = {SAY_WORLD,
                          visitor->player,
                          visitor->parcel.tick,
                          visitor->accepted - waiting,
                          desync,
                          visitor->parcel.length,
                          visitor->parcel.unpacked_length};
    Packet packet = {0};
    for (uint32_t i = 0; i < TN_COUNT(numbers); i++) {
        put_number(&packet, numbers[i]);
    }
    match_send(self, peer, &visitor->cipher, &packet, true);
    visitor->stage = LOADING;
    visitor->received = visitor->sent = visitor->parcel.tick;
    visitor->missing = 0;
    send_pieces(self, peer);
}

/* The lowest. NO_PLAYER if the match is full. */
static uint32_t free_player(const TnInstance *self) {
    uint32_t taken = 1U << self->player;
    for (uint32_t peer = 0; peer < MOST_GUESTS; peer++) {
        const Visitor *visitor = visitor_at(self, peer);
        taken |= visitor->stage >= LOADING ? 1U << visitor->player : 0;
    }
    uint32_t player = (uint32_t)__builtin_ctz(~taken);
    return player < tn_config_int(self->host, "players.most") ? player : NO_PLAYER;
}

static bool check_terms(TnInstance *self, uint32_t peer) {
    uint64_t term = terms_compare(&self->terms, &visitor_at(self, peer)->terms);
    if (term) {
        refuse(self, peer, REFUSED_TERM, term);
    }
    return !term;
}

static void admit(TnInstance *self, uint32_t peer, bool only_watches) {
    Visitor *visitor = visitor_at(self, peer);
    visitor->player = only_watches ? NO_PLAYER : free_player(self);
    terms_add_files(&self->terms, self->host);
    if (!check_terms(self, peer)) {
        return;
    }
    bool is_full = only_watches
                       ? self->status.spectators >= tn_config_int(self->host, "net.spectators")
                       : visitor->player == NO_PLAYER;
    if (is_full) {
        refuse(self, peer, REFUSED_FULL, 0);
    } else {
        self->status.spectators += only_watches;
        send_world(self, peer, 0);
    }
}

static bool read_terms(Visitor *visitor, Cursor *cursor) {
    while (bytes_left(cursor)) {
        uint64_t name = take_fixed(cursor, sizeof name);
        uint64_t value = take_fixed(cursor, sizeof value);
        if (!name || visitor->terms.count > MOST_TERMS || !map_put(&visitor->terms, name, value)) {
            return false;
        }
    }
    return !cursor->is_bad;
}

static void log_arrival(const TnInstance *self, const Visitor *visitor) {
    if (visitor->player == NO_PLAYER) {
        tn_log(self->host, TN_LOG_INFO, "a spectator has joined");
    } else {
        tn_log(self->host, TN_LOG_INFO, "player %u has joined", visitor->player);
    }
}

static bool read_progress(TnInstance *self, uint32_t peer, uint64_t got) {
    Visitor *visitor = visitor_at(self, peer);
    Parcel *parcel = &visitor->parcel;
    if (visitor->stage != LOADING || got > parcel->sent) {
        return false;
    }
    parcel->got = (uint32_t)got;
    send_pieces(self, peer);
    if (got == parcel->length) {
        ARRAY_FREE(parcel->bytes);
        visitor->stage = PLAYING;
        visitor->tick = parcel->tick;
        if (!visitor->has_entered) {
            log_arrival(self, visitor);
        }
        visitor->has_entered = true;
    }
    return true;
}

/* A hash from before the guest's last world says nothing of that one. */
static void compare_hash(TnInstance *self, uint32_t peer, Cursor *cursor) {
    Visitor *visitor = visitor_at(self, peer);
    const Check *check = checks_find(self, take_number(cursor));
    if (!check || visitor->stage != PLAYING || check->tick <= visitor->parcel.tick ||
        check->hash == take_fixed(cursor, sizeof check->hash)) {
        return;
    }
    terms_add_files(&self->terms, self->host);
    if (!check_terms(self, peer)) {
        return;
    }
    /* A guest that is sent away writes no save, so the host keeps the one that matches its last. */
    if (++visitor->desyncs > MOST_DESYNCS) {
        refuse(self, peer, REFUSED_DESYNCS, 0);
    } else {
        checks_report_desync(self, check->tick, visitor->player);
        send_world(self, peer, check->tick);
    }
}

/* False if no honest guest would send it. */
static bool read_sure(TnInstance *self, uint32_t peer, Cursor *cursor) {
    Visitor *visitor = visitor_at(self, peer);
    uint64_t kind = take_fixed(cursor, 1);
    if (kind == SAY_HELLO && visitor->stage == KEYED) {
        admit(self, peer, take_fixed(cursor, 1));
        return true;
    }
    if (kind == SAY_HASH) {
        compare_hash(self, peer, cursor);
        return true;
    }
    if (kind == SAY_GOT) {
        return read_progress(self, peer, take_number(cursor));
    }
    return kind == SAY_TERMS && read_terms(visitor, cursor);
}

/* The answer is shorter than the greeting, and nothing more goes out until the guest has shown that
 * it heard it. So a forged address gets less than was sent in its name. */
static void answer_greeting(TnInstance *self, uint32_t peer, const Packet *greeting) {
    Visitor *visitor = visitor_at(self, peer);
    Cursor cursor = cursor_on(greeting->bytes, greeting->length);
    Cursor word = take_part(&cursor, strlen(GREETING));
    if (word.is_bad || memcmp(word.at, GREETING, strlen(GREETING)) != 0 ||
        !allowance_take(&self->hosting->handshakes, self->now, HANDSHAKES_EACH_SECOND,
                        2 * MOST_GUESTS)) {
        drop(self, peer, "");
        return;
    }
    cipher_begin(&visitor->cipher, &self->secret, true);
    if (!cipher_agree(&visitor->cipher, cursor)) {
        drop(self, peer, "");
        return;
    }
    Packet answer = {0};
    put_bytes(&answer, visitor->cipher.share, SHARE_BYTES);
    line_send(&self->line, peer, &answer, true);
    visitor->stage = KEYED;
}

static void read_sealed(TnInstance *self, const LinkEvent *event) {
    Visitor *visitor = visitor_at(self, event->peer);
    Packet plain;
    if (!cipher_open(&visitor->cipher, &event->packet, event->is_sure, &plain)) {
        if (event->is_sure && !visitor->is_proven) {
            tn_log(self->host, TN_LOG_WARNING,
                   "a guest is refused: its password or room code is wrong");
            line_send(&self->line, event->peer, &(Packet){.length = 1}, true);
            drop(self, event->peer, "");
        }
        return;
    }
    visitor->is_proven = true;
    Cursor cursor = cursor_on(plain.bytes, plain.length);
    bool is_honest = true;
    if (event->is_sure) {
        is_honest = read_sure(self, event->peer, &cursor);
    } else {
        visitor->heard_at = self->now;
        is_honest = host_read_inputs(self, visitor, &cursor);
    }
    if (!is_honest) {
        drop(self, event->peer, "sent what a peer may not, and was sent away");
    }
}

void host_receive(TnInstance *self, const LinkEvent *event) {
    Visitor *visitor = visitor_at(self, event->peer);
    if (event->kind != PEER_SENT) {
        forget(self, visitor, "has left");
        visitor->stage = event->kind == PEER_CAME ? CONNECTED : ABSENT;
        visitor->came_at = visitor->heard_at = self->now;
    } else if (visitor->stage == ABSENT) {
        return;
    } else if (!allowance_take(&visitor->packets, self->now, PACKETS_EACH_SECOND,
                               4 * PACKETS_EACH_SECOND)) {
        drop(self, event->peer, "sent too many packets, and was sent away");
    } else if (visitor->stage == CONNECTED) {
        answer_greeting(self, event->peer, &event->packet);
    } else {
        read_sealed(self, event);
    }
}

static void tend_visitor(TnInstance *self, uint32_t peer, bool has_new_files, bool sends) {
    Visitor *visitor = visitor_at(self, peer);
    bool is_in = visitor->stage >= LOADING;
    if (is_in ? has_timed_out(self, visitor->heard_at)
              : self->now - visitor->came_at > HANDSHAKE_SECONDS) {
        drop(self, peer, "has timed out");
    } else if (is_in && world_tick(self) - visitor->received > TURNS_KEPT / 2) {
        refuse(self, peer, REFUSED_BEHIND, 0);
    } else if (is_in && (!has_new_files || check_terms(self, peer)) && sends) {
        host_send_turns(self, peer);
    }
}

void host_tend(TnInstance *self, bool has_new_files) {
    uint32_t guests = 0;
    self->status.ping = self->status.spectators = 0;
    for (uint32_t peer = 0; peer < MOST_GUESTS; peer++) {
        const Visitor *visitor = visitor_at(self, peer);
        bool watches = visitor->player == NO_PLAYER;
        guests += visitor->stage >= LOADING;
        self->status.spectators += visitor->stage >= LOADING && watches;
        if (visitor->has_entered && !watches && visitor->ping > self->status.ping) {
            self->status.ping = visitor->ping;
        }
    }
    match_adapt_delay(self, self->status.ping / 1000.0);
    self->hosting->send_seconds = guests > 2 ? BUSY_SEND_SECONDS : SEND_SECONDS;
    bool sends = self->now - self->sent_at >= self->hosting->send_seconds;
    self->sent_at = sends ? self->now : self->sent_at;
    for (uint32_t peer = 0; peer < MOST_GUESTS; peer++) {
        if (visitor_at(self, peer)->stage != ABSENT) {
            tend_visitor(self, peer, has_new_files, sends);
        }
    }
    if (!self->line.is_open && has_timed_out(self, self->began_at)) {
        match_end(self, "the relay does not answer");
    }
}

void host_free(TnInstance *self) {
    if (!self->hosting) {
        return;
    }
    for (uint32_t peer = 0; peer < MOST_GUESTS; peer++) {
        visitor_at(self, peer)->has_entered = false;
        forget(self, visitor_at(self, peer), "");
    }
    for (uint32_t player = 0; player < TN_MAX_PLAYERS; player++) {
        ARRAY_FREE(self->hosting->waiting[player]);
    }
    ARRAY_FREE(self->hosting->own);
    free(self->hosting);
    self->hosting = NULL;
}
