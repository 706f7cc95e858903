/* The bridge from a 2D transform to a 3D one on the ground plane. */
#include "hook_order.h"
#include "scene.h"

#include <tenon/time.h>

#define USUAL_TURN_SPEED 12.0F

static float scale_of(const TnGround *ground) {
    return ground->scale != 0 ? ground->scale : 1;
}

static void complete(TnInstance *self, const TnWorld *world, TnEntity entity, void *component) {
    (void)self;
    const TnTransform3 *solid = TN_GET(world, entity, TnTransform3);
    if (!tn_has(world, entity, TN_ID(TnTransform))) {
        TnVec2 at = solid ? tn_vec2(solid->position.x, solid->position.z) : tn_vec2(0, 0);
        TN_SET(world, entity, TnTransform, tn_vec2_scale(at, 1 / scale_of(component)),
               .scale = {1, 1});
    }
    TN_ADD(world, entity, TnTransform3);
}

static TnQuat about_y(float radians) {
    return tn_quat_axis_angle(tn_vec3(0, 1, 0), radians);
}

/* `way` is in x and z. */
static TnQuat turned_towards(TnQuat rotation, TnVec2 way, float most) {
    TnVec3 front = tn_vec3_rotate(tn_vec3(0, 0, 1), rotation);
    float turn = tn_atan2(front.z * way.x - front.x * way.y, front.x * way.x + front.z * way.y);
    return tn_quat_normalize(tn_quat_mul(about_y(tn_clamp(turn, -most, most)), rotation));
}

static void put_all(TnInstance *self, float seconds) {
    /* Less than this is a body that rests against another. */
    const float least_way = 0.05F * seconds;
    TN_EACH(batch, self->world, TN_READ(TnGround), TN_READ(TnTransform), TN_WRITE(TnTransform3)) {
        const TnGround *grounds = TN_READS(batch, TnGround);
        const TnTransform *flats = TN_READS(batch, TnTransform);
        TnTransform3 *solids = TN_WRITES(batch, TnTransform3);
        for (uint32_t i = 0; i < batch->count; i++) {
            TnVec2 at = tn_vec2_scale(flats[i].position, scale_of(&grounds[i]));
            TnVec2 way = tn_vec2(at.x - solids[i].position.x, at.y - solids[i].position.z);
            solids[i].position.x = at.x;
            solids[i].position.z = at.y;
            if (grounds[i].turn == TN_TURN_WITH_ROTATION) {
                solids[i].rotation = about_y(-flats[i].rotation);
            } else if (grounds[i].turn == TN_TURN_WITH_MOTION && seconds > 0 &&
                       tn_vec2_length(way) > least_way) {
                float speed = grounds[i].turn_speed > 0 ? grounds[i].turn_speed : USUAL_TURN_SPEED;
                solids[i].rotation = turned_towards(solids[i].rotation, way, speed * seconds);
            }
        }
    }
}

static TnResult put_at_start(TnInstance *self, TnError *error) {
    (void)error;
    if (!tn_ecs_info(self->ecs).restores) {
        put_all(self, 0);
    }
    return TN_OK;
}

static TnResult put_after_tick(TnInstance *self, TnError *error) {
    (void)error;
    put_all(self, (float)tn_time(self->host)->tick_seconds);
    return TN_OK;
}

TnResult ground_setup(TnInstance *self, TnError *error) {
    TN_TRY(tn_ecs_add_type(self->ecs, TN_DESC(TnGround), error));
    TN_TRY(tn_ecs_add_hook(self->ecs, TN_DESC(TnGround), TN_ON_ADD, complete, error));
    TN_TRY(tn_host_hook(self->host, TN_AT_READY, READY_PUT_ON_GROUND, put_at_start, error));
    return tn_host_hook(self->host, TN_AT_TICK, TICK_PUT_ON_GROUND, put_after_tick, error);
}
