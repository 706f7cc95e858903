/* Finding casters by where they stand.
 *
 * The first search of a step lists the casters by their x. Each search then reads only the strip of
 * that list which its shape spans. */
#include "field.h"

#include <math.h>

/* Orders floats as whole numbers do. */
static uint64_t sort_key(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | UINT32_C(0x80000000);
}

static bool list_batch(const Moment *moment, const TnBatch *batch) {
    Crowd *crowd = &moment->abilities->crowd;
    const TnWorld *world = moment->world;
    const CasterState *states = TN_READS(batch, CasterState);
    for (uint32_t i = 0; i < batch->count; i++) {
        TnEntity entity = batch->entities[i];
        Member member = {entity, states[i].order, side_of(world, entity),
                         position_of(world, entity), radius_of(world, entity)};
        bool stands = isfinite(member.position.x) && isfinite(member.position.y);
        if (!stands || tn_has(world, entity, TN_ID(TnDead))) {
            continue;
        }
        crowd->largest_radius = fmaxf(crowd->largest_radius, member.radius);
        if (!ARRAY_PUSH(crowd->members, member) ||
            !turns_add(&crowd->by_x, sort_key(member.position.x), crowd->members.count - 1)) {
            return false;
        }
    }
    return true;
}

static Crowd *listed_crowd(const Moment *moment) {
    Crowd *crowd = &moment->abilities->crowd;
    if (!crowd->listed) {
        crowd->listed = true;
        crowd->members.count = crowd->by_x.count = 0;
        crowd->largest_radius = 0;
        TN_EACH(batch, moment->world, TN_READ(CasterState), TN_WITH(TnTransform)) {
            moment_has_memory(moment, list_batch(moment, batch));
        }
        turns_sort(&crowd->by_x);
    }
    crowd->found.count = 0;
    return crowd;
}

static const Member *member_at(const Crowd *crowd, uint32_t place) {
    return &crowd->members.items[crowd->by_x.items[place].index];
}

static uint32_t first_from(const Crowd *crowd, float x) {
    uint32_t low = 0;
    for (uint32_t high = crowd->by_x.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (member_at(crowd, middle)->position.x < x) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Every shape is a line from `origin`, swollen by `radius`, and perhaps cut to a cone. */
typedef struct Shape {
    TnVec2 origin, direction;
    float length, radius;
    float least_cosine; /* of the angle off `direction`; -1 for no cone */
} Shape;

/* Gives how far from the origin the member is first met, or a negative number if it is not. */
static float meet(const Shape *shape, const Member *member) {
    TnVec2 offset = tn_vec2_sub(member->position, shape->origin);
    float along = tn_vec2_dot(offset, shape->direction);
    TnVec2 nearest = tn_vec2_scale(shape->direction, tn_clamp(along, 0, shape->length));
    float distance = tn_vec2_length(offset);
    bool touches = tn_vec2_length(tn_vec2_sub(offset, nearest)) <= shape->radius + member->radius;
    bool in_cone = shape->least_cosine <= -1 || along >= shape->least_cosine * distance;
    return touches && in_cone ? distance : -1;
}

/* Nearest first, and of two that are as near, the earlier caster. */
static Crowd *find(const Moment *moment, const Seeker *seeker, const Shape *shape) {
    Crowd *crowd = listed_crowd(moment);
    float end = shape->origin.x + shape->direction.x * shape->length;
    float margin = shape->radius + crowd->largest_radius;
    float right = fmaxf(shape->origin.x, end) + margin;
    for (uint32_t place = first_from(crowd, fminf(shape->origin.x, end) - margin);
         place < crowd->by_x.count && member_at(crowd, place)->position.x <= right; place++) {
        const Member *member = member_at(crowd, place);
        bool wanted = seeker_wants(seeker, member->entity, member->side);
        float distance = wanted ? meet(shape, member) : -1;
        if (distance >= 0) {
            uint64_t key = sort_key(distance) << 32 | (uint32_t)member->order;
            moment_has_memory(moment,
                              turns_add(&crowd->found, key, crowd->by_x.items[place].index));
        }
    }
    turns_sort(&crowd->found);
    return crowd;
}

Extent extent_in(const Scope *scope, const Area *area) {
    Extent extent;
    extent.radius = size_in(scope, area->radius);
    extent.cone = size_in(scope, area->cone);
    extent.length = size_in(scope, area->length);
    extent.width = size_in(scope, area->width);
    return extent;
}

void crowd_find_in_area(const Moment *moment, const Seeker *seeker, const Area *area, Extent extent,
                        TnVec2 origin, TnVec2 direction) {
    Shape shape = {origin, direction, extent.length,
                   area->is_line ? extent.width / 2 : extent.radius,
                   extent.cone < 360 ? tn_cos(extent.cone * (TN_PI / 360)) : -1};
    Crowd *crowd = find(moment, seeker, &shape);
    crowd->found.count = (uint32_t)earlier(crowd->found.count, area->most);
    ARRAY_EACH(turn, crowd->found) {
        turn->order = crowd->members.items[turn->index].order;
    }
    turns_sort(&crowd->found);
}

void crowd_find_on_way(const Moment *moment, const Seeker *seeker, TnVec2 from, TnVec2 to,
                       float radius) {
    TnVec2 way = tn_vec2_sub(to, from);
    find(moment, seeker, &(Shape){from, tn_vec2_normalize(way), tn_vec2_length(way), radius, -1});
}

typedef struct Nearest {
    const Seeker *seeker;
    TnVec2 origin;
    float distance;
    const Member *member;
} Nearest;

/* False once this member, and so all beyond it, are too far in x alone. */
static bool consider(Nearest *nearest, const Member *member) {
    TnVec2 offset = tn_vec2_sub(member->position, nearest->origin);
    float distance = tn_vec2_length(offset);
    bool wins_tie = !nearest->member || member->order < nearest->member->order;
    bool is_nearer = distance < nearest->distance || (distance == nearest->distance && wins_tie);
    if (is_nearer && seeker_wants(nearest->seeker, member->entity, member->side)) {
        nearest->distance = distance;
        nearest->member = member;
    }
    return fabsf(offset.x) <= nearest->distance;
}

TnEntity crowd_nearest(const Moment *moment, const Seeker *seeker, TnVec2 origin, float sight) {
    const Crowd *crowd = listed_crowd(moment);
    Nearest nearest = {seeker, origin, sight, NULL};
    uint32_t right = first_from(crowd, origin.x);
    uint32_t left = right;
    while (left > 0 || right < crowd->by_x.count) {
        if (left > 0) {
            left = consider(&nearest, member_at(crowd, left - 1)) ? left - 1 : 0;
        }
        if (right < crowd->by_x.count) {
            right = consider(&nearest, member_at(crowd, right)) ? right + 1 : crowd->by_x.count;
        }
    }
    return nearest.member ? nearest.member->entity : (TnEntity){0};
}

/* A landing only queues what it sets off, so it starts no search of its own. */
void crowd_land(const Moment *moment, Names effects, TnEntity source, const Cause *cause) {
    const Crowd *crowd = &moment->abilities->crowd;
    for (uint32_t i = 0; i < crowd->found.count; i++) {
        Caster target = caster_of(moment, crowd_found(crowd, i)->entity);
        if (target.state) {
            effects_land(&target, effects, source, cause);
        }
    }
}
