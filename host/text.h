/* Building and comparing texts, the same in every locale. */
#ifndef HOST_TEXT_H
#define HOST_TEXT_H

#include "array.h"
#include "ascii.h"
#include "escape.h"

#include <tenon/base.h>

/* All zero is empty. Once memory has run out `failed` stays set, so one check at the end serves. */
typedef struct Text {
    ARRAY(char) chars;
    bool failed;
} Text;

typedef ARRAY(const char *) Words;

TN_PRINTF(2, 3) void text_add(Text *text, const char *format, ...);
void text_add_escaped(Text *text, const char *value, Syntax syntax);
/* In double quotes, as both JSON and YAML read it. Bytes that are not UTF-8 become U+FFFD. */
void text_add_quoted(Text *text, const char *value);
const char *text_chars(const Text *text);
void text_free(Text *text);

/* What follows `prefix` in `text`, ignoring ASCII case; null if it does not begin so. */
const char *text_after(const char *text, const char *prefix);
const char *text_nearest(const char *word, const char *const *known, uint32_t count);
/* Whether a message begins with `path:line:column: `. */
bool text_has_place(const char *message);
bool words_have(const Words *words, const char *word);

#endif
