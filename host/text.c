#include "text.h"

enum { LONGEST_COMPARED = 63 };

void text_add(Text *text, const char *format, ...) {
    va_list values;
    va_start(values, format);
    int length = vsnprintf(NULL, 0, format, values);
    va_end(values);
    if (length < 0 || !ARRAY_RESERVE(text->chars, text->chars.count + (uint64_t)length + 1)) {
        text->failed = true;
        return;
    }
    va_start(values, format);
    vsnprintf(text->chars.items + text->chars.count, (size_t)length + 1, format, values);
    va_end(values);
    text->chars.count += (uint32_t)length;
}

void text_add_escaped(Text *text, const char *value, Syntax syntax) {
    while (*value) {
        text_add(text, "%s", escape_next(&value, syntax).text);
    }
}

void text_add_quoted(Text *text, const char *value) {
    text_add(text, "\"");
    text_add_escaped(text, value, AS_JSON);
    text_add(text, "\"");
}

const char *text_chars(const Text *text) {
    return text->chars.count ? text->chars.items : "";
}

void text_free(Text *text) {
    ARRAY_FREE(text->chars);
    text->failed = false;
}

const char *text_after(const char *text, const char *prefix) {
    size_t length = strlen(prefix);
    return ascii_same_start(text, prefix, length) ? text + length : NULL;
}

static size_t least_of(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, replacements and swaps of neighbours that lead from `a` to `b`. */
static size_t distance(const char *a, const char *b) {
    size_t rows = strnlen(a, LONGEST_COMPARED), columns = strnlen(b, LONGEST_COMPARED);
    uint8_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j) {
                best = least_of(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = least_of(best, cost[i - 1][j - 1] +
                                          (size_t)(ascii_lower(a[i - 1]) != ascii_lower(b[j - 1])));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = least_of(best, cost[i - 2][j - 2] + 1U);
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

const char *text_nearest(const char *word, const char *const *known, uint32_t count) {
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    for (uint32_t i = 0; i < count; i++) {
        size_t cost = distance(word, known[i]) * 2;
        /* "title" is nearer to "window.title" than to any other short word. */
        if (strlen(word) > 2 && strstr(known[i], word)) {
            cost = least_of(cost, 3);
        }
        if (cost < least) {
            least = cost;
            nearest = known[i];
        }
    }
    return nearest;
}

bool text_has_place(const char *message) {
    int end = 0;
    sscanf(message, "%*[^:]:%*[0-9]:%*[0-9]:%n", &end);
    return end != 0;
}

bool words_have(const Words *words, const char *word) {
    ARRAY_EACH(item, *words) {
        if (strcmp(*item, word) == 0) {
            return true;
        }
    }
    return false;
}
