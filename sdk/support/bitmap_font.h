/* A bitmap font, as `import-font` hands it to `draw` in the bytes of a font asset: this header, the
 * glyphs by ascending character, and the kerning pairs by ascending pair. Lengths are in texels. */
#ifndef SUPPORT_BITMAP_FONT_H
#define SUPPORT_BITMAP_FONT_H

#include <string.h>
#include <tenon/files.h>

#define BITMAP_FONT_MAGIC "TnBitmap"

typedef struct BitmapFont {
    char magic[sizeof BITMAP_FONT_MAGIC - 1];
    uint32_t glyph_count, pair_count;
    float size; /* the font size at which a texel is one unit */
    float line_height;
    float base; /* from the top of a line */
    uint32_t reserved;
} BitmapFont;

typedef struct BitmapGlyph {
    TnAsset page;
    uint32_t character;
    uint16_t x, y, width, height;
    TnVec2 offset; /* from the pen, and from the top of the line */
    float advance;
} BitmapGlyph;

typedef struct BitmapPair {
    uint64_t characters; /* see bitmap_pair_key */
    double amount;
} BitmapPair;

static inline uint64_t bitmap_pair_key(uint32_t first, uint32_t second) {
    return (uint64_t)first << 32 | second;
}

static inline bool is_bitmap_font(TnBytes bytes) {
    return bytes.length >= sizeof(BitmapFont) &&
           memcmp(bytes.data, BITMAP_FONT_MAGIC, strlen(BITMAP_FONT_MAGIC)) == 0;
}

static inline const BitmapGlyph *bitmap_glyphs(const BitmapFont *font) {
    return (const BitmapGlyph *)(const void *)(font + 1);
}

static inline const BitmapPair *bitmap_pairs(const BitmapFont *font) {
    return (const BitmapPair *)(const void *)(bitmap_glyphs(font) + font->glyph_count);
}

/* These two are for qsort and bsearch. */
static inline int bitmap_compare_glyphs(const void *a, const void *b) {
    uint32_t first = ((const BitmapGlyph *)a)->character;
    uint32_t second = ((const BitmapGlyph *)b)->character;
    return (first > second) - (first < second);
}

static inline int bitmap_compare_pairs(const void *a, const void *b) {
    uint64_t first = ((const BitmapPair *)a)->characters;
    uint64_t second = ((const BitmapPair *)b)->characters;
    return (first > second) - (first < second);
}

#endif
