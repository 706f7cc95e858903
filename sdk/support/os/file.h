/* Files. Like all of os/, this takes and gives paths in UTF-8, and may be called from any thread.
 * The paths that it gives have `/` between their parts. An error's message begins with the path. */
#ifndef SUPPORT_OS_FILE_H
#define SUPPORT_OS_FILE_H

#include "path.h"

#include <tenon/base.h>

typedef enum OsFileKind {
    OS_NO_FILE,
    OS_PLAIN_FILE,
    OS_FOLDER,
    OS_SPECIAL_FILE, /* a device or a pipe */
    OS_BROKEN_LINK,
    OS_UNREACHABLE, /* the system will not say, as when a folder on the way may not be searched */
} OsFileKind;

/* Apart from `kind`, it is all zero where there is no file. */
typedef struct OsFileInfo {
    OsFileKind kind;
    uint64_t length;
    uint64_t modified; /* on the clock of `os_file_clock` */
    uint64_t version;  /* differs after any kind of save, even one that keeps `modified` */
} OsFileInfo;

/* These four follow links. */
OsFileInfo os_file_info(const char *path);
/* Whether it exists and is no folder. A pipe counts. */
bool os_is_file(const char *path);
bool os_is_folder(const char *path);
/* The absolute path with no links in it, or "" if there is no such file. */
Path os_real_path(const char *path);

/* Whether the file at `path` is only found because the system ignores letter case. Only the last
 * `length` bytes of the path are compared. */
bool os_has_other_case(const char *path, size_t length);

/* Reads a file or a pipe to its end. `*bytes` ends in a zero that `*length` leaves out, and the
 * caller frees it. Fails with TN_NOT_FOUND if there is no such file, and with TN_INVALID if it has
 * more than `limit` bytes; SIZE_MAX sets no limit. */
TnResult os_read(const char *path, size_t limit, char **bytes, size_t *length, TnError *error);

/* A plain file that is open for reading. All zero is none. */
typedef struct OsFile {
    intptr_t handle;
    uint64_t length;
    bool is_open;
} OsFile;

/* Refuses a folder, a device and a pipe with TN_INVALID, and so never waits for a writer. */
TnResult os_file_open(const char *path, OsFile *file, TnError *error);
/* Returns how many bytes it read, which is fewer than `length` only at the end or on an error. */
uint64_t os_file_read_at(const OsFile *file, uint64_t offset, void *to, uint64_t length);
void os_file_close(OsFile *file);

typedef enum OsStreamMode { OS_READ, OS_WRITE, OS_APPEND } OsStreamMode;

/* A binary stream that no child process inherits; or null, with `errno` set. Close it with `fclose`
 * in the module that opened it, as another may have its own C library. */
FILE *os_open_stream(const char *path, OsStreamMode mode);

/* Writes a whole file in one step, so that a kill, a full disk or a power cut leaves either the old
 * file or the new one. The file keeps its permissions, a link stays a link, and a read-only file is
 * refused. A device or a pipe, such as /dev/stdout, is written to and not replaced.
 *
 * The bytes first go to a draft, `.tenon-*.tmp`, in the same folder. Drafts that killed writers
 * left there are removed, and that of a live writer never is. */
TnResult os_replace(const char *path, const void *bytes, uint64_t length, TnError *error);
/* The same without the search for dead drafts, which lists the folder. It is for a caller that
 * writes many files, and has already used `os_replace` in this folder. */
TnResult os_replace_again(const char *path, const void *bytes, uint64_t length, TnError *error);

/* Writes a new file. Fails if anything is there already, and then leaves that as it is. */
TnResult os_create(const char *path, const void *bytes, uint64_t length, bool executable,
                   TnError *error);
/* Renames a file within one file system, and replaces any file at `to`. */
TnResult os_move(const char *from, const char *to, TnError *error);
/* Removes a file, a link or an empty folder. False if it could not. */
bool os_remove(const char *path);
/* The same for a file that `os_replace` wrote, which a browser must also drop from its storage. */
bool os_delete(const char *path);

#endif
