/* Checking the records of a bitmap font, and packing them for `draw`. */
#include "bmfont.h"

#include <math.h>
#include <tenon/image.h>

enum { MOST_GLYPHS = UINT16_MAX, MOST_PAIRS = 1 << 20, LAST_CHARACTER = 0x10ffff };

TnResult bmfont_fail(const BmFont *font, const char *format, ...) {
    char cause[sizeof(TnError)];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    if (!font->line) {
        return tn_fail(font->error, TN_INVALID, "%s: %s", font->import->shown, cause);
    }
    return tn_fail(font->error, TN_INVALID, "%s:%u:%u: %s", font->import->shown, font->line,
                   font->column, cause);
}

static bool are_within(const double *values, uint32_t count, double min, double max) {
    for (uint32_t i = 0; i < count; i++) {
        if (!(values[i] >= min && values[i] <= max)) {
            return false;
        }
    }
    return true;
}

TnResult bmfont_set_common(BmFont *font, const double members[COMMON_MEMBERS]) {
    if (members[COMMON_PACKED] != 0) {
        return bmfont_fail(font, "its glyphs are packed into colour channels; export it with "
                                 "\"Pack chars in multiple channels\" off");
    }
    if (!are_within(&members[COMMON_LINE_HEIGHT], 1, 1, TN_MAX_IMAGE_SIDE) ||
        !are_within(&members[COMMON_BASE], 1, -TN_MAX_IMAGE_SIDE, TN_MAX_IMAGE_SIDE)) {
        return bmfont_fail(font, "`lineHeight` must be 1 or more, and no size may be above %d",
                           TN_MAX_IMAGE_SIDE);
    }
    font->header.line_height = (float)members[COMMON_LINE_HEIGHT];
    font->header.base = (float)members[COMMON_BASE];
    return TN_OK;
}

TnResult bmfont_add_page(BmFont *font, double id, const char *file) {
    TnPath path;
    TnError cause;
    if (!are_within(&id, 1, 0, MOST_BITMAP_PAGES - 1) || !*file) {
        return bmfont_fail(font, "a page needs a `file`, and an `id` below %d", MOST_BITMAP_PAGES);
    }
    if (tn_files_normalize(font->files, font->import->path, file, &path, &cause) != TN_OK) {
        return bmfont_fail(font, "%s", cause.message);
    }
    TnAsset page = tn_asset(font->assets, path.text);
    font->pages[(uint32_t)id] = page;
    return tn_import_need(font->assets, font->import, page, font->error);
}

static TnResult check_char(const BmFont *font, const double members[CHAR_MEMBERS]) {
    if (!are_within(&members[CHAR_ID], 1, 0, LAST_CHARACTER)) {
        return bmfont_fail(font, "the `id` of a char must be a Unicode code point");
    }
    uint32_t id = (uint32_t)members[CHAR_ID];
    if (!are_within(&members[CHAR_X], 4, 0, TN_MAX_IMAGE_SIDE) ||
        !are_within(&members[CHAR_X_OFFSET], 3, -TN_MAX_IMAGE_SIDE, TN_MAX_IMAGE_SIDE)) {
        return bmfont_fail(font, "the char %u has a negative place or size, or one above %d", id,
                           TN_MAX_IMAGE_SIDE);
    }
    if (!are_within(&members[CHAR_PAGE], 1, 0, MOST_BITMAP_PAGES - 1) ||
        !font->pages[(uint32_t)members[CHAR_PAGE]].id) {
        return bmfont_fail(font, "the char %u is on a page that the font has not listed", id);
    }
    if (font->glyphs.count == MOST_GLYPHS) {
        return bmfont_fail(font, "a bitmap font may have %d chars at most", MOST_GLYPHS);
    }
    return TN_OK;
}

/* The id -1 is BMFont's stand-in for missing characters, for which Tenon has fallback fonts. Of two
 * records for one character, the first counts. */
TnResult bmfont_add_char(BmFont *font, const double members[CHAR_MEMBERS]) {
    if (members[CHAR_ID] == -1 || members[CHAR_ID] == UINT32_MAX) {
        return TN_OK;
    }
    TN_TRY(check_char(font, members));
    BitmapGlyph glyph = {.page = font->pages[(uint32_t)members[CHAR_PAGE]],
                         .character = (uint32_t)members[CHAR_ID],
                         .x = (uint16_t)members[CHAR_X],
                         .y = (uint16_t)members[CHAR_Y],
                         .width = (uint16_t)members[CHAR_WIDTH],
                         .height = (uint16_t)members[CHAR_HEIGHT],
                         .offset = {(float)members[CHAR_X_OFFSET], (float)members[CHAR_Y_OFFSET]},
                         .advance = (float)members[CHAR_ADVANCE]};
    if (map_get(&font->characters, glyph.character + 1)) {
        return TN_OK;
    }
    return map_put(&font->characters, glyph.character + 1, 1) && ARRAY_PUSH(font->glyphs, glyph)
               ? TN_OK
               : tn_out_of_memory(font->error);
}

TnResult bmfont_add_pair(BmFont *font, const double members[PAIR_MEMBERS]) {
    if (!are_within(&members[PAIR_FIRST], 2, 0, LAST_CHARACTER) ||
        !are_within(&members[PAIR_AMOUNT], 1, -TN_MAX_IMAGE_SIDE, TN_MAX_IMAGE_SIDE)) {
        return bmfont_fail(font, "a kerning needs two code points, and an `amount` within %d",
                           TN_MAX_IMAGE_SIDE);
    }
    if (font->pairs.count == MOST_PAIRS) {
        return bmfont_fail(font, "a bitmap font may have %d kernings at most", MOST_PAIRS);
    }
    BitmapPair pair = {
        bitmap_pair_key((uint32_t)members[PAIR_FIRST], (uint32_t)members[PAIR_SECOND]),
        members[PAIR_AMOUNT]};
    if (map_get(&font->paired, pair.characters + 1)) {
        return TN_OK;
    }
    return map_put(&font->paired, pair.characters + 1, 1) && ARRAY_PUSH(font->pairs, pair)
               ? TN_OK
               : tn_out_of_memory(font->error);
}

static void copy_sorted(void *to, const void *items, uint32_t count, size_t bytes,
                        int (*compare)(const void *, const void *)) {
    if (count) {
        qsort(memcpy(to, items, count * bytes), count, bytes, compare);
    }
}

TnResult bmfont_finish(BmFont *font, void **data) {
    BitmapFont header = font->header;
    font->line = 0;
    if (header.line_height == 0 || !font->glyphs.count) {
        return bmfont_fail(font,
                           "this is no whole font in BMFont's text, XML or binary format, as "
                           "it has no %s",
                           font->glyphs.count ? "`common` record" : "chars");
    }
    memcpy(header.magic, BITMAP_FONT_MAGIC, sizeof header.magic);
    /* BMFont writes a negative size when it matched the characters' height and not the cell's. */
    header.size = fabsf(header.size) >= 1 ? fabsf(header.size) : header.line_height;
    header.glyph_count = font->glyphs.count;
    header.pair_count = font->pairs.count;
    size_t pairs_at = sizeof header + header.glyph_count * sizeof(BitmapGlyph);
    size_t length = pairs_at + header.pair_count * sizeof(BitmapPair);
    TnBytes *bytes = tn_assets_alloc(font->assets, sizeof *bytes + length + 1);
    if (!bytes) {
        return tn_out_of_memory(font->error);
    }
    uint8_t *packed = memcpy(bytes + 1, &header, sizeof header);
    copy_sorted(packed + sizeof header, font->glyphs.items, header.glyph_count, sizeof(BitmapGlyph),
                bitmap_compare_glyphs);
    copy_sorted(packed + pairs_at, font->pairs.items, header.pair_count, sizeof(BitmapPair),
                bitmap_compare_pairs);
    *bytes = (TnBytes){packed, length};
    *data = bytes;
    return TN_OK;
}

void bmfont_free(BmFont *font) {
    ARRAY_FREE(font->glyphs);
    ARRAY_FREE(font->pairs);
    map_free(&font->characters);
    map_free(&font->paired);
}
