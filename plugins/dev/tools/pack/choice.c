/* Which plugins a game needs. */
#include "ascii.h"
#include "pack.h"

#include <tenon/audio.h>
#include <tenon/descriptor.h>
#include <tenon/render.h>
#include <tenon/window.h>

/* Item `index` of a list of names, or the one name; null past the last. */
static const char *name_at(const TnHost *host, const TnYaml *names, uint32_t index) {
    const TnYaml *name = index == 0 ? names : NULL;
    if (tn_yaml_kind(host, names) == TN_YAML_LIST) {
        name = tn_yaml_item(host, names, index);
    }
    if (!name) {
        return NULL;
    }
    return tn_yaml_kind(host, name) == TN_YAML_EMPTY ? "null" : tn_yaml_text(host, name);
}

bool plugins_leave_out(const Pack *pack, const char *name) {
    for (uint32_t i = 0; name_at(pack->game, tn_config(pack->game, "without"), i); i++) {
        const char *other = name_at(pack->game, tn_config(pack->game, "without"), i);
        if (strcmp(name, other) == 0) {
            return true;
        }
    }
    return false;
}

bool plugins_is_stock(const Pack *pack, const Packed *plugin) {
    return strcmp(path_parent(plugin->file.text).text, pack->stock.text) == 0;
}

const char *plugins_name_there(const Pack *pack, const char *name) {
    return pack->platform->name_there ? pack->platform->name_there(name) : name;
}

bool plugins_have(const Pack *pack, const char *name) {
    ARRAY_EACH(plugin, pack->plugins) {
        if (strcmp(plugin->desc.name, name) == 0) {
            return true;
        }
    }
    return false;
}

static const TnNeed *need_at(const TnPluginDesc *desc, uint32_t index) {
    return (const void *)((const char *)desc->needs + (size_t)desc->need_stride * index);
}

const char *plugins_key_at(const TnPluginDesc *desc, uint32_t index) {
    const TnConfigKey *key =
        (const void *)((const char *)desc->keys + (size_t)desc->key_stride * index);
    return key->key;
}

static TnResult add(Pack *pack, const char *name, TnError *error);

static TnResult add_providers(Pack *pack, const TnPluginDesc *desc, TnError *error) {
    static const char ours[] = "tenon.";
    for (uint32_t i = 0; i < desc->need_count; i++) {
        const TnNeed *need = need_at(desc, i);
        const char *provider = tn_config_provider(pack->game, need->name);
        /* A plugin that waits as a later candidate has not had its needs met. */
        Path implied = path_of("%.*s", (int)strcspn(need->name, "/"), need->name);
        if (!*provider && strncmp(implied.text, ours, strlen(ours)) == 0) {
            provider = implied.text + strlen(ours);
        }
        bool loaded_by_path = plugins_have(pack, provider);
        TN_TRY(need->flags & TN_NEED_OPTIONAL || loaded_by_path ? TN_OK
                                                                : add(pack, provider, error));
    }
    return TN_OK;
}

TnResult plugins_open_module(const char *file, OsModule **module, TnError *error) {
    TnError cause;
    if (os_module_open(file, OS_PINNED, module, &cause) != TN_OK) {
        return tn_fail(error, TN_FAILED, "%.600s: %s", file, cause.message);
    }
    return TN_OK;
}

static TnResult open_plugin(Packed *plugin, TnError *error) {
    TN_TRY(plugins_open_module(plugin->file.text, &plugin->module, error));
    TnPluginEntry entry = (TnPluginEntry)os_module_symbol(plugin->module, "tn_plugin_entry");
    const TnPluginDesc *desc = entry ? entry(TN_ABI_VERSION) : NULL;
    if (TN_DESCRIPTOR_READ(&plugin->desc, desc, "it", NULL) != TN_OK || !plugin->desc.name) {
        os_module_close(plugin->module);
        return tn_fail(error, TN_INVALID, "%.800s: it is not a Tenon plugin", plugin->file.text);
    }
    return TN_OK;
}

/* Opens the plugin that the config would mean by `name`. TN_NOT_FOUND if there is none. */
static TnResult open_named(const Pack *pack, const char *name, Packed *plugin, TnError *error) {
    const char *file = *name ? tn_host_plugin_file(pack->game, name) : "";
    /* A link keeps its own name, which is the one that the config uses. */
    plugin->file = path_join(os_real_path(path_parent(file).text).text, path_name(file));
    return *file ? open_plugin(plugin, error) : TN_NOT_FOUND;
}

/* Adds a plugin and all that it requires. One that was not built is passed over. */
static TnResult add(Pack *pack, const char *name, TnError *error) {
    Packed plugin;
    TnResult result = open_named(pack, name, &plugin, error);
    if (result != TN_OK) {
        return result == TN_NOT_FOUND ? TN_OK : result;
    }
    if (plugins_have(pack, plugin.desc.name)) {
        os_module_close(plugin.module);
        return TN_OK;
    }
    if (!ARRAY_PUSH(pack->plugins, plugin)) {
        os_module_close(plugin.module);
        return tn_out_of_memory(error);
    }
    return add_providers(pack, &plugin.desc, error);
}

static TnResult add_each(Pack *pack, const char *prefix, const TnYaml *names, TnError *error) {
    for (uint32_t i = 0; name_at(pack->game, names, i); i++) {
        const char *name = name_at(pack->game, names, i);
        Path full = path_of("%s%s", prefix, name);
        bool exists = *tn_host_plugin_file(pack->game, full.text);
        for (char *c = full.text; *prefix && !exists && *c; c++) {
            *c = (char)ascii_lower(*c);
        }
        TN_TRY(plugins_leave_out(pack, full.text) ? TN_OK : add(pack, full.text, error));
    }
    return TN_OK;
}

/* The host drops a stock plugin along with what it requires, and that need then stays unmet. */
static bool was_loaded(const Pack *pack, const Packed *plugin) {
    for (uint32_t i = 0; i < plugin->desc.need_count; i++) {
        const TnNeed *need = need_at(&plugin->desc, i);
        if (!(need->flags & TN_NEED_OPTIONAL) && !*tn_config_provider(pack->game, need->name)) {
            return false;
        }
    }
    return true;
}

static bool is_wanted(const Pack *pack, const char *name) {
    Packed plugin;
    if (plugins_leave_out(pack, name) || open_named(pack, name, &plugin, NULL) != TN_OK) {
        return false;
    }
    bool wanted =
        was_loaded(pack, &plugin) && (config_gives(pack, "stock") || signs_show_use(pack, &plugin));
    os_module_close(plugin.module);
    return wanted;
}

static TnResult add_stock(Pack *pack, TnError *error) {
    for (uint32_t i = 0; name_at(pack->game, tn_config(pack->game, "stock"), i); i++) {
        const char *name = name_at(pack->game, tn_config(pack->game, "stock"), i);
        TN_TRY(is_wanted(pack, name) ? add(pack, name, error) : TN_OK);
    }
    return TN_OK;
}

static bool any_needs(const Pack *pack, const char *interface) {
    ARRAY_EACH(plugin, pack->plugins) {
        for (uint32_t i = 0; i < plugin->desc.need_count; i++) {
            if (strcmp(need_at(&plugin->desc, i)->name, interface) == 0) {
                return true;
            }
        }
    }
    return false;
}

/* The player's machine decides among candidates, so all of them go along. The engine here is
 * headless, and so has other defaults than the player's will. */
static TnResult add_candidates(Pack *pack, TnError *error) {
    static const char *const for_a_screen[] = {"render-vulkan", "render-opengl", "render-software"};
    const TnHost *game = pack->game;
    const TnYaml *providers = tn_config(game, "providers");
    for (uint32_t i = 0; i < tn_yaml_count(game, providers); i++) {
        Path key = path_of("providers.%s", tn_yaml_text(game, tn_yaml_key(game, providers, i)));
        TN_TRY(config_gives(pack, key.text)
                   ? add_each(pack, "", tn_yaml_item(game, providers, i), error)
                   : TN_OK);
    }
    if (config_gives(pack, "renderer")) {
        TN_TRY(add_each(pack, "render-", tn_config(game, "renderer"), error));
    } else if (*tn_config_provider(game, TN_RENDER)) {
        for (uint32_t i = 0; i < TN_COUNT(for_a_screen); i++) {
            TN_TRY(plugins_leave_out(pack, for_a_screen[i]) ? TN_OK
                                                            : add(pack, for_a_screen[i], error));
        }
    }
    if (any_needs(pack, TN_AUDIO) || config_gives(pack, "audio")) {
        TN_TRY(add_each(pack, "audio-", tn_config(game, "audio"), error));
        TN_TRY(add(pack, "audio-null", error));
    }
    if (plugins_have(pack, "window-headless") && !plugins_leave_out(pack, "window-glfw")) {
        TN_TRY(add(pack, "window-glfw", error));
        if (!plugins_have(pack, "window-glfw")) {
            tn_log(pack->host, TN_LOG_WARNING,
                   "this Tenon was built without window-glfw, so the pack opens no window");
        }
    }
    return TN_OK;
}

static bool is_declared(const Pack *pack, const char *key) {
    ARRAY_EACH(plugin, pack->plugins) {
        for (uint32_t i = 0; i < plugin->desc.key_count; i++) {
            if (strcmp(plugins_key_at(&plugin->desc, i), key) == 0) {
                return true;
            }
        }
    }
    return false;
}

/* A key that no plugin of the pack declared would be an error at start-up. */
static TnResult add_owners_of_keys(Pack *pack, TnError *error) {
    Texts files = {0};
    TnResult result = folder_list(pack->stock.text, &files, error);
    for (uint32_t at = 0; result == TN_OK && at < files.count; at++) {
        Packed plugin = {.file = path_join(pack->stock.text, files.items[at])};
        if (!os_has_module_suffix(files.items[at]) || open_plugin(&plugin, NULL) != TN_OK) {
            continue;
        }
        for (uint32_t i = 0; result == TN_OK && i < plugin.desc.key_count; i++) {
            const char *key = plugins_key_at(&plugin.desc, i);
            if (config_gives(pack, key) && !is_declared(pack, key)) {
                result = add(pack, plugin.file.text, error);
            }
        }
        os_module_close(plugin.module);
    }
    texts_free(&files);
    return result;
}

TnResult plugins_choose(Pack *pack, TnError *error) {
    const TnYaml *named = tn_config(pack->game, "plugins");
    TN_TRY(add_each(pack, "", named, error));
    TN_TRY(add_stock(pack, error));
    /* Each of these can bring a plugin that gives the other more to do. */
    TN_TRY(add_candidates(pack, error));
    uint32_t count = pack->plugins.count;
    TN_TRY(add_owners_of_keys(pack, error));
    return count < pack->plugins.count ? add_candidates(pack, error) : TN_OK;
}

void plugins_free(Pack *pack) {
    ARRAY_EACH(plugin, pack->plugins) {
        os_module_close(plugin->module);
    }
    ARRAY_FREE(pack->plugins);
    texts_free(&pack->libraries);
}
