/* The values of a mesh's fragments, and the texels that they read. */
#ifndef SOFTWARE_TEXTURING_H
#define SOFTWARE_TEXTURING_H

#include "tile.h"

enum { X, Y, Z, U = 3, V = 3 };

/* LANES fragments, each of its own face. */
typedef struct Samples {
    Floats place[4], normal[4]; /* as in Surface; the normal has any length */
    Floats w;
    Floats across[4], down[4]; /* the change of u / w, v / w and 1 / w from pixel to pixel */
    Pixels colors;
} Samples;

INLINE void interpolate(const Tile *tile, const Fragment *fragments, Samples *samples) {
    Four places[LANES];
    Four normals[LANES];
    Four across[LANES];
    Four down[LANES];
    uint32_t colors[LANES];
    for (int i = 0; i < LANES; i++) {
        const Face *face = fragments[i].face;
        INVARIANT(face->draw == tile->fragment_draw);
        float x = (float)(tile->x + fragments[i].x) + 0.5F - face->corners[0].x;
        float y = (float)(tile->y + fragments[i].y) + 0.5F - face->corners[0].y;
        Plane inverse = face->inverse_w;
        places[i] = face->at.place + face->across.place * x + face->down.place * y;
        normals[i] = face->at.normal + face->across.normal * x + face->down.normal * y;
        across[i] = (Four){face->across.place[U], face->across.normal[V], inverse.across,
                           inverse.at + inverse.across * x + inverse.down * y};
        down[i] = (Four){face->down.place[U], face->down.normal[V], inverse.down, 0};
        memcpy(&colors[i], &face->shape.color, sizeof *colors);
    }
    transpose(places, samples->place);
    transpose(normals, samples->normal);
    transpose(across, samples->across);
    transpose(down, samples->down);
    samples->colors = gather(colors, LANE_NUMBERS);
    samples->w = 1 / samples->across[3];
    for (int i = 0; i < 4; i++) {
        samples->place[i] *= samples->w;
    }
    samples->normal[V] *= samples->w;
}

/* From 0 to 1. */
INLINE Floats fraction(Floats values) {
    Floats limited = clamp(values, -0x1p23F, 0x1p23F);
    Floats rest = limited - to_floats(to_ints(limited));
    return rest - to_floats(rest < 0);
}

/* Where an image is read: u and v, and their changes to the next pixel across and down. */
typedef struct Reading {
    Floats at[2], across[2], down[2];
} Reading;

/* The change of a value from pixel to pixel, from those of the value over w and of 1 over w. */
INLINE Floats slope_of(Floats value, Floats change_over_w, const Floats changes[4], Floats w) {
    return (change_over_w - value * changes[2]) * w;
}

INLINE Reading reading_of(const Samples *samples) {
    Reading reading = {.at = {samples->place[U], samples->normal[V]}};
    for (int i = 0; i < 2; i++) {
        reading.across[i] =
            slope_of(reading.at[i], samples->across[i], samples->across, samples->w);
        reading.down[i] = slope_of(reading.at[i], samples->down[i], samples->down, samples->w);
    }
    return reading;
}

/* The square of how many texels a step of one pixel crosses. */
INLINE Floats footprint(const Texture *texture, const Floats change[2]) {
    Floats u = change[0] * (float)texture->width;
    Floats v = change[1] * (float)texture->height;
    return u * u + v * v;
}

/* The mipmap level, in 256ths. */
INLINE Ints level_of_detail(const Texture *texture, const Reading *reading) {
    Floats square = greater(footprint(texture, reading->across), footprint(texture, reading->down));
    Ints bits = (Ints)clamp(square, 1, (float)(1 << 2 * texture->last_level));
    /* A parabola through the mantissa is within a hundredth of its logarithm. */
    Floats part = to_floats(bits & 0x7fffff) * 0x1p-23F;
    return to_ints((to_floats((bits >> 23) - 127) + part + part * (1 - part) * 0.3466F) * 128);
}

INLINE Ints halved(int32_t side, Ints times) {
    Ints sides = splat_int(side) >> times;
    return sides - (sides == 0);
}

enum {
    U_ENDS = TN_SAMPLE_CLAMP_U | TN_SAMPLE_MIRROR_U,
    V_ENDS = TN_SAMPLE_CLAMP_V | TN_SAMPLE_MIRROR_V
};

/* Brings a coordinate within 0 to 1. */
INLINE Floats wrapped(Floats values, bool clamps, bool mirrors) {
    if (mirrors) {
        Floats doubled = 2 * fraction(values * 0.5F);
        return lesser(doubled, 2 - doubled);
    }
    return clamps ? clamp(values, 0, 1) : fraction(values);
}

/* The place among a level's texel centres, in SUBTEXELS. */
INLINE Ints place_in_level(Floats part, Ints side, bool ends) {
    Ints length = side << SUBTEXEL_BITS;
    Ints place = to_ints(part * to_floats(length) + 0.5F) - SUBTEXELS / 2;
    if (ends) {
        return to_ints(lesser(greater(to_floats(place), splat(0)), to_floats(length - SUBTEXELS)));
    }
    return place + (length & (place < 0));
}

INLINE Pixels sample_level(const Texture *texture, Ints level, Floats u, Floats v,
                           uint32_t sampling) {
    Ints width = halved(texture->width, level);
    Ints across = place_in_level(u, width, sampling & U_ENDS);
    Ints down = place_in_level(v, halved(texture->height, level), sampling & V_ENDS);
    Ints indices = (Ints)gather(texture->starts, level) + (down >> SUBTEXEL_BITS) * (width + 1) +
                   (across >> SUBTEXEL_BITS);
    return mix_texels(texture->texels, indices, texture->texels, indices + width + 1,
                      across & (SUBTEXELS - 1), down & (SUBTEXELS - 1));
}

INLINE Ints nearest_texel(Floats part, int32_t side, bool ends) {
    Floats place = part * (float)side + NEAREST_BIAS;
    return to_ints(ends ? lesser(place, splat((float)(side - 1))) : place);
}

/* `sampling` has TN_SAMPLE_ flags. */
INLINE Pixels sample_texture(const Texture *texture, const Reading *reading, uint32_t style,
                             uint32_t sampling) {
    Floats u = wrapped(reading->at[0], sampling & TN_SAMPLE_CLAMP_U, sampling & TN_SAMPLE_MIRROR_U);
    Floats v = wrapped(reading->at[1], sampling & TN_SAMPLE_CLAMP_V, sampling & TN_SAMPLE_MIRROR_V);
    if (style & TN_STYLE_NEAREST) {
        Ints row = nearest_texel(v, texture->height, sampling & V_ENDS);
        Ints column = nearest_texel(u, texture->width, sampling & U_ENDS);
        return gather(texture->texels, row * (texture->width + 1) + column);
    }
    Ints detail = level_of_detail(texture, reading);
    Ints part = detail & 255;
    Pixels fine = sample_level(texture, detail >> 8, u, v, sampling);
    if (!lane_bits(part > 0)) {
        return fine;
    }
    Pixels coarse = sample_level(texture, (detail + 255) >> 8, u, v, sampling);
    Words weight = (Words)(part | part << 16);
    Words even = ((Words)fine & 0xff) * (256 - weight) + ((Words)coarse & 0xff) * weight + 128;
    Words odd = ((Words)fine >> 8) * (256 - weight) + ((Words)coarse >> 8) * weight + 128;
    return (Pixels)(even >> 8 | (odd & 0xff00));
}

INLINE Floats dot(const Floats a[3], const Floats b[3]) {
    return a[X] * b[X] + a[Y] * b[Y] + a[Z] * b[Z];
}

#endif
