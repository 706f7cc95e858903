/* What colours a batch: its image and its material, each found among the frame's targets or in the
 * cache. Call this on the main thread. What it gives lives until `render_cache_end_frame`. */
#ifndef COMMON_RENDER_PAINT_H
#define COMMON_RENDER_PAINT_H

#include "render_cache.h"
#include "render_surface.h"

/* What a sampler reads: a target, or else an image. */
typedef struct RenderSource {
    TnAsset asset;      /* null for plain white */
    uint32_t target;    /* counted from 1; 0 for an image */
    RenderImage *image; /* null for a target */
    uint32_t width, height;
} RenderSource;

typedef struct RenderPaint {
    RenderSource image;
    RenderShader *shader; /* null to draw with none, and then `values` is not set */
    const void *values;   /* the shader's `value_bytes`: the material's or the defaults */
    RenderSource
        images[TN_MAX_SHADER_IMAGES]; /* the shader's `image_count`, or the surface's maps */
    TnRenderSurface surface;          /* set if the batch has one */
} RenderPaint;

/* For a batch from `render_batch_at`. False leaves it out: something that it needs is still
 * loading, or it samples its own view's target. */
bool render_paint_read(RenderCache *cache, const TnRenderFrame *frame, const RenderView *view,
                       const TnRenderBatch *batch, RenderPaint *paint);

/* The start of the shader's uniform block. */
static inline TnShaderBuiltIns render_built_ins(const TnRenderFrame *frame, const RenderView *view,
                                                const RenderSource *image) {
    return (TnShaderBuiltIns){.image_size = {(float)image->width, (float)image->height},
                              .target_size = {(float)view->width, (float)view->height},
                              .time = frame->time};
}

#endif
