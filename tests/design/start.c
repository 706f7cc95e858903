/* What a run makes of the files that it starts from. */
#include "scratch.h"

#include <tenon/testing.h>

TestSuite(start, .init = scratch_enter, .fini = scratch_leave, .timeout = 120);

static void expect_no_start(const char *key, const char *file) {
    char config[64];
    snprintf(config, sizeof config, "%s: %s", key, file);
    TnTest *test = TN_TEST_TRY(.game = ".", .config = config);
    cr_expect_null(test->engine, "%s", config);
    cr_expect(strstr(test->error.message, file) || tn_test_logged(test, file), "%s", config);
    tn_test_stop(test);
}

Test(start, a_file_that_the_config_names_must_be_readable) {
    static const char *const keys[] = {"scene", "ui", "abilities", "bindings", "input", "load"};
    scratch_write("game.yaml", "");
    scratch_write("broken.yaml", "{a: [");
    for (uint32_t i = 0; i < TN_COUNT(keys); i++) {
        expect_no_start(keys[i], "broken.yaml");
        expect_no_start(keys[i], "absent.yaml");
    }
}

Test(start, a_save_from_another_tick_rate_loads_with_a_warning) {
    cr_assert_eq(tn_test_stop(TN_TEST_START(.config = "save: a.save")), 0);
    TnTest *test = TN_TEST_START(.config = "load: a.save");
    cr_expect_eq(test->warnings, 0, "%s", test->log);
    tn_test_stop(test);
    test = TN_TEST_START(.config = "load: a.save\ntick_rate: 30");
    cr_expect_eq(tn_test_logged(test, "with a tick_rate of 60, not 30"), 1, "%s", test->log);
    cr_expect_eq(tn_test_stop(test), 0);
}
