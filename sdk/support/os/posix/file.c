#include "os/file.h"
#include "posix.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(sizeof(Path) >= PATH_MAX, "realpath writes up to PATH_MAX bytes");

enum { LONGEST_SHOWN_PATH = 600, FIRST_READ_BYTES = 16384 };

/* A long path is cut, as it would leave no room for the cause. */
static TnResult fail_at(const char *path, TnResult code, const char *cause, TnError *error) {
    const char *shown = *path ? path : "a path that is empty or too long";
    const char *cut = strlen(path) > LONGEST_SHOWN_PATH ? "..." : "";
    tn_fail(error, code, "%.*s%s: %s", LONGEST_SHOWN_PATH, shown, cut, cause);
    return code;
}

TnResult posix_fail(const char *path, const char *verb, TnError *error) {
    char cause[256];
    snprintf(cause, sizeof cause, "cannot %s it: %s", verb, strerror(errno));
    return fail_at(path, TN_FAILED, cause, error);
}

static bool is_absent(int cause) {
    return cause == ENOENT || cause == ENOTDIR;
}

static OsFileKind kind_of(mode_t mode) {
    if (S_ISREG(mode)) {
        return OS_PLAIN_FILE;
    }
    return S_ISDIR(mode) ? OS_FOLDER : OS_SPECIAL_FILE;
}

/* The time of the last change of any kind is one that no program can set. */
static uint64_t version_of(const struct stat *about) {
    uint64_t parts[] = {about->st_ino, (uint64_t)about->st_size, posix_nanoseconds(about->st_ctim)};
    uint64_t version = TN_FNV_BASIS;
    for (uint32_t i = 0; i < TN_COUNT(parts); i++) {
        version = (version ^ parts[i]) * TN_FNV_PRIME;
    }
    return version ? version : 1;
}

OsFileInfo os_file_info(const char *path) {
    struct stat about;
    if (stat(path, &about) == 0) {
        return (OsFileInfo){kind_of(about.st_mode), (uint64_t)about.st_size,
                            posix_nanoseconds(about.st_mtim), version_of(&about)};
    }
    if (lstat(path, &about) == 0) {
        return (OsFileInfo){.kind = OS_BROKEN_LINK};
    }
    return (OsFileInfo){.kind = is_absent(errno) ? OS_NO_FILE : OS_UNREACHABLE};
}

bool os_is_file(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && !S_ISDIR(about.st_mode);
}

bool os_is_folder(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

Path os_real_path(const char *path) {
    Path real;
    if (!realpath(path, real.text)) {
        real.text[0] = '\0';
    }
    return real;
}

bool os_has_other_case(const char *path, size_t length) {
    (void)path;
    (void)length;
    return false;
}

/* One byte past the limit is enough to tell that a file is over it. */
static size_t next_capacity(size_t capacity, size_t limit) {
    size_t grown = capacity ? capacity * 2 : FIRST_READ_BYTES;
    return grown > limit ? limit + 1 : grown;
}

/* It does not trust the file's size, so that a pipe works too. */
static TnResult read_to_end(int descriptor, const char *path, size_t limit, char **bytes,
                            size_t *length, TnError *error) {
    size_t capacity = 0;
    while (*length <= limit) {
        if (*length == capacity) {
            capacity = next_capacity(capacity, limit);
            char *grown = realloc(*bytes, capacity);
            if (!grown) {
                return tn_out_of_memory(error);
            }
            *bytes = grown;
        }
        ssize_t got = read(descriptor, *bytes + *length, capacity - *length);
        if (got == 0) {
            (*bytes)[*length] = '\0';
            return TN_OK;
        }
        if (got < 0 && errno != EINTR) {
            return posix_fail(path, "read", error);
        }
        *length += got > 0 ? (size_t)got : 0;
    }
    return tn_fail(error, TN_INVALID, "%.*s:1:1: the file is over the limit of %g MiB",
                   LONGEST_SHOWN_PATH, path, (double)limit / (1 << 20));
}

TnResult posix_read_rest(int descriptor, const char *path, size_t limit, char **bytes,
                         size_t *length, TnError *error) {
    *bytes = NULL;
    *length = 0;
    TnResult result = read_to_end(descriptor, path, limit, bytes, length, error);
    if (result != TN_OK) {
        free(*bytes);
        *bytes = NULL;
        *length = 0;
    }
    return result;
}

TnResult os_read(const char *path, size_t limit, char **bytes, size_t *length, TnError *error) {
    *bytes = NULL;
    *length = 0;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        TnResult code = is_absent(errno) ? TN_NOT_FOUND : TN_FAILED;
        posix_fail(path, "read", error);
        if (error) {
            error->code = code;
        }
        return code;
    }
    TnResult result = posix_read_rest(descriptor, path, limit, bytes, length, error);
    close(descriptor);
    return result;
}

TnResult os_file_open(const char *path, OsFile *file, TnError *error) {
    *file = (OsFile){0};
    /* Without O_NONBLOCK, opening a pipe would wait for a writer for ever. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return is_absent(errno) ? fail_at(path, TN_NOT_FOUND, "no such file", error)
                                : posix_fail(path, "open", error);
    }
    struct stat about = {0};
    if (fstat(descriptor, &about) != 0 || !S_ISREG(about.st_mode)) {
        close(descriptor);
        const char *cause =
            S_ISDIR(about.st_mode) ? "this is a folder, not a file" : "this is not a regular file";
        return fail_at(path, TN_INVALID, cause, error);
    }
    *file = (OsFile){.handle = descriptor, .length = (uint64_t)about.st_size, .is_open = true};
    return TN_OK;
}

uint64_t os_file_read_at(const OsFile *file, uint64_t offset, void *to, uint64_t length) {
    uint64_t done = 0;
    while (done < length) {
        ssize_t got =
            pread((int)file->handle, (char *)to + done, length - done, (off_t)(offset + done));
        if (got > 0) {
            done += (uint64_t)got;
        } else if (got == 0 || errno != EINTR) {
            break;
        }
    }
    return done;
}

void os_file_close(OsFile *file) {
    if (file->is_open) {
        close((int)file->handle);
    }
    *file = (OsFile){0};
}

FILE *os_open_stream(const char *path, OsStreamMode mode) {
    static const char modes[][3] = {[OS_READ] = "re", [OS_WRITE] = "we", [OS_APPEND] = "ae"};
    return fopen(path, modes[mode]);
}

bool posix_write_all(int descriptor, const void *bytes, uint64_t length) {
    uint64_t done = 0;
    while (done < length) {
        ssize_t put = write(descriptor, (const char *)bytes + done, length - done);
        if (put < 0 && errno != EINTR) {
            return false;
        }
        done += put > 0 ? (uint64_t)put : 0;
    }
    return true;
}

TnResult os_create(const char *path, const void *bytes, uint64_t length, bool executable,
                   TnError *error) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, executable ? 0777 : 0666);
    if (descriptor < 0) {
        return posix_fail(path, "create", error);
    }
    bool written = posix_write_all(descriptor, bytes, length);
    bool closed = close(descriptor) == 0;
    if (written && closed) {
        return TN_OK;
    }
    TnResult result = posix_fail(path, "write", error);
    unlink(path);
    return result;
}

TnResult os_move(const char *from, const char *to, TnError *error) {
    return rename(from, to) == 0 ? TN_OK : posix_fail(to, "replace", error);
}

bool os_remove(const char *path) {
    return remove(path) == 0;
}
