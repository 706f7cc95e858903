/* Paths of the operating system, as plain values. Nothing here touches a file. */
#ifndef SUPPORT_PATH_H
#define SUPPORT_PATH_H

#include <string.h>
#include <tenon/base.h>

typedef struct Path {
    char text[4096];
} Path;

/* One that is too long becomes "", which names no file. */
TN_PRINTF(1, 2)
static inline Path path_of(const char *format, ...) {
    Path path;
    va_list values;
    va_start(values, format);
    if (vsnprintf(path.text, sizeof path.text, format, values) >= (int)sizeof path.text) {
        path.text[0] = 0;
    }
    va_end(values);
    return path;
}

#ifdef _WIN32
enum { PATHS_ARE_WINDOWS = true };
#else
enum { PATHS_ARE_WINDOWS = false };
#endif

static inline bool path_is_separator(char letter) {
    return letter == '/' || (PATHS_ARE_WINDOWS && letter == '\\');
}

/* The length of a Windows path's drive, as in "C:"; or 0. */
static inline size_t path_drive_length(const char *path) {
    return PATHS_ARE_WINDOWS && path[0] && path[1] == ':' ? 2 : 0;
}

static inline bool path_is_absolute(const char *path) {
    return path_is_separator(path[0]) || path_drive_length(path);
}

/* What follows the last separator. */
static inline const char *path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path + path_drive_length(path) && !path_is_separator(name[-1])) {
        name--;
    }
    return name;
}

static inline bool path_has_folder(const char *path) {
    return path_name(path) != path;
}

static inline Path path_join(const char *folder, const char *path) {
    if (path_is_absolute(path) || !*folder) {
        return path_of("%s", path);
    }
    return path_of("%s%s%s", folder, *path_name(folder) ? "/" : "", path);
}

static inline Path path_parent(const char *path) {
    size_t length = (size_t)(path_name(path) - path);
    bool is_root = length <= path_drive_length(path) + 1;
    return length ? path_of("%.*s", (int)length - !is_root, path) : path_of(".");
}

#endif
