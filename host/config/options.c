/* The command line as config. A flag is a key, so most are known only once their plugin is. */
#include "config.h"

/* A declared flag reads "name" or "name VALUE", and one on the command line "name" or "name=x". */
static const Setting *setting_of(const Config *config, const char *flag) {
    size_t length = strcspn(flag, "=");
    EACH_SETTING(setting, *config) {
        const char *declared = setting->key.flag;
        if (declared && strcspn(declared, " ") == length && strncmp(declared, flag, length) == 0) {
            return setting;
        }
    }
    return NULL;
}

static bool is_declared(const Config *config, const char *flag) {
    return setting_of(config, flag) != NULL;
}

static bool is_switch(const Config *config, const char *flag) {
    const Setting *setting = setting_of(config, flag);
    return setting && !strchr(setting->key.flag, ' ');
}

static bool is_set(const char *flag) {
    return strcspn(flag, "=") == 3 && strncmp(flag, "set", 3) == 0;
}

static TnResult take_game(const char **game, const char *word, TnError *error) {
    if (*game || word[0] == '-') {
        return tn_fail(error, TN_BAD_CONFIG, "unexpected argument \"%s\"; see `tenon --help`",
                       word);
    }
    *game = word;
    return TN_OK;
}

TnResult options_split(Config *config, int count, const char *const *words, const char **game,
                       TnError *error) {
    for (int i = 0; i < count; i++) {
        if (!text_after(words[i], "--")) {
            TN_TRY(take_game(game, words[i], error));
            continue;
        }
        const char *equals = strchr(words[i], '=');
        Option option = {words[i] + 2, equals ? equals + 1 : NULL, false, NULL};
        if (!equals && i + 1 < count && !text_after(words[i + 1], "--")) {
            /* Only the flag's plugin knows whether the next word is its value or the game. */
            if (!*game && !is_set(option.flag) && !is_declared(config, option.flag)) {
                config->survey(config->survey_data, is_declared, option.flag);
            }
            option.value_is_next_word = !is_switch(config, option.flag);
            option.value = option.value_is_next_word ? words[++i] : NULL;
        }
        if (!ARRAY_PUSH(config->options, option)) {
            return tn_out_of_memory(error);
        }
    }
    return TN_OK;
}

static TnResult fail_on_name(const char *name, const Words *known, TnError *error) {
    const char *nearest = suggest_nearest(name, known->items, known->count);
    if (suggest_is_close(name, nearest)) {
        return tn_fail(error, TN_BAD_CONFIG, "unknown option --%s; did you mean --%s?", name,
                       nearest);
    }
    return tn_fail(error, TN_BAD_CONFIG, "unknown option --%s; `tenon --help` lists the options",
                   name);
}

static TnResult fail_unknown(Config *config, const char *flag, TnError *error) {
    Arena arena = {0};
    Words known = {0};
    bool listed = ARRAY_PUSH(known, "set") && ARRAY_PUSH(known, "help");
    EACH_SETTING(setting, *config) {
        const char *declared = setting->key.flag;
        const char *name = declared ? arena_text(&arena, declared, strcspn(declared, " ")) : NULL;
        listed = listed && (!name || ARRAY_PUSH(known, name));
    }
    const char *name = listed ? arena_text(&arena, flag, strcspn(flag, "=")) : NULL;
    TnResult result = name ? fail_on_name(name, &known, error) : tn_out_of_memory(error);
    ARRAY_FREE(known);
    arena_free(&arena);
    return result;
}

static TnResult resolve_set(Option *option, TnError *error) {
    const char *equals = option->value ? strchr(option->value, '=') : NULL;
    if (!equals || equals == option->value) {
        return tn_fail(error, TN_BAD_CONFIG, "--set takes KEY=VALUE, as in --set seed=3");
    }
    char key[KEY_BYTES], origin[KEY_BYTES + sizeof "--set "];
    snprintf(key, sizeof key, "%.*s", (int)(equals - option->value), option->value);
    snprintf(origin, sizeof origin, "--set %s", key);
    return yaml_assignment(origin, key, equals + 1, false, &option->document, error);
}

static TnResult resolve_flag(const Config *config, Option *option, TnError *error) {
    const TnConfigKey *key = &setting_of(config, option->flag)->key;
    bool alone = is_switch(config, option->flag);
    if (alone && option->value_is_next_word) {
        return tn_fail(error, TN_BAD_CONFIG,
                       "unexpected argument \"%s\" after --%s; name the game first", option->value,
                       key->flag);
    }
    /* A flag such as "spectate [ADDRESS]" may also stand alone, and is then true. */
    bool needs_value = !alone && key->flag[strlen(key->flag) - 1] != ']';
    if (needs_value && !option->value) {
        return tn_fail(error, TN_BAD_CONFIG, "--%s needs a value: --%s", option->flag, key->flag);
    }
    char origin[KEY_BYTES];
    snprintf(origin, sizeof origin, "--%.*s", (int)strcspn(option->flag, "="), option->flag);
    return yaml_assignment(origin, key->key, option->value ? option->value : "true",
                           key->kind == TN_CONFIG_TEXT, &option->document, error);
}

TnResult options_resolve(Config *config, bool last, TnError *error) {
    ARRAY_EACH(option, config->options) {
        TnResult result = TN_OK;
        if (option->document) {
            continue;
        }
        if (last && !is_declared(config, option->flag)) {
            config->survey(config->survey_data, is_declared, option->flag);
        }
        const Setting *setting = setting_of(config, option->flag);
        if (is_set(option->flag)) {
            result = resolve_set(option, error);
        } else if (setting) {
            result = resolve_flag(config, option, error);
        } else if (last) {
            result = fail_unknown(config, option->flag, error);
        }
        TN_TRY(result == TN_INVALID ? config_blame(error) : result);
    }
    ARRAY_EACH(option, config->options) {
        const Setting *setting = last ? setting_of(config, option->flag) : NULL;
        if (setting && !setting->in_use) {
            log_host(config->log, TN_LOG_WARNING,
                     "%s does nothing, as no plugin that takes it (such as %s) is loaded",
                     option->document->path, setting->declarer);
        }
    }
    return TN_OK;
}
