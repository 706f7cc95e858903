/* desktop.exe PROGRAM: starts it as a double click does, with no console and no standard handles.
 * It succeeds if the program fails. */
#include "os/process.h"
#include "os/windows/win32.h"

int main(int count, char **words) {
    os_begin_program(&count, &words);
    STARTUPINFOW start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    PROCESS_INFORMATION child;
    DWORD status = 0;
    FreeConsole();
    if (CreateProcessW(win32_path(words[1]).text, NULL, NULL, NULL, FALSE, 0, NULL, NULL, &start,
                       &child)) {
        WaitForSingleObject(child.hProcess, INFINITE);
        GetExitCodeProcess(child.hProcess, &status);
    }
    return status != 0 ? 0 : 1;
}
