/* `tenon show`. The plugin only adds this subcommand, and has no part in a running game. */
#include "compare.h"
#include "escape.h"
#include "print.h"

#include <tenon/plugin.h>

#define USAGE "FILE [OTHER]"

/* As those of diff. */
enum { STATUS_SAME, STATUS_DIFFERENT, STATUS_TROUBLE };

static TnResult check_arguments(int32_t count, const char *const *arguments, TnError *error) {
    for (int32_t i = 0; i < count; i++) {
        if (arguments[i][0] == '-') {
            return tn_fail(error, TN_BAD_CONFIG, "unknown option \"%s\"", arguments[i]);
        }
    }
    if (count < 1 || count > 2) {
        return tn_fail(error, TN_BAD_CONFIG, "name one save or recording, or two to compare");
    }
    return TN_OK;
}

static void print_difference(void *differ, const TnTypeDesc *type, const char *line) {
    (void)type;
    *(bool *)differ = true;
    printf("{%s}\n", line);
}

static TnResult show(const TnHost *host, int32_t count, const char *const *paths,
                     SavedWorld *worlds, bool *differ, TnError *error) {
    for (int32_t i = 0; i < count; i++) {
        TN_TRY(saved_world_open(&worlds[i], host, paths[i], error));
    }
    TN_TRY(count == 1 ? print_world(&worlds[0], error)
                      : each_difference(&worlds[0], &worlds[1], print_difference, differ, error));
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return tn_fail(error, TN_FAILED, "cannot write to standard output");
    }
    return TN_OK;
}

static int32_t show_command(const TnHost *host, int32_t count, const char *const *arguments) {
    TnError error;
    if (check_arguments(count, arguments, &error) != TN_OK) {
        fprintf(stderr, "tenon show: %s\nusage: tenon show " USAGE "\n",
                escape_line(error.message).text);
        return STATUS_TROUBLE;
    }
    SavedWorld worlds[2] = {0};
    bool differ = false;
    TnResult result = show(host, count, arguments, worlds, &differ, &error);
    saved_world_close(&worlds[0]);
    saved_world_close(&worlds[1]);
    if (result != TN_OK) {
        fprintf(stderr, "%s\n", escape_line(error.message).text);
        return STATUS_TROUBLE;
    }
    return differ ? STATUS_DIFFERENT : STATUS_SAME;
}

TN_PLUGIN("tenon-show", .version = "1.0.0",
          TN_COMMANDS({"show", USAGE, "prints a save or recording as JSON, or how two differ",
                       show_command}));
