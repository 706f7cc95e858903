/* Change detection: what raises a batch's version, and what does not. */
#include "bare.h"

TestSuite(versions, .timeout = 120);

static uint64_t version_of_healths(const TnWorld *world) {
    uint64_t version = 0;
    TN_EACH(batch, world, TN_READ(Health)) {
        version = batch->count > 1 ? tn_batch_version(batch) : version;
    }
    return version;
}

static bool has_risen(const TnWorld *world, uint64_t *last) {
    uint64_t before = *last;
    *last = version_of_healths(world);
    cr_assert_geq(*last, before);
    return *last > before;
}

static TnEntity add_pair(const TnWorld *world) {
    TN_SPAWN(world, TN_VALUE(Health, 1));
    return TN_SPAWN(world, TN_VALUE(Health, 2));
}

Test(versions, reading_and_ticking_leave_it_and_writing_raises_it) {
    TnTest *test = start_bare("");
    const TnWorld *world = test->world;
    TnEntity entity = add_pair(world);
    uint64_t version = 0;
    cr_assert(has_risen(world, &version));
    cr_assert(TN_GET(world, entity, Health));
    tn_test_step(test, 2);
    cr_expect(!has_risen(world, &version));

    TN_SET(world, entity, Health, 3);
    cr_expect(has_risen(world, &version));
    cr_expect(!has_risen(world, &version));

    static char bytes[1 << 18];
    const TnSnapshot *snapshot = tn_test_lookup(test, TN_SNAPSHOT);
    uint64_t length = tn_snapshot_write(snapshot, bytes, sizeof bytes);
    cr_expect(!has_risen(world, &version));
    cr_assert_eq(tn_snapshot_restore(snapshot, bytes, length, NULL), TN_OK);
    cr_expect(has_risen(world, &version));
    cr_assert_eq(tn_test_stop(test), 0);
}

Test(versions, a_pointer_counts_as_writing_for_as_long_as_it_is_valid) {
    TnTest *test = start_bare("");
    const TnWorld *world = test->world;
    uint64_t version = 0;
    cr_assert(TN_GET_MUT(world, add_pair(world), Health));
    cr_expect(has_risen(world, &version));
    cr_expect(has_risen(world, &version));
    tn_spawn(world, NULL, 0, 0);
    cr_expect(has_risen(world, &version));
    cr_expect(!has_risen(world, &version));
    cr_assert_eq(tn_test_stop(test), 0);
}

static void ask(TnInstance *self, const TnBatch *batch) {
    (void)self;
    *(uint64_t *)batch->data = version_of_healths(batch->world);
}

Test(versions, a_tick_cannot_tell_it_and_a_render_system_can) {
    TnTest *test = start_bare("");
    add_pair(test->world);
    uint64_t in_tick = 1;
    uint64_t in_render = 0;
    TN_ECS_SYSTEM(test->ecs, "test.tick", .run = ask, .data = &in_tick,
                  .flags = TN_SYSTEM_EXCLUSIVE);
    TN_ECS_SYSTEM(test->ecs, "test.render", .run = ask, .data = &in_render,
                  .stage = TN_STAGE_RENDER, .flags = TN_SYSTEM_EXCLUSIVE);
    tn_test_step(test, 1);
    cr_expect_eq(in_tick, 0);
    cr_expect_neq(in_render, 0);
    cr_assert_eq(tn_test_stop(test), 0);
}
