/* What the process was started with: its variables, its user's folders and its terminal. */
#ifndef SUPPORT_OS_ENVIRONMENT_H
#define SUPPORT_OS_ENVIRONMENT_H

#include "path.h"

#include <stdbool.h>

/* What stands between the folders in a variable such as PATH. */
#ifdef _WIN32
#define OS_PATH_LIST_SEPARATOR ";"
#else
#define OS_PATH_LIST_SEPARATOR ":"
#endif

/* An environment variable's value in UTF-8, or null if it is unset or empty. */
const char *os_variable(const char *name);

/* Tenon's folders for the player's settings and for saves, in which each game has one of its own
 * (see player_folder.h). They need not exist yet, and are "" if the user has no home. */
Path os_settings_folder(void);
Path os_data_folder(void);
Path os_temporary_folder(void);

/* Whether standard error is a terminal whose user wants colour. */
bool os_wants_colour(void);
/* Writes to standard error in one piece, so that nothing splits a line or a character. */
void os_print_error(const char *text);

#endif
