/* Things that come and go. */
#include "arena.h"

void spawn_prefab(const TnGame *game, const TnWorld *world, TnAsset prefab, TnVec2 at) {
    if (prefab.id) {
        TN_SPAWN(world, TN_VALUE(TnPrefab, prefab), TN_AT(at.x, at.y),
                 TN_VALUE(TnInState, tn_name(game->host, "main")));
    }
}

static void drift(TnGame *game, const TnBatch *batch) {
    (void)game;
    const Drift *drifting = TN_READS(batch, Drift);
    TnTransform *transform = TN_WRITES(batch, TnTransform);
    for (uint32_t i = 0; i < batch->count; i++) {
        transform[i].position =
            tn_vec2_add(transform[i].position, tn_vec2_scale(drifting[i].velocity, batch->dt));
    }
}

static void age(TnGame *game, const TnBatch *batch) {
    (void)game;
    Life *life = TN_WRITES(batch, Life);
    for (uint32_t i = 0; i < batch->count; i++) {
        life[i].age += batch->dt;
        if (life[i].age >= life[i].seconds) {
            tn_despawn(batch->world, batch->entities[i]);
        }
    }
}

void add_life(TnGame *game) {
    TN_SYSTEM(game, "arena.drift", .run = drift, TN_TERMS(TN_READ(Drift), TN_WRITE(TnTransform)));
    TN_SYSTEM(game, "arena.age", .run = age, .flags = TN_SYSTEM_SPLIT, TN_TERMS(TN_WRITE(Life)));
}
