/* Components that are given the other dimension's transform. */
#include "picture.h"

DRAW_SUITE(transforms);

Test(transforms, a_mix_up_is_one_warning_in_a_run_and_in_a_check) {
    static const char *const cases[][2] = {
        {"- {name: a, transform3: {}, sprite: {}}\n- {name: b, transform3: {}, sprite: {}}",
         "the `sprite` of a is not placed by its `transform3`; give the entity a `transform`"},
        {"- {transform3: {}, shape: {size: [1, 1]}}", "the `shape` of an entity with no name is"},
        {"- {name: a, transform3: {}, text: {text: x}}", "the `text` of a is"},
        {"- {name: a, transform3: {}, camera: {}}", "the `camera` of a is"},
        {"- {name: a, transform: {}, model: {}}\n- camera3: {}",
         "the `model` of a is not placed by its `transform`; give the entity a `transform3`"},
        {"- {name: a, transform: {}, light: {}}", "the `light` of a is"},
        {"- {name: a, transform: {}, camera3: {}}", "the `camera3` of a is"},
        {"- {name: a, transform3: {}, children: [{name: b, transform: {}, text: {text: x}}]}",
         "the `text` of b does not move with its parent, a,"},
        {"- {name: a, transform3: {}}\n- camera: {follow: a}", "a camera's `follow` is a,"},
        {"- {name: a, transform: {}}\n- camera3: {look_at: a}", "a camera's `look_at` is a,"}};
    for (uint32_t i = 0; i < 2 * TN_COUNT(cases); i++) {
        bool runs = i % 2;
        const char *scene = cases[i / 2][0];
        TnTest *test = runs ? start_game("", scene).test : check_game("", scene);
        if (runs) {
            tn_test_step(test, 3);
        }
        cr_expect(test->warnings == 1 && !test->errors && tn_test_logged(test, cases[i / 2][1]),
                  "%s gave: %s", scene, test->log);
        tn_test_stop(test);
    }
}

Test(transforms, both_or_neither_is_fine_until_the_right_one_goes) {
    Game game = start_game("", "- {name: a, transform: {}, transform3: {}, sprite: {}, light: {}}\n"
                               "- {sprite: {}, light: {}}");
    tn_test_step(game.test, 5);
    cr_expect_eq(game.test->warnings, 0, "%s", game.test->log);
    TN_REMOVE(game.world, named(&game, "a"), TnTransform);
    tn_test_step(game.test, 64);
    cr_expect_eq(tn_test_logged(game.test, "the `sprite` of a"), 1, "%s", game.test->log);
    tn_test_stop(game.test);
}
