/* A program that drives libtenon itself: it makes a headless engine, adds a system, drops a stone
 * for one second of game time, and reads the world.
 *
 *     cc embed.c $(pkg-config --cflags --libs tenon) */
#include <tenon/ecs.h>
#include <tenon/engine.h>

typedef struct {
    float depth, speed;
} Stone;
TN_COMPONENT(Stone, "embed.stone", TN_FIELD(Stone, depth), TN_FIELD(Stone, speed));

static void fall(TnInstance *self, const TnBatch *batch) {
    (void)self;
    Stone *stones = TN_WRITES(batch, Stone);
    for (uint32_t i = 0; i < batch->count; i++) {
        stones[i].speed += 9.8F * batch->dt;
        stones[i].depth += stones[i].speed * batch->dt;
    }
}

int main(void) {
    TnEngineDesc desc = {.size = sizeof desc,
                         .flags = TN_ENGINE_HEADLESS,
                         .config = "stock: [ecs]\n"
                                   "frames: 60\n"};
    TnEngineContext *engine;
    TnError error;
    if (tn_engine_create(&desc, &engine, &error) != TN_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    const TnEcs *ecs = tn_host_lookup(tn_engine_host(engine), TN_ECS);
    TN_ECS_SYSTEM(ecs, "embed.fall", .run = fall, TN_TERMS(TN_WRITE(Stone)));
    const TnWorld *world = tn_ecs_world(ecs);
    TnEntity stone = TN_SPAWN(world, TN_DEFAULT(Stone));

    while (tn_engine_step(engine)) {
    }
    printf("The stone fell %.2f m.\n", TN_GET(world, stone, Stone)->depth);
    return tn_engine_destroy(engine);
}
