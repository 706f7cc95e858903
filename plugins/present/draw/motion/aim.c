#include "aim.h"

#include "../draw_plugin.h"

static TnTransform transform_at(const TnInstance *self, TnEntity entity, Moment moment) {
    const TnTransform *local = TN_GET(self->world, entity, TnTransform);
    if (!local || moment == AT_LAST_TICK) {
        return tn_scene_world_transform(self->scene, self->world, entity);
    }
    TnTransform drawn;
    tn_scene_drawn_transforms(self->scene, &entity, local, TN_GET(self->world, entity, TnParent), 1,
                              &drawn);
    return drawn;
}

static float usable_zoom(float zoom) {
    return zoom > 0 ? confine(zoom, 1e-6F, 1e6F) : 1;
}

/* The middle of the entities of the players in `mask`. False if there are none. */
static bool middle_of_players(const TnInstance *self, uint32_t mask, Moment moment,
                              TnVec2 *middle) {
    TnVec2 sum = {0, 0};
    uint32_t count = 0;
    TN_EACH(batch, self->world, TN_READ(TnPlayer), TN_WITH(TnTransform)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            uint32_t number = TN_READS(batch, TnPlayer)[i].number;
            if (number < TN_MAX_PLAYERS && (mask >> number & 1)) {
                sum = tn_vec2_add(sum, transform_at(self, batch->entities[i], moment).position);
                count++;
            }
        }
    }
    *middle = count ? tn_vec2_scale(sum, 1 / (float)count) : sum;
    return count > 0;
}

/* While the local players have no entity, it shows the others. */
static bool point_of_player(const TnInstance *self, int32_t number, Moment moment, TnVec2 *point) {
    if (number >= 0) {
        return number < TN_MAX_PLAYERS && middle_of_players(self, 1U << number, moment, point);
    }
    return middle_of_players(self, tn_input_local_players(self->input), moment, point) ||
           middle_of_players(self, UINT32_MAX, moment, point);
}

/* A camera whose target is gone stays where it last saw it. */
static TnVec2 followed_point(const TnInstance *self, const Lens *lens, Moment moment) {
    const TnCamera *camera = lens->camera;
    const TnFollowPlayer *player = TN_GET(self->world, lens->entity, TnFollowPlayer);
    TnVec2 point;
    if (player && point_of_player(self, player->number, moment, &point)) {
        return tn_vec2_add(point, camera->offset);
    }
    bool following = camera->follow.id && tn_alive(self->world, camera->follow);
    if ((player || camera->follow.id) && !following && camera->placed) {
        return camera->center;
    }
    TnTransform target = transform_at(self, following ? camera->follow : lens->entity, moment);
    return tn_vec2_add(target.position, camera->offset);
}

typedef struct Corners {
    TnVec2 low, high;
} Corners;

/* Around the living targets, along the axes of a camera that is turned by `rotation`. With none,
 * `low` lies beyond `high`. */
static Corners around_targets(const TnInstance *self, const TnFraming *framing, float rotation,
                              Moment moment) {
    uint32_t count = 0;
    const TnEntity *targets = TN_LIST_ITEMS(self->world, framing->targets, TnEntity, &count);
    Corners box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < count; i++) {
        if (tn_alive(self->world, targets[i])) {
            TnVec2 at = tn_vec2_rotate(transform_at(self, targets[i], moment).position, -rotation);
            box.low = tn_vec2(fminf(box.low.x, at.x), fminf(box.low.y, at.y));
            box.high = tn_vec2(fmaxf(box.high.x, at.x), fmaxf(box.high.y, at.y));
        }
    }
    return box;
}

/* `aim` has the camera's own zoom, which is the closest that it comes. */
static Aim framed(const TnInstance *self, const Lens *lens, const TnFraming *framing, Aim aim,
                  Moment moment) {
    const TnCamera *camera = lens->camera;
    Corners box = around_targets(self, framing, aim.rotation, moment);
    if (!(box.low.x <= box.high.x && box.low.y <= box.high.y)) {
        bool stays = camera->placed && framing->zoom > 0;
        return stays ? (Aim){camera->center, aim.rotation, usable_zoom(framing->zoom)} : aim;
    }
    TnVec2 middle = tn_vec2_rotate(tn_vec2_lerp(box.low, box.high, 0.5F), aim.rotation);
    TnVec2 offset = tn_vec2_rotate(camera->offset, -aim.rotation);
    float margin = fmaxf(framing->margin, 0);
    float width = box.high.x - box.low.x + 2 * (margin + fabsf(offset.x));
    float height = box.high.y - box.low.y + 2 * (margin + fabsf(offset.y));
    float fitting = fmaxf(fminf(lens->size.x / width, lens->size.y / height), framing->min_zoom);
    return (Aim){tn_vec2_add(middle, camera->offset), aim.rotation,
                 usable_zoom(fminf(aim.zoom, fitting))};
}

Aim aim_wanted(const TnInstance *self, const Lens *lens, Moment moment) {
    Aim aim = {followed_point(self, lens, moment),
               transform_at(self, lens->entity, moment).rotation, usable_zoom(lens->camera->zoom)};
    const TnFraming *framing = TN_GET(self->world, lens->entity, TnFraming);
    return framing ? framed(self, lens, framing, aim, moment) : aim;
}

Aim aim_smoothed(const TnInstance *self, const Lens *lens, Moment moment) {
    const TnCamera *camera = lens->camera;
    Aim aim = aim_wanted(self, lens, moment);
    if (!camera->placed || !(camera->smoothing > 0)) {
        return aim;
    }
    float alpha = (float)tn_time(self->host)->alpha;
    bool drawn = moment == AS_DRAWN;
    aim.center = drawn ? tn_vec2_lerp(camera->last_center, camera->center, alpha) : camera->center;
    const TnFraming *framing = TN_GET(self->world, lens->entity, TnFraming);
    if (framing && framing->zoom > 0) {
        aim.zoom =
            usable_zoom(drawn ? tn_lerp(framing->last_zoom, framing->zoom, alpha) : framing->zoom);
    }
    return aim;
}

void aim_glide(const TnInstance *self, TnCamera *camera, TnFraming *framing, Aim wanted) {
    bool gliding =
        camera->placed && camera->smoothing > 0 && isfinite(camera->center.x + camera->center.y);
    float step = (float)tn_time(self->host)->tick_seconds;
    float kept = gliding ? tn_exp(-step / camera->smoothing) : 0;
    camera->last_center = gliding ? camera->center : wanted.center;
    camera->center = gliding ? tn_vec2_lerp(wanted.center, camera->center, kept) : wanted.center;
    camera->placed = true;
    if (framing) {
        framing->last_zoom =
            gliding && framing->zoom > 0 ? usable_zoom(framing->zoom) : wanted.zoom;
        framing->zoom = tn_lerp(wanted.zoom, framing->last_zoom, kept);
    }
}
