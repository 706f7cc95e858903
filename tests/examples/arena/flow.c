/* States, menus, waves and whole matches. */
#include "picture_hash.h"
#include "player.h"
#include "reproducible.h"
#include "scratch.h"

TestSuite(flow, .timeout = 120);

static void click(TnTest *test, const char *widget) {
    tn_test_step(test, 1);
    TnWidgetInfo info = tn_ui_info(tn_test_lookup(test, TN_UI), widget);
    cr_assert(info.shown, "%s is not shown", widget);
    tn_test_point(test, info.rect.x + info.rect.width * 0.7F, info.rect.y + info.rect.height / 2);
    tap_and_wait(test, "mouse_left", 3);
}

static void slay(TnTest *test, TnEntity entity) {
    TN_POST(test->world, TnDamage, .target = entity, .amount = 1e6);
}

Test(flow, it_loads_and_starts_by_itself) {
    TnTest *test = TN_TEST_START(.game = ARENA);
    cr_assert_str_eq(top_state(test), "loading");
    step_until_state(test, "main", 10);
    cr_assert_eq(TN_COUNT_OF(test->world, Hero), 1);
    stop_cleanly(test);
}

Test(flow, a_pause_stops_the_match_and_not_the_overlay) {
    TnTest *test = start_match(NULL);
    tn_test_step(test, 120);
    tap_and_wait(test, "space", 30);
    cr_assert_str_eq(top_state(test), "paused");
    TnEntity enemy = tn_test_first(test, TN_DESC(Enemy));
    float x = position_of(test, enemy).x;
    uint64_t picture = picture_hash(test);
    tn_test_step(test, 10);
    cr_assert_eq(position_of(test, enemy).x, x);
    cr_assert_neq(picture_hash(test), picture);
    tap_and_wait(test, "space", 10);
    cr_assert_str_eq(top_state(test), "main");
    cr_assert_neq(position_of(test, enemy).x, x);
    stop_cleanly(test);
}

Test(flow, escape_quits_from_play_pause_and_title) {
    for (int depth = 0; depth < 3; depth++) {
        TnTest *test = start_match(NULL);
        if (depth >= 1) {
            tap_and_wait(test, "space", 2);
        }
        if (depth == 2) {
            click(test, "pause_title");
            cr_assert_str_eq(top_state(test), "title");
        }
        tn_test_tap(test, "escape");
        cr_assert_not(tn_test_step(test, 3), "it goes on in %s", top_state(test));
        stop_cleanly(test);
    }
}

Test(flow, the_pause_menu_sets_the_volume_saves_and_loads, .init = scratch_enter,
     .fini = scratch_leave) {
    TnTest *test = start_match(NULL);
    tn_test_step(test, 120);
    tap_and_wait(test, "space", 2);
    click(test, "volume");
    cr_assert_lt(tn_config_number(test->host, "sound.volume"), 0.7);
    click(test, "save");
    uint32_t arrived = match_of(test)->arrived;
    click(test, "resume");
    tn_test_step(test, 60);
    cr_assert_gt(match_of(test)->arrived, arrived);
    tap_and_wait(test, "space", 2);
    click(test, "pause_title");
    click(test, "title_load");
    cr_assert_str_eq(top_state(test), "paused");
    cr_assert_eq(match_of(test)->arrived, arrived);
    cr_assert_eq(TN_COUNT_OF(test->world, Enemy), arrived);
    stop_cleanly(test);
}

Test(flow, after_game_over_a_restart_or_the_title_leaves_nothing_behind) {
    TnTest *test = start_match(NULL);
    tn_test_step(test, 10);
    uint32_t at_start = tn_ecs_info(test->ecs).entities;
    for (int by_title = 0; by_title < 2; by_title++) {
        tn_test_press(test, "mouse_left");
        tn_test_step(test, 300);
        tn_test_release(test, "mouse_left");
        slay(test, match_of(test)->hero);
        step_until_state(test, "game_over", 90);
        click(test, by_title ? "end_title" : "restart");
        if (by_title) {
            click(test, "play");
        }
        tn_test_step(test, 10);
        cr_assert_str_eq(top_state(test), "main");
        cr_assert_eq(tn_ecs_info(test->ecs).entities, at_start);
        cr_assert_eq(health_of(test, match_of(test)->hero), 150);
        cr_assert_eq(match_of(test)->kills, 0);
    }
    stop_cleanly(test);
}

/* levels/match.yaml has 22 enemies in the first wave and 28 in the second. */
Test(flow, waves_grow_and_the_last_one_wins) {
    TnTest *test = start_match("settings.arena.waves: 2");
    for (int frame = 0; frame < 1000 && strcmp(top_state(test), "main") == 0; frame++) {
        slay(test, tn_test_first(test, TN_DESC(Enemy)));
        tn_test_step(test, 1);
    }
    cr_assert_str_eq(top_state(test), "victory");
    cr_assert_eq(match_of(test)->kills, 22 + 28);
    stop_cleanly(test);
}

/* Aims at the nearest enemy, backs away from it, and uses each ability as it comes back. */
static void play_well(TnTest *test, uint64_t tick) {
    TnVec2 at = match_of(test)->hero_at, away = {1000, 0};
    TN_EACH(batch, test->world, TN_WITH(Enemy), TN_READ(TnTransform)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            TnVec2 offset = tn_vec2_sub(at, TN_READS(batch, TnTransform)[i].position);
            away = tn_vec2_length(offset) < tn_vec2_length(away) ? offset : away;
        }
    }
    aim_at(test, tn_vec2_sub(at, away));
    float distance = tn_vec2_length(away);
    TnVec2 circling = {START_Y - at.y + (START_X - at.x) / 2,
                       at.x - START_X + (START_Y - at.y) / 2};
    TnVec2 way = tn_vec2_add(tn_vec2_normalize(circling),
                             tn_vec2_scale(tn_vec2_normalize(away), distance < 200 ? 1.5F : -0.5F));
    (way.x < -0.3F ? tn_test_press : tn_test_release)(test, "a");
    (way.x > 0.3F ? tn_test_press : tn_test_release)(test, "d");
    (way.y < -0.3F ? tn_test_press : tn_test_release)(test, "w");
    (way.y > 0.3F ? tn_test_press : tn_test_release)(test, "s");
    tn_test_press(test, "mouse_left");
    if (distance < 350 && tick % 30 == 1) {
        tn_test_tap(test, distance < 120 ? "3" : tick % 60 == 1 ? "2" : "4");
    }
}

Test(flow, a_simple_player_beats_three_waves) {
    TnTest *test = start_match("settings.arena.waves: 3");
    for (uint64_t tick = 1; tick < 10000 && strcmp(top_state(test), "main") == 0; tick++) {
        play_well(test, tick);
        tn_test_step(test, 1);
    }
    cr_assert_str_eq(top_state(test), "victory");
    stop_cleanly(test);
}

/* Input that depends on the tick alone. */
static void mash(TnTest *test, uint64_t tick) {
    static const char *const keys[] = {"w", "a", "s", "d", "mouse_left", "1", "2", "3", "4"};
    uint64_t dice = (tick + tn_ecs_info(test->ecs).seed * 1000) * 0x9e3779b97f4a7c15;
    dice = (dice ^ dice >> 29) * 0xbf58476d1ce4e5b9 >> 16;
    if (tick % 6 == 1) {
        tn_test_point(test, (float)(dice % 1280), (float)(dice / 1280 % 720));
        (dice >> 40 & 1 ? tn_test_press : tn_test_release)(test,
                                                           keys[(dice >> 24) % TN_COUNT(keys)]);
    }
}

Test(flow, a_hero_who_stands_or_mashes_keys_lasts_ten_seconds) {
    for (int seed = 1; seed <= 6; seed++) {
        char config[32];
        snprintf(config, sizeof config, "seed: %d", seed);
        TnTest *test = start_match(config);
        for (uint64_t tick = 1; tick <= 600; tick++) {
            if (seed > 1) {
                mash(test, tick);
            }
            tn_test_step(test, 1);
        }
        cr_expect_gt(health_of(test, match_of(test)->hero), 50, "with seed %d", seed);
        stop_cleanly(test);
    }
}

Test(flow, a_match_is_reproducible) {
    expect_reproducible((TnEngineDesc){.game = ARENA}, mash);
}

/* Enough enemies that the split systems really are split. */
Test(flow, a_horde_is_reproducible) {
    expect_reproducible(
        (TnEngineDesc){.game = ARENA, .config = "renderer: \"null\"\nsettings.arena.horde: 400"},
        mash);
}
