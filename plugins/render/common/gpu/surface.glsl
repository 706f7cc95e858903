// Meshes with a surface or a view's lighting, as docs/backends.md describes. The software
// renderer's paint/surface.c takes the same steps.

SURFACE_BINDING uniform Surface {
    vec4 uv_area;
    vec3 emissive;
    float metallic;
    float roughness, normal_scale, occlusion, cutoff;
    uint second_uvs, last_joint;
    float fog_share, fog_color_share;
    vec4 joint_rows[768];
};

LINK(0) PASSED vec4 uvs;
LINK(1) PASSED vec4 color;
LINK(2) PASSED vec3 position;
LINK(3) PASSED vec3 normal;

#ifdef VERTEX_STAGE

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 row_x;
layout(location = 4) in vec4 row_y;
layout(location = 5) in vec4 row_z;
layout(location = 6) in vec4 instance_color;
layout(location = 7) in vec2 vertex_second_uv;
layout(location = 8) in vec4 vertex_color;
layout(location = 9) in vec4 vertex_joints;
layout(location = 10) in vec4 vertex_weights;

invariant gl_Position;

vec4 skin_row(uvec4 rows) {
    return joint_rows[rows.x] * vertex_weights.x + joint_rows[rows.y] * vertex_weights.y +
           joint_rows[rows.z] * vertex_weights.z + joint_rows[rows.w] * vertex_weights.w;
}

void main() {
    vec4 local = vec4(vertex_position, 1.0);
    vec3 facing = vertex_normal;
    if (SKINNED) {
        uvec4 rows = min(uvec4(vertex_joints * 255.0 + 0.5), last_joint) * 3u;
        mat3x4 skin = mat3x4(skin_row(rows), skin_row(rows + 1u), skin_row(rows + 2u));
        local.xyz = local * skin;
        facing = vec4(facing, 0.0) * skin;
    }
    position = vec3(dot(row_x, local), dot(row_y, local), dot(row_z, local));
    vec4 clip = to_clip * vec4(position, 1.0);
#ifndef VULKAN
    clip.z = 2.0 * clip.z - clip.w;
#endif
    gl_Position = clip;
    normal =
        vec3(dot(cross(row_y.xyz, row_z.xyz), facing), dot(cross(row_z.xyz, row_x.xyz), facing),
             dot(cross(row_x.xyz, row_y.xyz), facing));
    uvs = (uv_area.xy + vertex_uv * uv_area.zw).xyxy;
    color = instance_color;
    if (EXTRAS) {
        float alpha = CUTOUT || BLENDED ? vertex_color.a : 1.0;
        uvs.zw = vertex_second_uv;
        color *= vec4(vertex_color.rgb * alpha, alpha);
    }
}

#else

MAP_BINDING(0) uniform sampler2D tn_image0; // metal
MAP_BINDING(1) uniform sampler2D tn_image1; // normal
MAP_BINDING(2) uniform sampler2D tn_image2; // occlusion
MAP_BINDING(3) uniform sampler2D tn_image3; // emissive
MAP_BINDING(4) uniform sampler2D tn_image4; // shadows

// A shadow map is an ordinary target, whose red, green and blue hold 1 - depth in 24 bits.
vec4 packed_depth() {
    uint bits = uint(clamp(1.0 - gl_FragCoord.z, 0.0, 1.0) * 16777215.0);
    return vec4(uvec4(bits >> 16, (bits >> 8) & 255u, bits & 255u, 255u)) / 255.0;
}

float nearness_at(ivec2 texel) {
    return dot(texelFetch(tn_image4, texel, 0).rgb,
               vec3(65536.0, 256.0, 1.0) * (255.0 / 16777215.0));
}

// The weights of a cubic B-spline.
vec4 spline(float part) {
    float rest = 1.0 - part;
    float first = rest * rest * rest / 6.0;
    float last = part * part * part / 6.0;
    float second = 2.0 / 3.0 - part * part + 3.0 * last;
    return vec4(first, second, 1.0 - first - second - last, last);
}

float filtered_light(vec3 at) {
    vec2 corner = floor(at.xy - 0.5);
    vec4 across = spline(at.x - 0.5 - corner.x);
    vec4 down = spline(at.y - 0.5 - corner.y);
    float sum = 0.0;
    for (int row = 0; row < 4; row++) {
        ivec2 left = ivec2(corner) + ivec2(-1, row - 1);
        vec4 casters = vec4(nearness_at(left), nearness_at(left + ivec2(1, 0)),
                            nearness_at(left + ivec2(2, 0)), nearness_at(left + ivec2(3, 0)));
        sum += dot(step(casters, vec4(at.z)), across) * down[row];
    }
    return sum;
}

// The point is lifted clear of its own surface, by more where the light grazes that.
float unshadowed(Lamp lamp, vec3 smooth_normal, vec3 towards, float away) {
    float cosine = dot(smooth_normal, towards);
    vec3 lift = smooth_normal * (2.5 * sqrt(max(1.0 - cosine * cosine, 0.0))) + towards;
    vec3 found = vec3(0.0);
    bool is_found = false;
    for (uint i = lamp.first_shadow; i < lamp.first_shadow + lamp.shadow_count; i++) {
        mat4 to_texels = shadows[i].to_texels;
        vec4 at = to_texels * vec4(position, 1.0);
        at += to_texels * vec4(lift * (shadows[i].texel.x * at.w), 0.0);
        vec3 place = at.xyz / at.w;
        if (!is_found && at.w > 0.0 && place.z > 0.0 &&
            all(greaterThan(place.xy, shadows[i].least)) &&
            all(lessThan(place.xy, shadows[i].most))) {
            found = place;
            is_found = true;
        }
    }
    float faded = clamp((away * lamp.shadow_fade - 0.8) * 5.0, 0.0, 1.0);
    return is_found ? mix(filtered_light(found), 1.0, faded) : 1.0;
}

vec2 uv_of(uint bit) {
    return (second_uvs & bit) != 0u ? uvs.zw : uvs.xy;
}

// The tangents are those of the triangle, from how its position and its uv change on the screen.
vec3 bent_normal(vec3 facing) {
    vec2 uv = uv_of(4u);
    vec3 bend = (texture(tn_image1, uv).rgb * 2.0 - 1.0) * vec3(normal_scale, normal_scale, 1.0);
    vec2 across = dFdx(uv);
    vec2 down = dFdy(uv);
    float turn = across.x * down.y < across.y * down.x ? -1.0 : 1.0;
    vec3 along_u = (dFdx(position) * down.y - dFdy(position) * across.y) * turn;
    vec3 along_v = (dFdy(position) * across.x - dFdx(position) * down.x) * turn;
    vec3 tangent = unit(along_u - facing * dot(facing, along_u));
    vec3 upwards = cross(facing, tangent);
    upwards *= dot(upwards, along_v) > 0.0 ? -1.0 : 1.0;
    float side = gl_FrontFacing ? 1.0 : -1.0;
    return unit((tangent * bend.x + upwards * bend.y) * side + facing * bend.z);
}

float fifth_power(float value) {
    float square = value * value;
    return square * square * value;
}

// What a point gives back of the light, under physical lighting.
struct Coat {
    vec3 diffuse, specular, glow;
    float roughness, openness;
    vec3 normal, to_eye;
};

Coat coat_of(vec3 base, vec3 facing) {
    vec2 metal = vec2(roughness, metallic);
    Coat coat = Coat(base * base, vec3(0.0), emissive, 0.0, 1.0, facing, unit(eye - position));
    if (MAPPED) {
        vec3 glow = texture(tn_image3, uv_of(16u)).rgb;
        metal *= texture(tn_image0, uv_of(2u)).gb;
        coat.normal = bent_normal(facing);
        coat.openness = mix(1.0, texture(tn_image2, uv_of(8u)).r, occlusion);
        coat.glow *= glow * glow;
    }
    coat.roughness = max(metal.x, 0.1);
    coat.specular = mix(vec3(0.04), coat.diffuse, metal.y);
    coat.diffuse *= 1.0 - metal.y;
    return coat;
}

vec3 reflected_light(Coat coat, vec3 towards, float lit) {
    vec3 halfway = unit(towards + coat.to_eye);
    float seen = max(dot(coat.normal, coat.to_eye), 1e-3);
    float aligned = max(dot(coat.normal, halfway), 0.0);
    float width = coat.roughness * coat.roughness;
    float peak = width / (aligned * aligned * (width * width - 1.0) + 1.0);
    float unmasked = 0.5 / mix(2.0 * lit * seen, lit + seen, width);
    float grazing = fifth_power(1.0 - max(dot(halfway, coat.to_eye), 0.0));
    return coat.diffuse + mix(coat.specular, vec3(1.0), grazing) * (peak * peak * unmasked);
}

vec3 reflected_ambient(Coat coat) {
    float seen = dot(coat.normal, coat.to_eye);
    float mirrored_y = 2.0 * seen * coat.normal.y - coat.to_eye.y;
    float sky_share = clamp(mirrored_y * (0.25 + 0.25 / coat.roughness) + 0.5, 0.0, 1.0);
    vec3 at_edge = max(vec3(1.0 - coat.roughness), coat.specular);
    vec3 mirror = mix(coat.specular, at_edge, fifth_power(1.0 - max(seen, 0.0)));
    return (coat.diffuse * (ambient + mix(ground, sky, coat.normal.y * 0.5 + 0.5)) +
            mirror * (ambient + mix(ground, sky, sky_share))) *
           coat.openness;
}

vec3 tone_mapped(vec3 light) {
    if (tone_map.x == 1u) {
        return light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14);
    }
    float peak = max(max(light.r, light.g), max(light.b, 0.76));
    float eased = 1.0 - 0.0576 / (peak - 0.52);
    float paled = 1.0 - 1.0 / (0.15 * (peak - eased) + 1.0);
    return tone_map.x == 0u ? mix(light * (eased / peak), vec3(eased), paled) : light;
}

vec3 lit_color(vec3 base, float away) {
    vec3 facing = unit(gl_FrontFacing ? normal : -normal);
    Coat coat = coat_of(base, facing);
    vec3 sum = PHYSICAL ? coat.glow + reflected_ambient(coat) : ambient;
    for (uint i = 0u; i < light_count; i++) {
        vec3 towards = lights[i].vector - position * lights[i].point;
        float reach = max(0.0, 1.0 - dot(towards, towards) * lights[i].inverse_range_square);
        towards = unit(towards);
        reach *= clamp(dot(lamps[i].cone, towards) + lamps[i].cone_offset, 0.0, 1.0);
        float lit = max(dot(coat.normal, towards), 0.0);
        float share = lit * reach * reach;
        if (SHADOWED && share > 0.0 && lamps[i].shadow_count > 0u) {
            share *= unshadowed(lamps[i], facing, towards, away);
        }
        sum +=
            lights[i].power * share * (PHYSICAL ? reflected_light(coat, towards, lit) : vec3(1.0));
    }
    return PHYSICAL ? sqrt(tone_mapped(min(sum * exposure, 1e6))) : base * sqrt(sum);
}

void main() {
    vec2 at = NEAREST ? uv_of(1u) + (1.0 / 512.0) / vec2(textureSize(image, 0)) : uv_of(1u);
    vec4 surface = TEXTURED ? texture(image, at) * color : color;
    vec3 base = CUTOUT || BLENDED ? surface.rgb / max(surface.a, 1.0 / 255.0) : surface.rgb;
    if (DEPTHS) {
        pixel = packed_depth();
    } else {
        float away = distance(eye, position);
        float misted = smoothstep(0.0, 1.0, (away - fog_start) * fog_scale) * fog_most * fog_share;
        vec3 shown =
            mix(min(LIT ? lit_color(base, away) : base, 1.0), fog * fog_color_share, misted);
        pixel = vec4(shown, 1.0) * (BLENDED && !CUTOUT ? surface.a : 1.0);
    }
    // Last, since the derivatives above need every pixel of a quad.
    if (CUTOUT && surface.a < cutoff) {
        discard;
    }
}

#endif
