/* flecs by its fast paths: ecs_new_w_table with ecs_get_mut, and cached queries. */
#include "work.h"

#define FLECS_NDEBUG
#include <flecs.h>

typedef struct Game {
    ecs_world_t *world;
    ecs_entity_t position, velocity, extra;
    ecs_table_t *table;
    ecs_entity_t *ids;
    uint32_t count;
} Game;

static ecs_entity_t add_type(ecs_world_t *world, ecs_size_t size) {
    return ecs_component(world, {.type = {.size = size, .alignment = sizeof(float)}});
}

/* Only the schedule's rows need more than the bare world. */
static Game start(uint32_t count, bool with_pipeline) {
    const ecs_build_info_t *build = ecs_get_build_info();
    bench_check(!build->debug && !build->sanitize,
                "flecs has its checks on; build it with -O2 -DNDEBUG");
    Game game = {with_pipeline ? ecs_init() : ecs_mini(), .count = count};
    game.ids = calloc(count, sizeof *game.ids);
    bench_check(game.ids, "out of memory");
    game.position = add_type(game.world, sizeof(Position));
    game.velocity = add_type(game.world, sizeof(Velocity));
    game.extra = add_type(game.world, sizeof(Extra));
    game.table = ecs_table_add_id(game.world, ecs_table_add_id(game.world, NULL, game.position),
                                  game.velocity);
    return game;
}

static void populate(const Game *game) {
    for (uint32_t i = 0; i < game->count; i++) {
        ecs_entity_t entity = game->ids[i] = ecs_new_w_table(game->world, game->table);
        *(Position *)ecs_get_mut_id(game->world, entity, game->position) =
            (Position){start_of(i), 0};
        *(Velocity *)ecs_get_mut_id(game->world, entity, game->velocity) = (Velocity){2, 4};
    }
}

static Game start_populated(uint32_t count, bool with_pipeline) {
    Game game = start(count, with_pipeline);
    populate(&game);
    return game;
}

static void depopulate(const Game *game) {
    for (uint32_t i = 0; i < game->count; i++) {
        ecs_delete(game->world, game->ids[i]);
    }
}

static const Position *position_of(const Game *game, ecs_entity_t entity) {
    return ecs_get_id(game->world, entity, game->position);
}

static double finish(Game *game, double moved, double cost) {
    double sum = 0;
    for (uint32_t i = 0; i < game->count; i++) {
        sum += position_of(game, game->ids[i])->x;
    }
    check_positions(game->count, sum, moved);
    free(game->ids);
    ecs_fini(game->world);
    return cost;
}

double peer_flecs_spawn(void *work) {
    Game game = start_populated(((Work *)work)->count, false);
    depopulate(&game);
    double begun = bench_nanoseconds();
    populate(&game);
    return finish(&game, 0, nanoseconds_each(begun, game.count));
}

/* All in one call, from arrays that are filled beforehand. Tenon has no such call. */
double peer_flecs_bulk_spawn(void *work) {
    Game game = start_populated(((Work *)work)->count, false);
    depopulate(&game);
    Position *positions = calloc(game.count, sizeof *positions);
    Velocity *velocities = calloc(game.count, sizeof *velocities);
    bench_check(positions && velocities, "out of memory");
    for (uint32_t i = 0; i < game.count; i++) {
        positions[i] = (Position){start_of(i), 0};
        velocities[i] = (Velocity){2, 4};
    }
    double begun = bench_nanoseconds();
    const ecs_entity_t *ids =
        ecs_bulk_init(game.world, &(ecs_bulk_desc_t){.count = (int32_t)game.count,
                                                     .ids = {game.position, game.velocity},
                                                     .data = (void *[]){positions, velocities}});
    memcpy(game.ids, ids, game.count * sizeof *ids);
    double cost = nanoseconds_each(begun, game.count);
    free(positions);
    free(velocities);
    return finish(&game, 0, cost);
}

double peer_flecs_despawn(void *work) {
    Game game = start_populated(((Work *)work)->count, false);
    double begun = bench_nanoseconds();
    depopulate(&game);
    double cost = nanoseconds_each(begun, game.count);
    bench_check(ecs_count_id(game.world, game.position) == 0, "despawned");
    game.count = 0;
    return finish(&game, 0, cost);
}

double peer_flecs_memory(void *work) {
    Game game = start(((Work *)work)->count, false);
    double before = bytes_in_use();
    populate(&game);
    return finish(&game, 0, (bytes_in_use() - before) / game.count);
}

static void move_all(const Game *game, ecs_query_t *query) {
    for (ecs_iter_t it = ecs_query_iter(game->world, query); ecs_query_next(&it);) {
        Position *position = ecs_field(&it, Position, 0);
        const Velocity *velocity = ecs_field(&it, Velocity, 1);
        for (int i = 0; i < it.count; i++) {
            position[i].x += velocity[i].x * STEP;
            position[i].y += velocity[i].y * STEP;
        }
    }
}

static double time_moving(Game *game) {
    ecs_query_t *query =
        ecs_query(game->world, {.terms = {{game->position}, {game->velocity, .inout = EcsIn}},
                                .cache_kind = EcsQueryCacheAuto});
    move_all(game, query);
    double begun = bench_nanoseconds();
    for (int pass = 0; pass < PASSES; pass++) {
        move_all(game, query);
    }
    double cost = nanoseconds_each(begun, (double)game->count * PASSES);
    ecs_query_fini(query);
    return finish(game, PASSES + 1, cost);
}

double peer_flecs_iterate(void *work) {
    Game game = start_populated(((Work *)work)->count, false);
    return time_moving(&game);
}

double peer_flecs_fragmented(void *work) {
    Game game = start_populated(((Work *)work)->count, false);
    for (int tag = 0; tag < TAG_COUNT; tag++) {
        ecs_entity_t id = ecs_new_low_id(game.world);
        for (uint32_t i = 0; i < game.count; i++) {
            if (i >> tag & 1) {
                ecs_add_id(game.world, game.ids[i], id);
            }
        }
    }
    return time_moving(&game);
}

/* flecs keeps empty tables until it is told to delete them. */
double peer_flecs_churn(void *work) {
    enum { TICKS_BETWEEN_CLEANINGS = 10 };
    Game game = start_populated(CHURNERS, false);
    ecs_entity_t tags[CHURN_TAGS];
    for (int tag = 0; tag < CHURN_TAGS; tag++) {
        tags[tag] = ecs_new_low_id(game.world);
    }
    ecs_query_t *query =
        ecs_query(game.world, {.terms = {{game.position}, {game.velocity, .inout = EcsIn}},
                               .cache_kind = EcsQueryCacheAuto});
    uint64_t random = 1;
    double begun = bench_nanoseconds();
    for (int tick = 0; tick < CHURN_TICKS; tick++) {
        for (uint32_t i = 0; i < CHURNERS; i++) {
            ecs_entity_t tag = tags[next_churned_tag(&random)];
            (ecs_has_id(game.world, game.ids[i], tag) ? ecs_remove_id
                                                      : ecs_add_id)(game.world, game.ids[i], tag);
        }
        move_all(&game, query);
        if (tick % TICKS_BETWEEN_CLEANINGS == 0) {
            ecs_delete_empty_tables(game.world,
                                    &(ecs_delete_empty_tables_desc_t){.delete_generation = 1});
        }
    }
    double cost = nanoseconds_each(begun, CHURN_TICKS) / 1e3;
    ecs_query_fini(query);
    (void)work;
    return finish(&game, CHURN_TICKS, cost);
}

double peer_flecs_get(void *work) {
    const uint32_t *shuffled = ((Work *)work)->shuffled;
    Game game = start_populated(((Work *)work)->count, false);
    ecs_entity_t *order = calloc(game.count, sizeof *order);
    bench_check(order, "out of memory");
    for (uint32_t i = 0; i < game.count; i++) {
        order[i] = game.ids[shuffled[i]];
    }
    double begun = bench_nanoseconds();
    double sum = 0;
    for (uint32_t i = 0; i < game.count; i++) {
        sum += position_of(&game, order[i])->x;
    }
    double cost = nanoseconds_each(begun, game.count);
    check_positions(game.count, sum, 0);
    free(order);
    return finish(&game, 0, cost);
}

static void give_or_take(const Game *game, bool adding, bool deferred) {
    if (deferred) {
        ecs_defer_begin(game->world);
    }
    for (uint32_t i = 0; i < game->count; i++) {
        adding ? ecs_set_id(game->world, game->ids[i], game->extra, sizeof(Extra),
                            &(Extra){1, 2, 3, 4})
               : ecs_remove_id(game->world, game->ids[i], game->extra);
    }
    if (deferred) {
        ecs_defer_end(game->world);
    }
    bench_check(ecs_count_id(game->world, game->extra) == (adding ? (int)game->count : 0),
                "toggled");
}

static double time_toggling(const Work *work, bool deferred) {
    Game game = start_populated(work->count, false);
    double begun = 0;
    for (int round = 0; round < 2; round++) {
        begun = bench_nanoseconds();
        give_or_take(&game, true, deferred);
        give_or_take(&game, false, deferred);
    }
    return finish(&game, 0, nanoseconds_each(begun, game.count));
}

double peer_flecs_toggle(void *work) {
    return time_toggling(work, false);
}

double peer_flecs_deferred(void *work) {
    return time_toggling(work, true);
}

static void add_system(const Game *game, ecs_iter_action_t run, void *data, bool split) {
    ecs_entity_t entity = ecs_new_w_pair(game->world, EcsDependsOn, EcsOnUpdate);
    ecs_system(game->world, {.entity = entity,
                             .query.terms = {{game->position}, {game->velocity, .inout = EcsIn}},
                             .callback = run,
                             .ctx = data,
                             .multi_threaded = split});
}

static double time_frames(const Game *game, int threads, int frames) {
    ecs_set_threads(game->world, threads);
    ecs_progress(game->world, STEP);
    double begun = bench_nanoseconds();
    for (int frame = 0; frame < frames; frame++) {
        ecs_progress(game->world, STEP);
    }
    return nanoseconds_each(begun, frames);
}

static void count_run(ecs_iter_t *it) {
    ++*(uint32_t *)it->ctx;
}

/* Systems this small are fastest in flecs when they stay on the main thread. */
double peer_flecs_overhead(void *work) {
    Game game = start_populated(FEW_ENTITIES, true);
    uint32_t runs = 0;
    for (int i = 0; i < EMPTY_SYSTEMS; i++) {
        add_system(&game, count_run, &runs, false);
    }
    double cost = time_frames(&game, 2, OVERHEAD_FRAMES) / 1e3;
    bench_check(runs == EMPTY_SYSTEMS * (OVERHEAD_FRAMES + 1), "runs");
    (void)work;
    return finish(&game, 0, cost);
}

static void think(ecs_iter_t *it) {
    Position *position = ecs_field(it, Position, 0);
    for (int i = 0; i < it->count; i++) {
        think_hard(&position[i]);
    }
}

static double time_thinking(const Work *work, int threads) {
    Game game = start_populated(work->count / 10, true);
    add_system(&game, think, NULL, true);
    double cost = time_frames(&game, threads, HEAVY_FRAMES) / 1e6;
    for (uint32_t i = 0; i < game.count; i++) {
        bench_check(position_of(&game, game.ids[i])->y == 2, "thought");
    }
    return finish(&game, 0, cost);
}

double peer_flecs_scaling(void *work) {
    return time_thinking(work, 2);
}

double peer_flecs_one_thread(void *work) {
    return time_thinking(work, 1);
}
