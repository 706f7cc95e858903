#include "render_paint.h"

#include <tenon/descriptor.h>
#include <tenon/log.h>

/* Finds `batch->image`. False if it is loading, or is the view's own target. */
static bool find_source(RenderCache *cache, const TnRenderFrame *frame, const RenderView *view,
                        const TnRenderBatch *batch, RenderSource *source) {
    uint32_t number = frame->target_count ? render_target_find(frame, batch->image) : 0;
    if (number) {
        TnRenderTarget target = render_target_at(frame, number);
        *source = (RenderSource){batch->image, number, NULL, target.width, target.height};
        return number != view->target;
    }
    RenderImage *image = render_cache_batch_image(cache, batch);
    if (image) {
        *source = (RenderSource){batch->image, 0, image, image->width, image->height};
    }
    return image != NULL;
}

static bool values_fit(const RenderCache *cache, const TnRenderMaterial *material,
                       RenderShader *shader) {
    if (!material->values || material->value_bytes == shader->code.value_bytes) {
        return true;
    }
    if (!shader->misfit_logged) {
        const TnHost *host = cache->desc.host;
        tn_log(host, TN_LOG_ERROR,
               "%s: a material has %u bytes of values, and the shader takes %u; drawing without it",
               tn_asset_path(host, shader->asset), material->value_bytes, shader->code.value_bytes);
    }
    shader->misfit_logged = true;
    return false;
}

static bool read_material(RenderCache *cache, const TnRenderFrame *frame, const RenderView *view,
                          const TnRenderMaterial *given, RenderPaint *paint) {
    TnRenderMaterial material;
    TN_DESCRIPTOR_READ(&material, given, "a material", NULL);
    RenderShader *shader = NULL;
    if (!render_cache_shader(cache, material.shader, &shader)) {
        return false;
    }
    if (!shader || !values_fit(cache, &material, shader)) {
        return true;
    }
    paint->shader = shader;
    paint->values = material.values ? material.values : shader->code.defaults;
    bool found = true;
    for (uint32_t i = 0; i < shader->image_count; i++) {
        TnRenderBatch sprites = {.kind = TN_BATCH_SPRITES, .image = material.images[i]};
        found &= find_source(cache, frame, view, &sprites, &paint->images[i]);
    }
    return found;
}

static bool read_surface(RenderCache *cache, const TnRenderFrame *frame, const RenderView *view,
                         const TnRenderBatch *batch, RenderPaint *paint) {
    paint->surface = render_surface_read(view, batch);
    bool found = true;
    for (uint32_t i = 0; i < TN_MAPS; i++) {
        TnRenderBatch sampler = render_map_batch(batch, paint->surface.finish.maps[i]);
        found &= find_source(cache, frame, view, &sampler, &paint->images[i]);
    }
    return found;
}

bool render_paint_read(RenderCache *cache, const TnRenderFrame *frame, const RenderView *view,
                       const TnRenderBatch *batch, RenderPaint *paint) {
    /* Everything is asked for even after a miss, so that it all loads at once. */
    bool found = find_source(cache, frame, view, batch, &paint->image);
    paint->shader = NULL;
    if (batch->material) {
        found &= read_material(cache, frame, view, batch->material, paint);
    } else if (render_batch_has_surface(view, batch)) {
        found &= read_surface(cache, frame, view, batch, paint);
    }
    return found;
}
