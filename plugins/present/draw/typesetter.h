/* Text: fonts, cached layouts in the text's own units, and glyphs rasterised at the frame's scale.
 */
#ifndef DRAW_TYPESETTER_H
#define DRAW_TYPESETTER_H

#include "bitmap_font.h"
#include "draw_plugin.h"
#include "system_fonts.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <fribidi.h>
#include <hb.h>

enum {
    MOST_FONTS = 64,
    MOST_FALLBACKS = 16,
    MOST_TEXT_BYTES = 1 << 16,
    MOST_GLYPH_SIZE = 256,   /* pixels to an em; larger text is stretched */
    SIZE_STEPS = 2,          /* glyph sizes to a pixel */
    SHIFT_STEPS = 4,         /* places that a glyph can have within a pixel, from left to right */
    MOST_GLYPH_LAYERS = 256, /* of one colour glyph */
    SHARP_PAGES = 64,        /* of the atlas; the rest take coarse glyphs */
    MOST_PAGES = 80
};

typedef struct Font {
    TnAsset asset;       /* null for the built-in one and the system's */
    uint64_t system_key; /* tells the system's apart */
    uint64_t generation;
    hb_font_t *shaper; /* null if the file is bad; it owns the bytes */
    FT_Face face;
    float em;           /* in the shaper's units */
    uint32_t face_size; /* what `face` is set to, in SIZE_STEPS */
    bool is_pixel_font;
    BitmapFont *bitmap; /* null for a font of outlines; such a font has no `face` */
} Font;

enum { SOFT_HYPHEN = 0xad };

/* The font chosen for a character of a paragraph. */
typedef struct Choice {
    uint16_t font;
    bool missing; /* no font has it */
} Choice;

/* A glyph of a paragraph, as HarfBuzz shaped it. */
typedef struct Shaped {
    uint32_t glyph, cluster;
    TnVec2 offset;
    float advance;
    uint16_t font;
    FriBidiLevel level;
} Shaped;

/* A glyph on its baseline, from the top of the block and the point that lines align on. */
typedef struct Placed {
    TnVec2 position;
    float line_left; /* the x at which its line begins */
    uint16_t font, glyph;
    TnColor color; /* of a colour glyph's layer, in place of the text's */
    bool has_color;
} Placed;

typedef struct Layout {
    uint32_t first, count; /* of `placed` */
    TnVec2 size;
} Layout;

/* A rasterised glyph. A transparent texel lies all around it, within the rectangle. */
typedef struct Glyph {
    TnAsset page; /* null if there is nothing to draw */
    uint16_t x, y, width, height;
    TnVec2 corner;  /* from the glyph's origin */
    uint32_t size;  /* that it was rasterised at, in SIZE_STEPS */
    uint32_t frame; /* the last that drew it, plus 1 so that 0 is never */
} Glyph;

typedef struct Atlas {
    TnAsset pages[MOST_PAGES];
    uint32_t page_count;
    uint32_t page, x, y, row_height; /* where the next glyph goes */
    uint32_t pages_needed;           /* by one frame, when last measured */
    bool fresh;                      /* it holds one frame's glyphs alone */
    uint32_t frame;
    uint64_t texels, drawn_texels; /* of all its glyphs, and of those drawn in this frame */
    ARRAY(Glyph) glyphs;
    Map places; /* a glyph's key to its index + 1 */
} Atlas;

typedef struct Typesetter {
    FT_Library library;
    hb_buffer_t *buffer;
    Font fonts[MOST_FONTS];
    uint32_t font_count;
    TnAsset default_font, fallbacks[MOST_FALLBACKS];
    uint32_t fallback_count;
    SystemFonts *system_fonts;
    bool system_fonts_opened;

    ARRAY(uint32_t) characters;
    ARRAY(FriBidiCharType) bidi_types;
    ARRAY(FriBidiBracketType) brackets;
    ARRAY(FriBidiLevel) levels;
    ARRAY(Choice) choices;
    ARRAY(Shaped) shaped;

    ARRAY(Placed) placed;
    ARRAY(Layout) layouts;
    Map layout_places; /* a text's and style's hash to its index + 1 */
    uint64_t used;     /* glyphs and layouts asked for since the frame began */

    Atlas atlas;
} Typesetter;

/* fonts.c. A font is its index in `fonts`, and 0 is the built-in one. */
bool fonts_open(TnInstance *self, Typesetter *setter);
/* The default font stands in for a null or a bad one. */
uint32_t fonts_find(TnInstance *self, TnAsset asset);
/* False, after a warning, also for a colour glyph that cannot be drawn. */
bool fonts_have(TnInstance *self, uint32_t index, uint32_t character);
/* The first font that has a character: `wanted`, a fallback, the default, or the system's. */
uint32_t fonts_cover(TnInstance *self, uint32_t wanted, uint32_t character);
bool fonts_changed(const TnInstance *self);
void fonts_close(Typesetter *setter);

/* font_traits.c */
bool font_is_made_of_pixels(const Font *font);
bool font_can_draw(const Font *font, uint32_t character, uint32_t glyph);
/* 0 unless it is a colour glyph, which is drawn as that many plain ones, one over another. */
uint32_t font_layer_count(const Font *font, uint32_t glyph);
/* Sets the glyph and the colour of `placed` to those of one layer. */
void font_pick_layer(const Font *font, uint32_t glyph, uint32_t index, Placed *placed);
/* False for spaces, joiners and the like. */
bool character_has_ink(uint32_t character);

/* The characters between two line feeds, and what they are set in. */
typedef struct Paragraph {
    const uint32_t *characters;
    uint32_t length;
    uint32_t font;
    float font_size;
} Paragraph;

/* bitmap_text.c. A glyph's number is its index in the font. */
void bitmap_open(Font *font, TnBytes bytes);
const BitmapGlyph *bitmap_find(const BitmapFont *font, uint32_t character);
/* Appends `count` characters to `shaped`, from the cluster of `first`, in its font and level. */
bool bitmap_shape(Typesetter *setter, const Paragraph *paragraph, Shaped first, uint32_t count);

/* shaping.c. Fills `shaped`, in the order of the characters. False if memory ran out. A soft hyphen
 * becomes its font's hyphen, with an advance of 0. */
bool shape_paragraph(TnInstance *self, const Paragraph *paragraph);

/* layout.c. The result lives until the next call; null if memory ran out. */
const Layout *layout_text(TnInstance *self, const char *text, const TnTextStyle *style);
void layout_trim(Typesetter *setter);

/* glyphs.c. `size` is in SIZE_STEPS. The result lives until the next call, and may be null.
 * Once the atlas is full, it may be of another size than was asked for. */
const Glyph *glyphs_find(TnInstance *self, const Placed *placed, uint32_t size, uint32_t shift);
void glyphs_trim(TnInstance *self);
void glyphs_free(TnInstance *self);

#endif
