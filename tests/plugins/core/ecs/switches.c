/* Components that are switched on and off, and looking many up at once. */
#include "bare.h"

TestSuite(switches, .timeout = 120);

typedef struct {
    bool off;
    int32_t turns;
} Stun;
TN_SWITCHABLE_COMPONENT(Stun, "test.stun", TN_FIELD(Stun, turns));

typedef struct {
    bool off;
    uint8_t heat;
} Burn;
TN_SWITCHABLE_COMPONENT(Burn, "test.burn", TN_FIELD(Burn, heat));

enum { CROWD = 700 };

/* An entity's health is its number. Every fifth has no stun, and switches change in runs of every
 * length. */
static TnTest *start_crowd(const char *config, uint64_t seed, TnEntity *ids) {
    TnTest *test = start_bare(config);
    tn_ecs_add_type(test->ecs, TN_DESC(Stun), NULL);
    tn_ecs_add_type(test->ecs, TN_DESC(Burn), NULL);
    Stun stun = {0};
    Burn burn = {0};
    for (int32_t i = 0; i < CROWD; i++) {
        stun.off ^= next_random(&seed) % 40 == 0;
        burn.off ^= next_random(&seed) % 3 == 0;
        ids[i] = TN_SPAWN(test->world, TN_VALUE(Health, i), {TN_ID(Burn), &burn});
        if (i % 5) {
            tn_set(test->world, ids[i], TN_ID(Stun), &stun);
        }
    }
    return test;
}

static bool is_on(const TnWorld *world, TnEntity entity, TnTypeId type) {
    const bool *off = tn_get(world, entity, type, TN_ACCESS_READ);
    return off && !*off;
}

static bool allows(uint32_t access, bool is_there) {
    return (access & TN_ACCESS_OPTIONAL) || is_there != ((access & TN_ACCESS_EXCLUDE) != 0);
}

static void expect_matches(const TnWorld *world, const TnEntity *ids, uint32_t stun,
                           uint32_t burn) {
    int seen[CROWD] = {0};
    TN_EACH(batch, world, TN_TERM_(Stun, stun), TN_READ(Health), TN_TERM_(Burn, burn)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            TnEntity entity = batch->entities[i];
            const Burn *burns = batch->term_data[2];
            seen[TN_READS(batch, Health)[i].points]++;
            cr_assert_eq(burns != NULL, is_on(world, entity, TN_ID(Burn)));
            cr_assert(!burns || burns + i == TN_GET(world, entity, Burn));
        }
    }
    for (int i = 0; i < CROWD; i++) {
        cr_assert_eq(seen[i], allows(stun, is_on(world, ids[i], TN_ID(Stun))) &&
                                  allows(burn, is_on(world, ids[i], TN_ID(Burn))));
    }
}

Test(switches, every_kind_of_term_takes_one_that_is_off_for_absent) {
    static const uint32_t kinds[] = {0, TN_ACCESS_READ, TN_ACCESS_READ | TN_ACCESS_OPTIONAL,
                                     TN_ACCESS_EXCLUDE};
    for (uint64_t seed = 1; seed <= 4; seed++) {
        TnEntity ids[CROWD];
        TnTest *test = start_crowd(BARE, seed, ids);
        for (uint32_t pair = 0; pair < 16; pair++) {
            expect_matches(test->world, ids, kinds[pair / 4], kinds[pair % 4]);
        }
        stop_cleanly(test);
    }
}

static void wear_off(TnInstance *self, const TnBatch *batch) {
    (void)self;
    Stun *stuns = TN_WRITES(batch, Stun);
    for (uint32_t i = 0; i < batch->count; i++) {
        stuns[i].turns++;
        stuns[i].off = tn_random(batch->world, batch->entities[i], 0) % 4 == 0;
    }
}

static void walk(TnInstance *self, const TnBatch *batch) {
    (void)self;
    for (uint32_t i = 0; i < batch->count; i++) {
        TN_WRITES(batch, Health)[i].points += 1000;
    }
}

static uint64_t hash_after_stuns(const char *config) {
    TnEntity ids[CROWD];
    TnTest *test = start_crowd(config, 7, ids);
    TN_ECS_SYSTEM(test->ecs, "wear_off", .run = wear_off, .flags = TN_SYSTEM_SPLIT,
                  TN_TERMS(TN_WRITE(Stun)));
    TN_ECS_SYSTEM(test->ecs, "walk", .run = walk, .flags = TN_SYSTEM_SPLIT,
                  TN_TERMS(TN_WRITE(Health), TN_WITHOUT(Stun)));
    tn_test_step(test, 6);
    for (int32_t i = 0; i < CROWD; i++) {
        /* It walks from the very tick in which its stun ends. */
        const Stun *stun = TN_GET(test->world, ids[i], Stun);
        int32_t stunned = stun && stun->turns ? stun->turns - stun->off : 0;
        cr_assert_eq(TN_GET(test->world, ids[i], Health)->points, i + 1000 * (6 - stunned));
    }
    uint64_t hash = tn_test_hash(test);
    stop_cleanly(test);
    return hash;
}

Test(switches, a_system_that_only_matches_by_one_waits_for_its_writer) {
    cr_assert_eq(hash_after_stuns(BARE "threads: 1"), hash_after_stuns(BARE "threads: 4"));
}

Test(switches, are_hashed_and_restored) {
    TnEntity ids[CROWD];
    TnTest *test = start_crowd(BARE, 3, ids);
    const TnSnapshot *snapshot = tn_test_lookup(test, TN_SNAPSHOT);
    static char bytes[1 << 16];
    uint64_t length = tn_snapshot_write(snapshot, bytes, sizeof bytes);
    uint64_t hash = tn_test_hash(test);
    uint32_t burning = TN_COUNT_OF(test->world, Burn);
    TN_GET_MUT(test->world, ids[9], Burn)->off ^= true;
    cr_expect_neq(tn_test_hash(test), hash);
    cr_expect_neq(TN_COUNT_OF(test->world, Burn), burning);
    cr_assert_eq(tn_snapshot_restore(snapshot, bytes, length, NULL), TN_OK);
    cr_expect_eq(TN_COUNT_OF(test->world, Burn), burning);
    stop_cleanly(test);
}

Test(switches, a_type_whose_switch_is_not_first_is_refused) {
    TnTest *test = start_bare(BARE);
    TnTypeDesc desc = *TN_DESC(Spot);
    desc.name = "test.wrong";
    desc.flags = TN_SWITCHABLE;
    TnError error = {0};
    cr_expect_eq(tn_ecs_add_type(test->ecs, &desc, &error), TN_INVALID);
    cr_expect(strstr(error.message, "bool off"), "%s", error.message);
    tn_test_stop(test);
}

Test(switches, looking_many_up_gives_what_each_look_up_would) {
    TnEntity ids[CROWD];
    TnTest *test = start_crowd(BARE, 5, ids);
    tn_despawn(test->world, ids[11]);
    ids[12] = (TnEntity){0};
    ids[13] = (TnEntity){0xfffffff0};
    ids[14] = tn_spawn(test->world, &(TnValue)TN_DEFAULT(Glow), 1, TN_SPAWN_PRESENTATION);
    const TnTypeId types[] = {TN_ID(Stun), TN_ID(Glow), {tn_hash("test.unknown")}};
    for (uint32_t type = 0; type < TN_COUNT(types); type++) {
        void *found[CROWD];
        TnColumn column = tn_column(test->world, types[type], TN_ACCESS_READ);
        tn_column_get_many(test->world, column, ids, CROWD, found);
        for (int i = 0; i < CROWD; i++) {
            cr_assert_eq(found[i], tn_get(test->world, ids[i], types[type], TN_ACCESS_READ));
        }
    }
    stop_cleanly(test);
}
