/* Opening fonts, and choosing one for each character. */
#include "built_in_font.h"
#include "typesetter.h"

#include FT_MODULE_H

TnResult fonts_check_config(const TnHost *host, TnError *error) {
    const TnYaml *list = tn_config(host, "text.fallbacks");
    TnResult result = list ? tn_yaml_expect(host, list, TN_YAML_LIST, error) : TN_OK;
    uint32_t count = result == TN_OK ? tn_yaml_count(host, list) : 0;
    if (count > MOST_FALLBACKS) {
        result = tn_yaml_fail(host, list, error, "text.fallbacks has %u fonts; the most is %d",
                              count, MOST_FALLBACKS);
    }
    for (uint32_t i = 0; i < count && result == TN_OK; i++) {
        const char *path;
        result = tn_yaml_get_text(host, tn_yaml_item(host, list, i), &path, error);
    }
    if (result != TN_OK) {
        error->code = TN_BAD_CONFIG;
        return TN_BAD_CONFIG;
    }
    return TN_OK;
}

static TnAsset fallback_at(const TnInstance *self, uint32_t index) {
    const TnYaml *list = tn_config(self->host, "text.fallbacks");
    const char *path = "";
    if (index < tn_yaml_count(self->host, list)) {
        tn_yaml_get_text(self->host, tn_yaml_item(self->host, list, index), &path, NULL);
    }
    return tn_asset(self->assets, path);
}

static TnAsset default_font(const TnInstance *self) {
    return tn_asset(self->assets, tn_config_text(self->host, "text.font"));
}

static const TnBytes *load(const TnInstance *self, TnAsset asset) {
    return asset.id ? tn_assets_wait(self->assets, asset, TN_FONT_KIND) : NULL;
}

void fonts_check_files(TnInstance *self) {
    load(self, default_font(self));
    for (uint32_t i = 0; i < MOST_FALLBACKS; i++) {
        load(self, fallback_at(self, i));
    }
}

/* Takes the blob over. */
static void open_font(const Typesetter *setter, Font *font, hb_blob_t *blob, uint32_t index) {
    unsigned kept = 0;
    const FT_Byte *data = (const FT_Byte *)hb_blob_get_data(blob, &kept);
    if (kept && FT_New_Memory_Face(setter->library, data, (FT_Long)kept, (FT_Long)index,
                                   &font->face) == 0) {
        hb_face_t *face = hb_face_create(blob, index);
        font->em = (float)hb_face_get_upem(face);
        font->shaper = hb_font_create(face);
        hb_face_destroy(face);
        if (!hb_face_get_glyph_count(hb_font_get_face(font->shaper))) {
            FT_Done_Face(font->face);
            hb_font_destroy(font->shaper);
            font->shaper = NULL;
        }
    }
    hb_blob_destroy(blob);
    font->is_pixel_font = font->shaper && font_is_made_of_pixels(font);
}

/* FreeType starts without a module that it had no memory for, and text would then stay blank. */
static bool has_its_modules(FT_Library library) {
    return FT_Get_Module(library, "truetype") && FT_Get_Module(library, "sfnt") &&
           FT_Get_Module(library, "smooth");
}

bool fonts_open(TnInstance *self, Typesetter *setter) {
    if (FT_Init_FreeType(&setter->library) != 0 || !has_its_modules(setter->library)) {
        return false;
    }
    setter->default_font = default_font(self);
    for (uint32_t i = 0; i < MOST_FALLBACKS; i++) {
        setter->fallbacks[setter->fallback_count] = fallback_at(self, i);
        setter->fallback_count += setter->fallbacks[setter->fallback_count].id != 0;
    }
    setter->font_count = 1;
    TnBytes bytes = built_in_font();
    hb_blob_t *blob = hb_blob_create((const char *)bytes.data, (unsigned)bytes.length,
                                     HB_MEMORY_MODE_READONLY, NULL, NULL);
    open_font(setter, &setter->fonts[0], blob, 0);
    return setter->fonts[0].shaper != NULL;
}

/* False if the asset is no usable font. Its bytes are copied, as a reload may free them. */
static bool index_of(TnInstance *self, TnAsset asset, uint32_t *index) {
    Typesetter *setter = self->typesetter;
    for (*index = 0; *index < setter->font_count; ++*index) {
        if (setter->fonts[*index].asset.id == asset.id) {
            return setter->fonts[*index].shaper != NULL;
        }
    }
    if (setter->font_count == MOST_FONTS) {
        if (first_warning(self, "fonts", 0)) {
            tn_log(self->host, TN_LOG_WARNING, "%s: not used, as a game may have at most %d fonts",
                   tn_asset_path(self->host, asset), MOST_FONTS - 1);
        }
        return false;
    }
    const TnBytes *bytes = load(self, asset);
    Font *font = &setter->fonts[setter->font_count++];
    *font = (Font){.asset = asset, .generation = tn_assets_generation(self->assets, asset)};
    if (bytes && is_bitmap_font(*bytes)) {
        bitmap_open(font, *bytes);
    } else if (bytes) {
        hb_blob_t *copy = hb_blob_create((const char *)bytes->data, (unsigned)bytes->length,
                                         HB_MEMORY_MODE_DUPLICATE, NULL, NULL);
        open_font(setter, font, copy, 0);
    }
    return font->shaper != NULL;
}

uint32_t fonts_find(TnInstance *self, TnAsset asset) {
    uint32_t index;
    if (asset.id && index_of(self, asset, &index)) {
        return index;
    }
    return index_of(self, self->typesetter->default_font, &index) ? index : 0;
}

bool fonts_have(TnInstance *self, uint32_t index, uint32_t character) {
    const Font *font = &self->typesetter->fonts[index];
    hb_codepoint_t glyph;
    if (font->bitmap) {
        return bitmap_find(font->bitmap, character) != NULL;
    }
    if (!hb_font_get_nominal_glyph(font->shaper, character, &glyph)) {
        return false;
    }
    if (font_can_draw(font, character, glyph)) {
        return true;
    }
    if (first_warning(self, "colour font", font->asset.id)) {
        tn_log(self->host, TN_LOG_WARNING,
               "%s: U+%04X is a colour glyph of a kind that cannot be drawn; use a font with "
               "plain outlines, or with COLR version 0 layers",
               tn_asset_path(self->host, font->asset), character);
    }
    return false;
}

static uint32_t system_font_for(TnInstance *self, uint32_t character, uint32_t otherwise) {
    Typesetter *setter = self->typesetter;
    if (!setter->system_fonts_opened && tn_config_bool(self->host, "text.system_fonts")) {
        setter->system_fonts = system_fonts_open();
    }
    setter->system_fonts_opened = true;
    SystemFont found = system_fonts_find(setter->system_fonts, character);
    if (!found.path) {
        return otherwise;
    }
    uint64_t key = tn_hash(found.path) + found.index;
    uint32_t index = 0;
    while (index < setter->font_count && setter->fonts[index].system_key != key) {
        index++;
    }
    if (index == setter->font_count && index < MOST_FONTS) {
        setter->fonts[setter->font_count++] = (Font){.system_key = key};
        open_font(setter, &setter->fonts[index], system_fonts_read(found.path), found.index);
        tn_log(self->host, TN_LOG_INFO,
               "U+%04X is drawn in this machine's %s; to look the same everywhere, ship a font "
               "that has it, and list it in text.fallbacks",
               character, found.path);
    }
    return index < setter->font_count && setter->fonts[index].shaper ? index : otherwise;
}

uint32_t fonts_cover(TnInstance *self, uint32_t wanted, uint32_t character) {
    const Typesetter *setter = self->typesetter;
    uint32_t font = wanted;
    if (fonts_have(self, font, character)) {
        return font;
    }
    for (uint32_t i = 0; i < setter->fallback_count; i++) {
        if (index_of(self, setter->fallbacks[i], &font) && fonts_have(self, font, character)) {
            return font;
        }
    }
    font = fonts_find(self, (TnAsset){0});
    if (fonts_have(self, font, character)) {
        return font;
    }
    /* A bitmap font has no box to show for what it lacks. */
    uint32_t with_a_box = setter->fonts[wanted].bitmap ? 0 : wanted;
    return fonts_have(self, 0, character) ? 0 : system_font_for(self, character, with_a_box);
}

/* Asking for each font also keeps it loaded. */
bool fonts_changed(const TnInstance *self) {
    const Typesetter *setter = self->typesetter;
    for (uint32_t i = 1; i < setter->font_count; i++) {
        load(self, setter->fonts[i].asset);
        if (tn_assets_generation(self->assets, setter->fonts[i].asset) !=
            setter->fonts[i].generation) {
            return true;
        }
    }
    return false;
}

void fonts_close(Typesetter *setter) {
    if (setter->library) {
        FT_Done_FreeType(setter->library);
    }
    for (uint32_t i = 0; i < setter->font_count; i++) {
        hb_font_destroy(setter->fonts[i].shaper);
        free(setter->fonts[i].bitmap);
    }
    system_fonts_close(setter->system_fonts);
}
