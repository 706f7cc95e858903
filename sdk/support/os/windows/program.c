/* What this process knows of itself. The console belongs to the process, as does the static here.
 */
#include "os/file.h"
#include "os/process.h"
#include "win32.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>

static UINT console_code_page;

/* The console outlives the program, and its shell expects it back as it was. */
static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(console_code_page);
}

/* Lines end as they do on Linux, which a console shows just as well. */
static void print_utf8(void) {
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    console_code_page = GetConsoleOutputCP();
    if (console_code_page && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_console);
    }
}

/* Those of `main` are in the user's code page, which loses most of Unicode. */
void os_begin_program(int *count, char ***arguments) {
    print_utf8();
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    char **narrow = wide ? calloc((size_t)*count + 1, sizeof *narrow) : NULL;
    bool is_whole = narrow != NULL;
    for (int i = 0; is_whole && i < *count; i++) {
        narrow[i] = win32_narrow_copy(wide[i]);
        is_whole = narrow[i] != NULL;
    }
    if (!is_whole) {
        fputs("out of memory\n", stderr);
        exit(1);
    }
    LocalFree(wide);
    *arguments = narrow;
}

Path os_program_path(void) {
    Wide file = {L""};
    GetModuleFileNameW(NULL, file.text, TN_COUNT(file.text));
    return os_real_path(win32_plain_path(file.text).text);
}
