/* Casters that choose their own casts, and walk to their targets. */
#include "field.h"

#include <math.h>
#include <tenon/paths.h>
#include <tenon/time.h>

/* A summon with nothing to attack keeps this many times its reach from its owner. */
#define HEEL_REACHES 2.0F

static bool try_choice(const Caster *caster, const Choice *choice, TnEntity target) {
    const AbilityRule *rule = catalog_find(caster->moment->catalog, ABILITIES, choice->ability);
    TnAim aim = {.target = choice->at_self ? caster->entity : target};
    if (!aim.target.id || is_toggled(caster, rule) ||
        cast_refusal(caster, caster->moment->world, choice->ability, &aim, NULL).id) {
        return false;
    }
    Use use = {caster, rule, target, NULL};
    Cause cause = cause_of_use(&use);
    Scope scope = scope_of_use(&use, &cause);
    if (!condition_holds(&scope, choice->condition)) {
        return false;
    }
    cast_request(caster, choice->ability, &aim, NULL);
    return true;
}

/* A path follower finds its own way round walls. Any other goes straight. */
static void walk(const Scope *scope, const RotationRule *rotation) {
    const Moment *moment = scope->owner->moment;
    const TnWorld *world = moment->world;
    TnEntity entity = scope->owner->entity;
    const TnSpawned *spawned = TN_GET(world, entity, TnSpawned);
    TnEntity goal = scope->target.id || !spawned ? scope->target : spawned->owner;
    float reach = size_in(scope, rotation->reach) * (scope->target.id ? 1 : HEEL_REACHES);
    Heading heading = heading_of(world, entity, &(TnAim){.target = goal});
    bool is_free = is_living_caster(world, entity) && !scope->owner->state->cast.ability.id;
    float left = is_free ? fmaxf(heading.gap - reach, 0) : 0;
    float speed = left > 0 ? size_in(scope, rotation->speed) : 0;
    TnPathFollower *follower = TN_GET_MUT(world, entity, TnPathFollower);
    if (follower) {
        follower->target = heading.has_end ? goal : entity;
        follower->speed = speed;
    }
    /* A follower with no speed leaves its body's velocity as it was, so it is stopped here. */
    if ((!follower || speed == 0) && !tn_has(world, entity, TN_ID(Dash))) {
        /* It goes a little past its reach, or rounding could leave it just short for ever. */
        float rate = (float)tn_time(moment->abilities->host)->tick_rate;
        speed = fminf(speed, (left + reach / 64) * rate);
        drive(moment, entity, tn_vec2_scale(heading.direction, speed));
    }
}

static void follow(const Caster *caster, const TnAutocast *autocast) {
    const Moment *moment = caster->moment;
    const TnWorld *world = moment->world;
    const RotationRule *rotation =
        autocast->rotation.id ? rule_or_complain(moment, ROTATIONS, autocast->rotation) : NULL;
    if (!rotation) {
        return;
    }
    Scope scope = {caster, caster->entity, autocast->target, &no_cause,
                   .roll = caster->state->order};
    if (!is_living_caster(world, scope.target)) {
        Seeker seeker = {caster->entity, side_of(world, caster->entity), ENEMIES};
        scope.target = (TnEntity){0};
        scope.target = crowd_nearest(moment, &seeker, position_of(world, caster->entity),
                                     size_in(&scope, rotation->sight));
    }
    bool is_busy = caster->state->cast.ability.id || caster->state->held.ability.id;
    for (uint32_t i = 0; i < rotation->priority.count && !is_busy; i++) {
        is_busy = try_choice(caster, &rotation->priority.items[i], scope.target);
    }
    if (rotation->walks) {
        walk(&scope, rotation);
    }
}

void rotations_follow(const Moment *moment) {
    Abilities *abilities = moment->abilities;
    bool enough = true;
    abilities->due.count = abilities->turns.count = 0;
    TN_EACH(batch, moment->world, TN_WITH(TnAutocast), TN_WITH(CasterState)) {
        for (uint32_t i = 0; i < batch->count && enough; i++) {
            Caster caster = caster_of(moment, batch->entities[i]);
            enough = !caster.state ||
                     (ARRAY_PUSH(abilities->due, caster) &&
                      turns_add(&abilities->turns, caster.state->order, abilities->due.count - 1));
        }
    }
    if (!moment_has_memory(moment, enough) || !abilities->turns.count) {
        return;
    }
    turns_sort(&abilities->turns);
    /* While a query is open, nothing that a gate does can move a row. */
    TnQuery guard = tn_query_open(moment->world, &(TnTerm)TN_WITH(Wake), 1);
    ARRAY_EACH(turn, abilities->turns) {
        const Caster *caster = &abilities->due.items[turn->index];
        follow(caster, TN_GET(moment->world, caster->entity, TnAutocast));
    }
    tn_query_close(moment->world, guard);
}
