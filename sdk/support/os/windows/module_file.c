#include "os/module_file.h"

#include "os/file.h"
#include "pe.h"

#include <stdlib.h>

/* Far more than the headers of a module with the most sections that the system loads. */
enum { HEADER_BYTES = 8192 };

TnResult os_module_check(const char *path, TnError *error) {
    OsFile file;
    TnError why;
    TnResult result = os_file_open(path, &file, &why);
    if (result == TN_INVALID) {
        return tn_fail(error, TN_INVALID, "it is not a file; name a DLL");
    }
    if (result != TN_OK) {
        const char *cause = strrchr(why.message, ':');
        return tn_fail(error, TN_NOT_FOUND, "%s", cause ? cause + strlen(": ") : why.message);
    }
    uint8_t header[HEADER_BYTES];
    size_t length = os_file_read_at(&file, 0, header, sizeof header);
    const char *fault = pe_find_fault(header, length, file.length);
    os_file_close(&file);
    return fault ? tn_fail(error, TN_INVALID, "%s", fault) : TN_OK;
}

void os_module_each_import(const char *path, void (*visit)(void *data, const char *name),
                           void *data) {
    char *bytes = NULL;
    size_t length = 0;
    if (os_read(path, SIZE_MAX, &bytes, &length, NULL) == TN_OK) {
        pe_each_import(bytes, length, visit, data);
        free(bytes);
    }
}

bool os_module_has_text(const void *bytes, size_t length, const char *text) {
    return pe_has_text(bytes, length, text);
}
