#include "render_image.h"

#include "invariant.h"
#include "os/memory.h"
#include "render_frame.h"

#include <stdlib.h>

enum { CACHE_LINE_BYTES = 64 };

void render_image_refill(RenderImage *image, const TnColor *pixels) {
    INVARIANT(image->level_count == 1);
    TnColor *texels = image->levels[0].texels;
    size_t count = (size_t)image->width * image->height;
    size_t opaque_count = 0;
    while (opaque_count < count && pixels[opaque_count].a == 255) {
        opaque_count++;
    }
    memcpy(texels, pixels, opaque_count * sizeof *texels);
    for (size_t i = opaque_count; i < count; i++) {
        texels[i] = pixels[i].a == 255 ? pixels[i] : render_premultiply(pixels[i]);
    }
    image->opaque = opaque_count == count;
    if (image->opaque) {
        render_ink_free(&image->ink);
    } else {
        render_ink_find(&image->ink, texels, image->width, image->height);
    }
}

bool render_image_init(RenderImage *image, const TnColor *pixels, uint32_t width, uint32_t height) {
    *image = (RenderImage){0};
    size_t count = (size_t)width * height;
    size_t after = (size_t)width + RENDER_IMAGE_SLACK;
    TnColor *block =
        os_alloc_aligned(CACHE_LINE_BYTES, (RENDER_IMAGE_SLACK + count + after) * sizeof *block);
    if (!block) {
        return false;
    }
    memset(block, 0, RENDER_IMAGE_SLACK * sizeof *block);
    memset(block + RENDER_IMAGE_SLACK + count, 0, after * sizeof *block);
    *image = (RenderImage){.width = width,
                           .height = height,
                           .level_count = 1,
                           .levels = {{block + RENDER_IMAGE_SLACK, width, height}}};
    render_image_refill(image, pixels);
    return true;
}

bool render_image_init_opaque(RenderImage *image, const TnColor *pixels, uint32_t width,
                              uint32_t height) {
    if (!render_image_init(image, pixels, width, height)) {
        return false;
    }
    for (size_t i = 0; i < (size_t)width * height; i++) {
        image->levels[0].texels[i] = (TnColor){pixels[i].r, pixels[i].g, pixels[i].b, 255};
    }
    image->opaque = true;
    render_ink_free(&image->ink);
    return true;
}

/* The mean of the texels under one of the next level: two a side, or three at an odd side's end. */
static TnColor mean_under(const RenderLevel *from, const RenderLevel *to, uint32_t x, uint32_t y) {
    uint32_t right = x + 1 == to->width ? from->width : 2 * x + 2;
    uint32_t bottom = y + 1 == to->height ? from->height : 2 * y + 2;
    uint32_t sum[4] = {0};
    for (uint32_t row = 2 * y; row < bottom; row++) {
        for (uint32_t column = 2 * x; column < right; column++) {
            TnColor texel = from->texels[(size_t)row * from->width + column];
            sum[0] += texel.r;
            sum[1] += texel.g;
            sum[2] += texel.b;
            sum[3] += texel.a;
        }
    }
    uint32_t count = (right - 2 * x) * (bottom - 2 * y);
    uint8_t mean[4] = {0};
    for (int i = 0; i < 4 && count; i++) {
        mean[i] = (uint8_t)(count == 4 ? (sum[i] + 2) / 4 : (sum[i] + count / 2) / count);
    }
    return (TnColor){mean[0], mean[1], mean[2], mean[3]};
}

bool render_image_make_mipmaps(RenderImage *image) {
    for (;;) {
        const RenderLevel *from = &image->levels[image->level_count - 1];
        if (from->width == 1 && from->height == 1) {
            return true;
        }
        RenderLevel to = {NULL, from->width > 1 ? from->width / 2 : 1,
                          from->height > 1 ? from->height / 2 : 1};
        to.texels = malloc((size_t)to.width * to.height * sizeof *to.texels);
        if (!to.texels) {
            return false;
        }
        for (uint32_t y = 0; y < to.height; y++) {
            for (uint32_t x = 0; x < to.width; x++) {
                to.texels[(size_t)y * to.width + x] = mean_under(from, &to, x, y);
            }
        }
        image->levels[image->level_count++] = to;
    }
}

void render_image_free(RenderImage *image) {
    render_ink_free(&image->ink);
    if (image->level_count) {
        os_free_aligned(image->levels[0].texels - RENDER_IMAGE_SLACK);
    }
    for (uint32_t i = 1; i < image->level_count; i++) {
        free(image->levels[i].texels);
    }
    *image = (RenderImage){0};
}
