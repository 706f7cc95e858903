#include "os/file.h"
#include "win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <wchar.h>

enum { LONGEST_SHOWN_PATH = 600, FIRST_READ_BYTES = 16384, MOST_AT_ONCE = 1 << 30 };

HANDLE win32_open(const char *path, DWORD access, DWORD disposition, DWORD flags) {
    return CreateFileW(win32_path(path).text, access, WIN32_SHARE_ALL, NULL, disposition, flags,
                       NULL);
}

/* With no access asked for, no other program's lock refuses this. The flag admits a folder. */
static HANDLE open_to_ask(const char *path) {
    return win32_open(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

static DWORD at_once(uint64_t length) {
    return length < MOST_AT_ONCE ? (DWORD)length : MOST_AT_ONCE;
}

static OsFileInfo describe(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION about;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &about)) {
        return (OsFileInfo){.kind = OS_SPECIAL_FILE};
    }
    FILE_BASIC_INFO times = {0};
    GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times);
    OsFileInfo info = {about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER
                                                                         : OS_PLAIN_FILE,
                       (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow,
                       win32_nanoseconds(about.ftLastWriteTime), TN_FNV_BASIS};
    uint64_t parts[] = {about.nFileIndexHigh, about.nFileIndexLow, info.length, info.modified,
                        (uint64_t)times.ChangeTime.QuadPart};
    for (uint32_t i = 0; i < TN_COUNT(parts); i++) {
        info.version = (info.version ^ parts[i]) * TN_FNV_PRIME;
    }
    info.version += !info.version;
    return info;
}

OsFileInfo os_file_info(const char *path) {
    HANDLE file = open_to_ask(path);
    if (file != INVALID_HANDLE_VALUE) {
        OsFileInfo info = describe(file);
        CloseHandle(file);
        return info;
    }
    if (!win32_is_absent(GetLastError())) {
        return (OsFileInfo){.kind = OS_UNREACHABLE};
    }
    bool is_link = GetFileAttributesW(win32_path(path).text) != INVALID_FILE_ATTRIBUTES;
    return (OsFileInfo){.kind = is_link ? OS_BROKEN_LINK : OS_NO_FILE};
}

bool os_is_file(const char *path) {
    OsFileKind kind = os_file_info(path).kind;
    return kind == OS_PLAIN_FILE || kind == OS_SPECIAL_FILE;
}

bool os_is_folder(const char *path) {
    return os_file_info(path).kind == OS_FOLDER;
}

Path os_real_path(const char *path) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) {
        return (Path){""};
    }
    Wide real;
    DWORD length = GetFinalPathNameByHandleW(file, real.text, TN_COUNT(real.text), 0);
    CloseHandle(file);
    /* Some drivers of RAM disks and shared folders cannot answer. */
    bool is_known = length > 0 && length < TN_COUNT(real.text);
    return win32_plain_path(is_known ? real.text : win32_path(path).text);
}

/* A listing is the one thing that every file system gives in the case that it stores. */
static bool name_has_other_case(const char *path) {
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileExW(win32_path(path).text, FindExInfoBasic, &found,
                                     FindExSearchNameMatch, NULL, 0);
    if (search == INVALID_HANDLE_VALUE) {
        return false;
    }
    FindClose(search);
    return wcscmp(found.cFileName, win32_widen(path_name(path)).text) != 0;
}

bool os_has_other_case(const char *path, size_t length) {
    size_t first = strlen(path) - length;
    for (Path part = path_of("%s", path); *part.text; part = path_parent(part.text)) {
        if (name_has_other_case(part.text)) {
            return true;
        }
        if ((size_t)(path_name(part.text) - part.text) <= first) {
            break;
        }
    }
    return false;
}

/* It does not trust the file's size, so that a pipe works too. */
static TnResult read_to_end(HANDLE file, const char *path, size_t limit, char **bytes,
                            size_t *length, TnError *error) {
    size_t capacity = 0;
    while (*length <= limit) {
        if (*length == capacity) {
            capacity = capacity ? capacity * 2 : FIRST_READ_BYTES;
            capacity = capacity > limit ? limit + 1 : capacity;
            char *grown = realloc(*bytes, capacity);
            if (!grown) {
                return tn_out_of_memory(error);
            }
            *bytes = grown;
        }
        DWORD got = 0;
        if (!ReadFile(file, *bytes + *length, at_once(capacity - *length), &got, NULL) &&
            GetLastError() != ERROR_BROKEN_PIPE) {
            return win32_fail(path, "read", error);
        }
        if (got == 0) {
            (*bytes)[*length] = '\0';
            return TN_OK;
        }
        *length += got;
    }
    return tn_fail(error, TN_INVALID, "%.*s:1:1: the file is over the limit of %g MiB",
                   LONGEST_SHOWN_PATH, path, (double)limit / (1 << 20));
}

TnResult win32_read_rest(HANDLE file, const char *path, size_t limit, char **bytes, size_t *length,
                         TnError *error) {
    *bytes = NULL;
    *length = 0;
    TnResult result = read_to_end(file, path, limit, bytes, length, error);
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
    HANDLE file = win32_open(path, GENERIC_READ, OPEN_EXISTING, 0);
    if (file == INVALID_HANDLE_VALUE) {
        TnResult code = win32_is_absent(GetLastError()) ? TN_NOT_FOUND : TN_FAILED;
        win32_fail(path, "read", error);
        if (error) {
            error->code = code;
        }
        return code;
    }
    TnResult result = win32_read_rest(file, path, limit, bytes, length, error);
    CloseHandle(file);
    return result;
}

TnResult os_file_open(const char *path, OsFile *file, TnError *error) {
    *file = (OsFile){0};
    HANDLE handle = win32_open(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (handle == INVALID_HANDLE_VALUE) {
        return win32_is_absent(GetLastError())
                   ? tn_fail(error, TN_NOT_FOUND, "%.*s: no such file", LONGEST_SHOWN_PATH, path)
                   : win32_fail(path, "open", error);
    }
    OsFileInfo info = describe(handle);
    if (info.kind != OS_PLAIN_FILE) {
        CloseHandle(handle);
        return tn_fail(error, TN_INVALID, "%.*s: %s", LONGEST_SHOWN_PATH, path,
                       info.kind == OS_FOLDER ? "this is a folder, not a file"
                                              : "this is not a regular file");
    }
    *file = (OsFile){.handle = (intptr_t)handle, .length = info.length, .is_open = true};
    return TN_OK;
}

uint64_t os_file_read_at(const OsFile *file, uint64_t offset, void *to, uint64_t length) {
    uint64_t done = 0;
    for (DWORD got = 1; got && done < length; done += got) {
        OVERLAPPED place = {.Offset = (DWORD)(offset + done),
                            .OffsetHigh = (DWORD)((offset + done) >> 32)};
        ReadFile((HANDLE)file->handle, (char *)to + done, at_once(length - done), &got, &place);
    }
    return done;
}

void os_file_close(OsFile *file) {
    if (file->is_open) {
        CloseHandle((HANDLE)file->handle);
    }
    *file = (OsFile){0};
}

/* A file that `fopen` has open cannot be renamed, which a recording must be. */
FILE *os_open_stream(const char *path, OsStreamMode mode) {
    static const struct {
        DWORD access, disposition;
        int flags;
        char letters[3];
    } modes[] = {[OS_READ] = {GENERIC_READ, OPEN_EXISTING, _O_RDONLY, "rb"},
                 [OS_WRITE] = {GENERIC_WRITE, CREATE_ALWAYS, _O_WRONLY, "wb"},
                 [OS_APPEND] = {GENERIC_WRITE, OPEN_ALWAYS, _O_WRONLY | _O_APPEND, "ab"}};
    HANDLE file = win32_open(path, modes[mode].access, modes[mode].disposition, 0);
    if (file == INVALID_HANDLE_VALUE) {
        errno = win32_is_absent(GetLastError()) ? ENOENT : EACCES;
        return NULL;
    }
    int descriptor = _open_osfhandle((intptr_t)file, modes[mode].flags | _O_BINARY | _O_NOINHERIT);
    if (descriptor < 0) {
        CloseHandle(file);
        return NULL;
    }
    FILE *stream = _fdopen(descriptor, modes[mode].letters);
    if (!stream) {
        _close(descriptor);
    }
    return stream;
}

bool win32_write_all(HANDLE file, const void *bytes, uint64_t length) {
    DWORD put = 0;
    for (uint64_t done = 0; done < length; done += put) {
        if (!WriteFile(file, (const char *)bytes + done, at_once(length - done), &put, NULL)) {
            return false;
        }
    }
    return true;
}

TnResult os_create(const char *path, const void *bytes, uint64_t length, bool executable,
                   TnError *error) {
    (void)executable;
    HANDLE file = win32_open(path, GENERIC_WRITE, CREATE_NEW, 0);
    if (file == INVALID_HANDLE_VALUE) {
        return win32_fail(path, "create", error);
    }
    TnResult result =
        win32_write_all(file, bytes, length) ? TN_OK : win32_fail(path, "write", error);
    CloseHandle(file);
    if (result != TN_OK) {
        os_remove(path);
    }
    return result;
}

bool os_remove(const char *path) {
    Wide wide = win32_path(path);
    return DeleteFileW(wide.text) || RemoveDirectoryW(wide.text);
}
