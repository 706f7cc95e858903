/* Every call goes through a slot into the ecs plugin, as a game's do. */
#include "work.h"

#include <tenon/testing.h>

TN_COMPONENT(Position, "bench.position", TN_FIELD(Position, x), TN_FIELD(Position, y));
TN_COMPONENT(Velocity, "bench.velocity", TN_FIELD(Velocity, x), TN_FIELD(Velocity, y));
TN_COMPONENT(Extra, "bench.extra", TN_FIELD(Extra, a), TN_FIELD(Extra, b), TN_FIELD(Extra, c),
             TN_FIELD(Extra, d));

typedef struct Game {
    TnTest *test;
    const TnWorld *world;
    TnEntity *ids;
    uint32_t count;
} Game;

static Game start(uint32_t count, int threads) {
    char config[96];
    snprintf(config, sizeof config, "{stock: [ecs], threads: %d, max_entities: 60000000}", threads);
    TnTest *test = TN_TEST_START(.config = config);
    Game game = {test, test->world, calloc(count, sizeof(TnEntity)), count};
    bench_check(game.ids, "out of memory");
    tn_ecs_add_type(test->ecs, TN_DESC(Position), NULL);
    tn_ecs_add_type(test->ecs, TN_DESC(Velocity), NULL);
    tn_ecs_add_type(test->ecs, TN_DESC(Extra), NULL);
    return game;
}

static void populate(const Game *game) {
    for (uint32_t i = 0; i < game->count; i++) {
        game->ids[i] =
            TN_SPAWN(game->world, TN_VALUE(Position, start_of(i), 0), TN_VALUE(Velocity, 2, 4));
    }
}

static Game start_populated(uint32_t count, int threads) {
    Game game = start(count, threads);
    populate(&game);
    return game;
}

static void depopulate(const Game *game) {
    for (uint32_t i = 0; i < game->count; i++) {
        tn_despawn(game->world, game->ids[i]);
    }
}

static double finish(Game *game, double moved, double cost) {
    double sum = 0;
    for (uint32_t i = 0; i < game->count; i++) {
        sum += TN_GET(game->world, game->ids[i], Position)->x;
    }
    check_positions(game->count, sum, moved);
    free(game->ids);
    bench_check(tn_test_stop(game->test) == 0, "the run failed");
    return cost;
}

/* Nanoseconds a frame, after one to warm up. */
static double time_frames(const Game *game, uint32_t frames) {
    tn_test_step(game->test, 1);
    double begun = bench_nanoseconds();
    tn_test_step(game->test, frames);
    return nanoseconds_each(begun, frames);
}

double tenon_spawn(void *work) {
    Game game = start_populated(((Work *)work)->count, 1);
    depopulate(&game);
    double begun = bench_nanoseconds();
    populate(&game);
    return finish(&game, 0, nanoseconds_each(begun, game.count));
}

double tenon_despawn(void *work) {
    Game game = start_populated(((Work *)work)->count, 1);
    double begun = bench_nanoseconds();
    depopulate(&game);
    double cost = nanoseconds_each(begun, game.count);
    bench_check(tn_ecs_info(game.test->ecs).entities == 0, "despawned");
    game.count = 0;
    return finish(&game, 0, cost);
}

double tenon_memory(void *work) {
    Game game = start(((Work *)work)->count, 1);
    double before = bytes_in_use();
    populate(&game);
    return finish(&game, 0, (bytes_in_use() - before) / game.count);
}

static void move(TnInstance *self, const TnBatch *batch) {
    Position *position = TN_WRITES(batch, Position);
    const Velocity *velocity = TN_READS(batch, Velocity);
    for (uint32_t i = 0; i < batch->count; i++) {
        position[i].x += velocity[i].x * STEP;
        position[i].y += velocity[i].y * STEP;
    }
    (void)self;
}

static double time_moving(Game *game) {
    TN_ECS_SYSTEM(game->test->ecs, "move", .run = move,
                  TN_TERMS(TN_WRITE(Position), TN_READ(Velocity)));
    return finish(game, PASSES + 1, time_frames(game, PASSES) / game->count);
}

double tenon_iterate(void *work) {
    Game game = start_populated(((Work *)work)->count, 1);
    return time_moving(&game);
}

double tenon_fragmented(void *work) {
    Game game = start_populated(((Work *)work)->count, 1);
    for (int tag = 0; tag < TAG_COUNT; tag++) {
        char name[16];
        snprintf(name, sizeof name, "bench.tag%d", tag);
        TnTypeDesc desc = {.size = sizeof desc, .role = TN_ROLE_COMPONENT, .name = name};
        tn_ecs_add_type(game.test->ecs, &desc, NULL);
        for (uint32_t i = 0; i < game.count; i++) {
            if (i >> tag & 1) {
                tn_set(game.world, game.ids[i], (TnTypeId){tn_hash(name)}, NULL);
            }
        }
    }
    return time_moving(&game);
}

double tenon_get(void *work) {
    const uint32_t *shuffled = ((Work *)work)->shuffled;
    Game game = start_populated(((Work *)work)->count, 1);
    TnEntity *order = calloc(game.count, sizeof *order);
    bench_check(order, "out of memory");
    for (uint32_t i = 0; i < game.count; i++) {
        order[i] = game.ids[shuffled[i]];
    }
    double begun = bench_nanoseconds();
    double sum = 0;
    TnColumn column = tn_column(game.world, TN_ID(Position), TN_ACCESS_READ);
    for (uint32_t i = 0; i < game.count; i++) {
        sum += ((const Position *)tn_column_get(game.world, column, order[i]))->x;
    }
    double cost = nanoseconds_each(begun, game.count);
    check_positions(game.count, sum, 0);
    free(order);
    return finish(&game, 0, cost);
}

static void toggle_now(const Game *game) {
    for (uint32_t i = 0; i < game->count; i++) {
        TN_SET(game->world, game->ids[i], Extra, 1, 2, 3, 4);
    }
    bench_check(tn_test_count(game->test, TN_DESC(Extra)) == game->count, "added");
    for (uint32_t i = 0; i < game->count; i++) {
        TN_REMOVE(game->world, game->ids[i], Extra);
    }
    bench_check(tn_test_count(game->test, TN_DESC(Extra)) == 0, "removed");
}

double tenon_toggle(void *work) {
    Game game = start_populated(((Work *)work)->count, 1);
    toggle_now(&game);
    double begun = bench_nanoseconds();
    toggle_now(&game);
    return finish(&game, 0, nanoseconds_each(begun, game.count));
}

static void toggle_later(TnInstance *self, const TnBatch *batch) {
    const Game *game = batch->data;
    bool adding = batch->tick % 2;
    bench_check(tn_has(batch->world, game->ids[game->count - 1], TN_ID(Extra)) != adding,
                "toggled");
    for (uint32_t i = 0; i < game->count; i++) {
        adding ? TN_SET(batch->world, game->ids[i], Extra, 1, 2, 3, 4)
               : TN_REMOVE(batch->world, game->ids[i], Extra);
    }
    (void)self;
}

double tenon_deferred(void *work) {
    Game game = start_populated(((Work *)work)->count, 1);
    TN_ECS_SYSTEM(game.test->ecs, "toggle", .run = toggle_later, .data = &game);
    tn_test_step(game.test, 1);
    return finish(&game, 0, time_frames(&game, 2) * 2 / game.count);
}

static void count_run(TnInstance *self, const TnBatch *batch) {
    ++*(uint32_t *)batch->data;
    (void)self;
}

double tenon_overhead(void *work) {
    Game game = start_populated(FEW_ENTITIES, 2);
    uint32_t runs = 0;
    for (int i = 0; i < EMPTY_SYSTEMS; i++) {
        char name[16];
        snprintf(name, sizeof name, "empty%d", i);
        TN_ECS_SYSTEM(game.test->ecs, name, .run = count_run, .data = &runs,
                      .flags = TN_SYSTEM_SPLIT, TN_TERMS(TN_WRITE(Position), TN_READ(Velocity)));
    }
    double cost = time_frames(&game, OVERHEAD_FRAMES) / 1e3;
    bench_check(runs == EMPTY_SYSTEMS * (OVERHEAD_FRAMES + 1), "runs");
    (void)work;
    return finish(&game, 0, cost);
}

static void think(TnInstance *self, const TnBatch *batch) {
    Position *position = TN_WRITES(batch, Position);
    for (uint32_t i = 0; i < batch->count; i++) {
        think_hard(&position[i]);
    }
    (void)self;
}

static double time_thinking(const Work *work, int threads) {
    Game game = start_populated(work->count / 10, threads);
    TN_ECS_SYSTEM(game.test->ecs, "think", .run = think, .flags = TN_SYSTEM_SPLIT,
                  TN_TERMS(TN_WRITE(Position)));
    double cost = time_frames(&game, HEAVY_FRAMES) / 1e6;
    for (uint32_t i = 0; i < game.count; i++) {
        bench_check(TN_GET(game.world, game.ids[i], Position)->y == 2, "thought");
    }
    return finish(&game, 0, cost);
}

double tenon_scaling(void *work) {
    return time_thinking(work, 2);
}

double tenon_one_thread(void *work) {
    return time_thinking(work, 1);
}
