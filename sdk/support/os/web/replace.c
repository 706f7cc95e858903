/* The files are in the page's memory, where nothing can interrupt a write. The browser's storage
 * takes each one whole or not at all. */
#include "os/file.h"
#include "os/posix/posix.h"
#include "web.h"

TnResult os_replace(const char *path, const void *bytes, uint64_t length, TnError *error) {
    FILE *file = os_open_stream(path, OS_WRITE);
    if (!file) {
        return posix_fail(path, "write", error);
    }
    bool is_written = fwrite(bytes, 1, (size_t)length, file) == length;
    if (fclose(file) != 0 || !is_written) {
        return posix_fail(path, "write", error);
    }
    WEB_CALL("storage.keep", WEB_ADDRESS(os_real_path(path).text));
    return TN_OK;
}

TnResult os_replace_again(const char *path, const void *bytes, uint64_t length, TnError *error) {
    return os_replace(path, bytes, length, error);
}

bool os_delete(const char *path) {
    Path real = os_real_path(path);
    if (!os_remove(path)) {
        return false;
    }
    WEB_CALL("storage.forget", WEB_ADDRESS(real.text));
    return true;
}
