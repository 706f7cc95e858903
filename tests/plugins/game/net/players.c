/* Several players at one machine. */
#include "walkers.h"

TestSuite(players, .init = scratch_enter, .fini = scratch_leave, .timeout = 120);

#define COOP WALKERS "players: {join: pad_start, most: 3}\n"

static void inject(const TnTest *test, TnEvent event) {
    cr_assert_eq(tn_input_inject(tn_test_lookup(test, TN_INPUT), &event, NULL), TN_OK);
}

static void tap(const TnTest *test, uint32_t key, uint32_t pad) {
    inject(test, (TnEvent){TN_EVENT_KEY_DOWN, key, .device = pad});
    inject(test, (TnEvent){TN_EVENT_KEY_UP, key, .device = pad});
}

static void push_right(const TnTest *test, uint32_t pad) {
    inject(test, (TnEvent){TN_EVENT_ANALOG, TN_PAD_LEFT_STICK, pad, .value = {1, 0}});
}

Test(players, a_gamepad_plays_for_the_first_player_until_it_joins_and_leaves_when_unplugged) {
    TnTest *test = start(COOP);
    push_right(test, 2);
    tn_test_step(test, 5);
    tap(test, TN_PAD_START, 2);
    tn_test_step(test, 5);
    cr_expect_eq(place_of(test, 0).x, 5, "the first player lets go of the stick");
    cr_expect_eq(tn_input_local_players(tn_test_lookup(test, TN_INPUT)), 3);

    tap(test, TN_PAD_START, 0);
    tap(test, TN_PAD_START, 1);
    tap(test, TN_PAD_A, 0);
    push_right(test, 0);
    tn_test_step(test, 3);
    cr_expect_eq(players_in(test), 7, "a fourth is over `most`");
    cr_expect_eq(score_of(test)->shots[2], 1);
    cr_expect_eq(place_of(test, 2).x, 3);
    cr_expect_eq(score_of(test)->plain_shots, 0);

    inject(test, (TnEvent){TN_EVENT_PAD_REMOVED, .device = 0});
    tn_test_step(test, 3);
    cr_expect_eq(players_in(test), 3);
    cr_expect_eq(score_of(test)->joins, 2);
    cr_expect_eq(score_of(test)->leaves, 1);
    stop_all(&test, 1);
}

Test(players, a_loaded_world_has_the_players_who_are_here) {
    TnTest *tests[] = {start(COOP), start(COOP)};
    tap(tests[0], TN_PAD_START, 0);
    push_right(tests[0], 0);
    tn_test_step(tests[0], 3);
    cr_assert_eq(tn_save_write(tn_test_lookup(tests[0], TN_SAVE), TN_IN_USER, "two", NULL), TN_OK);
    cr_assert_eq(tn_save_load(tn_test_lookup(tests[1], TN_SAVE), TN_IN_USER, "two", NULL), TN_OK);
    cr_assert_eq(tn_save_load(tn_test_lookup(tests[0], TN_SAVE), TN_IN_USER, "two", NULL), TN_OK);
    tn_test_step_all(tests, 2, 2);
    cr_expect_eq(players_in(tests[1]), 1);
    cr_expect_eq(players_in(tests[0]), 3);
    cr_expect_eq(place_of(tests[0], 1).x, 5, "a stick that is still pushed goes on");
    stop_all(tests, 2);
}

static void post_for_others(TnTest *test, uint64_t tick) {
    if (tick == 11) {
        TN_POST(test->world, TnPlayerJoined, 5);
    } else if (tick % 20 == 1) {
        TnEvent event = {TN_EVENT_AXIS, .action = {tn_hash("move")}, .value = {tick % 40 == 1, 0}};
        TN_POST(test->world, TnPlayerEvent, event, 5);
    }
}

Test(players, a_character_and_a_camera_take_a_player) {
    scratch_write("game.yaml",
                  "plugins: [tenon-physics]\nscene: scene.yaml\nphysics: {gravity: [0, 0]}");
    scratch_write("scene.yaml",
                  "entities:\n"
                  "- {name: a, transform: {}, character: {move_axis: move}, player: {number: 0}}\n"
                  "- {name: b, transform: {position: [0, 90]}, character: {move_axis: move}, "
                  "player: {number: 5}}\n"
                  "- {transform: {}, camera: {}, follow_player: {number: 5}}");
    TnTest *test = TN_TEST_START(.game = ".");
    for (uint64_t tick = 1; tick <= 60; tick++) {
        post_for_others(test, tick);
        tn_test_step(test, 1);
    }
    TnEntity fifth = tn_scene_find(tn_test_lookup(test, TN_SCENE), test->world, (TnEntity){0}, "b");
    TnVec2 at = TN_GET(test->world, fifth, TnTransform)->position;
    TnVec2 seen = TN_GET(test->world, tn_test_first(test, TN_DESC(TnCamera)), TnCamera)->center;
    TnEntity first = tn_scene_find(tn_test_lookup(test, TN_SCENE), test->world, (TnEntity){0}, "a");
    cr_expect_gt(at.x, 20);
    cr_expect(seen.x == at.x && seen.y == 90);
    cr_expect_eq(TN_GET(test->world, first, TnTransform)->position.x, 0);
    stop_all(&test, 1);
}
