#include "os/module.h"
#include "os/clock.h"
#include "os/environment.h"
#include "os/file.h"
#include "pe.h"
#include "win32.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct Search {
    Path folder, missing;
} Search;

static void note_if_missing(void *data, const char *library) {
    Search *search = data;
    Wide name = win32_widen(library);
    bool is_found = os_is_file(path_join(search->folder.text, library).text) ||
                    strncmp(library, "api-ms-", strlen("api-ms-")) == 0 ||
                    GetModuleHandleW(name.text) ||
                    SearchPathW(NULL, name.text, NULL, 0, NULL, NULL);
    if (!is_found) {
        search->missing = path_of("%s", library);
    }
}

/* The loader does not say which library it failed to find. */
static TnResult fail_to_load(const char *path, DWORD code, TnError *error) {
    Search search = {.folder = path_parent(path)};
    char *bytes = NULL;
    size_t length = 0;
    if (code == ERROR_MOD_NOT_FOUND && os_read(path, SIZE_MAX, &bytes, &length, NULL) == TN_OK) {
        pe_each_library(bytes, length, note_if_missing, &search);
        free(bytes);
    }
    return *search.missing.text
               ? tn_fail(error, TN_FAILED, "%.300s: no such library", search.missing.text)
               : tn_fail(error, TN_FAILED, "%.300s", win32_cause(code).text);
}

static void pin(HMODULE module) {
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                       (const wchar_t *)(void *)module, &module);
}

TnResult os_module_open(const char *path, OsPinning pinning, OsModule **module, TnError *error) {
    /* Otherwise a failure would open a dialog, and wait. */
    DWORD previous = 0;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &previous);
    HMODULE loaded = LoadLibraryExW(win32_path(path).text, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    DWORD cause = GetLastError();
    SetThreadErrorMode(previous, NULL);
    *module = (OsModule *)loaded;
    if (loaded && pinning == OS_PINNED) {
        pin(loaded);
    }
    return loaded ? TN_OK : fail_to_load(path, cause, error);
}

OsModule *os_module_open_system(const char *name) {
    HMODULE loaded = LoadLibraryExW(win32_widen(name).text, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if (loaded) {
        pin(loaded);
    }
    return (OsModule *)loaded;
}

void *os_module_symbol(OsModule *module, const char *name) {
    return (void *)GetProcAddress((HMODULE)module, name);
}

void os_module_close(OsModule *module) {
    if (module) {
        FreeLibrary((HMODULE)module);
    }
}

Path os_module_holding(const void *address) {
    HMODULE module = NULL;
    Wide file = {L""};
    DWORD how =
        GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    if (GetModuleHandleExW(how, address, &module)) {
        GetModuleFileNameW(module, file.text, TN_COUNT(file.text));
    }
    return win32_plain_path(file.text);
}

TnResult os_module_copy(const char *path, Path *copy, TnError *error) {
    char *bytes = NULL;
    size_t length = 0;
    TN_TRY(os_read(path, SIZE_MAX, &bytes, &length, error));
    *copy = path_of("%s/tenon-copy-%lu-%06" PRIx64 "-%s", os_temporary_folder().text,
                    GetCurrentProcessId(), os_now(), path_name(path));
    TnResult result = os_create(copy->text, bytes, length, true, error);
    free(bytes);
    /* The copy's libraries lie beside the original. */
    SetDllDirectoryW(win32_path(path_parent(path).text).text);
    return result;
}
