#ifndef SUPPORT_BASE64_H
#define SUPPORT_BASE64_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* `bytes` has room for as many as the text has letters. Blanks are passed over. False at a letter
 * that is no digit. */
static inline bool base64_decode(const char *text, size_t letters, uint8_t *bytes, size_t *length) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0;
    uint32_t held = 0;
    *length = 0;
    for (const char *letter = text; letter < text + letters; letter++) {
        const char *digit = memchr(digits, *letter, sizeof digits - 1);
        if (digit) {
            bits = bits << 6 | (uint32_t)(digit - digits);
            held += 6;
        } else if (!*letter || !strchr("= \t\r\n", *letter)) {
            return false;
        }
        if (held >= 8) {
            held -= 8;
            bytes[(*length)++] = (uint8_t)(bits >> held);
        }
    }
    return true;
}

#endif
