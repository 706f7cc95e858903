/* What works on Linux, and would not in a pack for another system. */
#include "ascii.h"
#include "map.h"
#include "pack.h"
#include "windows_names.h"

#include <cJSON.h>
#include <tenon/files.h>

#define REMEDY "rename it, or list it in the game's .packignore"

static TnResult check_name(Map *seen, char *path, TnError *error) {
    const char *fault = windows_path_fault(path);
    if (fault) {
        return tn_fail(error, TN_INVALID, "%.600s: %s; " REMEDY, path, fault);
    }
    const char *twin = map_get_pointer(seen, ascii_hash(path));
    if (twin && strcmp(twin, path) != 0) {
        return tn_fail(error, TN_INVALID,
                       "%.400s: it differs from %.400s only in letter case, so on Windows they are "
                       "one file; " REMEDY,
                       path, twin);
    }
    return map_put_pointer(seen, ascii_hash(path), path) ? TN_OK : tn_out_of_memory(error);
}

TnResult portable_check_names(const Pack *pack, TnError *error) {
    Map assets = {0}, loose = {0};
    TnResult result = TN_OK;
    ARRAY_EACH(asset, pack->assets) {
        result = result == TN_OK ? check_name(&assets, asset->path, error) : result;
    }
    ARRAY_EACH(path, pack->staged) {
        result = result == TN_OK ? check_name(&loose, *path, error) : result;
    }
    map_free(&assets);
    map_free(&loose);
    return result;
}

/* A binary glTF file's JSON follows a header and the head of its first chunk. */
static bool requires_draco(TnBytes file) {
    enum { BINARY_HEADER_BYTES = 20 };
    bool is_binary = file.length > BINARY_HEADER_BYTES && memcmp(file.data, "glTF", 4) == 0;
    size_t start = is_binary ? BINARY_HEADER_BYTES : 0;
    cJSON *root = cJSON_ParseWithLength((const char *)file.data + start, file.length - start);
    const cJSON *required = cJSON_GetObjectItemCaseSensitive(root, "extensionsRequired");
    bool found = false;
    for (const cJSON *name = required ? required->child : NULL; name; name = name->next) {
        found |=
            cJSON_IsString(name) && strcmp(name->valuestring, "KHR_draco_mesh_compression") == 0;
    }
    cJSON_Delete(root);
    return found;
}

/* The first, or null. */
static const Asset *find_draco(const Pack *pack) {
    const TnFiles *files = tn_host_lookup(pack->game, TN_FILES);
    ARRAY_EACH(asset, pack->assets) {
        TnBytes file;
        if (!asset_has_extension(asset, "gltf glb") ||
            tn_files_read(files, TN_IN_GAME, asset->path, &file, NULL) != TN_OK) {
            continue;
        }
        bool is_found = requires_draco(file);
        tn_files_free(files, file);
        if (is_found) {
            return asset;
        }
    }
    return NULL;
}

TnResult portable_check_models(const Pack *pack, TnError *error) {
    const Asset *draco = find_draco(pack);
    return draco ? tn_fail(error, TN_INVALID,
                           "%.600s: it is compressed with Draco, which Tenon reads only on Linux; "
                           "export it without compression",
                           draco->path)
                 : TN_OK;
}

bool portable_needs_assimp(const Pack *pack) {
    return assets_have_extension(pack, "obj") || texts_have(&pack->with, "obj") || find_draco(pack);
}
