/* The frame: its moments, its clock and its report. */
#include "support.h"

#include <tenon/report.h>
#include <tenon/time.h>

HOST_SUITE(frame);

static const TnHost *host_of(TnInstance *self) {
    return ((TnTest *)(void *)self)->host;
}

#define SAYING(word)                                                                               \
    static TnResult say_##word(TnInstance *self, TnError *error) {                                 \
        (void)error;                                                                               \
        tn_log(host_of(self), TN_LOG_INFO, #word);                                                 \
        return TN_OK;                                                                              \
    }
SAYING(poll)
SAYING(tick)
SAYING(early)
SAYING(update)
SAYING(finish)

static TnResult quit_now(TnInstance *self, TnError *error) {
    (void)error;
    tn_host_quit(host_of(self), 3);
    return TN_OK;
}

static TnResult fail_now(TnInstance *self, TnError *error) {
    (void)self;
    return tn_fail(error, TN_FAILED, "broken");
}

Test(frame, hooks_run_by_moment_then_order_and_a_quit_stops_the_ticks) {
    TnTest *test = TN_TEST_START(.config = BARE);
    tn_host_hook(test->host, TN_AT_UPDATE, 0, say_update, NULL);
    tn_host_hook(test->host, TN_AT_UPDATE, -1, say_early, NULL);
    tn_host_hook(test->host, TN_AT_TICK, 0, say_tick, NULL);
    tn_host_hook(test->host, TN_AT_POLL, 0, say_poll, NULL);
    cr_expect(tn_engine_step_by(test->engine, 2.0 / 60));
    expect_log(test,
               "program: poll\nprogram: tick\nprogram: tick\nprogram: early\nprogram: update\n");
    tn_host_hook(test->host, TN_AT_TICK, 0, quit_now, NULL);
    cr_expect_not(tn_engine_step_by(test->engine, 5.0 / 60));
    cr_expect_not(tn_engine_step(test->engine));
    expect_log(test, "program: poll\nprogram: tick\nprogram: early\nprogram: update\n");
    cr_expect_eq(tn_test_stop(test), 3);
}

Test(frame, a_hook_that_fails_ends_the_run_which_still_finishes) {
    TnTest *test = TN_TEST_START(.config = BARE);
    tn_host_hook(test->host, TN_AT_POLL, 0, fail_now, NULL);
    tn_host_hook(test->host, TN_AT_UPDATE, 0, say_update, NULL);
    tn_host_hook(test->host, TN_AT_FINISH, 0, say_finish, NULL);
    cr_expect_not(tn_engine_step(test->engine));
    cr_expect_eq(tn_engine_destroy(test->engine), 1);
    expect_log(test, "host: the plugin program failed: broken\nprogram: finish\n");
    test->engine = NULL;
    tn_test_stop(test);
}

static TnResult fail_on_a_file(TnInstance *self, TnError *error) {
    (void)self;
    return tn_fail(error, TN_INVALID, "my game/a.yaml:2:3: wrong");
}

Test(frame, an_error_about_a_file_stands_alone) {
    TnTest *test = TN_TEST_START(.config = BARE);
    tn_host_hook(test->host, TN_AT_POLL, 0, fail_on_a_file, NULL);
    tn_test_step(test, 1);
    expect_log(test, "host: my game/a.yaml:2:3: wrong\n");
    tn_test_stop(test);
}

static uint64_t ticks_in(TnTest *test, uint32_t frames, double seconds) {
    uint64_t ticks = 0;
    for (uint32_t i = 0; i < frames; i++) {
        seconds < 0 ? tn_engine_step(test->engine) : tn_engine_step_by(test->engine, seconds);
        ticks += tn_time(test->host)->ticks;
    }
    return ticks;
}

Test(frame, ticks_do_not_drift_at_any_frame_rate) {
    static const uint32_t rates[] = {7, 30, 59, 60, 75, 144, 1000};
    for (uint32_t i = 0; i < TN_COUNT(rates); i++) {
        TnTest *test = TN_TEST_START(.config = BARE);
        for (int round = 0; round < 100; round++) {
            cr_assert_eq(ticks_in(test, rates[i] * 5, 1.0 / rates[i]), 300, "at %u", rates[i]);
        }
        cr_expect_float_eq(tn_time(test->host)->total, 500, 1e-6);
        cr_expect_float_eq(tn_time(test->host)->fps, rates[i], 1e-6);
        tn_test_stop(test);
    }
}

Test(frame, a_running_game_keeps_the_length_of_its_ticks) {
    TnTest *test = TN_TEST_START(.config = BARE);
    cr_assert_eq(tn_config_set(test->host, "tick_rate", "30", 0, NULL), TN_OK);
    cr_expect_eq(ticks_in(test, 10, 0.1), 60);
    cr_expect_eq(tn_test_logged(test, "`tick_rate` takes effect at the next start"), 1);
    tn_test_stop(test);
}

Test(frame, the_clock_catches_up_scales_and_steps) {
    TnTest *test = TN_TEST_START(.config = BARE "tick_rate: 100");
    const TnTime *time = tn_time(test->host);
    cr_expect_eq(ticks_in(test, 1, 10), 25);
    cr_expect_eq(time->delta, 10);
    cr_expect_eq(ticks_in(test, 1, 0.0125), 1);
    cr_expect_float_eq(time->alpha, 0.25, 1e-9);
    cr_expect(time->smoothed_delta > time->delta && time->smoothed_delta < 10);
    tn_time_set_scale(test->host, 0.5);
    cr_expect_eq(ticks_in(test, 10, 0.1), 50);
    cr_expect_eq(ticks_in(test, 10, -1), 10, "a headless frame has one tick");
    tn_time_set_scale(test->host, 0);
    tn_time_add_ticks(test->host, 2);
    cr_expect_eq(ticks_in(test, 10, -1), 2);
    cr_expect_eq(time->frame, 32);
    tn_test_stop(test);
}

/* A sleep is never short, so this holds however busy the machine is. */
Test(frame, the_limiter_lets_no_frame_begin_early) {
    TnEngineContext *engine = NULL;
    TnEngineDesc desc = {sizeof desc, .config = BARE "frame_limit: 1000\nframes: 11"};
    cr_assert_eq(tn_engine_create(&desc, &engine, NULL), TN_OK);
    const TnHost *host = tn_engine_host(engine);
    tn_time_limit(host, 200);
    uint64_t began = tn_time_now(host);
    while (tn_engine_step(engine)) {
    }
    cr_expect_geq(tn_time_now(host) - began, 50 * 1000 * 1000);
    cr_expect_eq(tn_time(host)->frame, 11);
    tn_engine_destroy(engine);
}

static TnResult report_carelessly(TnInstance *self, TnError *error) {
    (void)error;
    const TnHost *host = host_of(self);
    tn_report_close(host);
    tn_report_text(host, "a\"b", "\\\n\xff é");
    tn_report_open_list(host, "numbers");
    tn_report_number(host, NULL, 0.1);
    tn_report_number(host, NULL, 1 / 0.0);
    tn_report_open_object(host, NULL);
    return TN_OK;
}

Test(frame, the_report_is_json_whatever_goes_in) {
    TnTest *test = TN_TEST_START(.config = BARE "plugins: [viewer]\nrenderer: one\nreport: r.json");
    tn_host_hook(test->host, TN_AT_REPORT, 0, report_carelessly, NULL);
    tn_test_step(test, 2);
    tn_test_stop(test);
    char text[512] = "";
    FILE *file = fopen("r.json", "r");
    cr_assert(file && fread(text, 1, sizeof text - 1, file) && fclose(file) == 0);
    cr_expect_str_eq(
        text, "{\n  \"frames\": 2,\n  \"renderer\": \"one\",\n  \"audio\": null,\n"
              "  \"reloads\": 0,\n  \"plugins\": [\"render-one\", \"viewer\"],\n"
              "  \"a\\\"b\": \"\\\\\\u000a\\ufffd é\",\n  \"numbers\": [0.1, null, {}]\n}\n");
}
