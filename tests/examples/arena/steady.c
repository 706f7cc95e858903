/* A steady frame allocates nothing, in the game or in any plugin under it. */
#include "allocations.h"
#include "player.h"

TestSuite(steady, .timeout = 120);

/* Every third frame is painted. */
static unsigned allocations_in(TnTest *test, uint32_t frames) {
    unsigned before = allocations;
    for (uint32_t i = 0; i < frames; i += 3) {
        tn_test_step(test, 3);
        tn_test_screenshot(test);
    }
    return allocations - before;
}

/* A new glyph or a record number of contacts still grows a buffer now and then. Five seconds hold
 * all that recurs in a fight, so one such stretch with no allocation shows that none of it needs
 * any. */
static void expect_it_to_settle(TnTest *test) {
    unsigned count = 1;
    for (int stretch = 0; stretch < 12 && count; stretch++) {
        count = allocations_in(test, 300);
    }
    cr_expect_eq(count, 0, "after a minute, five seconds still allocate %u times", count);
}

Test(steady, a_fight_and_a_pause_allocate_nothing) {
    skip_unless_allocations_are_counted();
    TnTest *test = start_match("{renderer: software, audio: \"null\", window.size: [320, 180]}");
    TnEntity hero = match_of(test)->hero;
    tn_test_step(test, 300);

    /* Nobody can die, so the fight goes on as it is: bolts, burns, bites, hexes and slams. An
     * entity's first effect makes its list of them, so each gets one now. */
    tn_stat_set_base(abilities_of(test), test->world, hero, "armor", 1e9);
    TN_EACH(batch, test->world, TN_WITH(Enemy)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            tn_stat_set_base(abilities_of(test), test->world, batch->entities[i], "armor", 1e9);
            tn_effect_apply(abilities_of(test), test->world, batch->entities[i], "burning", hero);
        }
    }
    tn_test_point(test, 900, 360);
    tn_test_press(test, "mouse_left");
    cr_assert_gt(allocations_in(test, 300), 0, "the count misses what a warming engine allocates");
    expect_it_to_settle(test);
    cr_assert_gt(TN_COUNT_OF(test->world, Number), 0, "the fight is over");

    tap_and_wait(test, "space", 1);
    expect_it_to_settle(test);
    stop_cleanly(test);
}
