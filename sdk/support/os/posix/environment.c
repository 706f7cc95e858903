#include "os/environment.h"

#include <stdlib.h>
#include <unistd.h>

const char *os_variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* By the XDG Base Directory Specification, which has a relative path ignored. */
static Path player_folder(const char *variable, const char *under_home) {
    const char *chosen = os_variable(variable);
    const char *home = os_variable("HOME");
    if (chosen && path_is_absolute(chosen)) {
        return path_join(chosen, "tenon");
    }
    return home ? path_join(home, under_home) : (Path){""};
}

Path os_settings_folder(void) {
    return player_folder("XDG_CONFIG_HOME", ".config/tenon");
}

Path os_data_folder(void) {
    return player_folder("XDG_DATA_HOME", ".local/share/tenon");
}

Path os_temporary_folder(void) {
    const char *chosen = os_variable("TMPDIR");
    return path_of("%s", chosen ? chosen : "/tmp");
}

bool os_wants_colour(void) {
    const char *terminal = os_variable("TERM");
    bool is_dumb = terminal && strcmp(terminal, "dumb") == 0;
    return isatty(STDERR_FILENO) && !os_variable("NO_COLOR") && !is_dumb;
}

void os_print_error(const char *text) {
    fputs(text, stderr);
}
