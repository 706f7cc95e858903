#include "render_frame.h"

#include "invariant.h"
#include "render_surface.h"

#include <tenon/descriptor.h>

TnRenderTarget render_target_at(const TnRenderFrame *frame, uint32_t target) {
    INVARIANT(target >= 1 && target <= frame->target_count);
    TnRenderTarget found;
    memcpy(&found, (const char *)frame->targets + (size_t)(target - 1) * frame->target_stride,
           sizeof found);
    return found;
}

uint32_t render_target_find(const TnRenderFrame *frame, TnAsset image) {
    for (uint32_t target = 1; image.id && target <= frame->target_count; target++) {
        if (render_target_at(frame, target).image.id == image.id) {
            return target;
        }
    }
    return 0;
}

static TnResult check_target(const TnRenderFrame *frame, uint32_t number, TnError *error) {
    TnRenderTarget target;
    TN_TRY(TN_DESCRIPTOR_READ_AT(&target, frame->targets, frame->target_stride, number - 1,
                                 "a TnRenderTarget (see target_stride)", error));
    if (target.width - 1 >= TN_MAX_FRAME_SIDE || target.height - 1 >= TN_MAX_FRAME_SIDE) {
        return tn_fail(error, TN_INVALID, "target %u is %ux%u; a side must be from 1 to %d", number,
                       target.width, target.height, TN_MAX_FRAME_SIDE);
    }
    if (render_target_find(frame, target.image) != number) {
        return tn_fail(error, TN_INVALID, "target %u needs an image that no other target has",
                       number);
    }
    return TN_OK;
}

static TnResult check_targets(const TnRenderFrame *frame, TnError *error) {
    if (frame->target_count > TN_MAX_RENDER_TARGETS) {
        return tn_fail(error, TN_INVALID, "the frame has %u targets; the limit is %d",
                       frame->target_count, TN_MAX_RENDER_TARGETS);
    }
    if (frame->target_count && (!frame->targets || frame->target_stride < sizeof(TnRenderTarget))) {
        return tn_fail(error, TN_INVALID,
                       "the frame counts targets, and lacks `targets` or their `target_stride`");
    }
    uint64_t pixels = 0;
    for (uint32_t number = 1; number <= frame->target_count; number++) {
        TN_TRY(check_target(frame, number, error));
        TnRenderTarget target = render_target_at(frame, number);
        pixels += (uint64_t)target.width * target.height;
    }
    if (pixels > TN_MAX_TARGET_PIXELS) {
        return tn_fail(error, TN_INVALID,
                       "the frame's targets have %llu pixels in all; the limit is %d",
                       (unsigned long long)pixels, TN_MAX_TARGET_PIXELS);
    }
    return TN_OK;
}

static TnResult check_view(const TnRenderFrame *frame, const TnRenderView *view, TnError *error) {
    if (view->target > frame->target_count) {
        return tn_fail(error, TN_INVALID, "a view draws into target %u, and the frame has %u",
                       view->target, frame->target_count);
    }
    if ((view->batch_count && !view->batches) || (view->light_count && !view->lights)) {
        return tn_fail(error, TN_INVALID, "a view counts batches or lights, and points to none");
    }
    TN_TRY(view->lighting ? render_lighting_check(view->lighting, error) : TN_OK);
    for (uint32_t i = 0; i < view->batch_count; i++) {
        TnRenderBatch batch;
        TN_TRY(TN_DESCRIPTOR_READ_AT(&batch, view->batches, view->batch_stride, i,
                                     "a TnRenderBatch (see batch_stride)", error));
        TN_TRY(tn_descriptor_check(batch.reserved, "a TnRenderBatch", error));
        TN_TRY(batch.surface ? render_surface_check(batch.surface, error) : TN_OK);
        if (batch.material) {
            TnRenderMaterial material;
            TN_TRY(TN_DESCRIPTOR_READ(&material, batch.material, "a TnRenderMaterial", error));
        }
    }
    return TN_OK;
}

TnResult render_frame_read(TnRenderFrame *frame, const TnRenderFrame *given, TnError *error) {
    TN_TRY(TN_DESCRIPTOR_READ(frame, given, "the TnRenderFrame", error));
    TN_TRY(tn_descriptor_check(frame->flags > (TN_FRAME_PRESENT | TN_FRAME_KEEP) || frame->reserved,
                               "the TnRenderFrame", error));
    if (frame->width > TN_MAX_FRAME_SIDE || frame->height > TN_MAX_FRAME_SIDE) {
        return tn_fail(error, TN_INVALID, "a frame of %ux%u is too large; the limit is %d a side",
                       frame->width, frame->height, TN_MAX_FRAME_SIDE);
    }
    if (frame->view_count && !frame->views) {
        return tn_fail(error, TN_INVALID, "the frame counts views, and points to none");
    }
    TN_TRY(check_targets(frame, error));
    frame->time = isfinite(frame->time) ? frame->time : 0;
    for (uint32_t i = 0; i < frame->view_count; i++) {
        TnRenderView view;
        TN_TRY(TN_DESCRIPTOR_READ_AT(&view, frame->views, frame->view_stride, i,
                                     "a TnRenderView (see view_stride)", error));
        TN_TRY(check_view(frame, &view, error));
    }
    return TN_OK;
}

static TnPixelRect or_default(TnPixelRect rect, TnPixelRect whole) {
    return rect.x || rect.y || rect.width || rect.height ? rect : whole;
}

/* `bounds` lies in the frame. All zero if the two share no pixel. */
static TnPixelRect cut(TnPixelRect rect, TnPixelRect bounds) {
    int32_t left = rect.x > bounds.x ? rect.x : bounds.x;
    int32_t top = rect.y > bounds.y ? rect.y : bounds.y;
    int64_t right = (int64_t)rect.x + rect.width;
    int64_t bottom = (int64_t)rect.y + rect.height;
    right = right < bounds.x + bounds.width ? right : bounds.x + bounds.width;
    bottom = bottom < bounds.y + bounds.height ? bottom : bounds.y + bounds.height;
    if (right <= left || bottom <= top) {
        return (TnPixelRect){0};
    }
    return (TnPixelRect){left, top, (int32_t)(right - left), (int32_t)(bottom - top)};
}

static void place_2d(float to_pixels[6], const float camera[6], TnPixelRect viewport) {
    bool set = false;
    for (int i = 0; i < 6; i++) {
        to_pixels[i] = camera[i];
        set |= camera[i] != 0;
    }
    if (!set) {
        to_pixels[0] = to_pixels[3] = 1;
    }
    to_pixels[4] += (float)viewport.x;
    to_pixels[5] += (float)viewport.y;
}

static TnMat4 place_3d(TnMat4 camera, TnPixelRect viewport, TnPixelRect frame) {
    float scale_x = (float)viewport.width / (float)frame.width;
    float scale_y = (float)viewport.height / (float)frame.height;
    float shift_x = 2 * (float)viewport.x / (float)frame.width + (scale_x - 1);
    float shift_y = (1 - scale_y) - 2 * (float)viewport.y / (float)frame.height;
    for (float *column = camera.m; column < camera.m + 16; column += 4) {
        column[0] = column[0] * scale_x + column[3] * shift_x;
        column[1] = column[1] * scale_y + column[3] * shift_y;
    }
    return camera;
}

bool render_view_at(const TnRenderFrame *frame, uint32_t index, RenderView *view) {
    TnRenderView given;
    TN_DESCRIPTOR_READ_AT(&given, frame->views, frame->view_stride, index, "a view", NULL);
    TnRenderTarget canvas = {.width = frame->width, .height = frame->height};
    if (given.target) {
        canvas = render_target_at(frame, given.target);
    }
    TnPixelRect whole = {0, 0, (int32_t)canvas.width, (int32_t)canvas.height};
    TnPixelRect viewport = or_default(given.viewport, whole);
    *view = (RenderView){.target = given.target,
                         .width = canvas.width,
                         .height = canvas.height,
                         .erase = given.target && given.erase,
                         .scissor = cut(viewport, whole)};
    if (!view->scissor.width) {
        return view->erase;
    }
    view->batches = given.batches;
    view->batch_count = given.batch_count;
    view->batch_stride = given.batch_stride;
    view->clear = given.clear;
    view->clear.a = given.clear.a ? 255 : 0;
    place_2d(view->to_pixels, given.camera_2d, viewport);
    view->to_clip = place_3d(given.camera_3d, viewport, whole);
    render_lighting_read(frame, &given, &view->lights, &view->lighting);
    if (render_view_draws_depths(view)) {
        view->clear.a = 0;
        view->batch_count = view->target ? view->batch_count : 0;
    }
    return true;
}

bool render_batch_at(const RenderView *view, uint32_t index, TnRenderBatch *batch) {
    TN_DESCRIPTOR_READ_AT(batch, view->batches, view->batch_stride, index, "a batch", NULL);
    batch->clip = cut(or_default(batch->clip, view->scissor), view->scissor);
    if (batch->kind == TN_BATCH_TRIANGLES) {
        batch->count -= batch->count % 3;
    }
    if (batch->kind == TN_BATCH_MESHES) {
        batch->style |= batch->style & TN_STYLE_ADDITIVE ? TN_STYLE_TRANSLUCENT : 0;
        batch->style &= ~(uint32_t)TN_STYLE_MULTIPLY;
        batch->material = NULL;
    }
    bool is_solid = batch->kind == TN_BATCH_MESHES && !(batch->style & TN_STYLE_TRANSLUCENT);
    if (render_view_draws_depths(view) && !is_solid) {
        return false;
    }
    return batch->kind <= TN_BATCH_MESHES && batch->count && batch->items && batch->clip.width;
}

TnResult render_check_read(const TnColor *pixels, uint32_t width, uint32_t height,
                           uint32_t kept_width, uint32_t kept_height, TnError *error) {
    if (!kept_width || !kept_height) {
        return tn_fail(error, TN_INVALID, "there is no frame to read; draw with TN_FRAME_KEEP");
    }
    if (!pixels || width != kept_width || height != kept_height) {
        return tn_fail(error, TN_INVALID, "the kept frame needs room for %ux%u pixels", kept_width,
                       kept_height);
    }
    return TN_OK;
}

bool render_instance_is_sane(const TnRenderInstance *instance) {
    float sum = 0;
    for (int i = 0; i < 16; i++) {
        sum += i % 4 == 3 ? 0 : instance->transform.m[i] * 0;
    }
    return sum == 0;
}
