/* Cutting a box down to the pixels whose texels may have ink. The rest would leave the picture as
 * it is. */
#ifndef SOFTWARE_TRIM_H
#define SOFTWARE_TRIM_H

#include "scene.h"

/* A smaller box is painted faster than it is trimmed. */
enum { LEAST_TRIMMED_PIXELS = 100 };

/* The inked part of a box's source, from that source's corner. */
static inline TnPixelRect ink_of_box(Chunk *chunk, const RenderImage *image, TnPixelRect source,
                                     const TnColor *texels) {
    uint64_t mixed = (uint64_t)(uintptr_t)texels * UINT64_C(0x9e3779b97f4a7c15);
    KnownInk *known = &chunk->inks[(mixed >> 32) * KNOWN_INKS >> 32];
    if (known->texels != texels || known->width != source.width || known->height != source.height) {
        *known =
            (KnownInk){texels, source.width, source.height, render_ink_within(&image->ink, source)};
        known->ink.x -= source.x;
        known->ink.y -= source.y;
    }
    return known->ink;
}

/* How many steps of `step`, which is positive, stay short of a distance. */
static inline int32_t steps_short_of(int32_t distance, int32_t step) {
    return distance > 0 ? (distance - 1) / step + 1 : 0;
}

/* Keeps the pixels from `*first` up to `*end` that take one of `count` texels from `from` on. */
static inline void trim_walk(Walk *walk, int32_t from, int32_t count, int32_t last, int16_t *first,
                             int16_t *end) {
    int32_t low = from * ONE_TEXEL;
    /* A position just past the last texel takes that texel. */
    int32_t high = (from + count + (from + count > last)) * ONE_TEXEL;
    int32_t skipped = 0;
    int32_t length = *end - *first;
    if (walk->step > 0) {
        skipped = steps_short_of(low - walk->at, walk->step);
        length = least_of(length, steps_short_of(high - walk->at, walk->step));
    } else if (walk->step < 0) {
        skipped = steps_short_of(walk->at + 1 - high, -walk->step);
        length = least_of(length, steps_short_of(walk->at + 1 - low, -walk->step));
    }
    skipped = least_of(skipped, length);
    walk->at += skipped < length ? skipped * walk->step : 0;
    *end = (int16_t)(*first + length);
    *first = (int16_t)(*first + skipped);
}

/* False if nothing is left. */
static inline bool trim_box(Chunk *chunk, const RenderImage *image, TnPixelRect source, Box *box) {
    Bounds *bounds = &box->shape.bounds;
    if (!image->ink.words ||
        (bounds->right - bounds->left) * (bounds->bottom - bounds->top) < LEAST_TRIMMED_PIXELS) {
        return true;
    }
    TnPixelRect ink = ink_of_box(chunk, image, source, box->texels);
    trim_walk(&box->u, ink.x, ink.width, box->last_column, &bounds->left, &bounds->right);
    trim_walk(&box->v, ink.y, ink.height, box->last_row, &bounds->top, &bounds->bottom);
    return ink.width && bounds->left < bounds->right && bounds->top < bounds->bottom;
}

#endif
