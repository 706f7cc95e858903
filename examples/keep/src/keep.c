/* The keep's controls and goblins. Walking, animation and the camera need no C: see prefabs/. */
#include <tenon/game.h>

static const float hero_speed = 4, goblin_speed = 2.5F, wall_height = 1.6F;

typedef struct {
    TnAsset scene;
} Level;
TN_COMPONENT(Level, "keep.level", TN_FIELD(Level, scene));

TN_TAG(Hero, "keep.hero");

typedef struct {
    float sight; /* it gives chase once the hero is this near */
} Goblin;
TN_COMPONENT(Goblin, "keep.goblin", TN_FIELD(Goblin, sight));

/* The hero walks to the pointer while its button is held, and casts at what it is over. */
static void command(TnGame *game, const TnBatch *batch) {
    for (uint32_t i = 0; i < batch->count; i++) {
        const TnPointerRay *pointer = TN_READS(batch, TnPointerRay) + i;
        TnPathFollower *walker = TN_WRITES(batch, TnPathFollower) + i;
        TnVec3 point;
        if (!tn_ray_to_ground(pointer->ray, 0, &point)) {
            continue;
        }
        if (tn_action_held(game, "walk") || tn_action_pressed(game, "walk")) {
            walker->goal = tn_vec2(point.x, point.z);
            walker->speed = hero_speed;
        }
        if (tn_action_pressed(game, "bolt") &&
            tn_has(batch->world, pointer->picked.entity, TN_ID(Goblin))) {
            tn_ability_cast(game->abilities, batch->world, batch->entities[i], "bolt",
                            &(TnAim){.target = pointer->picked.entity});
        }
    }
}

static void hunt(TnGame *game, const TnBatch *batch) {
    TnEntity hero = tn_scene_find(game->scene, batch->world, (TnEntity){0}, "hero");
    const TnTransform *prey = TN_GET(batch->world, hero, TnTransform);
    for (uint32_t i = 0; prey && i < batch->count; i++) {
        TnPathFollower *walker = TN_WRITES(batch, TnPathFollower) + i;
        TnVec2 way = tn_vec2_sub(prey->position, TN_READS(batch, TnTransform)[i].position);
        if (tn_vec2_length(way) < TN_READS(batch, Goblin)[i].sight) {
            walker->target = hero;
            walker->speed = goblin_speed;
        }
        if (tn_vec2_length(way) < 1.5F) {
            tn_ability_cast(game->abilities, batch->world, batch->entities[i], "bite",
                            &(TnAim){.target = hero});
        }
    }
}

/* The legs follow the speed, and each cast swings the upper body. */
static void animate(TnGame *game, const TnBatch *batch) {
    uint32_t count;
    const TnCastAccepted *casts = TN_MESSAGES(batch->world, TnCastAccepted, &count);
    for (uint32_t i = 0; i < batch->count; i++) {
        TnAnimator *legs = TN_WRITES(batch, TnAnimator) + i;
        float speed = tn_vec2_length(TN_READS(batch, TnBody)[i].velocity);
        legs->parameter = tn_lerp(legs->parameter, speed, 0.25F);
        for (const TnCastAccepted *cast = casts; count && cast < casts + count; cast++) {
            const TnTransform3 *target = TN_GET(batch->world, cast->aim.target, TnTransform3);
            if (cast->caster.id == batch->entities[i].id && target) {
                TN_WRITES(batch, TnAnimatorLayer)[i].clip = tn_name(game->host, "Strike");
                tn_burst3(batch->world, tn_asset(game->assets, "effects/sparks.yaml"),
                          tn_vec3_add(target->position, tn_vec3(0, 1, 0)));
            }
        }
    }
}

static void judge(TnGame *game, const TnBatch *batch) {
    for (uint32_t i = 0; i < batch->count; i++) {
        if (tn_has(batch->world, batch->entities[i], TN_ID(TnDead))) {
            tn_state_push(game, batch->world, "lost");
        } else if (TN_COUNT_OF(batch->world, Goblin) == 0) {
            tn_state_push(game, batch->world, "won");
        }
    }
}

/* The grid that stops bodies and steers paths is also what is drawn. */
static void draw_walls(TnGame *game, const TnBatch *batch) {
    TnModel stone = {.image = tn_asset(game->assets, "art/wall.png")};
    for (uint32_t i = 0; i < batch->count; i++) {
        const TnTileCollider *grid = TN_READS(batch, TnTileCollider) + i;
        TnVec3 size = {grid->cell_size.x, wall_height, grid->cell_size.y};
        TnVec3 at = tn_vec3_scale(size, 0.5F);
        for (const char *cell = tn_string_text(batch->world, grid->cells); *cell; cell++) {
            if (*cell == '#') {
                tn_draw3_model(game->draw, &stone, tn_mat4_compose(at, tn_quat_identity(), size));
            }
            at.x = *cell == '\n' ? size.x / 2 : at.x + size.x;
            at.z += *cell == '\n' ? size.z : 0;
        }
    }
}

static void spawn_level(TnGame *game, const TnWorld *world) {
    TN_EACH(batch, world, TN_READ(Level)) {
        TN_SPAWN(world, TN_VALUE(TnPrefab, TN_READS(batch, Level)->scene),
                 TN_VALUE(TnInState, tn_name(game->host, "play")));
    }
}

static void setup(TnGame *game) {
    TN_REGISTER(game, Level);
    TN_STATE(game, "play", .start = spawn_level);
    TN_SYSTEM(game, "keep.command", .run = command,
              TN_TERMS(TN_WITH(Hero), TN_READ(TnPointerRay), TN_WRITE(TnPathFollower)));
    TN_SYSTEM(game, "keep.hunt", .run = hunt,
              TN_TERMS(TN_READ(Goblin), TN_READ(TnTransform), TN_READ_ANY(TnTransform),
                       TN_READ_ANY(TnNamed), TN_WRITE(TnPathFollower)));
    TN_SYSTEM(game, "keep.animate", .run = animate, .phase = TN_PHASE_LATE,
              TN_TERMS(TN_READ(TnBody), TN_WRITE(TnAnimator), TN_WRITE(TnAnimatorLayer),
                       TN_READ(TnCastAccepted), TN_READ_ANY(TnTransform3)));
    TN_SYSTEM(game, "keep.judge", .run = judge, .phase = TN_PHASE_LATE, TN_TERMS(TN_WITH(Hero)));
    TN_SYSTEM(game, "keep.walls", .run = draw_walls, .stage = TN_STAGE_RENDER, .set = TN_CORE,
              TN_TERMS(TN_READ(TnTileCollider)));
}

TN_GAME("keep", .setup = setup);
