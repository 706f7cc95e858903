/* Tests that end their own process if a refusal takes much memory or time. */
#ifndef CAPPED_H
#define CAPPED_H

#include "scratch.h"

#include <sys/resource.h>
#include <tenon/testing.h>

#ifdef __SANITIZE_ADDRESS__
enum { CAPS_MEMORY = false, CPU_SECONDS = 60 };
#else
enum { CAPS_MEMORY = true, CPU_SECONDS = 10 };
#endif
enum { MEMORY_MIB = 768 };

static inline void enter_capped(void) {
    rlim_t bytes = (rlim_t)MEMORY_MIB << 20;
    scratch_enter();
    if (setrlimit(RLIMIT_CPU, &(struct rlimit){CPU_SECONDS, CPU_SECONDS}) != 0 ||
        (CAPS_MEMORY && setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes}) != 0)) {
        abort();
    }
}

/* Plays a frame of the game in the working folder, which must give this reason and no other. */
static inline void expect_refusal(const char *config, const char *reason) {
    char game[512];
    snprintf(game, sizeof game, "stock: []\nthreads: 1\nrenderer: 'null'\n%s", config);
    scratch_write("game.yaml", game);
    TnTest *test = TN_TEST_TRY(.game = ".");
    if (test->engine) {
        tn_test_step(test, 1);
    }
    cr_expect(tn_test_logged(test, reason) || strstr(test->error.message, reason),
              "\"%s\" is not in: %.2000s%s", reason, test->log, test->error.message);
    cr_expect_leq(test->errors, 2, "%.2000s", test->log);
    tn_test_stop(test);
}

#endif
