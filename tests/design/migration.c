#include "clean_stop.h"
#include "walker.h"

#include <criterion/criterion.h>
#include <tenon/testing.h>

#define FIXTURE(name) BUILD_DIR "/tests/" name ".so"

TestSuite(design, .timeout = 120);

static TnTest *walk_five_ticks(void) {
    TnTest *test = TN_TEST_START(.config = "stock: []\nplugins: ['" FIXTURE("walker-1") "']");
    tn_test_step(test, 5);
    return test;
}

static TnResult reload(TnTest *test, const char *file) {
    return tn_host_reload(test->host, &file, 1, &test->error);
}

Test(design, a_reload_migrates_components_resources_and_pending_messages) {
    TnTest *test = walk_five_ticks();
    cr_assert_eq(reload(test, FIXTURE("walker-2")), TN_OK, "%s", test->error.message);
    tn_test_step(test, 2);
    uint32_t right = 0;
    TN_EACH(batch, test->world, TN_READ(NewWalker)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            right += TN_READS(batch, NewWalker)[i].steps == i + 5 + 2 * 10;
        }
    }
    cr_assert_eq(right, 100);
    cr_assert_eq(tn_ecs_info(test->ecs).entities, 100, "start-up does not run again");
    cr_assert_eq(TN_GET_RESOURCE(test->world, NewLog)->heard, 6 + 7, "each reader, each step once");
    stop_cleanly(test);
}

Test(design, a_reload_that_fails_changes_nothing) {
    TnTest *test = walk_five_ticks();
    TnTest *untouched = walk_five_ticks();
    cr_assert_neq(reload(test, FIXTURE("walker-3")), TN_OK);
    cr_assert(strstr(test->error.message, "unknown system \"nobody\""), "%s", test->error.message);
    tn_test_step(test, 5);
    tn_test_step(untouched, 5);
    cr_assert_eq(tn_test_hash(test), tn_test_hash(untouched));
    cr_assert_eq(reload(test, FIXTURE("walker-2")), TN_OK, "%s", test->error.message);
    cr_assert_eq(tn_test_stop(test), 0);
    cr_assert_eq(tn_test_stop(untouched), 0);
}
