/* The design's promises about ticks, as one check that every plugin with state in the world joins.
 */
#ifndef REPRODUCIBLE_H
#define REPRODUCIBLE_H

#include <criterion/criterion.h>
#include <tenon/testing.h>
#include <tenon/time.h>

/* Gives tick number `tick` its input, by posting messages or injecting events. May be null. */
typedef void (*Driver)(TnTest *test, uint64_t tick);

enum { REPRODUCED_TICKS = 300 };

static inline TnTest *start_with_threads_(TnEngineDesc desc, int threads) {
    char config[4096];
    snprintf(config, sizeof config, "%s\nthreads: %d\n", desc.config ? desc.config : "", threads);
    desc.config = config;
    return tn_test_start(desc);
}

static inline void run_to_tick_(TnTest *test, Driver drive, uint64_t last) {
    for (uint64_t tick = tn_ecs_info(test->ecs).tick + 1; tick <= last; tick++) {
        if (drive) {
            drive(test, tick);
        }
        cr_assert(tn_test_step(test, 1), "the run ended early:\n%s", test->log);
    }
}

static inline uint64_t finish_(TnTest *test) {
    uint64_t hash = tn_test_hash(test);
    cr_assert_eq(tn_ecs_info(test->ecs).tick, REPRODUCED_TICKS);
    cr_assert_eq(test->errors, 0, "%s", test->log);
    cr_assert_eq(tn_test_stop(test), 0);
    return hash;
}

static inline uint64_t hash_with_threads_(TnEngineDesc desc, Driver drive, int threads) {
    TnTest *test = start_with_threads_(desc, threads);
    run_to_tick_(test, drive, REPRODUCED_TICKS);
    return finish_(test);
}

static inline uint64_t hash_through_a_snapshot_(TnEngineDesc desc, Driver drive) {
    TnTest *first = start_with_threads_(desc, 1);
    TnTest *second = start_with_threads_(desc, 2);
    run_to_tick_(first, drive, REPRODUCED_TICKS / 2);
    const TnSnapshot *snapshot = tn_test_lookup(first, TN_SNAPSHOT);
    uint64_t length = tn_snapshot_write(snapshot, NULL, 0);
    void *bytes = length ? malloc(length) : NULL;
    tn_snapshot_write(snapshot, bytes, length);
    TnError error = {0};
    tn_snapshot_restore(tn_test_lookup(second, TN_SNAPSHOT), bytes, length, &error);
    free(bytes);
    cr_assert_eq(error.code, TN_OK, "%s", error.message);
    cr_assert_eq(tn_test_hash(second), tn_test_hash(first), "a restored world differs at once");
    tn_test_stop(first);
    run_to_tick_(second, drive, REPRODUCED_TICKS);
    return finish_(second);
}

/* Input is given between frames, so it may only fall on ticks that begin a frame at every rate. */
static inline uint64_t hash_at_frame_rate_(TnEngineDesc desc, Driver drive, double fps) {
    TnTest *test = start_with_threads_(desc, 2);
    for (uint64_t driven = 0, tick = 0; tick < REPRODUCED_TICKS;
         tick = tn_ecs_info(test->ecs).tick) {
        if (drive && driven <= tick) {
            driven = tick + 1;
            drive(test, driven);
        }
        cr_assert(tn_engine_step_by(test->engine, 1 / fps), "the run ended early:\n%s", test->log);
    }
    return finish_(test);
}

/* Runs 300 ticks on 1, 2 and 4 threads, through a snapshot at tick 150 into a second engine, and at
 * 30, 60 and 144 frames a second, and expects one world hash, which it returns. `desc.config` is
 * block YAML, and `drive` acts on odd ticks alone. */
static inline uint64_t expect_reproducible(TnEngineDesc desc, Driver drive) {
    uint64_t hash = hash_with_threads_(desc, drive, 1);
    cr_assert_eq(hash_with_threads_(desc, drive, 2), hash, "2 threads differ from 1");
    cr_assert_eq(hash_with_threads_(desc, drive, 4), hash, "4 threads differ from 1");
    cr_assert_eq(hash_through_a_snapshot_(desc, drive), hash, "a restored run differs");
    cr_assert_eq(hash_at_frame_rate_(desc, drive, 30), hash, "30 frames a second differ");
    cr_assert_eq(hash_at_frame_rate_(desc, drive, 60), hash, "60 frames a second differ");
    cr_assert_eq(hash_at_frame_rate_(desc, drive, 144), hash, "144 frames a second differ");
    return hash;
}

#endif
