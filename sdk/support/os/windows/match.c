#include "os/match.h"

#include <string.h>

const void *os_find_bytes(const void *bytes, size_t length, const void *wanted,
                          size_t wanted_length) {
    for (size_t at = 0; at + wanted_length <= length; at++) {
        if (memcmp((const char *)bytes + at, wanted, wanted_length) == 0) {
            return (const char *)bytes + at;
        }
    }
    return NULL;
}

/* `set` follows a `[`, and `end` is its `]`. */
static bool is_in_set(const char *set, const char *end, unsigned char letter) {
    bool is_negated = *set == '!' || *set == '^';
    for (const char *at = set + is_negated; at < end; at++) {
        unsigned char first = (unsigned char)*at;
        at += at + 2 < end && at[1] == '-' ? 2 : 0;
        if (letter >= first && letter <= (unsigned char)*at) {
            return !is_negated;
        }
    }
    return is_negated;
}

/* What follows the pattern's first element if that fits the letter, and otherwise null. */
static const char *match_letter(const char *pattern, char letter) {
    if (*pattern == '?') {
        return letter != '/' ? pattern + 1 : NULL;
    }
    if (*pattern == '[') {
        const char *first = pattern + 1 + (pattern[1] == '!' || pattern[1] == '^');
        const char *end = *first ? strchr(first + 1, ']') : NULL;
        if (end) {
            bool fits = letter != '/' && is_in_set(pattern + 1, end, (unsigned char)letter);
            return fits ? end + 1 : NULL;
        }
    }
    pattern += pattern[0] == '\\' && pattern[1];
    return *pattern == letter ? pattern + 1 : NULL;
}

/* After a mismatch, the last `*` takes one letter more. */
bool os_matches(const char *pattern, const char *path) {
    const char *after_star = NULL, *star_end = NULL;
    while (*path) {
        const char *next = *pattern == '*' ? NULL : match_letter(pattern, *path);
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = path;
        } else if (next) {
            pattern = next;
            path++;
        } else if (after_star && *star_end != '/') {
            pattern = after_star;
            path = ++star_end;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}
