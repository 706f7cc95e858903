/* Spawns the prefab that the book gives for each cast, whoever cast it. No ability is named here:
 * what a spell does follows from its prefab's components (see hits.c). */
#include "arena.h"

/* The entity goes as soon as its caster stops casting. */
TN_TAG(Windup, "arena.windup");

void spawn_spell(const TnGame *game, const TnWorld *world, TnAsset prefab, TnVec2 at, Cast cast) {
    if (prefab.id) {
        TN_SPAWN(world, TN_VALUE(TnPrefab, prefab), TN_AT(at.x, at.y),
                 TN_VALUE(TnInState, tn_name(game->host, "main")), {TN_ID(Cast), &cast});
    }
}

/* A spell leaves the way its caster faces now, so a channel can be swept about. */
static void conjure_all(TnGame *game, const TnWorld *world, TnTypeId message) {
    uint32_t count;
    const TnCastFact *facts = tn_messages(world, message, &count);
    for (uint32_t i = 0; i < count; i++) {
        const Actor *actor = TN_GET(world, facts[i].caster, Actor);
        const TnTransform *transform = TN_GET(world, facts[i].caster, TnTransform);
        if (!actor || !transform) {
            continue;
        }
        Spell spell = find_spell(world, facts[i].ability);
        Cast cast = {facts[i].caster, actor->facing, {facts[i].aim.point.x, facts[i].aim.point.y}};
        spawn_spell(game, world,
                    message.id == TN_ID(TnCastStarted).id ? spell.windup : spell.release,
                    spell.at_aim ? cast.point : transform->position, cast);
    }
}

static void conjure(TnGame *game, const TnBatch *batch) {
    conjure_all(game, batch->world, TN_ID(TnCastStarted));
    conjure_all(game, batch->world, TN_ID(TnCastAccepted));
    conjure_all(game, batch->world, TN_ID(TnChannelPulsed));
}

static void end_windups(TnGame *game, const TnBatch *batch) {
    const Cast *cast = TN_READS(batch, Cast);
    for (uint32_t i = 0; i < batch->count; i++) {
        if (!tn_cast_info(game->abilities, batch->world, cast[i].caster).ability) {
            tn_despawn(batch->world, batch->entities[i]);
        }
    }
}

void add_spells(TnGame *game) {
    TN_SYSTEM(game, "arena.conjure", .run = conjure, .phase = TN_PHASE_LATE,
              TN_TERMS(TN_READ(TnCastStarted), TN_READ(TnCastAccepted), TN_READ(TnChannelPulsed),
                       TN_READ_ANY(Book), TN_READ_ANY(Actor), TN_READ_ANY(TnTransform)));
    TN_SYSTEM(game, "arena.windups", .run = end_windups, .phase = TN_PHASE_LATE,
              TN_TERMS(TN_WITH(Windup), TN_READ(Cast)));
}
