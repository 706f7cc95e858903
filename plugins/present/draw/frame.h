/* The renderer's frame, as it is put together view by view.
 *
 * Views draw on sheets. Sheet 0 is the window, and the others are the renderer's targets: those
 * that the game names, and scratch ones that are borrowed for a few views. */
#ifndef DRAW_FRAME_H
#define DRAW_FRAME_H

#include "array.h"

#include <tenon/render.h>

enum { WINDOW_SHEET = 0 };

/* What a batch will point at, once the arrays have stopped growing. */
typedef struct BatchLink {
    uint32_t batch;
    uint32_t material; /* its number, or 0 */
    uint32_t quad;     /* its index + 1, or 0 */
} BatchLink;

typedef struct Frame {
    ARRAY(TnRenderView) views;
    ARRAY(TnRenderBatch) batches;
    ARRAY(BatchLink) links;
    ARRAY(TnRenderSprite) quads; /* each shows a sheet */
    ARRAY(TnRenderMaterial) materials;
    TnRenderTarget sheets[TN_MAX_RENDER_TARGETS];
    bool spare[TN_MAX_RENDER_TARGETS]; /* a scratch sheet that was given back */
    uint32_t sheet_count;
    uint64_t sheet_pixels;
    TnRenderFrame finished; /* all zero until frame_finish */
} Frame;

/* A rectangle of a sheet. */
typedef struct Area {
    uint32_t sheet;
    TnPixelRect rect;
} Area;

void frame_begin(Frame *frame);
/* These give a sheet that is transparent, or 0 after a warning if the frame has too many. */
uint32_t frame_add_sheet(TnInstance *self, TnAsset image, int32_t width, int32_t height);
uint32_t frame_borrow_sheet(TnInstance *self, int32_t width, int32_t height);
void frame_return_sheet(Frame *frame, uint32_t sheet);
Area frame_whole_sheet(const TnInstance *self, uint32_t sheet);

/* The view lives until the next one is added. Null if memory ran out. */
TnRenderView *frame_add_view(TnInstance *self, Area area, TnColor clear);
/* To the last view. `material` is a number from materials.h. */
void frame_add_batch(TnInstance *self, const TnRenderBatch *batch, uint32_t material);
/* A view of one sprite, which is in pixels from the area's corner. */
void frame_show_quad(TnInstance *self, TnAsset image, Area area, const TnRenderSprite *quad,
                     uint32_t style, uint32_t material);
/* Lays a sheet over an area. `place` is where it lies, in pixels from the area's corner. */
void frame_show_sheet(TnInstance *self, uint32_t sheet, Area area, TnRect place, uint32_t style,
                      uint32_t material);
void frame_finish(TnInstance *self);
void frame_free(Frame *frame);

#endif
