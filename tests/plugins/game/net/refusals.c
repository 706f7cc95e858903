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
