/* How much of a light gets past its shadow maps. */
#ifndef SOFTWARE_SHADOWING_H
#define SOFTWARE_SHADOWING_H

#include "tile.h"
#include "triples.h"

/* The weights of a cubic B-spline. */
INLINE void spline(Floats part, Floats weights[4]) {
    Floats rest = 1 - part;
    weights[0] = rest * rest * rest * (1.0F / 6);
    weights[3] = part * part * part * (1.0F / 6);
    weights[1] = 2.0F / 3 - part * part + 3 * weights[3];
    weights[2] = 1 - weights[0] - weights[1] - weights[3];
}

/* All of the 4 by 4 texels around each place lie in the map. */
INLINE Floats filtered_light(RenderLevel map, Triple at) {
    Ints column = to_ints(at.x - 0.5F);
    Ints row = to_ints(at.y - 0.5F);
    Floats across[4];
    Floats down[4];
    spline(at.x - 0.5F - to_floats(column), across);
    spline(at.y - 0.5F - to_floats(row), down);
    Ints corners = (row - 1) * (int32_t)map.width + (column - 1);
    Floats sum = {0};
    for (uint32_t y = 0; y < 4; y++) {
        Four rows[LANES];
        Floats casters[4];
#pragma GCC unroll 8
        for (int i = 0; i < LANES; i++) {
            memcpy(&rows[i], map.texels + corners[i] + y * map.width, sizeof *rows);
        }
        transpose(rows, casters);
        Floats lit = {0};
#pragma GCC unroll 4
        for (int x = 0; x < 4; x++) {
            lit += (Floats)((casters[x] <= at.z) & (Ints)across[x]);
        }
        sum += lit * down[y];
    }
    return sum;
}

INLINE Floats row_times(const TnMat4 *matrix, int row, Triple point) {
    const float *m = matrix->m + row;
    return point.x * m[0] + point.y * m[4] + point.z * m[8] + m[12];
}

/* Sets `found` in those lanes of `wanted` whose point the map holds, and returns them. */
INLINE Ints find_in_map(const RenderShadow *shadow, Triple position, Triple lift, Ints wanted,
                        Triple *found) {
    const TnMat4 *matrix = &shadow->to_texels;
    Triple lifted = plus(position, scaled(lift, row_times(matrix, 3, position) * shadow->texel));
    Floats w = row_times(matrix, 3, lifted);
    Triple at = {row_times(matrix, 0, lifted), row_times(matrix, 1, lifted),
                 row_times(matrix, 2, lifted)};
    at = scaled(at, 1 / w);
    Ints holds = wanted & (w > 0) & (at.z > 0) & (at.x > shadow->least.x) &
                 (at.x < shadow->most.x) & (at.y > shadow->least.y) & (at.y < shadow->most.y);
    *found = (Triple){choose(holds, at.x, found->x), choose(holds, at.y, found->y),
                      choose(holds, at.z, found->z)};
    return holds;
}

/* A point that is lit, as its shadows need it. */
typedef struct Receiver {
    Triple position, normal; /* the normal is of length 1, and not bent by a map */
    Floats away;             /* from the eye */
} Receiver;

/* It is 1 in the lanes that are not `wanted`. The point is lifted clear of its own surface, by more
 * where the light grazes that. */
INLINE Floats unshadowed(const RenderLighting *lighting, const RenderLamp *lamp, RenderLevel map,
                         const Receiver *receiver, Triple towards, Ints wanted) {
    Floats cosine = dot3(receiver->normal, towards);
    Triple lift =
        plus(scaled(receiver->normal, 2.5F * square_root(positive(1 - cosine * cosine))), towards);
    /* A map that holds any point has room for a sample here. */
    Triple found = grey(splat(2));
    Ints held = {0};
    for (uint32_t i = 0; i < lamp->shadow_count && lane_bits(wanted & ~held); i++) {
        held |= find_in_map(&lighting->shadows[lamp->first_shadow + i], receiver->position, lift,
                            wanted & ~held, &found);
    }
    if (!lane_bits(held)) {
        return splat(1);
    }
    Floats light = filtered_light(map, found);
    Floats faded = clamp((receiver->away * lamp->shadow_fade - 0.8F) * 5, 0, 1);
    return choose(held, light + (1 - light) * faded, splat(1));
}

#endif
