/* The config keys that plugins declare, and the names in the config that stand for plugins. */
#include "loader.h"

/* Tenon's own plugins may declare any key, and so may those that stand in for one. */
static bool shares_our_keys(const Plugin *plugin) {
    const TnYaml *stock = config_stock(plugin->loader->config);
    /* A stock plugin that is linked into the program lies in no folder. */
    bool shares = plugin->is_stock || text_after(plugin->desc.name, "tenon-");
    for (uint32_t i = 0; i < plugin->desc.provide_count; i++) {
        shares = shares || text_after(plugin->desc.provides[i].name, "tenon.");
    }
    for (uint32_t i = 0; i < stock->count; i++) {
        shares = shares || strcmp(yaml_item(stock, i)->text, plugin->desc.name) == 0;
    }
    return shares;
}

/* Less a `settings.<plugin>.` that it may begin with. */
static const char *bare_key(const char *key) {
    const char *inner = text_after(key, "settings.");
    if (!inner) {
        return key;
    }
    const char *dot = strchr(inner, '.');
    return dot ? dot + 1 : inner;
}

static TnResult check_section(const Plugin *plugin, const char *section, const char *key,
                              TnError *error) {
    const char *rest = text_after(key, section);
    if ((rest && (!*rest || *rest == '.')) || shares_our_keys(plugin)) {
        return TN_OK;
    }
    return tn_fail(error, TN_INVALID, "the key %s is outside its section; call it %s.%s", key,
                   section, bare_key(key));
}

TnResult keys_declare(Plugin *plugin, bool in_use, TnError *error) {
    const TnPluginDesc *desc = &plugin->desc;
    Setting setting = {.declarer = desc->name, .in_use = in_use};
    char section[KEY_BYTES];
    snprintf(section, sizeof section, "settings.%s", desc->name);
    for (uint32_t i = 0; i < desc->key_count; i++) {
        setting.key = desc->keys[i];
        if (check_section(plugin, section, setting.key.key, error) != TN_OK ||
            config_declare(plugin->loader->config, setting, error) != TN_OK) {
            return tn_fail(error, error->code, "plugin \"%s\": %s", desc->name, error->message);
        }
    }
    if (desc->key_count || !in_use || (plugin->is_stock && !plugin->is_named)) {
        return TN_OK;
    }
    /* A plugin that declares no keys may read whatever stands in its own section. */
    setting.key = (TnConfigKey){.key = section};
    return config_declare(plugin->loader->config, setting, error);
}

/* Opens a plugin that is not loaded for its keys alone. False if it declares none. */
static bool learn_keys(Loader *loader, const char *name) {
    Plugin *plugin = NULL;
    TnError ignored;
    if (search_open(loader, name, false, &plugin, &ignored) != TN_OK) {
        return false;
    }
    bool has_keys = plugin->desc.key_count != 0;
    keys_declare(plugin, false, &ignored);
    module_close(plugin);
    return has_keys;
}

/* Whether a name such as render-svg is one that a short form such as `renderer` could choose. */
static bool names_a_backend(const Config *config, const char *name) {
    const TnYaml *forms = yaml_find(config->built_in, "short_forms");
    for (uint32_t i = 0; i < forms->count; i++) {
        if (text_after(name, yaml_text(yaml_find(yaml_item(forms, i), "prefix")))) {
            return true;
        }
    }
    return false;
}

/* A game may hold settings for a plugin that this run does not load, such as a renderer that the
 * player did not choose. They must not stop the game, even where that plugin is not installed. */
static void survey_section(Loader *loader, const char *key) {
    const char *rest = text_after(key, "settings.");
    char section[KEY_BYTES];
    snprintf(section, sizeof section, "settings.%.*s", rest ? (int)strcspn(rest, ".") : 0,
             rest ? rest : "");
    const char *name = text_after(section, "settings.");
    if (!*name || config_is_plugin_path(name) || plugin_named(loader, name) ||
        config_is_group(loader->config, section)) {
        return;
    }
    bool exists = search_exists(loader, name) || words_have(&loader->skipped, name);
    if (!exists && !names_a_backend(loader->config, name)) {
        return;
    }
    if (!exists) {
        log_host(loader->log, TN_LOG_WARNING,
                 "`%s` does nothing, as the plugin %s is not installed, or not built yet", section,
                 name);
    }
    if (!learn_keys(loader, name)) {
        TnError ignored;
        config_declare(loader->config, (Setting){.key = {.key = section}}, &ignored);
    }
}

typedef struct Surveyor {
    Loader *loader;
    SurveyGoal enough;
    const char *sought;
} Surveyor;

static bool is_done(const Surveyor *surveyor) {
    return surveyor->enough && surveyor->enough(surveyor->loader->config, surveyor->sought);
}

static bool survey_plugin(void *data, const char *name) {
    const Surveyor *surveyor = data;
    if (!plugin_named(surveyor->loader, name)) {
        learn_keys(surveyor->loader, name);
    }
    return !is_done(surveyor);
}

void keys_survey(void *data, SurveyGoal enough, const char *sought) {
    Loader *loader = data;
    Surveyor surveyor = {loader, enough, sought};
    if (sought) {
        survey_section(loader, sought);
    }
    if (loader->surveyed || is_done(&surveyor)) {
        return;
    }
    /* The listed plugins first, as a backend's libraries are slow to load. */
    const TnYaml *stock = config_stock(loader->config);
    for (uint32_t i = 0; i < stock->count; i++) {
        if (!survey_plugin(&surveyor, yaml_item(stock, i)->text)) {
            return;
        }
    }
    loader->surveyed = search_each_installed(loader, survey_plugin, &surveyor);
}

static void warn_of_unknown(Loader *loader, const TnYaml *name, const char *what,
                            const Words *known) {
    TnError problem;
    yaml_table.unknown(name, what, known->items, known->count, &problem);
    log_host(loader->log, TN_LOG_WARNING, "%s", problem.message);
}

static bool has_in_any_case(const Words *words, const char *word) {
    ARRAY_EACH(item, *words) {
        if (ascii_same(*item, word)) {
            return true;
        }
    }
    return false;
}

/* A choice is for `acme.physics/1`, or for `acme.physics` in any version. */
static bool list_interface(Loader *loader, Words *names, const char *name, bool versioned) {
    char shown[KEY_BYTES];
    snprintf(shown, sizeof shown, "%.*s", (int)(versioned ? strlen(name) : strcspn(name, "/")),
             name);
    TnError ignored;
    return choice_add_name(loader, names, shown, &ignored) == TN_OK;
}

static bool list_interfaces(Loader *loader, Words *names, bool versioned) {
    bool listed = true;
    ARRAY_EACH(plugin, loader->plugins) {
        const TnPluginDesc *desc = &(*plugin)->desc;
        for (uint32_t i = 0; i < desc->need_count; i++) {
            listed = listed && list_interface(loader, names, desc->needs[i].name, versioned);
        }
        for (uint32_t i = 0; i < desc->provide_count; i++) {
            listed = listed && list_interface(loader, names, desc->provides[i].name, versioned);
        }
    }
    return listed;
}

static void warn_of_idle_interfaces(Loader *loader) {
    const TnYaml *providers = config_get(loader->config, "providers");
    for (uint32_t i = 0; yaml_key(providers, i); i++) {
        const TnYaml *name = yaml_key(providers, i);
        const char *chosen = yaml_text(yaml_name_at(yaml_item(providers, i), 0));
        if (config_is_built_in(loader->config, name) || words_have(&loader->left_out, chosen)) {
            continue;
        }
        Words interfaces = {0};
        bool listed = list_interfaces(loader, &interfaces, strchr(name->text, '/') != NULL);
        if (listed && !has_in_any_case(&interfaces, name->text)) {
            warn_of_unknown(loader, name, "interface", &interfaces);
        }
        ARRAY_FREE(interfaces);
    }
}

static void warn_of_idle_modules(Loader *loader) {
    Words modules = {0};
    bool listed = ARRAY_PUSH(modules, "host") && ARRAY_PUSH(modules, "program");
    ARRAY_EACH(plugin, loader->plugins) {
        listed = listed && ARRAY_PUSH(modules, (*plugin)->desc.name);
    }
    const TnYaml *levels = config_get(loader->config, "log.modules");
    for (uint32_t i = 0; listed && yaml_key(levels, i); i++) {
        const TnYaml *name = yaml_key(levels, i);
        if (!has_in_any_case(&modules, name->text) && !search_exists(loader, name->text)) {
            warn_of_unknown(loader, name, "log module", &modules);
        }
    }
    ARRAY_FREE(modules);
}

/* These are warnings, since the same config may serve with other plugins than these. */
void keys_warn_of_idle_names(Loader *loader) {
    warn_of_idle_interfaces(loader);
    warn_of_idle_modules(loader);
}
