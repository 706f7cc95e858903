/* abilities.tick: 100k casters with 4 abilities and 2 periodic effects each, of whom 1% cast on
 * each tick. Tenon's figure is a whole frame, messages included. The peer steps the same timers in
 * one plain loop, and both must end with the same pools. */
#include "../bench.h"

#include <math.h>
#include <tenon/abilities.h>
#include <tenon/testing.h>

enum { ABILITIES = 4, EFFECTS = 2, PERIOD = 60, GLOBAL_COOLDOWN = 30, TICKS_A_ROUND = 60 };

static const char catalog[] = "global_cooldown: 0.5\n"
                              "stats: {cooldown_rate: 1}\n"
                              "pools: {health: {max: 1000}, mana: {max: 100, regen: 2}}\n"
                              "abilities:\n"
                              "  a: {cooldown: 1, cost: {mana: 5}}\n"
                              "  b: {cooldown: 2, cost: {mana: 5}}\n"
                              "  c: {cooldown: 4, cost: {mana: 5}}\n"
                              "  d: {cooldown: 8, cost: {mana: 5}}\n"
                              "effects:\n"
                              "  burn: {duration: 3600, period: 1, change: {health: -2}}\n"
                              "  mend: {duration: 3600, period: 1, change: {health: 1}}\n";
static const char *const ability_names[ABILITIES] = {"a", "b", "c", "d"};
static const char *const effect_names[EFFECTS] = {"burn", "mend"};

typedef struct PlainCaster {
    double cooldown[ABILITIES], recharge[ABILITIES];
    double cooldown_rate, health, mana;
    int32_t left[EFFECTS], period_left[EFFECTS];
    int32_t global;
    uint8_t charges[ABILITIES];
} PlainCaster;

typedef struct Bench {
    uint32_t count;
    TnTest *test;
    const TnAbilities *abilities;
    TnEntity *entities;
    PlainCaster *plain;
    uint64_t plain_tick, plain_casts, tenon_casts;
} Bench;

/* Request `i` of a tick: its caster is the result modulo the count, and its ability the top bits.
 */
static uint64_t request(uint64_t tick, uint32_t i) {
    uint64_t mixed = (tick << 32 | i) * UINT64_C(0x9e3779b97f4a7c15);
    return (mixed ^ mixed >> 31) * UINT64_C(0xbf58476d1ce4e5b9);
}

/* The tick on which an effect lands, so that each tick has its share of periods. */
static uint64_t landing_tick(uint32_t caster, uint32_t effect) {
    return 1 + (request(effect, caster) >> 32) % PERIOD;
}

static void send_requests(TnInstance *self, const TnBatch *batch) {
    (void)self;
    const Bench *bench = batch->data;
    for (uint32_t i = 0; i < bench->count / 100; i++) {
        uint64_t drawn = request(batch->tick, i);
        tn_ability_cast(bench->abilities, batch->world,
                        bench->entities[(uint32_t)(drawn >> 16) % bench->count],
                        ability_names[drawn >> 62], NULL);
    }
    for (uint32_t i = 0; batch->tick <= PERIOD && i < bench->count * EFFECTS; i++) {
        if (landing_tick(i / EFFECTS, i % EFFECTS) == batch->tick) {
            tn_effect_apply(bench->abilities, batch->world, bench->entities[i / EFFECTS],
                            effect_names[i % EFFECTS], (TnEntity){0});
        }
    }
}

static double run_tenon(void *data) {
    Bench *bench = data;
    double start = bench_nanoseconds();
    for (int i = 0; i < TICKS_A_ROUND; i++) {
        uint32_t accepted = 0;
        bench_check(tn_test_step(bench->test, 1), "the run goes on");
        TN_MESSAGES(bench->test->world, TnCastAccepted, &accepted);
        bench->tenon_casts += accepted;
    }
    return (bench_nanoseconds() - start) / TICKS_A_ROUND / 1e6;
}

static void step_plain(PlainCaster *caster) {
    caster->global -= caster->global > 0;
    for (int i = 0; i < ABILITIES; i++) {
        double left = caster->cooldown[i] - caster->cooldown_rate;
        caster->cooldown[i] = left > 0 ? left : 0;
        left = caster->recharge[i] - caster->cooldown_rate;
        caster->charges[i] += (caster->recharge[i] > 0) & (left <= 0);
        caster->recharge[i] = left > 0 ? left : 0;
    }
    double mana = caster->mana + 2.0 / 60;
    caster->mana = mana < 100 ? mana : 100;
    for (int i = 0; i < EFFECTS; i++) {
        if (caster->left[i] > 0 && --caster->period_left[i] == 0) {
            double health = caster->health + (i ? 1 : -2);
            health = health > 0 ? health : 0;
            caster->health = health > 1000 ? 1000 : health;
            caster->period_left[i] = PERIOD;
        }
        caster->left[i] -= caster->left[i] > 0;
    }
}

static void tick_plain(Bench *bench) {
    uint64_t tick = ++bench->plain_tick;
    for (uint32_t i = 0; i < bench->count; i++) {
        step_plain(&bench->plain[i]);
    }
    for (uint32_t i = 0; i < bench->count / 100; i++) {
        uint64_t drawn = request(tick, i);
        PlainCaster *caster = &bench->plain[(uint32_t)(drawn >> 16) % bench->count];
        uint64_t ability = drawn >> 62;
        if (!caster->global && caster->cooldown[ability] == 0 && caster->charges[ability] &&
            caster->mana >= 5 - 1e-6) {
            caster->global = GLOBAL_COOLDOWN;
            caster->cooldown[ability] = caster->recharge[ability] = 60 << ability;
            caster->charges[ability]--;
            caster->mana -= 5;
            bench->plain_casts++;
        }
    }
    for (uint32_t i = 0; tick <= PERIOD && i < bench->count * EFFECTS; i++) {
        if (landing_tick(i / EFFECTS, i % EFFECTS) == tick) {
            bench->plain[i / EFFECTS].left[i % EFFECTS] = 3600 * 60;
            bench->plain[i / EFFECTS].period_left[i % EFFECTS] = PERIOD;
        }
    }
}

static void compare(const Bench *bench) {
    bench_check(bench->tenon_casts == bench->plain_casts, "both accept the same casts");
    for (uint32_t i = 0; i < bench->count; i++) {
        const TnWorld *world = bench->test->world;
        TnPoolLevel health = tn_pool_level(bench->abilities, world, bench->entities[i], "health");
        TnPoolLevel mana = tn_pool_level(bench->abilities, world, bench->entities[i], "mana");
        bench_check(fabs(health.value - bench->plain[i].health) < 1e-3 &&
                        fabs(mana.value - bench->plain[i].mana) < 1e-3,
                    "both have the same pools");
    }
}

static double run_plain(void *data) {
    double start = bench_nanoseconds();
    for (int i = 0; i < TICKS_A_ROUND; i++) {
        tick_plain(data);
    }
    double cost = (bench_nanoseconds() - start) / TICKS_A_ROUND / 1e6;
    compare(data);
    return cost;
}

static void populate(Bench *bench) {
    const TnWorld *world = bench->test->world;
    TnLoadout loadout = {{0}, {0}};
    TnName *names = TN_LIST_RESIZE(world, &loadout.abilities, TnName, ABILITIES);
    for (int i = 0; i < ABILITIES; i++) {
        names[i] = tn_name(bench->test->host, ability_names[i]);
    }
    for (uint32_t i = 0; i < bench->count; i++) {
        bench->entities[i] = TN_SPAWN(world, {TN_ID(TnLoadout), &loadout});
        bench->plain[i] =
            (PlainCaster){.cooldown_rate = 1, .health = 1000, .mana = 100, .charges = {1, 1, 1, 1}};
    }
}

int main(int argc, char **argv) {
    if (!bench_wanted(argc, argv, "abilities.tick")) {
        return 0;
    }
    Bench bench = {.count = (uint32_t)fmax(100000 * bench_scale(), 100)};
    bench.entities = calloc(bench.count, sizeof *bench.entities);
    bench.plain = calloc(bench.count, sizeof *bench.plain);
    bench.test = TN_TEST_START(.config = "{stock: [], plugins: [gameplay], threads: 1}");
    bench.abilities = tn_test_lookup(bench.test, TN_ABILITIES);
    bench_check(bench.entities && bench.plain, "there is memory");
    bench_check(tn_abilities_define(bench.abilities, "catalog", catalog, NULL) == TN_OK &&
                    TN_ECS_SYSTEM(bench.test->ecs, "bench.requests", .run = send_requests,
                                  .data = &bench) == TN_OK,
                "the catalog and the system are taken");
    populate(&bench);
    /* Until the longest recharge has run once, a tick has less than its share of work. */
    for (int second = 0; second < 9; second++) {
        run_tenon(&bench);
        run_plain(&bench);
    }
    const Contestant contestants[] = {{"tenon", run_tenon, &bench}, {"plain", run_plain, &bench}};
    bench_row("abilities.tick", "ms", contestants, TN_COUNT(contestants));
    free(bench.entities);
    free(bench.plain);
    return tn_test_stop(bench.test);
}
