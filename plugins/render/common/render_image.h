/* An image with premultiplied texels, and its mipmaps. */
#ifndef COMMON_RENDER_IMAGE_H
#define COMMON_RENDER_IMAGE_H

#include "render_ink.h"

#include <tenon/image.h>

enum {
    RENDER_MOST_LEVELS = 15,
    RENDER_IMAGE_SLACK = 32 /* texels that may be read before level 0, and a row after its end */
};

typedef struct RenderLevel {
    TnColor *texels; /* rows from the top, with no gap between them */
    uint32_t width, height;
} RenderLevel;

typedef struct RenderImage {
    uint32_t width, height;
    bool opaque;      /* every texel's alpha is 255 */
    bool placeholder; /* a sprite shows all of it, whatever its source */
    bool stale;       /* the texels have changed since `backend` was made; the backend resets it */
    uint32_t level_count;
    RenderLevel levels[RENDER_MOST_LEVELS];
    void *backend; /* the backend's own; null at first */
    RenderInk ink; /* of level 0; not known of an opaque image or a target */
} RenderImage;

/* Makes level 0 from straight-alpha pixels. False if memory ran out. */
bool render_image_init(RenderImage *image, const TnColor *pixels, uint32_t width, uint32_t height);

/* Puts other pixels of the same size in an image that has no mipmaps. */
void render_image_refill(RenderImage *image, const TnColor *pixels);

/* Like `render_image_init`, but as if every pixel's alpha were 255. */
bool render_image_init_opaque(RenderImage *image, const TnColor *pixels, uint32_t width,
                              uint32_t height);

/* Makes the other levels, down to 1 by 1, unless they exist. False if memory ran out. */
bool render_image_make_mipmaps(RenderImage *image);

void render_image_free(RenderImage *image);

#endif
