/* What follows a blow or a death: a flinch, a number, sparks, a sound and a jolt of the camera. */
#include "arena.h"

/* More than this in one tick could not be told apart. */
enum { MOST_SHOWN = 8 };
#define LEAST_BLOW 1.5 /* anything less shows only as a number */
#define FLINCH_SECONDS 0.18F
#define SHAKE_DECAY 9.0F
#define EARSHOT 2400.0F

/* Heard and felt once, as the entity is spawned. Unlike a `sound`, it outlives the entity. */
typedef struct {
    TnAsset clip;
    float volume, shake;
} Bang;
TN_COMPONENT(Bang, "arena.bang", TN_FIELD(Bang, clip), TN_FIELD(Bang, volume),
             TN_FIELD(Bang, shake));

static void bang(TnGame *game, const TnWorld *world, TnEntity entity, void *component) {
    const Bang *heard = component;
    TnVec2 at = tn_scene_world_transform(game->scene, world, entity).position;
    TN_POST(world, TnPlaySound, .clip = heard->clip, .volume = heard->volume, .range = EARSHOT,
            .position = {at.x, at.y}, .pitch = tn_random_range(world, entity, 0, 0.94F, 1.06F));
    Match *match = TN_GET_RESOURCE_MUT(world, Match);
    match->shake = heard->shake > match->shake ? heard->shake : match->shake;
}

static void spawn_number(TnGame *game, const TnWorld *world, TnEntity over, TnVec2 at,
                         Number number) {
    float sideways = tn_random_range(world, over, 0, -40, 40);
    TN_SPAWN(world, TN_AT(at.x + sideways / 2, at.y), {TN_ID(Number), &number},
             TN_VALUE(Life, .seconds = 0.6F), TN_VALUE(Drift, {sideways, -60}),
             TN_VALUE(TnInState, tn_name(game->host, "main")));
}

static void show_blows(TnGame *game, const TnBatch *batch) {
    const TnWorld *world = batch->world;
    uint32_t count;
    const TnDamaged *blows = TN_MESSAGES(world, TnDamaged, &count);
    for (uint32_t i = 0; i < count; i++) {
        TnEntity target = blows[i].target;
        Actor *actor = TN_GET_MUT(world, target, Actor);
        const TnTransform *transform = TN_GET(world, target, TnTransform);
        if (!actor || !transform) {
            continue;
        }
        bool graze = blows[i].amount < LEAST_BLOW;
        actor->flinch = graze ? actor->flinch : 1;
        if (i < MOST_SHOWN) {
            TnVec2 at = transform->position;
            uint32_t color = tn_has(world, target, TN_ID(Hero)) ? 0xff5a6eff : 0xfff0c8ff;
            Number number = {(uint32_t)tn_clamp((float)blows[i].amount + 0.5F, 1, 9999),
                             tn_color(color)};
            spawn_number(game, world, target, tn_vec2(at.x, at.y - actor->height - 16), number);
            spawn_prefab(game, world, graze ? (TnAsset){0} : actor->hurt, at);
        }
    }
}

/* The dead are despawned after this phase, so they can still be looked at. */
static void bury(TnGame *game, const TnBatch *batch) {
    const TnWorld *world = batch->world;
    for (uint32_t i = 0; i < batch->count; i++) {
        const Enemy *enemy = TN_READS(batch, Enemy);
        TnVec2 at = TN_READS(batch, TnTransform)[i].position;
        spawn_prefab(game, world, TN_READS(batch, Actor)[i].death, at);
        if (enemy) {
            TN_WRITES(batch, Match)->kills++;
            if (tn_random_range(world, batch->entities[i], 0, 0, 1) < enemy[i].drop_chance) {
                spawn_prefab(game, world, enemy[i].drop, at);
            }
        }
    }
}

static void recover(TnGame *game, const TnBatch *batch) {
    (void)game;
    Actor *actor = TN_WRITES(batch, Actor);
    for (uint32_t i = 0; i < batch->count; i++) {
        actor[i].flinch = tn_clamp(actor[i].flinch - batch->dt / FLINCH_SECONDS, 0, 1);
    }
}

/* The camera decides where the pointer is in the world, so it is shaken in a tick, and only set. */
static void shake(TnGame *game, const TnBatch *batch) {
    (void)game;
    Match *match = TN_WRITES(batch, Match);
    match->shake = match->shake > 0.5F ? match->shake * (1 - SHAKE_DECAY * batch->dt) : 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        float angle = tn_random_range(batch->world, batch->entities[i], 0, 0, 2 * TN_PI);
        TN_WRITES(batch, TnCamera)[i].offset = tn_vec2_rotate(tn_vec2(match->shake, 0), angle);
    }
}

void add_feedback(TnGame *game) {
    TN_HOOK(game, Bang, TN_ON_ADD, bang);
    TN_SYSTEM(game, "arena.recover", .run = recover, TN_TERMS(TN_WRITE(Actor)));
    TN_SYSTEM(game, "arena.shake", .run = shake, TN_TERMS(TN_WRITE(TnCamera), TN_WRITE(Match)));
    TN_SYSTEM(game, "arena.blows", .run = show_blows, .phase = TN_PHASE_LATE,
              TN_TERMS(TN_READ(TnDamaged), TN_WRITE_ANY(Actor), TN_READ_ANY(TnTransform)));
    TN_SYSTEM(game, "arena.bury", .run = bury, .phase = TN_PHASE_LATE,
              TN_TERMS(TN_WITH(TnDead), TN_READ(Actor), TN_READ(TnTransform),
                       TN_READ_OPTIONAL(Enemy), TN_WRITE(Match)));
}
