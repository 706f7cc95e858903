#include "render_frame.h"

#include <tenon/descriptor.h>
#include <tenon/math3.h>

/* Of a shadow's filter, on each side of a sample. */
enum { FILTER_TEXELS = 2 };

TnResult render_lighting_check(const TnRenderLighting *given, TnError *error) {
    TnRenderLighting lighting;
    TN_TRY(TN_DESCRIPTOR_READ(&lighting, given, "a TnRenderLighting", error));
    bool is_unknown =
        lighting.reserved || lighting.flags > (TN_LIGHTING_PHYSICAL | TN_LIGHTING_DEPTHS);
    TN_TRY(tn_descriptor_check(is_unknown, "a TnRenderLighting", error));
    if (lighting.shadow_count && !lighting.shadows) {
        return tn_fail(error, TN_INVALID, "a view counts shadows, and points to none");
    }
    return TN_OK;
}

static float channel_power(uint8_t channel, float intensity) {
    /* The cap keeps the sum of the lights finite, and is far beyond white. */
    return (float)(channel * channel) / (255 * 255) * (intensity < 1e12F ? intensity : 1e12F);
}

static void add_light(RenderLights *lights, const TnRenderLight *light) {
    if (!(light->intensity > 0)) {
        return;
    }
    TnVec3 power = {channel_power(light->color.r, light->intensity),
                    channel_power(light->color.g, light->intensity),
                    channel_power(light->color.b, light->intensity)};
    TnVec3 at = light->vector;
    float length = tn_vec3_length(at);
    if (light->kind == TN_LIGHT_AMBIENT) {
        lights->ambient = tn_vec3_add(lights->ambient, power);
    } else if (light->kind == TN_LIGHT_POINT && isfinite(length) && light->range > 1e-12F) {
        lights->items[lights->count++] =
            (RenderLight){at, 1, power, 1 / (light->range * light->range)};
    } else if (light->kind == TN_LIGHT_DIRECTIONAL && isfinite(length) && length > 0) {
        TnVec3 towards = tn_vec3_scale(tn_vec3_normalize(at), -1);
        lights->items[lights->count++] = (RenderLight){towards, 0, power, 0};
    }
}

static TnVec3 light_of(TnVec3 given) {
    return tn_vec3(render_within(given.x, 0, RENDER_VAST), render_within(given.y, 0, RENDER_VAST),
                   render_within(given.z, 0, RENDER_VAST));
}

/* A map that does not lie within its target holds no point. */
static RenderShadow shadow_of(const TnRenderShadow *given, TnRenderTarget target) {
    TnPixelRect area = given->viewport;
    TnVec2 corner = {(float)area.x, (float)area.y};
    TnVec2 size = {(float)area.width, (float)area.height};
    RenderShadow shadow = {given->camera_3d,
                           {corner.x + FILTER_TEXELS, corner.y + FILTER_TEXELS},
                           {corner.x + size.x - FILTER_TEXELS, corner.y + size.y - FILTER_TEXELS},
                           .texel = render_within(given->texel, 0, RENDER_VAST)};
    if (area.x < 0 || area.y < 0 || corner.x + size.x > (float)target.width ||
        corner.y + size.y > (float)target.height) {
        shadow.most = shadow.least;
    }
    for (float *column = shadow.to_texels.m; column < shadow.to_texels.m + 16; column += 4) {
        column[0] = (column[3] + column[0]) * size.x / 2 + column[3] * corner.x;
        column[1] = (column[3] - column[1]) * size.y / 2 + column[3] * corner.y;
        column[2] = column[3] - column[2];
    }
    return shadow;
}

/* Returns how many there are. */
static uint32_t read_shadows(const TnRenderFrame *frame, const TnRenderView *view,
                             const TnRenderLighting *given, RenderLighting *lighting) {
    uint32_t target = render_target_find(frame, given->shadow_image);
    if (!target || target == view->target || !given->shadow_count) {
        return 0;
    }
    lighting->shadow_target = target;
    uint32_t count = given->shadow_count < TN_MAX_SHADOWS ? given->shadow_count : TN_MAX_SHADOWS;
    for (uint32_t i = 0; i < count; i++) {
        lighting->shadows[i] = shadow_of(&given->shadows[i], render_target_at(frame, target));
    }
    return count;
}

static RenderLamp lamp_of(const TnRenderLamp *given, uint32_t shadow_count) {
    RenderLamp lamp = {.cone_offset = 1};
    float length = tn_vec3_length(given->direction);
    if (length > 0 && isfinite(length)) {
        float outer = render_within(given->outer, -1, 1);
        float steepness = 1 / render_within(given->inner - outer, 1e-3F, 2);
        lamp.cone = tn_vec3_scale(tn_vec3_normalize(given->direction), -steepness);
        lamp.cone_offset = -outer * steepness;
    }
    if ((uint64_t)given->first_shadow + given->shadow_count <= shadow_count) {
        lamp.first_shadow = given->first_shadow;
        lamp.shadow_count = given->shadow_count;
        lamp.shadow_fade = given->shadow_reach > 1 / RENDER_VAST ? 1 / given->shadow_reach : 0;
    }
    return lamp;
}

static void read_air(const TnRenderLighting *given, RenderLighting *lighting) {
    lighting->is_given = 1;
    lighting->flags = given->flags;
    lighting->tone_map = given->tone_map;
    lighting->eye = isfinite(tn_vec3_length(given->eye)) ? given->eye : tn_vec3(0, 0, 0);
    lighting->exposure = render_within(given->exposure, 0, RENDER_VAST);
    lighting->sky = light_of(given->sky);
    lighting->ground = light_of(given->ground);
    lighting->fog = tn_vec3_scale(tn_vec3(given->fog.r, given->fog.g, given->fog.b), 1.0F / 255);
    lighting->fog_most = (float)given->fog.a / 255;
    lighting->fog_start = render_within(given->fog_start, -RENDER_VAST, RENDER_VAST);
    lighting->fog_scale = 1 / render_within(given->fog_end - given->fog_start, 1e-6F, RENDER_VAST);
}

void render_lighting_read(const TnRenderFrame *frame, const TnRenderView *view,
                          RenderLights *lights, RenderLighting *lighting) {
    TnRenderLighting given = {0};
    uint32_t shadow_count = 0;
    if (view->lighting) {
        TN_DESCRIPTOR_READ(&given, view->lighting, "the lighting", NULL);
        read_air(&given, lighting);
        shadow_count = read_shadows(frame, view, &given, lighting);
    }
    const TnRenderLamp plain = {0};
    for (uint32_t i = 0; i < view->light_count && i < TN_MAX_LIGHTS; i++) {
        lighting->lamps[lights->count] =
            lamp_of(given.lamps ? &given.lamps[i] : &plain, shadow_count);
        add_light(lights, &view->lights[i]);
    }
}
