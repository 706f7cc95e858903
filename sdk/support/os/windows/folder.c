#include "os/folder.h"
#include "array.h"
#include "os/clock.h"
#include "os/file.h"
#include "win32.h"

#include <inttypes.h>
#include <wchar.h>

#define DIGITS "0123456789"

typedef ARRAY(char *) Names;

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Of two numbers that begin at the same place, the one with more digits is the larger. */
static int naturally(const void *first, const void *second) {
    const char *a = *(char *const *)first, *b = *(char *const *)second;
    size_t same = 0;
    while (a[same] && a[same] == b[same]) {
        same++;
    }
    while (same && strchr(DIGITS, a[same - 1])) {
        same--;
    }
    size_t digits_a = strspn(a + same, DIGITS), digits_b = strspn(b + same, DIGITS);
    bool are_numbers = digits_a && digits_b && a[same] != '0' && b[same] != '0';
    if (are_numbers && digits_a != digits_b) {
        return digits_a < digits_b ? -1 : 1;
    }
    return strcmp(a, b);
}

static bool add_name(Names *names, const wchar_t *name) {
    if (wcscmp(name, L".") == 0 || wcscmp(name, L"..") == 0) {
        return true;
    }
    char *copy = win32_narrow_copy(name);
    if (!copy || !ARRAY_PUSH(*names, copy)) {
        free(copy);
        return false;
    }
    return true;
}

static TnResult read_names(const char *folder, Names *names, TnError *error) {
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileExW(win32_path(path_join(folder, "*").text).text, FindExInfoBasic,
                                     &found, FindExSearchNameMatch, NULL, 0);
    if (search == INVALID_HANDLE_VALUE) {
        /* The top of an empty drive has not even a "." */
        bool is_empty = GetLastError() == ERROR_FILE_NOT_FOUND && os_is_folder(folder);
        return is_empty ? TN_OK : win32_fail(folder, "list", error);
    }
    bool fits = add_name(names, found.cFileName);
    while (fits && FindNextFileW(search, &found)) {
        fits = add_name(names, found.cFileName);
    }
    FindClose(search);
    return fits ? TN_OK : tn_out_of_memory(error);
}

TnResult os_list(const char *folder, OsOrder order, OsVisitor visit, void *data, TnError *error) {
    Names names = {0};
    TnResult result = read_names(folder, &names, error);
    if (names.count && order != OS_ANY_ORDER) {
        qsort(names.items, names.count, sizeof *names.items,
              order == OS_BYTE_ORDER ? by_bytes : naturally);
    }
    bool going = result == TN_OK;
    ARRAY_EACH(name, names) {
        going = going && visit(data, *name);
        free(*name);
    }
    ARRAY_FREE(names);
    return result;
}

/* A folder inherits its permissions, and those of a user's own folders are private already. */
TnResult os_make_folders(const char *folder, OsAccess access, TnError *error) {
    if (os_is_folder(folder)) {
        return TN_OK;
    }
    Path parent = path_parent(folder);
    if (strlen(parent.text) < strlen(folder) && path_has_folder(folder)) {
        TN_TRY(os_make_folders(parent.text, access, error));
    }
    if (CreateDirectoryW(win32_path(folder).text, NULL)) {
        return TN_OK;
    }
    /* Another process may have made it at the same time. */
    DWORD cause = GetLastError();
    if (os_is_folder(folder)) {
        return TN_OK;
    }
    SetLastError(cause);
    return win32_fail(folder, "make a folder of", error);
}

TnResult os_make_unique_folder(Path *path, TnError *error) {
    for (;;) {
        Path unique = path_of("%s%06" PRIx64, path->text, os_now() & 0xffffff);
        if (CreateDirectoryW(win32_path(unique.text).text, NULL)) {
            *path = unique;
            return TN_OK;
        }
        if (GetLastError() != ERROR_ALREADY_EXISTS) {
            return win32_fail(path_parent(path->text).text, "write in", error);
        }
    }
}

bool os_remove_folder(const char *folder) {
    Wide wide = win32_path(folder);
    bool is_link = GetFileAttributesW(wide.text) & FILE_ATTRIBUTE_REPARSE_POINT;
    return !is_link && RemoveDirectoryW(wide.text);
}
