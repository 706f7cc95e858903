/* Keep, played as a player would. */
#include "clean_stop.h"
#include "reproducible.h"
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
    TN_EACH(batch, test->world, TN_READ(TnTransform3), TN_WITH(TnCombatant),
            TN_WITHOUT(TnSpawned)) {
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
        if (is_near) {
            tn_test_tap(test, "5");
            tn_test_tap(test, turn % 2 ? "3" : "6");
        }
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

static double stat_of(const TnTest *test, const char *stat) {
    return tn_stat_value(tn_test_lookup(test, TN_ABILITIES), test->world, hero(test), stat);
}

static TnVec2 middle(TnRect rect) {
    return tn_vec2(rect.x + rect.width / 2, rect.y + rect.height / 2);
}

static TnWidgetInfo cell(const TnTest *test, const char *widget, uint32_t index) {
    return tn_ui_cell_info(tn_test_lookup(test, TN_UI), widget, index);
}

static void point_at(TnTest *test, const char *widget, uint32_t index) {
    TnVec2 at = middle(cell(test, widget, index).rect);
    tn_test_point(test, at.x, at.y);
    tn_test_step(test, 1);
}

static void drag(TnTest *test, const char *from, uint32_t index, const char *to) {
    point_at(test, from, index);
    tn_test_press(test, "mouse_left");
    point_at(test, to, 0);
    tn_test_release(test, "mouse_left");
    tn_test_step(test, 3);
}

static void tap(TnTest *test, const char *key) {
    tn_test_tap(test, key);
    tn_test_step(test, 3);
}

enum { STAFF, WAND, MAIL, RING, WILDFIRE };

Test(keep, what_is_dragged_to_its_slot_takes_effect) {
    TnTest *test = TN_TEST_START(GAME);
    const TnAbilities *abilities = tn_test_lookup(test, TN_ABILITIES);
    tap(test, "i");
    point_at(test, "bag", STAFF);
    tn_test_step(test, 30);
    const char *tooltip = tn_ui_info(tn_test_lookup(test, TN_UI), "tenon.tooltip").text;
    cr_expect(tooltip && strstr(tooltip, "Oak staff"));
    drag(test, "bag", STAFF, "armor");
    cr_expect_eq(stat_of(test, "power"), 20, "a staff is no armour");
    drag(test, "bag", STAFF, "weapon");
    cr_expect_eq(stat_of(test, "power"), 30);
    cr_expect_str_eq(tn_ui_info(tn_test_lookup(test, TN_UI), "power").text, "Power 30");
    drag(test, "bag", WAND, "weapon");
    cr_expect(stat_of(test, "power") == 20 && stat_of(test, "haste") == 0.3);
    drag(test, "bag", MAIL, "armor");
    cr_expect_eq(tn_pool_level(abilities, test->world, hero(test), "health").max, 130);
    drag(test, "weapon", 0, "bag");
    drag(test, "bag", WILDFIRE, "talent");
    /* 0.7 s less a fifth is 33.6 ticks. */
    cr_expect_float_eq(tn_ability_info(abilities, test->world, hero(test), "bolt").cooldown,
                       34.0 / 60, 1e-9);
    cr_expect(cell(test, "effects", 1).shown && !cell(test, "effects", 2).shown);
    stop_cleanly(test);
}

static void touch(TnTest *test, uint32_t kind, TnRect rect) {
    TnEvent event = {kind, .position = middle(rect)};
    tn_input_inject(tn_test_lookup(test, TN_INPUT), &event, NULL);
    tn_test_step(test, 2);
}

static void swipe(TnTest *test, TnRect from, TnRect to) {
    touch(test, TN_EVENT_TOUCH_DOWN, from);
    touch(test, TN_EVENT_TOUCH_MOVE, to);
    touch(test, TN_EVENT_TOUCH_UP, to);
    tn_test_step(test, 2);
}

static double shield_of(const TnTest *test) {
    return tn_effect_info(tn_test_lookup(test, TN_ABILITIES), test->world, hero(test), "shielded")
        .absorb;
}

Test(keep, a_finger_casts_and_equips) {
    TnTest *test = TN_TEST_START(GAME);
    tn_test_step(test, 3);
    swipe(test, cell(test, "actions", 4).rect, cell(test, "actions", 4).rect);
    cr_expect_eq(shield_of(test), 30);
    TnRect bag = tn_ui_info(tn_test_lookup(test, TN_UI), "open_bag").rect;
    swipe(test, bag, bag);
    swipe(test, cell(test, "bag", STAFF).rect, cell(test, "weapon", 0).rect);
    cr_expect_eq(stat_of(test, "power"), 30);
    cr_expect_eq(place_of(test, hero(test)).x, 9, "a touch on the UI is no order to walk");
    stop_cleanly(test);
}

Test(keep, a_gamepad_equips_casts_walks_and_dashes) {
    static const char *const keys[] = {"pad_start", "pad_down",  "pad_a",          "pad_up",
                                       "pad_a",     "pad_start", "pad_left_bumper"};
    TnTest *test = TN_TEST_START(GAME);
    tn_test_step(test, 3);
    for (uint32_t i = 0; i < TN_COUNT(keys); i++) {
        tap(test, keys[i]);
    }
    cr_expect_eq(shield_of(test), 40, "10, and the power of 30 that the staff gives");
    tn_test_press(test, "pad_left");
    tn_test_step(test, 20);
    tn_test_release(test, "pad_left");
    tn_test_step(test, 10);
    TnVec3 before = place_of(test, hero(test));
    cr_expect(before.x > 7 && before.x < 8, "%g", before.x);
    tap(test, "pad_a");
    tn_test_step(test, 40);
    cr_expect_float_eq(tn_vec3_length(tn_vec3_sub(place_of(test, hero(test)), before)), 4.5, 0.05);
    stop_cleanly(test);
}

static TnEntity spawn(const TnTest *test, const char *prefab, float x) {
    return TN_SPAWN(test->world, TN_AT(x, 5),
                    TN_VALUE(TnPrefab, tn_asset(tn_test_lookup(test, TN_ASSETS), prefab)));
}

static void fight(TnTest *test, uint64_t tick) {
    static const char *const keys[] = {"6", "5", "3", "1", "2", "4"};
    if (tick == 1) {
        spawn(test, "prefabs/hero.yaml", 5);
        spawn(test, "prefabs/goblin.yaml", 11);
        spawn(test, "prefabs/dummy.yaml", 13);
    }
    if (tick % 30 == 5) {
        tn_test_tap(test, keys[tick / 30 % TN_COUNT(keys)]);
    }
}

/* The range has no camera, whose ray is input that depends on the frame rate. */
Test(keep, a_fight_is_reproducible) {
    expect_reproducible((TnEngineDesc){.size = sizeof(TnEngineDesc), GAME "scene: range.yaml"},
                        fight);
}

/* Leaves the lines that `filter` makes of the sim's JSON in the file "heard". */
static FILE *simulate(const char *scenario, const char *filter) {
    char command[2048];
    snprintf(command, sizeof command,
             "'" BUILD_DIR "/tenon' sim '%s' --json >said && jq -r '%s' said >heard", scenario,
             filter);
    cr_assert_eq(system(command), 0); // NOLINT(cert-env33-c): the test is of the command
    FILE *heard = fopen("heard", "r");
    cr_assert(heard);
    return heard;
}

static double read_number(FILE *file) {
    char line[64];
    cr_assert(fgets(line, sizeof line, file));
    return strtod(line, NULL);
}

Test(keep, the_sim_shows_what_the_talent_adds) {
    FILE *heard = simulate(SOURCE_DIR "/examples/keep/talent.yaml",
                           "select(.source == null or .source == \"burning\") | .mean");
    /* All damage without the talent and with it, and then the fire's share. */
    static const double expected[] = {35.32, 42.95, 0, 3.72};
    for (uint32_t i = 0; i < TN_COUNT(expected); i++) {
        double mean = read_number(heard);
        cr_expect_float_eq(mean, expected[i], 0.005);
    }
    fclose(heard);
}

/* The sim casts by a rotation. The game is given the keys of those casts, on the same ticks. */
Test(keep, a_run_of_the_game_agrees_with_the_sim) {
    scratch_write("one.yaml",
                  "game: '" SOURCE_DIR "/examples/keep'\nscene: range.yaml\nduration: 30\n"
                  "rotations: {attack: [summon, cloud, beam, bolt]}\ncasters:\n"
                  "  hero: {prefab: prefabs/hero.yaml, position: [5, 5], rotation: attack,\n"
                  "         effects: [wildfire, staff]}\n"
                  "  dummy: {prefab: prefabs/dummy.yaml, position: [10, 5]}\n");
    FILE *heard = simulate(
        "one.yaml", "if .event == \"cast_accepted\" then .tick, {bolt: 1, beam: 2, cloud: 3, "
                    "summon: 6}[.ability] elif .event == \"damage_rate\" and .source == null "
                    "then -1, .mean else empty end");
    TnTest *test = TN_TEST_START(GAME "scene: range.yaml");
    const TnAbilities *abilities = tn_test_lookup(test, TN_ABILITIES);
    TnEntity mage = spawn(test, "prefabs/hero.yaml", 5);
    TnEntity dummy = spawn(test, "prefabs/dummy.yaml", 10);
    tn_effect_apply(abilities, test->world, mage, "wildfire", mage);
    tn_effect_apply(abilities, test->world, mage, "staff", mage);
    int next = (int)read_number(heard);
    for (int tick = 0; tick <= 1800; tick++) {
        if (tick == next) {
            char key[] = {(char)('0' + (int)read_number(heard)), 0};
            tn_test_tap(test, key);
            next = (int)read_number(heard);
        }
        tn_test_step(test, 1);
    }
    TnPoolLevel health = tn_pool_level(abilities, test->world, dummy, "health");
    cr_expect_gt(health.max - health.value, 1500);
    double simulated = read_number(heard);
    cr_expect_float_eq((health.max - health.value) / 30, simulated, 1e-9);
    fclose(heard);
    stop_cleanly(test);
}
