/* A rollback may find that an entity was elsewhere. It is then still drawn where it was, and glides
 * to its true place within a few ticks. */
#include "hook_order.h"
#include "rollbacks.h"
#include "scene.h"

#include <tenon/time.h>

#define KEPT_EACH_TICK 0.75F

/* By then an offset is a thousandth of what it was. */
enum { TICKS_OF_GLIDING = 24, MOST_PLACES = 1 << 20 };

static Correction *find(const Corrections *all, TnEntity entity) {
    uint32_t index = (uint32_t)entity.id;
    bool is_there = index < all->places.count && all->places.items[index].entity.id == entity.id &&
                    all->places.items[index].noted == all->noted;
    return is_there ? &all->places.items[index] : NULL;
}

TnVec3 correction_of(const TnInstance *self, TnEntity entity, float lag) {
    const Correction *place = find(&self->corrections, entity);
    return place ? tn_vec3_scale(place->offset, tn_lerp(1, 1 / KEPT_EACH_TICK, lag)) : (TnVec3){0};
}

/* An id that was given out after the world that came back may now be another entity's. */
static void correct(Corrections *all, TnEntity entity, TnVec3 position) {
    Correction *place = find(all, entity);
    TnVec3 error = place ? tn_vec3_sub(place->position, position) : (TnVec3){0};
    float length = tn_vec3_length(error);
    if (place && place->since <= all->came_back_to && length > 0 && length < 1e30F) {
        place->offset = tn_vec3_add(place->offset, error);
        all->gliding = TICKS_OF_GLIDING;
    }
}

static void note(Corrections *all, TnEntity entity, TnVec3 position) {
    uint32_t index = (uint32_t)entity.id;
    if (index >= MOST_PLACES || !ARRAY_RESERVE(all->places, index + 1)) {
        return;
    }
    while (all->places.count <= index) {
        all->places.items[all->places.count++] = (Correction){0};
    }
    Correction *place = find(all, entity);
    TnVec3 offset = place && all->gliding ? place->offset : (TnVec3){0};
    uint64_t since = place ? place->since : all->tick;
    all->places.items[index] =
        (Correction){entity, since, all->noted + 1, position, tn_vec3_scale(offset, all->decay)};
}

static void each_position(TnInstance *self, void (*visit)(Corrections *, TnEntity, TnVec3)) {
    TN_EACH(batch, self->world, TN_READ(TnTransform), TN_WITHOUT(TnGround)) {
        for (uint32_t i = 0; i < batch->count && !entity_is_presentation(batch->entities[i]); i++) {
            TnVec2 at = TN_READS(batch, TnTransform)[i].position;
            visit(&self->corrections, batch->entities[i], (TnVec3){at.x, at.y, 0});
        }
    }
    TN_EACH(batch, self->world, TN_READ(TnTransform3), TN_READ_OPTIONAL(TnTransform),
            TN_READ_OPTIONAL(TnGround)) {
        if (TN_READS(batch, TnTransform) && !TN_READS(batch, TnGround)) {
            continue;
        }
        for (uint32_t i = 0; i < batch->count && !entity_is_presentation(batch->entities[i]); i++) {
            visit(&self->corrections, batch->entities[i],
                  TN_READS(batch, TnTransform3)[i].position);
        }
    }
}

/* One that jumped in a tick which is new to this peer must be seen to jump. */
static void forget_teleported(TnInstance *self) {
    uint32_t count = 0;
    const TnTeleport *teleports = TN_MESSAGES(self->world, TnTeleport, &count);
    for (uint32_t i = 0; i < count; i++) {
        Correction *place = find(&self->corrections, teleports[i].entity);
        if (place) {
            place->entity.id = 0;
        }
    }
}

static TnResult follow_tick(TnInstance *self, TnError *error) {
    (void)error;
    Corrections *all = &self->corrections;
    TnEcsInfo info = tn_ecs_info(self->ecs);
    if (!info.first_open_tick || all->loads != world_loads(self->ecs)) {
        all->loads = world_loads(self->ecs);
        all->places.count = all->gliding = 0;
        return TN_OK;
    }
    if (all->rollbacks != info.rollbacks) {
        all->rollbacks = info.rollbacks;
        all->came_back_to = info.tick - 1;
    }
    forget_teleported(self);
    if (info.tick < info.repeated_until) {
        return TN_OK;
    }
    bool is_new = info.tick > info.repeated_until;
    if (!is_new) {
        each_position(self, correct);
    }
    all->gliding -= is_new && all->gliding;
    all->decay = is_new ? KEPT_EACH_TICK : 1;
    all->tick = info.tick;
    each_position(self, note);
    all->noted++;
    return TN_OK;
}

TnResult corrections_setup(TnInstance *self, TnError *error) {
    return tn_host_hook(self->host, TN_AT_TICK, TICK_TIDY_HIERARCHY, follow_tick, error);
}
