// Comes before mesh.glsl or surface.glsl. render_lighting.h describes the members.

struct Light {
    vec3 vector;
    float point;
    vec3 power;
    float inverse_range_square;
};

struct Lamp {
    vec3 cone;
    float cone_offset;
    uint first_shadow, shadow_count;
    float shadow_fade, unused;
};

struct Shadow {
    mat4 to_texels;
    vec2 least, most;
    vec4 texel;
};

SCENE_BINDING uniform Scene {
    mat4 to_clip;
    vec3 ambient;
    uint light_count;
    Light lights[8];
    vec3 eye;
    float exposure;
    vec3 sky;
    float fog_start;
    vec3 ground;
    float fog_scale;
    vec3 fog;
    float fog_most;
    uvec4 tone_map;
    Lamp lamps[8];
    Shadow shadows[8];
};

// Unlike normalize, it is defined for a zero vector.
vec3 unit(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-30));
}
