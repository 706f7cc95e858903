/* Guests that may not play, and configs that cannot. */
#include "walkers.h"

TestSuite(refusals, .init = scratch_enter, .fini = scratch_leave, .timeout = 200);

static TnTest *start_in(const char *folder, const char *config) {
    return TN_TEST_START(.game = folder, .config = config, TN_TEST_PLUGINS(&walkers));
}

Test(refusals, a_guest_is_told_what_differs) {
    static const struct {
        const char *command, *config, *told;
    } cases[] = {{"true", "seed: 2", "the setting seed differs"},
                 {"true", "{seed: 2, net.ignore: [seed]}", "the setting seed differs"},
                 {"true", "name: other", "the game's name differs"},
                 {"true", "bindings: {actions: {hop: h}}", "the list of actions and axes differs"},
                 {"true", "plugins: [tenon-net, tenon-physics]", "physics"},
                 {"echo '- transform: {}' >>b/scene.yaml", "", "the file scene.yaml differs"},
                 {"echo 'int more;' >>b/src/rules.h", "", "the game's source code differs"},
                 {"true", "net.password: open", "the password or the room code is wrong"},
                 {"true", "net.password: \"\"", "the password or the room code is wrong"},
                 {"sed -i 's/$/\\r/' b/src/rules.h", "window.size: [99, 99]", "Online on"},
                 {"true", "", "the match is full"}};
    scratch_write(
        "a/game.yaml", ONLINE
        "name: walk\nscene: scene.yaml\nplayers.most: 2\nnet: {clock: frames, password: sesame}");
    scratch_write("a/scene.yaml", "entities:\n- transform: {}\n");
    scratch_write("a/src/rules.h", "int rule;\n");
    TnTest *peers[3] = {start_in("a", "net.host: \"127.0.0.1:0\"")};
    uint32_t count = 1;
    for (uint32_t i = 0; i < TN_COUNT(cases); i++) {
        shell("rm -rf b && cp -r a b && %s", cases[i].command);
        TnTest *guest = peers[count] = start_in("b", cases[i].config);
        const TnNet *net = tn_test_lookup(guest, TN_NET);
        cr_assert_eq(tn_net_join(net, tn_net_address(tn_test_lookup(peers[0], TN_NET)), NULL),
                     TN_OK);
        tn_test_step_all(peers, count + 1, 30);
        cr_expect(strstr(tn_net_text(net), cases[i].told), "%u: %s", i, tn_net_text(net));
        if (shown_by(guest)->events[TN_NET_FAILED]) {
            stop_all(&guest, 1);
        } else {
            cr_assert_lt(++count, 3);
        }
    }
    cr_expect_eq(tn_test_logged(peers[0], "a guest is refused"), TN_COUNT(cases) - 1, "%s",
                 peers[0]->log);
    stop_all(peers, count);
}

static void read_prefab(TnTest *test) {
    TnBytes bytes;
    const TnFiles *files = tn_test_lookup(test, TN_FILES);
    cr_assert_eq(tn_files_read(files, TN_IN_GAME, "friend.yaml", &bytes, NULL), TN_OK);
    TN_GET_RESOURCE_MUT(test->world, Score)->notes = (uint32_t)bytes.length;
    tn_files_free(files, bytes);
}

Test(refusals, a_file_that_is_first_read_in_mid_match_is_named_in_place_of_a_desync) {
    scratch_write("a/game.yaml", ONLINE "name: walk");
    scratch_write("a/friend.yaml", "transform: {}");
    shell("cp -r a b && echo >>b/friend.yaml");
    TnTest *peers[] = {start_in("a", ""), start_in("b", "")};
    tn_test_connect(peers, 2, "{prediction: 0}");
    tn_test_step_all(peers, 2, 20);
    read_prefab(peers[0]);
    read_prefab(peers[1]);
    tn_test_step_all(peers, 2, 90);
    cr_expect_eq(tn_test_logged(peers[1], "the file friend.yaml differs"), 1, "%s", peers[1]->log);
    cr_expect_eq(tn_test_logged(peers[0], "desync"), 0, "%s", peers[0]->log);
    stop_all(peers, 2);
}

Test(refusals, a_guest_that_keeps_differing_is_sent_away_and_both_saves_are_of_one_tick) {
    TnTest *peers[] = {start(ONLINE "name: walk"), start(ONLINE "name: walk")};
    tn_test_connect(peers, 2, "{prediction: 0}");
    for (uint32_t i = 0; i < 300; i++) {
        TN_GET_RESOURCE_MUT(peers[1]->world, Score)->notes = 99;
        tn_test_step_all(peers, 2, 1);
    }
    cr_expect_eq(tn_test_logged(peers[1], "again and again"), 1, "%s", peers[1]->log);
    stop_all(peers, 2);
    shell("test \"$(" BUILD_DIR
          "/tenon show tenon/walk/desync-host.save tenon/walk/desync-player-1.save | wc -l)\" = 1");
}

Test(refusals, a_port_that_is_in_use_is_an_error) {
    TnTest *peers[] = {start(ONLINE "net.host: \"127.0.0.1:0\""), start(ONLINE)};
    TnError error;
    const char *taken = tn_net_address(tn_test_lookup(peers[0], TN_NET));
    cr_assert_eq(tn_net_host(tn_test_lookup(peers[1], TN_NET), taken, &error), TN_FAILED);
    cr_expect(strstr(error.message, "the port is in use"), "%s", error.message);
    stop_all(peers, 2);
}

Test(refusals, a_menu_that_goes_online_names_the_plugin_that_it_lacks) {
    scratch_write("game.yaml", WALKERS "renderer: \"null\"\nui: ui.yaml");
    scratch_write("ui.yaml", "- {button: Host, post: {net_request: {action: host}}}");
    TnTest *test = tn_test_try((TnEngineDesc){.game = "."});
    cr_expect(strstr(test->error.message, "needs the plugin tenon-net"), "%s", test->error.message);
    tn_test_stop(test);
}

Test(refusals, a_bad_config_names_its_place_and_cause) {
    static const char *const cases[][2] = {
        {"net.messages: [test.note]", "\"test.note\" holds a string, a list or an asset"},
        {"net.messages: [transition]", "needs a field `uint32_t player`"},
        {"net.messages: [player_event]", "is Tenon's own"},
        {"net.messages: [test.score]", "is no message that a tick receives"},
        {"net.lost_state: titel", "\"title\""},
        {"net.host: here", "write [ADDRESS:]PORT"},
        {"net.host: room", "a room needs a relay"},
        {"net.join: \"7777\"", "is not ADDRESS:PORT"},
        {"net.spectate: true", "--spectate needs the host's address"},
        {"net: {host: \"127.0.0.1:0\", join: \"127.0.0.1:1\"}", "only one of"},
        {"players.join: space", "players join by a button of a gamepad"}};
    scratch_write("game.yaml", ONLINE);
    for (uint32_t i = 0; i < TN_COUNT(cases); i++) {
        TnTest *test = tn_test_try(
            (TnEngineDesc){.game = ".", .config = cases[i][0], TN_TEST_PLUGINS(&walkers)});
        cr_expect(!test->engine && strstr(test->error.message, cases[i][1]), "%s: %s", cases[i][0],
                  test->error.message);
        tn_test_stop(test);
    }
}
