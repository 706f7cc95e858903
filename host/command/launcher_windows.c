/* A player who starts the game from the desktop sees no standard error. Then it goes to a file, and
 * the errors in that are shown in a dialog if the game fails. */
#include "launcher.h"

#include "os/environment.h"
#include "os/file.h"
#include "os/process.h"
#include "os/windows/win32.h"

#include <stdlib.h>

enum { MOST_SHOWN_BYTES = 1500 };

/* "" while standard error is seen. It is a static because that belongs to the process. */
static Path log_file;

/* A laptop with two GPUs gives the faster one to a program that exports these. */
__attribute__((dllexport)) const DWORD NvOptimusEnablement = 1;
__attribute__((dllexport)) const int AmdPowerXpressRequestHighPerformance = 1;

static bool is_redirected(DWORD stream) {
    DWORD kind = GetFileType(GetStdHandle(stream));
    return kind == FILE_TYPE_DISK || kind == FILE_TYPE_PIPE;
}

static Path game_name(void) {
    return path_of("%s", path_name(path_parent(os_program_path().text).text));
}

static void show_errors(void) {
    char *text = NULL;
    size_t length;
    os_read(log_file.text, SIZE_MAX, &text, &length, NULL);
    const char *first = text ? strstr(text, "error [") : NULL;
    Path message = path_of("The game has stopped.\n\n%.*s\nThe whole log is in %s",
                           MOST_SHOWN_BYTES, first ? first : "", log_file.text);
    MessageBoxW(NULL, win32_widen(message.text).text, win32_widen(game_name().text).text,
                MB_ICONERROR | MB_SETFOREGROUND | MB_TOPMOST);
    free(text);
}

/* The plugin `crash` has logged its report by now. */
static LONG WINAPI show_crash(EXCEPTION_POINTERS *exception) {
    (void)exception;
    show_errors();
    return EXCEPTION_EXECUTE_HANDLER;
}

static void log_to_file(void) {
    log_file = path_of("%s/tenon-%s.log", os_temporary_folder().text, game_name().text);
    HANDLE file = win32_open(log_file.text, GENERIC_WRITE, CREATE_ALWAYS, 0);
    if (file != INVALID_HANDLE_VALUE) {
        SetStdHandle(STD_ERROR_HANDLE, file);
        SetUnhandledExceptionFilter(show_crash);
    } else {
        log_file = (Path){""};
    }
}

void launcher_begin(void) {
    bool keeps_output = is_redirected(STD_OUTPUT_HANDLE);
    bool keeps_errors = is_redirected(STD_ERROR_HANDLE);
    bool has_console = AttachConsole(ATTACH_PARENT_PROCESS);
    if (has_console && !keeps_output) {
        freopen("CONOUT$", "wb", stdout);
    }
    if (!has_console && !keeps_errors) {
        log_to_file();
    }
}

void launcher_end(int status) {
    if (status != 0 && *log_file.text) {
        show_errors();
    }
}
