/* Grids, scrolling, lists, text fields, key bindings, save slots and the focus. */
#include <tenon/save.h>
#include <tenon/states.h>

#include "stage.h"

TestSuite(menus, .timeout = 120, .init = scratch_enter, .fini = scratch_leave);

static void inject(TnTest *test, TnEvent event) {
    tn_input_inject(tn_test_lookup(test, TN_INPUT), &event, NULL);
    tn_test_step(test, 1);
}

static float used_value(const TnTest *test) {
    uint32_t count;
    const TnWidgetUsed *used = TN_MESSAGES(test->world, TnWidgetUsed, &count);
    return count == 1 ? used->value : -1;
}

Test(menus, a_grid_has_equal_cells_and_is_steered_both_ways) {
    TnTest *test = stage_start("{columns: 2, gap: 10, navigable: true, name: grid, grid: [\n"
                               "  {button: A}, {button: H, hidden: true}, {name: b, button: B},\n"
                               "  {name: c, button: C, size: [150, 50]}, {name: d, button: D}]}",
                               "");
    TnRect d = info(test, "d").rect;
    cr_assert(d.x == 160 && d.y == 60 && d.width == 150 && d.height == 50);
    cr_assert_eq(info(test, "grid").rect.width, 310);
    taps(test, "right down");
    cr_assert(info(test, "d").focused);
    tn_test_stop(test);
}

#define TALL_MENU                                                                                  \
    "{name: panel, anchor: center, panel: [{label: Title}, {name: view, scroll: true, column: [\n" \
    "  {name: first, button: A, size: [0, 200]}, {button: B, size: [0, 200]},\n"                   \
    "  {name: last, button: C, size: [0, 200], background: '#f00'}]}, {name: back, button: "       \
    "Back}]}"

Test(menus, a_tall_menu_fits_the_screen_clips_and_follows_the_focus) {
    TnTest *test = stage_start(TALL_MENU, "");
    TnRect view = info(test, "view").rect, back = info(test, "back").rect;
    cr_assert_eq(info(test, "panel").rect.height, 600);
    cr_assert_eq(pixel_in(test, view, 20, -1), 0xff0000ff);
    cr_assert_neq(pixel_in(test, view, 20, view.height + 1), 0xff0000ff);
    click_in(test, (TnRect){view.x + 20, view.y + view.height + 2, 2, 2});
    cr_assert_eq(used_value(test), -1, "what is clipped takes no click");
    taps(test, "down down");
    cr_assert(info(test, "last").focused);
    cr_assert_eq(info(test, "last").rect.y + 200, view.y + view.height);
    taps(test, "down");
    cr_assert(info(test, "back").focused && info(test, "back").rect.y == back.y);
    tn_test_stop(test);
}

Test(menus, the_wheel_a_finger_and_the_scrollbar_scroll) {
    TnTest *test = stage_start(TALL_MENU, "");
    TnRect view = info(test, "view").rect, middle = {view.x, view.y + 150, 40, 2};
    point_in(test, middle);
    inject(test, (TnEvent){TN_EVENT_WHEEL, .value = {0, -1}});
    cr_assert_eq(info(test, "first").rect.y, view.y - 60);
    touch(test, TN_EVENT_TOUCH_DOWN, middle);
    middle.y += 25;
    touch(test, TN_EVENT_TOUCH_MOVE, middle);
    touch(test, TN_EVENT_TOUCH_UP, middle);
    cr_assert_eq(info(test, "first").rect.y, view.y - 35);
    cr_assert_eq(used_value(test), -1, "a drag is no click");
    TnRect bar = {view.x + view.width - 4, view.y + 100, 2, 2};
    drag(test, bar, (TnRect){bar.x, 599, 2, 2});
    cr_assert_eq(info(test, "last").rect.y + 200, view.y + view.height);
    tn_test_stop(test);
}

Test(menus, text_that_scrolls_takes_the_keys) {
    TnTest *test = stage_start(
        "{scroll: true, size: [0, 100], panel: [{name: it, label: Credits, size: [0, 400]}]}", "");
    taps(test, "pad_down");
    cr_assert_eq(info(test, "it").rect.y, 24 - 60);
    taps(test, "end enter");
    cr_assert_eq(info(test, "it").rect.y, 76 - 400);
    tn_test_stop(test);
}

Test(menus, a_list_of_many_rows_draws_only_those_in_view) {
    enum { ROWS = 100000 };
    TnTest *test = stage_start("panel: [{name: it, list: [], rows: 5, markup: true}]", "");
    const char **rows = (const char **)calloc(ROWS, sizeof *rows);
    cr_assert(rows);
    rows[ROWS - 1] = "[color=#f00]last";
    cr_assert_eq(tn_ui_set_rows(tn_test_lookup(test, TN_UI), "it", rows, ROWS, NULL), TN_OK);
    free((void *)rows);
    taps(test, "down page_down enter");
    cr_assert_eq(used_value(test), 6);
    taps(test, "end");
    TnRect list = info(test, "it").rect, last = cell(test, "it", ROWS - 1).rect;
    cr_assert_eq(last.y + last.height, list.y + list.height);
    cr_assert_str_eq(cell(test, "it", ROWS - 1).text, "[color=#f00]last");
    cr_assert(cell(test, "it", ROWS - 5).shown && !cell(test, "it", ROWS - 6).shown);
    click_in(test, cell(test, "it", ROWS - 3).rect);
    cr_assert_eq(used_value(test), ROWS - 3);
    tn_ui_set_rows(tn_test_lookup(test, TN_UI), "it", NULL, 0, NULL);
    taps(test, "enter");
    cr_assert(used_value(test) == -1 && !cell(test, "it", 0).text);
    tn_test_stop(test);
}

Test(menus, a_list_shows_the_members_of_a_field_and_c_can_add_one) {
    scratch_write("scene.yaml", "entities: [{gear.gear: {stacks: [{item: nail, count: 3}]}}]");
    TnTest *test = stage_start("{name: it, list: gear.gear.stacks, text: '[{count}] {item}'}",
                               "scene: scene.yaml");
    cr_assert_str_eq(cell(test, "it", 0).text, "[3] nail");
    cr_assert_eq(TN_WIDGET(tn_test_lookup(test, TN_UI), TN_UI_SLOTS, .name = "slots",
                           .text = "gear.gear.stacks", .more = "count: 2"),
                 TN_OK);
    cr_assert_str_eq(cell(test, "slots", 0).text, "nail");
    cr_assert_str_eq(cell(test, "slots", 1).text, "");
    tn_test_stop(test);
}

Test(menus, the_focus_returns_from_a_submenu_and_starts_afresh_after_play) {
    TnTest *test = stage_start("- {shortcut: p, state: play, push: paused}\n"
                               "- {state: paused, panel: [{name: resume, button: , pop: true},\n"
                               "                          {name: more, button: , push: options}]}\n"
                               "- {state: options, panel: [{name: back, button: , pop: true}]}\n"
                               "- {shortcut: escape, pop: true}\n",
                               "");
    taps(test, "p down enter");
    cr_assert(info(test, "back").focused);
    taps(test, "enter");
    cr_assert(info(test, "more").focused);
    taps(test, "escape p");
    cr_assert(info(test, "resume").focused);
    tn_test_stop(test);
}

static void type(TnTest *test, const uint32_t *characters) {
    for (; *characters; characters++) {
        inject(test, (TnEvent){TN_EVENT_TEXT, .character = *characters});
    }
}

static const char *entered(const TnTest *test) {
    uint32_t count;
    const TnTextEntered *texts = TN_MESSAGES(test->world, TnTextEntered, &count);
    return count == 1 ? tn_name_text(test->host, texts->text) : "nothing";
}

Test(menus, a_text_field_edits_whole_characters_and_keeps_keys_from_the_game) {
    TnTest *test = stage_start("- panel: [{name: it, text_field: Name, value: ab, max_length: 5},\n"
                               "          {name: title, text_field: , config: window.title}]\n"
                               "- {shortcut: q, quit: true}\n",
                               "window.title: T");
    taps(test, "enter left q");
    cr_assert_eq(tn_input_key(tn_test_lookup(test, TN_INPUT), TN_KEY_Q), 0);
    type(test, U"é😀語x");
    cr_assert_str_eq(info(test, "it").text, "aé😀語b");
    taps(test, "left backspace home delete enter");
    cr_assert_str_eq(entered(test), "é語b");
    taps(test, "enter backspace escape");
    cr_assert_str_eq(info(test, "it").text, "é語b");
    click_in(test, info(test, "title").rect);
    type(test, U": \"#\\");
    click_in(test, (TnRect){700, 500, 2, 2});
    tn_test_step(test, 1);
    cr_assert_str_eq(tn_config_text(test->host, "window.title"), "T: \"#\\");
    cr_assert_eq(test->errors, 0, "%s", test->log);
    tn_test_stop(test);
}

Test(menus, a_gamepad_and_a_finger_type_on_the_screen) {
    TnTest *test = stage_start("panel: [{button: }, {name: it, text_field: }]", "");
    taps(test, "pad_down pad_a pad_down pad_a pad_right pad_a pad_a pad_x pad_start");
    cr_assert_str_eq(entered(test), "qw");
    cr_assert(info(test, "it").focused);
    /* The keys are 46 units wide with their gap, and the last one accepts. */
    const TnRect places[] = {info(test, "it").rect, {170, 340, 2, 30}, {600, 550, 2, 2}};
    for (uint32_t i = 0; i < TN_COUNT(places); i++) {
        touch(test, TN_EVENT_TOUCH_DOWN, places[i]);
        touch(test, TN_EVENT_TOUCH_UP, places[i]);
    }
    cr_assert_str_eq(entered(test), "qw1");
    tn_test_stop(test);
}

Test(menus, a_row_rebinds_one_kind_of_device_and_can_be_restored) {
    TnTest *test = stage_start("panel: [{name: it, key_bindings: {jump: Jump}},\n"
                               "        {name: all, key_bindings: []}]",
                               "bindings: {actions: {jump: [space, w, pad_a]}}");
    const char *const steps[][2] = {{"enter", "Jump\tPress a key"},
                                    {"escape", "Jump\tSpace, W, Pad A"},
                                    {"enter left_shift f1", "Jump\tLeft Shift, Pad A"},
                                    {"pad_a pad_down f1", "Jump\tPad Down, Left Shift"},
                                    {"delete f1", "Jump\tSpace, W, Pad A"}};
    for (uint32_t i = 0; i < TN_COUNT(steps); i++) {
        taps(test, steps[i][0]);
        cr_assert_str_eq(cell(test, "it", 0).text, steps[i][1]);
    }
    cr_assert_str_eq(cell(test, "all", 2).text, "move.up\tW, Up, Pad Up");
    cr_assert(cell(test, "all", 4).text && !cell(test, "all", 5).text);
    tn_test_stop(test);
}

Test(menus, save_slots_save_load_and_ask_before_they_lose_a_save) {
    TnTest *test = stage_start(
        "panel: [{name: save, save_slots: save, count: 2}, {name: load, save_slots: load}]", "");
    taps(test, "down enter");
    uint64_t saved_at = tn_ecs_info(test->ecs).tick;
    tn_test_step(test, 9);
    cr_assert_str_eq(cell(test, "load", 0).text, "Slot 1\tEmpty");
    cr_assert_eq(cell(test, "load", 1).value, 1);
    taps(test, "enter");
    cr_assert_str_eq(cell(test, "save", 1).text, "Slot 2\tOverwrite?");
    taps(test, "down enter");
    cr_assert_eq(tn_ecs_info(test->ecs).restores, 0, "an empty slot loads nothing");
    taps(test, "down enter");
    cr_assert_eq(tn_ecs_info(test->ecs).tick, saved_at);
    taps(test, "delete");
    cr_assert_str_eq(cell(test, "load", 1).text, "Slot 2\tDelete?");
    TnRect row = cell(test, "load", 1).rect;
    click_in(test, (TnRect){row.x + row.width - row.height, row.y, row.height, row.height});
    cr_assert_str_eq(cell(test, "save", 1).text, "Slot 2\tEmpty");
    cr_assert_eq(test->errors, 0, "%s", test->log);
    tn_test_stop(test);
}

enum { LISTING_ROOM = 256 };

static void append_path(void *data, const TnSaveInfo *save) {
    char *listing = data;
    size_t length = strlen(listing);
    cr_assert(save->bytes > 0 && save->written > 0);
    snprintf(listing + length, LISTING_ROOM - length, "%s;", save->path);
}

Test(menus, only_saves_are_listed_and_deleted) {
    TnTest *test = stage_start("[]", "");
    const TnSave *save = tn_test_lookup(test, TN_SAVE);
    const char *const paths[] = {"s10.save", "s2", "old/one.save"};
    char listing[LISTING_ROOM] = "";
    cr_assert_eq(tn_save_list(save, "", append_path, listing, NULL), TN_OK);
    for (uint32_t i = 0; i < TN_COUNT(paths); i++) {
        cr_assert_eq(tn_save_write(save, TN_IN_USER, paths[i], NULL), TN_OK);
    }
    tn_files_write(tn_test_lookup(test, TN_FILES), TN_IN_USER, "notes.save", "text", 4, NULL);
    tn_save_list(save, "", append_path, listing, NULL);
    tn_save_list(save, "old/", append_path, listing, NULL);
    cr_assert_str_eq(listing, "s2;s10.save;old/one.save;");
    cr_assert_eq(tn_save_delete(save, "notes.save", NULL), TN_INVALID);
    cr_assert_eq(tn_save_delete(save, "old", NULL), TN_INVALID);
    cr_assert_neq(tn_save_delete(save, "../ui.yaml", NULL), TN_OK);
    cr_assert_eq(tn_save_delete(save, "s2", NULL), TN_OK);
    cr_assert_eq(tn_save_delete(save, "s2", NULL), TN_NOT_FOUND);
    tn_test_stop(test);
}
