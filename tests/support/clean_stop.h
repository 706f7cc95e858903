#ifndef CLEAN_STOP_H
#define CLEAN_STOP_H

#include <criterion/criterion.h>
#include <tenon/testing.h>

/* Ends a run that logged no warning or error, and exits with 0. */
static inline void stop_cleanly(TnTest *test) {
    cr_assert_eq(test->errors + test->warnings, 0, "%s", test->log);
    cr_assert_eq(tn_test_stop(test), 0);
}

#endif
