/* A game's own data, and what is left of a run when it ends. */
#include "scratch.h"

#include <tenon/states.h>
#include <tenon/testing.h>

#define KEEPER(edition) BUILD_DIR "/tests/keeper-" #edition ".so"
#define CONFIG "stock: [save]\nstate: play\nplugins: ['" KEEPER(1) "']\n"

TestSuite(game_data, .init = scratch_enter, .fini = scratch_leave, .timeout = 120);

/* Ends the run, and compares every line that the game logged. */
static void expect_in_the_end(TnTest *test, const char *wanted) {
    if (test->engine) {
        cr_assert_eq(tn_engine_destroy(test->engine), 0);
        test->engine = NULL;
    }
    char lines[1024] = "";
    for (const char *at = test->log; (at = strstr(at, "keeper: ")) != NULL;) {
        at += strlen("keeper: ");
        size_t used = strlen(lines);
        snprintf(lines + used, sizeof lines - used, "%.*s, ", (int)strcspn(at, "\n"), at);
    }
    cr_assert_str_eq(lines, wanted);
    tn_test_stop(test);
}

static void push_the_menu(TnTest *test) {
    tn_states_request(tn_test_lookup(test, TN_STATES), test->world, TN_TRANSITION_PUSH, "menu");
    tn_test_step(test, 2);
}

static TnResult reload(TnTest *test, const char *file) {
    return tn_host_reload(test->host, &file, 1, &test->error);
}

Test(game_data, reaches_every_state_outlives_reloads_and_is_disposed_of_once) {
    TnTest *test = TN_TEST_START(.config = CONFIG);
    cr_assert_neq(reload(test, KEEPER(3)), TN_OK);
    push_the_menu(test);
    cr_assert_eq(reload(test, KEEPER(2)), TN_OK, "%s", test->error.message);
    cr_assert_neq(reload(test, KEEPER(3)), TN_OK);
    expect_in_the_end(test, "1 init 1, 1 start 2, 1 start 3, 2 stop 4, 2 stop 5, 2 dispose 6, ");
}

Test(game_data, is_disposed_of_after_a_failed_start_only_if_init_succeeded) {
    expect_in_the_end(TN_TEST_TRY(.config = CONFIG "settings: {keeper: {fail: true}}"),
                      "1 init 1, ");
    expect_in_the_end(TN_TEST_TRY(.config = CONFIG "load: absent.save"), "1 init 1, 1 dispose 2, ");
}

Test(game_data, a_save_at_exit_holds_the_world_of_the_report) {
    TnTest *test = TN_TEST_START(.config = CONFIG "save: end.save\nreport: report.json");
    push_the_menu(test);
    cr_assert_eq(tn_test_stop(test), 0);

    /* Stopping the states despawns their entities, so this fails if that comes first. */
    test = TN_TEST_START(.config = CONFIG "load: end.save");
    cr_assert_eq(tn_test_count(test, TN_DESC(TnInState)), 2);
    char hash[32];
    char report[8192] = "";
    snprintf(hash, sizeof hash, "\"%016llx\"", (unsigned long long)tn_test_hash(test));
    FILE *file = fopen("report.json", "r");
    size_t length = file ? fread(report, 1, sizeof report - 1, file) : 0;
    cr_assert(file && fclose(file) == 0 && length);
    cr_assert(strstr(report, hash), "%s is not in %s", hash, report);
    expect_in_the_end(test, "1 init 1, 1 stop 2, 1 stop 3, 1 dispose 4, ");
}
