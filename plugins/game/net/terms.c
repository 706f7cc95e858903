#include "terms.h"

#include "source_hash.h"
#include "tick_settings.h"

#include <tenon/config.h>
#include <tenon/ecs.h>
#include <tenon/files.h>

/* In a name: a peer may lack this term. It has not read that file yet, or has no sources. */
enum { IS_OPTIONAL = 1 };

static void add(Terms *terms, uint64_t flags, const char *kind, const char *name, uint64_t value) {
    Term term = {(tn_hash(kind) + tn_hash(name)) << 2 | 2 | flags, value | 1,
                 terms->texts.chars.count};
    if (map_get(&terms->known, term.name) || terms->all.count == MOST_TERMS) {
        return;
    }
    builder_add(&terms->texts, "%s%s", kind, name);
    builder_add_bytes(&terms->texts, "", 1);
    terms->out_of_memory |= terms->texts.failed || !ARRAY_PUSH(terms->all, term) ||
                            !map_put(&terms->known, term.name, terms->all.count);
}

static bool is_ignored(const TnHost *host, const char *name) {
    const TnYaml *list = tn_config(host, "net.ignore");
    for (uint32_t i = 0; i < tn_yaml_count(host, list); i++) {
        const char *start = tn_yaml_text(host, tn_yaml_item(host, list, i));
        if (*start && strncmp(name, start, strlen(start)) == 0) {
            return true;
        }
    }
    return false;
}

static void add_settings(Terms *terms, const TnHost *host) {
    for (uint32_t i = 0; tn_config_key_at(host, i); i++) {
        const char *key = tn_config_key_at(host, i);
        bool counts =
            (key_reaches_ticks(key) && !key_finds_parts(key)) || strcmp(key, "net.messages") == 0;
        if (counts && !is_ignored(host, key)) {
            add(terms, 0, "the setting ", key, hash_yaml(host, tn_config(host, key)));
        }
    }
}

static uint64_t hash_fields(const TnTypeDesc *type) {
    uint64_t hash = type->bytes;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const TnField *field = tn_reflect_field(type, i);
        hash = (hash ^ tn_hash(field->name) ^ field->kind) * TN_FNV_PRIME;
        hash += field->type ? hash_fields(field->type) : 0;
    }
    return hash;
}

/* A pack leaves out plugins that its game does not use. That matters only if they are in the hash,
 * as a resource always is. */
static void add_code(Terms *terms, const TnReflect *reflect) {
    for (uint32_t i = 0; tn_reflect_type_at(reflect, i); i++) {
        const TnTypeDesc *type = tn_reflect_type_at(reflect, i);
        if (!(type->flags & TN_PRESENTATION)) {
            add(terms, type->role == TN_ROLE_RESOURCE ? 0 : IS_OPTIONAL, "the type ", type->name,
                hash_fields(type));
        }
    }
    TnSystemInfo system = {.size = sizeof system};
    for (uint32_t i = 0; tn_reflect_system_at(reflect, i, &system); i++) {
        bool is_stock = strncmp(system.name, "tenon.", strlen("tenon.")) == 0;
        if (system.stage == TN_STAGE_FIXED && !is_stock) {
            add(terms, 0, "the system ", system.name, tn_hash(system.set));
        }
    }
}

/* A pack has no sources, so `tenon pack` writes their hash into its config. */
static uint64_t hash_sources(const TnHost *host) {
    const char *packed = tn_config_text(host, "net.sources");
    if (*packed) {
        return strtoull(packed, NULL, 16);
    }
    return *tn_config_file(host) ? source_hash(tn_host_game_folder(host)) : 0;
}

void terms_gather(Terms *terms, const TnHost *host, const Vocabulary *vocabulary) {
    add(terms, 0, "the version of Tenon", "", tn_hash(TENON_VERSION));
    add(terms, 0, "the game's name", "", tn_hash(tn_config_text(host, "name")));
    add_settings(terms, host);
    add_code(terms, vocabulary->reflect);
    uint64_t sources = hash_sources(host);
    if (sources) {
        add(terms, IS_OPTIONAL, "the game's source code", "", sources);
    }
    add(terms, 0, "the list of actions and axes", "",
        XXH3_64bits(vocabulary->actions, vocabulary->action_count * sizeof(TnName)));
}

typedef struct FileWalk {
    Terms *terms;
    const TnHost *host;
} FileWalk;

/* A pack holds its shaders compiled, and neither they nor gamepads' mappings reach a tick. */
static void add_file(void *data, const char *path, const char *system_path, uint64_t hash) {
    static const char *const free_to_differ[] = {".glsl", "gamecontrollerdb.txt"};
    const FileWalk *walk = data;
    bool counts = hash && !is_ignored(walk->host, path);
    for (uint32_t i = 0; i < TN_COUNT(free_to_differ); i++) {
        counts = counts && !strstr(path, free_to_differ[i]);
    }
    if (counts) {
        add(walk->terms, IS_OPTIONAL, "the file ", path, hash);
    }
    (void)system_path;
}

void terms_add_files(Terms *terms, const TnHost *host) {
    tn_files_each_read(tn_host_lookup(host, TN_FILES), add_file, &(FileWalk){terms, host});
}

const char *terms_text(const Terms *terms, uint64_t name) {
    uint64_t place = name ? map_get(&terms->known, name) : 0;
    return place ? builder_text(&terms->texts) + terms->all.items[place - 1].text_at : "";
}

uint64_t terms_compare(const Terms *terms, const Map *theirs) {
    ARRAY_EACH(term, terms->all) {
        uint64_t value = map_get(theirs, term->name);
        if (value != term->value && (value || !(term->name & IS_OPTIONAL))) {
            return term->name;
        }
    }
    for (uint32_t i = 0; i < theirs->capacity; i++) {
        uint64_t name = theirs->slots[i].key;
        if (name && !(name & IS_OPTIONAL) && !map_get(&terms->known, name)) {
            return name;
        }
    }
    return 0;
}

void terms_free(Terms *terms) {
    ARRAY_FREE(terms->all);
    map_free(&terms->known);
    builder_free(&terms->texts);
    *terms = (Terms){0};
}
