/* Reading the layers, and working out each key's value. */
#include "config.h"
#include "os/environment.h"
#include "os/file.h"
#include "player_folder.h"

static const unsigned char built_in[] = {
#include "default.yaml.inc"
};

TnResult config_open(Config *config, Log *log, TnError *error) {
    config->log = log;
    config->game_file = config->saved_file = "";
    config->game_folder = ".";
    TN_TRY(yaml_parse("default.yaml", built_in, sizeof built_in, &config->built_in, error));
    TN_TRY(config_declare_host_keys(config, error));
    return config_evaluate(config, MIND_NOTHING, error);
}

void config_close(Config *config) {
    EACH_SETTING(setting, *config) {
        yaml_free(setting->changed);
        yaml_free(setting->pending);
    }
    ARRAY_EACH(option, config->options) {
        yaml_free(option->document);
    }
    ARRAY_FREE(config->options);
    ARRAY_EACH(document, config->defaults) {
        yaml_free(*document);
    }
    ARRAY_FREE(config->defaults);
    TnYaml *layers[] = {config->built_in, config->game, config->saved, config->program,
                        config->pending_game};
    for (uint32_t i = 0; i < TN_COUNT(layers); i++) {
        yaml_free(layers[i]);
    }
    arena_free(&config->merged);
    texts_free(&config->texts);
}

static TnResult lay_over(Walk *walk, Setting *setting, const TnYaml *value, bool whole) {
    (void)whole;
    setting->draft = yaml_merge(walk->arena, setting->draft, value);
    return setting->draft ? TN_OK : tn_out_of_memory(walk->error);
}

static TnResult walk_layers(Walk *walk) {
    Config *config = walk->config;
    TN_TRY(config_walk(walk, yaml_find(config->built_in, "config")));
#ifdef __EMSCRIPTEN__
    TN_TRY(config_walk(walk, yaml_find(config->built_in, "web")));
#endif
    TN_TRY(config_walk(walk, config->headless ? yaml_find(config->built_in, "headless") : NULL));
    TN_TRY(config_walk(walk, config->game));
    EACH_SETTING(setting, *config) {
        setting->unsaved = setting->draft;
    }
    walk->lenient = true;
    TN_TRY(config_walk(walk, config->saved));
    walk->lenient = false;
    TN_TRY(config_walk(walk, config->program));
    ARRAY_EACH(option, config->options) {
        TN_TRY(config_walk(walk, option->document));
    }
    EACH_SETTING(setting, *config) {
        TN_TRY(setting->changed ? lay_over(walk, setting, setting->changed, true) : TN_OK);
    }
    return TN_OK;
}

TnResult config_evaluate(Config *config, Rigour rigour, TnError *error) {
    Arena merged = {0};
    Walk walk = {config,           &merged,       rigour, .logs = config->is_checked,
                 .take = lay_over, .error = error};
    EACH_SETTING(setting, *config) {
        setting->draft = setting->initial;
    }
    TnResult result = walk_layers(&walk);
    if (result != TN_OK) {
        arena_free(&merged);
        return result;
    }
    EACH_SETTING(setting, *config) {
        bool cleared =
            setting->key.kind == TN_CONFIG_TEXT && yaml_kind(setting->draft) == TN_YAML_EMPTY;
        const TnYaml *value = cleared ? setting->initial : setting->draft;
        setting->differs = !yaml_equal(setting->value, value);
        /* No write without a change, since a background job may be reading. */
        if (setting->value != value) {
            setting->value = value;
        }
    }
    arena_free(&config->merged);
    config->merged = merged;
    return TN_OK;
}

static TnResult read_game(Config *config, const char *game, TnError *error) {
    Path file = path_of("%s", game);
    if (os_is_folder(game)) {
        file = path_join(strcmp(game, ".") == 0 ? "" : game, "game.yaml");
    }
    if (!os_is_file(file.text)) {
        return tn_fail(error, TN_BAD_CONFIG,
                       "%s: there is no such file; name a game's folder or "
                       "YAML file, or make one with `tenon new DIR`",
                       file.text);
    }
    const char *kept_file = texts_keep(&config->texts, file.text);
    const char *kept_folder = texts_keep(&config->texts, path_parent(file.text).text);
    if (!kept_file || !kept_folder) {
        return tn_out_of_memory(error);
    }
    config->game_file = kept_file;
    config->game_folder = kept_folder;
    TnResult result = yaml_load(file.text, &config->game, error);
    return result == TN_OK || result == TN_OUT_OF_MEMORY ? result : config_blame(error);
}

/* A game with no `name` goes by its folder's. */
static TnResult name_game(Config *config, TnError *error) {
    Path folder = os_real_path(config->game_folder);
    const char *name = path_name(folder.text);
    TnYaml *initial = yaml_copy(
        &(TnYaml){"default", *name && config->game ? name : "Tenon", .kind = TN_YAML_SCALAR});
    if (!initial || !ARRAY_PUSH(config->defaults, initial)) {
        yaml_free(initial);
        return tn_out_of_memory(error);
    }
    config_setting(config, "name")->initial = initial;
    return TN_OK;
}

static TnResult read_saved(Config *config, TnError *error) {
    Path folder = os_settings_folder();
    if (!*folder.text) {
        return TN_OK;
    }
    FolderName name = player_folder_name(yaml_text(config_get(config, "name")));
    const char *kept =
        texts_keep(&config->texts, path_of("%s/%s/settings.yaml", folder.text, name.text).text);
    if (!kept) {
        return tn_out_of_memory(error);
    }
    config->saved_file = kept;
    TnError problem;
    if (os_is_file(kept) && yaml_load(kept, &config->saved, &problem) != TN_OK) {
        log_host(config->log, TN_LOG_WARNING, "%s; going on without these settings",
                 problem.message);
    }
    return TN_OK;
}

TnResult config_read(Config *config, const char *game, TnError *error) {
    TN_TRY(game ? read_game(config, game, error) : TN_OK);
    TN_TRY(name_game(config, error));
    TN_TRY(options_resolve(config, false, error));
    TN_TRY(config_evaluate(config, MIND_VALUES, error));
    config->headless = config_bool(config, "headless");
    TN_TRY(config->headless ? TN_OK : read_saved(config, error));
    return config_evaluate(config, MIND_VALUES, error);
}
