/* A view's lights and its `lighting`, with bad values left out. The structs have the layout of the
 * GPU shaders' uniform block. */
#ifndef COMMON_RENDER_LIGHTING_H
#define COMMON_RENDER_LIGHTING_H

#include <tenon/render.h>

typedef struct RenderLight {
    TnVec3 vector; /* where a point is, or the unit vector towards a directional light */
    float point;   /* 1 for a point, 0 for a directional light */
    TnVec3 power;  /* (color / 255)^2 * intensity */
    float inverse_range_square; /* 0 for a directional light */
} RenderLight;

typedef struct RenderLights {
    TnVec3 ambient;
    uint32_t count;
    RenderLight items[TN_MAX_LIGHTS];
} RenderLights;

/* The light's share is the square of dot(cone, towards the light) + cone_offset, held within 0
 * to 1. */
typedef struct RenderLamp {
    TnVec3 cone;
    float cone_offset;
    uint32_t first_shadow, shadow_count;
    float shadow_fade; /* times the distance from the eye, it is 1 where the shadows end */
    float unused;
} RenderLamp;

typedef struct RenderShadow {
    TnMat4 to_texels; /* over w: x and y in the target, and z = 1 - depth, which is what it holds */
    TnVec2 least, most; /* between these, all the texels of a sample lie in the map */
    float texel;
    float unused[3];
} RenderShadow;

typedef struct RenderLighting {
    TnVec3 eye;
    float exposure;
    TnVec3 sky;
    float fog_start;
    TnVec3 ground;
    float fog_scale; /* 1 over the distance in which it thickens */
    TnVec3 fog;      /* from 0 to 1 */
    float fog_most;
    uint32_t tone_map, flags;
    uint32_t is_given;
    uint32_t shadow_target;          /* counted from 1; 0 if there are no shadows */
    RenderLamp lamps[TN_MAX_LIGHTS]; /* in the order of RenderLights */
    RenderShadow shadows[TN_MAX_SHADOWS];
} RenderLighting;

TnResult render_lighting_check(const TnRenderLighting *given, TnError *error);

/* Both outputs start as zeros. */
void render_lighting_read(const TnRenderFrame *frame, const TnRenderView *view,
                          RenderLights *lights, RenderLighting *lighting);

#endif
