uniform vec3 paint = vec3(1, 0, 0);
vec4 effect(vec4 color, vec2 uv) {
    return vec4(paint, 1) * texture(IMAGE, uv).a;
}
