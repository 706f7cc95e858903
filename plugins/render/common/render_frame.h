/* Reading a frame as every backend must: descriptors of any age, defaults filled in, rectangles cut
 * to the frame, and bad values left out. */
#ifndef COMMON_RENDER_FRAME_H
#define COMMON_RENDER_FRAME_H

#include "render_lighting.h"

#include <math.h>

/* What a backend that draws all that is read here answers to tn_render_info. */
enum {
    RENDER_FEATURES =
        TN_FEATURE_MULTIPLY | TN_FEATURE_TARGETS | TN_FEATURE_MATERIALS | TN_FEATURE_SURFACES
};

/* Far beyond any distance or light that shows, and safe to multiply by a few times. */
#define RENDER_VAST 1e9F

/* NaN becomes `least`. */
static inline float render_within(float value, float least, float most) {
    return fminf(fmaxf(value, least), most);
}

/* Both cameras have the viewport folded in, so a backend always draws to the whole frame, and needs
 * only the scissor. In a view that has a target, "the frame" means that target. */
typedef struct RenderView {
    uint32_t target;        /* counted from 1; 0 for the frame itself */
    uint32_t width, height; /* of the frame */
    bool erase;             /* the target is first made transparent, whatever the scissor */
    TnPixelRect scissor;    /* the viewport, cut to the frame */
    TnColor clear;          /* its alpha is 0 or 255 */
    float to_pixels[6];     /* camera_2d, to the frame's pixels */
    TnMat4 to_clip;         /* camera_3d, to the frame's clip space: y up, and z from 0 to w */
    RenderLights lights;
    RenderLighting lighting;
    const TnRenderBatch *batches;
    uint32_t batch_count, batch_stride;
} RenderView;

/* Copies `given` to `frame`, and checks all its descriptors and the limits on its targets. A time
 * that is not finite becomes 0. */
TnResult render_frame_read(TnRenderFrame *frame, const TnRenderFrame *given, TnError *error);

/* A target of a frame that was read, counted from 1. */
TnRenderTarget render_target_at(const TnRenderFrame *frame, uint32_t target);

/* The target that has this image, counted from 1, or 0. */
uint32_t render_target_find(const TnRenderFrame *frame, TnAsset image);

/* A view of a frame that was read. False if it changes no pixel. One that only erases its target
 * has an empty scissor, no clear colour and no batches. */
bool render_view_at(const TnRenderFrame *frame, uint32_t index, RenderView *view);

/* A batch, with its final scissor in `clip` and only whole triangles in `count`. An additive mesh
 * is marked translucent. A mesh has no material and never multiplies. False if it draws nothing. */
bool render_batch_at(const RenderView *view, uint32_t index, TnRenderBatch *batch);

/* What tn_render_read answers before it copies. The kept size is 0 if no frame was kept. */
TnResult render_check_read(const TnColor *pixels, uint32_t width, uint32_t height,
                           uint32_t kept_width, uint32_t kept_height, TnError *error);

/* False if an instance's transform is not finite, which leaves the instance out. */
bool render_instance_is_sane(const TnRenderInstance *instance);

static inline TnVec2 render_transform(const float matrix[6], TnVec2 point) {
    return tn_vec2(matrix[0] * point.x + matrix[2] * point.y + matrix[4],
                   matrix[1] * point.x + matrix[3] * point.y + matrix[5]);
}

/* Whether a corner, in pixels, is a number within the limit. */
static inline bool render_point_is_sane(TnVec2 point) {
    return fabsf(point.x) <= TN_MAX_COORDINATE && fabsf(point.y) <= TN_MAX_COORDINATE;
}

/* A sprite in the frame's pixels. Its source's top left lies at center - across - down. */
typedef struct RenderQuad {
    TnVec2 center, across, down;
} RenderQuad;

/* False if the sprite is left out: it is not a number, goes beyond the limit, or has no area. */
static inline bool render_sprite_quad(const float to_pixels[6], const TnRenderSprite *sprite,
                                      RenderQuad *quad) {
    const float *m = to_pixels;
    TnVec2 across = {sprite->size.x * 0.5F, 0};
    TnVec2 down = {0, sprite->size.y * 0.5F};
    if (sprite->rotation != 0) {
        float sine = tn_sin(sprite->rotation);
        float cosine = tn_cos(sprite->rotation);
        across = tn_vec2(across.x * cosine, across.x * sine);
        down = tn_vec2(down.y * -sine, down.y * cosine);
    }
    quad->center = render_transform(m, sprite->center);
    quad->across = tn_vec2(m[0] * across.x + m[2] * across.y, m[1] * across.x + m[3] * across.y);
    quad->down = tn_vec2(m[0] * down.x + m[2] * down.y, m[1] * down.x + m[3] * down.y);
    TnVec2 farthest = {fabsf(quad->center.x) + fabsf(quad->across.x) + fabsf(quad->down.x),
                       fabsf(quad->center.y) + fabsf(quad->across.y) + fabsf(quad->down.y)};
    return render_point_is_sane(farthest) &&
           quad->across.x * quad->down.y != quad->across.y * quad->down.x;
}

/* A sprite's texels, in an image of this size. With `whole`, as for the placeholder, all of them.
 * It has no width or no height if it lies outside the image, which leaves the sprite out. */
static inline TnPixelRect render_sprite_source(const TnRenderSprite *sprite, uint32_t width,
                                               uint32_t height, bool whole) {
    TnPixelRect source = {0, 0, (int32_t)width, (int32_t)height};
    if (whole || !sprite->source_width || !sprite->source_height) {
        return source;
    }
    int32_t across = source.width > sprite->source_x ? source.width - sprite->source_x : 0;
    int32_t down = source.height > sprite->source_y ? source.height - sprite->source_y : 0;
    return (TnPixelRect){sprite->source_x, sprite->source_y,
                         sprite->source_width < across ? sprite->source_width : across,
                         sprite->source_height < down ? sprite->source_height : down};
}

/* a * b / 255, rounded to the nearest. */
static inline uint8_t render_multiply(uint32_t a, uint32_t b) {
    return (uint8_t)(((a * b + 128) * 257) >> 16);
}

static inline TnColor render_premultiply(TnColor color) {
    return (TnColor){render_multiply(color.r, color.a), render_multiply(color.g, color.a),
                     render_multiply(color.b, color.a), color.a};
}

/* An opaque mesh ignores the alpha of its image and of its instances' colours. */
static inline bool render_batch_ignores_alpha(const TnRenderBatch *batch) {
    return batch->kind == TN_BATCH_MESHES &&
           !(batch->style & (TN_STYLE_TRANSLUCENT | TN_STYLE_CUTOUT));
}

/* Whether a batch from `render_batch_at` is drawn with a surface, if only a plain one. */
static inline bool render_batch_has_surface(const RenderView *view, const TnRenderBatch *batch) {
    return batch->kind == TN_BATCH_MESHES && (batch->surface || view->lighting.is_given);
}

static inline bool render_view_draws_depths(const RenderView *view) {
    return view->lighting.flags & TN_LIGHTING_DEPTHS;
}

/* The premultiplied colour of one of a batch's instances. */
static inline TnColor render_instance_color(const TnRenderBatch *batch, TnColor color) {
    color.a = render_batch_ignores_alpha(batch) ? 255 : color.a;
    return render_premultiply(color);
}

#endif
