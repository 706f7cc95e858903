/* Imports fonts. Of a TrueType or OpenType font it checks that text can be set in it, and keeps the
 * bytes. A bitmap font is read into the form of bitmap_font.h. */
#include "bmfont.h"
#include "pack_signs.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <tenon/plugin.h>
#include <tenon/text.h>

#define FILE_TYPES "ttf otf ttc otc"
#define BITMAP_FILE_TYPES "fnt"

enum { MOST_FONT_MIB = 64, TABLE_RECORD_BYTES = 16, TABLE_DIRECTORY_BYTES = 12 };

struct TnInstance {
    const TnAssets *assets;
    const TnFiles *files;
};

static uint64_t big_endian(TnBytes file, uint64_t at, uint64_t length) {
    uint64_t value = 0;
    for (uint64_t i = at; i < at + length && i < file.length; i++) {
        value = value << 8 | file.data[i];
    }
    return value;
}

static bool begins_with(TnBytes file, const char *tag) {
    return file.length >= 4 && memcmp(file.data, tag, 4) == 0;
}

/* FreeType passes over a table that the file is too short for, and would draw nothing. */
static bool is_cut_short(TnBytes file) {
    uint64_t start = begins_with(file, "ttcf") ? big_endian(file, 12, 4) : 0;
    uint64_t record = start + TABLE_DIRECTORY_BYTES;
    for (uint64_t left = big_endian(file, start + 4, 2); left; left--) {
        if (record + TABLE_RECORD_BYTES > file.length ||
            big_endian(file, record + 8, 4) + big_endian(file, record + 12, 4) > file.length) {
            return true;
        }
        record += TABLE_RECORD_BYTES;
    }
    return record > file.length;
}

static TnResult check_face(TnBytes file, TnError *error) {
    FT_Library library;
    if (FT_Init_FreeType(&library) != 0) {
        return tn_out_of_memory(error);
    }
    FT_Face face;
    const char *fault = NULL;
    if (FT_New_Memory_Face(library, file.data, (FT_Long)file.length, 0, &face) != 0) {
        fault = "the font is damaged; get it again";
    } else if (!FT_IS_SCALABLE(face)) {
        fault = "the font has no outlines; convert a bitmap font to BMFont's format";
    } else if (!face->num_charmaps) {
        fault = "the font maps no characters to its glyphs; use another";
    }
    FT_Done_FreeType(library);
    return fault ? tn_fail(error, TN_INVALID, "%s", fault) : TN_OK;
}

static TnResult check_font(TnBytes file, TnError *error) {
    if (file.length > (uint64_t)MOST_FONT_MIB << 20) {
        return tn_fail(error, TN_INVALID, "a font may have at most %d MiB; make a subset of it",
                       MOST_FONT_MIB);
    }
    if (begins_with(file, "wOFF") || begins_with(file, "wOF2")) {
        return tn_fail(error, TN_INVALID, "this is a web font; convert it to .ttf or .otf");
    }
    if (!begins_with(file, "\0\1\0\0") && !begins_with(file, "OTTO") &&
        !begins_with(file, "true") && !begins_with(file, "ttcf")) {
        return tn_fail(error, TN_INVALID, "this is not a TrueType or OpenType font");
    }
    if (is_cut_short(file)) {
        return tn_fail(error, TN_INVALID, "the font is cut short; get it again");
    }
    return check_face(file, error);
}

static TnResult load(TnInstance *self, const TnImport *import, void **data, TnError *error) {
    TN_TRY(check_font(import->bytes, error));
    TnBytes *font = tn_assets_alloc(self->assets, sizeof *font + import->bytes.length + 1);
    if (!font) {
        return tn_out_of_memory(error);
    }
    *font =
        (TnBytes){memcpy(font + 1, import->bytes.data, import->bytes.length), import->bytes.length};
    *data = font;
    return TN_OK;
}

static TnResult load_bitmap(TnInstance *self, const TnImport *import, void **data, TnError *error) {
    BmFont font = {.assets = self->assets, .files = self->files, .import = import, .error = error};
    TnResult result =
        bmfont_is_binary(import->bytes) ? bmfont_read_binary(&font) : bmfont_read_text(&font);
    result = result == TN_OK ? bmfont_finish(&font, data) : result;
    bmfont_free(&font);
    return result;
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    self->assets = tn_host_lookup(host, TN_ASSETS);
    self->files = tn_host_lookup(host, TN_FILES);
    TnImporterDesc importer = {sizeof importer, .kind = TN_FONT_KIND, .extensions = FILE_TYPES,
                               .load = load};
    TN_TRY(tn_assets_add_importer(self->assets, &importer, error));
    importer.extensions = BITMAP_FILE_TYPES;
    importer.load = load_bitmap;
    return tn_assets_add_importer(self->assets, &importer, error);
}

PACKED_IF(.file_types = FILE_TYPES " " BITMAP_FILE_TYPES);

TN_PLUGIN("import-font", .version = "1.1.0", .instance_size = sizeof(TnInstance),
          TN_NEEDS(TN_NEED(TN_ASSETS, TnAssetsTable, add_importer),
                   TN_NEED(TN_FILES, TnFilesTable, normalize)),
          .setup = setup);
