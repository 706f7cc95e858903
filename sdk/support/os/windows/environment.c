#include "os/environment.h"
#include "array.h"
#include "os/thread.h"
#include "win32.h"

/* The variables belong to the process, and so do their UTF-8 forms. Each is made once. */
static OsMutex converting;
static ARRAY(char *) values;

static const char *keep(char *value) {
    ARRAY_EACH(known, values) {
        if (strcmp(*known, value) == 0) {
            free(value);
            return *known;
        }
    }
    if (!ARRAY_PUSH(values, value)) {
        free(value);
        return NULL;
    }
    return value;
}

const char *os_variable(const char *name) {
    enum { LONGEST_VALUE = 32767 };
    wchar_t wide[LONGEST_VALUE];
    bool is_set = GetEnvironmentVariableW(win32_widen(name).text, wide, LONGEST_VALUE) > 0;
    char *value = is_set ? win32_narrow_copy(wide) : NULL;
    if (!value) {
        return NULL;
    }
    os_lock(&converting);
    const char *kept = keep(value);
    os_unlock(&converting);
    return kept;
}

static Path player_folder(const char *variable) {
    const char *folder = os_variable(variable);
    return folder ? path_join(win32_plain_path(win32_widen(folder).text).text, "tenon")
                  : (Path){""};
}

/* Settings suit one machine's screen and drivers, so they stay on it. Saves follow the user. */
Path os_settings_folder(void) {
    return player_folder("LOCALAPPDATA");
}

Path os_data_folder(void) {
    return player_folder("APPDATA");
}

/* The system's answer ends in a separator. */
Path os_temporary_folder(void) {
    Wide folder = {L""};
    GetTempPathW(TN_COUNT(folder.text), folder.text);
    return path_parent(win32_plain_path(folder.text).text);
}

bool os_wants_colour(void) {
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return !os_variable("NO_COLOR") && GetConsoleMode(errors, &mode) &&
           SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* Past the C library, whose stream stays closed in a program that started with no console. */
void os_print_error(const char *text) {
    win32_write_all(GetStdHandle(STD_ERROR_HANDLE), text, strlen(text));
}
