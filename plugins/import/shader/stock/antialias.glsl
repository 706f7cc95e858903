// tenon/antialias, a post pass: smooths the steps of edges, by blurring along them. The method is
// that of Timothy Lottes's FXAA.

float brightness(vec2 uv) {
    return dot(texture(IMAGE, uv).rgb, vec3(0.3, 0.55, 0.15));
}

vec4 along(vec2 uv, vec2 way) {
    return (texture(IMAGE, uv - way) + texture(IMAGE, uv + way)) * 0.5;
}

vec4 effect(vec4 color, vec2 uv) {
    vec2 pixel = 1.0 / IMAGE_SIZE;
    vec4 own = texture(IMAGE, uv);
    vec4 corners = vec4(brightness(uv - 0.5 * pixel), brightness(uv + vec2(0.5, -0.5) * pixel),
                        brightness(uv + vec2(-0.5, 0.5) * pixel), brightness(uv + 0.5 * pixel));
    vec2 slope =
        vec2(dot(corners, vec4(-1.0, 1.0, -1.0, 1.0)), dot(corners, vec4(-1.0, -1.0, 1.0, 1.0)));
    float contrast = abs(slope.x) + abs(slope.y);
    if (contrast > 0.06) {
        // The nearer an edge is to level or upright, the longer its steps are.
        vec2 edge = vec2(-slope.y, slope.x);
        float shortest = min(abs(edge.x), abs(edge.y)) + 0.1 * contrast;
        vec2 far = edge / max(shortest, max(abs(edge.x), abs(edge.y)) / 3.0) * pixel;
        vec4 smoothed = mix(along(uv, normalize(edge) * 0.5 * pixel), along(uv, 0.6 * far), 0.5);
        own = mix(own, smoothed, smoothstep(0.06, 0.16, contrast));
    }
    return own * color;
}
