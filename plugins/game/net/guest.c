/* A guest's way into a match: the keys, the terms and the host's world. */
#include "net_plugin.h"
#include "rollbacks.h"

#include <tenon/assets.h>
#include <tenon/scene.h>
#include <zlib.h>

/* The host answers a request to connect only once, so a lost answer takes a new one. */
#define REDIAL_SECONDS 3

static TnResult dial(TnInstance *self, TnError *error) {
    RoomCode room;
    line_close(&self->line);
    self->visiting->stage = ABSENT;
    self->visiting->dialled_at = self->now;
    return room_code_read(self->address, &room)
               ? line_meet(&self->line, tn_config_text(self->host, "net.relay"), room, false, error)
               : line_dial(&self->line, self->address, error);
}

TnResult guest_begin(TnInstance *self, bool only_watches, TnError *error) {
    Visiting *visiting = self->visiting = calloc(1, sizeof *visiting);
    if (!visiting) {
        return tn_out_of_memory(error);
    }
    visiting->only_watches = only_watches;
    visiting->is_held = true;
    visiting->heard_at = self->now;
    visiting->prediction = (uint32_t)tn_config_int(self->host, "net.prediction");
    return dial(self, error);
}

static void send_sure(TnInstance *self, const Packet *packet) {
    match_send(self, 0, &self->visiting->cipher, packet, true);
}

static void greet(TnInstance *self) {
    Visiting *visiting = self->visiting;
    cipher_begin(&visiting->cipher, &self->secret, false);
    Packet packet = {0};
    put_bytes(&packet, GREETING, strlen(GREETING));
    put_bytes(&packet, visiting->cipher.share, SHARE_BYTES);
    line_send(&self->line, 0, &packet, true);
    visiting->stage = CONNECTED;
}

static void say_hello(TnInstance *self, const Packet *answer) {
    Visiting *visiting = self->visiting;
    if (!cipher_agree(&visiting->cipher, cursor_on(answer->bytes, answer->length))) {
        match_end(self, "that is no Tenon host");
        return;
    }
    visiting->stage = KEYED;
    terms_add_files(&self->terms, self->host);
    guest_send_terms(self);
    send_sure(self, &(Packet){2, .bytes = {SAY_HELLO, visiting->only_watches}});
}

/* The host's words are shown only if this peer has no such term, and only as plain ASCII. */
static void read_refusal(TnInstance *self, Cursor *cursor) {
    uint64_t refusal = take_fixed(cursor, 1);
    const char *own = terms_text(&self->terms, take_fixed(cursor, sizeof(uint64_t)));
    char theirs[200] = "";
    for (uint32_t i = 0; i + 1 < sizeof theirs && bytes_left(cursor); i++) {
        uint64_t byte = take_fixed(cursor, 1);
        theirs[i] = (char)(byte >= ' ' && byte <= '~' ? byte : '?');
    }
    if (refusal == REFUSED_TERM) {
        match_end(self, "the host refuses this game: %s differs", *own ? own : theirs);
    } else {
        match_end(self, "the host refuses: %s", refusal_text(refusal));
    }
}

static bool read_world_head(TnInstance *self, Cursor *cursor) {
    Visiting *visiting = self->visiting;
    uint64_t player = take_number(cursor);
    uint64_t tick = take_number(cursor);
    visiting->parcel_taken = take_number(cursor);
    uint64_t desync = take_number(cursor);
    uint64_t length = take_number(cursor);
    uint64_t unpacked = take_number(cursor);
    bool suits = visiting->only_watches ? player == NO_PLAYER : player < NO_PLAYER;
    if (cursor->is_bad || !suits || visiting->stage == LOADING || unpacked > MOST_WORLD_BYTES ||
        length > compressBound(MOST_WORLD_BYTES)) {
        return false;
    }
    self->player = (uint32_t)player;
    visiting->stage = LOADING;
    ARRAY_FREE(visiting->parcel.bytes);
    visiting->parcel =
        (Parcel){.tick = tick, .length = (uint32_t)length, .unpacked_length = (uint32_t)unpacked};
    if (desync && visiting->has_entered) {
        checks_report_desync(self, desync, self->player);
    }
    return true;
}

static TnResult restore_parcel(TnInstance *self, const Parcel *parcel, TnError *error) {
    uLongf length = parcel->unpacked_length;
    uint8_t *world = malloc(length + 1);
    if (!world) {
        return tn_out_of_memory(error);
    }
    TnResult result = uncompress(world, &length, parcel->bytes.items, parcel->bytes.count) == Z_OK
                          ? tn_snapshot_restore(self->snapshot, world, length, error)
                          : tn_fail(error, TN_INVALID, "it is damaged");
    free(world);
    self->loads = world_loads(self->ecs);
    return result;
}

static bool enter(TnInstance *self) {
    Visiting *visiting = self->visiting;
    TnError error;
    if (restore_parcel(self, &visiting->parcel, &error) != TN_OK) {
        match_end(self, "the host's world cannot be loaded: %s", error.message);
        return true;
    }
    ARRAY_FREE(visiting->parcel.bytes);
    memset(visiting->numbers, 0, sizeof visiting->numbers);
    checks_free(self);
    self->confirmed = visiting->received = visiting->newest = world_tick(self);
    visiting->received_at = self->now;
    visiting->stage = PLAYING;
    guest_forget_inputs(visiting, visiting->parcel_taken);
    tn_snapshot_open_from(self->snapshot, self->confirmed + 1);
    if (!visiting->has_entered) {
        visiting->has_entered = true;
        tn_input_set_online(self->input, true, self->player);
        tn_log(self->host, TN_LOG_INFO, "%s the match at %s",
               visiting->only_watches ? "watching" : "playing in", self->address);
        match_announce(self, TN_NET_ENTERED);
    }
    return self->confirmed == visiting->parcel.tick;
}

static bool read_piece(TnInstance *self, Cursor *cursor) {
    Parcel *parcel = &self->visiting->parcel;
    uint32_t length = bytes_left(cursor);
    if (self->visiting->stage != LOADING || length > parcel->length - parcel->bytes.count ||
        !ARRAY_RESERVE(parcel->bytes, parcel->bytes.count + length + 1)) {
        return false;
    }
    memcpy(parcel->bytes.items + parcel->bytes.count, cursor->at, length);
    parcel->bytes.count += length;
    bool is_whole = parcel->bytes.count == parcel->length;
    if (is_whole || ++parcel->got % PIECES_PER_ANSWER == 0) {
        Packet packet = {1, .bytes = {SAY_GOT}};
        put_number(&packet, parcel->bytes.count);
        send_sure(self, &packet);
    }
    return !is_whole || enter(self);
}

/* False if no honest host would send it. */
static bool read_sure(TnInstance *self, Cursor *cursor) {
    uint64_t kind = take_fixed(cursor, 1);
    if (kind == SAY_REFUSED) {
        read_refusal(self, cursor);
        return true;
    }
    if (kind == SAY_WORLD) {
        return read_world_head(self, cursor);
    }
    return kind == SAY_PIECE && read_piece(self, cursor);
}

static void read_sealed(TnInstance *self, const LinkEvent *event) {
    Visiting *visiting = self->visiting;
    Packet plain;
    if (!cipher_open(&visiting->cipher, &event->packet, event->is_sure, &plain)) {
        if (event->is_sure && visiting->stage == KEYED) {
            match_end(self, "the password or the room code is wrong");
        }
        return;
    }
    visiting->heard_at = self->now;
    Cursor cursor = cursor_on(plain.bytes, plain.length);
    if (!(event->is_sure ? read_sure(self, &cursor) : guest_read_turns(self, &cursor))) {
        match_end(self, "the host sent what a host may not");
    }
}

void guest_receive(TnInstance *self, const LinkEvent *event) {
    Visiting *visiting = self->visiting;
    if (event->kind == PEER_WENT) {
        visiting->host_has_gone = visiting->has_entered && visiting->received >= end_tick(self);
        if (!visiting->host_has_gone) {
            match_end(self, "the host has %s", visiting->has_entered ? "left" : "hung up");
        }
    } else if (event->kind == PEER_CAME && visiting->stage == ABSENT) {
        greet(self);
    } else if (event->kind == PEER_SENT && visiting->stage == CONNECTED) {
        say_hello(self, &event->packet);
    } else if (event->kind == PEER_SENT && visiting->stage >= KEYED) {
        read_sealed(self, event);
    }
}

static bool has_loaded_all(const TnInstance *self) {
    const TnWorld *world = tn_ecs_world(self->ecs);
    const TnAssets *assets = tn_host_lookup(self->host, TN_ASSETS);
    const TnLoading *loading = TN_GET_RESOURCE(world, TnLoading);
    uint32_t count = 0;
    const TnAsset *waiting =
        loading ? TN_LIST_ITEMS(world, loading->waiting, TnAsset, &count) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (tn_assets_request(assets, waiting[i]) == TN_ASSET_LOADING) {
            return false;
        }
    }
    return true;
}

static void tend_handshake(TnInstance *self) {
    const Visiting *visiting = self->visiting;
    const Weather *weather = &self->line.weather;
    double patience = REDIAL_SECONDS + 10 * (weather->lag + weather->jitter);
    TnError error;
    if (self->now - visiting->dialled_at > patience && dial(self, &error) != TN_OK) {
        match_end(self, "%s", error.message);
    }
}

void guest_tend(TnInstance *self) {
    Visiting *visiting = self->visiting;
    if (visiting->host_has_gone) {
        return;
    }
    if (has_timed_out(self, visiting->heard_at)) {
        match_end(self, "%s",
                  visiting->has_entered ? "the host has timed out" : "there is no answer");
    } else if (visiting->stage < KEYED) {
        tend_handshake(self);
    } else if (visiting->has_news || self->now - self->sent_at >= SEND_SECONDS) {
        if (visiting->has_entered && has_loaded_all(self)) {
            visiting->ready_tick = self->confirmed + 1;
        }
        guest_send_terms(self);
        guest_send_inputs(self);
    }
}

void guest_free(TnInstance *self) {
    Visiting *visiting = self->visiting;
    if (!visiting) {
        return;
    }
    for (uint32_t i = 0; i < TN_COUNT(visiting->guesses); i++) {
        ARRAY_FREE(visiting->guesses[i].before);
        ARRAY_FREE(visiting->guesses[i].turn);
    }
    ARRAY_FREE(visiting->parcel.bytes);
    ARRAY_FREE(visiting->unconfirmed);
    sodium_memzero(&visiting->cipher, sizeof visiting->cipher);
    free(visiting);
    self->visiting = NULL;
}
