/* The fonts installed on the machine, for characters that none of a game's fonts has. */
#ifndef DRAW_SYSTEM_FONTS_H
#define DRAW_SYSTEM_FONTS_H

#include <hb.h>
#include <stdint.h>

typedef struct SystemFonts SystemFonts;

typedef struct SystemFont {
    const char *path; /* null if there is none; lives until the next search */
    uint32_t index;   /* within a collection */
} SystemFont;

/* Lists them, which takes a while. Null if the machine cannot, which the others take as no fonts.
 */
SystemFonts *system_fonts_open(void);
SystemFont system_fonts_find(SystemFonts *fonts, uint32_t character);
/* The bytes of a font that was found. The blob is empty if they cannot be read. */
hb_blob_t *system_fonts_read(const char *path);
void system_fonts_close(SystemFonts *fonts);

#endif
