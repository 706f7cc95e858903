/* All that the host asks of the operating system. */
#ifndef HOST_OS_H
#define HOST_OS_H

#include <tenon/base.h>

enum { PATH_BYTES = 4096 };
#define LIBRARY_SUFFIX ".so"

uint64_t os_now(void);
void os_sleep_until(uint64_t nanoseconds);

/* `path` as seen from `folder`. One that is too long becomes "", which names no file. */
void os_join(char out[PATH_BYTES], const char *folder, const char *path);
/* Cuts the last part off a path. */
void os_parent(char *path);
/* The last part of a folder's real path. */
void os_folder_name(char out[PATH_BYTES], const char *folder);
bool os_is_file(const char *path);
bool os_is_folder(const char *path);
/* Visits a folder's names in order, until `visit` returns false. */
void os_list(const char *folder, bool (*visit)(void *data, const char *name), void *data);
/* The caller frees `*bytes`. */
TnResult os_read(const char *path, size_t limit, char **bytes, size_t *length, TnError *error);
/* Replaces a file in one step, so that a kill or a full disk leaves the old one. */
TnResult os_replace(const char *path, const char *text, TnError *error);
void os_make_parents(const char *path);
/* Where the player's settings go; false if there is no such place. */
bool os_settings_folder(char out[PATH_BYTES]);
void os_stock_folder(char out[PATH_BYTES]);
bool os_wants_colour(void);

/* Numbers as the C locale has them. */
double os_parse_number(const char *text);
void os_format_number(char out[32], double value);

/* Refuses what `os_open_library` could crash on. */
TnResult os_check_library(const char *path, TnError *error);
/* A copy under a name of its own, which the caller removes. */
TnResult os_copy_library(const char *path, char copy[PATH_BYTES], TnError *error);
TnResult os_open_library(const char *path, void **library, TnError *error);
void *os_library_symbol(void *library, const char *name);
void os_close_library(void *library);

/* From here on, Ctrl-C and a request to terminate set a flag; a second one ends the process. */
void os_catch_interrupts(void);
bool os_interrupted(void);

#endif
