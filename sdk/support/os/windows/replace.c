/* Atomic replace. The bytes go to a draft beside the file, which is flushed and then renamed over
 * it. A writer keeps its draft open until then, so one that can be opened alone has no writer.
 *
 * Drafts are not named as Linux's are. In a folder that both systems share, neither sees the
 * other's locks, and each would remove the other's live drafts. */
#include "os/clock.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/match.h"
#include "win32.h"

#include <inttypes.h>

enum { MOST_ATTEMPTS = 100, MILLISECONDS_BETWEEN_MOVES = 10 };

/* A virus scanner or an indexer opens each new file for a moment, and it cannot be replaced then.
 */
bool win32_move(const char *from, const char *to) {
    Wide source = win32_path(from), target = win32_path(to);
    for (int attempt = 1;; attempt++) {
        if (MoveFileExW(source.text, target.text,
                        MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
            return true;
        }
        bool is_busy =
            GetLastError() == ERROR_SHARING_VIOLATION || GetLastError() == ERROR_ACCESS_DENIED;
        if (!is_busy || attempt == MOST_ATTEMPTS) {
            return false;
        }
        Sleep(MILLISECONDS_BETWEEN_MOVES);
    }
}

TnResult os_move(const char *from, const char *to, TnError *error) {
    return win32_move(from, to) ? TN_OK : win32_fail(to, "replace", error);
}

static bool remove_if_dead_draft(void *folder, const char *name) {
    if (os_matches(".tenon-w[0-9]*.tmp", name)) {
        HANDLE draft = CreateFileW(win32_path(path_join(folder, name).text).text,
                                   GENERIC_READ | DELETE, 0, NULL, OPEN_EXISTING,
                                   FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT, NULL);
        if (draft != INVALID_HANDLE_VALUE) {
            CloseHandle(draft);
        }
    }
    return true;
}

static HANDLE create_draft(const char *folder, Path *path) {
    for (int attempt = 1;; attempt++) {
        Path name = path_of(".tenon-w%lu-%" PRIx64 ".tmp", GetCurrentProcessId(),
                            os_now() + (uint64_t)attempt);
        *path = path_join(folder, name.text);
        HANDLE draft = win32_open(path->text, GENERIC_WRITE, CREATE_NEW, 0);
        if (draft != INVALID_HANDLE_VALUE || GetLastError() != ERROR_FILE_EXISTS ||
            attempt == MOST_ATTEMPTS) {
            return draft;
        }
    }
}

static TnResult write_through_draft(const char *shown, const char *target, const void *bytes,
                                    uint64_t length, TnError *error) {
    Path path;
    HANDLE draft = create_draft(path_parent(target).text, &path);
    if (draft == INVALID_HANDLE_VALUE) {
        return win32_fail(shown, "write", error);
    }
    bool is_in_place = win32_write_all(draft, bytes, length) && FlushFileBuffers(draft) &&
                       win32_move(path.text, target);
    TnResult result = is_in_place ? TN_OK : win32_fail(shown, "write", error);
    CloseHandle(draft);
    if (!is_in_place) {
        os_remove(path.text);
    }
    return result;
}

static TnResult write_in_place(const char *path, const void *bytes, uint64_t length,
                               TnError *error) {
    HANDLE file = win32_open(path, GENERIC_WRITE, OPEN_ALWAYS, 0);
    if (file == INVALID_HANDLE_VALUE) {
        return win32_fail(path, "write", error);
    }
    TnResult result =
        win32_write_all(file, bytes, length) ? TN_OK : win32_fail(path, "write", error);
    CloseHandle(file);
    return result;
}

TnResult os_replace_again(const char *path, const void *bytes, uint64_t length, TnError *error) {
    OsFileKind kind = os_file_info(path).kind;
    if (kind == OS_NO_FILE) {
        return write_through_draft(path, path, bytes, length, error);
    }
    /* A device, a pipe and a link to nothing have no old contents to protect. */
    if (kind != OS_PLAIN_FILE) {
        return write_in_place(path, bytes, length, error);
    }
    Path target = os_real_path(path);
    if (GetFileAttributesW(win32_path(target.text).text) & FILE_ATTRIBUTE_READONLY) {
        SetLastError(ERROR_ACCESS_DENIED);
        return win32_fail(path, "write", error);
    }
    return write_through_draft(path, target.text, bytes, length, error);
}

TnResult os_replace(const char *path, const void *bytes, uint64_t length, TnError *error) {
    Path folder = path_parent(path);
    os_list(folder.text, OS_ANY_ORDER, remove_if_dead_draft, folder.text, NULL);
    return os_replace_again(path, bytes, length, error);
}

bool os_delete(const char *path) {
    return os_remove(path);
}
