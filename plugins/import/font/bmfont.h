/* Fonts in AngelCode BMFont's format: a .fnt file of text, XML or binary, and its pages. */
#ifndef IMPORT_FONT_BMFONT_H
#define IMPORT_FONT_BMFONT_H

#include <tenon/assets.h>

#include "array.h"
#include "bitmap_font.h"
#include "map.h"

enum { MOST_BITMAP_PAGES = 256 };

/* The members of a record of each kind, in the order of the binary form. */
enum {
    CHAR_ID,
    CHAR_X,
    CHAR_Y,
    CHAR_WIDTH,
    CHAR_HEIGHT,
    CHAR_X_OFFSET,
    CHAR_Y_OFFSET,
    CHAR_ADVANCE,
    CHAR_PAGE,
    CHAR_MEMBERS
};
enum { COMMON_LINE_HEIGHT, COMMON_BASE, COMMON_PACKED, COMMON_MEMBERS };
enum { PAIR_FIRST, PAIR_SECOND, PAIR_AMOUNT, PAIR_MEMBERS };

/* A font as it is read. */
typedef struct BmFont {
    const TnAssets *assets;
    const TnFiles *files;
    const TnImport *import;
    TnError *error;
    uint32_t line, column; /* of the record in hand; 0 in a binary file */
    BitmapFont header;
    TnAsset pages[MOST_BITMAP_PAGES];
    ARRAY(BitmapGlyph) glyphs;
    ARRAY(BitmapPair) pairs;
    Map characters, paired; /* those seen so far, each + 1 */
} BmFont;

/* bmfont.c. These check one record, in any form, and add it. */
TN_PRINTF(2, 3) TnResult bmfont_fail(const BmFont *font, const char *format, ...);
TnResult bmfont_set_common(BmFont *font, const double members[COMMON_MEMBERS]);
TnResult bmfont_add_page(BmFont *font, double id, const char *file);
TnResult bmfont_add_char(BmFont *font, const double members[CHAR_MEMBERS]);
TnResult bmfont_add_pair(BmFont *font, const double members[PAIR_MEMBERS]);
/* Makes the asset's data. */
TnResult bmfont_finish(BmFont *font, void **data);
void bmfont_free(BmFont *font);

/* bmfont_text.c, which reads XML too */
TnResult bmfont_read_text(BmFont *font);

/* bmfont_binary.c */
bool bmfont_is_binary(TnBytes file);
TnResult bmfont_read_binary(BmFont *font);

#endif
