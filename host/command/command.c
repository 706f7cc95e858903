/* The `tenon` command. */
#include "command.h"
#include "os/process.h"

typedef struct Builtin {
    const char *name, *help;
    uint32_t purpose;
    bool starts; /* whether it needs the plugins started, or only loaded */
    TnResult (*act)(TnEngineContext *engine, TnError *error);
} Builtin;

static TnResult play(TnEngineContext *engine, TnError *error) {
    (void)error;
    while (!os_interrupted() && tn_engine_step(engine)) {
    }
    return TN_OK;
}

static void mention_skipped(TnEngineContext *engine) {
    TextBuilder names = {0};
    ARRAY_EACH(name, engine->loader.skipped) {
        builder_add(&names, "%s%s", names.chars.count ? ", " : "", *name);
    }
    if (names.chars.count) {
        log_host(&engine->log, TN_LOG_INFO,
                 "the check went on without %s, so other problems may only follow from that",
                 builder_text(&names));
    }
    builder_free(&names);
}

static const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}

static TnResult sum_up(TnEngineContext *engine, TnError *error) {
    (void)error;
    mention_skipped(engine);
    uint32_t errors = engine->log.errors, warnings = engine->log.warnings;
    escape_print(stdout, engine->config.game_file, AS_LINE);
    if (errors && warnings) {
        printf(": %u problem%s, %u warning%s\n", errors, plural(errors), warnings,
               plural(warnings));
    } else if (errors) {
        printf(": %u problem%s\n", errors, plural(errors));
    } else if (warnings) {
        printf(": %u warning%s\n", warnings, plural(warnings));
    } else {
        puts(": no problems");
    }
    return TN_OK;
}

static const Builtin builtins[] = {
    {"run", "plays a game, after building it if its sources changed", TN_PURPOSE_RUN, true, play},
    {"check", "reports every problem in a game, with no window", TN_PURPOSE_CHECK, true, sum_up},
    {"config", "prints the merged config, and where each value is from", TN_PURPOSE_INSPECT, false,
     inspect_config},
    {"plugins", "lists the plugins in start order", TN_PURPOSE_INSPECT, false, inspect_plugins},
    {"graph", "prints the plugins, hooks and schedule as Graphviz DOT", TN_PURPOSE_INSPECT, true,
     inspect_graph},
};

/* Read as a game, a scenario or a catalog would give an error for each of its keys. */
static TnResult refuse_other_yaml(const TnYaml *root, const char *path, TnError *error) {
    bool is_scenario = yaml_find(root, "casters") && yaml_find(root, "duration");
    bool is_catalog = yaml_kind(yaml_find(root, "abilities")) == TN_YAML_MAP &&
                      (yaml_find(root, "effects") || yaml_find(root, "pools"));
    if (is_scenario) {
        return tn_fail(error, TN_BAD_CONFIG,
                       "%s: this is a scenario, not a game; `tenon sim` checks and plays it", path);
    }
    if (is_catalog) {
        return tn_fail(error, TN_BAD_CONFIG,
                       "%s: this is an ability catalog, not a game; give the folder of the "
                       "game.yaml that names it under `abilities`",
                       path);
    }
    return TN_OK;
}

TnResult command_open_game(TnEngineContext *engine, uint32_t purpose, int count,
                           const char *const *words, TnError *error) {
    const char *game = NULL;
    engine_set_purpose(engine, purpose);
    TN_TRY(options_split(&engine->config, count, words, &game, error));
    TN_TRY(engine_read_config(engine, game ? game : ".", error));
    TN_TRY(refuse_other_yaml(engine->config.game, engine->config.game_file, error));
    TN_TRY(subcommands_prepare_game(engine, error));
    if (engine->status || engine->quitting) {
        return TN_OK;
    }
    os_catch_interrupts();
    return engine_load(engine, &(TnEngineDesc){0}, error);
}

static TnResult run_builtin(TnEngineContext *engine, const Builtin *builtin, int count,
                            const char *const *words, TnError *error) {
    TN_TRY(command_open_game(engine, builtin->purpose, count, words, error));
    if (engine->status || engine->quitting) {
        return TN_OK;
    }
    TN_TRY(builtin->starts ? engine_start(engine, error) : TN_OK);
    return builtin->act(engine, error);
}

static void print_entry(const char *lead, const char *name, const char *rest, const char *help) {
    enum { HELP_COLUMN = 28 };
    int width = printf("  %s%s %s", lead, name, rest ? rest : "");
    bool fits = width < HELP_COLUMN;
    printf("%s%*s%s\n", fits ? "" : "\n", fits ? HELP_COLUMN - width : HELP_COLUMN, "",
           help ? help : "");
}

static TnResult print_help(TnEngineContext *engine, TnError *error) {
    TN_TRY(subcommands_open_stock(engine, error));
    TnError problem;
    if (subcommands_open_games(engine, false, &problem) != TN_OK) {
        log_host(&engine->log, TN_LOG_WARNING, "%s; this game's commands are not listed",
                 problem.message);
    }
    subcommands_open_installed(engine, NULL);
    puts("Usage: tenon COMMAND [ARGUMENTS]\n\n"
         "GAME is a folder with a game.yaml, or a YAML file; the default is the working folder.\n\n"
         "Commands:");
    for (uint32_t i = 0; i < TN_COUNT(builtins); i++) {
        print_entry("", builtins[i].name, "[GAME] [OPTIONS]", builtins[i].help);
    }
    ARRAY_EACH(item, engine->loader.owners) {
        for (uint32_t i = 0; i < (*item)->desc.command_count; i++) {
            const TnCommand *command = &(*item)->desc.commands[i];
            print_entry("", command->name, command->usage, command->help);
        }
    }
    puts("\nOptions:");
    print_entry("--", "set", "KEY=VALUE", "overrides the config: a dotted key and a YAML value");
    keys_survey(&engine->loader, NULL, NULL);
    EACH_SETTING(setting, engine->config) {
        if (setting->key.flag) {
            print_entry("--", setting->key.flag, "", setting->key.help);
        }
    }
    print_entry("--", "help", "", "prints this");
    print_entry("--", "version", "", "prints the version");
    puts("\nExit status: 0 success; 1 the run or check failed; 2 a bad command line or config.");
    return TN_OK;
}

static const char *nearer(const char *word, const char *a, const char *b) {
    return suggest_nearest(word, (const char *[]){a, b}, 2);
}

static TnResult fail_on_command(const Loader *loader, const char *word, TnError *error) {
    const char *nearest = nearer(word, "--help", "--version");
    for (uint32_t i = 0; i < TN_COUNT(builtins); i++) {
        nearest = nearer(word, nearest, builtins[i].name);
    }
    ARRAY_EACH(item, loader->owners) {
        for (uint32_t i = 0; i < (*item)->desc.command_count; i++) {
            nearest = nearer(word, nearest, (*item)->desc.commands[i].name);
        }
    }
    if (!suggest_is_close(word, nearest)) {
        return tn_fail(error, TN_BAD_CONFIG, "unknown command \"%s\"; `tenon --help` lists them",
                       word);
    }
    return tn_fail(error, TN_BAD_CONFIG,
                   "unknown command \"%s\"; did you mean \"%s\"? `tenon --help` lists them", word,
                   nearest);
}

/* Tenon's own subcommands come first, then the game's, and then those of installed plugins. */
static TnResult run_plugin_command(TnEngineContext *engine, int count, const char *const *words,
                                   TnError *error) {
    const Loader *loader = &engine->loader;
    TN_TRY(subcommands_open_stock(engine, error));
    if (!subcommands_owner(loader, words[0])) {
        TN_TRY(subcommands_open_games(engine, true, error));
    }
    if (engine->status) {
        return TN_OK;
    }
    if (!subcommands_owner(loader, words[0])) {
        subcommands_open_installed(engine, words[0]);
    }
    TN_TRY(settings_apply_to_log(engine, false, error));
    Plugin *owner = subcommands_owner(loader, words[0]);
    if (!owner) {
        return fail_on_command(loader, words[0], error);
    }
    engine_set_status(engine, subcommands_run(owner, count, words));
    return TN_OK;
}

static TnResult dispatch(TnEngineContext *engine, int count, const char *const *words,
                         TnError *error) {
    if (count < 1) {
        return tn_fail(error, TN_BAD_CONFIG,
                       "name a command, as in `tenon run GAME`; `tenon --help` lists them");
    }
    if (strcmp(words[0], "--version") == 0) {
        printf("tenon %s (ABI %d)\n", TENON_VERSION, TN_ABI_VERSION);
        return TN_OK;
    }
    for (int i = 0; i < count; i++) {
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0 ||
            strcmp(words[0], "help") == 0) {
            return print_help(engine, error);
        }
    }
    for (uint32_t i = 0; i < TN_COUNT(builtins); i++) {
        if (strcmp(words[0], builtins[i].name) == 0) {
            return run_builtin(engine, &builtins[i], count - 1, words + 1, error);
        }
    }
    return run_plugin_command(engine, count, words, error);
}

int32_t tn_main(int32_t count, const char *const *arguments) {
    TnError error;
    TnEngineContext *engine = NULL;
    TnResult result = engine_new(&(TnEngineDesc){0}, &engine, &error);
    if (!engine) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    result = result == TN_OK ? dispatch(engine, count - 1, arguments + 1, &error) : result;
    if (result == TN_OK && fflush(stdout) != 0) {
        result = tn_fail(&error, TN_FAILED, "cannot write to standard output");
    }
    if (result != TN_OK) {
        error.code = result;
        engine_fail(engine, &error);
    }
    return tn_engine_destroy(engine);
}
