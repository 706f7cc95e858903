/* The disc is white, so pixman draws a tinted one by its fastest path: a solid colour through a
 * mask. */
#include "../bench.h"
#include "race.h"

#ifdef HAVE_PIXMAN
#include <math.h>
#include <pixman.h>

typedef struct Pixman {
    pixman_image_t *frame, *disc;
    uint32_t tint_count;
    pixman_image_t *tints[]; /* made ahead, as no sprite changes its colour */
} Pixman;

static pixman_image_t *make_image(pixman_format_code_t format, int width, int height) {
    pixman_image_t *image = pixman_image_create_bits(format, width, height, NULL, 0);
    bench_check(image, "out of memory");
    return image;
}

static void *open_pixman(const Workload *workload, const char *option) {
    (void)option;
    Pixman *pixman = calloc(1, sizeof *pixman + workload->count * sizeof *pixman->tints);
    bench_check(pixman, "out of memory");
    pixman->frame = make_image(PIXMAN_x8r8g8b8, FRAME_WIDTH, FRAME_HEIGHT);
    pixman->disc = make_image(PIXMAN_a8, DISC_SIDE, DISC_SIDE);
    TnColor disc[DISC_SIDE * DISC_SIDE];
    fill_disc(disc);
    for (uint32_t i = 0; i < TN_COUNT(disc); i++) {
        ((uint8_t *)pixman_image_get_data(pixman->disc))[i] = disc[i].a;
    }
    if (is_rotated(workload->scenery)) {
        pixman_image_set_filter(pixman->disc, PIXMAN_FILTER_BILINEAR, NULL, 0);
    }
    for (; pixman->tint_count < workload->count; pixman->tint_count++) {
        TnColor color = workload->sprites[pixman->tint_count].color;
        pixman_color_t tint = {
            (uint16_t)(color.r * color.a * 257 / 255), (uint16_t)(color.g * color.a * 257 / 255),
            (uint16_t)(color.b * color.a * 257 / 255), (uint16_t)(color.a * 257)};
        pixman->tints[pixman->tint_count] = pixman_image_create_solid_fill(&tint);
    }
    return pixman;
}

static void blend_turned(Pixman *pixman, pixman_image_t *tint, const TnRenderSprite *sprite) {
    float cosine = cosf(sprite->rotation);
    float sine = sinf(sprite->rotation);
    int reach = (int)ceilf(sprite->size.x / 2 * (fabsf(cosine) + fabsf(sine)));
    double along = cosine * DISC_SIDE / sprite->size.x;
    double aside = sine * DISC_SIDE / sprite->size.x;
    pixman_transform_t transform = {
        {{pixman_double_to_fixed(along), pixman_double_to_fixed(aside), DISC_SIDE << 15},
         {pixman_double_to_fixed(-aside), pixman_double_to_fixed(along), DISC_SIDE << 15},
         {0, 0, pixman_fixed_1}}};
    pixman_image_set_transform(pixman->disc, &transform);
    pixman_image_composite32(PIXMAN_OP_OVER, tint, pixman->disc, pixman->frame, 0, 0, -reach,
                             -reach, (int)sprite->center.x - reach, (int)sprite->center.y - reach,
                             2 * reach, 2 * reach);
}

static void draw_pixman(void *state, const Workload *workload) {
    Pixman *pixman = state;
    TnColor clear = BACKGROUND;
    pixman_fill(pixman_image_get_data(pixman->frame), FRAME_WIDTH, 32, 0, 0, FRAME_WIDTH,
                FRAME_HEIGHT, (uint32_t)(clear.r << 16 | clear.g << 8 | clear.b));
    for (uint32_t i = 0; i < workload->count; i++) {
        const TnRenderSprite *sprite = &workload->sprites[i];
        if (is_rotated(workload->scenery)) {
            blend_turned(pixman, pixman->tints[i], sprite);
        } else {
            pixman_image_composite32(PIXMAN_OP_OVER, pixman->tints[i], pixman->disc, pixman->frame,
                                     0, 0, 0, 0, (int)sprite->center.x - DISC_SIDE / 2,
                                     (int)sprite->center.y - DISC_SIDE / 2, DISC_SIDE, DISC_SIDE);
        }
    }
}

static void read_pixman(void *state, TnColor *pixels) {
    const uint32_t *frame = pixman_image_get_data(((Pixman *)state)->frame);
    for (size_t i = 0; i < (size_t)FRAME_WIDTH * FRAME_HEIGHT; i++) {
        pixels[i] = tn_color(frame[i] << 8 | 0xff);
    }
}

static void close_pixman(void *state) {
    Pixman *pixman = state;
    while (pixman->tint_count) {
        pixman_image_unref(pixman->tints[--pixman->tint_count]);
    }
    pixman_image_unref(pixman->frame);
    pixman_image_unref(pixman->disc);
    free(pixman);
}

Racer pixman_racer(void) {
    return (Racer){"pixman", open_pixman, draw_pixman, read_pixman, close_pixman, NULL};
}
#else
Racer pixman_racer(void) {
    return (Racer){.name = "pixman"};
}
#endif
