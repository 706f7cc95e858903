#include "changes.h"
#include "os/windows/win32.h"

/* A reader that does not share the file with writers is refused while there is one. */
bool is_open_for_writing(const char *path) {
    HANDLE file = CreateFileW(win32_path(path).text, GENERIC_READ,
                              FILE_SHARE_READ | FILE_SHARE_DELETE, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return GetLastError() == ERROR_SHARING_VIOLATION;
    }
    CloseHandle(file);
    return false;
}
