/* What data may not do. A save can hold a menu, so a menu has no more rights than a save. */
#include "capped.h"

#include <tenon/config.h>
#include <tenon/save.h>
#include <tenon/ui.h>
#include <xxhash.h>

TestSuite(trust, .init = scratch_enter, .fini = scratch_leave, .timeout = 120);

#define GAME "stock: []\nplugins: [ui, save]\n"

/* Loads a save that holds a menu into a game that has none, and presses the keys that use it. */
static TnTest *use_saved_menu(const char *menu) {
    TnTest *test = TN_TEST_START(.config = GAME "save: a.save");
    TN_SPAWN(test->world, TN_VALUE(TnUiSource, .yaml = tn_string(test->world, menu)));
    cr_assert_eq(tn_test_stop(test), 0);
    test = TN_TEST_START(.config = GAME "load: a.save");
    const char *keys[] = {"w", "down", "enter"};
    for (uint32_t i = 0; i < TN_COUNT(keys); i++) {
        tn_test_step(test, 2);
        tn_test_tap(test, keys[i]);
    }
    tn_test_step(test, 2);
    return test;
}

Test(trust, a_menu_in_a_save_loads_no_code_and_writes_no_file) {
    const char *menus[] = {"{shortcut: w, set: {renderer: " BUILD_DIR "/plugins/render-null.so}}",
                           "{shortcut: w, set: {providers: {tenon.render: [" BUILD_DIR
                           "/plugins/render-null.so]}}}",
                           "{shortcut: w, set: {Log: {File: written}}}",
                           "{shortcut: w, set: {save: written}}",
                           "{shortcut: w, set: {report: written}}",
                           "panel: [{choice: A, config: renderer, options: [software, " BUILD_DIR
                           "/plugins/render-null.so]}]",
                           "panel: [{choice: A, config: plugins, options: [[ui, save], [hello]]}]"};
    for (uint32_t i = 0; i < TN_COUNT(menus); i++) {
        TnTest *test = use_saved_menu(menus[i]);
        cr_expect(tn_test_logged(test, "a menu or a script cannot set"), "%s: %s", menus[i],
                  test->log);
        cr_expect_str_eq(tn_config_provider(test->host, "tenon.render/1"), "render-software");
        tn_test_stop(test);
        cr_expect_neq(access("written", F_OK), 0, "%s", menus[i]);
    }
}

Test(trust, a_menu_chooses_a_renderer_by_name_and_code_sets_anything) {
    TnTest *test = use_saved_menu("{shortcut: w, set: {renderer: 'null'}}");
    cr_expect_str_eq(tn_config_provider(test->host, "tenon.render/1"), "render-null");
    cr_expect_eq(tn_config_set(test->host, "save", "written", 0, NULL), TN_OK);
    tn_test_step(test, 1);
    cr_expect_eq(tn_test_stop(test), 0);
    cr_expect_eq(access("written", F_OK), 0);
}

/* A recording of one tick, whose input is a request to save. */
Test(trust, a_recording_posts_only_what_a_run_could_have) {
    struct {
        uint32_t kind, length, bytes_check, head_check;
        uint8_t bytes[12 + sizeof(TnSaveRequest)];
    } chunk = {4, sizeof chunk.bytes, .bytes = {[8] = sizeof(TnSaveRequest)}};
    TnTypeId type = TN_ID(TnSaveRequest);
    memcpy(chunk.bytes, &type, sizeof type);
    chunk.bytes_check = (uint32_t)XXH3_64bits(chunk.bytes, sizeof chunk.bytes);
    chunk.head_check = (uint32_t)XXH3_64bits(&chunk, 12);
    char file[12 + sizeof chunk] = "TNPLAY\r\n\1";
    memcpy(file + 12, &chunk, sizeof chunk);
    scratch_write_bytes("a.rec", file, sizeof file);
    expect_refusal("plugins: [replay, save]\nreplay: a.rec",
                   "no run made its input \"save_request\"");
}
