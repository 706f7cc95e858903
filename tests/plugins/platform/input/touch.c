/* On-screen controls. The window is 200 by 100, so a control's unit is a pixel. */
#include "rig.h"

TestSuite(touch, .timeout = 120);

#define WITH(controls)                                                                             \
    "plugins: [tenon-touch]\nwindow: {size: [200, 100], clear: \"#000000\"}\n"                     \
    "bindings: {actions: {jump: space}}\ntouch: {" controls "}"
#define CONTROLS "controls: [{stick: pad_left_stick}, {button: space}]"

static const TnVec2 stick = {25, 75}, button = {184, 84};

static void finger(TnTest *test, uint32_t kind, uint32_t number, TnVec2 at) {
    TnEvent event = {kind, .device = number, .position = at};
    cr_assert_eq(tn_input_inject(input_of(test), &event, NULL), TN_OK);
    tn_test_step(test, 2);
}

static bool is_jumping(TnTest *test) {
    return tn_input_action(input_of(test), "jump") & TN_HELD;
}

Test(touch, a_stick_and_a_button_are_held_at_once_and_are_not_the_mouse) {
    TnTest *test = TN_TEST_START(.config = WITH("show: always, " CONTROLS));
    finger(test, TN_EVENT_TOUCH_DOWN, 0, stick);
    finger(test, TN_EVENT_TOUCH_MOVE, 0, tn_vec2(90, 75));
    finger(test, TN_EVENT_TOUCH_DOWN, 1, button);
    cr_expect_eq(tn_input_axis(input_of(test), "move").x, 1);
    cr_expect(is_jumping(test));
    cr_expect_not(tn_input_key(input_of(test), TN_MOUSE_LEFT) & TN_HELD);
    finger(test, TN_EVENT_TOUCH_DOWN, 2, tn_vec2(100, 20));
    cr_expect(tn_input_key(input_of(test), TN_MOUSE_LEFT) & TN_HELD);
    finger(test, TN_EVENT_TOUCH_UP, 0, stick);
    finger(test, TN_EVENT_TOUCH_UP, 1, tn_vec2(0, 0));
    cr_expect_eq(tn_input_axis(input_of(test), "move").x, 0);
    cr_expect_not(is_jumping(test));
    tn_test_stop(test);
}

Test(touch, controls_show_after_a_touch_and_go_when_the_player_types) {
    TnTest *test = TN_TEST_START(.config = WITH(CONTROLS));
    tn_test_step(test, 1);
    uint32_t hidden = tn_test_pixel(test, 25, 75);
    finger(test, TN_EVENT_TOUCH_DOWN, 0, button);
    cr_expect_not(is_jumping(test), "a control that does not show takes no finger");
    cr_expect_neq(tn_test_pixel(test, 25, 75), hidden);
    finger(test, TN_EVENT_TOUCH_DOWN, 1, button);
    cr_expect(is_jumping(test));
    tn_input_inject(input_of(test), &(TnEvent){TN_EVENT_TEXT, .character = 'a'}, NULL);
    tn_test_step(test, 3);
    cr_expect_eq(tn_test_pixel(test, 25, 75), hidden);
    cr_expect_not(is_jumping(test), "a control that goes lets go of its key");
    tn_test_stop(test);
}

Test(touch, controls_that_cover_each_other_get_a_warning) {
    TnTest *test =
        TN_TEST_START(.config = WITH(
                          "controls: [{button: a}, {button: b, offset: [-40, -16]}, {button: c}]"));
    cr_expect_eq(tn_test_logged(test, "4:66: this control covers an earlier one"), 1, "%s",
                 test->log);
    cr_expect_eq(test->warnings, 1);
    tn_test_stop(test);
}

Test(touch, a_bad_control_is_refused_with_its_place_and_cause) {
    static const char *const cases[][2] = {
        {WITH("controls: [{label: A}]"), "4:20: a control is a `stick` or a `button`"},
        {WITH("controls: [{stick: space}]"), "a `stick` is pad_left_stick or pad_right_stick"},
        {WITH("controls: [{button: spcae}]"), "\"space\""},
        {WITH("controls: [{button: a, state: mian}]"), "mian"},
        {WITH("controls: [{button: a, raduis: 3}]"), "\"radius\""}};
    for (uint32_t i = 0; i < TN_COUNT(cases); i++) {
        TnTest *test = tn_test_try((TnEngineDesc){.config = cases[i][0]});
        cr_expect_null(test->engine);
        cr_expect(strstr(test->error.message, cases[i][1]), "%s", test->error.message);
        tn_test_stop(test);
    }
}
