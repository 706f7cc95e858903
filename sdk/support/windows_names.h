/* The names that Windows does not allow a file or a folder to have. */
#ifndef SUPPORT_WINDOWS_NAMES_H
#define SUPPORT_WINDOWS_NAMES_H

#include "ascii.h"

#include <string.h>

/* An extension does not help: "aux.png" is a device too. */
static inline bool windows_is_device(const char *name, size_t length) {
    size_t stem = strcspn(name, "./");
    stem = stem < length ? stem : length;
    while (stem && name[stem - 1] == ' ') {
        stem--;
    }
    if (stem == 4 && name[3] >= '1' && name[3] <= '9') {
        return ascii_same_start(name, "com", 3) || ascii_same_start(name, "lpt", 3);
    }
    return stem == 3 && (ascii_same_start(name, "con", 3) || ascii_same_start(name, "prn", 3) ||
                         ascii_same_start(name, "aux", 3) || ascii_same_start(name, "nul", 3));
}

static inline const char *windows_name_fault(const char *name, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if ((unsigned char)name[i] < ' ' || strchr("<>:\"\\|?*", name[i])) {
            return "Windows allows no control character and none of < > : \" \\ | ? * in a name";
        }
    }
    if (length && (name[length - 1] == '.' || name[length - 1] == ' ')) {
        return "Windows allows no name that ends in a dot or a space";
    }
    return windows_is_device(name, length)
               ? "Windows keeps the names CON, PRN, AUX, NUL, COM1 to COM9 and LPT1 to LPT9 for "
                 "devices, with any extension"
               : NULL;
}

/* Why Windows cannot have a relative path with `/` between its parts, or null. */
static inline const char *windows_path_fault(const char *path) {
    const char *fault = NULL;
    while (*path && !fault) {
        size_t length = strcspn(path, "/");
        fault = windows_name_fault(path, length);
        path += length + (path[length] != '\0');
    }
    return fault;
}

#endif
