/* tenon.files/1: reading and writing, wherever a path leads. */
#include "files.h"
#include "os/environment.h"
#include "os/file.h"
#include "os/folder.h"
#include "player_folder.h"

#include <tenon/log.h>
#include <tenon/plugin.h>
#include <xxhash.h>

/* Where a path leads. */
typedef struct Place {
    TnPath normal, shown;
    const Mount *mount; /* null unless the file is the game's */
} Place;

static TnResult locate(const TnInstance *self, uint32_t in, const char *path, Place *place,
                       TnError *error) {
    const char *folder = "";
    place->mount = NULL;
    if (in > TN_IN_SYSTEM) {
        return tn_fail(error, TN_UNSUPPORTED, "%s: its TN_IN_ place needs a newer Tenon", path);
    }
    if (in != TN_IN_SYSTEM) {
        TN_TRY(path_normalize(NULL, path, &place->normal, error));
        path = place->normal.text;
        place->mount = in == TN_IN_GAME ? mounts_find(self, path) : NULL;
        folder = place->mount ? place->mount->path.text : self->user_folder.text;
    }
    if (in == TN_IN_USER && !*folder) {
        return tn_fail(error, TN_FAILED, "%s: the player has no folder; set HOME", path);
    }
    if (!path_append(folder, path, &place->shown)) {
        return tn_fail(error, TN_INVALID, "%.60s...: the path is too long", path);
    }
    return TN_OK;
}

static TnResult name_the_file(const Place *place, TnResult result, TnError *error) {
    if (result != TN_OK && error) {
        /* A long path would leave no room for the cause. */
        tn_fail(error, result, "%.600s%s: %s", place->shown.text,
                strlen(place->shown.text) > 600 ? "..." : "", error->message);
    }
    return result;
}

static TnResult normalize(TnInstance *self, const char *beside, const char *path, TnPath *normal,
                          TnError *error) {
    (void)self;
    return path_normalize(beside, path, normal, error);
}

static void describe(TnInstance *self, uint32_t in, const char *path, TnPath *shown) {
    Place place;
    path_append("", locate(self, in, path, &place, NULL) == TN_OK ? place.shown.text : path, shown);
}

static TnResult load_open_file(const OsFile *file, TnBytes *bytes, TnError *error) {
    if (file->length > MAX_FILE_BYTES) {
        return fail_too_large(file->length, error);
    }
    uint8_t *data = malloc(file->length + 1);
    if (!data) {
        return tn_out_of_memory(error);
    }
    if (os_file_read_at(file, 0, data, file->length) != file->length) {
        free(data);
        return tn_fail(error, TN_FAILED, "the file could not be read to its end");
    }
    data[file->length] = 0;
    *bytes = (TnBytes){data, file->length};
    return TN_OK;
}

static TnResult load(const Place *place, TnBytes *bytes, TnError *error) {
    if (place->mount && place->mount->archive) {
        TnResult result = archive_read(place->mount->archive, place->normal.text, bytes, error);
        return name_the_file(place, result, error);
    }
    /* Windows would open it, and the game would then fail on Linux and in its own pack. */
    if (place->mount && os_has_other_case(place->shown.text, strlen(place->normal.text))) {
        tn_fail(error, TN_NOT_FOUND, "no such file, but one that differs only in letter case");
        return name_the_file(place, TN_NOT_FOUND, error);
    }
    OsFile file;
    TN_TRY(os_file_open(place->shown.text, &file, error));
    TnResult result = load_open_file(&file, bytes, error);
    os_file_close(&file);
    return name_the_file(place, result, error);
}

static void suggest_other_case(TnInstance *self, const Place *place, TnError *error) {
    TnPath found;
    if (error && find_in_other_case(self, place->normal.text, &found)) {
        tn_fail(error, TN_NOT_FOUND,
                "no such file, but \"%s\" differs only in letter case; spell it that way",
                found.text);
        name_the_file(place, TN_NOT_FOUND, error);
    }
}

static TnResult read_whole(TnInstance *self, uint32_t in, const char *path, TnBytes *bytes,
                           TnError *error) {
    *bytes = (TnBytes){0};
    Place place;
    TN_TRY(locate(self, in, path, &place, error));
    TnResult result = load(&place, bytes, error);
    if (place.mount) {
        uint64_t hash = bytes->data ? XXH3_64bits(bytes->data, bytes->length) : 0;
        record_read(self, place.mount, place.normal.text, hash);
    }
    if (place.mount && result == TN_NOT_FOUND) {
        suggest_other_case(self, &place, error);
    }
    return result;
}

static void free_bytes(TnInstance *self, TnBytes bytes) {
    (void)self;
    free((void *)bytes.data);
}

static TnResult read_yaml(TnInstance *self, uint32_t in, const char *path, TnYaml **root,
                          TnError *error) {
    *root = NULL;
    TnBytes bytes;
    TN_TRY(read_whole(self, in, path, &bytes, error));
    TnPath shown;
    describe(self, in, path, &shown);
    TnResult result = tn_yaml_parse(self->host, shown.text, bytes.data, bytes.length, root, error);
    free_bytes(self, bytes);
    return result;
}

/* The search for drafts that killed writers left lists the folder. So that a game can write many
 * thousands of files there, only the first writes search, and after those ever fewer. */
static bool is_due_for_sweep(TnInstance *self, const char *folder) {
    enum { FIRST_WRITES = 16 };
    uint64_t key = tn_hash(folder);
    os_lock(&self->lock);
    uint64_t writes = map_get(&self->writes_by_folder, key) + 1;
    map_put(&self->writes_by_folder, key, writes);
    os_unlock(&self->lock);
    bool is_power_of_two = (writes & (writes - 1)) == 0;
    return writes <= FIRST_WRITES || is_power_of_two;
}

static TnResult write_whole(TnInstance *self, uint32_t in, const char *path, const void *bytes,
                            uint64_t length, TnError *error) {
    if (in == TN_IN_GAME) {
        return tn_fail(error, TN_INVALID, "%s: a game's own files are read-only; use TN_IN_USER",
                       path);
    }
    Place place;
    TN_TRY(locate(self, in, path, &place, error));
    Path folder = path_parent(place.shown.text);
    if (in == TN_IN_USER) {
        TN_TRY(portable_allow_write(self, place.normal.text, error));
        /* If this fails so does the write, whose error names the file. */
        os_make_folders(folder.text, OS_PRIVATE, NULL);
    }
    if (is_due_for_sweep(self, folder.text)) {
        return os_replace(place.shown.text, bytes, length, error);
    }
    return os_replace_again(place.shown.text, bytes, length, error);
}

static void find_user_folder(TnInstance *self) {
    FolderName name = player_folder_name(tn_config_text(self->host, "name"));
    Path data = os_data_folder();
    if (!*data.text || !path_append(data.text, name.text, &self->user_folder)) {
        self->user_folder.text[0] = '\0';
    }
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    self->host = host;
    find_user_folder(self);
    TN_TRY(tn_host_hook(host, TN_AT_CHECK, 0, portable_check, error));
    return mounts_load(self, error);
}

static void teardown(TnInstance *self) {
    mounts_free(self);
    records_free(self);
    map_free(&self->writes_by_folder);
}

static void config_changed(TnInstance *self, const char *key) {
    if (strcmp(key, "mounts") == 0) {
        tn_log(self->host, TN_LOG_WARNING, "a change of `mounts` takes effect at the next start");
    }
}

static const TnFilesTable table = {
    .size = sizeof table,
    .normalize = normalize,
    .describe = describe,
    .read = read_whole,
    .free = free_bytes,
    .read_yaml = read_yaml,
    .write = write_whole,
    .each_read = record_each,
    .subscribe = record_subscribe,
    .changed = record_changed,
    .list = list_folder,
};

static const TnRegistry registry = {.size = sizeof registry, .drop = record_drop};

TN_PLUGIN("files", .version = "1.1.0", .instance_size = sizeof(TnInstance),
          TN_PROVIDES(TN_PROVIDE(TN_FILES, &table)),
          TN_KEYS({.key = "mounts",
                   .initial = "[]",
                   .help = "folders and zip archives laid over the game's folder, in order"}),
          .registry = &registry, .setup = setup, .teardown = teardown,
          .config_changed = config_changed);
