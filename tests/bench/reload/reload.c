/* How long a reload holds up a world of 100k entities, from the built file to the end of the next
 * frame. The peer is what it saves: a new engine, with the entities spawned again. */
#include "bench.h"

#include <tenon/testing.h>

#define FIXTURE(name) BUILD_DIR "/tests/" name ".so"

typedef struct {
    float speed;
} Narrow;
TN_COMPONENT(Narrow, "test.body", TN_FIELD(Narrow, speed));

typedef struct Game {
    TnTest *test;
    TnEntity last;
    bool migrates;
} Game;

static Game start(bool migrates) {
    Game game = {
        TN_TEST_START(.config = "stock: []\nplugins: ['" FIXTURE("mover") "']"), {0}, migrates};
    for (uint32_t left = (uint32_t)(100000 * bench_scale()); left; left--) {
        game.last = TN_SPAWN(game.test->world, TN_VALUE(Narrow, .speed = 0));
    }
    tn_test_step(game.test, 1);
    return game;
}

static void check(const Game *game) {
    const Narrow *body = TN_GET(game->test->world, game->last, Narrow);
    bench_check(body && body->speed == (float)tn_ecs_info(game->test->ecs).tick,
                "the entity's speed");
}

static double time_reload(const Game *game, const char *file) {
    double began = bench_nanoseconds();
    bench_check(tn_host_reload(game->test->host, &file, 1, NULL) == TN_OK, "the reload");
    tn_test_step(game->test, 1);
    return (bench_nanoseconds() - began) / 1e6;
}

static double reload(void *data) {
    const Game *game = data;
    double cost = time_reload(game, game->migrates ? FIXTURE("mover-wide") : FIXTURE("mover"));
    time_reload(game, FIXTURE("mover"));
    check(game);
    return cost;
}

static double restart(void *data) {
    (void)data;
    double began = bench_nanoseconds();
    Game game = start(false);
    double cost = (bench_nanoseconds() - began) / 1e6;
    check(&game);
    tn_test_stop(game.test);
    return cost;
}

int main(int argc, char **argv) {
    static const char *const rows[] = {"reload", "reload.migrate"};
    for (uint32_t i = 0; i < TN_COUNT(rows); i++) {
        if (bench_wanted(argc, argv, rows[i])) {
            Game game = start(i == 1);
            Contestant contestants[] = {{"tenon", reload, &game}, {"restart", restart, NULL}};
            bench_row(rows[i], "ms", contestants, TN_COUNT(contestants));
            tn_test_stop(game.test);
        }
    }
    return 0;
}
