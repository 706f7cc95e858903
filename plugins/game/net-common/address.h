/* "[NAME:]PORT", as the command line gives it. */
#ifndef NET_COMMON_ADDRESS_H
#define NET_COMMON_ADDRESS_H

#include <stdlib.h>
#include <string.h>
#include <tenon/base.h>

typedef struct Address {
    char name[256]; /* "" if there is none */
    uint16_t port;
} Address;

/* False if the text is not of that form. */
static inline bool address_read(const char *text, Address *address) {
    const char *colon = strrchr(text, ':');
    const char *digits = colon ? colon + 1 : text;
    size_t name_length = colon ? (size_t)(colon - text) : 0;
    size_t length = strspn(digits, "0123456789");
    long port = length && length <= 5 && !digits[length] ? strtol(digits, NULL, 10) : -1;
    if (port < 0 || port > UINT16_MAX || name_length >= sizeof address->name) {
        return false;
    }
    *address = (Address){.port = (uint16_t)port};
    memcpy(address->name, text, name_length);
    return true;
}

#endif
