/* The keep's controls and inventory. The rules of the fight are all in abilities.yaml, and walking,
 * animation and the camera need no C either: see prefabs/. */
#include <tenon/game.h>
#include <tenon/slots.h>

static const float wall_height = 1.6F, aiming_distance = 10;

typedef struct {
    TnAsset scene;
} Level;
TN_COMPONENT(Level, "keep.level", TN_FIELD(Level, scene));

TN_TAG(Hero, "keep.hero");
TN_TAG(Goblin, "keep.goblin");

/* Each item is the name of the effect that it has when it is worn. */
typedef struct {
    TnName weapon, armor, ring, talent;
    TnList bag;
} Gear;
TN_COMPONENT(Gear, "keep.gear", TN_FIELD(Gear, weapon), TN_FIELD(Gear, armor), TN_FIELD(Gear, ring),
             TN_FIELD(Gear, talent), TN_LIST_FIELD(Gear, bag, TnName));

/* The hero follows the keys or the stick, or else walks to the pointer while its button is held. */
static void walk(TnGame *game, const TnBatch *batch) {
    TnVec2 keys = tn_action_axis2(game, "move");
    bool points = tn_action_held(game, "walk") || tn_action_pressed(game, "walk");
    for (uint32_t i = 0; i < batch->count; i++) {
        TnEntity hero = batch->entities[i];
        const TnPointerRay *pointer = TN_READS(batch, TnPointerRay) + i;
        TnPathFollower *walker = TN_WRITES(batch, TnPathFollower) + i;
        TnVec2 at = TN_READS(batch, TnTransform)[i].position;
        TnVec3 point;
        bool is_busy = tn_cast_info(game->abilities, batch->world, hero).ability ||
                       tn_effect_info(game->abilities, batch->world, hero, "dashing").stacks;
        if (is_busy || walker->speed == 0) {
            walker->goal = at;
        } else if (tn_vec2_length(keys) > 0) {
            TnVec2 ahead = tn_vec2_normalize(tn_vec2(pointer->forward.x, pointer->forward.z));
            TnVec2 way = tn_vec2_sub(tn_vec2_scale(tn_vec2(-ahead.y, ahead.x), keys.x),
                                     tn_vec2_scale(ahead, keys.y));
            walker->goal = tn_vec2_add(at, tn_vec2_scale(tn_vec2_normalize(way), 0.3F));
        } else if (points && tn_ray_to_ground(pointer->ray, 0, &point)) {
            walker->goal = tn_vec2(point.x, point.z);
        }
        walker->speed = (float)tn_stat_value(game->abilities, batch->world, hero, "speed");
    }
}

static TnEntity nearest_goblin(const TnWorld *world, TnVec2 from) {
    TnEntity nearest = {0};
    float least = aiming_distance;
    TN_EACH(goblins, world, TN_WITH(Goblin), TN_READ(TnTransform)) {
        for (uint32_t i = 0; i < goblins->count; i++) {
            TnVec2 way = tn_vec2_sub(TN_READS(goblins, TnTransform)[i].position, from);
            if (tn_vec2_length(way) < least) {
                least = tn_vec2_length(way);
                nearest = goblins->entities[i];
            }
        }
    }
    return nearest;
}

/* A spell goes at the goblin under the pointer, or else at the nearest, so a finger and a gamepad
 * need not aim. With no target, as for the dash, it goes the way that the hero faces. */
static void cast(TnGame *game, const TnBatch *batch) {
    static const char *const spells[] = {"bolt", "beam", "cloud", "shield", "summon"};
    for (uint32_t i = 0; i < batch->count; i++) {
        TnEntity hero = batch->entities[i];
        TnAim aim = {.target = TN_READS(batch, TnPointerRay)[i].picked.entity};
        if (!tn_has(batch->world, aim.target, TN_ID(Goblin))) {
            aim.target = nearest_goblin(batch->world, TN_READS(batch, TnTransform)[i].position);
        }
        for (uint32_t spell = 0; spell < TN_COUNT(spells); spell++) {
            if (tn_action_pressed(game, spells[spell])) {
                tn_ability_cast(game->abilities, batch->world, hero, spells[spell], &aim);
            }
        }
        if (tn_action_pressed(game, "dash")) {
            tn_ability_cancel(game->abilities, batch->world, hero);
            tn_ability_cast(game->abilities, batch->world, hero, "dash", NULL);
        }
    }
}

static void change(TnGame *game, const TnWorld *world, TnEntity hero, TnName from, TnName to) {
    if (from.id && from.id != to.id) {
        tn_effect_remove(game->abilities, world, hero, tn_name_text(game->host, from));
    }
    if (to.id && from.id != to.id) {
        tn_effect_apply(game->abilities, world, hero, tn_name_text(game->host, to), hero);
    }
}

static void equip(TnGame *game, const TnBatch *batch) {
    uint32_t count;
    const TnSlotDropped *drops = TN_MESSAGES(batch->world, TnSlotDropped, &count);
    for (uint32_t i = 0; i < count; i++) {
        TnEntity hero = drops[i].from.entity;
        const Gear *gear = TN_GET(batch->world, hero, Gear);
        Gear before = gear ? *gear : (Gear){0};
        if (gear && tn_slots_swap(batch->world, TN_DESC(Gear), &drops[i])) {
            change(game, batch->world, hero, before.weapon, gear->weapon);
            change(game, batch->world, hero, before.armor, gear->armor);
            change(game, batch->world, hero, before.ring, gear->ring);
            change(game, batch->world, hero, before.talent, gear->talent);
        }
    }
}

/* The legs follow the speed. Each cast swings the upper body, and turns it to the target. */
static void animate(TnGame *game, const TnBatch *batch) {
    uint32_t count;
    const TnCastAccepted *casts = TN_MESSAGES(batch->world, TnCastAccepted, &count);
    for (uint32_t i = 0; i < batch->count; i++) {
        TnAnimator *legs = TN_WRITES(batch, TnAnimator) + i;
        float speed = tn_vec2_length(TN_READS(batch, TnBody)[i].velocity);
        legs->parameter = tn_lerp(legs->parameter, tn_clamp(speed, 0, 4), 0.25F);
        for (uint32_t j = 0; j < count; j++) {
            const TnTransform *target = TN_GET(batch->world, casts[j].aim.target, TnTransform);
            if (casts[j].caster.id == batch->entities[i].id && target) {
                TnVec2 way =
                    tn_vec2_sub(target->position, TN_READS(batch, TnTransform)[i].position);
                TN_WRITES(batch, TnAnimatorLayer)[i].clip = tn_name(game->host, "Strike");
                TN_WRITES(batch, TnTransform3)
                [i].rotation = tn_quat_axis_angle(tn_vec3(0, 1, 0), tn_atan2(way.x, way.y));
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

/* `tenon sim` does not start this state, so its fights are never judged. */
static void add_play_systems(TnGame *game, const char *set) {
    TN_SYSTEM(game, "keep.judge", .run = judge, .set = set, TN_TERMS(TN_WITH(Hero)));
}

static void setup(TnGame *game) {
    TN_REGISTER(game, Level);
    TN_REGISTER(game, Goblin);
    TN_STATE(game, "play", .start = spawn_level, .systems = add_play_systems);
    TN_SYSTEM(game, "keep.walk", .run = walk,
              TN_TERMS(TN_READ(TnPointerRay), TN_READ(TnTransform), TN_WRITE(TnPathFollower)));
    TN_SYSTEM(game, "keep.cast", .run = cast,
              TN_TERMS(TN_READ(TnPointerRay), TN_READ(TnTransform), TN_READ_ANY(TnTransform)));
    TN_SYSTEM(game, "keep.equip", .run = equip,
              TN_TERMS(TN_READ(TnSlotDropped), TN_WRITE_ANY(Gear)));
    TN_SYSTEM(game, "keep.animate", .run = animate, .phase = TN_PHASE_LATE,
              TN_TERMS(TN_READ(TnBody), TN_READ(TnTransform), TN_WRITE(TnAnimator),
                       TN_WRITE(TnAnimatorLayer), TN_WRITE(TnTransform3), TN_READ(TnCastAccepted),
                       TN_READ_ANY(TnTransform)));
    TN_SYSTEM(game, "keep.walls", .run = draw_walls, .stage = TN_STAGE_RENDER, .set = TN_CORE,
              TN_TERMS(TN_READ(TnTileCollider)));
}

TN_GAME("keep", .setup = setup);
