/* `tenon show`. The plugin only adds this subcommand, and has no part in a running game. */
#include "compare.h"
#include "escape.h"
#include "explain.h"
#include "print.h"

#include <tenon/plugin.h>

#define USAGE "FILE [OTHER | --game GAME]"

/* As those of diff. */
enum { STATUS_SAME, STATUS_DIFFERENT, STATUS_TROUBLE };

typedef struct Options {
    const char *paths[2];
    int32_t count;
    const char *game; /* or null */
} Options;

static TnResult parse(int32_t count, const char *const *arguments, Options *options,
                      TnError *error) {
    for (int32_t i = 0; i < count; i++) {
        const char *argument = arguments[i];
        if (strncmp(argument, "--game=", strlen("--game=")) == 0) {
            options->game = argument + strlen("--game=");
        } else if (strcmp(argument, "--game") == 0) {
            i++;
            options->game = i < count ? arguments[i] : "";
        } else if (argument[0] == '-') {
            return tn_fail(error, TN_BAD_CONFIG, "unknown option \"%s\"", argument);
        } else {
            options->paths[options->count > 0] = argument;
            options->count++;
        }
    }
    if (options->count < 1 || options->count > 2) {
        return tn_fail(error, TN_BAD_CONFIG, "name one save or recording, or two to compare");
    }
    if (options->game && (!*options->game || options->count == 2)) {
        return tn_fail(error, TN_BAD_CONFIG, "--game needs a game's folder, and takes one file");
    }
    return TN_OK;
}

static void print_difference(void *differ, const TnTypeDesc *type, const char *line) {
    (void)type;
    *(bool *)differ = true;
    printf("{%s}\n", line);
}

static TnResult show(const TnHost *host, const Options *options, SavedWorld *worlds, bool *differ,
                     TnError *error) {
    for (int32_t i = 0; i < options->count; i++) {
        TN_TRY(saved_world_open(&worlds[i], host, options->paths[i], error));
    }
    if (options->game) {
        TN_TRY(explain_stats(&worlds[0], options->game, error));
    } else if (options->count == 1) {
        TN_TRY(print_world(&worlds[0], error));
    } else {
        TN_TRY(each_difference(&worlds[0], &worlds[1], print_difference, differ, error));
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return tn_fail(error, TN_FAILED, "cannot write to standard output");
    }
    return TN_OK;
}

static int32_t show_command(const TnHost *host, int32_t count, const char *const *arguments) {
    TnError error;
    Options options = {0};
    if (parse(count, arguments, &options, &error) != TN_OK) {
        fprintf(stderr, "tenon show: %s\nusage: tenon show " USAGE "\n",
                escape_line(error.message).text);
        return STATUS_TROUBLE;
    }
    SavedWorld worlds[2] = {0};
    bool differ = false;
    TnResult result = show(host, &options, worlds, &differ, &error);
    saved_world_close(&worlds[0]);
    saved_world_close(&worlds[1]);
    if (result != TN_OK) {
        fprintf(stderr, "%s\n", escape_line(error.message).text);
        return STATUS_TROUBLE;
    }
    return differ ? STATUS_DIFFERENT : STATUS_SAME;
}

TN_PLUGIN("tenon-show", .version = "1.1.0",
          TN_COMMANDS({"show", USAGE, "prints a save or recording as JSON, or how two differ",
                       show_command}));
