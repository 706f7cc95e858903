#include "render_ink.h"

#include "invariant.h"

#include <stdlib.h>

enum { SQUARE = 4 /* texels a side */, WORD_BITS = 64 };

void render_ink_find(RenderInk *ink, const TnColor *texels, uint32_t width, uint32_t height) {
    ink->row_words = (width - 1) / (SQUARE * WORD_BITS) + 1;
    size_t bytes = (size_t)((height - 1) / SQUARE + 1) * ink->row_words * sizeof *ink->words;
    ink->words = ink->words ? ink->words : malloc(bytes);
    if (!ink->words) {
        return;
    }
    memset(ink->words, 0, bytes);
    for (uint32_t y = 0; y < height; y++) {
        uint64_t *row = ink->words + (size_t)(y / SQUARE) * ink->row_words;
        const TnColor *line = texels + (size_t)y * width;
        for (uint32_t x = 0; x < width; x += SQUARE) {
            /* At a row's end this takes in some texels of the next, which only errs towards ink. */
            bool has_ink = (line[x].a | line[x + 1].a | line[x + 2].a | line[x + 3].a) != 0;
            row[x / SQUARE / WORD_BITS] |= (uint64_t)has_ink << (x / SQUARE % WORD_BITS);
        }
    }
}

/* In squares. `right` and `bottom` are just outside. */
typedef struct Squares {
    int32_t left, top, right, bottom;
} Squares;

static int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static int32_t most(int32_t a, int32_t b) {
    return a > b ? a : b;
}

/* Widens `found` by the ink that one column of words has within `area`. */
static void search_words(const RenderInk *ink, int32_t word, Squares area, Squares *found) {
    int32_t start = word * WORD_BITS;
    uint64_t wanted = UINT64_MAX << most(area.left - start, 0) &
                      UINT64_MAX >> most(start + WORD_BITS - area.right, 0);
    uint64_t columns = 0;
    for (int32_t row = area.top; row < area.bottom; row++) {
        uint64_t bits = ink->words[(size_t)row * ink->row_words + (size_t)word] & wanted;
        columns |= bits;
        found->top = bits ? least(found->top, row) : found->top;
        found->bottom = bits ? most(found->bottom, row + 1) : found->bottom;
    }
    if (columns) {
        found->left = least(found->left, start + __builtin_ctzll(columns));
        found->right = most(found->right, start + WORD_BITS - __builtin_clzll(columns));
    }
}

TnPixelRect render_ink_within(const RenderInk *ink, TnPixelRect source) {
    INVARIANT(ink->words && source.width > 0 && source.height > 0);
    int32_t right = source.x + source.width;
    int32_t bottom = source.y + source.height;
    Squares area = {source.x / SQUARE, source.y / SQUARE, (right - 1) / SQUARE + 1,
                    (bottom - 1) / SQUARE + 1};
    Squares found = {area.right, area.bottom, 0, 0};
    for (int32_t word = area.left / WORD_BITS; word * WORD_BITS < area.right; word++) {
        search_words(ink, word, area, &found);
    }
    if (!found.right) {
        return (TnPixelRect){source.x, source.y, 0, 0};
    }
    int32_t x = most(found.left * SQUARE, source.x);
    int32_t y = most(found.top * SQUARE, source.y);
    return (TnPixelRect){x, y, least(found.right * SQUARE, right) - x,
                         least(found.bottom * SQUARE, bottom) - y};
}

void render_ink_free(RenderInk *ink) {
    free(ink->words);
    *ink = (RenderInk){0};
}
