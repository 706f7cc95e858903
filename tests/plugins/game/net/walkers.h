/* A game in which each player walks an entity, and which counts what ticks and frames are told. */
#ifndef NET_WALKERS_H
#define NET_WALKERS_H

#include "scratch.h"

#include <tenon/game.h>
#include <tenon/testing_net.h>

typedef struct Score {
    TnEntity walkers[TN_MAX_PLAYERS];
    uint32_t shots[TN_MAX_PLAYERS], orders[TN_MAX_PLAYERS], releases[TN_MAX_PLAYERS];
    uint32_t joins, leaves, plain_shots, notes;
    uint32_t local_players; /* a desync, if a tick could tell them from the others */
} Score;
TN_RESOURCE(Score, "test.score", TN_ARRAY_FIELD(Score, walkers), TN_ARRAY_FIELD(Score, shots),
            TN_ARRAY_FIELD(Score, orders), TN_ARRAY_FIELD(Score, releases), TN_FIELD(Score, joins),
            TN_FIELD(Score, leaves), TN_FIELD(Score, plain_shots), TN_FIELD(Score, notes),
            TN_FIELD(Score, local_players));

typedef struct Shown {
    uint32_t shots[TN_MAX_PLAYERS], withdrawn[TN_MAX_PLAYERS];
    uint32_t events[TN_NET_DESYNC + 1];
} Shown;
TN_TYPE(Shown, "test.shown", .role = TN_ROLE_RESOURCE, .flags = TN_PRESENTATION,
        TN_FIELDS(TN_ARRAY_FIELD(Shown, shots), TN_ARRAY_FIELD(Shown, withdrawn),
                  TN_ARRAY_FIELD(Shown, events)));

typedef struct Shot {
    uint32_t player;
} Shot;
TN_MESSAGE(Shot, "test.shot", TN_FIELD(Shot, player));

typedef struct Order {
    uint32_t player, amount;
} Order;
TN_MESSAGE(Order, "test.order", TN_FIELD(Order, player), TN_FIELD(Order, amount));

typedef struct Note {
    TnAsset file;
    uint32_t player;
} Note;
TN_MESSAGE(Note, "test.note", TN_FIELD(Note, file), TN_FIELD(Note, player));

static inline void walk(TnGame *game, const TnWorld *world, Score *score, uint32_t player) {
    TnEntity *walker = &score->walkers[player];
    if (!tn_player_is_present(game, player)) {
        return;
    }
    if (!walker->id) {
        *walker = TN_SPAWN(world, TN_AT(0, 100.0F * (float)player), TN_VALUE(TnPlayer, player));
    }
    TnTransform *at = TN_GET_MUT(world, *walker, TnTransform);
    at->position = tn_vec2_add(at->position, tn_player_axis2(game, player, "move"));
    score->releases[player] += tn_player_released(game, player, "fire");
    if (tn_player_pressed(game, player, "fire")) {
        score->shots[player]++;
        TN_POST(world, Shot, player);
    }
}

static inline void play_tick(TnGame *game, const TnBatch *batch) {
    Score *score = TN_GET_RESOURCE_MUT(batch->world, Score);
    uint32_t count;
    for (uint32_t player = 0; player < TN_MAX_PLAYERS; player++) {
        walk(game, batch->world, score, player);
    }
    score->local_players = tn_input_local_players(game->input);
    score->plain_shots += tn_action_pressed(game, "fire");
    const Order *orders = TN_MESSAGES(batch->world, Order, &count);
    for (uint32_t i = 0; i < count; i++) {
        score->orders[orders[i].player] += orders[i].amount;
    }
    TN_MESSAGES(batch->world, Note, &count);
    score->notes += count;
    TN_MESSAGES(batch->world, TnPlayerJoined, &count);
    score->joins += count;
    TN_MESSAGES(batch->world, TnPlayerLeft, &count);
    score->leaves += count;
}

static inline void show_frame(TnGame *game, const TnBatch *batch) {
    Shown *shown = TN_WRITES(batch, Shown);
    uint32_t count;
    for (const Shot *shot = TN_MESSAGES(batch->world, Shot, &count); count--; shot++) {
        shown->shots[shot->player]++;
    }
    for (const Shot *shot = TN_WITHDRAWN(game->ecs, Shot, &count); count--; shot++) {
        shown->withdrawn[shot->player]++;
    }
    for (const TnNetEvent *event = TN_MESSAGES(batch->world, TnNetEvent, &count); count--;
         event++) {
        shown->events[event->kind]++;
    }
}

static inline TnResult set_up_walkers(TnGame *game, const TnHost *host, TnError *error) {
    (void)error;
    tn_game_look_up_(game, host);
    TN_SYSTEM(game, "test.play", .run = play_tick, .flags = TN_SYSTEM_EXCLUSIVE,
              TN_TERMS(TN_WRITE(Score), TN_READ(Order), TN_READ(Note), TN_READ(TnPlayerJoined),
                       TN_READ(TnPlayerLeft)));
    return TN_SYSTEM(game, "test.show", .run = show_frame, .stage = TN_STAGE_UPDATE,
                     TN_TERMS(TN_WRITE(Shown), TN_READ(Shot), TN_READ(TnNetEvent)));
}

static const TnPluginDesc walkers = {
    sizeof walkers,          TN_ABI_VERSION,          "walkers", .instance_size = sizeof(TnGame),
    .setup = set_up_walkers, TN_NEEDS(TN_GAME_NEEDS_)};

#define WALKERS                                                                                    \
    "threads: 1\nstates: {play: {}, title: {}}\nstate: play\nwindow: {size: [64, 64], clear: "     \
    "\"#000000\"}\n"                                                                               \
    "bindings: {actions: {fire: [space, pad_a]}}\n"
#define ONLINE WALKERS "renderer: \"null\"\nplugins: [tenon-net]\nnet.messages: [test.order]\n"

static inline TnTest *start(const char *config) {
    return TN_TEST_START(.config = config, TN_TEST_PLUGINS(&walkers));
}

static inline const Score *score_of(const TnTest *test) {
    return TN_GET_RESOURCE(test->world, Score);
}

static inline const Shown *shown_by(const TnTest *test) {
    return TN_GET_RESOURCE(test->world, Shown);
}

static inline TnVec2 place_of(const TnTest *test, uint32_t player) {
    return TN_GET(test->world, score_of(test)->walkers[player], TnTransform)->position;
}

static inline uint32_t players_in(const TnTest *test) {
    return tn_input_players(tn_test_lookup(test, TN_INPUT));
}

static inline void stop_all(TnTest *const *peers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        cr_expect_eq(peers[i]->errors, 0, "%s", peers[i]->log);
        cr_expect_eq(tn_test_stop(peers[i]), 0);
    }
}

#endif
