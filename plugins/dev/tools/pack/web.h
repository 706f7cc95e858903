/* A pack for the web: one WebAssembly program with the game's plugins linked in, and a page. */
#ifndef PACK_WEB_H
#define PACK_WEB_H

#include "cross.h"

#define PROGRAM "tenon.wasm"

/* Libraries that a page downloads only if its game has a use for them. */
typedef struct Extra {
    const char *name;
    const char *libraries; /* as after -l. This and the next are lists that spaces separate */
    const char *prefixes;  /* of the names of their functions */
} Extra;

enum { JPEG, WAV, MP3, VORBIS, OPUS, FLAC, TEXT, OBJ, EXTRA_COUNT };

/* web_extras.c */
extern const Extra web_extras[EXTRA_COUNT];
/* Gives a bit for each that the game may use, or that --with names. */
TnResult web_extras_choose(const Cross *cross, uint32_t *chosen, TnError *error);

/* web_link.c */
/* The plugin that stands for a stock one in a page. */
const char *web_plugin_name(const char *name);
/* Writes PROGRAM, and tenon.js with Emscripten's glue for it, in the temporary folder. */
TnResult web_link(Cross *cross, uint32_t extras, TnError *error);

/* web_page.c */
/* Stages the game's own page, if it has one, and takes that out of its assets. */
TnResult web_page_take_own(Pack *pack, TnError *error);
/* Stages the script, and the stock page unless the game has its own. The program and the game's
 * data are staged already. */
TnResult web_page_write(Pack *pack, const char *glue_file, TnError *error);

#endif
