/* The canvas: one frame's sprites and triangles, as runs that share an ink. */
#ifndef DRAW_CANVAS_H
#define DRAW_CANVAS_H

#include "affine.h"
#include "array.h"

#include <tenon/draw.h>
#include <tenon/sprite.h>

/* After the spaces of the window's frame comes that of pens that draw into a target. */
enum { SPACES = TN_SPACE_WINDOW + 1, SPACE_TARGET = SPACES, MOST_LAYER = (1 << 28) - 1 };

/* A space, a layer and one bit below them, as a word to sort by. */
static inline uint32_t depth_of(uint32_t space, int32_t layer, bool late) {
    layer = layer > MOST_LAYER ? MOST_LAYER : layer;
    layer = layer < -MOST_LAYER ? -MOST_LAYER : layer;
    return space << 30 | (uint32_t)(layer + MOST_LAYER) << 1 | late;
}

static inline uint32_t depth_space(uint32_t depth) {
    return depth >> 30;
}

static inline TnColor color_or_white(TnColor color) {
    return color.r | color.g | color.b | color.a ? color : (TnColor){255, 255, 255, 255};
}

static inline uint32_t style_of(uint32_t filter, uint32_t blend) {
    return (filter == TN_FILTER_NEAREST ? TN_STYLE_NEAREST : 0U) |
           (blend == TN_BLEND_ADDITIVE ? TN_STYLE_ADDITIVE : 0U) |
           (blend == TN_BLEND_MULTIPLY ? TN_STYLE_MULTIPLY : 0U);
}

/* What consecutive items must share to be one batch. */
typedef struct Ink {
    uint32_t depth, style;
    TnRect clip;
    TnAsset image;
    uint32_t camera;   /* as in TnPen; in SPACE_TARGET, the target's number */
    uint32_t material; /* from materials.h; 0 for none */
} Ink;

/* `number` is a camera's or a target's, or 0 for the screen and the window. */
static inline bool ink_is_for(const Ink *ink, uint32_t number) {
    return !ink->camera || ink->camera == number;
}

/* An ink, and the frame that a shape or a text is measured in. */
typedef struct Brush {
    Ink ink;
    Affine place; /* into the ink's space */
} Brush;

typedef struct Run {
    Ink ink;
    uint32_t kind; /* TN_BATCH_SPRITES or TN_BATCH_TRIANGLES */
    uint32_t first, count;
    const TnRenderSprite *borrowed; /* if set, `first` counts in this and not in the canvas */
} Run;

typedef struct Canvas {
    ARRAY(TnRenderSprite) sprites;
    ARRAY(TnRenderVertex) vertices;
    ARRAY(Run) runs;
    bool open; /* recording; otherwise it still holds the last frame */
} Canvas;

static inline const TnRenderSprite *canvas_sprites_of(const Canvas *canvas, const Run *run) {
    return (run->borrowed ? run->borrowed : canvas->sprites.items) + run->first;
}

void canvas_open(TnInstance *self);
/* Room for more items at the end of the canvas; null if memory ran out. */
TnRenderSprite *canvas_sprites(TnInstance *self, const Ink *ink, uint32_t count);
TnRenderVertex *canvas_vertices(TnInstance *self, const Ink *ink, uint32_t count);
/* Adds sprites that stay as they are until the next frame, and so need not be copied. */
void canvas_borrow_sprites(TnInstance *self, const Ink *ink, const TnRenderSprite *sprites,
                           uint32_t count);
/* Where the next sprites go, for a caller that writes them before it knows how many to add. */
TnRenderSprite *canvas_room(TnInstance *self, uint32_t count);
void canvas_free(Canvas *canvas);

#endif
