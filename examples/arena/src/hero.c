/* Turns the player's input into the hero's velocity and casts. */
#include "arena.h"

#define GRIP 18.0F /* how much of the way to the wished velocity it closes in a second */
#define PACE_WHILE_CASTING 0.55F

const char *slot_action(uint32_t slot) {
    static const char *const actions[SLOTS] = {"attack", "spell_1", "spell_2", "spell_3",
                                               "spell_4"};
    return actions[slot];
}

static void join_match(TnGame *game, const TnWorld *world, TnEntity entity, void *component) {
    (void)game;
    (void)component;
    TN_GET_RESOURCE_MUT(world, Match)->hero = entity;
}

static void move(TnGame *game, const TnBatch *batch) {
    const TnTransform *transform = TN_READS(batch, TnTransform);
    TnBody *body = TN_WRITES(batch, TnBody);
    TnAnimation *walk = TN_WRITES(batch, TnAnimation);
    TnVec2 stick = tn_action_axis2(game, "move");
    for (uint32_t i = 0; i < batch->count; i++) {
        TnEntity hero = batch->entities[i];
        float speed = (float)tn_stat_value(game->abilities, batch->world, hero, "speed");
        if (tn_cast_info(game->abilities, batch->world, hero).ability) {
            speed *= PACE_WHILE_CASTING;
        }
        body[i].velocity =
            tn_vec2_lerp(body[i].velocity, tn_vec2_scale(stick, speed), GRIP * batch->dt);
        walk[i].paused = tn_vec2_length(stick) == 0;
        TN_WRITES(batch, Match)->hero_at = transform[i].position;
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
    return tn_action_pressed(game, slot_action(slot)) ||
           (slot == 0 && tn_action_held(game, slot_action(slot)) &&
            !tn_ability_refusal(game->abilities, world, hero, ability, NULL));
}

static void cast(TnGame *game, const TnBatch *batch) {
    const TnTransform *transform = TN_READS(batch, TnTransform);
    Actor *actor = TN_WRITES(batch, Actor);
    TnVec2 pointer = tn_input_pointer(game->input, TN_POINTER_WORLD);
    for (uint32_t i = 0; i < batch->count; i++) {
        TnEntity hero = batch->entities[i];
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
    TN_SYSTEM(game, "arena.move", .run = move,
              TN_TERMS(TN_WITH(Hero), TN_READ(TnTransform), TN_WRITE(TnBody), TN_WRITE(TnAnimation),
                       TN_WRITE(Match)));
    TN_SYSTEM(game, "arena.cast", .run = cast,
              TN_TERMS(TN_WITH(Hero), TN_READ(TnTransform), TN_WRITE(Actor)));
}
