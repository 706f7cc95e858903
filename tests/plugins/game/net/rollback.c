/* Undoing ticks and running them again, with no network. */
#include "walkers.h"

TestSuite(rollback, .init = scratch_enter, .fini = scratch_leave, .timeout = 120);

/* What the next ticks do that they might not do when they run again. */
static struct {
    uint64_t noisy_tick, quitting_tick;
    float pitch, push;
    uint32_t repeats;
} plan;

static void act(TnGame *game, const TnBatch *batch) {
    if (batch->tick == plan.noisy_tick) {
        TN_POST(batch->world, TnPlaySound, tn_asset(game->assets, "tone.wav"), .pitch = plan.pitch);
        TN_POST(batch->world, TnBurst, tn_asset(game->assets, "puff.yaml"), .position = {32, 32});
        TN_POST(batch->world, Shot, 1);
        tn_shake(batch->world, 0.001F, 5);
    }
    if (batch->tick == plan.quitting_tick) {
        tn_state_quit(game, batch->world);
    }
    TnTransform *at =
        TN_GET_MUT(batch->world, TN_GET_RESOURCE(batch->world, Score)->walkers[0], TnTransform);
    at->position.y += plan.push;
}

static TnResult add_repeats(TnGame *game, TnError *error) {
    (void)error;
    tn_time_set_ticks(game->host, tn_time(game->host)->ticks + plan.repeats);
    plan.repeats = 0;
    return TN_OK;
}

static TnResult set_up_actor(TnGame *game, const TnHost *host, TnError *error) {
    TN_TRY(set_up_walkers(game, host, error));
    TN_TRY(tn_host_hook(host, TN_AT_POLL, 100, add_repeats, error));
    return TN_SYSTEM(game, "test.act", .run = act, .flags = TN_SYSTEM_EXCLUSIVE,
                     .phase = TN_PHASE_LATE);
}

static const TnPluginDesc actor = {
    sizeof actor,          TN_ABI_VERSION,          "actor", .instance_size = sizeof(TnGame),
    .setup = set_up_actor, TN_NEEDS(TN_GAME_NEEDS_)};

static TnTest *test;
static const TnSnapshot *snapshot;
static char kept[1 << 16];
static uint64_t kept_length;

/* Ticks from the third on are open. */
static void start_actor(void) {
    shell("sox -n -r 48000 -b 16 tone.wav synth 2 square 1 vol 0.25");
    scratch_write(
        "puff.yaml",
        "particles: {burst: 1, life: 9, speed: 0, size: 30, color: \"#606060\", blend: additive}");
    scratch_write("game.yaml", WALKERS "sound.mix: true");
    test = TN_TEST_START(.game = ".", TN_TEST_PLUGINS(&actor));
    tn_test_step(test, 2);
    snapshot = tn_test_lookup(test, TN_SNAPSHOT);
    kept_length = tn_snapshot_write(snapshot, kept, sizeof kept);
    tn_snapshot_open_from(snapshot, 3);
}

static void run_again(void) {
    plan.repeats = (uint32_t)tn_ecs_info(test->ecs).tick - 2;
    cr_assert_eq(tn_snapshot_roll_back(snapshot, kept, kept_length, NULL), TN_OK);
    tn_test_step(test, 1);
}

static int loudness(void) {
    uint32_t frames;
    const int16_t *mix = tn_sound_mix(tn_test_lookup(test, TN_SOUND), &frames);
    return abs(mix[2 * frames - 1]);
}

Test(rollback, presentation_gets_each_thing_once_and_loses_what_did_not_happen) {
    start_actor();
    plan.noisy_tick = 4;
    tn_test_step(test, 5);
    int once = loudness();
    uint32_t puff = tn_test_pixel(test, 32, 32) >> 24;
    cr_assert(once > 1000 && puff > 20, "%d and %u\n%s", once, puff, test->log);

    /* The same, then a tick later, and then with another pitch. */
    for (uint32_t round = 0; round < 3; round++) {
        plan.noisy_tick += round == 1;
        plan.pitch = round == 2 ? 1.1F : 0;
        run_again();
        cr_expect_leq(abs(loudness() - once), 50, "round %u", round);
        cr_expect_leq(abs((int)(tn_test_pixel(test, 32, 32) >> 24) - (int)puff), 3, "round %u",
                      round);
        cr_expect_eq(tn_test_count(test, TN_DESC(TnShake)), 1);
        cr_expect(shown_by(test)->shots[1] == 1 && shown_by(test)->withdrawn[1] == 0);
    }

    plan.noisy_tick = 0;
    run_again();
    tn_test_step(test, 1);
    cr_expect_eq(loudness(), 0);
    cr_expect_eq(tn_test_pixel(test, 32, 32) >> 24, 0);
    cr_expect_eq(tn_test_count(test, TN_DESC(TnShake)), 0);
    cr_expect_eq(shown_by(test)->withdrawn[1], 1);
    stop_all(&test, 1);
}

Test(rollback, input_that_waits_is_kept) {
    start_actor();
    tn_test_step(test, 3);
    tn_test_tap(test, "space");
    TN_POST(test->world, Order, 0, 7);
    run_again();
    cr_expect(score_of(test)->shots[0] == 1 && score_of(test)->orders[0] == 7);
    stop_all(&test, 1);
}

Test(rollback, a_quit_waits_until_its_tick_is_final) {
    start_actor();
    plan.quitting_tick = 3;
    cr_assert(tn_test_step(test, 5));
    plan.quitting_tick = 0;
    run_again();
    tn_snapshot_open_from(snapshot, 9);
    cr_assert(tn_test_step(test, 2), "it was undone");
    plan.quitting_tick = 11;
    cr_assert(tn_test_step(test, 5));
    tn_snapshot_open_from(snapshot, 13);
    cr_expect_not(tn_test_step(test, 1));
    stop_all(&test, 1);
}

static float drawn_y(void) {
    TnEntity walker = score_of(test)->walkers[0];
    TnTransform drawn;
    tn_scene_drawn_transforms(tn_test_lookup(test, TN_SCENE), &walker,
                              TN_GET(test->world, walker, TnTransform), NULL, 1, &drawn);
    return drawn.position.y;
}

Test(rollback, drawing_glides_over_a_correction) {
    start_actor();
    tn_snapshot_open_from(snapshot, 2);
    tn_test_step(test, 1);
    kept_length = tn_snapshot_write(snapshot, kept, sizeof kept);
    tn_test_step(test, 4);
    plan.push = 10;
    plan.repeats = 4;
    cr_assert_eq(tn_snapshot_roll_back(snapshot, kept, kept_length, NULL), TN_OK);
    tn_test_step(test, 1);
    plan.push = 0;
    cr_expect_eq(place_of(test, 0).y, 50);
    cr_expect_eq(drawn_y(), 50 - 40 * 0.75F);
    TnEntity walker = score_of(test)->walkers[0];
    cr_expect_eq(
        tn_scene_world_transform(tn_test_lookup(test, TN_SCENE), test->world, walker).position.y,
        50);
    tn_test_step(test, 30);
    cr_expect_eq(drawn_y(), 50);
    stop_all(&test, 1);
}

static void drift(TnGame *game, const TnBatch *batch) {
    (void)game;
    static float stray;
    for (uint32_t i = 0; i < batch->count && batch->tick >= 7; i++) {
        TN_WRITES(batch, TnTransform)[i].rotation = ++stray;
    }
}

static void spawn_once(TnGame *game, const TnBatch *batch) {
    (void)game;
    static bool is_done;
    if (batch->tick == 4 && !is_done) {
        is_done = true;
        TN_SPAWN(batch->world, TN_AT(1, 2));
    }
}

static void expect_found(const TnSystemDesc *system, const char *const *texts) {
    TnTest *run = start(WALKERS "sync_test: true");
    cr_assert_eq(tn_ecs_add_system(run->ecs, system, NULL), TN_OK);
    cr_expect_not(tn_test_step(run, 20));
    for (; *texts; texts++) {
        cr_expect_gt(tn_test_logged(run, *texts), 0, "%s is not in:\n%s", *texts, run->log);
    }
    cr_expect_eq(tn_test_stop(run), 1);
}

Test(rollback, sync_test_names_the_tick_system_entity_and_field) {
    expect_found(&(TnSystemDesc){sizeof(TnSystemDesc), .name = "test.drift", .run = drift,
                                 TN_TERMS(TN_WRITE(TnTransform))},
                 (const char *[]){"tick 7 ", "the system \"test.drift\"",
                                  "{\"id\": 1, \"component\": \"transform\", \"field\": "
                                  "\"rotation\", \"a\": 1, \"b\": 2}",
                                  NULL});
    expect_found(&(TnSystemDesc){sizeof(TnSystemDesc), .name = "test.once", .run = spawn_once},
                 (const char *[]){"tick 4 ", "the system \"test.once\"", "\"id\": 2", NULL});
}

Test(rollback, sync_test_changes_neither_a_run_nor_its_recording) {
    TnTest *runs[] = {start(WALKERS "record: plain.rec"),
                      start(WALKERS "record: twice.rec\nsync_test: true")};
    for (uint32_t i = 0; i < 2; i++) {
        tn_test_press(runs[i], "d");
        tn_test_tap(runs[i], "space");
        tn_test_step(runs[i], 30);
    }
    cr_expect_eq(tn_test_hash(runs[0]), tn_test_hash(runs[1]));
    cr_expect_eq(tn_ecs_info(runs[1]->ecs).rollbacks, 30);
    cr_expect_eq(shown_by(runs[1])->shots[0], 1);
    uint64_t hash = tn_test_hash(runs[0]);
    stop_all(runs, 2);
    shell("test $(wc -c <plain.rec) = $(wc -c <twice.rec)");
    TnTest *replay = start(WALKERS "replay: twice.rec\nsync_test: true");
    cr_expect_not(tn_test_step(replay, 40));
    cr_expect_eq(tn_test_hash(replay), hash);
    stop_all(&replay, 1);
}
