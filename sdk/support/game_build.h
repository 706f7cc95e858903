/* For a subcommand that opens a game in an engine of its own. */
#ifndef SUPPORT_GAME_BUILD_H
#define SUPPORT_GAME_BUILD_H

#include "os/process.h"

/* Builds the game's code if it is stale. Only Tenon's own commands do that, so this runs the one
 * that does least besides. Its errors go to standard error. */
static inline TnResult game_build(const char *game, TnError *error) {
    Path tenon = os_program_path();
    Path argument = path_of("%s%s", *game == '-' ? "./" : "", game);
    const char *words[] = {tenon.text, "config", argument.text, "--headless", NULL};
    return os_run(&(OsCommand){.words = words}, NULL) == 0
               ? TN_OK
               : tn_fail(error, TN_FAILED, "the game \"%s\" cannot be opened", game);
}

#endif
