/* The command line of `tenon sim`. */
#include "../commands.h"
#include "os/file.h"
#include "study.h"
#include "suggest.h"

#include <errno.h>

typedef struct Options {
    const char *scenario, *plot;
    bool json, help;
} Options;

static TnResult parse(int32_t count, const char *const *arguments, Options *options,
                      TnError *error) {
    static const char *const known[] = {"--json", "--plot", "--help"};
    for (int32_t i = 0; i < count; i++) {
        const char *argument = arguments[i];
        if (strcmp(argument, "--json") == 0) {
            options->json = true;
        } else if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
            options->help = true;
        } else if (strncmp(argument, "--plot=", strlen("--plot=")) == 0) {
            options->plot = argument + strlen("--plot=");
        } else if (strcmp(argument, "--plot") == 0) {
            if (++i == count || strncmp(arguments[i], "--", 2) == 0) {
                return tn_fail(error, TN_BAD_CONFIG, "--plot needs the name of a file");
            }
            options->plot = arguments[i];
        } else if (argument[0] == '-') {
            return tn_fail(error, TN_BAD_CONFIG, "unknown option \"%s\"; %s", argument,
                           suggest(argument, known, TN_COUNT(known)).text);
        } else if (options->scenario) {
            return tn_fail(error, TN_BAD_CONFIG, "\"%s\" is one scenario too many", argument);
        } else {
            options->scenario = argument;
        }
    }
    return options->scenario || options->help ? TN_OK
                                              : tn_fail(error, TN_BAD_CONFIG, "name a scenario");
}

static TnResult write_plot(const Study *study, const char *path, TnError *error) {
    FILE *file = os_open_stream(path, OS_WRITE);
    if (file) {
        plot_write(study, file);
        bool failed = ferror(file);
        if (fclose(file) == 0 && !failed) {
            return TN_OK;
        }
    }
    return tn_fail(error, TN_FAILED, "%s: cannot write it: %s", path, strerror(errno));
}

static TnResult simulate(Study *study, const char *plot, TnError *error) {
    TN_TRY(study_run(study, error));
    if (study->json) {
        rates_print_json(study);
    } else {
        rates_print(study);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return tn_fail(error, TN_FAILED, "cannot write the output: %s", strerror(errno));
    }
    return plot ? write_plot(study, plot, error) : TN_OK;
}

int32_t sim_command(const TnHost *host, int32_t count, const char *const *arguments) {
    Options options = {0};
    TnError error = {0};
    if (parse(count, arguments, &options, &error) != TN_OK) {
        fprintf(stderr, "tenon sim: %s\nusage: tenon sim " SIM_USAGE "\n",
                escape_line(error.message).text);
        return 2;
    }
    if (options.help) {
        puts("usage: tenon sim " SIM_USAGE "\n\n"
             "Plays a scenario on a catalog or in a game, and prints a summary.\n\n"
             "  --json           prints each event as a line of JSON instead\n"
             "  --plot FILE.svg  draws the timeline, and damage and healing");
        return 0;
    }
    Study study = {.scenario = {.host = host, .path = options.scenario},
                   .json = options.json,
                   .plots = options.plot != NULL};
    TnResult result = simulate(&study, options.plot, &error);
    if (result != TN_OK) {
        fprintf(stderr, "%s\n", escape_line(error.message).text);
    }
    study_free(&study);
    return result == TN_OK ? 0 : 1;
}
