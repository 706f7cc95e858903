/* The colour of a mesh's fragments: lighting them, and writing them to the tile. */
#include "texturing.h"

/* The share of a light, times the normal's length. */
INLINE Floats share_of(const RenderLight *light, const Samples *samples) {
    Floats towards[3] = {splat(light->vector.x), splat(light->vector.y), splat(light->vector.z)};
    if (light->point == 0) {
        return greater(dot(towards, samples->normal), splat(0));
    }
    for (int i = 0; i < 3; i++) {
        towards[i] -= samples->place[i];
    }
    Floats square = dot(towards, towards);
    Floats reach = greater(1 - square * light->inverse_range_square, splat(0));
    return greater(dot(towards, samples->normal) / square_root(square) * reach * reach, splat(0));
}

INLINE void apply_lights(const RenderLights *lights, const Samples *samples, Floats channels[4]) {
    Floats sums[3] = {splat(lights->ambient.x), splat(lights->ambient.y), splat(lights->ambient.z)};
    Floats inverse_length =
        1 / square_root(greater(dot(samples->normal, samples->normal), splat(1e-36F)));
    for (const RenderLight *light = lights->items; light < lights->items + lights->count; light++) {
        Floats share = share_of(light, samples) * inverse_length;
        sums[0] += share * light->power.x;
        sums[1] += share * light->power.y;
        sums[2] += share * light->power.z;
    }
    for (int i = 0; i < 3; i++) {
        channels[i] *= square_root(sums[i]);
    }
}

/* Premultiplied colours. `present` gets a bit for each lane that is not cut out. */
INLINE Pixels color_of(const Draw *draw, const Samples *samples, uint32_t *present) {
    uint32_t style = draw->batch.style;
    Reading reading = reading_of(samples);
    Pixels texels =
        draw->texture ? sample_texture(draw->texture, &reading, style, 0) : ~(Pixels){0};
    Floats channels[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        channels[i] = from_channel(texels, i) * from_channel(samples->colors, i) * (1.0F / 255);
    }
    *present = ALL_LANES;
    if (style & TN_STYLE_CUTOUT) {
        *present = lane_bits(channels[3] >= 127.5F);
        Floats scale = 255 / greater(channels[3], splat(1));
        for (int i = 0; i < 4; i++) {
            channels[i] *= scale;
        }
    }
    if (!(style & TN_STYLE_UNLIT)) {
        apply_lights(&draw->view->lights, samples, channels);
    }
    Pixels alpha = style & TN_STYLE_ADDITIVE ? (Pixels){0} : to_channel(channels[3], 3);
    /* An opaque mesh's image has no alpha, unless it is a target. */
    alpha |= style & TN_STYLE_TRANSLUCENT ? 0 : 0xff000000;
    return to_channel(channels[0], 0) | to_channel(channels[1], 1) | to_channel(channels[2], 2) |
           alpha;
}

/* One at a time, as two lanes may fall on one pixel. */
INLINE void write_fragments(Tile *tile, const Fragment *fragments, Pixels colors, uint32_t lanes) {
    uint32_t style = tile->fragment_draw->batch.style;
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        int32_t cell = cell_at(fragments[lane].x, fragments[lane].y);
        if (style & TN_STYLE_TRANSLUCENT) {
            tile->pixels[cell] = over((Pixels){colors[lane]}, (Pixels){tile->pixels[cell]})[0];
        } else if (fragments[lane].depth <= tile->depths[cell]) {
            tile->depths[cell] = fragments[lane].depth;
            tile->pixels[cell] = colors[lane];
        }
    }
}

/* Those of a cut-out, in a shadow map. */
static void write_nearness(Tile *tile, const Fragment *fragments, uint32_t lanes) {
    for (; lanes; lanes &= lanes - 1) {
        const Fragment *fragment = &fragments[__builtin_ctz(lanes)];
        uint32_t *cell = &tile->pixels[cell_at(fragment->x, fragment->y)];
        float nearness;
        memcpy(&nearness, cell, sizeof nearness);
        nearness = fmaxf(nearness, 1 - fragment->depth);
        memcpy(cell, &nearness, sizeof nearness);
    }
}

INLINE Pixels plain_colors(const Tile *tile, const Fragment *fragments, uint32_t *present) {
    Samples samples;
    interpolate(tile, fragments, &samples);
    return color_of(tile->fragment_draw, &samples, present);
}

/* Drops the fragments that a later one has hidden, and returns how many are left. */
static uint32_t drop_hidden(Tile *tile) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < tile->fragment_count; i++) {
        Fragment fragment = tile->fragments[i];
        tile->fragments[kept] = fragment;
        kept += fragment.depth <= tile->depths[cell_at(fragment.x, fragment.y)];
    }
    return kept;
}

void shade_fragments(Tile *tile) {
    uint32_t count = drop_hidden(tile);
    tile->fragment_count = 0;
    for (uint32_t i = count; i % LANES; i++) {
        tile->fragments[i] = tile->fragments[0];
    }
    for (uint32_t first = 0; first < count; first += LANES) {
        const Draw *draw = tile->fragment_draw;
        const Fragment *fragments = tile->fragments + first;
        uint32_t present;
        Pixels colors = draw->coating ? surface_colors(tile, fragments, &present)
                                      : plain_colors(tile, fragments, &present);
        present &= count - first < LANES ? (1U << (count - first)) - 1 : ALL_LANES;
        if (render_view_draws_depths(draw->view)) {
            write_nearness(tile, fragments, present);
        } else {
            write_fragments(tile, fragments, colors, present);
        }
    }
}
