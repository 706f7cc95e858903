/* The names that a game's entities have, now or once their scene or prefab is spawned. */
#include "spelling.h"

typedef struct YamlPaths {
    const TnHost *host;
    ARRAY(TnName) paths;
} YamlPaths;

static void note_path(void *data, const char *path) {
    YamlPaths *found = data;
    const char *extension = strrchr(path, '.');
    bool is_yaml = extension && (strcmp(extension, ".yaml") == 0 || strcmp(extension, ".yml") == 0);
    if (is_yaml && !ARRAY_PUSH(found->paths, tn_name(found->host, path))) {
        tn_log(found->host, TN_LOG_ERROR, "out of memory for the names in %s", path);
    }
}

static void note_read_file(void *data, const char *path, const char *system_path, uint64_t hash) {
    (void)system_path;
    (void)hash;
    note_path(data, path);
}

/* A check does not read the scenes that only code spawns, so their usual folders are listed. */
static void find_yaml_files(TnInstance *self, YamlPaths *found) {
    static const char *const folders[] = {"", "scenes", "levels", "prefabs"};
    tn_files_each_read(self->files, note_read_file, found);
    for (uint32_t i = 0; i < TN_COUNT(folders); i++) {
        tn_files_list(self->files, folders[i], note_path, found, NULL);
    }
}

/* `map` is an entity, or the top of a file. */
static void define_names_in(TnInstance *self, const TnYaml *map) {
    static const char *const lists[] = {"entities", "children"};
    const TnHost *host = self->host;
    spelling_define(self, WORD_ENTITY, tn_yaml_text(host, tn_yaml_find(host, map, "name")));
    for (uint32_t list = 0; list < TN_COUNT(lists); list++) {
        const TnYaml *entities = tn_yaml_find(host, map, lists[list]);
        for (uint32_t i = 0; i < tn_yaml_count(host, entities); i++) {
            define_names_in(self, tn_yaml_item(host, entities, i));
        }
    }
}

static void define_names_in_file(TnInstance *self, const char *path) {
    TnYaml *yaml = NULL;
    bool is_config = strcmp(path, "game.yaml") == 0; /* its `name` is the game's */
    if (!is_config && tn_files_read_yaml(self->files, TN_IN_GAME, path, &yaml, NULL) == TN_OK) {
        define_names_in(self, yaml);
        tn_yaml_free(self->host, yaml);
    }
}

void spelling_define_entities(TnInstance *self) {
    TN_EACH(batch, tn_ecs_world(self->ecs), TN_READ(TnNamed)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            TnName name = TN_READS(batch, TnNamed)[i].name;
            spelling_define(self, WORD_ENTITY, tn_name_text(self->host, name));
        }
    }
    YamlPaths found = {.host = self->host};
    find_yaml_files(self, &found);
    ARRAY_EACH(path, found.paths) {
        define_names_in_file(self, tn_name_text(self->host, *path));
    }
    ARRAY_FREE(found.paths);
}
