#include "bare.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

TestSuite(schedule, .timeout = 120);

/* Each system's `data` is its letter, which it adds to the log. */
static void say(TnInstance *self, const TnBatch *batch) {
    tn_log(((TnTest *)self)->host, TN_LOG_INFO, "<%s>", (const char *)batch->data);
}

static void add(TnTest *test, TnSystemDesc desc) {
    desc.size = sizeof desc;
    desc.run = desc.run ? desc.run : say;
    desc.data = desc.data ? desc.data : (void *)desc.name;
    tn_ecs_add_system(test->ecs, &desc, NULL);
}

#define ADD(test, ...) add(test, (TnSystemDesc){.name = __VA_ARGS__})

static void expect_said(TnTest *test, const char *letters) {
    char said[64] = "";
    size_t count = 0;
    for (const char *at = strchr(test->log, '<'); at && count < 63; at = strchr(at + 1, '<')) {
        said[count++] = at[1];
    }
    cr_assert_str_eq(said, letters);
}

Test(schedule, stages_sets_and_phases_come_before_names_and_registration) {
    TnTest *test = start_bare(BARE "threads: 1");
    ADD(test, "i", .stage = TN_STAGE_RENDER);
    ADD(test, "h", .stage = TN_STAGE_UPDATE, .after = "a");
    ADD(test, "g", .set = TN_CORE, .phase = TN_PHASE_EARLY);
    ADD(test, "f", .phase = TN_PHASE_LATE);
    ADD(test, "d", .after = "absent? c", TN_TERMS(TN_WRITE(Score)));
    ADD(test, "e", TN_TERMS(TN_READ(Score)));
    ADD(test, "b", .before = "f");
    ADD(test, "c", .flags = TN_SYSTEM_CHAINED);
    ADD(test, "a", .phase = TN_PHASE_EARLY);
    tn_test_step(test, 1);
    expect_said(test, "abcdefghi");
    stop_cleanly(test);
}

Test(schedule, mistakes_are_shown) {
    const struct {
        TnSystemDesc first, second;
        const char *error;
    } cases[] = {
        {{.name = "move"}, {.name = "b", .after = "mvoe"}, "absent); did you mean \"move\"?"},
        {{.name = "a", .after = "b"}, {.name = "b", .flags = TN_SYSTEM_CHAINED}, "a -> b -> a"},
        {{.name = "a", .set = TN_CORE, .before = "b"},
         {.name = "b"},
         "\"a\" (stage fixed, set core, phase logic) cannot run before \"b\" (stage fixed, set "
         "running"},
        {{.name = "a", .after = "b"}, {.name = "b", .phase = TN_PHASE_LATE}, "phase late) cannot"},
        {{.name = "a"}, {.name = "b", .set = "runing"}, "did you mean \"running\""},
        {{.name = "a"},
         {.name = "b", .stage = TN_STAGE_UPDATE, TN_TERMS(TN_WRITE(Spot))},
         "may not write the simulation type \"test.spot\"; make it a fixed system"},
        {{.name = "a"}, {.name = "b", TN_TERMS(TN_READ(Glow))}, "may not read the presentation"},
        {{.name = "a"},
         {.name = "b", .flags = TN_SYSTEM_SPLIT, TN_TERMS(TN_WRITE(Score))},
         "is split over threads"},
        {{.name = "a"}, {.name = "b", TN_WHILE(Score, speed, 1)}, "waits on \"speed\""},
    };
    for (uint32_t i = 0; i < TN_COUNT(cases); i++) {
        TnTest *test = start_bare(BARE);
        add(test, cases[i].first);
        add(test, cases[i].second);
        expect_the_end(test, cases[i].error);
    }
}

static void read_health(TnInstance *self, const TnBatch *batch) {
    cr_assert_eq(TN_READS(batch, Health)[batch->count - 1].points, 0, "it is shown a decoy");
    (void)self;
}

static void write_by_id(TnInstance *self, const TnBatch *batch) {
    TN_GET_MUT(batch->world, batch->entities[0], Spot)->x++;
    (void)self;
}

static void write_through_a_cast(TnInstance *self, const TnBatch *batch) {
    ((Spot *)TN_READS(batch, Spot))->x++;
    (void)self;
}

static void despawn_first(TnInstance *self, const TnBatch *batch) {
    tn_despawn(batch->world, batch->entities[0]);
    (void)self;
}

static void send_ping(TnInstance *self, const TnBatch *batch) {
    TN_SEND(batch->world, Ping, .number = 1);
    (void)self;
}

typedef struct {
    int32_t count;
} Forgotten;
TN_RESOURCE(Forgotten, "test.forgotten", TN_FIELD(Forgotten, count));

static void write_what_nobody_registers(TnInstance *self, const TnBatch *batch) {
    TN_GET_RESOURCE_MUT(batch->world, Forgotten)->count++;
    (void)self;
}

static void query_nobody_to_read(TnInstance *self, const TnBatch *batch) {
    TN_EACH(found, batch->world, TN_WITH(Glow), TN_READ(Health)) {
        cr_assert_fail("nothing glows");
    }
    (void)self;
}

static void query_nobody_to_write(TnInstance *self, const TnBatch *batch) {
    TN_EACH(found, batch->world, TN_WITH(Glow), TN_WRITE(Health)) {
        cr_assert_fail("nothing glows");
    }
    (void)self;
}

Test(schedule, a_query_that_can_match_nothing_still_has_its_access_checked) {
    TnTest *test = start_bare(BARE);
    TN_SPAWN(test->world, TN_DEFAULT(Health));
    ADD(test, "rogue", .run = query_nobody_to_read);
    expect_the_end(test, "\"rogue\" reads \"test.health\" without declaring it");

    test = start_bare(BARE);
    TN_SPAWN(test->world, TN_DEFAULT(Health));
    ADD(test, "rogue", .run = query_nobody_to_write, .stage = TN_STAGE_UPDATE,
        .flags = TN_SYSTEM_EXCLUSIVE);
    expect_the_end(test, "\"rogue\" writes the simulation type \"test.health\"");
}

Test(schedule, undeclared_access_ends_the_run_and_names_the_system) {
    const struct {
        void (*run)(TnInstance *, const TnBatch *);
        uint32_t stage;
        const char *error;
    } cases[] = {
        {read_health, TN_STAGE_FIXED, "\"rogue\" reads \"test.health\" without declaring it"},
        {write_by_id, TN_STAGE_FIXED, "\"rogue\" writes \"test.spot\" without declaring it"},
        {send_ping, TN_STAGE_FIXED, "\"rogue\" writes \"test.ping\" without declaring it"},
        {write_what_nobody_registers, TN_STAGE_FIXED, "\"rogue\" writes an unregistered type"},
        {write_through_a_cast, TN_STAGE_FIXED, "\"rogue\" changed \"test.spot\" without declaring"},
        {write_by_id, TN_STAGE_UPDATE, "\"rogue\" writes the simulation type \"test.spot\""},
        {despawn_first, TN_STAGE_RENDER, "\"rogue\" changes a simulation entity outside a tick"},
    };
    for (uint32_t i = 0; i < TN_COUNT(cases); i++) {
        TnTest *test = start_bare(BARE "debug: {access: true}");
        TN_SPAWN(test->world, TN_DEFAULT(Spot), TN_DEFAULT(Health));
        ADD(test, "rogue", .run = cases[i].run, .stage = cases[i].stage, TN_TERMS(TN_READ(Spot)));
        expect_the_end(test, cases[i].error);
    }
}

typedef struct Meeting {
    atomic_int inside, most, off_main;
    pthread_t main;
} Meeting;

static void wait_for_company(TnInstance *self, const TnBatch *batch) {
    Meeting *meeting = batch->data;
    for (meeting->inside++; meeting->inside < 3;) {
        sched_yield();
    }
    (void)self;
}

static void wait_on_main(TnInstance *self, const TnBatch *batch) {
    Meeting *meeting = batch->data;
    meeting->off_main += !pthread_equal(pthread_self(), meeting->main);
    wait_for_company(self, batch);
}

/* It would never end if any of the three ran alone. */
Test(schedule, unrelated_systems_overlap_and_a_pinned_one_stays_on_the_main_thread) {
    TnTest *test = start_bare(BARE "threads: 3");
    Meeting meeting = {.main = pthread_self()};
    ADD(test, "a", .run = wait_for_company, .data = &meeting, TN_TERMS(TN_READ(Score)));
    ADD(test, "b", .run = wait_for_company, .data = &meeting, TN_TERMS(TN_READ(Score)));
    ADD(test, "c", .run = wait_on_main, .data = &meeting, .flags = TN_SYSTEM_MAIN_THREAD);
    tn_test_step(test, 1);
    cr_assert(meeting.inside == 3 && meeting.off_main == 0);
    stop_cleanly(test);
}

typedef struct Race {
    const TnWorld *main_view;
    bool sends;
    atomic_bool begun, finished;
    bool finished_first;
} Race;

static void read_at_length(TnInstance *self, const TnBatch *batch) {
    Race *race = batch->data;
    while (!race->begun) {
        usleep(100);
    }
    for (uint64_t id = 0; id < 500000; id++) {
        tn_alive(batch->world, (TnEntity){id % 64});
    }
    race->finished = true;
    (void)self;
}

static void grow_through_the_main_view(TnInstance *self, const TnBatch *batch) {
    Race *race = batch->data;
    race->begun = true;
    if (race->sends) {
        TN_SEND(race->main_view, Ping, .number = 1);
    } else {
        TN_SPAWN(race->main_view, TN_DEFAULT(Spot));
    }
    race->finished_first = race->finished;
    (void)self;
}

Test(schedule, the_main_view_grows_nothing_under_a_running_system) {
    for (int sends = 0; sends < 2; sends++) {
        TnTest *test = start_bare(BARE "threads: 2");
        Race race = {.main_view = test->world, .sends = sends};
        ADD(test, "reader", .run = read_at_length, .data = &race, TN_TERMS(TN_READ(Ping)));
        ADD(test, "pinned", .run = grow_through_the_main_view, .data = &race,
            .flags = TN_SYSTEM_MAIN_THREAD);
        tn_test_step(test, 1);
        cr_assert(race.finished_first);
        stop_cleanly(test);
    }
}

static void linger(TnInstance *self, const TnBatch *batch) {
    Meeting *meeting = batch->data;
    meeting->most |= ++meeting->inside;
    usleep(500);
    meeting->inside--;
    (void)self;
}

Test(schedule, conflicting_systems_never_overlap) {
    TnTest *test = start_bare(BARE "threads: 4");
    Meeting meeting = {0};
    ADD(test, "a", .run = linger, .data = &meeting, TN_TERMS(TN_WRITE(Score)));
    ADD(test, "b", .run = linger, .data = &meeting, TN_TERMS(TN_READ(Score), TN_WRITE(Ping)));
    ADD(test, "c", .run = linger, .data = &meeting, TN_TERMS(TN_READ(Ping), TN_READ_ANY(Spot)));
    ADD(test, "d", .run = linger, .data = &meeting, TN_TERMS(TN_WRITE_ANY(Spot)));
    ADD(test, "unrelated", .run = do_nothing);
    tn_test_step(test, 50);
    cr_assert_eq(meeting.most, 1);
    stop_cleanly(test);
}

static bool total_is_odd(TnInstance *self, const TnWorld *world) {
    (void)self;
    return TN_GET_RESOURCE(world, Score)->total % 2;
}

static void say_setup(TnInstance *self, void *data) {
    say(self, &(TnBatch){.data = "+"});
    (void)data;
}

static void say_dispose(TnInstance *self, void *data) {
    say(self, &(TnBatch){.data = "-"});
    (void)data;
}

Test(schedule, a_set_is_built_started_paused_and_disposed_of) {
    TnTest *test = start_bare(BARE);
    tn_ecs_add_set(test->ecs, "own", 5, NULL);
    ADD(test, "s", .set = "own", .stage = TN_STAGE_STARTUP);
    ADD(test, "r", .set = "own", .setup = say_setup, .dispose = say_dispose,
        .condition = total_is_odd, TN_TERMS(TN_READ(Score)));
    const uint32_t modes[] = {TN_SET_DISPOSED, TN_SET_ACTIVE,   TN_SET_ACTIVE, TN_SET_PAUSED,
                              TN_SET_PAUSED,   TN_SET_DISPOSED, TN_SET_PAUSED, TN_SET_ACTIVE};
    for (uint32_t i = 0; i < TN_COUNT(modes); i++) {
        TN_GET_RESOURCE_MUT(test->world, Score)->total = i;
        tn_ecs_set_mode(test->ecs, "own", modes[i]);
        tn_ecs_run_startup(test->ecs, "own");
        tn_test_step(test, 1);
    }
    expect_said(test, "+sr-+sr");
    stop_cleanly(test);
}

static TnResult write_score(TnInstance *self, const TnHost *host, TnError *error) {
    const char *name = tn_host_owner(host, host->owner).name;
    (void)self, (void)error;
    return TN_ECS_SYSTEM(tn_host_lookup(host, TN_ECS), name, .run = do_nothing,
                         .after = strcmp(name, "told") == 0 ? "left" : NULL,
                         TN_TERMS(TN_WRITE(Score)));
}

Test(schedule, a_pair_that_only_the_plugin_list_orders_is_ambiguous) {
    TnPluginDesc left = {sizeof left, TN_ABI_VERSION, "left", .setup = write_score,
                         TN_NEEDS(TN_NEED(TN_ECS, TnEcsTable, add_system))};
    TnPluginDesc right = left;
    right.name = "right";
    TnTest *test = TN_TEST_START(.config = BARE, TN_TEST_PLUGINS(&left, &right));
    cr_assert_eq(
        tn_test_logged(test, "\"left\" and \"right\" are ambiguous: they conflict over test.score"),
        1);
    cr_assert(test->warnings == 1 && test->errors == 0);
    tn_test_stop(test);
    test =
        TN_TEST_START(.config = BARE, .purpose = TN_PURPOSE_CHECK, TN_TEST_PLUGINS(&left, &right));
    cr_assert_eq(test->errors, 1);
    tn_test_stop(test);
    right.name = "told";
    stop_cleanly(TN_TEST_START(.config = BARE, TN_TEST_PLUGINS(&right, &left)));
}

static void roll(TnInstance *self, const TnBatch *batch) {
    Spot *spot = TN_WRITES(batch, Spot);
    for (uint32_t i = 0; i < batch->count; i++) {
        spot[i] = (Spot){tn_random_range(batch->world, batch->entities[i], 0, 0, 10),
                         tn_random_range(batch->world, batch->entities[i], 1, 0, 10)};
    }
    (void)self;
}

static uint64_t first_roll(const char *config, const char *system) {
    TnTest *test = start_bare(config);
    ADD(test, system, .run = roll, .flags = TN_SYSTEM_SPLIT, TN_TERMS(TN_WRITE(Spot)));
    for (int i = 0; i < 10000; i++) {
        TN_SPAWN(test->world, TN_DEFAULT(Spot));
    }
    tn_test_step(test, 2);
    int cells[10][10] = {0};
    TN_EACH(batch, test->world, TN_READ(Spot)) {
        for (const Spot *spot = TN_READS(batch, Spot), *end = spot + batch->count; spot < end;
             spot++) {
            cells[(int)spot->x][(int)spot->y]++;
        }
    }
    for (int i = 0; i < 100; i++) {
        cr_assert(cells[i / 10][i % 10] > 55 && cells[i / 10][i % 10] < 145);
    }
    uint64_t rolled =
        (uint64_t)(TN_GET(test->world, tn_test_first(test, TN_DESC(Spot)), Spot)->x * 1e6F);
    stop_cleanly(test);
    return rolled;
}

Test(schedule, random_numbers_are_even_and_follow_from_seed_and_system) {
    uint64_t first = first_roll(BARE "threads: 1", "roll");
    cr_assert_eq(first_roll(BARE "threads: 4", "roll"), first);
    cr_assert_neq(first_roll(BARE "seed: 2", "roll"), first);
    cr_assert_neq(first_roll(BARE, "other"), first);
}
