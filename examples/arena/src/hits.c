/* The ways in which a spell reaches its targets: it flies, covers an area or moves its caster. */
#include "arena.h"

enum { MOST_TARGETS = 256 };

/* What a hit does. An entity with a collider delivers it to the first that it touches, and goes. */
typedef struct {
    TnName effects[2];
    TnAsset impact; /* a prefab, spawned where it touched or a leap ended */
    float push;     /* the speed at which a body of mass 1 is knocked back */
} Payload;
TN_COMPONENT(Payload, "arena.payload", TN_ARRAY_FIELD(Payload, effects), TN_FIELD(Payload, impact),
             TN_FIELD(Payload, push));

typedef struct {
    float speed;
    bool turns; /* its sprite points the way it flies */
} Missile;
TN_COMPONENT(Missile, "arena.missile", TN_FIELD(Missile, speed), TN_FIELD(Missile, turns));

/* Takes the caster to the point aimed at, or to the first wall on the way. */
TN_TAG(Leap, "arena.leap");

static void deliver(TnGame *game, const TnWorld *world, const Payload *payload, TnEntity source,
                    TnEntity target, TnVec2 away) {
    TnBody *body = TN_GET_MUT(world, target, TnBody);
    if (!body) {
        return; /* a wall */
    }
    float push = payload->push / (body->mass > 0 ? body->mass : 1);
    body->velocity = tn_vec2_add(body->velocity, tn_vec2_scale(away, push));
    for (uint32_t i = 0; i < TN_COUNT(payload->effects) && payload->effects[i].id; i++) {
        tn_effect_apply(game->abilities, world, target,
                        tn_name_text(game->host, payload->effects[i]), source);
    }
}

static void launch(TnGame *game, const TnBatch *batch) {
    (void)game;
    const Life *life = TN_READS(batch, Life);
    const Cast *cast = TN_READS(batch, Cast);
    const Missile *missile = TN_READS(batch, Missile);
    TnProjectile *projectile = TN_WRITES(batch, TnProjectile);
    TnTransform *transform = TN_WRITES(batch, TnTransform);
    for (uint32_t i = 0; i < batch->count; i++) {
        if (life[i].age == 0) {
            TnVec2 direction = cast[i].direction;
            projectile[i].velocity = tn_vec2_scale(direction, missile[i].speed);
            transform[i].rotation = missile[i].turns ? tn_atan2(direction.y, direction.x) : 0;
        }
    }
}

static void touch(TnGame *game, const TnBatch *batch) {
    const TnWorld *world = batch->world;
    uint32_t count;
    const TnContactEnter *contacts = TN_MESSAGES(world, TnContactEnter, &count);
    for (const TnContactEnter *contact = contacts; count--; contact++) {
        const Payload *payload = TN_GET(world, contact->entity, Payload);
        const Cast *cast = TN_GET(world, contact->entity, Cast);
        if (payload) {
            deliver(game, world, payload, cast ? cast->caster : (TnEntity){0}, contact->other,
                    tn_vec2_scale(contact->normal, -1));
            spawn_prefab(game, world, payload->impact, contact->point);
            tn_despawn(world, contact->entity);
        }
    }
}

TnVec2 area_end(const TnGame *game, const Area *area, TnVec2 from, TnVec2 direction) {
    TnVec2 to = tn_vec2_add(from, tn_vec2_scale(direction, area->length));
    TnHit wall = tn_collision_cast(game->collision, TN_PROBE(.position = from, .mask = WALLS), to);
    return tn_vec2_lerp(from, to, wall.fraction);
}

/* Asks for all in the circle around the area, and keeps those that are near enough to its line. */
static void cover(TnGame *game, const TnWorld *world, const Area *area, const Payload *payload,
                  const Cast *cast, TnVec2 from) {
    TnVec2 to = area_end(game, area, from, cast->direction);
    float length = tn_vec2_length(tn_vec2_sub(to, from));
    TnEntity found[MOST_TARGETS];
    uint32_t count =
        tn_collision_overlap(game->collision,
                             TN_PROBE(.position = tn_vec2_lerp(from, to, 0.5F),
                                      .radius = length / 2 + area->radius, .mask = area->mask),
                             found, MOST_TARGETS);
    for (uint32_t i = 0; i < count && i < MOST_TARGETS; i++) {
        const TnTransform *target = TN_GET(world, found[i], TnTransform);
        const TnCollider *collider = TN_GET(world, found[i], TnCollider);
        if (!target || !collider) {
            continue;
        }
        TnVec2 offset = tn_vec2_sub(target->position, from);
        float along = tn_clamp(tn_vec2_dot(offset, cast->direction), 0, length);
        TnVec2 aside = tn_vec2_sub(offset, tn_vec2_scale(cast->direction, along));
        if (tn_vec2_length(aside) <= area->radius + collider->radius) {
            deliver(game, world, payload, cast->caster, found[i], tn_vec2_normalize(offset));
        }
    }
}

static void blast(TnGame *game, const TnBatch *batch) {
    for (uint32_t i = 0; i < batch->count; i++) {
        if (TN_READS(batch, Life)[i].age == 0) {
            cover(game, batch->world, &TN_READS(batch, Area)[i], &TN_READS(batch, Payload)[i],
                  &TN_READS(batch, Cast)[i], TN_READS(batch, TnTransform)[i].position);
        }
    }
}

static void leap(TnGame *game, const TnBatch *batch) {
    const TnWorld *world = batch->world;
    const Cast *cast = TN_READS(batch, Cast);
    for (uint32_t i = 0; i < batch->count; i++) {
        TnTransform *caster = TN_GET_MUT(world, cast[i].caster, TnTransform);
        if (TN_READS(batch, Life)[i].age > 0 || !caster) {
            continue;
        }
        TnHit wall = tn_collision_cast(
            game->collision, TN_PROBE(.position = caster->position, .radius = 8, .mask = WALLS),
            cast[i].point);
        caster->position = tn_vec2_lerp(caster->position, cast[i].point, wall.fraction);
        TN_POST(world, TnTeleport, cast[i].caster);
        spawn_prefab(game, world, TN_READS(batch, Payload)[i].impact, caster->position);
    }
}

/* Spells are spawned late in a tick. They act early in the next, while their age is still 0. */
void add_hits(TnGame *game) {
    TN_SYSTEM(game, "arena.launch", .run = launch, .flags = TN_SYSTEM_SPLIT,
              TN_TERMS(TN_READ(Missile), TN_READ(Cast), TN_READ(Life), TN_WRITE(TnProjectile),
                       TN_WRITE(TnTransform)));
    TN_SYSTEM(game, "arena.blast", .run = blast,
              TN_TERMS(TN_READ(Area), TN_READ(Payload), TN_READ(Cast), TN_READ(Life),
                       TN_READ(TnTransform), TN_READ_ANY(TnTransform), TN_READ_ANY(TnCollider),
                       TN_WRITE_ANY(TnBody)));
    TN_SYSTEM(game, "arena.leap", .run = leap,
              TN_TERMS(TN_WITH(Leap), TN_READ(Payload), TN_READ(Cast), TN_READ(Life),
                       TN_WRITE_ANY(TnTransform)));
    TN_SYSTEM(game, "arena.touch", .run = touch, .phase = TN_PHASE_LATE,
              TN_TERMS(TN_READ(TnContactEnter), TN_READ_ANY(Payload), TN_READ_ANY(Cast),
                       TN_WRITE_ANY(TnBody)));
}
