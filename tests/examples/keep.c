/* Keep, played with the mouse as a player would. */
#include "clean_stop.h"
#include "scratch.h"

#include <tenon/game.h>

#define GAME .game = SOURCE_DIR "/examples/keep", .config = "renderer: null\naudio: null\n"

TestSuite(keep, .init = scratch_enter, .fini = scratch_leave, .timeout = 300);

static TnEntity hero(const TnTest *test) {
    return tn_scene_find(tn_test_lookup(test, TN_SCENE), test->world, (TnEntity){0}, "hero");
}

static TnVec3 place_of(const TnTest *test, TnEntity entity) {
    return TN_GET(test->world, entity, TnTransform3)->position;
}

static void click(TnTest *test, const char *key, TnVec3 point) {
    TnVec2 on_screen = {0};
    cr_assert(tn_draw3_to_screen(tn_test_lookup(test, TN_DRAW), point, &on_screen));
    tn_test_point(test, on_screen.x, on_screen.y);
    tn_test_tap(test, key);
    tn_test_step(test, 1);
}

/* The wall from x = 6 to 14 lies between, so the way there is round its left end. */
Test(keep, the_hero_walks_round_a_wall_to_a_click) {
    TnTest *test = TN_TEST_START(GAME);
    tn_test_step(test, 5);
    click(test, "mouse_left", tn_vec3(5, 0, 4));
    tn_test_step(test, 40);
    cr_expect_gt(TN_GET(test->world, hero(test), TnAnimator)->parameter, 3);
    for (int tick = 0; tick < 240; tick++) {
        tn_test_step(test, 1);
        TnVec3 at = place_of(test, hero(test));
        cr_assert(at.x < 6 || at.z > 12 || at.z < 6, "in the wall at (%g, %g)", at.x, at.z);
    }
    cr_expect_lt(tn_vec3_length(tn_vec3_sub(place_of(test, hero(test)), tn_vec3(5, 0, 4))), 0.3F);
    cr_expect_lt(TN_GET(test->world, hero(test), TnAnimator)->parameter, 0.5F);
    stop_cleanly(test);
}

static TnEntity nearest_goblin(const TnTest *test) {
    TnEntity nearest = {0};
    float least = 1e9F;
    TN_EACH(batch, test->world, TN_READ(TnTransform3), TN_WITH(TnCombatant)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            TnVec3 at = TN_READS(batch, TnTransform3)[i].position;
            float distance = tn_vec3_length(tn_vec3_sub(at, place_of(test, hero(test))));
            if (batch->entities[i].id != hero(test).id && distance < least) {
                nearest = batch->entities[i];
                least = distance;
            }
        }
    }
    return nearest;
}

static const char *state(const TnTest *test) {
    return tn_states_at(tn_test_lookup(test, TN_STATES), 0);
}

/* Every tick is also rolled back and run again. */
Test(keep, can_be_won_and_the_recording_replays) {
    TnTest *test = TN_TEST_START(GAME "record: keep.rec\nsync_test: true");
    tn_test_step(test, 5);
    for (int turn = 0; turn < 200 && strcmp(state(test), "play") == 0; turn++) {
        TnVec3 at = place_of(test, nearest_goblin(test));
        TnVec3 way = tn_vec3_sub(at, place_of(test, hero(test)));
        bool is_near = tn_vec3_length(way) < 6;
        click(test, is_near ? "mouse_right" : "mouse_left",
              tn_vec3(at.x, is_near ? 0.8F : 0, at.z));
        tn_test_step(test, 20);
    }
    cr_assert_str_eq(state(test), "won");
    uint64_t ticks = tn_ecs_info(test->ecs).tick;
    uint64_t hash = tn_test_hash(test);
    stop_cleanly(test);

    test = TN_TEST_START(GAME "replay: keep.rec\nwindow.size: [300, 500]");
    tn_test_step(test, (uint32_t)ticks);
    cr_expect_eq(tn_test_hash(test), hash);
    stop_cleanly(test);
}
