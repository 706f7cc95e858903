/* collision.step: enemies crowd a hero in a walled arena, while projectiles fly among them. */
#include "../bench.h"

#include <math.h>
#include <tenon/collision.h>
#include <tenon/scene.h>
#include <tenon/testing.h>

enum { ENEMIES = 5000, PROJECTILES = 20000, SETTLING_TICKS = 300, TIMED_TICKS = 20 };
enum { WALL = 1, HERO = 2, ENEMY = 4, CELL = 32, RADIUS = 8 };

typedef struct Fight {
    TnTest *test;
    float reach; /* from the middle to the walls */
    uint64_t draws, hits;
} Fight;

static float between(Fight *fight, float min, float max) {
    fight->draws = fight->draws * 6364136223846793005U + 1442695040888963407U;
    return tn_lerp(min, max, (float)(fight->draws >> 40) / 16777216);
}

static TnVec2 anywhere(Fight *fight) {
    float x = between(fight, -1, 1);
    return tn_vec2_scale(tn_vec2(x, between(fight, -1, 1)), fight->reach - RADIUS);
}

static void build_arena(Fight *fight, int side) {
    char *cells = calloc((size_t)side + 1, (size_t)side + 1);
    bench_check(cells, "out of memory");
    char *at = cells;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            bool edge = x == 0 || y == 0 || x == side - 1 || y == side - 1;
            *at++ = edge || (x % 9 == 4 && y % 9 == 4) ? '#' : '.';
        }
        *at++ = '\n';
    }
    const TnWorld *world = fight->test->world;
    fight->reach = (float)(side - 2) * CELL / 2;
    TN_SPAWN(world, TN_AT(-fight->reach - CELL, -fight->reach - CELL),
             TN_VALUE(TnTileCollider, tn_string(world, cells), {CELL, CELL}, .layers = WALL));
    free(cells);
}

static void populate(Fight *fight) {
    const TnWorld *world = fight->test->world;
    build_arena(fight, 6 + (int)(64 * sqrt(bench_scale())));
    TN_SPAWN(world, TN_AT(0, 0), TN_VALUE(TnBody, .mass = 10),
             TN_VALUE(TnCollider, .radius = 12, .layers = HERO, .reports = true));
    for (int i = 0; i < ENEMIES * bench_scale(); i++) {
        TnVec2 at = anywhere(fight);
        TN_SPAWN(world, TN_AT(at.x, at.y), TN_DEFAULT(TnBody),
                 TN_VALUE(TnCollider, .radius = RADIUS, .layers = ENEMY));
    }
    for (int i = 0; i < PROJECTILES * bench_scale(); i++) {
        TnVec2 at = anywhere(fight);
        TN_SPAWN(world, TN_AT(at.x, at.y),
                 TN_VALUE(TnProjectile, tn_vec2_rotate(tn_vec2(600, 0), between(fight, 0, 7))),
                 TN_VALUE(TnCollider, .radius = 2, .mask = WALL | ENEMY));
    }
}

/* The game's part, which is not timed: enemies chase, and what hit is shot again from elsewhere. */
static void play(Fight *fight) {
    const TnWorld *world = fight->test->world;
    TN_EACH(batch, world, TN_READ(TnTransform), TN_WRITE(TnBody)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            TnVec2 at = TN_READS(batch, TnTransform)[i].position;
            bench_check(fabsf(at.x) < fight->reach && fabsf(at.y) < fight->reach, "a body got out");
            TN_WRITES(batch, TnBody)[i].velocity = tn_vec2_scale(tn_vec2_normalize(at), -120);
        }
    }
    uint32_t count;
    const TnContactEnter *enters = TN_MESSAGES(world, TnContactEnter, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (tn_has(world, enters[i].entity, TN_ID(TnProjectile))) {
            TN_GET_MUT(world, enters[i].entity, TnTransform)->position = anywhere(fight);
            fight->hits++;
        }
    }
}

static double run_ticks(Fight *fight, int ticks) {
    double spent = 0;
    for (int i = 0; i < ticks; i++) {
        play(fight);
        double start = bench_nanoseconds();
        tn_test_step(fight->test, 1);
        spent += bench_nanoseconds() - start;
    }
    return spent / ticks / 1e6;
}

static double run(void *data) {
    Fight *fight = data;
    fight->hits = 0;
    double cost = run_ticks(fight, TIMED_TICKS);
    uint32_t crushed = 0;
    TN_EACH(batch, fight->test->world, TN_READ(TnTransform), TN_WITH(TnBody)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            const TnProbe *core = TN_PROBE(.position = TN_READS(batch, TnTransform)[i].position,
                                           .radius = RADIUS / 2.0F, .ignore = batch->entities[i]);
            crushed +=
                tn_collision_overlap(tn_test_lookup(fight->test, TN_COLLISION), core, NULL, 0);
        }
    }
    bench_check(crushed <= ENEMIES * bench_scale() / 100, "the crowd lost its spacing");
    bench_check(fight->hits > 0 && fight->test->errors == 0, "no projectile hit");
    return cost;
}

int main(int argc, char **argv) {
    if (!bench_wanted(argc, argv, "collision.step")) {
        return 0;
    }
    Fight fights[] = {
        {.test = TN_TEST_START(.config = "stock: []\nplugins: [collision]\nthreads: 2")},
        {.test = TN_TEST_START(.config = "stock: []\nplugins: [collision]\nthreads: 1")}};
    for (uint32_t i = 0; i < TN_COUNT(fights); i++) {
        populate(&fights[i]);
        run_ticks(&fights[i], bench_scale() < 1 ? SETTLING_TICKS / 2 : SETTLING_TICKS);
    }
    Contestant contestants[] = {{"tenon", run, &fights[0]}, {"one_thread", run, &fights[1]}};
    bench_row("collision.step", "ms", contestants, TN_COUNT(contestants));
    bench_check(tn_test_hash(fights[0].test) == tn_test_hash(fights[1].test), "the threads differ");
    return tn_test_stop(fights[0].test) | tn_test_stop(fights[1].test);
}
