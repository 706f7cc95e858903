/* A browser does not let a page read the machine's fonts. */
#include "system_fonts.h"

#include <stddef.h>

SystemFonts *system_fonts_open(void) {
    return NULL;
}

SystemFont system_fonts_find(SystemFonts *fonts, uint32_t character) {
    (void)fonts;
    (void)character;
    return (SystemFont){0};
}

hb_blob_t *system_fonts_read(const char *path) {
    (void)path;
    return hb_blob_get_empty();
}

void system_fonts_close(SystemFonts *fonts) {
    (void)fonts;
}
