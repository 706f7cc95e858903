/* Through fontconfig, which is loaded here so that a game needs it neither to start nor to run. */
#include "system_fonts.h"

#include "os/module.h"

#include <fontconfig/fontconfig.h>
#include <stdbool.h>
#include <stdlib.h>

/* clang-format off */
#define FUNCTIONS(X)                                                                               \
    X(FcInitLoadConfigAndFonts) X(FcConfigDestroy) X(FcConfigSubstitute) X(FcNameParse)            \
    X(FcPatternDestroy) X(FcFontSort) X(FcFontSetDestroy) X(FcPatternGet) X(FcCharSetHasChar)
/* clang-format on */

struct SystemFonts {
#define DECLARE(name) __typeof__(name) *name; /* NOLINT(bugprone-macro-parentheses): a member */
    FUNCTIONS(DECLARE)
    FcConfig *config;
    FcFontSet *sorted; /* the user's preferences first */
};

static bool find_functions(SystemFonts *fonts) {
    OsModule *library = os_module_open_system("libfontconfig.so.1");
    if (!library) {
        return false;
    }
    int missing = 0;
#define FIND(name)                                                                                 \
    fonts->name = (__typeof__(name) *)os_module_symbol(library, #name);                            \
    missing += !fonts->name;
    FUNCTIONS(FIND)
    os_module_close(library);
    return !missing;
}

SystemFonts *system_fonts_open(void) {
    SystemFonts *fonts = calloc(1, sizeof *fonts);
    FcPattern *wanted = NULL;
    if (fonts && find_functions(fonts)) {
        fonts->config = fonts->FcInitLoadConfigAndFonts();
    }
    if (fonts && fonts->config) {
        wanted = fonts->FcNameParse((const FcChar8 *)"sans-serif:regular:roman:outline=true");
    }
    if (wanted) {
        FcResult result;
        fonts->FcConfigSubstitute(fonts->config, wanted, FcMatchPattern);
        fonts->sorted = fonts->FcFontSort(fonts->config, wanted, FcFalse, NULL, &result);
        fonts->FcPatternDestroy(wanted);
    }
    if (fonts && !fonts->sorted) {
        system_fonts_close(fonts);
        return NULL;
    }
    return fonts;
}

/* All zero if the font has no such property. */
static FcValue property(const SystemFonts *fonts, const FcPattern *font, const char *name) {
    FcValue value;
    return fonts->FcPatternGet(font, name, 0, &value) == FcResultMatch ? value : (FcValue){0};
}

SystemFont system_fonts_find(SystemFonts *fonts, uint32_t character) {
    for (int i = 0; fonts && i < fonts->sorted->nfont; i++) {
        const FcPattern *font = fonts->sorted->fonts[i];
        const FcCharSet *characters = property(fonts, font, FC_CHARSET).u.c;
        if (characters && fonts->FcCharSetHasChar(characters, character) &&
            property(fonts, font, FC_OUTLINE).u.b && !property(fonts, font, FC_COLOR).u.b) {
            /* The index's high half is a variable font's instance. */
            return (SystemFont){(const char *)property(fonts, font, FC_FILE).u.s,
                                (uint32_t)property(fonts, font, FC_INDEX).u.i & 0xffffU};
        }
    }
    return (SystemFont){0};
}

hb_blob_t *system_fonts_read(const char *path) {
    return hb_blob_create_from_file(path);
}

void system_fonts_close(SystemFonts *fonts) {
    if (fonts && fonts->sorted) {
        fonts->FcFontSetDestroy(fonts->sorted);
    }
    if (fonts && fonts->config) {
        fonts->FcConfigDestroy(fonts->config);
    }
    free(fonts);
}
