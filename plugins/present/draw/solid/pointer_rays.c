/* The ray from each local player's pointer. Cameras are presentation, so it reaches ticks as input.
 */
#include "hook_order.h"
#include "solid.h"

#include <tenon/player.h>

/* The camera that follows this player, or else the first. Null if none draws on the screen. */
static const View3 *view_of(TnInstance *self, uint32_t player) {
    const Models *models = &self->models;
    const View3 *view = views3_under(self, tn_vec2(-1, -1));
    for (uint32_t i = 0; i < models->view_count; i++) {
        const TnFollowPlayer *follow = TN_GET(self->world, models->views[i].entity, TnFollowPlayer);
        view = follow && follow->number == (int32_t)player ? &models->views[i] : view;
    }
    return view;
}

static bool find_ray(TnInstance *self, uint32_t player, TnRay *ray) {
    const Mouse *mouse = &self->models.mouse;
    bool has_mouse = player == (uint32_t)__builtin_ctz(tn_input_local_players(self->input));
    if (has_mouse && mouse->is_known && !mouse->is_captured) {
        return views3_ray(self, mouse->position, ray);
    }
    *ray = views3_ray_at(view_of(self, player), tn_vec2(0, 0));
    return true;
}

static bool is_same_vector(TnVec3 a, TnVec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static void aim(TnInstance *self, TnEntity entity, const TnPointerRay *now) {
    TnPointerAim wanted = {.player = now->player};
    if (!view_of(self, now->player) || !find_ray(self, now->player, &wanted.ray) ||
        !isfinite(tn_vec3_length(tn_ray_at(wanted.ray, 1)))) {
        return;
    }
    wanted.forward = view_of(self, now->player)->forward;
    if (now->pick) {
        picking_find(self, &wanted.ray, entity, true, &wanted.picked);
    }
    if (!is_same_vector(wanted.ray.origin, now->ray.origin) ||
        !is_same_vector(wanted.ray.direction, now->ray.direction) ||
        !is_same_vector(wanted.forward, now->forward) ||
        wanted.picked.entity.id != now->picked.entity.id) {
        tn_post(self->world, TN_ID(TnPointerAim), &wanted);
    }
}

/* Mere motion is posted for every other tick, which halves a recording and what peers send. */
static TnResult post_aims(TnInstance *self, TnError *error) {
    (void)error;
    Mouse *mouse = &self->models.mouse;
    rigs_follow_mouse(self);
    uint64_t next = tn_ecs_info(self->ecs).tick / 2 + 1;
    if (!self->models.view_count || (!mouse->pressed && next == mouse->aimed_for)) {
        return TN_OK;
    }
    mouse->aimed_for = next;
    uint32_t waiting = tn_input_local_players(self->input);
    TN_EACH(batch, self->world, TN_READ(TnPointerRay)) {
        const TnPointerRay *rays = TN_READS(batch, TnPointerRay);
        for (uint32_t i = 0; i < batch->count; i++) {
            if (rays[i].player < TN_MAX_PLAYERS && (waiting >> rays[i].player & 1)) {
                waiting &= ~(1U << rays[i].player);
                aim(self, batch->entities[i], &rays[i]);
            }
        }
    }
    return TN_OK;
}

static TnResult take_aims(TnInstance *self, TnError *error) {
    (void)error;
    uint32_t count = 0;
    const TnPointerAim *aims = TN_MESSAGES(self->world, TnPointerAim, &count);
    for (uint32_t a = 0; a < count; a++) {
        TN_EACH(batch, self->world, TN_WRITE(TnPointerRay)) {
            TnPointerRay *rays = TN_WRITES(batch, TnPointerRay);
            for (uint32_t i = 0; i < batch->count; i++) {
                if (rays[i].player == aims[a].player) {
                    rays[i].ray = aims[a].ray;
                    rays[i].forward = aims[a].forward;
                    rays[i].picked = aims[a].picked;
                }
            }
        }
    }
    return TN_OK;
}

TnResult pointer_rays_setup(TnInstance *self, TnError *error) {
    TN_TRY(tn_host_hook(self->host, TN_AT_POLL, POLL_POINTER_RAYS, post_aims, error));
    return tn_host_hook(self->host, TN_AT_TICK, TICK_AIM_POINTER_RAYS, take_aims, error);
}
