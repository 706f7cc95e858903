#include "win32.h"

#include <stdlib.h>
#include <wchar.h>

/* The limit for a folder, which leaves room for a short name in it. */
enum { LONGEST_UNMARKED_PATH = MAX_PATH - 13, LONGEST_SHOWN_PATH = 600 };

Wide win32_widen(const char *text) {
    Wide wide;
    if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, wide.text, TN_COUNT(wide.text))) {
        wide.text[0] = 0;
    }
    return wide;
}

Path win32_narrow(const wchar_t *text) {
    Path path;
    if (!WideCharToMultiByte(CP_UTF8, 0, text, -1, path.text, sizeof path.text, NULL, NULL)) {
        path.text[0] = 0;
    }
    return path;
}

wchar_t *win32_widen_copy(const char *text) {
    int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = calloc((size_t)count + 1, sizeof *wide);
    if (wide) {
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    }
    return wide;
}

char *win32_narrow_copy(const wchar_t *text) {
    int count = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = calloc((size_t)count + 1, 1);
    if (narrow) {
        WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, count, NULL, NULL);
    }
    return narrow;
}

/* The system does not resolve `..` or `/` in a marked path, so that is done first. */
Wide win32_path(const char *path) {
    Wide full;
    DWORD length = GetFullPathNameW(win32_widen(path).text, sizeof(Path), full.text, NULL);
    if (!*path || length == 0 || length >= sizeof(Path)) {
        return (Wide){L""};
    }
    if (length <= LONGEST_UNMARKED_PATH || wcsncmp(full.text, L"\\\\?\\", 4) == 0) {
        return full;
    }
    bool is_share = wcsncmp(full.text, L"\\\\", 2) == 0;
    Wide marked;
    wcscpy(marked.text, is_share ? L"\\\\?\\UNC" : L"\\\\?\\");
    wcscat(marked.text, full.text + is_share);
    return marked;
}

Path win32_plain_path(const wchar_t *path) {
    Path plain = win32_narrow(path);
    for (char *slash = strchr(plain.text, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    if (strncmp(plain.text, "//?/UNC/", strlen("//?/UNC/")) == 0) {
        return path_of("/%s", plain.text + strlen("//?/UNC"));
    }
    bool is_marked = strncmp(plain.text, "//?/", strlen("//?/")) == 0;
    return is_marked ? path_of("%s", plain.text + strlen("//?/")) : plain;
}

Path win32_cause(DWORD code) {
    wchar_t text[256];
    DWORD how =
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    DWORD length = FormatMessageW(how, NULL, code, 0, text, TN_COUNT(text), NULL);
    while (length && wcschr(L". \r\n", text[length - 1])) {
        text[--length] = 0;
    }
    return length ? win32_narrow(text) : path_of("error %lu", code);
}

/* A long path is cut, as it would leave no room for the cause. */
TnResult win32_fail(const char *path, const char *verb, TnError *error) {
    Path cause = win32_cause(GetLastError());
    const char *shown = *path ? path : "a path that is empty or too long";
    const char *cut = strlen(path) > LONGEST_SHOWN_PATH ? "..." : "";
    tn_fail(error, TN_FAILED, "%.*s%s: cannot %s it: %.300s", LONGEST_SHOWN_PATH, shown, cut, verb,
            cause.text);
    return TN_FAILED;
}

bool win32_is_absent(DWORD code) {
    return code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND ||
           code == ERROR_INVALID_NAME || code == ERROR_DIRECTORY;
}
