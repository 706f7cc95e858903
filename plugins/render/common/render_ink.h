/* Where an image is not transparent, so that the software renderer can leave out a sprite's empty
 * margins. */
#ifndef RENDER_INK_H
#define RENDER_INK_H

#include <tenon/render.h>

/* A bit for each square of texels, row after row. `words` is null where nothing is known. */
typedef struct RenderInk {
    uint64_t *words;
    uint32_t row_words;
} RenderInk;

/* `texels` are premultiplied, and three more may be read. Each call gives the same size. If memory
 * runs out, nothing is known. */
void render_ink_find(RenderInk *ink, const TnColor *texels, uint32_t width, uint32_t height);
/* A part of `source` outside which all is transparent. It has no width if all of it is. */
TnPixelRect render_ink_within(const RenderInk *ink, TnPixelRect source);
void render_ink_free(RenderInk *ink);

#endif
