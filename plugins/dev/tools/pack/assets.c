/* The game's folder and its mounts, as one archive. */
#include "ascii.h"
#include "name_list.h"
#include "os/match.h"
#include "pack.h"

#include <zip.h>

enum { MAX_DEPTH = 32 };

/* Written as the lines of a game's .packignore are. */
static const char *const never_assets[] = {".*",
                                           "*~",
                                           "/build",
                                           "/tests",
                                           "/subprojects",
                                           "/licenses",
                                           "meson.build",
                                           "meson_options.txt",
                                           "CMakeLists.txt",
                                           "Makefile",
                                           "compile_commands.json",
                                           "*.[cho]",
                                           "*.cc",
                                           "*.cpp",
                                           "*.hpp",
                                           "*.a",
                                           ("*" OS_MODULE_SUFFIX),
                                           ("*" OS_MODULE_SUFFIX ".*"),
                                           "*.dll",
                                           "*.exe",
                                           "*.sh"};

/* A folder with one of these in it is the output of a build or of this command. */
static const char *const marks[] = {"build.ninja", "CMakeCache.txt", MANIFEST};

typedef struct Walk {
    Pack *pack;
    Texts ignored; /* patterns */
    Texts skipped; /* real paths */
} Walk;

static bool has_extension(const char *path, const char *extensions) {
    const char *dot = strrchr(path_name(path), '.');
    if (!dot) {
        return false;
    }
    const char *word;
    for (size_t length = next_name(&extensions, &word); length;
         length = next_name(&extensions, &word)) {
        if (strlen(dot + 1) == length && ascii_same_start(dot + 1, word, length)) {
            return true;
        }
    }
    return false;
}

/* A pattern with a slash is matched against the whole path, and any other against its last part. */
static bool matches(const char *pattern, const char *path) {
    if (strchr(pattern, '/')) {
        return os_matches(pattern + (pattern[0] == '/'), path);
    }
    return os_matches(pattern, path_name(path));
}

static bool is_ignored(const Walk *walk, const char *path, const char *source) {
    bool ignored = texts_have(&walk->skipped, os_real_path(source).text);
    for (uint32_t i = 0; i < TN_COUNT(never_assets); i++) {
        ignored = ignored || matches(never_assets[i], path);
    }
    for (uint32_t i = 0; i < TN_COUNT(marks); i++) {
        ignored = ignored || file_exists(path_join(source, marks[i]).text);
    }
    ARRAY_EACH(pattern, walk->ignored) {
        bool keeps = (*pattern)[0] == '!';
        ignored = matches(*pattern + keeps, path) ? !keeps : ignored;
    }
    return ignored;
}

static TnResult add_asset(Pack *pack, const char *path, const char *source, int64_t entry,
                          TnError *error) {
    Asset asset = {.path = strdup(path), .source = strdup(source), .entry = entry};
    if (!asset.path || !asset.source || !ARRAY_PUSH(pack->assets, asset)) {
        free(asset.path);
        free(asset.source);
        return tn_out_of_memory(error);
    }
    return TN_OK;
}

static TnResult add_folder(Walk *walk, const char *folder, const char *within, uint32_t depth,
                           TnError *error) {
    if (depth > MAX_DEPTH) {
        return tn_fail(error, TN_INVALID, "%.800s: folders are nested over %d deep", folder,
                       MAX_DEPTH);
    }
    /* While a folder is walked it is skipped, which ends a link that leads back to it. */
    TN_TRY(texts_add(&walk->skipped, os_real_path(folder).text, error));
    Texts names = {0};
    TnResult result = folder_list(folder, &names, error);
    for (uint32_t i = 0; result == TN_OK && i < names.count; i++) {
        Path source = path_join(folder, names.items[i]), path = path_join(within, names.items[i]);
        OsFileKind kind = os_file_info(source.text).kind;
        if (is_ignored(walk, path.text, source.text)) {
            tn_log(walk->pack->host, TN_LOG_DEBUG, "%s is no asset", source.text);
        } else if (kind == OS_FOLDER) {
            result = add_folder(walk, source.text, path.text, depth + 1, error);
        } else if (kind == OS_PLAIN_FILE) {
            result = add_asset(walk->pack, path.text, source.text, -1, error);
        } else {
            tn_log(walk->pack->host, TN_LOG_WARNING,
                   "%s: it is left out, as it is no file and no link to one", source.text);
        }
    }
    texts_free(&names);
    free(walk->skipped.items[--walk->skipped.count]);
    return result;
}

static TnResult add_archive(Pack *pack, const char *file, TnError *error) {
    zip_t *zip = zip_open(file, ZIP_RDONLY, NULL);
    if (!zip) {
        return tn_fail(error, TN_INVALID, "%.800s: it cannot be read as a zip archive", file);
    }
    TnResult result = TN_OK;
    for (zip_int64_t i = 0; result == TN_OK && i < zip_get_num_entries(zip, 0); i++) {
        const char *name = zip_get_name(zip, (zip_uint64_t)i, ZIP_FL_ENC_GUESS);
        if (name && *name && name[strlen(name) - 1] != '/') {
            result = add_asset(pack, name, file, i, error);
        }
    }
    zip_discard(zip);
    return result;
}

static TnResult read_ignored(const char *folder, Texts *patterns, TnError *error) {
    Path path = path_join(folder, ".packignore");
    char *text = NULL, *rest = NULL;
    size_t length;
    if (!file_is_plain(path.text)) {
        return TN_OK;
    }
    TN_TRY(os_read(path.text, SIZE_MAX, &text, &length, error));
    char *start = text + (strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    TnResult result = strlen(text) == length
                          ? TN_OK
                          : tn_fail(error, TN_INVALID,
                                    "%.800s:1:1: it holds zero bytes; save it as UTF-8", path.text);
    for (char *line = strtok_r(start, "\r\n", &rest); line && result == TN_OK;
         line = strtok_r(NULL, "\r\n", &rest)) {
        line += strspn(line, " \t");
        for (size_t end = strlen(line); end && strchr(" \t/", line[end - 1]);) {
            line[--end] = 0;
        }
        result = *line && *line != '#' ? texts_add(patterns, line, error) : TN_OK;
    }
    free(text);
    return result;
}

static Path mount_at(const TnHost *game, uint32_t index) {
    const TnYaml *mounts = tn_config(game, "mounts");
    bool single = tn_yaml_kind(game, mounts) == TN_YAML_SCALAR && index == 0;
    const TnYaml *mount = single ? mounts : tn_yaml_item(game, mounts, index);
    return mount ? path_join(tn_host_game_folder(game), tn_yaml_text(game, mount)) : (Path){""};
}

static TnResult walk_all(Walk *walk, TnError *error) {
    const TnHost *game = walk->pack->game;
    const char *folder = tn_host_game_folder(game);
    TN_TRY(read_ignored(folder, &walk->ignored, error));
    TN_TRY(texts_add(&walk->skipped, os_real_path(tn_config_file(game)).text, error));
    for (uint32_t i = 0; *mount_at(game, i).text; i++) {
        Path mount = mount_at(game, i);
        if (!os_is_folder(mount.text)) {
            TN_TRY(texts_add(&walk->skipped, os_real_path(mount.text).text, error));
        }
    }
    TN_TRY(add_folder(walk, folder, "", 0, error));
    for (uint32_t i = 0; *mount_at(game, i).text; i++) {
        Path mount = mount_at(game, i);
        TN_TRY(os_is_folder(mount.text) ? add_folder(walk, mount.text, "", 0, error)
                                        : add_archive(walk->pack, mount.text, error));
    }
    return TN_OK;
}

TnResult assets_find(Pack *pack, TnError *error) {
    Walk walk = {.pack = pack};
    TnResult result = walk_all(&walk, error);
    texts_free(&walk.ignored);
    texts_free(&walk.skipped);
    return result;
}

TnResult assets_add_made(Pack *pack, const char *path, Bytes bytes, TnError *error) {
    TN_TRY(add_asset(pack, path, path, -1, error));
    void *copy = malloc(bytes.length);
    if (!copy) {
        return tn_out_of_memory(error);
    }
    memcpy(copy, bytes.data, bytes.length);
    pack->assets.items[pack->assets.count - 1].made = (Bytes){copy, bytes.length};
    return TN_OK;
}

bool asset_has_extension(const Asset *asset, const char *extensions) {
    return has_extension(asset->path, extensions);
}

bool assets_have_extension(const Pack *pack, const char *extensions) {
    ARRAY_EACH(asset, pack->assets) {
        if (has_extension(asset->path, extensions)) {
            return true;
        }
    }
    return false;
}

typedef ARRAY(zip_t *) Archives;

/* A mounted archive stays open, in `mounted`, until the new one is written. */
static zip_source_t *open_source(zip_t *zip, const Asset *asset, const Asset *previous,
                                 Archives *mounted) {
    if (asset->made.data) {
        return zip_source_buffer(zip, asset->made.data, asset->made.length, 0);
    }
    if (asset->entry < 0) {
        return zip_source_file(zip, asset->source, 0, 0);
    }
    if (!mounted->count || strcmp(previous->source, asset->source) != 0) {
        zip_t *opened = zip_open(asset->source, ZIP_RDONLY, NULL);
        if (!opened || !ARRAY_PUSH(*mounted, opened)) {
            zip_discard(opened);
            return NULL;
        }
    }
    return zip_source_zip(zip, mounted->items[mounted->count - 1], (zip_uint64_t)asset->entry, 0, 0,
                          0);
}

/* With fixed dates and rights, the same files make the same archive. */
static bool put(zip_t *zip, zip_source_t *source, const char *path) {
    enum { JANUARY_1980 = 1 << 5 | 1, READABLE = 0100644 };
    zip_int64_t added = source ? zip_file_add(zip, path, source, ZIP_FL_OVERWRITE) : -1;
    if (added < 0) {
        zip_source_free(source);
        return false;
    }
    zip_uint64_t index = (zip_uint64_t)added;
    bool is_dense = has_extension(path, "png jpg jpeg ogg oga opus mp3 flac zip");
    return zip_file_set_dostime(zip, index, 0, JANUARY_1980, 0) == 0 &&
           zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX,
                                            (zip_uint32_t)READABLE << 16) == 0 &&
           zip_set_file_compression(zip, index, is_dense ? ZIP_CM_STORE : ZIP_CM_DEFLATE, 6) == 0;
}

TnResult assets_write(Pack *pack, TnError *error) {
    /* libzip writes no file for an archive with nothing in it. */
    static const char empty[22] = "PK\x05\x06";
    if (!pack->assets.count) {
        return stage_write(pack, ARCHIVE, (Bytes){empty, sizeof empty}, false, error);
    }
    Path file;
    TN_TRY(stage_claim(pack, ARCHIVE, &file, error));
    zip_t *zip = zip_open(file.text, ZIP_CREATE | ZIP_EXCL, NULL);
    if (!zip) {
        return tn_fail(error, TN_FAILED, "%.800s: cannot create it", file.text);
    }
    Archives mounted = {0};
    const char *failed = NULL;
    for (uint32_t i = 0; !failed && i < pack->assets.count; i++) {
        const Asset *asset = &pack->assets.items[i];
        zip_source_t *source = open_source(zip, asset, i ? asset - 1 : asset, &mounted);
        failed = put(zip, source, asset->path) ? NULL : asset->source;
    }
    TnResult result = TN_OK;
    if (failed || zip_close(zip) != 0) {
        result = tn_fail(error, TN_FAILED, "%.800s: cannot pack it: %s", failed ? failed : ARCHIVE,
                         zip_strerror(zip));
        zip_discard(zip);
    }
    ARRAY_EACH(opened, mounted) {
        zip_discard(*opened);
    }
    ARRAY_FREE(mounted);
    return result;
}

void assets_remove(Pack *pack, uint32_t index) {
    Asset *asset = &pack->assets.items[index];
    free(asset->path);
    free(asset->source);
    free((void *)asset->made.data);
    ARRAY_REMOVE(pack->assets, index);
}

void assets_free(Pack *pack) {
    while (pack->assets.count) {
        assets_remove(pack, pack->assets.count - 1);
    }
    ARRAY_FREE(pack->assets);
}
