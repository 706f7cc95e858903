/* Text in a bitmap font. It needs no shaping and no atlas, as each glyph is a rectangle of a page.
 */
#include "typesetter.h"

/* HarfBuzz's empty font stands in for the shaper, so that every usable font has one. */
void bitmap_open(Font *font, TnBytes bytes) {
    font->bitmap = malloc((size_t)bytes.length);
    if (font->bitmap) {
        memcpy(font->bitmap, bytes.data, (size_t)bytes.length);
        font->shaper = hb_font_get_empty();
        font->em = font->bitmap->size;
    }
}

const BitmapGlyph *bitmap_find(const BitmapFont *font, uint32_t character) {
    BitmapGlyph wanted = {.character = character};
    return bsearch(&wanted, bitmap_glyphs(font), font->glyph_count, sizeof wanted,
                   bitmap_compare_glyphs);
}

static float kerning(const BitmapFont *font, uint32_t first, uint32_t second) {
    BitmapPair wanted = {.characters = bitmap_pair_key(first, second)};
    const BitmapPair *pair =
        bsearch(&wanted, bitmap_pairs(font), font->pair_count, sizeof wanted, bitmap_compare_pairs);
    return pair ? (float)pair->amount : 0;
}

bool bitmap_shape(Typesetter *setter, const Paragraph *paragraph, Shaped first, uint32_t count) {
    const BitmapFont *font = setter->fonts[first.font].bitmap;
    float scale = paragraph->font_size / font->size;
    const uint32_t *characters = paragraph->characters + first.cluster;
    for (uint32_t i = 0; i < count; i++) {
        const BitmapGlyph *glyph = bitmap_find(font, characters[i]);
        if (!glyph) {
            continue; /* a joiner or a mark, which follows its letter into any font */
        }
        float kern = i + 1 < count ? kerning(font, characters[i], characters[i + 1]) : 0;
        Shaped shaped = first;
        shaped.cluster += i;
        shaped.glyph = (uint32_t)(glyph - bitmap_glyphs(font));
        shaped.advance = (glyph->advance + kern) * scale;
        if (!ARRAY_PUSH(setter->shaped, shaped)) {
            return false;
        }
    }
    return true;
}
