#ifndef PICTURE_HASH_H
#define PICTURE_HASH_H

#include <tenon/testing.h>

/* Of the last frame; 0 if the renderer draws nothing. */
static inline uint64_t picture_hash(TnTest *test) {
    const TnImage *image = NULL;
    tn_draw_capture(tn_test_lookup(test, TN_DRAW), &image, NULL);
    uint64_t hash = 0;
    for (size_t i = 0; image && i < (size_t)image->width * image->height; i++) {
        TnColor at = image->pixels[i];
        hash = hash * 1000003 + (uint64_t)(at.r << 16 | at.g << 8 | at.b);
    }
    return hash;
}

#endif
