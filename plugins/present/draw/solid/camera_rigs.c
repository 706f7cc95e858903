/* 3D cameras that follow, chase or orbit an entity, or look through its eyes. */
#include "solid.h"

#include <tenon/player.h>

#define USUAL_SENSITIVITY 0.004F
#define STICK_RADIANS_EACH_SECOND 3.0F
#define STEEPEST_PITCH 1.55F
#define ZOOM_EACH_NOTCH 0.88F

static void follow_event(Mouse *mouse, const TnEvent *event) {
    bool is_button = event->key >= TN_MOUSE_LEFT && event->key <= TN_MOUSE_FORWARD;
    bool is_key = event->kind == TN_EVENT_KEY_DOWN || event->kind == TN_EVENT_KEY_UP;
    if (event->kind == TN_EVENT_POINTER || (is_key && is_button)) {
        TnVec2 way =
            mouse->is_known ? tn_vec2_sub(event->position, mouse->position) : tn_vec2(0, 0);
        mouse->way = tn_vec2_add(mouse->way, way);
        mouse->position = event->position;
        mouse->is_known = true;
    }
    if (is_key && event->key == TN_MOUSE_RIGHT) {
        mouse->is_dragged = event->kind == TN_EVENT_KEY_DOWN;
    }
    mouse->pressed |= event->kind == TN_EVENT_KEY_DOWN || event->kind == TN_EVENT_ACTION_DOWN;
    mouse->wheel += event->kind == TN_EVENT_WHEEL ? event->value.y : 0;
}

void rigs_follow_mouse(TnInstance *self) {
    Mouse *mouse = &self->models.mouse;
    uint32_t count = 0;
    const TnEvent *events = tn_input_events(self->input, &count);
    mouse->way = tn_vec2(0, 0);
    mouse->wheel = 0;
    mouse->pressed = false;
    /* The pointer jumps as it is captured or let go. */
    mouse->is_known &= mouse->was_captured == mouse->is_captured;
    mouse->was_captured = mouse->is_captured;
    for (uint32_t i = 0; i < count; i++) {
        follow_event(mouse, &events[i]);
    }
}

static TnEntity entity_of_players(const TnInstance *self, uint32_t mask) {
    TN_EACH(batch, self->world, TN_READ(TnPlayer), TN_WITH(TnTransform3)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            uint32_t number = TN_READS(batch, TnPlayer)[i].number;
            if (number < TN_MAX_PLAYERS && (mask >> number & 1)) {
                return batch->entities[i];
            }
        }
    }
    return (TnEntity){0};
}

TnEntity rigs_target(const TnInstance *self, TnEntity camera) {
    const TnFollowPlayer *player = TN_GET(self->world, camera, TnFollowPlayer);
    const TnCameraRig *rig = TN_GET(self->world, camera, TnCameraRig);
    if (!player) {
        return rig ? rig->target : (TnEntity){0};
    }
    if (player->number >= 0) {
        return entity_of_players(self, player->number < TN_MAX_PLAYERS ? 1U << player->number : 0);
    }
    TnEntity own = entity_of_players(self, tn_input_local_players(self->input));
    return own.id ? own : entity_of_players(self, UINT32_MAX);
}

static void turn_by_input(const TnInstance *self, TnEntity camera, TnCameraRig *rig,
                          float seconds) {
    const Mouse *mouse = &self->models.mouse;
    const TnFollowPlayer *player = TN_GET(self->world, camera, TnFollowPlayer);
    uint32_t first_local =
        (uint32_t)__builtin_ctz(tn_input_local_players(self->input) | 1U << TN_MAX_PLAYERS);
    uint32_t number = player && player->number >= 0 ? (uint32_t)player->number : first_local;
    bool has_mouse = number == first_local && seconds > 0;
    if (has_mouse && rig->max_distance > 0) {
        rig->distance = confine(rig->distance * powf(ZOOM_EACH_NOTCH, mouse->wheel),
                                rig->min_distance, rig->max_distance);
    }
    if (rig->kind != TN_RIG_ORBIT && rig->kind != TN_RIG_FIRST_PERSON) {
        return;
    }
    TnVec2 turn = {0, 0};
    if (has_mouse && (mouse->is_captured || mouse->is_dragged)) {
        turn =
            tn_vec2_scale(mouse->way, rig->sensitivity != 0 ? rig->sensitivity : USUAL_SENSITIVITY);
    }
    if (rig->axis.id) {
        TnVec2 stick =
            tn_input_player_axis(self->input, number, tn_name_text(self->host, rig->axis));
        turn = tn_vec2_add(turn, tn_vec2_scale(stick, STICK_RADIANS_EACH_SECOND * seconds));
    }
    rig->yaw = remainderf(rig->yaw - turn.x, 2 * TN_PI);
    rig->pitch = confine(rig->pitch + turn.y, -STEEPEST_PITCH, STEEPEST_PITCH);
}

/* A rig whose target is gone stays where it last saw it. */
static void glide(const TnInstance *self, TnEntity target, TnCameraRig *rig, float seconds) {
    bool is_there = target.id && tn_alive(self->world, target);
    if (target.id && !is_there) {
        return;
    }
    TnMat4 stand = is_there ? drawn_matrix(self, target) : tn_mat4_identity();
    TnVec3 front = tn_mat4_column(stand, 2);
    float heading = rig->kind == TN_RIG_CHASE ? tn_atan2(-front.x, -front.z) : 0;
    bool jumps = !rig->placed || !(rig->smoothing > 0) ||
                 !isfinite(tn_vec3_length(rig->center) + rig->heading);
    float share = jumps ? 1 : 1 - tn_exp(-seconds / rig->smoothing);
    TnVec3 wanted = tn_vec3_add(tn_mat4_column(stand, 3), rig->offset);
    rig->center = jumps ? wanted : tn_vec3_lerp(rig->center, wanted, share);
    rig->heading =
        jumps ? heading : rig->heading + remainderf(heading - rig->heading, 2 * TN_PI) * share;
    rig->placed = true;
}

void rigs_move(TnInstance *self, float seconds) {
    TN_EACH(batch, self->world, TN_WRITE(TnCameraRig), TN_WRITE(TnPlace3)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            TnCameraRig *rig = &TN_WRITES(batch, TnCameraRig)[i];
            turn_by_input(self, batch->entities[i], rig, seconds);
            glide(self, rigs_target(self, batch->entities[i]), rig, seconds);
            TnQuat rotation =
                tn_quat_mul(tn_quat_axis_angle(tn_vec3(0, 1, 0), rig->yaw + rig->heading),
                            tn_quat_axis_angle(tn_vec3(1, 0, 0), -rig->pitch));
            float distance = rig->kind == TN_RIG_FIRST_PERSON ? 0 : rig->distance;
            TnVec3 eye = moved(rig->center, tn_vec3_rotate(tn_vec3(0, 0, 1), rotation), distance);
            TN_WRITES(batch, TnPlace3)[i] = (TnPlace3){eye, rotation, {1, 1, 1}, .absolute = true};
        }
    }
}
