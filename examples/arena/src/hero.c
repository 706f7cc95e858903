/* Turns each player's input into their hero's velocity and casts. */
#include "arena.h"

#define GRIP 18.0F /* how much of the way to the wished velocity it closes in a second */
#define PACE_WHILE_CASTING 0.55F
#define STICK_REACH 260.0F

const char *slot_action(uint32_t slot) {
    static const char *const actions[SLOTS] = {"attack", "spell_1", "spell_2", "spell_3",
                                               "spell_4"};
    return actions[slot];
}

static void join_match(TnGame *game, const TnWorld *world, TnEntity entity, void *component) {
    (void)game;
    (void)component;
    Match *match = TN_GET_RESOURCE_MUT(world, Match);
    match->hero = tn_alive(world, match->hero) ? match->hero : entity;
}

static void move(TnGame *game, const TnBatch *batch) {
    TnBody *body = TN_WRITES(batch, TnBody);
    TnAnimation *walk = TN_WRITES(batch, TnAnimation);
    for (uint32_t i = 0; i < batch->count; i++) {
        TnEntity hero = batch->entities[i];
        TnVec2 stick = tn_player_axis2(game, player_of(batch->world, hero), "move");
        float speed = (float)tn_stat_value(game->abilities, batch->world, hero, "speed");
        if (tn_cast_info(game->abilities, batch->world, hero).ability) {
            speed *= PACE_WHILE_CASTING;
        }
        body[i].velocity =
            tn_vec2_lerp(body[i].velocity, tn_vec2_scale(stick, speed), GRIP * batch->dt);
        walk[i].paused = tn_vec2_length(stick) == 0;
    }
}

static void request_cast(TnGame *game, const TnWorld *world, TnEntity hero, const char *ability,
                         TnVec2 from, TnVec2 to) {
    TnVec2 offset = tn_vec2_sub(to, from);
    float range =
        (float)tn_ability_param(game->abilities, tn_name(game->host, ability), "range", 0);
    float reach = tn_clamp(tn_vec2_length(offset), 0, range);
    TnVec2 point = tn_vec2_add(from, tn_vec2_scale(tn_vec2_normalize(offset), reach));
    tn_ability_cast(game->abilities, world, hero, ability, &(TnAim){.point = {point.x, point.y}});
}

/* A press is always requested, so that the catalog's queue can hold it. A held key repeats only
 * when it would succeed, lest it push that press out of the queue. */
static bool wants_cast(TnGame *game, const TnWorld *world, TnEntity hero, const char *ability,
                       uint32_t slot) {
    uint32_t player = player_of(world, hero);
    return tn_player_pressed(game, player, slot_action(slot)) ||
           (slot == 0 && tn_player_held(game, player, slot_action(slot)) &&
            !tn_ability_refusal(game->abilities, world, hero, ability, NULL));
}

/* A player with a gamepad and no mouse aims by the right stick, or else ahead. */
static TnVec2 aim_of(const TnGame *game, uint32_t player, TnVec2 at, TnVec2 facing) {
    TnVec2 pointer = tn_player_pointer(game, player);
    TnVec2 way = tn_player_axis2(game, player, "aim");
    if (tn_vec2_length(way) == 0 && (player == 0 || tn_vec2_length(pointer) > 0)) {
        return pointer;
    }
    way = tn_vec2_length(way) > 0 ? way : tn_player_axis2(game, player, "move");
    return tn_vec2_add(at, tn_vec2_scale(tn_vec2_length(way) > 0 ? way : facing, STICK_REACH));
}

static void cast(TnGame *game, const TnBatch *batch) {
    const TnTransform *transform = TN_READS(batch, TnTransform);
    Actor *actor = TN_WRITES(batch, Actor);
    for (uint32_t i = 0; i < batch->count; i++) {
        TnEntity hero = batch->entities[i];
        TnVec2 pointer =
            aim_of(game, player_of(batch->world, hero), transform[i].position, actor[i].facing);
        TnVec2 offset = tn_vec2_sub(pointer, transform[i].position);
        if (tn_vec2_length(offset) > 1) {
            actor[i].facing = tn_vec2_normalize(offset);
        }
        for (uint32_t slot = SLOTS; slot-- > 0;) {
            const char *ability = tn_ability_at(game->abilities, batch->world, hero, slot);
            if (ability && wants_cast(game, batch->world, hero, ability, slot)) {
                request_cast(game, batch->world, hero, ability, transform[i].position, pointer);
            }
        }
    }
}

void add_hero(TnGame *game) {
    TN_HOOK(game, Hero, TN_ON_ADD, join_match);
    TN_SYSTEM(
        game, "arena.move", .run = move,
        TN_TERMS(TN_WITH(Hero), TN_READ_ANY(TnPlayer), TN_WRITE(TnBody), TN_WRITE(TnAnimation)));
    TN_SYSTEM(
        game, "arena.cast", .run = cast,
        TN_TERMS(TN_WITH(Hero), TN_READ(TnTransform), TN_WRITE(Actor), TN_READ_ANY(TnPlayer)));
}
