// Instanced meshes, lit at each pixel as tenon/render.h describes.

LINK(0) PASSED vec2 uv;
LINK(1) flat PASSED vec4 color;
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

// A mesh drawn twice, with other options, must land on the same depths.
invariant gl_Position;

void main() {
    vec4 local = vec4(vertex_position, 1.0);
    vec3 world = vec3(dot(row_x, local), dot(row_y, local), dot(row_z, local));
    vec4 clip = to_clip * vec4(world, 1.0);
#ifndef VULKAN
    clip.z = 2.0 * clip.z - clip.w;
#endif
    gl_Position = clip;
    uv = vertex_uv;
    color = instance_color;
    if (LIT) {
        position = world;
        // The cofactor matrix keeps normals upright under any scale, and needs no inverse.
        normal = vec3(dot(cross(row_y.xyz, row_z.xyz), vertex_normal),
                      dot(cross(row_z.xyz, row_x.xyz), vertex_normal),
                      dot(cross(row_x.xyz, row_y.xyz), vertex_normal));
    }
}

#else

vec3 light_here() {
    vec3 facing = unit(gl_FrontFacing ? normal : -normal);
    vec3 sum = ambient;
    for (uint i = 0u; i < light_count; i++) {
        vec3 towards = lights[i].vector - position * lights[i].point;
        float reach = max(0.0, 1.0 - dot(towards, towards) * lights[i].inverse_range_square);
        sum += lights[i].power * (max(0.0, dot(facing, unit(towards))) * reach * reach);
    }
    return sum;
}

void main() {
    // A sample on the border of two texels falls on the same side of it on every device.
    vec2 at = NEAREST ? uv + (1.0 / 512.0) / vec2(textureSize(image, 0)) : uv;
    vec4 surface = TEXTURED ? texture(image, at) * color : color;
    if (CUTOUT) {
        if (surface.a < 0.5) {
            discard;
        }
        surface = vec4(surface.rgb / surface.a, 1.0);
    }
    if (LIT) {
        surface.rgb *= sqrt(light_here());
    }
    pixel = vec4(min(surface.rgb, 1.0), BLENDED ? surface.a : 1.0);
}

#endif
