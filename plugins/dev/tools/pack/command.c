/* The steps of packing in their order. */
#include "../commands.h"
#include "../quote.h"
#include "escape.h"
#include "pack.h"

#include <tenon/engine.h>

/* `tenon check` builds the game if it is stale, and logs every problem. */
static TnResult build_and_check(const Pack *pack, const Texts *sets, TnError *error) {
    Path tenon = os_program_path();
    ARRAY(const char *) words = {0};
    bool whole = ARRAY_PUSH(words, tenon.text) && ARRAY_PUSH(words, "check") &&
                 ARRAY_PUSH(words, pack->game_argument) && ARRAY_PUSH(words, "--headless");
    ARRAY_EACH(set, *sets) {
        whole = whole && ARRAY_PUSH(words, "--set") && ARRAY_PUSH(words, *set);
    }
    whole = whole && ARRAY_PUSH(words, NULL);
    int status = whole ? os_run(&(OsCommand){.words = words.items}, NULL) : -1;
    ARRAY_FREE(words);
    return status == 0 ? TN_OK
                       : tn_fail(error, status == 2 ? TN_BAD_CONFIG : TN_FAILED,
                                 "nothing was packed, as the game does not pass `tenon check`");
}

static TnResult add_layer(Pack *pack, const char *text, TnError *error) {
    TnYaml *layer = NULL;
    TN_TRY(tn_yaml_parse(pack->host, "--set", text, strlen(text), &layer, error));
    if (!ARRAY_PUSH(pack->layers, layer)) {
        tn_yaml_free(pack->host, layer);
        return tn_out_of_memory(error);
    }
    return TN_OK;
}

/* The check has made sure that it is a key, an equals sign and YAML. */
static TnResult spell_assignment(TextBuilder *yaml, const char *set, TnError *error) {
    size_t key_length = strcspn(set, "=");
    const char *value = set + key_length + 1;
    TN_TRY(quote_for_yaml(yaml, path_of("%.*s", (int)key_length, set).text, error));
    builder_add(yaml, ":\n  ");
    /* As in the host, `--set window.clear=#102030` gives a colour and not a comment. */
    if (*value == '#') {
        return quote_for_yaml(yaml, value, error);
    }
    for (; *value; value++) {
        builder_add(yaml, "%c%s", *value, *value == '\n' ? "  " : "");
    }
    return yaml->failed ? tn_out_of_memory(error) : TN_OK;
}

static TnResult add_assignment(Pack *pack, const char *set, TnError *error) {
    TextBuilder yaml = {0};
    TnResult result = spell_assignment(&yaml, set, error);
    if (result == TN_OK) {
        result = add_layer(pack, builder_text(&yaml), error);
    }
    builder_free(&yaml);
    return result;
}

static TnResult read_layers(Pack *pack, const Texts *sets, TnError *error) {
    const char *game = pack->game_argument;
    Path file = os_is_folder(game) ? path_join(game, "game.yaml") : path_of("%s", game);
    if (!ARRAY_PUSH(pack->layers, NULL)) {
        return tn_out_of_memory(error);
    }
    TN_TRY(tn_yaml_load(pack->host, file.text, pack->layers.items, error));
    ARRAY_EACH(set, *sets) {
        TN_TRY(add_assignment(pack, *set, error));
    }
    return TN_OK;
}

/* Another system's launcher does not run here, so this Tenon checks the pack's data with the
 * plugins that the game has here. Returns the exit status. */
static int check_data(const Pack *pack) {
    TextBuilder search = {0};
    builder_add(&search, "plugin_path=[");
    ARRAY_EACH(plugin, pack->plugins) {
        if (!plugins_is_stock(pack, plugin)) {
            quote_for_yaml(&search, path_parent(plugin->file.text).text, NULL);
            builder_add(&search, ", ");
        }
    }
    builder_add(&search, "]");
    Path tenon = os_program_path();
    const char *words[] = {tenon.text, "check", pack->stage.text,      "--headless", "--log",
                           "error",    "--set", builder_text(&search), NULL};
    int status = search.failed ? -1 : os_run(&(OsCommand){.words = words}, NULL);
    builder_free(&search);
    return status;
}

static int check_by_launcher(const Pack *pack) {
    Path play = path_join(pack->stage.text, pack->platform->launcher);
    const char *words[] = {play.text, "--check", "--headless", "--log", "error", NULL};
    return os_run(&(OsCommand){.words = words}, NULL);
}

/* This is what finds a file that the game names and the archive lacks. */
static TnResult check_stage(const Pack *pack, TnError *error) {
    int status = pack->platform->is_native ? check_by_launcher(pack) : check_data(pack);
    if (status < 0) {
        return tn_fail(error, TN_FAILED,
                       "%.800s: nothing was packed, as the launcher does not run from there",
                       pack->output);
    }
    return status == 0 ? TN_OK
                       : tn_fail(error, TN_FAILED,
                                 "nothing was packed, as the packed game fails its check; a line "
                                 "`!PATH` in the game's .packignore adds a file that was left out");
}

static void print_plugins(const Pack *pack) {
    ARRAY_EACH(plugin, pack->plugins) {
        const char *name = plugins_name_there(pack, plugin->desc.name);
        bool is_twice = name && strcmp(name, plugin->desc.name) != 0 && plugins_have(pack, name);
        if (name && !is_twice) {
            printf(" %s", escape_line(name).text);
        }
    }
}

static void print_summary(const Pack *pack) {
    const Platform *platform = pack->platform;
    printf("Packed %u assets for %s, with the plugins:", pack->assets.count, platform->name);
    print_plugins(pack);
    fputs("\nThis plays it:\n\n  ", stdout);
    if (platform->launcher) {
        printf("%s%s\n", platform->is_native ? "" : "wine ",
               quote_word(path_join(pack->output, platform->launcher).text).text);
    } else {
        printf("tenon serve %s\n", quote_word(pack->output).text);
    }
}

static TnResult write_pack(Pack *pack, TnError *error) {
    TN_TRY(assets_find(pack, error));
    TN_TRY(shaders_bake(pack, error));
    TN_TRY(plugins_choose(pack, error));
    TN_TRY(stage_open(pack, error));
    TN_TRY(pack->platform->take_assets ? pack->platform->take_assets(pack, error) : TN_OK);
    TN_TRY(licences_write(pack, error));
    TN_TRY(assets_write(pack, error));
    TN_TRY(config_write(pack, error));
    TN_TRY(pack->platform->write(pack, error));
    TN_TRY(check_stage(pack, error));
    TN_TRY(stage_commit(pack, error));
    print_summary(pack);
    return TN_OK;
}

static void ignore_line(TnInstance *self, uint32_t level, const char *module, const char *text) {
    (void)self;
    (void)level;
    (void)module;
    (void)text;
}

/* Headless, so that the packer's own saved settings have no say. The check has shown its log. */
static TnResult load_and_write(Pack *pack, TnError *error) {
    const TnEngineTable *engines = pack->host->engine->table;
    TextBuilder overrides = {0};
    TnEngineContext *engine = NULL;
    TnResult result = config_overrides(pack, &overrides, error);
    if (result == TN_OK) {
        TnEngineDesc desc = {sizeof desc,         TN_ENGINE_HEADLESS,
                             pack->game_argument, builder_text(&overrides),
                             .log = ignore_line,  .purpose = TN_PURPOSE_INSPECT};
        result = engines->create(&desc, &engine, error);
    }
    builder_free(&overrides);
    TN_TRY(result);
    pack->game = engines->host(engine);
    result = write_pack(pack, error);
    engines->destroy(engine);
    return result;
}

static TnResult run(Pack *pack, int32_t count, const char *const *arguments, Texts *sets,
                    TnError *error) {
    TN_TRY(options_read(pack, count, arguments, sets, error));
    TN_TRY(stage_check_output(pack, error));
    pack->stock = os_real_path(path_parent(os_module_holding((const void *)run).text).text);
    pack->engine = path_parent(os_real_path(os_module_holding(pack->host->core->table).text).text);
    pack->parts = path_parent(pack->stock.text);
    TN_TRY(pack->platform->find_tools ? pack->platform->find_tools(pack, error) : TN_OK);
    TN_TRY(build_and_check(pack, sets, error));
    TN_TRY(read_layers(pack, sets, error));
    return load_and_write(pack, error);
}

int32_t pack_command(const TnHost *host, int32_t count, const char *const *arguments) {
    Pack pack = {.host = host};
    Texts sets = {0};
    TnError error;
    TnResult result = run(&pack, count, arguments, &sets, &error);
    if (result != TN_OK) {
        tn_log(host, TN_LOG_ERROR, "%s", error.message);
    }
    stage_close(&pack);
    plugins_free(&pack);
    assets_free(&pack);
    ARRAY_EACH(layer, pack.layers) {
        tn_yaml_free(host, *layer);
    }
    ARRAY_FREE(pack.layers);
    texts_free(&sets);
    texts_free(&pack.with);
    if (result == TN_OK) {
        return 0;
    }
    return result == TN_BAD_CONFIG ? 2 : 1;
}
