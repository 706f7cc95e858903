/* Looking up keys and their values. */
#include "config.h"
#include "os/module.h"

Setting *config_setting(const Config *config, const char *key) {
    uint64_t hash = tn_hash(key);
    EACH_SETTING(setting, *config) {
        if (setting->hash == hash) {
            return setting;
        }
    }
    return NULL;
}

const char *config_key_inside(const char *key, const char *group) {
    const char *rest = text_after(key, group);
    return rest && *rest == '.' ? rest + 1 : NULL;
}

Setting *config_holder_of(const Config *config, const char *key) {
    Setting *holder = NULL;
    EACH_SETTING(setting, *config) {
        if (ascii_same(key, setting->key.key)) {
            return setting;
        }
        if (setting->key.kind == TN_CONFIG_ANY && config_key_inside(key, setting->key.key)) {
            holder = setting;
        }
    }
    return holder;
}

bool config_is_group(const Config *config, const char *key) {
    EACH_SETTING(setting, *config) {
        if (config_key_inside(setting->key.key, key)) {
            return true;
        }
    }
    return ascii_same(key, "settings");
}

bool config_is_known(const Config *config, const char *key) {
    return config_holder_of(config, key) || config_is_group(config, key);
}

static const TnYaml *find_inside(const TnYaml *map, const char *path) {
    const TnYaml *found = yaml_find(map, path);
    for (uint32_t i = 0; !found && yaml_key(map, i); i++) {
        const char *rest = config_key_inside(path, yaml_key(map, i)->text);
        found = rest ? find_inside(yaml_item(map, i), rest) : NULL;
    }
    return found;
}

const TnYaml *config_get(const Config *config, const char *key) {
    const Setting *setting = config_setting(config, key);
    if (setting) {
        return setting->value;
    }
    const Setting *holder = config_holder_of(config, key);
    if (!holder) {
        return NULL;
    }
    const char *rest = config_key_inside(key, holder->key.key);
    return rest ? find_inside(holder->value, rest) : holder->value;
}

bool config_bool(const Config *config, const char *key) {
    bool value = false;
    yaml_table.get_bool(config_get(config, key), &value, NULL);
    return value;
}

double config_number(const Config *config, const char *key, double otherwise) {
    yaml_table.get_number(config_get(config, key), -1e308, 1e308, &otherwise, NULL);
    return otherwise;
}

const TnYaml *config_stock(const Config *config) {
    return yaml_find(yaml_find(config->built_in, "config"), "stock");
}

bool config_is_built_in(const Config *config, const TnYaml *value) {
    return value && value->path == config->built_in->path;
}

Path config_in_game(const Config *config, const char *path) {
    return path_join(strcmp(config->game_folder, ".") == 0 ? "" : config->game_folder, path);
}

Path config_path(const Config *config, const TnYaml *value) {
    bool from_game = value->line && strcmp(value->path, config->game_file) == 0;
    return from_game ? config_in_game(config, value->text) : path_of("%s", value->text);
}

bool config_is_plugin_path(const char *name) {
    return os_has_module_suffix(name) || path_has_folder(name);
}

uint32_t config_log_level(const Config *config, const char *module) {
    uint32_t level = TN_LOG_INFO;
    log_read_level(config_get(config, "log.level"), &level, NULL);
    log_read_level(yaml_find(config_get(config, "log.modules"), module), &level, NULL);
    return level;
}
