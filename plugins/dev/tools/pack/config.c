/* The pack's game.yaml: the game's own, with the command line and the pack's layout laid over it.
 */
#include "ascii.h"
#include "pack.h"
#include "source_hash.h"
#include "yaml_writer.h"

#include <inttypes.h>

typedef struct Writer {
    const TnHost *host;
    YamlWriter *yaml;
    bool names_plugins; /* the key being written is one whose values may be paths of plugins */
    bool packs;         /* it writes the pack's file, and not a layer for the game where it lies */
    bool failed;
} Writer;

/* What follows `group` in a dotted key that is it or lies in it; otherwise null. */
static const char *inside(const char *key, const char *group) {
    size_t length = strlen(group);
    if (!ascii_same_start(key, group, length) || (key[length] && key[length] != '.')) {
        return NULL;
    }
    return key + length + (key[length] == '.');
}

static bool gives(const TnHost *host, const TnYaml *map, const char *key) {
    for (uint32_t i = 0; tn_yaml_key(host, map, i); i++) {
        const TnYaml *name = tn_yaml_key(host, map, i);
        const char *rest = inside(key, tn_yaml_text(host, name));
        if (inside(tn_yaml_text(host, name), key) ||
            (rest && gives(host, tn_yaml_item(host, map, i), rest))) {
            return true;
        }
    }
    return false;
}

bool config_gives(const Pack *pack, const char *key) {
    ARRAY_EACH(layer, pack->layers) {
        if (gives(pack->host, *layer, key)) {
            return true;
        }
    }
    return false;
}

const TnImage *config_icon(const Pack *pack) {
    const TnAssets *assets = tn_host_lookup(pack->game, TN_ASSETS);
    const char *path = tn_config_text(pack->game, "window.icon");
    return *path ? tn_assets_wait(assets, tn_asset(assets, path), TN_IMAGE_KIND) : NULL;
}

/* Every plugin of a pack is found by the name of its file. */
static Path plugin_in_pack(const char *path) {
    const char *name = path_name(path);
    if (os_has_module_suffix(name)) {
        return path_of("%.*s", (int)(strlen(name) - strlen(OS_MODULE_SUFFIX)), name);
    }
    return path_join(GAME_PLUGINS, name);
}

static void write_scalar(const Writer *writer, const TnYaml *node) {
    const char *text = tn_yaml_text(writer->host, node);
    if (tn_yaml_kind(writer->host, node) == TN_YAML_EMPTY) {
        yaml_write_null(writer->yaml);
    } else if (writer->names_plugins && (path_has_folder(text) || os_has_module_suffix(text))) {
        yaml_write_quoted(writer->yaml, plugin_in_pack(text).text);
    } else {
        yaml_write_quoted(writer->yaml, text);
    }
}

static const TnYaml *find_exactly(const TnHost *host, const TnYaml *map, const char *key) {
    for (uint32_t i = 0; tn_yaml_key(host, map, i); i++) {
        const TnYaml *name = tn_yaml_key(host, map, i);
        if (strcmp(tn_yaml_text(host, name), key) == 0) {
            return tn_yaml_item(host, map, i);
        }
    }
    return NULL;
}

static void write_value(Writer *writer, const TnYaml *const *layers, uint32_t count);

/* The top level's own keys are read in any letter case, and the pack has its own of these, or no
 * use for them. */
static bool is_replaced(const char *key) {
    return key[0] == '.' || inside(key, "name") || inside(key, "mounts") ||
           inside(key, "plugin_path") || inside(key, "without") || inside(key, "commands");
}

/* Writes the pair, unless an earlier layer has the key, with what the later ones make of it. */
static void write_pair(Writer *writer, const TnYaml *const *maps, uint32_t count, uint32_t first,
                       const char *key, bool at_top) {
    ARRAY(const TnYaml *) values = {0};
    bool is_new = !at_top || !writer->packs || !is_replaced(key);
    for (uint32_t i = 0; is_new && i < count; i++) {
        const TnYaml *value = (at_top ? tn_yaml_find : find_exactly)(writer->host, maps[i], key);
        is_new = !value || i >= first;
        writer->failed = writer->failed || (value && !ARRAY_PUSH(values, value));
    }
    if (is_new && values.count) {
        if (at_top && writer->packs) {
            writer->names_plugins =
                inside(key, "plugins") || inside(key, "providers") || inside(key, "stock");
        }
        yaml_write_quoted(writer->yaml, key);
        write_value(writer, values.items, values.count);
    }
    ARRAY_FREE(values);
}

static void write_pairs(Writer *writer, const TnYaml *const *maps, uint32_t count, bool at_top) {
    for (uint32_t layer = 0; layer < count; layer++) {
        for (uint32_t i = 0; tn_yaml_key(writer->host, maps[layer], i); i++) {
            const TnYaml *key = tn_yaml_key(writer->host, maps[layer], i);
            write_pair(writer, maps, count, layer, tn_yaml_text(writer->host, key), at_top);
        }
    }
}

/* As in the host, maps merge, and anything else replaces what came before. */
static void write_value(Writer *writer, const TnYaml *const *layers, uint32_t count) {
    const TnHost *host = writer->host;
    const TnYaml *last = layers[count - 1];
    uint32_t first = count;
    while (first > 0 && tn_yaml_kind(host, layers[first - 1]) == TN_YAML_MAP) {
        first--;
    }
    if (first < count) {
        yaml_begin_map(writer->yaml);
        write_pairs(writer, layers + first, count - first, false);
        yaml_end_map(writer->yaml);
    } else if (tn_yaml_kind(host, last) == TN_YAML_LIST) {
        yaml_begin_list(writer->yaml);
        for (uint32_t i = 0; i < tn_yaml_count(host, last); i++) {
            const TnYaml *item = tn_yaml_item(host, last, i);
            write_value(writer, &item, 1);
        }
        yaml_end_list(writer->yaml);
    } else {
        write_scalar(writer, last);
    }
}

static void write_list_of_one(YamlWriter *yaml, const char *key, const char *item) {
    yaml_write_text(yaml, key);
    yaml_begin_list(yaml);
    yaml_write_text(yaml, item);
    yaml_end_list(yaml);
}

static void write_own_keys(const Pack *pack, YamlWriter *yaml) {
    /* The name decides where saves go, and would otherwise follow the folder's. */
    yaml_write_text(yaml, "name");
    yaml_write_quoted(yaml, tn_config_text(pack->game, "name"));
    if (plugins_have(pack, "files")) {
        yaml_write_text(yaml, "mounts");
        yaml_begin_list(yaml);
        yaml_write_text(yaml, ARCHIVE);
        if (pack->platform->takes_files) {
            yaml_write_quoted(yaml, ".");
        }
        yaml_end_list(yaml);
    }
    if (plugins_have(pack, "tenon-net") && !config_gives(pack, "net.sources")) {
        uint64_t sources = source_hash(tn_host_game_folder(pack->game));
        yaml_write_text(yaml, "net.sources");
        yaml_write_quoted(yaml, path_of("%016" PRIx64, sources).text);
    }
    write_list_of_one(yaml, "plugin_path", GAME_PLUGINS);
    /* Only the pack's plugins, as a name that it has no file for would be an error. */
    yaml_write_text(yaml, "without");
    yaml_begin_list(yaml);
    ARRAY_EACH(plugin, pack->plugins) {
        if (plugins_leave_out(pack, plugin->desc.name)) {
            yaml_write_quoted(yaml, plugin->desc.name);
        }
    }
    yaml_end_list(yaml);
}

static TnResult write_text(const Pack *pack, bool packs, TextBuilder *text, TnError *error) {
    Writer writer = {pack->host, yaml_writer_open(text, YAML_AS_FILE), .packs = packs};
    yaml_begin_map(writer.yaml);
    if (packs) {
        write_own_keys(pack, writer.yaml);
    }
    uint32_t first = packs ? 0 : 1;
    write_pairs(&writer, (const TnYaml *const *)pack->layers.items + first,
                pack->layers.count - first, true);
    yaml_end_map(writer.yaml);
    TN_TRY(yaml_writer_close(writer.yaml, error));
    return writer.failed ? tn_out_of_memory(error) : TN_OK;
}

TnResult config_overrides(const Pack *pack, TextBuilder *text, TnError *error) {
    return write_text(pack, false, text, error);
}

TnResult config_write(Pack *pack, TnError *error) {
    TextBuilder text = {0};
    builder_add(&text, "# Written by `tenon pack`.\n");
    TnResult result = write_text(pack, true, &text, error);
    if (result == TN_OK) {
        Bytes bytes = {builder_text(&text), text.chars.count};
        result = stage_write(pack, "game.yaml", bytes, false, error);
    }
    builder_free(&text);
    return result;
}
