/* How a stock plugin tells `tenon pack` that not every game needs it. One that says nothing is
 * always packed, since code can use it without a trace. One that does is packed if the game shows
 * any of these signs, names one of its config keys, or requires one of its interfaces. */
#ifndef SUPPORT_PACK_SIGNS_H
#define SUPPORT_PACK_SIGNS_H

#include <tenon/base.h>

/* Each is a list of names that spaces separate, or null. */
typedef struct PackSigns {
    const char *file_types; /* extensions that it imports */
    const char *scene_keys;
    const char *code_texts; /* what code that uses it holds, such as an asset kind */
    bool is_for_makers;     /* a player has no use for it, whatever the signs */
} PackSigns;

/* `import-sound` reads these, and `sound` plays them. */
#define SOUND_FILE_TYPES "wav flac ogg oga opus mp3"

#define PACK_SIGNS_SYMBOL "pack_signs"

/* PACKED_IF(.file_types = "ttf otf"); beside TN_PLUGIN. Only the packer's own build has them. */
#ifdef __EMSCRIPTEN__
#define PACKED_IF(...) extern const PackSigns pack_signs
#else
#define PACKED_IF(...) TN_EXPORT const PackSigns pack_signs = {__VA_ARGS__}
#endif
#define NOT_PACKED PACKED_IF(.is_for_makers = true)

#endif
