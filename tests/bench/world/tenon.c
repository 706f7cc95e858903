/* Every call goes through a slot into the ecs plugin, as a game's do. */
#include "work.h"

#include <tenon/testing.h>

TN_COMPONENT(Position, "bench.position", TN_FIELD(Position, x), TN_FIELD(Position, y));
TN_COMPONENT(Velocity, "bench.velocity", TN_FIELD(Velocity, x), TN_FIELD(Velocity, y));
TN_COMPONENT(Extra, "bench.extra", TN_FIELD(Extra, a), TN_FIELD(Extra, b), TN_FIELD(Extra, c),
             TN_FIELD(Extra, d));

typedef struct Switched {
    bool off;
    float b, c, d;
} Switched;
TN_SWITCHABLE_COMPONENT(Switched, "bench.switched", TN_FIELD(Switched, b), TN_FIELD(Switched, c),
                        TN_FIELD(Switched, d));

enum { BATCH = 256 };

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

static TnTypeId add_tag(const Game *game, int number) {
    char name[24];
    snprintf(name, sizeof name, "bench.tag%d", number);
    TnTypeDesc desc = {.size = sizeof desc, .role = TN_ROLE_COMPONENT, .name = name};
    tn_ecs_add_type(game->test->ecs, &desc, NULL);
    return (TnTypeId){tn_hash(name)};
}

double tenon_fragmented(void *work) {
    Game game = start_populated(((Work *)work)->count, 1);
    for (int tag = 0; tag < TAG_COUNT; tag++) {
        TnTypeId id = add_tag(&game, tag);
        for (uint32_t i = 0; i < game.count; i++) {
            if (i >> tag & 1) {
                tn_set(game.world, game.ids[i], id, NULL);
            }
        }
    }
    return time_moving(&game);
}

static double sum_one_by_one(const Game *game, const TnEntity *order) {
    double sum = 0;
    for (uint32_t i = 0; i < game->count; i++) {
        sum += TN_GET(game->world, order[i], Position)->x;
    }
    return sum;
}

static double sum_in_batches(const Game *game, const TnEntity *order) {
    double sum = 0;
    TnColumn column = tn_column(game->world, TN_ID(Position), TN_ACCESS_READ);
    for (uint32_t first = 0; first < game->count; first += BATCH) {
        void *found[BATCH];
        uint32_t count = game->count - first < BATCH ? game->count - first : BATCH;
        tn_column_get_many(game->world, column, order + first, count, found);
        for (uint32_t i = 0; i < count; i++) {
            sum += ((const Position *)found[i])->x;
        }
    }
    return sum;
}

static double time_getting(const Work *work, double (*add_up)(const Game *, const TnEntity *)) {
    Game game = start_populated(work->count, 1);
    TnEntity *order = calloc(game.count, sizeof *order);
    bench_check(order, "out of memory");
    for (uint32_t i = 0; i < game.count; i++) {
        order[i] = game.ids[work->shuffled[i]];
    }
    double begun = bench_nanoseconds();
    double sum = add_up(&game, order);
    double cost = nanoseconds_each(begun, game.count);
    check_positions(game.count, sum, 0);
    free(order);
    return finish(&game, 0, cost);
}

double tenon_get(void *work) {
    return time_getting(work, sum_one_by_one);
}

double tenon_get_many(void *work) {
    return time_getting(work, sum_in_batches);
}

static void switch_all(const Game *game, bool off) {
    TnColumn column = tn_column(game->world, TN_ID(Switched), TN_ACCESS_WRITE);
    for (uint32_t i = 0; i < game->count; i++) {
        *(Switched *)tn_column_get(game->world, column, game->ids[i]) = (Switched){off, 2, 3, 4};
    }
}

/* The counts that check it read every switch, and are not timed. */
double tenon_switch(void *work) {
    Game game = start_populated(((Work *)work)->count, 1);
    tn_ecs_add_type(game.test->ecs, TN_DESC(Switched), NULL);
    for (uint32_t i = 0; i < game.count; i++) {
        TN_SET(game.world, game.ids[i], Switched, .off = true);
    }
    double cost = 0;
    for (int off = 0; off < 2; off++) {
        double begun = bench_nanoseconds();
        switch_all(&game, off);
        cost += nanoseconds_each(begun, game.count);
        bench_check(TN_COUNT_OF(game.world, Switched) == (off ? 0 : game.count), "switched");
    }
    return finish(&game, 0, cost);
}

/* One system runs over the entities in each tick, so it has to keep up with their new tables. */
double tenon_churn(void *work) {
    Game game = start_populated(CHURNERS, 1);
    TnTypeId tags[CHURN_TAGS];
    for (int tag = 0; tag < CHURN_TAGS; tag++) {
        tags[tag] = add_tag(&game, tag);
    }
    TN_ECS_SYSTEM(game.test->ecs, "move", .run = move,
                  TN_TERMS(TN_WRITE(Position), TN_READ(Velocity)));
    uint64_t random = 1;
    double begun = bench_nanoseconds();
    for (int tick = 0; tick < CHURN_TICKS; tick++) {
        for (uint32_t i = 0; i < CHURNERS; i++) {
            TnTypeId tag = tags[next_churned_tag(&random)];
            tn_has(game.world, game.ids[i], tag) ? tn_remove(game.world, game.ids[i], tag)
                                                 : tn_set(game.world, game.ids[i], tag, NULL);
        }
        tn_test_step(game.test, 1);
    }
    (void)work;
    return finish(&game, CHURN_TICKS, nanoseconds_each(begun, CHURN_TICKS) / 1e3);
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
