/* Which plugins the config chooses for an interface, in the order in which to try them. */
#include "loader.h"

Choice choice_for(const Loader *loader, const char *name) {
    char unversioned[KEY_BYTES];
    snprintf(unversioned, sizeof unversioned, "%.*s", (int)strcspn(name, "/"), name);
    const TnYaml *providers = config_get(loader->config, "providers"),
                 *exact = yaml_find(providers, name);
    Choice choice = {exact ? exact : yaml_find(providers, unversioned), "providers", "", "", NULL};
    const TnYaml *forms = yaml_find(loader->config->built_in, "short_forms");
    for (uint32_t i = 0; i < forms->count; i++) {
        const TnYaml *form = yaml_item(forms, i);
        if (strcmp(yaml_text(yaml_find(form, "interface")), name) == 0) {
            const char *key = yaml_key(forms, i)->text;
            const Setting *setting = config_setting(loader->config, key);
            const TnYaml *names = setting->value;
            bool is_saved = names && strcmp(names->path, loader->config->saved_file) == 0;
            if (!choice.names || !config_is_built_in(loader->config, names)) {
                choice = (Choice){names, key, yaml_text(yaml_find(form, "prefix")),
                                  yaml_text(yaml_find(form, "last_resort")),
                                  is_saved ? setting->unsaved : NULL};
            }
        }
    }
    return choice;
}

TnResult choice_add_name(Loader *loader, Words *names, const char *name, TnError *error) {
    const char *kept = texts_keep(&loader->texts, name);
    return kept && (words_have(names, kept) || ARRAY_PUSH(*names, kept)) ? TN_OK
                                                                         : tn_out_of_memory(error);
}

static TnResult add_candidates(Loader *loader, const TnYaml *names, const char *prefix,
                               Words *candidates, TnError *error) {
    for (uint32_t i = 0; yaml_name_at(names, i); i++) {
        const TnYaml *name = yaml_name_at(names, i);
        char full[sizeof(Path)];
        snprintf(full, sizeof full, "%s%s", prefix,
                 name->kind == TN_YAML_EMPTY ? "null" : name->text);
#ifdef __EMSCRIPTEN__
        const TnYaml *other = yaml_find(yaml_find(loader->config->built_in, "web_names"), full);
        if (other) {
            snprintf(full, sizeof full, "%s", other->text);
        }
#endif
        bool exists = plugin_named(loader, full) || search_exists(loader, full);
        /* The backends' names are keywords of ours, so `Vulkan` will do. */
        for (char *c = full; !exists && *prefix && *c; c++) {
            *c = (char)ascii_lower(*c);
        }
        /* If all others are missing, the last stays, so that the error can name it. */
        bool is_only_hope = !yaml_name_at(names, i + 1) && !candidates->count;
        bool is_missing = !exists || words_have(&loader->left_out, full);
        if (config_is_built_in(loader->config, name) && is_missing && !is_only_hope) {
            log_host(loader->log, TN_LOG_DEBUG, "the stock plugin %s is not installed, or left out",
                     full);
            continue;
        }
        TN_TRY(choice_add_name(loader, candidates, full, error));
    }
    return TN_OK;
}

TnResult choice_candidates(Loader *loader, Binding *binding, const char *key, Words *candidates,
                           TnError *error) {
    Choice choice = choice_for(loader, binding->name);
    if (key && !ascii_same(key, choice.key)) {
        return TN_OK;
    }
    TN_TRY(add_candidates(loader, choice.names, choice.prefix, candidates, error));
    return add_candidates(loader, choice.then, choice.prefix, candidates, error);
}

/* Replaces a built-in choice of which nothing was built, as on a server. */
static void stand_in(Loader *loader, Binding *binding) {
    const TnYaml *other =
        yaml_find(yaml_find(loader->config->built_in, "stand_ins"), binding->name);
    const char **first = binding->candidates.items;
    if (!other || binding->candidates.count != 1 || plugin_named(loader, *first) ||
        search_exists(loader, *first) || !search_exists(loader, other->text)) {
        return;
    }
    bool expects_a_screen = loader->purpose == TN_PURPOSE_RUN && !loader->config->headless;
    log_host(loader->log, expects_a_screen ? TN_LOG_WARNING : TN_LOG_DEBUG,
             "this Tenon was built without %s, so %s stands in and nothing is shown", *first,
             other->text);
    *first = other->text;
}

TnResult choice_take(Loader *loader, Binding *binding, TnError *error) {
    Choice choice = choice_for(loader, binding->name);
    if (!choice.names || (config_is_built_in(loader->config, choice.names) &&
                          links_next_offer(loader, binding->name, NULL))) {
        return TN_OK;
    }
    binding->candidates.count = binding->next = 0;
    TN_TRY(choice_candidates(loader, binding, NULL, &binding->candidates, error));
    if (config_is_built_in(loader->config, choice.names)) {
        stand_in(loader, binding);
    }
    char name[KEY_BYTES];
    snprintf(name, sizeof name, "%s%s", choice.prefix, choice.last_resort);
    /* A misspelt name stays an error. */
    bool follows = *choice.last_resort && binding->candidates.count &&
                   search_exists(loader, binding->candidates.items[0]) &&
                   search_exists(loader, name);
    return follows ? choice_add_name(loader, &binding->candidates, name, error) : TN_OK;
}

static uint32_t times_listed(const Binding *binding, const char *name) {
    uint32_t times = 0;
    ARRAY_EACH(candidate, binding->candidates) {
        times += strcmp(*candidate, name) == 0;
    }
    return times;
}

bool choice_stand_back(Plugin *plugin) {
    const Loader *loader = plugin->loader;
    Binding *binding = plugin->state == PLUGIN_SET_UP ? links_with_more(plugin) : NULL;
    if (!binding || plugin->is_named ||
        !config_is_built_in(loader->config, choice_for(loader, binding->name).names)) {
        return false;
    }
    const char *name = binding->candidates.items[binding->next - 1];
    plugin->stands_back = times_listed(binding, name) == 1 && ARRAY_PUSH(binding->candidates, name);
    return plugin->stands_back;
}
