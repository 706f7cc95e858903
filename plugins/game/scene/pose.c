/* Where entities are in the world, now or between two ticks.
 *
 * World transforms are worked out when asked for, so they are never stale and roots pay nothing.
 * The transforms of the previous tick are kept outside the world, in arrays by entity index. */
#include "scene.h"

#include <tenon/time.h>

/* Entities with a higher index are drawn where they are. */
enum { MAX_INDEX = 1 << 24 };

/* In place of a lag: as the last tick left it, and not as it is drawn. */
#define AS_SIMULATED (-1.0F)

static const TnTransform identity = {.scale = {1, 1}};
static const TnTransform3 identity3 = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};

static uint32_t index_of(TnEntity entity) {
    return (uint32_t)entity.id;
}

/* Makes `index` a place in one of the two arrays. False if it cannot be. */
#define COVER(array, index)                                                                        \
    ((index) < (array).count ||                                                                    \
     ((index) < MAX_INDEX && ARRAY_RESERVE(array, (index) + 1) &&                                  \
      (memset((array).items + (array).count, 0,                                                    \
              ((array).capacity - (array).count) * sizeof *(array).items),                         \
       (array).count = (array).capacity)))

/* An entity's place in one of the two arrays, or null if it has none from the last tick. */
#define RECALL(self, array, who)                                                                   \
    (index_of(who) < (self)->array.count &&                                                        \
             (self)->array.items[index_of(who)].entity.id == (who).id &&                           \
             (self)->array.items[index_of(who)].stamp == (self)->stamp                             \
         ? &(self)->array.items[index_of(who)]                                                     \
         : NULL)

static void remember_all(TnInstance *self) {
    TN_EACH(batch, self->world, TN_READ(TnTransform)) {
        const TnTransform *transforms = TN_READS(batch, TnTransform);
        for (uint32_t i = 0; i < batch->count; i++) {
            uint32_t index = index_of(batch->entities[i]);
            if (COVER(self->past, index)) {
                self->past.items[index] = (Past){batch->entities[i], self->stamp, transforms[i]};
            }
        }
    }
    TN_EACH(batch, self->world, TN_READ(TnTransform3)) {
        const TnTransform3 *transforms = TN_READS(batch, TnTransform3);
        for (uint32_t i = 0; i < batch->count; i++) {
            uint32_t index = index_of(batch->entities[i]);
            if (COVER(self->past3, index)) {
                self->past3.items[index] = (Past3){batch->entities[i], self->stamp, transforms[i]};
            }
        }
    }
}

/* Only a frame's last tick is drawn from. */
TnResult pose_remember(TnInstance *self, TnError *error) {
    (void)error;
    const TnTime *time = tn_time(self->host);
    self->frame_ticks = time->frame == self->counted_frame ? self->frame_ticks + 1 : 1;
    self->counted_frame = time->frame;
    self->restores = tn_ecs_info(self->ecs).restores;
    self->stamp++;
    if (self->frame_ticks >= time->ticks && time->alpha < 1) {
        remember_all(self);
    }
    return TN_OK;
}

TnResult pose_forget_teleported(TnInstance *self, TnError *error) {
    (void)error;
    uint32_t count = 0;
    const TnTeleport *teleports = TN_MESSAGES(self->world, TnTeleport, &count);
    for (uint32_t i = 0; i < count; i++) {
        Past *past = RECALL(self, past, teleports[i].entity);
        Past3 *past3 = RECALL(self, past3, teleports[i].entity);
        if (past) {
            past->entity.id = 0;
        }
        if (past3) {
            past3->entity.id = 0;
        }
    }
    return TN_OK;
}

/* How far back towards the previous tick this frame is drawn. */
static float lag_of(const TnInstance *self) {
    bool restored = tn_ecs_info(self->ecs).restores != self->restores;
    return restored ? 0 : 1 - (float)tn_time(self->host)->alpha;
}

/* An angle that wraps round turns the short way. */
static inline float blend_angle(float now, float before, float lag) {
    float turn = before - now;
    if (__builtin_fabsf(turn) > TN_PI) {
        turn = __builtin_remainderf(turn, 2 * TN_PI);
    }
    return now + turn * lag;
}

static inline TnTransform blend(const TnInstance *self, TnEntity entity, const TnTransform *now,
                                float lag) {
    const Past *past = lag > 0 ? RECALL(self, past, entity) : NULL;
    if (!past) {
        return *now;
    }
    const TnTransform *before = &past->transform;
    return (TnTransform){
        {tn_lerp(now->position.x, before->position.x, lag),
         tn_lerp(now->position.y, before->position.y, lag)},
        blend_angle(now->rotation, before->rotation, lag),
        /* A sprite that flips to face the other way does so at once. */
        {now->scale.x * before->scale.x < 0 ? now->scale.x
                                            : tn_lerp(now->scale.x, before->scale.x, lag),
         now->scale.y * before->scale.y < 0 ? now->scale.y
                                            : tn_lerp(now->scale.y, before->scale.y, lag)}};
}

static TnTransform corrected(const TnInstance *self, TnEntity entity, TnTransform own, float lag) {
    if (self->corrections.gliding && lag != AS_SIMULATED) {
        TnVec3 offset = correction_of(self, entity, lag);
        own.position = tn_vec2_add(own.position, tn_vec2(offset.x, offset.y));
    }
    return own;
}

static TnTransform compose(TnTransform parent, TnTransform local) {
    TnVec2 offset = {local.position.x * parent.scale.x, local.position.y * parent.scale.y};
    bool mirrored = parent.scale.x * parent.scale.y < 0;
    return (TnTransform){tn_vec2_add(parent.position, parent.rotation != 0
                                                          ? tn_vec2_rotate(offset, parent.rotation)
                                                          : offset),
                         parent.rotation + (mirrored ? -local.rotation : local.rotation),
                         {parent.scale.x * local.scale.x, parent.scale.y * local.scale.y}};
}

TnTransform pose_compose(TnTransform parent, TnTransform local) {
    return compose(parent, local);
}

/* The next parent on the way up, after `links` of them. */
static inline TnEntity next_parent(TnInstance *self, const TnWorld *world, TnEntity entity,
                                   uint32_t links) {
    TnEntity parent = hierarchy_parent(world, entity);
    if (parent.id && links == MAX_LINKS) {
        loops_warn_of_long_chain(self, entity);
        return (TnEntity){0};
    }
    return parent;
}

static TnTransform resolve(TnInstance *self, const TnWorld *world, TnEntity entity, float lag,
                           uint32_t links) {
    const TnTransform *local = TN_GET(world, entity, TnTransform);
    TnTransform own =
        local ? corrected(self, entity, blend(self, entity, local, lag), lag) : identity;
    TnEntity parent = next_parent(self, world, entity, links);
    return parent.id ? compose(resolve(self, world, parent, lag, links + 1), own) : own;
}

void pose_world_transform(TnInstance *self, const TnWorld *world, TnEntity entity,
                          TnTransform *out) {
    *out = world ? resolve(self, world, entity, AS_SIMULATED, 0) : identity;
}

void pose_drawn_transforms(TnInstance *self, const TnEntity *entities, const TnTransform *locals,
                           const TnParent *parents, uint32_t count, TnTransform *out) {
    float lag = lag_of(self);
    if (entities && locals) {
        for (uint32_t i = 0; i < count; i++) {
            out[i] = blend(self, entities[i], &locals[i], lag);
        }
        for (uint32_t i = 0; self->corrections.gliding && i < count; i++) {
            out[i] = corrected(self, entities[i], out[i], lag);
        }
    } else {
        for (uint32_t i = 0; i < count; i++) {
            out[i] = locals ? locals[i] : identity;
        }
    }
    TnEntity known = {0};
    TnTransform above = identity;
    for (uint32_t i = 0; parents && i < count; i++) {
        if (parents[i].entity.id != known.id) {
            known = parents[i].entity;
            above = known.id ? resolve(self, self->world, known, lag, 1) : identity;
        }
        out[i] = compose(above, out[i]);
    }
}

static TnMat4 blend_matrix(const TnInstance *self, TnEntity entity, TnTransform3 now, float lag) {
    const Past3 *past = lag > 0 ? RECALL(self, past3, entity) : NULL;
    if (past) {
        now.position = tn_vec3_lerp(now.position, past->transform.position, lag);
        now.rotation = tn_quat_lerp(now.rotation, past->transform.rotation, lag);
        now.scale = tn_vec3_lerp(now.scale, past->transform.scale, lag);
    }
    if (self->corrections.gliding && lag != AS_SIMULATED) {
        now.position = tn_vec3_add(now.position, correction_of(self, entity, lag));
    }
    return tn_mat4_compose(now.position, now.rotation, now.scale);
}

static TnMat4 matrix_of_place(const TnPlace3 *place) {
    return tn_mat4_compose(place->position, place->rotation, place->scale);
}

static TnMat4 resolve_matrix(TnInstance *self, const TnWorld *world, TnEntity entity, float lag,
                             uint32_t links);

/* `place` and `parent` may be null. */
static TnMat4 join(TnInstance *self, const TnWorld *world, TnMat4 own, const TnPlace3 *place,
                   TnEntity parent, float lag, uint32_t links) {
    if (place && place->absolute) {
        return matrix_of_place(place);
    }
    own = place ? tn_mat4_mul(own, matrix_of_place(place)) : own;
    return parent.id ? tn_mat4_mul(resolve_matrix(self, world, parent, lag, links + 1), own) : own;
}

static TnMat4 resolve_matrix(TnInstance *self, const TnWorld *world, TnEntity entity, float lag,
                             uint32_t links) {
    const TnTransform3 *local = TN_GET(world, entity, TnTransform3);
    const TnPlace3 *place = lag == AS_SIMULATED ? NULL : TN_GET(world, entity, TnPlace3);
    TnMat4 own = local ? blend_matrix(self, entity, *local, lag) : tn_mat4_identity();
    return join(self, world, own, place, next_parent(self, world, entity, links), lag, links);
}

void pose_world_matrix(TnInstance *self, const TnWorld *world, TnEntity entity, TnMat4 *out) {
    *out = world ? resolve_matrix(self, world, entity, AS_SIMULATED, 0) : tn_mat4_identity();
}

/* The entities are of one batch, so all have a TnPlace3 or none has. */
void pose_drawn_matrices(TnInstance *self, const TnEntity *entities, const TnTransform3 *locals,
                         const TnParent *parents, uint32_t count, TnMat4 *out) {
    float lag = lag_of(self);
    bool have_places = entities && count && tn_has(self->world, entities[0], TN_ID(TnPlace3));
    for (uint32_t i = 0; i < count; i++) {
        TnEntity entity = entities ? entities[i] : (TnEntity){0};
        out[i] = blend_matrix(self, entity, locals ? locals[i] : identity3,
                              entity.id ? lag : AS_SIMULATED);
        if (parents || have_places) {
            out[i] = join(self, self->world, out[i],
                          have_places ? TN_GET(self->world, entity, TnPlace3) : NULL,
                          parents ? parents[i].entity : (TnEntity){0}, lag, 0);
        }
    }
}
