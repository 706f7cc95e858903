/* `tenon relay`. The plugin only adds this subcommand, and has no part in a running game. */
#include "server_linux.h"

#include <tenon/log.h>
#include <tenon/plugin.h>

#define USAGE "[ADDRESS:]PORT [--rooms N]"

enum { USUAL_ROOMS = 1000, MOST_ROOMS = 4000 };

static int32_t relay_command(const TnHost *host, int32_t count, const char *const *arguments) {
    Address address;
    char *end = NULL;
    bool has_rooms = count == 3 && strcmp(arguments[1], "--rooms") == 0;
    long rooms = has_rooms ? strtol(arguments[2], &end, 10) : USUAL_ROOMS;
    if ((count != 1 && !has_rooms) || (end && *end) || rooms < 1 || rooms > MOST_ROOMS ||
        !address_read(arguments[0], &address)) {
        tn_log(host, TN_LOG_ERROR,
               "usage: tenon relay " USAGE ", as in `tenon relay 7700`; N is from 1 to %d",
               MOST_ROOMS);
        return 2;
    }
    TnError error;
    server_run(address, (uint32_t)rooms, &error);
    tn_log(host, TN_LOG_ERROR, "%s", error.message);
    return 1;
}

TN_PLUGIN("tenon-relay", .version = "1.1.0",
          TN_COMMANDS({"relay", USAGE, "lets players meet by a room code", relay_command}));
