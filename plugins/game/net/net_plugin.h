/* Rollback multiplayer.
 *
 * The host's world is the true one, and never rolls back. For each tick the host makes a turn of
 * the inputs that have reached it, runs it, and sends it to its guests. It waits for nobody: a late
 * input goes into a later turn. A guest runs so far ahead that its input arrives just in time. It
 * guesses that the others change nothing, and rolls back when a turn shows otherwise.
 *
 * Inputs and turns go in lossy packets, and each goes in several, so that a loss seldom costs a
 * round trip. A guest repeats its inputs until they are acknowledged. The host has more to send, so
 * it repeats a turn two or three times, and then only if a guest says that it is missing. The rest
 * goes in sure packets. */
#ifndef NET_PLUGIN_H
#define NET_PLUGIN_H

#include "allowance.h"
#include "cipher.h"
#include "kept_world.h"
#include "line.h"
#include "terms.h"

#include <inttypes.h>
#include <tenon/config.h>
#include <tenon/ecs.h>
#include <tenon/files.h>
#include <tenon/log.h>
#include <tenon/net.h>
#include <tenon/time.h>

#define GREETING "TNN1"
#define SEND_SECONDS 0.03
#define BUSY_SEND_SECONDS 0.047 /* for a host with more than two guests */

/* The first byte of a sure packet: from a guest, and then from the host. */
enum { SAY_TERMS = 1, SAY_HELLO, SAY_GOT, SAY_HASH };
enum { SAY_REFUSED = 1, SAY_WORLD, SAY_PIECE };

/* Why the host sends a guest away. */
enum { REFUSED_TERM, REFUSED_FULL, REFUSED_BEHIND, REFUSED_DESYNCS, REFUSED_WORLD, REFUSALS };

enum {
    NO_PLAYER = TN_MAX_PLAYERS,
    TURNS_KEPT = 2048,
    MOST_PREDICTION = 120,
    TICKS_PER_CHECK = 30,
    CHECKS_KEPT = 12,
    MOST_WORLD_BYTES = 64 << 20,
    MOST_WAITING_INPUTS = 1024,
    PIECES_PER_ANSWER = 16
};

/* The world after a tick whose hash the peers compare. */
typedef struct Check {
    uint64_t tick, hash;
    KeptWorld world;
} Check;

/* How far the handshake between a host and a guest has come. */
typedef enum Stage { ABSENT, CONNECTED, KEYED, LOADING, PLAYING } Stage;

/* A compressed snapshot on its way. */
typedef struct Parcel {
    ARRAY(uint8_t) bytes;
    uint64_t tick;
    uint32_t length, unpacked_length;
    uint32_t sent, got;
} Parcel;

/* A guest, as the host knows it. */
typedef struct Visitor {
    Stage stage;
    Cipher cipher;
    Allowance packets;
    double came_at, heard_at;
    Map terms;
    uint32_t player;
    bool is_proven;   /* it has the secret */
    bool has_entered; /* it has had a world, and so its player is in the game */
    Parcel parcel;
    uint64_t accepted; /* how many of its inputs have come */
    uint64_t received; /* the last turn that it has, with all before it */
    uint64_t missing;  /* how many after that it lacks, if it has a later one */
    uint64_t sent;     /* the last turn that was sent to it */
    double missed_at;
    double repaired_at; /* when missing turns were last sent again */
    uint64_t tick, ready_tick;
    uint32_t ping, desyncs;
    uint16_t stamp; /* of its newest packet */
} Visitor;

/* Where one player's inputs lie in a turn. That player has them already, and is not sent them. */
typedef struct Share {
    uint16_t at;
    uint8_t bytes, count;
} Share;

typedef struct Hosting {
    Share shares[TURNS_KEPT][TN_MAX_PLAYERS + 1];
    Visitor visitors[MOST_GUESTS];
    Inputs waiting[TN_MAX_PLAYERS];
    Inputs own;        /* those that are no player's */
    uint32_t in_world; /* a bit for each player, as the turns so far have it */
    uint32_t leaving;
    uint32_t awaited; /* players, before the first tick */
    Allowance handshakes;
    double send_seconds;
    uint32_t assets_requested;
    uint64_t assets_asked_tick; /* the last one after which more were */
    double assets_asked_at;
} Hosting;

/* A tick that a guest ran before its turn had come. */
typedef struct Guess {
    KeptWorld before;
    Turn turn;
} Guess;

typedef struct Visiting {
    Stage stage;
    Cipher cipher;
    bool only_watches, has_entered;
    bool is_held;       /* the host still waits for players */
    bool host_has_gone; /* but the turns up to the end are here */
    double dialled_at, heard_at, received_at;
    uint32_t terms_sent;
    Parcel parcel;
    uint64_t parcel_taken; /* how many of this player's inputs that world has had */

    Inputs unconfirmed;
    uint64_t taken;    /* how many inputs came before those */
    uint64_t accepted; /* how many the host has */
    bool has_news;

    uint64_t numbers[TURNS_KEPT]; /* the tick of each of the match's turns */
    Share shares[TURNS_KEPT];     /* what each still lacks */
    uint64_t received;            /* the last turn that has come, with all before it */
    uint64_t newest;              /* the last that has come at all */
    uint64_t ready_tick;          /* all that was asked for up to here has loaded */
    Guess guesses[MOST_PREDICTION + 1];
    uint32_t prediction;
    double round_trip, spread; /* seconds */
    double lateness;           /* ticks, smoothed */
} Visiting;

struct TnInstance {
    const TnHost *host;
    const TnEcs *ecs;
    const TnFiles *files;
    const TnInput *input;
    const TnSnapshot *snapshot;

    /* At most one of these is set, while the game is online. */
    Hosting *hosting;
    Visiting *visiting;
    Line line;
    Secret secret;
    Vocabulary vocabulary;
    Terms terms;
    Turn turns[TURNS_KEPT];
    Check checks[CHECKS_KEPT];
    char address[300];
    bool is_of_command_line, began_by_joining;
    double began_at, sent_at, files_listed_at;
    uint64_t loads;
    uint64_t last_input_tick;

    /* What ends the match, at the next poll. */
    bool is_ending;
    char cause[400]; /* "" if this peer chose to leave */

    double now, paced_at;
    double owed, speed; /* ticks, and a factor on their rate */
    TnNetStatus status;
    uint32_t player;
    uint64_t confirmed, rollbacks, desyncs, bytes_sent;
    char text[500];
    Map warned_of;
    bool out_of_memory;
};

static inline uint64_t world_tick(const TnInstance *self) {
    return tn_ecs_info(self->ecs).tick;
}

static inline Turn *turn_of(TnInstance *self, uint64_t tick) {
    return &self->turns[tick % TURNS_KEPT];
}

/* UINT64_MAX if there is none. */
static inline uint64_t end_tick(const TnInstance *self) {
    int64_t tick = tn_config_int(self->host, "net.end_tick");
    return tick > 0 ? (uint64_t)tick : UINT64_MAX;
}

static inline bool has_timed_out(const TnInstance *self, double since) {
    return self->now - since > tn_config_number(self->host, "net.timeout");
}

static inline uint16_t stamp_of(double seconds) {
    return (uint16_t)(uint64_t)(seconds * 1000);
}

/* Each file below calls only those above it, and plugin.c calls them all. */

/* match.c: what a host and a guest do alike. */
/* Asks for the match to end, unless something has. */
TN_PRINTF(2, 3) void match_end(TnInstance *self, const char *format, ...);
void match_announce(TnInstance *self, uint32_t kind);
void match_send(TnInstance *self, uint32_t peer, Cipher *cipher, const Packet *plain, bool is_sure);
void turn_add(TnInstance *self, Turn *turn, const uint8_t *bytes, uint32_t length);
void turn_post(TnInstance *self, const Turn *turn);
/* Takes what was posted for the next tick. `of_host` is null on a guest. */
void match_take_input(TnInstance *self, Inputs *of_player, Inputs *of_host);
void match_adapt_delay(TnInstance *self, double round_trip);
const char *refusal_text(uint64_t refusal);

/* checks.c */
TnResult checks_keep(TnInstance *self, TnError *error);
/* Null if that tick's is gone, or never was. */
const Check *checks_find(const TnInstance *self, uint64_t tick);
/* Writes this peer's save, and says so. `whose` is the guest's player. */
void checks_report_desync(TnInstance *self, uint64_t tick, uint32_t whose);
void checks_free(TnInstance *self);

/* host_ticks.c */
void host_make_turn(TnInstance *self);
/* How many of so many ticks may run. */
uint32_t host_allow(TnInstance *self, uint32_t ticks);
bool host_has_finished(const TnInstance *self);
/* Reads a guest's lossy packet. False if no honest guest would send it. */
bool host_read_inputs(TnInstance *self, Visitor *visitor, Cursor *cursor);
void host_send_turns(TnInstance *self, uint32_t peer);

/* host.c */
TnResult host_begin(TnInstance *self, bool has_player, uint32_t awaited, TnError *error);
void host_receive(TnInstance *self, const LinkEvent *event);
/* `has_new_files` says that the terms may have grown. */
void host_tend(TnInstance *self, bool has_new_files);
void host_free(TnInstance *self);

/* guest_ticks.c */
/* Rolls back if it must, and returns how many ticks the frame has, repeats included. */
uint32_t guest_allow(TnInstance *self, uint32_t ticks);
TnResult guest_give_turn(TnInstance *self, TnError *error);
void guest_note_tick(TnInstance *self);
/* Undoes the ticks that are not confirmed. */
void guest_roll_back(TnInstance *self);
bool guest_read_turns(TnInstance *self, Cursor *cursor);
/* Sends those that the host has not had yet. */
void guest_send_terms(TnInstance *self);
void guest_send_inputs(TnInstance *self);
void guest_forget_inputs(Visiting *visiting, uint64_t taken);

/* guest.c */
TnResult guest_begin(TnInstance *self, bool only_watches, TnError *error);
void guest_receive(TnInstance *self, const LinkEvent *event);
void guest_tend(TnInstance *self);
void guest_free(TnInstance *self);

/* session.c */
typedef struct Wish {
    const char *address;
    bool hosts, only_watches, is_of_command_line;
    uint32_t awaited;
} Wish;
TnResult session_open(TnInstance *self, const Wish *wish, TnError *error);
/* These two are only for a game that is online. */
void session_poll(TnInstance *self);
void session_send(TnInstance *self);
TnResult session_give_turn(TnInstance *self, TnError *error);
TnResult session_note_tick(TnInstance *self, TnError *error);
void session_stand_still(TnInstance *self);
void session_free(TnInstance *self);

#endif
