/* Sheets, views and batches, in the arrays that the renderer is handed. */
#include "draw_plugin.h"
#include "invariant.h"

/* A float keeps steps of a quarter of a millisecond up to here. */
#define TIME_WRAPS_AT 3600.0

void frame_begin(Frame *frame) {
    frame->views.count = 0;
    frame->batches.count = 0;
    frame->links.count = 0;
    frame->quads.count = 0;
    frame->materials.count = 0;
    frame->sheet_count = 0;
    frame->sheet_pixels = 0;
    frame->finished = (TnRenderFrame){0};
}

uint32_t frame_add_sheet(TnInstance *self, TnAsset image, int32_t width, int32_t height) {
    Frame *frame = &self->frame;
    INVARIANT(width > 0 && height > 0);
    uint64_t pixels = frame->sheet_pixels + (uint64_t)width * (uint64_t)height;
    if (frame->sheet_count == TN_MAX_RENDER_TARGETS || pixels > TN_MAX_TARGET_PIXELS ||
        width > TN_MAX_FRAME_SIDE || height > TN_MAX_FRAME_SIDE) {
        if (first_warning(self, "sheets", 0)) {
            tn_log(self->host, TN_LOG_WARNING,
                   "a frame's targets and `post` may use %d pictures, with %d pixels in all; this "
                   "one needs more, so some are left out",
                   TN_MAX_RENDER_TARGETS, TN_MAX_TARGET_PIXELS);
        }
        return 0;
    }
    frame->sheet_pixels = pixels;
    frame->spare[frame->sheet_count] = false;
    frame->sheets[frame->sheet_count] = (TnRenderTarget){image, (uint32_t)width, (uint32_t)height};
    return ++frame->sheet_count;
}

uint32_t frame_borrow_sheet(TnInstance *self, int32_t width, int32_t height) {
    Frame *frame = &self->frame;
    for (uint32_t sheet = 1; sheet <= frame->sheet_count; sheet++) {
        Area whole = frame_whole_sheet(self, sheet);
        if (frame->spare[sheet - 1] && whole.rect.width == width && whole.rect.height == height) {
            frame->spare[sheet - 1] = false;
            TnRenderView *view = frame_add_view(self, whole, (TnColor){0});
            if (view) {
                view->erase = 1;
            }
            return sheet;
        }
    }
    /* A renderer never looks a target's name up, so it need not be one that the host knows. */
    TnAsset name = {tn_hash("tenon/scratch") + frame->sheet_count};
    return frame_add_sheet(self, name, width, height);
}

void frame_return_sheet(Frame *frame, uint32_t sheet) {
    INVARIANT(sheet >= 1 && sheet <= frame->sheet_count && !frame->spare[sheet - 1]);
    frame->spare[sheet - 1] = true;
}

Area frame_whole_sheet(const TnInstance *self, uint32_t sheet) {
    const TnWindowInfo *window = &self->views.window;
    TnRenderTarget size = {.width = window->width, .height = window->height};
    size = sheet == WINDOW_SHEET ? size : self->frame.sheets[sheet - 1];
    return (Area){sheet, {0, 0, (int32_t)size.width, (int32_t)size.height}};
}

/* A view that only cleared the same area leaves that to the new one. */
TnRenderView *frame_add_view(TnInstance *self, Area area, TnColor clear) {
    TnRenderView view = {.viewport = area.rect,
                         .clear = clear,
                         .batch_stride = sizeof(TnRenderBatch),
                         .target = area.sheet};
    TnRenderView *last = ARRAY_LAST(self->frame.views);
    if (last && !last->batch_count && last->target == area.sheet &&
        same_area(last->viewport, area.rect)) {
        view.clear = clear.a ? clear : last->clear;
        view.erase = last->erase;
        *last = view;
        return last;
    }
    return allocated(self, ARRAY_PUSH(self->frame.views, view)) ? ARRAY_LAST(self->frame.views)
                                                                : NULL;
}

static void add_linked(TnInstance *self, const TnRenderBatch *batch, BatchLink link) {
    Frame *frame = &self->frame;
    TnRenderView *view = ARRAY_LAST(frame->views);
    link.batch = frame->batches.count;
    if (!view || !allocated(self, ARRAY_PUSH(frame->batches, *batch))) {
        return;
    }
    view->batch_count++;
    if (link.material || link.quad) {
        allocated(self, ARRAY_PUSH(frame->links, link));
    }
}

void frame_add_batch(TnInstance *self, const TnRenderBatch *batch, uint32_t material) {
    add_linked(self, batch, (BatchLink){.material = material});
}

void frame_show_quad(TnInstance *self, TnAsset image, Area area, const TnRenderSprite *quad,
                     uint32_t style, uint32_t material) {
    Frame *frame = &self->frame;
    if (frame_add_view(self, area, (TnColor){0}) &&
        allocated(self, ARRAY_PUSH(frame->quads, *quad))) {
        TnRenderBatch batch = {TN_BATCH_SPRITES, 1, .image = image, .style = style};
        add_linked(self, &batch, (BatchLink){.material = material, .quad = frame->quads.count});
    }
}

void frame_show_sheet(TnInstance *self, uint32_t sheet, Area area, TnRect place, uint32_t style,
                      uint32_t material) {
    INVARIANT(sheet != WINDOW_SHEET && sheet != area.sheet);
    TnRenderSprite quad = {
        rect_center(place), {place.width, place.height}, .color = {255, 255, 255, 255}};
    frame_show_quad(self, self->frame.sheets[sheet - 1].image, area, &quad, style, material);
}

static void list_materials(TnInstance *self) {
    ARRAY_EACH(material, self->materials.all) {
        TnRenderMaterial out = {sizeof out, material->byte_count,
                                self->materials.bytes.items + material->first_byte,
                                .shader = material->shader};
        memcpy(out.images, material->images, sizeof out.images);
        allocated(self, ARRAY_PUSH(self->frame.materials, out));
    }
}

static void link_arrays(Frame *frame) {
    ARRAY_EACH(link, frame->links) {
        TnRenderBatch *batch = &frame->batches.items[link->batch];
        INVARIANT(link->material <= frame->materials.count);
        batch->material = link->material ? &frame->materials.items[link->material - 1] : NULL;
        batch->items = link->quad ? &frame->quads.items[link->quad - 1] : batch->items;
    }
    uint32_t first = 0;
    ARRAY_EACH(view, frame->views) {
        view->batches = view->batch_count ? &frame->batches.items[first] : NULL;
        first += view->batch_count;
    }
}

/* It follows the ticks, so that a loaded save and a replay show the picture that was played. */
static float shader_time(const TnInstance *self) {
    const TnTime *time = tn_time(self->host);
    double ticks = (double)tn_ecs_info(self->ecs).tick - 1 + time->alpha;
    return (float)fmod(fmax(ticks, 0) * time->tick_seconds, TIME_WRAPS_AT);
}

/* What the frame does not use stays zero, since a renderer that lacks it would refuse the frame. */
void frame_finish(TnInstance *self) {
    Frame *frame = &self->frame;
    list_materials(self);
    if (self->out_of_memory) {
        return;
    }
    link_arrays(frame);
    frame->finished = (TnRenderFrame){.size = sizeof(TnRenderFrame),
                                      .width = self->views.window.width,
                                      .height = self->views.window.height,
                                      .views = frame->views.items,
                                      .view_count = frame->views.count,
                                      .view_stride = sizeof(TnRenderView),
                                      .time = frame->materials.count ? shader_time(self) : 0};
    if (frame->sheet_count) {
        frame->finished.targets = frame->sheets;
        frame->finished.target_count = frame->sheet_count;
        frame->finished.target_stride = sizeof(TnRenderTarget);
    }
}

void frame_free(Frame *frame) {
    ARRAY_FREE(frame->views);
    ARRAY_FREE(frame->batches);
    ARRAY_FREE(frame->links);
    ARRAY_FREE(frame->quads);
    ARRAY_FREE(frame->materials);
}
