/* The inventory example, played through its UI: alone, replayed and online. */
#include "clean_stop.h"
#include "scratch.h"

#include <tenon/game.h>
#include <tenon/slots.h>
#include <tenon/testing_net.h>

#define FOLDER SOURCE_DIR "/examples/inventory"
#define QUIET "renderer: null\naudio: null\n"

TestSuite(inventory, .init = scratch_enter, .fini = scratch_leave, .timeout = 300);

static TnWidgetInfo info(const TnTest *test, const char *name) {
    return tn_ui_info(tn_test_lookup(test, TN_UI), name);
}

static TnWidgetInfo cell(const TnTest *test, const char *name, uint32_t index) {
    return tn_ui_cell_info(tn_test_lookup(test, TN_UI), name, index);
}

static void point_at(const TnTest *test, TnWidgetInfo widget) {
    tn_test_point(test, widget.rect.x + 4, widget.rect.y + 4);
}

static void click(TnTest *test, TnWidgetInfo widget) {
    point_at(test, widget);
    tn_test_tap(test, "mouse_left");
}

static void drag(TnTest *test, TnWidgetInfo from, TnWidgetInfo to) {
    point_at(test, from);
    tn_test_press(test, "mouse_left");
    point_at(test, to);
    tn_test_release(test, "mouse_left");
}

static void tap(TnTest *test, const char *key) {
    tn_test_tap(test, key);
    tn_test_step(test, 4);
}

static TnEntity entity(const TnTest *test, const char *name) {
    return tn_scene_find(tn_test_lookup(test, TN_SCENE), test->world, (TnEntity){0}, name);
}

static double stat_of(const TnTest *test, const char *who, const char *name) {
    return tn_stat_value(tn_test_lookup(test, TN_ABILITIES), test->world, entity(test, who), name);
}

static TnTest *start_with_the_bag_open(const char *config) {
    TnTest *test = TN_TEST_START(.game = FOLDER, .config = config);
    tn_test_step(test, 2);
    tap(test, "i");
    cr_assert(info(test, "inventory").shown);
    return test;
}

Test(inventory, an_item_counts_while_it_is_worn_and_a_recording_replays_that) {
    TnTest *test = start_with_the_bag_open(QUIET "record: run.rec");
    drag(test, cell(test, "bag", 0), cell(test, "weapon", 0));
    tn_test_step(test, 3);
    cr_assert_str_eq(info(test, "power").text, "Power 20");
    drag(test, cell(test, "bag", 3), cell(test, "weapon", 0));
    tn_test_step(test, 3);
    cr_assert_str_eq(info(test, "power").text, "Power 14");
    cr_assert_str_eq(cell(test, "bag", 3).text, "sword");
    uint64_t hash = tn_test_hash(test);
    stop_cleanly(test);

    test = TN_TEST_START(.game = FOLDER, .config = QUIET "replay: run.rec");
    tn_test_step(test, 12);
    cr_assert_not(info(test, "inventory").shown);
    cr_assert_eq(stat_of(test, "hero", "power"), 14);
    cr_assert_eq(tn_test_hash(test), hash);
    stop_cleanly(test);
}

Test(inventory, the_action_bar_spends_mana_and_a_potion_brings_it_back) {
    TnTest *test = start_with_the_bag_open(QUIET);
    click(test, cell(test, "actions", 0));
    tn_test_step(test, 4);
    cr_assert_str_eq(info(test, "mana").text, "35 / 60");
    cr_assert_str_eq(cell(test, "effects", 0).text, "warded");
    click(test, cell(test, "bag", 1));
    tn_test_step(test, 3);
    cr_assert_str_eq(info(test, "mana").text, "60 / 60");
    cr_assert_str_eq(cell(test, "bag", 1).text, "");
    tap(test, "escape");
    cr_assert(!info(test, "inventory").shown && !info(test, "resume").shown);
    stop_cleanly(test);
}

Test(inventory, a_gamepad_changes_the_language_and_comes_back_to_its_button) {
    static const char *const keys[] = {"pad_start", "pad_right", "pad_a",
                                       "pad_down",  "pad_right", "pad_b"};
    TnTest *test = TN_TEST_START(.game = FOLDER, .config = QUIET);
    tn_test_step(test, 2);
    for (uint32_t i = 0; i < TN_COUNT(keys); i++) {
        tap(test, keys[i]);
    }
    cr_assert(info(test, "options").focused);
    cr_assert_str_eq(info(test, "options").text, "Optionen");
    stop_cleanly(test);
}

static void post_drop(TnTest *test, const char *who, uint32_t from) {
    TnName type = tn_name(test->host, "inventory.gear");
    TN_POST(test->world, TnSlotDropped,
            .from = {entity(test, who), type, tn_name(test->host, "bag"), from},
            .to = {entity(test, who), type, tn_name(test->host, "weapon"), 0});
}

Test(inventory, a_guest_equips_and_casts_for_its_own_hero_alone) {
    TnTest *peers[] = {start_with_the_bag_open(QUIET),
                       start_with_the_bag_open(QUIET "language: Deutsch")};
    TnTest *guest = peers[1];
    tn_test_connect(peers, 2, "{lag: 60}");
    tn_test_step_all(peers, 2, 30);
    cr_assert_str_eq(cell(guest, "bag", 0).text, "staff");
    cr_assert_str_eq(cell(peers[0], "bag", 0).text, "sword");
    drag(guest, cell(guest, "bag", 0), cell(guest, "weapon", 0));
    tn_test_step_all(peers, 2, 30);
    click(guest, cell(guest, "actions", 0));
    post_drop(guest, "hero", 0);  /* the host's sword */
    post_drop(guest, "guest", 1); /* a potion */
    cr_assert(tn_test_end_match(peers, 2));
    cr_assert_eq(stat_of(peers[0], "guest", "power"), 14);
    cr_assert_eq(stat_of(peers[0], "guest", "armor"), 20);
    cr_assert_eq(stat_of(peers[0], "hero", "power"), 10);
    cr_assert_eq(stat_of(peers[0], "hero", "armor"), 0);
    stop_cleanly(guest);
    stop_cleanly(peers[0]);
}
