/* The config keys that a tick may depend on, which recordings and peers compare. */
#ifndef SUPPORT_TICK_SETTINGS_H
#define SUPPORT_TICK_SETTINGS_H

#include <tenon/yaml.h>
#include <xxhash.h>

/* `texts` ends in a null. */
static inline bool text_is_among(const char *text, const char *const *texts) {
    while (*texts && strcmp(text, *texts) != 0) {
        texts++;
    }
    return *texts;
}

/* Those that only say where code and data are found. A pack has its own. */
static inline bool key_finds_parts(const char *key) {
    static const char *const keys[] = {"mounts", "stock", "plugins", "without", "providers", NULL};
    return text_is_among(key, keys);
}

/* A renderer or a window's size is free to differ. */
static inline bool key_reaches_ticks(const char *key) {
    static const char *const keys[] = {"seed",  "tick_rate", "state",     "states",
                                       "fades", "scene",     "abilities", NULL};
    static const char *const physics[] = {"physics.gravity",   "physics.meter",
                                          "physics.substeps",  "physics.sleep",
                                          "physics.hit_speed", NULL};
    return text_is_among(key, keys) || text_is_among(key, physics) || key_finds_parts(key) ||
           strncmp(key, "settings.", strlen("settings.")) == 0;
}

static inline uint64_t hash_yaml(const TnHost *host, const TnYaml *node) {
    bool is_map = tn_yaml_kind(host, node) == TN_YAML_MAP;
    uint64_t sum = tn_hash(tn_yaml_text(host, node));
    for (uint32_t i = 0; i < tn_yaml_count(host, node); i++) {
        uint64_t pair[] = {is_map ? hash_yaml(host, tn_yaml_key(host, node, i)) : i,
                           hash_yaml(host, tn_yaml_item(host, node, i))};
        sum += XXH3_64bits(pair, sizeof pair);
    }
    return sum;
}

#endif
