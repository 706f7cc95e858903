/* Matches of several engines in this process, over real sockets on the loopback address. */
#include "walkers.h"

TestSuite(net, .init = scratch_enter, .fini = scratch_leave, .timeout = 200);

#define BAD_LINE "{lag: 100, jitter: 30, loss: 0.25}"

static const TnNet *net_of(const TnTest *test) {
    return tn_test_lookup(test, TN_NET);
}

static const TnNetStatus *status_of(const TnTest *test) {
    return TN_GET_RESOURCE(test->world, TnNetStatus);
}

static uint32_t below(uint64_t *random, uint32_t end) {
    *random = *random * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(*random >> 40) % end;
}

/* Each peer steers, points and fires at random. `shots` counts the latter. */
static void play_at_random(TnTest *const *peers, uint32_t count, uint32_t frames, uint32_t *shots) {
    static const char *const keys[] = {"w", "a", "s", "d"};
    uint64_t random = frames;
    for (uint32_t frame = 0; frame < frames; frame++) {
        for (uint32_t i = 0; i < count; i++) {
            tn_test_point(peers[i], (float)below(&random, 64), (float)below(&random, 64));
            if (below(&random, 12) == 0) {
                const char *key = keys[below(&random, 4)];
                tn_test_set_key(peers[i], key, below(&random, 2));
            }
            if (frame % 25 == i) {
                tn_test_tap(peers[i], "space");
                shots[i]++;
            }
        }
        cr_assert_eq(tn_test_step_all(peers, count, 1), count);
    }
}

static uint64_t size_of(const char *path) {
    struct stat about;
    cr_assert_eq(stat(path, &about), 0);
    return (uint64_t)about.st_size;
}

Test(net, four_on_a_bad_line_lose_no_press_show_each_once_and_record_the_same) {
    TnTest *peers[] = {start(ONLINE "record: host.rec"), start(ONLINE "record: guest.rec"),
                       start(ONLINE), start(ONLINE)};
    uint32_t shots[4] = {0};
    tn_test_connect(peers, 4, BAD_LINE);
    play_at_random(peers, 4, 600, shots);
    cr_expect(status_of(peers[1])->ping > 190 && status_of(peers[1])->ping < 260, "%u",
              status_of(peers[1])->ping);
    cr_expect_eq(status_of(peers[1])->input_delay, 3);
    cr_assert(tn_test_end_match(peers, 4));
    for (uint32_t player = 0; player < 4; player++) {
        cr_expect_eq(score_of(peers[0])->shots[player], shots[player]);
        cr_expect_eq(score_of(peers[0])->releases[player], shots[player]);
        for (uint32_t i = 0; i < 4; i++) {
            cr_expect_eq(shown_by(peers[i])->shots[player] - shown_by(peers[i])->withdrawn[player],
                         shots[player]);
            cr_expect_leq(shown_by(peers[i])->withdrawn[player], 1, "peer %u, player %u", i,
                          player);
        }
        cr_expect_eq(peers[player]->warnings, 0, "%s", peers[player]->log);
    }
    cr_expect_eq(score_of(peers[3])->plain_shots, shots[0], "a call with no player means player 0");
    cr_expect_gt(tn_ecs_info(peers[1]->ecs).rollbacks, 50);
    uint64_t hash = tn_test_hash(peers[0]);
    stop_all(peers, 4);

    cr_expect_lt(size_of("guest.rec"), size_of("host.rec") + 10000);
    TnTest *replay = start(ONLINE "replay: guest.rec");
    cr_expect_not(tn_test_step(replay, 5000));
    cr_expect_eq(tn_test_hash(replay), hash);
    stop_all(&replay, 1);
}

Test(net, eight_play_and_a_guest_guesses_no_further_than_its_bound) {
    TnTest *peers[TN_MAX_PLAYERS];
    uint32_t shots[TN_MAX_PLAYERS] = {0};
    for (uint32_t i = 0; i < TN_MAX_PLAYERS; i++) {
        peers[i] = start(ONLINE);
    }
    tn_test_connect(peers, TN_MAX_PLAYERS, "{lag: 30, prediction: 12}");
    play_at_random(peers, TN_MAX_PLAYERS, 60, shots);
    tn_test_step_all(peers + 1, TN_MAX_PLAYERS - 1, 100);
    uint64_t ahead = tn_ecs_info(peers[7]->ecs).tick - tn_ecs_info(peers[0]->ecs).tick;
    cr_expect(ahead >= 10 && ahead <= 12, "%d", (int)ahead);
    cr_expect(tn_test_end_match(peers, TN_MAX_PLAYERS));
    cr_expect_eq(score_of(peers[3])->shots[7], shots[7]);
    stop_all(peers, TN_MAX_PLAYERS);
}

Test(net, a_desync_leaves_two_saves_and_the_hosts_world) {
    TnTest *peers[] = {start(ONLINE "name: walk"), start(ONLINE "name: walk")};
    uint32_t shots[2] = {0};
    tn_test_connect(peers, 2, "{lag: 40, prediction: 0}");
    play_at_random(peers, 2, 40, shots);
    TN_GET_RESOURCE_MUT(peers[1]->world, Score)->notes = 99;
    play_at_random(peers, 2, 120, shots);
    cr_expect(tn_test_end_match(peers, 2));
    cr_expect_eq(score_of(peers[1])->shots[1], shots[1]);
    for (uint32_t i = 0; i < 2; i++) {
        cr_expect_eq(tn_test_logged(peers[i], "desync: after tick"), 1, "%s", peers[i]->log);
        cr_expect_eq(shown_by(peers[i])->events[TN_NET_DESYNC], 1);
    }
    stop_all(peers, 2);
    shell("test \"$(" BUILD_DIR
          "/tenon show tenon/walk/desync-host.save tenon/walk/desync-player-1.save)\" = "
          "'{\"resource\": \"test.score\", \"field\": \"notes\", \"a\": 0, \"b\": 99}'");
}

Test(net, a_guest_sends_only_marked_messages_and_only_as_itself) {
    TnTest *peers[] = {start(ONLINE), start(ONLINE)};
    tn_test_connect(peers, 2, NULL);
    TN_POST(peers[1]->world, Order, .player = 0, .amount = 5);
    TN_POST(peers[1]->world, Note, .player = 1);
    TN_POST(peers[1]->world, TnPlayerLeft, 0);
    TN_POST(peers[1]->world, TnTransition, tn_name(peers[1]->host, "title"), TN_TRANSITION_REPLACE);
    tn_test_step_all(peers, 2, 30);
    const Score *score = score_of(peers[0]);
    cr_expect(score->orders[0] == 0 && score->orders[1] == 5 && score->notes == 0 &&
              score->leaves == 0);
    cr_expect_eq(tn_test_logged(peers[1], "does not reach a tick"), 3, "%s", peers[1]->log);
    cr_expect_str_eq(tn_states_at(tn_test_lookup(peers[1], TN_STATES), 0), "play");

    TN_POST(peers[0]->world, TnTransition, tn_name(peers[0]->host, "title"), TN_TRANSITION_REPLACE);
    tn_test_step_all(peers, 2, 30);
    cr_expect_str_eq(tn_states_at(tn_test_lookup(peers[1], TN_STATES), 0), "title");
    TN_POST(peers[1]->world, TnTransition, .kind = TN_TRANSITION_QUIT);
    cr_expect_eq(tn_test_step_all(peers, 2, 30), 1, "who quits leaves alone");
    stop_all(peers, 2);
}

Test(net, players_leave_time_out_and_come_back_while_a_spectator_watches) {
    TnTest *peers[] = {start(ONLINE), start(ONLINE), start(ONLINE),
                       start(ONLINE "net.clock: frames")};
    tn_test_connect(peers, 3, "{lag: 20, timeout: 2}");
    cr_assert_eq(tn_net_spectate(net_of(peers[3]), tn_net_address(net_of(peers[0])), NULL), TN_OK);
    tn_test_press(peers[1], "d");
    tn_test_press(peers[3], "d");
    tn_test_step_all(peers, 4, 60);
    cr_expect(status_of(peers[2])->players == 3 && status_of(peers[2])->spectators == 1);
    cr_expect_eq(tn_input_local_players(tn_test_lookup(peers[3], TN_INPUT)), 0);
    cr_expect_eq(tn_input_axis(tn_test_lookup(peers[1], TN_INPUT), "move").x, 1,
                 "outside a tick it is the local player");
    cr_expect_eq(place_of(peers[0], 0).x, 0);

    tn_net_leave(net_of(peers[1]));
    TnTest *but_one[] = {peers[0], peers[1], peers[3]};
    tn_test_step_all(but_one, 3, 30);
    cr_expect(players_in(peers[3]) == 5 && players_in(peers[1]) == 1);
    cr_expect_gt(place_of(peers[1], 0).x, 20, "offline it is player 0");
    tn_test_step_all(but_one, 3, 120);
    cr_expect_eq(players_in(peers[3]), 1);

    cr_assert_eq(tn_net_join(net_of(peers[1]), tn_net_address(net_of(peers[0])), NULL), TN_OK);
    tn_test_step_all(but_one, 3, 60);
    cr_expect(players_in(peers[3]) == 3 && score_of(peers[3])->leaves == 2);
    cr_expect_eq(shown_by(peers[1])->events[TN_NET_ENTERED], 2);
    cr_expect(tn_test_end_match(but_one, 3));
    stop_all(peers, 4);
}

Test(net, a_lost_host_is_an_event_and_the_game_goes_on) {
    for (int times_out = 0; times_out < 2; times_out++) {
        TnTest *peers[] = {start(ONLINE), start(ONLINE "net.lost_state: title")};
        tn_test_connect(peers, 2, "{timeout: 1}");
        tn_test_step_all(peers, 2, 10);
        if (!times_out) {
            tn_net_leave(net_of(peers[0]));
            tn_test_step(peers[0], 1);
        }
        cr_assert(tn_test_step(peers[1], times_out ? 70 : 5));
        cr_expect_eq(shown_by(peers[1])->events[TN_NET_LOST], 1);
        cr_expect_str_eq(tn_net_text(net_of(peers[1])),
                         times_out ? "The match is over: the host has timed out"
                                   : "The match is over: the host has left");
        cr_expect_str_eq(tn_states_at(tn_test_lookup(peers[1], TN_STATES), 0), "title");
        cr_expect_eq(players_in(peers[1]), 1);
        stop_all(peers, 2);
    }
}

Test(net, a_host_with_no_player_waits_for_as_many_as_it_was_told) {
    TnTest *peers[] = {
        start(ONLINE "net: {host: \"127.0.0.1:0\", spectate: true, players: 2, clock: frames}"),
        start(ONLINE "net.clock: frames"), start(ONLINE "net.clock: frames")};
    for (uint32_t i = 1; i < 3; i++) {
        cr_expect_eq(tn_ecs_info(peers[0]->ecs).tick, 0);
        tn_net_join(net_of(peers[i]), tn_net_address(net_of(peers[0])), NULL);
        tn_test_step_all(peers, 3, 30);
        cr_expect_eq(status_of(peers[1])->state, i == 1 ? TN_NET_WAITING : TN_NET_PLAYING);
    }
    tn_test_tap(peers[1], "space");
    cr_expect(tn_test_end_match(peers, 3));
    cr_expect(players_in(peers[0]) == 3 && score_of(peers[0])->plain_shots == 1);
    stop_all(peers, 3);
}

static void preload(TnGame *game, const TnBatch *batch) {
    if (batch->tick == 100) {
        tn_scene_preload(tn_host_lookup((const TnHost *)batch->data, TN_SCENE), batch->world,
                         (TnAsset){tn_name(batch->data, "late.yaml").id});
    }
    (void)game;
}

Test(net, an_asset_counts_as_loaded_once_every_player_has_it) {
    scratch_write("late.yaml", "transform: {}");
    scratch_write("game.yaml", ONLINE);
    TnTest *peers[2];
    for (uint32_t i = 0; i < 2; i++) {
        peers[i] = TN_TEST_START(.game = ".", TN_TEST_PLUGINS(&walkers));
        TN_ECS_SYSTEM(peers[i]->ecs, "test.preload", .run = preload, .flags = TN_SYSTEM_EXCLUSIVE,
                      .data = (void *)peers[i]->host);
    }
    tn_test_connect(peers, 2, NULL);
    tn_test_step(peers[0], 150);
    const TnLoading *loading = TN_GET_RESOURCE(peers[0]->world, TnLoading);
    cr_expect(loading->requested == 1 && loading->finished == 0);
    cr_expect(tn_test_end_match(peers, 2));
    cr_expect_eq(TN_GET_RESOURCE(peers[1]->world, TnLoading)->finished, 1);
    stop_all(peers, 2);
}

Test(net, widgets_host_join_leave_and_show_the_state) {
    const char *menu = ONLINE
        "net: {clock: frames, port: \"127.0.0.1:0\"}\n"
        "ui: [{label: \"\", name: net_status}, {label: \"{}\", name: count, watch: net.players},"
        " {shortcut: h, post: {net_request: {action: host}}},"
        " {shortcut: j, post: {net_request: {action: join}}},"
        " {shortcut: l, post: {net_request: {action: leave}}}]";
    TnTest *peers[] = {start(menu), start(menu)};
    const TnUi *ui = tn_test_lookup(peers[1], TN_UI);
    tn_test_step_all(peers, 2, 2);
    tn_test_tap(peers[0], "h");
    tn_test_step_all(peers, 2, 2);
    const char *address = tn_net_address(net_of(peers[0]));
    cr_expect_neq(tn_config_set(peers[1]->host, "net.address", address, TN_CONFIG_FROM_DATA, NULL),
                  TN_OK);
    cr_assert_eq(tn_config_set(peers[1]->host, "net.address", address, 0, NULL), TN_OK);
    tn_test_tap(peers[1], "j");
    tn_test_step_all(peers, 2, 40);
    const char *status = tn_ui_info(ui, "net_status").text;
    cr_expect(status && strstr(status, ": 2 players, "), "%s", status);
    cr_expect_str_eq(tn_ui_info(ui, "count").text, "2");
    tn_test_tap(peers[1], "l");
    tn_test_step_all(peers, 2, 5);
    cr_expect_str_eq(tn_ui_info(ui, "net_status").text, "Offline");
    stop_all(peers, 2);
}
