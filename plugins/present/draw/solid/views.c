/* 3D cameras, and the way between their views and the screen. */
#include "solid.h"

#define CGLM_ALL_UNALIGNED
#include <cglm/cam.h>
#include <cglm/clipspace/ortho_rh_zo.h>
#include <cglm/clipspace/persp_rh_zo.h>
#include <cglm/mat4.h>

#define DEFAULT_FOV (TN_PI / 3)
#define DEFAULT_NEAR 0.1F
#define DEFAULT_FAR 1000.0F

/* The SDK has no view or projection matrices, so cglm makes those. */
TnMat4 views3_camera(const View3 *view) {
    vec3 eye = {view->eye.x, view->eye.y, view->eye.z};
    vec3 forward = {view->forward.x, view->forward.y, view->forward.z};
    TnVec2 half = view->half;
    mat4 looking;
    mat4 projection;
    glm_look(eye, forward, (vec3){view->up.x, view->up.y, view->up.z}, looking);
    if (view->is_flat) {
        glm_ortho_rh_zo(-half.x, half.x, -half.y, half.y, view->near_plane, view->far_plane,
                        projection);
    } else {
        glm_perspective_rh_zo(2 * atanf(half.y), half.x / half.y, view->near_plane, view->far_plane,
                              projection);
    }
    glm_mat4_mul(projection, looking, projection);
    TnMat4 to_clip;
    memcpy(to_clip.m, projection, sizeof to_clip.m);
    return to_clip;
}

static void fit_lens(const TnCamera3 *camera, View3 *view) {
    float fov = camera->fov > 0 ? fminf(camera->fov, 0.99F * TN_PI) : DEFAULT_FOV;
    view->near_plane = camera->near_plane > 0 ? camera->near_plane : DEFAULT_NEAR;
    view->far_plane =
        camera->far_plane > view->near_plane ? camera->far_plane : view->near_plane + DEFAULT_FAR;
    view->is_flat = camera->orthographic > 0;
    view->half.y = view->is_flat ? camera->orthographic / 2 : tanf(fov / 2);
    view->half.x = view->half.y * ((float)view->viewport.width / (float)view->viewport.height);
}

static View3 view_through(const TnInstance *self, TnEntity entity, const TnCamera3 *camera) {
    View backdrop = targets_backdrop(self, &self->views, entity);
    View3 view = {cameras_viewport(&backdrop, camera->viewport), camera->clear, entity,
                  .target = backdrop.target};
    TnMat4 stand = drawn_matrix(self, entity);
    TnVec3 forward = tn_vec3_scale(tn_mat4_column(stand, 2), -1);
    TnVec3 up = tn_mat4_column(stand, 1);
    view.eye = tn_mat4_column(stand, 3);
    if (camera->look_at.id && tn_alive(self->world, camera->look_at)) {
        forward = tn_vec3_sub(tn_mat4_column(drawn_matrix(self, camera->look_at), 3), view.eye);
        bool vertical = forward.x == 0 && forward.z == 0;
        up = vertical ? tn_vec3(0, 0, -1) : tn_vec3(0, 1, 0);
    }
    view.forward = tn_vec3_normalize(forward);
    view.right = tn_vec3_normalize(tn_vec3_cross(view.forward, up));
    view.up = tn_vec3_cross(view.right, view.forward);
    fit_lens(camera, &view);
    view.to_clip = views3_camera(&view);
    const TnCameraRig *rig = TN_GET(self->world, entity, TnCameraRig);
    view.unseen =
        rig && rig->kind == TN_RIG_FIRST_PERSON ? rigs_target(self, entity) : (TnEntity){0};
    return view;
}

static void insert_view(TnInstance *self, int32_t *orders, int32_t order, const View3 *view) {
    Models *models = &self->models;
    if (models->view_count == MOST_CAMERAS) {
        if (first_warning(self, "3D cameras", 0)) {
            tn_log(self->host, TN_LOG_WARNING,
                   "at most %d 3D cameras are drawn; hide or remove the others", MOST_CAMERAS);
        }
        return;
    }
    uint32_t at = models->view_count++;
    for (; at > 0 && orders[at - 1] > order; at--) {
        orders[at] = orders[at - 1];
        models->views[at] = models->views[at - 1];
    }
    orders[at] = order;
    models->views[at] = *view;
}

void views3_place(TnInstance *self) {
    int32_t orders[MOST_CAMERAS] = {0};
    self->models.view_count = 0;
    TN_EACH(batch, self->world, TN_READ(TnCamera3)) {
        const TnCamera3 *cameras = TN_READS(batch, TnCamera3);
        for (uint32_t i = 0; i < batch->count; i++) {
            View3 view = view_through(self, batch->entities[i], &cameras[i]);
            if (!cameras[i].hidden && view.viewport.width > 0 && view.viewport.height > 0) {
                insert_view(self, orders, cameras[i].order, &view);
            }
        }
    }
}

static const View3 *first_on_screen(const TnInstance *self) {
    for (uint32_t i = 0; i < self->models.view_count; i++) {
        if (!self->models.views[i].target.id) {
            return &self->models.views[i];
        }
    }
    return NULL;
}

static TnVec2 to_pixel(const TnInstance *self, TnVec2 on_screen) {
    return affine_apply(&self->views.spaces[TN_SPACE_SCREEN].to_pixels, on_screen);
}

const View3 *views3_under(const TnInstance *self, TnVec2 on_screen) {
    for (uint32_t i = self->models.view_count; i-- > 0;) {
        const View3 *view = &self->models.views[i];
        if (!view->target.id &&
            rect_reaches(rect_of(view->viewport), to_pixel(self, on_screen), 0)) {
            return view;
        }
    }
    return first_on_screen(self);
}

TnRay views3_ray_at(const View3 *view, TnVec2 at) {
    TnVec3 aside =
        moved(tn_vec3_scale(view->right, at.x * view->half.x), view->up, at.y * view->half.y);
    return view->is_flat ? (TnRay){tn_vec3_add(view->eye, aside), view->forward}
                         : (TnRay){view->eye, tn_vec3_normalize(tn_vec3_add(view->forward, aside))};
}

bool views3_ray(TnInstance *self, TnVec2 on_screen, TnRay *ray) {
    const View3 *view = views3_under(self, on_screen);
    if (view) {
        TnRect area = rect_of(view->viewport);
        TnVec2 from_middle = tn_vec2_sub(to_pixel(self, on_screen), rect_center(area));
        *ray = views3_ray_at(
            view, tn_vec2(2 * from_middle.x / area.width, -2 * from_middle.y / area.height));
    }
    return view != NULL;
}

bool views3_project(TnInstance *self, const TnVec3 *point, TnVec2 *on_screen) {
    const View3 *view = first_on_screen(self);
    TnVec3 way = view ? tn_vec3_sub(*point, view->eye) : tn_vec3(0, 0, 0);
    float depth = view ? tn_vec3_dot(way, view->forward) : 0;
    if (!view || !(depth >= view->near_plane)) {
        return false;
    }
    TnRect area = rect_of(view->viewport);
    float pixels = area.height / (2 * view->half.y * (view->is_flat ? 1 : depth));
    TnVec2 aside = {tn_vec3_dot(way, view->right) * pixels, -tn_vec3_dot(way, view->up) * pixels};
    Affine to_screen = affine_invert(&self->views.spaces[TN_SPACE_SCREEN].to_pixels);
    *on_screen = affine_apply(&to_screen, tn_vec2_add(rect_center(area), aside));
    return true;
}
