/* The hashes of what a run depends on, and of what it has come to. */
#include "replay.h"

#include <tenon/config.h>
#include <xxhash.h>

static void visit_plugins(TnInstance *self, const char *key, SourceVisitor visit) {
    const TnYaml *list = tn_config(self->host, key);
    for (uint32_t i = 0; i < tn_yaml_count(self->host, list); i++) {
        const char *name = tn_yaml_text(self->host, tn_yaml_item(self->host, list, i));
        const char *file = tn_host_plugin_file(self->host, name);
        TnBytes bytes;
        TnError error;
        if (*file && tn_files_read(self->files, TN_IN_SYSTEM, file, &bytes, &error) != TN_OK) {
            tn_log(self->host, TN_LOG_WARNING, "%s; a change to it will go unnoticed",
                   error.message);
        } else if (*file) {
            char what[sizeof(TnPath)];
            snprintf(what, sizeof what, "the plugin %s", name);
            visit(self, what, XXH3_64bits(bytes.data, bytes.length));
            tn_files_free(self->files, bytes);
        }
    }
}

void each_plugin(TnInstance *self, SourceVisitor visit) {
    visit_plugins(self, "stock", visit);
    visit_plugins(self, "plugins", visit);
}

/* Without the devices, which a headless run chooses for itself. */
static uint64_t hash_providers(const TnHost *host, const TnYaml *map) {
    static const char *const devices[] = {"tenon.window", "tenon.render", "tenon.audio", NULL};
    uint64_t sum = 0;
    for (uint32_t i = 0; i < tn_yaml_count(host, map); i++) {
        const char *name = tn_yaml_text(host, tn_yaml_key(host, map, i));
        if (!text_is_among(name, devices)) {
            sum += tn_hash(name) * (hash_yaml(host, tn_yaml_item(host, map, i)) | 1);
        }
    }
    return sum;
}

void each_setting(TnInstance *self, SourceVisitor visit) {
    for (uint32_t i = 0; tn_config_key_at(self->host, i); i++) {
        const char *key = tn_config_key_at(self->host, i);
        if (key_reaches_ticks(key)) {
            const TnYaml *value = tn_config(self->host, key);
            char what[sizeof(TnPath)];
            snprintf(what, sizeof what, KEY_SOURCE "%s", key);
            visit(self, what,
                  (strcmp(key, "providers") == 0 ? hash_providers : hash_yaml)(self->host, value));
        }
    }
}

typedef struct FileWalk {
    TnInstance *self;
    SourceVisitor visit;
} FileWalk;

static void visit_file(void *data, const char *path, const char *system_path, uint64_t hash) {
    const FileWalk *walk = data;
    char what[sizeof(TnPath) + 16];
    snprintf(what, sizeof what, "the file %s", path);
    walk->visit(walk->self, what, hash);
    (void)system_path;
}

void each_file_read(TnInstance *self, SourceVisitor visit) {
    tn_files_each_read(self->files, visit_file, &(FileWalk){self, visit});
}

typedef struct PartWalk {
    const TnHost *host;
    Map *parts;
    bool complete;
} PartWalk;

static void keep_part(void *data, const char *name, uint64_t hash) {
    PartWalk *walk = data;
    walk->complete &= map_put(walk->parts, tn_name(walk->host, name).id, hash);
}

bool hash_parts(TnInstance *self, Map *parts) {
    PartWalk walk = {self->host, parts, true};
    map_clear(parts);
    tn_snapshot_hash(self->snapshot, keep_part, &walk);
    return walk.complete;
}

void each_changed_part(const Map *before, const Map *now, PartVisitor visit, void *data) {
    for (uint32_t i = 0; i < now->capacity; i++) {
        MapSlot part = now->slots[i];
        if (part.key && part.value != map_get(before, part.key)) {
            visit(data, (TnName){part.key}, part.value);
        }
    }
    for (uint32_t i = 0; i < before->capacity; i++) {
        MapSlot part = before->slots[i];
        if (part.value && !map_get(now, part.key)) {
            visit(data, (TnName){part.key}, 0);
        }
    }
}
