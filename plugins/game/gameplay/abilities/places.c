/* Where entities are, whose side they are on, and how they move. The types of other plugins are
 * only looked up here: an entity lacks one whose plugin is not loaded. */
#include "field.h"

#include <math.h>
#include <tenon/collision.h>
#include <tenon/physics.h>
#include <tenon/time.h>

enum { MOST_PARENTS = 64 };

/* Its square still fits a float. */
#define LARGEST_SIZE 1e18

/* This plugin starts before `scene`, and so cannot ask it. */
TnVec2 position_of(const TnWorld *world, TnEntity entity) {
    const TnTransform *own = TN_GET(world, entity, TnTransform);
    TnVec2 position = own ? own->position : tn_vec2(0, 0);
    const TnParent *parent = TN_GET(world, entity, TnParent);
    for (uint32_t links = 0; parent && links < MOST_PARENTS; links++) {
        const TnTransform *above = TN_GET(world, parent->entity, TnTransform);
        if (above) {
            TnVec2 scaled = tn_vec2(position.x * above->scale.x, position.y * above->scale.y);
            position = tn_vec2_add(above->position, tn_vec2_rotate(scaled, above->rotation));
        }
        parent = TN_GET(world, parent->entity, TnParent);
    }
    return position;
}

float radius_of(const TnWorld *world, TnEntity entity) {
    const TnCollider *collider = TN_GET(world, entity, TnCollider);
    float radius = collider ? collider->radius + fmaxf(collider->size.x, collider->size.y) / 2 : 0;
    return radius > 0 && isfinite(radius) ? radius : 0;
}

uint64_t side_of(const TnWorld *world, TnEntity entity) {
    const TnTeam *team = TN_GET(world, entity, TnTeam);
    if (team && team->name.id) {
        return team->name.id;
    }
    const TnSpawned *spawned = TN_GET(world, entity, TnSpawned);
    return spawned ? spawned->owner.id : entity.id;
}

bool is_living_caster(const TnWorld *world, TnEntity entity) {
    return tn_has(world, entity, TN_ID(CasterState)) && !tn_has(world, entity, TN_ID(TnDead));
}

bool seeker_wants(const Seeker *seeker, TnEntity entity, uint64_t side) {
    switch (seeker->targets) {
    case ENEMIES:
        return side != seeker->side;
    case ALLIES:
        return side == seeker->side;
    case OTHERS:
        return entity.id != seeker->entity.id;
    default:
        return true;
    }
}

static bool is_zero(TnVec2 vector) {
    return vector.x == 0 && vector.y == 0;
}

/* One that stands on the ground of a 3D world is aimed in that world. */
static TnVec2 flattened(const TnGround *ground, TnVec3 vector) {
    TnVec2 flat = tn_vec2(vector.x, ground ? vector.z : vector.y);
    if (ground && ground->scale != 0) {
        flat = tn_vec2_scale(flat, 1 / ground->scale);
    }
    return isfinite(flat.x) && isfinite(flat.y) ? flat : tn_vec2(0, 0);
}

static TnVec2 facing_of(const TnWorld *world, TnEntity entity, const TnGround *ground) {
    const TnTransform3 *solid = ground ? TN_GET(world, entity, TnTransform3) : NULL;
    if (solid) {
        TnQuat q = solid->rotation;
        return tn_vec2(2 * (q.x * q.z + q.w * q.y), 1 - 2 * (q.x * q.x + q.y * q.y));
    }
    const TnTransform *flat = TN_GET(world, entity, TnTransform);
    return tn_vec2_rotate(tn_vec2(1, 0), flat ? flat->rotation : 0);
}

Heading heading_of(const TnWorld *world, TnEntity caster, const TnAim *aim) {
    const TnGround *ground = TN_GET(world, caster, TnGround);
    Heading heading = {.from = position_of(world, caster)};
    TnVec2 point = flattened(ground, aim->point);
    TnVec2 way = flattened(ground, aim->direction);
    bool has_target = tn_has(world, aim->target, TN_ID(TnTransform));
    heading.has_end = has_target || !is_zero(point);
    heading.to = heading.from;
    if (heading.has_end) {
        heading.to = has_target ? position_of(world, aim->target) : point;
        TnVec2 offset = tn_vec2_sub(heading.to, heading.from);
        heading.gap = fmaxf(tn_vec2_length(offset) - radius_of(world, aim->target), 0);
        way = is_zero(offset) ? way : offset;
    }
    heading.direction = tn_vec2_normalize(is_zero(way) ? facing_of(world, caster, ground) : way);
    return heading;
}

void drive(const Moment *moment, TnEntity entity, TnVec2 velocity) {
    const TnWorld *world = moment->world;
    TnProjectile *projectile = TN_GET_MUT(world, entity, TnProjectile);
    TnBody *body = TN_GET_MUT(world, entity, TnBody);
    TnRigidBody *rigid = TN_GET_MUT(world, entity, TnRigidBody);
    TnTransform *transform = TN_GET_MUT(world, entity, TnTransform);
    if (projectile) {
        projectile->velocity = velocity;
    } else if (body) {
        body->velocity = velocity;
    } else if (rigid) {
        rigid->velocity = velocity;
    } else if (transform) {
        float seconds = (float)tn_time(moment->abilities->host)->tick_seconds;
        transform->position = tn_vec2_add(transform->position, tn_vec2_scale(velocity, seconds));
    }
}

float size_in(const Scope *scope, Number number) {
    return (float)fmin(fmax(number_in(scope, number), 0), LARGEST_SIZE);
}
