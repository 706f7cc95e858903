/* Comparing in any letter case, the same in every locale. Opening a window sets the process's, and
 * in a Turkish one `strcasecmp` tells I from i. */
#ifndef SUPPORT_ASCII_H
#define SUPPORT_ASCII_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <tenon/base.h>

static inline int ascii_lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* Whether they agree in their first `length` bytes, or up to their end. */
static inline bool ascii_same_start(const char *a, const char *b, size_t length) {
    size_t at = 0;
    while (at < length && a[at] && ascii_lower(a[at]) == ascii_lower(b[at])) {
        at++;
    }
    return at == length || a[at] == b[at];
}

static inline bool ascii_same(const char *a, const char *b) {
    return ascii_same_start(a, b, SIZE_MAX);
}

/* As `tn_hash` of the text in lower case. */
static inline uint64_t ascii_hash(const char *text) {
    uint64_t hash = TN_FNV_BASIS;
    for (; *text; text++) {
        hash = (hash ^ (unsigned char)ascii_lower(*text)) * TN_FNV_PRIME;
    }
    return hash;
}

static inline bool ascii_contains(const char *text, const char *part) {
    size_t length = strlen(part);
    while (*text && !ascii_same_start(text, part, length)) {
        text++;
    }
    return *text || !length;
}

#endif
