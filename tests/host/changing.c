/* Swapping providers and reloading code between frames. */
#include "support.h"

#include <dirent.h>
#include <malloc.h>

#define RENDER "tenon.render/1"

HOST_SUITE(changing);

Test(changing, a_swap_rewrites_the_slot_between_frames) {
    TnTest *test = TN_TEST_START(.config = BARE "plugins: [viewer]\nrenderer: one");
    const Probe *render = tn_test_lookup(test, RENDER);
    uint32_t generation = render->generation;
    forget_log(test);
    tn_config_set(test->host, "renderer", "two", 0, NULL);
    cr_expect_str_eq(probe_name(render), "render-one");
    tn_test_step(test, 1);
    expect_log(test,
               "render-one: stop\nrender-one: teardown\nrender-two: setup\nrender-two: start\n"
               "host: render-two now provides tenon.render/1\n");
    cr_expect_str_eq(probe_name(render), "render-two");
    cr_expect_neq(render->generation, generation);
    cr_expect_eq(probe_frames(render), 1);
    cr_expect_eq(tn_test_stop(test), 0);
}

Test(changing, the_old_provider_comes_back_if_the_new_one_fails) {
    static const char *const cases[][2] = {
        {"two", "render-two failed to start: told to fail; trying render-one"},
        {"three", "unknown plugin \"render-three\""},
        {"needy", "render-needy needs test.base/1, and no plugin provides it"},
        {"[needy, three, two]", "trying render-two"},
    };
    TnTest *test = TN_TEST_START(.config = BARE "plugins: [viewer]\nrenderer: [two, one]\n"
                                                "settings.render-two.fail: start");
    set_and_step(test, "renderer", "one");
    for (uint32_t i = 0; i < TN_COUNT(cases) * 2; i++) {
        forget_log(test);
        set_and_step(test, "renderer", cases[i / 2][0]);
        expect_in(test->log, cases[i / 2][1]);
        cr_expect_eq(tn_test_logged(test, "viewer:"), 0);
        cr_expect_str_eq(probe_name(tn_test_lookup(test, RENDER)), "render-one");
        cr_expect_str_eq(tn_config_text(test->host, "renderer"), "one");
    }
    cr_expect_eq(tn_test_stop(test), 0);
}

Test(changing, a_new_provider_brings_its_own_needs) {
    TnTest *test = TN_TEST_START(.config = BARE
                                 "plugins: [viewer]\nrenderer: one\nproviders: {test.base: base}");
    set_and_step(test, "renderer", "needy");
    expect_in(test->log, "base: setup\nrender-needy: setup\nbase: start\nrender-needy: start\n");
    cr_expect_eq(tn_test_stop(test), 0);
}

Test(changing, a_restart_makes_a_new_instance_until_it_is_hopeless) {
    TnTest *test = TN_TEST_START(.config = BARE "plugins: [viewer]\nrenderer: [one, two]");
    const Probe *render = tn_test_lookup(test, RENDER);
    for (int i = 0; i < 7; i++) {
        probe_restart(render);
        cr_assert(tn_test_step(test, 2));
        cr_expect_eq(probe_frames(render), 2);
        cr_expect_str_eq(probe_name(render), i < 3 ? "render-one" : "render-two");
    }
    probe_restart(render);
    cr_expect_not(tn_test_step(test, 1));
    expect_in(test->log, "render-two failed again after each of 3 restarts");
    cr_expect_eq(tn_test_stop(test), 1);
}

struct TnInstance {
    const TnHost *host;
};

static void note(TnInstance *self, const char *what, TnOwner owner) {
    tn_log(self->host, TN_LOG_INFO, "%s %s", what,
           strrchr(tn_host_owner(self->host, owner).file, '/') + 1);
}

static void drop(TnInstance *self, TnOwner owner) {
    if (*tn_host_owner(self->host, owner).file) {
        note(self, "drop", owner);
    }
}

static void begin(TnInstance *self, TnOwner old_owner, TnOwner new_owner) {
    note(self, "from", old_owner);
    note(self, "to", new_owner);
}

static TnResult validate(TnInstance *self, TnError *error) {
    bool refuse = tn_config_bool(self->host, "settings.ledger.refuse");
    return refuse ? tn_fail(error, TN_INVALID, "refused") : TN_OK;
}

static void commit(TnInstance *self) {
    tn_log(self->host, TN_LOG_INFO, "commit");
}

static void abandon(TnInstance *self) {
    tn_log(self->host, TN_LOG_INFO, "abort");
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    (void)error;
    self->host = host;
    return TN_OK;
}

static const TnRegistry registry = {sizeof registry, 0,        drop,   NULL,
                                    begin,           validate, commit, abandon};
static const TnPluginDesc ledger = {.size = sizeof ledger,
                                    .name = "ledger",
                                    .instance_size = sizeof(TnInstance),
                                    .registry = &registry,
                                    .setup = setup};

static TnResult reload(TnTest *test, const char *first, const char *second) {
    forget_log(test);
    return tn_host_reload(test->host, (const char *[]){first, second}, second ? 2 : 1,
                          &test->error);
}

Test(changing, a_reload_keeps_the_instance_running) {
    TnTest *test =
        TN_TEST_START(.config = BARE "plugins: [base, middle]", TN_TEST_PLUGINS(&ledger));
    const Probe *base = tn_test_lookup(test, "test.base/1");
    tn_test_step(test, 4);
    cr_assert_eq(reload(test, FIXTURES "/base-new.so", NULL), TN_OK, "%s", test->error.message);
    expect_log(test, "ledger: from base.so\nledger: to base-new.so\nbase: setup\nledger: commit\n"
                     "ledger: drop base.so\nbase: teardown\n");
    tn_test_step(test, 1);
    cr_expect_str_eq(probe_name(base), "new base");
    cr_expect_eq(probe_frames(base), 5);
    cr_expect_eq(tn_test_stop(test), 0);
}

Test(changing, a_reload_that_fails_changes_nothing) {
    static const char *const cases[][5] = {
        {"cut.so", NULL, "name", "x", "truncated"},
        {"gone.so", NULL, "name", "x", "No such file"},
        {(FIXTURES "/base-new.so"), (FIXTURES "/future.so"), "name", "x", "ABI 99"},
        {(FIXTURES "/base-new.so"), (FIXTURES "/top.so"), "name", "x", "not loaded"},
        {(FIXTURES "/base-new.so"), (FIXTURES "/base.so"), "name", "x", "twice"},
        {(FIXTURES "/base-grown.so"), NULL, "name", "x", "from 4 to 8 bytes"},
        {(FIXTURES "/base-mute.so"), NULL, "name", "x", "middle needs test.base/1"},
        {(FIXTURES "/base-new.so"), NULL, "settings.ledger.refuse", "true", "refused"},
        {(FIXTURES "/middle.so"), (FIXTURES "/base-new.so"), "settings.middle.fail", "setup",
         "middle failed to set up"},
    };
    write_part_of(FIXTURES "/base-new.so", 9000, "cut.so");
    TnTest *test =
        TN_TEST_START(.config = BARE "plugins: [base, middle]", TN_TEST_PLUGINS(&ledger));
    const Probe *base = tn_test_lookup(test, "test.base/1");
    uint32_t generation = base->generation;
    for (uint32_t i = 0; i < TN_COUNT(cases); i++) {
        set_and_step(test, cases[i][2], cases[i][3]);
        cr_expect_neq(reload(test, cases[i][0], cases[i][1]), TN_OK);
        expect_in(test->error.message, cases[i][4]);
        cr_expect_str_eq(probe_name(base), "base");
        cr_expect_eq(base->generation, generation);
        cr_expect_eq(probe_frames(base), i + 1);
    }
    expect_in(test->log, "base: setup\nmiddle: setup\nledger: abort\nledger: drop middle.so\n"
                         "middle: teardown\nledger: drop base-new.so\nbase: teardown\n");
    cr_expect_eq(tn_test_stop(test), 0);
}

static int entries_in(const char *folder) {
    int count = 0;
    DIR *listing = opendir(folder);
    while (listing && readdir(listing)) {
        count++;
    }
    return listing && closedir(listing) == 0 ? count : -1;
}

Test(changing, many_reloads_and_swaps_leave_memory_and_files_flat) {
    setenv("TMPDIR", ".", 1);
    TnTest *test =
        TN_TEST_START(.config =
                          BARE "plugins: [base, middle, viewer]\nrenderer: one\nlog.level: error");
    size_t memory = 0;
    int descriptors = 0;
    for (int i = 0; i < 520; i++) {
        cr_assert_eq(reload(test, i % 2 ? FIXTURES "/base.so" : FIXTURES "/base-new.so", NULL),
                     TN_OK);
        set_and_step(test, "renderer", i % 2 ? "one" : "two");
        memory = i == 19 ? mallinfo2().uordblks : memory;
        descriptors = i == 19 ? entries_in("/proc/self/fd") : descriptors;
    }
    cr_expect_leq(mallinfo2().uordblks, memory + 4096, "from %zu to %zu", memory,
                  mallinfo2().uordblks);
    cr_expect_eq(entries_in("/proc/self/fd"), descriptors);
    cr_expect_eq(entries_in("."), 3, "one copy is loaded");
    cr_expect_eq(tn_test_stop(test), 0);
    cr_expect_eq(entries_in("."), 2, "and then none");
}
