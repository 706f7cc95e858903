/* A render backend as it was written for this release. It fills the box around each sprite with the
 * sprite's colour times its image's first texel, and each triangle's box with its first colour. */
#include <stdlib.h>
#include <tenon/image.h>
#include <tenon/plugin.h>
#include <tenon/render.h>
#include <tenon/window.h>

struct TnInstance {
    const TnAssets *assets;
    const TnWindow *window;
    TnColor *pixels;
    uint32_t width, height;
};

static void fill(TnInstance *self, TnVec2 from, TnVec2 to, TnColor color) {
    color.a = 255;
    uint32_t right = (uint32_t)tn_clamp(to.x, 0, (float)self->width);
    uint32_t bottom = (uint32_t)tn_clamp(to.y, 0, (float)self->height);
    for (uint32_t y = (uint32_t)tn_clamp(from.y, 0, (float)bottom); y < bottom; y++) {
        for (uint32_t x = (uint32_t)tn_clamp(from.x, 0, (float)right); x < right; x++) {
            self->pixels[y * self->width + x] = color;
        }
    }
}

static TnVec2 to_pixels(const TnRenderView *view, TnVec2 point) {
    const float *m = view->camera_2d;
    if (m[0] != 0 || m[1] != 0) {
        point =
            tn_vec2(m[0] * point.x + m[2] * point.y + m[4], m[1] * point.x + m[3] * point.y + m[5]);
    }
    return tn_vec2_add(point, tn_vec2((float)view->viewport.x, (float)view->viewport.y));
}

static void draw_sprites(TnInstance *self, const TnRenderView *view, const TnRenderBatch *batch) {
    const TnImage *image = batch->image.id ? tn_image_get(self->assets, batch->image) : NULL;
    TnColor texel = image ? image->pixels[0] : tn_color(0xffffffff);
    const TnRenderSprite *sprites = batch->items;
    for (uint32_t i = 0; i < batch->count; i++) {
        TnVec2 half = tn_vec2_scale(sprites[i].size, 0.5F);
        TnColor tint = sprites[i].color;
        fill(self, to_pixels(view, tn_vec2_sub(sprites[i].center, half)),
             to_pixels(view, tn_vec2_add(sprites[i].center, half)),
             (TnColor){(uint8_t)(tint.r * texel.r / 255), (uint8_t)(tint.g * texel.g / 255),
                       (uint8_t)(tint.b * texel.b / 255), 255});
    }
}

static void draw_triangles(TnInstance *self, const TnRenderView *view, const TnRenderBatch *batch) {
    const TnRenderVertex *vertices = batch->items;
    for (uint32_t i = 0; i + 2 < batch->count; i += 3) {
        TnVec2 from = to_pixels(view, vertices[i].position);
        TnVec2 to = from;
        for (uint32_t corner = 1; corner < 3; corner++) {
            TnVec2 at = to_pixels(view, vertices[i + corner].position);
            from = tn_vec2(at.x < from.x ? at.x : from.x, at.y < from.y ? at.y : from.y);
            to = tn_vec2(at.x > to.x ? at.x : to.x, at.y > to.y ? at.y : to.y);
        }
        fill(self, from, to, vertices[i].color);
    }
}

static TnResult draw_view(TnInstance *self, const TnRenderView *view, TnError *error) {
    if (view->clear.a) {
        fill(self, tn_vec2(0, 0), tn_vec2((float)self->width, (float)self->height), view->clear);
    }
    for (uint32_t i = 0; i < view->batch_count; i++) {
        TnRenderBatch batch;
        TN_TRY(
            TN_DESCRIPTOR_READ_AT(&batch, view->batches, view->batch_stride, i, "a batch", error));
        if (batch.kind == TN_BATCH_SPRITES) {
            draw_sprites(self, view, &batch);
        } else if (batch.kind == TN_BATCH_TRIANGLES) {
            draw_triangles(self, view, &batch);
        }
    }
    return TN_OK;
}

static TnResult draw(TnInstance *self, const TnRenderFrame *given, TnError *error) {
    TnRenderFrame frame;
    TN_TRY(TN_DESCRIPTOR_READ(&frame, given, "a frame", error));
    if (!(frame.flags & TN_FRAME_KEEP) || !frame.width || !frame.height) {
        return TN_OK;
    }
    free(self->pixels);
    self->width = frame.width;
    self->height = frame.height;
    self->pixels = calloc((size_t)frame.width * frame.height, sizeof(TnColor));
    if (!self->pixels) {
        return tn_out_of_memory(error);
    }
    for (uint32_t i = 0; i < frame.view_count; i++) {
        TnRenderView view;
        TN_TRY(TN_DESCRIPTOR_READ_AT(&view, frame.views, frame.view_stride, i, "a view", error));
        TN_TRY(draw_view(self, &view, error));
    }
    return TN_OK;
}

static TnResult read_pixels(TnInstance *self, TnColor *pixels, uint32_t width, uint32_t height,
                            TnError *error) {
    if (!self->pixels || width != self->width || height != self->height) {
        return tn_fail(error, TN_INVALID, "no frame of that size was kept");
    }
    memcpy(pixels, self->pixels, (size_t)width * height * sizeof *pixels);
    return TN_OK;
}

static void describe(TnInstance *self, TnRenderInfo *info) {
    (void)self;
    TnRenderInfo own = {.size = sizeof own,
                        .max_image_side = TN_MAX_IMAGE_SIDE,
                        .name = "compat",
                        .device = "none"};
    tn_descriptor_write(info, &own, sizeof own);
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    (void)error;
    self->assets = tn_host_lookup(host, TN_ASSETS);
    self->window = tn_host_lookup(host, TN_WINDOW);
    return TN_OK;
}

static TnResult start(TnInstance *self, TnError *error) {
    if (!(tn_window_info(self->window).flags & TN_WINDOW_OFFSCREEN)) {
        return tn_fail(error, TN_UNSUPPORTED, "this backend draws offscreen alone");
    }
    return tn_window_attach(self->window, error);
}

static void stop(TnInstance *self) {
    tn_window_detach(self->window);
    free(self->pixels);
}

static const TnRenderTable table = {
    .size = sizeof table, .info = describe, .draw = draw, .read = read_pixels};

TN_PLUGIN("render-compat", .version = "1", .instance_size = sizeof(TnInstance),
          TN_NEEDS(TN_NEED(TN_ASSETS, TnAssetsTable, get),
                   TN_NEED(TN_WINDOW, TnWindowTable, detach)),
          TN_PROVIDES(TN_PROVIDE(TN_RENDER, &table)), .setup = setup, .start = start, .stop = stop);
