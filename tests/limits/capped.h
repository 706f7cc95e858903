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

/* Writes `head`, then `piece` so many times with its number for %1$d, then `tail`. */
static inline void write_repeated(const char *path, const char *head, const char *piece, int times,
                                  const char *tail) {
    FILE *file = fopen(path, "w");
    cr_assert(file);
    fputs(head, file);
    for (int i = 0; i < times; i++) {
        fprintf(file, piece, i, i + 1);
    }
    fputs(tail, file);
    cr_assert_eq(fclose(file), 0);
}

static inline void write_sparse(const char *path, off_t mebibytes) {
    scratch_write(path, "");
    cr_assert_eq(truncate(path, (mebibytes << 20) + 1), 0);
}

/* Plays a frame of the game in the working folder, if it starts. */
static inline TnTest *play_a_frame(const char *config) {
    char game[512];
    snprintf(game, sizeof game, "stock: []\nthreads: 1\nrenderer: 'null'\n%s", config);
    scratch_write("game.yaml", game);
    TnTest *test = TN_TEST_TRY(.game = ".");
    if (test->engine) {
        tn_test_step(test, 1);
    }
    return test;
}

static inline void expect_acceptance(const char *config) {
    TnTest *test = play_a_frame(config);
    cr_expect(test->engine && !test->errors && !test->warnings, "%.2000s%s", test->log,
              test->error.message);
    cr_expect_eq(tn_test_stop(test), 0);
}

/* The game must give this reason and no other. */
static inline void expect_refusal(const char *config, const char *reason) {
    TnTest *test = play_a_frame(config);
    cr_expect(tn_test_logged(test, reason) || strstr(test->error.message, reason),
              "\"%s\" is not in: %.2000s%s", reason, test->log, test->error.message);
    cr_expect_leq(test->errors, 2, "%.2000s", test->log);
    tn_test_stop(test);
}

#endif
