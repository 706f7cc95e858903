// Sprites and 2D triangles, whose corners arrive in clip space.

LINK(0) PASSED vec2 uv;
LINK(1) PASSED vec4 color;
LINK(2) flat PASSED vec4 uv_bounds;

#ifdef VERTEX_STAGE

layout(location = 0) in vec2 vertex_position;
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec4 vertex_color;
layout(location = 3) in vec4 vertex_uv_bounds;

void main() {
    gl_Position = vec4(vertex_position, 0.0, 1.0);
    uv = vertex_uv;
    color = vertex_color;
    if (CLAMPED) {
        uv_bounds = vertex_uv_bounds;
    }
}

#else

void main() {
    if (TEXTURED) {
        pixel = texture(image, CLAMPED ? clamp(uv, uv_bounds.xy, uv_bounds.zw) : uv) * color;
    } else {
        pixel = color;
    }
}

#endif
