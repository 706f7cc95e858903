/* What the code for Windows shares: the system's header, UTF-16 and errors. */
#ifndef SUPPORT_OS_WIN32_H
#define SUPPORT_OS_WIN32_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "path.h"

#include <tenon/base.h>

/* Others may read, write, rename or delete a file that Tenon has open, as they may on Linux. */
#define WIN32_SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

typedef struct Wide {
    wchar_t text[sizeof(Path) + 8];
} Wide;

/* A text that does not fit becomes "". */
Wide win32_widen(const char *text);
Path win32_narrow(const wchar_t *text);
/* For a text of any length. The caller frees the result, which is null if memory ran out. */
wchar_t *win32_widen_copy(const char *text);
char *win32_narrow_copy(const wchar_t *text);

/* A path as the system takes it: absolute, and marked if it is too long for the old limit. */
Wide win32_path(const char *path);
/* A path that the system gave, with `/` between its parts and without that mark. */
Path win32_plain_path(const wchar_t *path);

/* The system's words for an error code. */
Path win32_cause(DWORD code);
/* Fails with "PATH: cannot VERB it: " and the cause in `GetLastError`. */
TnResult win32_fail(const char *path, const char *verb, TnError *error);
/* Whether an error code says that there is no such file. */
bool win32_is_absent(DWORD code);

/* `CreateFileW`, shared with all. */
HANDLE win32_open(const char *path, DWORD access, DWORD disposition, DWORD flags);
bool win32_write_all(HANDLE file, const void *bytes, uint64_t length);
/* As `os_read`, from where the handle stands. `path` is for messages. */
TnResult win32_read_rest(HANDLE file, const char *path, size_t limit, char **bytes, size_t *length,
                         TnError *error);
/* Renames over any file at `to`, and waits a little for a program that has that open. */
bool win32_move(const char *from, const char *to);

/* On the clock of `os_file_clock`. */
uint64_t win32_nanoseconds(FILETIME time);

/* A job that ends its processes when its last handle is closed; or null. */
HANDLE win32_make_job(void);

#endif
