/* What each ability and each enemy does, through the keys and the pointer. */
#include "player.h"

TestSuite(fights, .timeout = 120);

/* A golem has 220 health, and its armour of 25 lets four fifths of a blow through. */
static TnEntity summon_golem(TnTest *test, float x, float y, double speed) {
    TnEntity golem = summon(test, "prefabs/golem.yaml", x, y);
    tn_stat_set_base(abilities_of(test), test->world, golem, "speed", speed);
    aim_at(test, tn_vec2(x, y));
    return golem;
}

Test(fights, wasd_moves_the_hero_up_to_a_wall) {
    static const struct {
        const char *key;
        TnVec2 end; /* a wall's face, less the hero's radius of 16 */
    } walks[] = {{"w", {START_X, 144}},
                 {"s", {START_X, 816}},
                 {"a", {336, START_Y}},
                 {"d", {1072, START_Y}}};
    for (uint32_t i = 0; i < TN_COUNT(walks); i++) {
        TnTest *test = start_duel();
        tn_test_press(test, walks[i].key);
        tn_test_step(test, 150);
        TnVec2 at = position_of(test, match_of(test)->hero);
        cr_expect_lt(tn_vec2_length(tn_vec2_sub(at, walks[i].end)), 1, "%s ended at %g, %g",
                     walks[i].key, at.x, at.y);
        stop_cleanly(test);
    }
}

Test(fights, firebolts_stack_a_burn_up_to_five) {
    TnTest *test = start_duel();
    TnEntity golem = summon_golem(test, START_X + 200, START_Y, 0);
    tap_and_wait(test, "mouse_left", 25);
    cr_assert_float_eq(health_of(test, golem), 220 - 9 * 0.8, 1e-6);
    cr_assert_eq(stacks_on(test, golem, "burning"), 1);
    tn_test_press(test, "mouse_left");
    tn_test_step(test, 100);
    tn_test_release(test, "mouse_left");
    tn_test_step(test, 30);
    cr_assert_eq(stacks_on(test, golem, "burning"), 5);
    double before = health_of(test, golem);
    tn_test_step(test, 60);
    cr_assert_float_eq(before - health_of(test, golem), 2 * 5 * 0.8, 1e-6);
    stop_cleanly(test);
}

Test(fights, a_wall_stops_bolts_beams_and_blinks) {
    TnTest *test = start_duel();
    TnEntity hero = match_of(test)->hero;
    TnEntity golem = summon_golem(test, 1200, START_Y, 0);
    tap_and_wait(test, "mouse_left", 60);
    tap_and_wait(test, "4", 120);
    cr_assert_eq(health_of(test, golem), 220);
    tap_and_wait(test, "1", 30);
    aim_at(test, tn_vec2(1200, START_Y));
    tap_and_wait(test, "1", 30);
    cr_assert_float_eq(position_of(test, hero).x, 1072, 1);
    stop_cleanly(test);
}

Test(fights, blink_has_two_charges_that_come_back) {
    TnTest *test = start_duel();
    TnEntity hero = match_of(test)->hero;
    static const float ends[] = {START_X - 230, START_X, START_X};
    for (uint32_t i = 0; i < TN_COUNT(ends); i++) {
        aim_at(test, tn_vec2(i == 1 ? 1200 : 100, START_Y));
        tap_and_wait(test, "1", 40);
        cr_assert_float_eq(position_of(test, hero).x, ends[i], 1, "blink %u", i + 1);
    }
    cr_assert_eq(tn_ability_info(abilities_of(test), test->world, hero, "blink").charges, 0);
    tn_test_step(test, 125);
    cr_assert_eq(tn_ability_info(abilities_of(test), test->world, hero, "blink").charges, 1);
    stop_cleanly(test);
}

Test(fights, a_meteor_lands_after_its_cast_time_and_stuns) {
    TnTest *test = start_duel();
    TnEntity outside = summon_golem(test, START_X - 250, START_Y, 0);
    TnEntity golem = summon_golem(test, START_X + 300, START_Y, 58);
    tap_and_wait(test, "2", 42);
    cr_assert_eq(health_of(test, golem), 220);
    tn_test_step(test, 3);
    cr_assert_float_eq(health_of(test, golem), 220 - 45 * 0.8, 1e-6);
    cr_assert_eq(health_of(test, outside), 220);
    tn_test_step(test, 60);
    float stunned_at = position_of(test, golem).x;
    tn_test_step(test, 60);
    cr_assert_float_eq(position_of(test, golem).x, stunned_at, 0.1);
    tn_test_step(test, 90);
    cr_assert_lt(position_of(test, golem).x, stunned_at - 20);
    stop_cleanly(test);
}

Test(fights, frost_nova_slows_those_near) {
    TnTest *test = start_duel();
    TnEntity near = summon_golem(test, START_X + 220, START_Y, 58);
    TnEntity far = summon_golem(test, START_X - 340, START_Y, 58);
    tap_and_wait(test, "3", 60);
    cr_assert_float_eq(tn_vec2_length(TN_GET(test->world, near, TnBody)->velocity), 58 * 0.35, 0.5);
    cr_assert_float_eq(tn_vec2_length(TN_GET(test->world, far, TnBody)->velocity), 58, 0.5);
    stop_cleanly(test);
}

Test(fights, the_sunbeam_pulses_through_a_line_and_follows_the_pointer) {
    TnTest *test = start_duel();
    TnEntity aside = summon_golem(test, START_X, START_Y - 200, 0);
    TnEntity first = summon_golem(test, START_X + 160, START_Y, 0);
    TnEntity second = summon_golem(test, START_X + 300, START_Y, 0);
    tap_and_wait(test, "4", 50);
    cr_assert_float_eq(health_of(test, first), 220 - 6 * 8 * 0.8, 1e-6);
    cr_assert_eq(health_of(test, second), health_of(test, first));
    cr_assert_eq(health_of(test, aside), 220);
    aim_at(test, position_of(test, aside));
    tn_test_step(test, 120);
    cr_assert_float_eq(health_of(test, aside), 220 - 7 * 8 * 0.8, 1e-6);
    stop_cleanly(test);
}

Test(fights, each_enemy_gets_round_a_wall_and_hurts_in_its_own_way) {
    static const struct {
        const char *prefab, *effect;
        double first_blow;
    } kinds[] = {{"prefabs/slime.yaml", NULL, 6},
                 {"prefabs/bat.yaml", "poisoned", 1},
                 {"prefabs/cultist.yaml", NULL, 10},
                 {"prefabs/golem.yaml", "dazed", 22}};
    for (uint32_t i = 0; i < TN_COUNT(kinds); i++) {
        TnTest *test = start_duel();
        TnEntity hero = match_of(test)->hero;
        summon(test, kinds[i].prefab, 1220, 430);
        for (int frame = 0; frame < 900 && health_of(test, hero) == 150; frame++) {
            tn_test_step(test, 1);
        }
        cr_expect_eq(health_of(test, hero), 150 - kinds[i].first_blow, "%s", kinds[i].prefab);
        cr_expect(!kinds[i].effect || stacks_on(test, hero, kinds[i].effect), "%s",
                  kinds[i].prefab);
        stop_cleanly(test);
    }
}

Test(fights, a_stun_breaks_a_slam) {
    TnTest *test = start_duel();
    TnEntity golem = summon_golem(test, START_X + 100, START_Y, 0);
    tap_and_wait(test, "2", 20);
    cr_assert_str_eq(tn_cast_info(abilities_of(test), test->world, golem).ability, "slam");
    tn_test_step(test, 100);
    cr_assert_eq(health_of(test, match_of(test)->hero), 150);
    stop_cleanly(test);
}

Test(fights, a_slain_golem_leaves_a_heart_that_heals_once) {
    TnTest *test = start_duel();
    TnEntity hero = match_of(test)->hero;
    TnEntity golem = summon_golem(test, START_X + 150, START_Y, 0);
    TN_POST(test->world, TnDamage, .target = hero, .amount = 100);
    TN_POST(test->world, TnDamage, .target = golem, .amount = 1000);
    tn_test_press(test, "d");
    tn_test_step(test, 90);
    cr_assert_not(tn_alive(test->world, golem));
    cr_assert_eq(match_of(test)->kills, 1);
    cr_assert_eq(health_of(test, hero), 75);
    stop_cleanly(test);
}
