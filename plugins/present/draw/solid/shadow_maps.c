/* Where a view's shadow maps lie, in the world and on their sheet. */
#include "solid.h"

enum {
    MOST_CASCADES = 4,
    MOST_RESOLUTION = 2048,
    LEAST_RESOLUTION = 64,
    MAPS_IN_A_ROW = 2,
    BORDER_TEXELS = 6
};

static View3 looking_along(TnVec3 way) {
    TnVec3 up = fabsf(way.y) > 0.99F ? tn_vec3(0, 0, -1) : tn_vec3(0, 1, 0);
    View3 light = {.forward = way, .right = tn_vec3_normalize(tn_vec3_cross(way, up))};
    light.up = tn_vec3_cross(light.right, way);
    return light;
}

/* Between even steps and even ratios, which would spend too much on what is very near. */
static float cascade_end(const View3 *view, const TnShadows *wanted, uint32_t count,
                         uint32_t index) {
    float end = fmaxf(fminf(wanted->distance, view->far_plane), view->near_plane);
    float part = (float)index / (float)count;
    float start = fmaxf(view->near_plane, end / 32);
    float step = tn_lerp(end * part, start * powf(end / start, part), view->is_flat ? 0 : 0.7F);
    return index ? step : view->near_plane;
}

/* The sphere around a slice of the view. Its size is the same however the camera turns, so that the
 * edges of shadows do not crawl. Returns its radius. */
static float bound_slice(const View3 *view, float from, float to, TnVec3 *center) {
    float corner = tn_vec2_dot(view->half, view->half);
    float depth = view->is_flat ? (from + to) / 2 : fminf((from + to) / 2 * (1 + corner), to);
    *center = moved(view->eye, view->forward, depth);
    return sqrtf((to - depth) * (to - depth) + corner * (view->is_flat ? 1 : to * to));
}

/* How far before the eye of a flat light the nearest caster is. */
static float nearest_caster(const Models *models, const View3 *light, float radius) {
    float nearest = -radius;
    ARRAY_EACH(solid, models->solids) {
        TnVec3 way = tn_vec3_sub(solid->center, light->eye);
        float reach = light->half.x + solid->radius;
        if (batches_casts(models, solid) && fabsf(tn_vec3_dot(way, light->right)) < reach &&
            fabsf(tn_vec3_dot(way, light->up)) < reach) {
            nearest = fminf(nearest, tn_vec3_dot(way, light->forward) - solid->radius);
        }
    }
    return fmaxf(nearest, -1000 * radius);
}

static TnRenderShadow cascade(const Models *models, const View3 *view, TnVec3 way, float from,
                              float to, float side) {
    View3 light = looking_along(way);
    TnVec3 center;
    float radius = bound_slice(view, from, to, &center);
    float texel = 2 * radius / (side - 2 * BORDER_TEXELS);
    /* It moves by whole texels, for the same reason. */
    light.eye = moved(center, light.right, -remainderf(tn_vec3_dot(center, light.right), texel));
    light.eye = moved(light.eye, light.up, -remainderf(tn_vec3_dot(center, light.up), texel));
    light.is_flat = true;
    light.half = tn_vec2(texel * side / 2, texel * side / 2);
    light.near_plane = nearest_caster(models, &light, radius);
    light.far_plane = light.half.x;
    return (TnRenderShadow){views3_camera(&light), .texel = texel};
}

static TnRenderShadow spot_map(const TnRenderLight *light, const TnRenderLamp *lamp, float side) {
    View3 from = looking_along(lamp->direction);
    float half =
        sqrtf(1 - lamp->outer * lamp->outer) / lamp->outer * side / (side - 2 * BORDER_TEXELS);
    from.eye = light->vector;
    from.half = tn_vec2(half, half);
    from.near_plane = light->range / 200;
    from.far_plane = light->range;
    return (TnRenderShadow){views3_camera(&from), .texel = 2 * half / side};
}

static int32_t side_of(const TnShadows *wanted) {
    return (int32_t)confine((float)wanted->resolution, LEAST_RESOLUTION, MOST_RESOLUTION);
}

static void add_map(TnInstance *self, View3 *view, TnRenderShadow shadow, int32_t side) {
    uint32_t index = view->lighting.shadow_count++;
    const TnPixelRect *last = &view->shadows[index ? index - 1 : 0].viewport;
    shadow.viewport = index % MAPS_IN_A_ROW
                          ? (TnPixelRect){last->x + last->width, last->y, side, side}
                          : (TnPixelRect){0, view->shadows_height, side, side};
    view->shadows[index] = shadow;
    view->casters[index] = batches_of_casters(self, view, &shadow.camera_3d);
    int32_t right = shadow.viewport.x + side;
    int32_t bottom = shadow.viewport.y + side;
    view->shadows_width = right > view->shadows_width ? right : view->shadows_width;
    view->shadows_height = bottom > view->shadows_height ? bottom : view->shadows_height;
}

static void plan_light(TnInstance *self, View3 *view, uint32_t index) {
    const TnShadows *wanted = &view->wanted_shadows[index];
    const TnRenderLight *light = &view->lights[index];
    TnRenderLamp *lamp = &view->lamps[index];
    bool is_sun = light->kind == TN_LIGHT_DIRECTIONAL;
    uint32_t count = is_sun ? (uint32_t)confine((float)wanted->cascades, 1, MOST_CASCADES) : 1;
    if (view->lighting.shadow_count + count > TN_MAX_SHADOWS) {
        if (first_warning(self, "shadow maps", 0)) {
            tn_log(self->host, TN_LOG_WARNING,
                   "a view has at most %d shadow maps, one for each spot and each cascade; some "
                   "lights cast no shadows",
                   TN_MAX_SHADOWS);
        }
        return;
    }
    lamp->first_shadow = view->lighting.shadow_count;
    lamp->shadow_count = count;
    lamp->shadow_reach = is_sun ? wanted->distance : 0;
    float side = (float)side_of(wanted);
    for (uint32_t i = 0; i < count; i++) {
        float from = cascade_end(view, wanted, count, i);
        float to = cascade_end(view, wanted, count, i + 1);
        add_map(self, view,
                is_sun ? cascade(&self->models, view, light->vector, from, to, side)
                       : spot_map(light, lamp, side),
                side_of(wanted));
    }
}

void shadow_maps_plan(TnInstance *self, View3 *view) {
    view->lighting.shadows = view->shadows;
    for (uint32_t i = 0; i < view->light_count && view->lighting.size; i++) {
        if (view->wanted_shadows[i].resolution) {
            plan_light(self, view, i);
        }
    }
}
