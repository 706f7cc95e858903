/* The lights and the environment that each view sees by. */
#include "solid.h"

#define DEFAULT_RANGE 10.0F
#define WIDEST_SPOT 1.5F

static TnRenderLamp cone_of(const TnInstance *self, TnEntity entity, TnVec3 way) {
    const TnSpot *usual = TN_DESC(TnSpot)->defaults;
    const TnSpot *given = TN_GET(self->world, entity, TnSpot);
    TnSpot spot = given ? *given : *usual;
    float angle = spot.angle > 0 ? fminf(spot.angle, WIDEST_SPOT) : usual->angle;
    return (TnRenderLamp){way, tn_cos(angle * (1 - confine(spot.softness, 0, 1))),
                          .outer = tn_cos(angle)};
}

static TnShadows shadows_of(TnInstance *self, TnEntity entity, const TnLight *light) {
    const TnShadows *usual = TN_DESC(TnShadows)->defaults;
    const TnShadows *given = TN_GET(self->world, entity, TnShadows);
    bool can_cast = light->kind == TN_LIGHT_DIRECTIONAL || light->kind == TN_LIGHT_SPOT;
    if (given && !can_cast && first_warning(self, "shadows", 0)) {
        tn_log(self->host, TN_LOG_WARNING, "only a directional or a spot `light` casts `shadows`");
    }
    if (!given || !can_cast) {
        return (TnShadows){0};
    }
    return (TnShadows){given->resolution ? given->resolution : usual->resolution,
                       given->cascades ? given->cascades : usual->cascades,
                       given->distance > 0 ? fminf(given->distance, 1e6F) : usual->distance};
}

static Lamp3 shining(TnInstance *self, TnEntity entity, const TnLight *light) {
    TnMat4 stand = drawn_matrix(self, entity);
    TnVec3 way = tn_vec3_length(light->direction) > 0 ? light->direction : tn_vec3(0, 0, -1);
    way = tn_vec3_normalize(tn_mat4_direction(stand, way));
    bool is_spot = light->kind == TN_LIGHT_SPOT;
    uint32_t kind = is_spot ? TN_LIGHT_POINT : light->kind;
    return (Lamp3){{kind, color_or_white(light->color), light->intensity,
                    light->range > 0 ? light->range : DEFAULT_RANGE,
                    kind == TN_LIGHT_POINT ? tn_mat4_column(stand, 3) : way},
                   is_spot ? cone_of(self, entity, way) : (TnRenderLamp){.outer = 0},
                   shadows_of(self, entity, light)};
}

/* Returns whether the world has any light, lit or not. */
static bool gather_lights(TnInstance *self) {
    bool any = false;
    self->models.lights.count = 0;
    TN_EACH(batch, self->world, TN_READ(TnLight)) {
        const TnLight *lights = TN_READS(batch, TnLight);
        any = true;
        for (uint32_t i = 0; i < batch->count; i++) {
            if (!lights[i].hidden && lights[i].intensity > 0) {
                Lamp3 lamp = shining(self, batch->entities[i], &lights[i]);
                allocated(self, ARRAY_PUSH(self->models.lights, lamp));
            }
        }
    }
    return any;
}

/* Lights that reach everywhere come first, and then the points nearest to the camera. Returns
 * whether any of them has a cone or shadows. */
static bool choose_lights(TnInstance *self, View3 *view) {
    SortItems *items = &self->sorter.items;
    items->count = 0;
    for (uint32_t i = 0; i < self->models.lights.count; i++) {
        const TnRenderLight *light = &self->models.lights.items[i].light;
        float distance = tn_vec3_length(tn_vec3_sub(light->vector, view->eye));
        uint32_t word = light->kind == TN_LIGHT_POINT ? sort_word(distance - light->range) : 0;
        allocated(self, ARRAY_PUSH(*items, (SortItem){{word, 0, 0}, i}));
    }
    if (items->count > TN_MAX_LIGHTS) {
        allocated(self, sorter_sort(&self->sorter));
    }
    bool has_lamps = false;
    for (uint32_t i = 0; i < items->count && i < TN_MAX_LIGHTS; i++) {
        const Lamp3 *lamp = &self->models.lights.items[items->items[i].index];
        view->lights[i] = lamp->light;
        view->lamps[i] = lamp->lamp;
        view->wanted_shadows[i] = lamp->shadows;
        view->light_count++;
        has_lamps |= lamp->lamp.outer != 0 || lamp->shadows.resolution;
    }
    return has_lamps;
}

static void light_from_shoulder(View3 *view) {
    TnVec3 ahead = view->forward;
    TnVec3 way = {ahead.x + 0.4F * ahead.z, ahead.y - 0.7F, ahead.z - 0.4F * ahead.x};
    TnColor white = {255, 255, 255, 255};
    view->lights[0] = (TnRenderLight){TN_LIGHT_AMBIENT, white, .intensity = 0.15F};
    view->lights[1] =
        (TnRenderLight){TN_LIGHT_DIRECTIONAL, white, 0.85F, 0, tn_vec3_normalize(way)};
    view->light_count = 2;
}

/* The camera's own, or else the world's. */
static const TnEnvironment *find_environment(const TnInstance *self, TnEntity camera) {
    const TnEnvironment *own = TN_GET(self->world, camera, TnEnvironment);
    if (own) {
        return own;
    }
    TN_EACH(batch, self->world, TN_READ(TnEnvironment), TN_WITHOUT(TnCamera3)) {
        return TN_READS(batch, TnEnvironment);
    }
    return NULL;
}

static TnVec3 light_of(TnColor color, float strength) {
    TnVec3 squares = {(float)(color.r * color.r), (float)(color.g * color.g),
                      (float)(color.b * color.b)};
    return tn_vec3_scale(squares, strength / (255 * 255));
}

static void take_environment(View3 *view, const TnEnvironment *is) {
    TnRenderLighting *lighting = &view->lighting;
    view->has_environment = true;
    view->environment = *is;
    lighting->flags = TN_LIGHTING_PHYSICAL;
    lighting->sky =
        tn_vec3_lerp(light_of(is->sky, is->ambient), light_of(is->horizon, is->ambient), 0.5F);
    lighting->ground = light_of(is->ground, is->ambient);
    lighting->exposure = is->exposure != 0 ? is->exposure : 1;
    lighting->tone_map = is->tone_map;
    if (is->fog_end > 0) {
        lighting->fog =
            is->fog.a ? is->fog : (TnColor){is->horizon.r, is->horizon.g, is->horizon.b, 255};
        lighting->fog_start = is->fog_start;
        lighting->fog_end = is->fog_end;
    }
}

void lighting_choose(TnInstance *self) {
    Models *models = &self->models;
    bool lit = gather_lights(self);
    for (View3 *view = models->views; view < models->views + models->view_count; view++) {
        bool has_lamps = lit && choose_lights(self, view);
        if (!lit) {
            light_from_shoulder(view);
        }
        const TnEnvironment *environment = find_environment(self, view->entity);
        if ((environment || has_lamps) && features_allow(self, TN_FEATURE_SURFACES)) {
            view->lighting =
                (TnRenderLighting){sizeof view->lighting, .lamps = view->lamps, .eye = view->eye};
        }
        if (environment) {
            take_environment(view, environment);
        }
    }
}
