#include "os/environment.h"
#include "web.h"

/* A page has none. */
const char *os_variable(const char *name) {
    (void)name;
    return NULL;
}

/* web/storage.js keeps what is written under /user. */
Path os_settings_folder(void) {
    return path_of("/user/settings");
}

Path os_data_folder(void) {
    return path_of("/user/data");
}

Path os_temporary_folder(void) {
    return path_of("/tmp");
}

bool os_wants_colour(void) {
    return false;
}

void os_print_error(const char *text) {
    WEB_CALL("log.print", WEB_ADDRESS(text));
}
