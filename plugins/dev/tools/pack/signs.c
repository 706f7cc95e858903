/* Looks in a game for what a stock plugin declares as the signs of its use. */
#include "ascii.h"
#include "name_list.h"
#include "os/module_file.h"
#include "pack.h"
#include "pack_signs.h"

#include <tenon/files.h>

typedef struct Search {
    const TnHost *host;
    const PackSigns *signs;
    const TnPluginDesc *desc;
} Search;

static bool is_listed(const char *names, const char *text) {
    const char *name;
    for (size_t length = next_name(&names, &name); length; length = next_name(&names, &name)) {
        if (strlen(text) == length && ascii_same_start(text, name, length)) {
            return true;
        }
    }
    return false;
}

/* A menu's slider, or an input script, sets a config key by its name. */
static bool is_config_key(const Search *search, const char *text) {
    for (uint32_t i = 0; i < search->desc->key_count; i++) {
        if (ascii_same(text, plugins_key_at(search->desc, i))) {
            return true;
        }
    }
    return false;
}

static bool node_has_sign(const Search *search, const TnYaml *node) {
    const TnHost *host = search->host;
    bool found = is_config_key(search, tn_yaml_text(host, node));
    for (uint32_t i = 0; !found && i < tn_yaml_count(host, node); i++) {
        const char *key = tn_yaml_text(host, tn_yaml_key(host, node, i));
        found = is_listed(search->signs->scene_keys, key) || is_config_key(search, key) ||
                node_has_sign(search, tn_yaml_item(host, node, i));
    }
    return found;
}

/* Every YAML file counts, since code may spawn a prefab that nothing else names. */
static bool data_has_sign(const Pack *pack, const Search *search) {
    const TnFiles *files = tn_host_lookup(pack->game, TN_FILES);
    bool found = false;
    ARRAY_EACH(asset, pack->assets) {
        TnYaml *root = NULL;
        if (!found && asset_has_extension(asset, "yaml yml") &&
            tn_files_read_yaml(files, TN_IN_GAME, asset->path, &root, NULL) == TN_OK) {
            found = node_has_sign(search, root);
            tn_yaml_free(pack->game, root);
        }
    }
    return found;
}

static bool module_has_sign(const Search *search, const char *bytes, size_t length) {
    const char *texts = search->signs->code_texts, *text;
    for (size_t count = next_name(&texts, &text); count; count = next_name(&texts, &text)) {
        if (os_module_has_text(bytes, length, path_of("%.*s", (int)count, text).text)) {
            return true;
        }
    }
    for (uint32_t i = 0; i < search->desc->key_count; i++) {
        if (os_module_has_text(bytes, length, plugins_key_at(search->desc, i))) {
            return true;
        }
    }
    return false;
}

static bool code_has_sign(const Pack *pack, const Search *search) {
    bool found = false;
    ARRAY_EACH(plugin, pack->plugins) {
        char *bytes = NULL;
        size_t length = 0;
        if (!found && !plugins_is_stock(pack, plugin)) {
            found = os_read(plugin->file.text, SIZE_MAX, &bytes, &length, NULL) != TN_OK ||
                    module_has_sign(search, bytes, length);
            free(bytes);
        }
    }
    return found;
}

bool signs_show_use(const Pack *pack, const Packed *plugin) {
    Search search = {pack->game, os_module_symbol(plugin->module, PACK_SIGNS_SYMBOL),
                     &plugin->desc};
    if (!search.signs || search.signs->is_for_makers) {
        return !search.signs;
    }
    return assets_have_extension(pack, search.signs->file_types) || data_has_sign(pack, &search) ||
           code_has_sign(pack, &search);
}

bool signs_find_scene_key(const Pack *pack, const char *keys) {
    Search search = {pack->game, &(PackSigns){.scene_keys = keys}, &(TnPluginDesc){0}};
    return data_has_sign(pack, &search);
}
