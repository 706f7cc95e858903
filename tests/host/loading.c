/* Finding, ordering and starting plugins, and each way in which that fails. */
#include "support.h"

HOST_SUITE(loading);

Test(loading, starts_in_dependency_order_and_stops_in_reverse) {
    TnTest *test = TN_TEST_START(.config = BARE "plugins: [top, middle, base]");
    expect_log(test,
               "base: setup\nmiddle: setup\ntop: setup\nbase: start\nmiddle: start\ntop: start\n");
    cr_expect_eq(tn_engine_destroy(test->engine), 0);
    expect_log(
        test,
        "top: stop\nmiddle: stop\nbase: stop\ntop: teardown\nmiddle: teardown\nbase: teardown\n");
    test->engine = NULL;
    tn_test_stop(test);
}

Test(loading, ties_go_by_config_order) {
    TnTest *test = TN_TEST_START(.config = BARE "plugins: [base, middle, easy]");
    expect_in(test->log, "base: start\nmiddle: start\neasy: start\n");
    tn_test_stop(test);
    test = TN_TEST_START(.config = BARE "plugins: [easy, middle, base]");
    expect_in(test->log, "base: start\neasy: start\nmiddle: start\n");
    tn_test_stop(test);
}

Test(loading, a_failure_unwinds_those_before_it) {
    TnTest *test =
        TN_TEST_TRY(.config = BARE "plugins: [base, middle, top]\nsettings.top.fail: start");
    cr_expect_str_eq(test->error.message, "the plugin top failed to start: told to fail");
    expect_in(
        test->log,
        "top: start\nmiddle: stop\nbase: stop\ntop: teardown\nmiddle: teardown\nbase: teardown\n");
    tn_test_stop(test);
    test = TN_TEST_TRY(.config = BARE "plugins: [base, middle, top]\nsettings.middle.fail: setup");
    cr_expect_str_eq(test->error.message, "the plugin middle failed to set up: told to fail");
    expect_log(test, "base: setup\nmiddle: setup\nmiddle: teardown\nbase: teardown\n");
    tn_test_stop(test);
}

static void expect_refusal(const char *config, const char *who_and_why, const char *way_out) {
    char whole[512];
    snprintf(whole, sizeof whole, BARE "%s", config);
    TnTest *test = TN_TEST_TRY(.config = whole);
    cr_expect_null(test->engine, "%s", config);
    expect_in(test->error.message, who_and_why);
    expect_in(test->error.message, way_out);
    expect_log(test, "");
    tn_test_stop(test);
}

Test(loading, bad_input_gets_one_message_with_the_way_out) {
    static const char *const cases[][3] = {
        {"plugins: [midle]", "config:3:11: unknown plugin \"midle\"", "did you mean \"middle\"?"},
        {"plugins: [gone/x.so]", "gone/x.so does not exist", "build it"},
        {"plugins: [text.so]", "text.so: it is not a shared object", "cc -shared"},
        {"plugins: [stranger]", "stranger.so: it is not a Tenon plugin", "add TN_PLUGIN"},
        {"plugins: [future]", "future.so: it needs ABI 99 and this host has ABI 1", "update Tenon"},
        {"plugins: [middle]", "middle needs test.base/1, and no plugin provides it", "`plugins`"},
        {"plugins: [middle, base-two]", "needs test.base/1, but base-two provides test.base/2",
         "use versions"},
        {"plugins: [demanding, base-short]", "demanding needs 24 bytes of the table of test.base/1",
         "update base-short"},
        {"plugins: [base, base-short, middle]", "base and base-short both provide test.base/1",
         "`providers: {test.base: base}`"},
        {"plugins: [top, middle, loop]", "middle -> (test.base/1) loop -> (test.middle/1) middle",
         "remove one"},
        {"plugins: [base, base-new]", "two plugins are named \"base\"", "rename one"},
        {"plugins: [middle]\nproviders: {test.base: top}", "top does not provide test.base/1",
         "choose another"},
        {"renderer: noe", "unknown plugin \"render-noe\"", "did you mean \"one\"?"},
        {"audio: noe", "unknown plugin \"audio-noe\"", "did you mean \"one\"?"},
        {"without: [colision]", "unknown plugin \"colision\"", "did you mean"},
        {"plugins: [middle]\nproviders: {test.base: base}\nwithout: [base]",
         "middle needs test.base/1, but `without` leaves out base", "take that off"},
    };
    scratch_write("text.so", "not a library at all\n");
    for (uint32_t i = 0; i < TN_COUNT(cases); i++) {
        expect_refusal(cases[i][0], cases[i][1], cases[i][2]);
    }
}

Test(loading, a_file_cut_at_any_length_is_refused) {
    static const long lengths[] = {0, 3, 40, 64, 300, 4096, 9000, 13000, -2000, -1};
    for (uint32_t i = 0; i < TN_COUNT(lengths); i++) {
        write_part_of(FIXTURES "/base.so", lengths[i], "cut.so");
        expect_refusal("plugins: [cut.so]", "cut.so: it is truncated", "build it again");
    }
}

Test(loading, a_table_may_be_shorter_or_longer_than_its_consumer_knows) {
    TnTest *test = TN_TEST_START(.config = BARE "plugins: [middle, base-short]\nlog.level: debug");
    expect_in(test->log, "middle: uses base-short, frames unsupported");
    tn_test_stop(test);

    typedef struct OldTable {
        uint32_t size, reserved;
        const char *(*name)(TnInstance *self);
    } OldTable;
    TN_DECLARE_SLOT(OldProbe, OldTable);
    test = TN_TEST_START(.config = BARE "plugins: [middle, base]");
    const OldProbe *old = tn_test_lookup(test, "test.base/1");
    cr_expect_gt(old->size, sizeof(OldTable));
    cr_expect_str_eq(TN_HAS(old, name) ? old->table->name(old->self) : "", "base");
    tn_test_stop(test);
}

Test(loading, an_absent_provider_is_an_empty_slot) {
    TnTest *test = TN_TEST_START(.config = BARE
                                 "plugins: [easy]\nproviders: {test.base: base}\nlog.level: debug");
    expect_in(test->log, "easy: uses unsupported");
    cr_expect_eq(((const Probe *)tn_test_lookup(test, "test.base/1"))->size, 0);
    tn_test_stop(test);
}

Test(loading, the_config_chooses_and_loads_a_provider) {
    static const char *const configs[] = {
        BARE "plugins: [base, base-short, middle]\nproviders: {test.base: base-short}",
        BARE "plugins: [middle]\nproviders.test.base/1: base-short",
        BARE "plugins: [middle]\nproviders: {test.base: [gone, future, base-short]}",
    };
    for (uint32_t i = 0; i < TN_COUNT(configs); i++) {
        TnTest *test = TN_TEST_START(.config = configs[i]);
        cr_expect_str_eq(tn_config_provider(test->host, "test.base/1"), "base-short");
        cr_expect_eq(test->warnings, i == 2 ? 2 : 0, "%s", test->log);
        tn_test_stop(test);
    }
}

Test(loading, a_candidate_that_fails_unwinds_only_itself) {
    TnTest *test =
        TN_TEST_START(.config = BARE "plugins: [easy, viewer]\nrenderer: [One, needy, two]\n"
                                     "settings.render-one.fail: start");
    expect_log(test,
               "easy: setup\nrender-one: setup\nviewer: setup\neasy: start\nrender-one: start\n"
               "host: the plugin render-one failed to start: told to fail; trying render-needy\n"
               "render-one: teardown\n"
               "host: the plugin render-needy needs test.base/1, and no plugin provides it; add "
               "one that does to `plugins`; trying render-two\n"
               "render-two: setup\nrender-two: start\nviewer: start\n");
    tn_test_stop(test);
}

#define NEEDY BARE "providers: {test.base: base}\nsettings.base.fail: start\n"

Test(loading, a_candidate_gives_way_if_a_plugin_that_it_requires_fails) {
    TnTest *test = TN_TEST_START(.config = NEEDY "plugins: [viewer]\nrenderer: [needy, two]");
    expect_log(test, "base: setup\nrender-needy: setup\nviewer: setup\nbase: start\n"
                     "host: the plugin base failed to start: told to fail; trying render-two\n"
                     "render-needy: teardown\nbase: teardown\n"
                     "render-two: setup\nrender-two: start\nviewer: start\n");
    tn_test_stop(test);
    test = TN_TEST_START(.config = NEEDY "renderer: [needy, two]\n"
                                         "settings.render-needy.fail: setup");
    expect_in(test->log, "base failed to start: told to fail; nothing needs it any more");
    cr_expect_str_eq(tn_config_provider(test->host, "tenon.render/1"), "render-two");
    tn_test_stop(test);
}

Test(loading, a_failed_plugin_that_the_game_cannot_do_without_ends_the_run) {
    static const char *const configs[] = {
        NEEDY "renderer: needy",
        NEEDY "renderer: [needy, two]\nplugins: [base]",
        NEEDY "renderer: [needy, two]\nplugins: [middle]",
    };
    for (uint32_t i = 0; i < TN_COUNT(configs); i++) {
        TnTest *test = TN_TEST_TRY(.config = configs[i]);
        cr_expect_null(test->engine);
        cr_expect_str_eq(test->error.message, "the plugin base failed to start: told to fail");
        cr_expect_eq(test->warnings, 0);
        tn_test_stop(test);
    }
}

Test(loading, one_renderer_never_falls_back_but_audio_does) {
    TnTest *test = TN_TEST_TRY(.config = BARE "renderer: one\nsettings.render-one.fail: start");
    cr_expect_null(test->engine);
    tn_test_stop(test);
    test = TN_TEST_START(.config = BARE "audio: one\nsettings.audio-one.fail: start");
    cr_expect_str_eq(tn_config_provider(test->host, "tenon.audio/1"), "audio-null");
    cr_expect_eq(test->warnings, 1);
    tn_test_stop(test);
}

Test(loading, without_takes_along_the_stock_plugins_that_require_it) {
    TnTest *test =
        TN_TEST_START(.config = "plugin_path: '" FIXTURES "'\nstock: [base, middle, top, easy]\n"
                                "providers: {test.base: base, test.middle: middle}\nwithout: base");
    expect_log(test, "easy: setup\neasy: start\n");
    tn_test_stop(test);
}

Test(loading, two_engines_share_nothing) {
    TnTest *first = TN_TEST_START(.config = BARE "plugins: [base]");
    TnTest *second = TN_TEST_START(.config = BARE "plugins: [base]");
    tn_test_step(first, 3);
    tn_test_step(second, 5);
    cr_expect_eq(probe_frames(tn_test_lookup(first, "test.base/1")), 3);
    TnName name = tn_name(first->host, "hero");
    cr_expect_str_eq(tn_name_text(first->host, name), "hero");
    cr_expect_str_eq(tn_name_at(first->host, 0), "hero");
    cr_expect_str_eq(tn_name_text(second->host, name), "");
    tn_test_stop(first);
    tn_test_step(second, 1);
    cr_expect_eq(probe_frames(tn_test_lookup(second, "test.base/1")), 6);
    tn_test_stop(second);
}

static TnResult look_up_undeclared(TnInstance *self, const TnHost *host, TnError *error) {
    (void)self, (void)error;
    cr_expect_null(tn_host_lookup(host, "test.base/1"));
    return TN_OK;
}

Test(loading, only_declared_needs_resolve) {
    static const TnPluginDesc sly = {
        .size = sizeof sly, .name = "sly", .setup = look_up_undeclared};
    TnTest *test = TN_TEST_TRY(.config = BARE "plugins: [base]", TN_TEST_PLUGINS(&sly));
    expect_in(test->error.message,
              "sly failed to set up: it looks up test.base/1, which is not among");
    tn_test_stop(test);
}

Test(loading, a_longer_descriptor_passes_only_if_its_excess_is_zero) {
    struct {
        TnPluginDesc desc;
        uint64_t excess;
    } longer = {{.size = sizeof longer, .name = "longer"}, 0};
    cr_expect_eq(tn_test_stop(TN_TEST_START(.config = BARE, TN_TEST_PLUGINS(&longer.desc))), 0);
    longer.excess = 1;
    TnTest *test = TN_TEST_TRY(.config = BARE, TN_TEST_PLUGINS(&longer.desc));
    expect_in(test->error.message, "need a newer Tenon");
    tn_test_stop(test);
}
