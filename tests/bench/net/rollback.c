/* net.rollback: Arena in mid-wave is restored, and 8 ticks run again, each of which is saved. The
 * peer is those ticks alone. Neither counts the rest of the frame. */
#include <tenon/input.h>
#include <tenon/testing.h>
#include <tenon/time.h>

#include "../bench.h"

enum { TICKS = 8, FRAMES_TO_MID_WAVE = 330, ROUNDS = 200, ROOM = 1 << 20 };

typedef struct TnInstance {
    TnTest *test;
    const TnSnapshot *snapshot;
    bool is_timed, rolls_back;
    char worlds[TICKS + 1][ROOM];
    uint64_t length;
    uint32_t ticks_run;
    double began, spent;
} Run;

static Run run;

/* A rollback's caches are rebuilt in its first tick. So the peer is restored a frame earlier, and
 * runs one tick then that is not timed. */
static TnResult begin_ticks(TnInstance *self, TnError *error) {
    (void)self;
    if (!run.is_timed) {
        return TN_OK;
    }
    tn_time_set_ticks(run.test->host, TICKS);
    run.ticks_run = 0;
    run.began = bench_nanoseconds();
    return run.rolls_back
               ? tn_snapshot_roll_back(run.snapshot, run.worlds[TICKS], run.length, error)
               : TN_OK;
}

static TnResult end_tick(TnInstance *self, TnError *error) {
    (void)self, (void)error;
    if (run.is_timed && run.rolls_back) {
        tn_snapshot_keep(run.snapshot, run.worlds[run.ticks_run], ROOM);
    }
    if (run.is_timed && ++run.ticks_run == TICKS) {
        run.spent += bench_nanoseconds() - run.began;
    }
    return TN_OK;
}

static double measure(void *rolls_back) {
    run.rolls_back = rolls_back != NULL;
    run.spent = 0;
    for (int round = 0; round < ROUNDS; round++) {
        if (!run.rolls_back || round == 0) {
            tn_snapshot_open_from(run.snapshot, 0);
            tn_snapshot_restore(run.snapshot, run.worlds[TICKS], run.length, NULL);
            tn_snapshot_open_from(run.snapshot, run.rolls_back ? FRAMES_TO_MID_WAVE : 0);
            tn_test_step(run.test, run.rolls_back ? TICKS : 1);
        }
        run.is_timed = true;
        bench_check(tn_test_step(run.test, 1), run.test->log);
        run.is_timed = false;
    }
    bench_check(tn_ecs_info(run.test->ecs).entities > 60, "the wave is over");
    return run.spent / ROUNDS / 1e3;
}

int main(int argc, char **argv) {
    if (!bench_wanted(argc, argv, "net.rollback")) {
        return 0;
    }
    run.test = TN_TEST_START(
            .game = SOURCE_DIR "/examples/arena",
            .config =
                "{renderer: \"null\", audio: \"null\", without: [inspector, crash, trace, watch]}");
    run.snapshot = tn_test_lookup(run.test, TN_SNAPSHOT);
    tn_host_hook(run.test->host, TN_AT_POLL, 1000, begin_ticks, NULL);
    tn_host_hook(run.test->host, TN_AT_TICK, INT32_MAX, end_tick, NULL);
    tn_test_point(run.test, 900, 300);
    tn_test_press(run.test, "mouse_left");
    tn_test_step(run.test, FRAMES_TO_MID_WAVE);
    run.length = tn_snapshot_keep(run.snapshot, run.worlds[TICKS], ROOM);
    fprintf(stderr, "%u entities, in a snapshot of %.0f bytes\n",
            tn_ecs_info(run.test->ecs).entities, (double)run.length);
    const Contestant contestants[] = {{"tenon", measure, &run}, {"ticks", measure, NULL}};
    bench_row("net.rollback", "us", contestants, TN_COUNT(contestants));
    return tn_test_stop(run.test);
}
