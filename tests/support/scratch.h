/* A temporary folder for a test's own files. */
#ifndef SCRATCH_H
#define SCRATCH_H

#include <criterion/criterion.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <tenon/base.h>
#include <unistd.h>

/* Makes an empty folder the working folder and the home of the player's files. Criterion runs each
 * test in its own process, so use it as `.init`, with `scratch_leave` as `.fini`. */
static inline void scratch_enter(void) {
    char folder[] = "/tmp/tenon-test-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0) {
        abort();
    }
    setenv("SCRATCH_DIR", folder, 1);
    setenv("XDG_CONFIG_HOME", folder, 1);
    setenv("XDG_DATA_HOME", folder, 1);
    setenv("XDG_CACHE_HOME", folder, 1);
}

static inline int scratch_remove_(const char *path, const struct stat *about, int kind,
                                  struct FTW *walk) {
    (void)about, (void)kind, (void)walk;
    return remove(path);
}

static inline void scratch_leave(void) {
    const char *folder = getenv("SCRATCH_DIR");
    if (folder) {
        nftw(folder, scratch_remove_, 16, FTW_DEPTH | FTW_PHYS);
    }
}

/* Writes a file, making the folders that lead to it. */
static inline void scratch_write_bytes(const char *path, const void *bytes, size_t length) {
    char folder[1024];
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0700);
    }
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, length, file) != length || fclose(file) != 0) {
        abort();
    }
}

static inline void scratch_write(const char *path, const char *text) {
    scratch_write_bytes(path, text, strlen(text));
}

/* Runs a command that must succeed. */
TN_PRINTF(1, 2)
static inline void shell(const char *format, ...) {
    char command[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(command, sizeof command, format, values);
    va_end(values);
    cr_assert_eq(system(command), 0, "%s", command);
}

#endif
