/* The first example, tested as a user tests a game. */
#include "clean_stop.h"
#include "reproducible.h"
#include "scratch.h"

#include <tenon/scene.h>

#define HELLO .game = SOURCE_DIR "/examples/hello"
#define BALL 0xffb347ffU

TestSuite(hello, .init = scratch_enter, .fini = scratch_leave, .timeout = 120);

static TnVec2 hero_position(const TnTest *test) {
    TnEntity hero =
        tn_scene_find(tn_test_lookup(test, TN_SCENE), test->world, (TnEntity){0}, "hero");
    return TN_GET(test->world, hero, TnTransform)->position;
}

Test(hello, a_held_key_moves_the_ball_at_its_speed) {
    TnTest *test = TN_TEST_START(HELLO);
    tn_test_step(test, 1);
    cr_assert_eq(tn_test_pixel(test, 320, 240), BALL);
    tn_test_press(test, "d");
    tn_test_step(test, 30);
    tn_test_release(test, "d");
    tn_test_press(test, "up");
    tn_test_step(test, 15);
    cr_assert_float_eq(hero_position(test).x, 320 + 120, 0.01);
    cr_assert_float_eq(hero_position(test).y, 240 - 60, 0.01);
    cr_assert_eq(tn_test_pixel(test, 440, 180), BALL);
    cr_assert_eq(tn_test_pixel(test, 320, 240), 0x101018ffU);
    stop_cleanly(test);
}

Test(hello, a_frame_is_compared_with_a_picture_that_was_kept) {
    TnTest *test = TN_TEST_START(HELLO);
    tn_test_step(test, 1);
    cr_assert_not(tn_test_looks_like(test, "start.png"), "there is no picture yet");
    cr_assert_eq(rename("start.png.new.png", "start.png"), 0);
    cr_assert(tn_test_looks_like(test, "start.png"));
    cr_assert_neq(access("start.png.new.png", F_OK), 0);

    tn_test_press(test, "d");
    tn_test_step(test, 30);
    cr_assert_not(tn_test_looks_like(test, "start.png"), "the ball has moved");
    cr_assert(tn_test_looks_like(test, "start.png.new.png"));
    scratch_write("damaged.png", "not a picture");
    cr_assert_not(tn_test_looks_like(test, "damaged.png"));
    tn_test_stop(test);

    test = TN_TEST_START(HELLO, .config = "window: {size: [480, 640]}");
    tn_test_step(test, 1);
    cr_assert_not(tn_test_looks_like(test, "start.png"), "the size differs");
    tn_test_stop(test);
}

static void wander(TnTest *test, uint64_t tick) {
    if (tick % 40 == 1) {
        tn_test_tap(test, tick % 80 == 1 ? "d" : "s");
    }
}

Test(hello, is_reproducible) {
    expect_reproducible((TnEngineDesc){HELLO, .config = "renderer: null\naudio: null"}, wander);
}
