#include "quote.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { REPLACEMENT = 0xfffd };

static uint32_t take_character(const unsigned char **text) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    uint32_t first = *(*text)++;
    if (first < 0xc0 || first >= 0xf8) {
        return first < 0x80 ? first : REPLACEMENT;
    }
    uint32_t more = first >= 0xf0 ? 3 : first >= 0xe0 ? 2 : 1;
    uint32_t code = first & (0x3fU >> more);
    for (uint32_t i = 0; i < more; i++) {
        if ((**text & 0xc0) != 0x80) {
            return REPLACEMENT;
        }
        code = code << 6 | (*(*text)++ & 0x3fU);
    }
    return code < least[more] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff) ? REPLACEMENT
                                                                                       : code;
}

/* Controls, and what YAML takes for a line break or refuses. */
static bool needs_escape(uint32_t code) {
    return code < ' ' || (code >= 0x7f && code <= 0xa0) || code == 0x2028 || code == 0x2029 ||
           code == 0xfeff || (code >= REPLACEMENT && code <= 0xffff);
}

void quote_for_yaml(FILE *file, const char *text) {
    fputc('"', file);
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        const unsigned char *start = at;
        uint32_t code = take_character(&at);
        if (needs_escape(code)) {
            fprintf(file, "\\u%04x", code);
        } else {
            fprintf(file, "%s%.*s", code == '"' || code == '\\' ? "\\" : "", (int)(at - start),
                    (const char *)start);
        }
    }
    fputc('"', file);
}

void quote_for_shell(FILE *file, const char *text) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./";
    if (!text[strspn(text, plain)]) {
        fputs(text, file);
        return;
    }
    fputc('\'', file);
    for (; *text; text++) {
        fprintf(file, "%s%c", *text == '\'' ? "'\\'" : "", *text);
    }
    fputc('\'', file);
}
