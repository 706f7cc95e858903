/* Reading zip archives. This is a shared object of its own, files/zip.so; see archive.c. */
#include "ascii.h"
#include "files.h"

#include <errno.h>
#include <zip.h>

struct Zip {
    zip_t *zip;
    OsMutex lock;  /* libzip serves one thread at a time */
    Map indices;   /* hash of a normalised path -> the entry's index + 1 */
    Map spellings; /* hash of a path in lower case -> the path, one of `paths` */
    ARRAY(char *) paths;
};

/* Entries that are folders, or that lead out of the archive, cannot be asked for. */
static bool index_entry(Zip *archive, uint64_t index) {
    const char *name = zip_get_name(archive->zip, index, ZIP_FL_ENC_GUESS);
    TnPath normal;
    if (!name || path_normalize(NULL, name, &normal, NULL) != TN_OK ||
        name[strlen(name) - 1] == '/') {
        return true;
    }
    char *path = strdup(normal.text);
    if (!path || !ARRAY_PUSH(archive->paths, path)) {
        free(path);
        return false;
    }
    return map_put(&archive->indices, tn_hash(path), index + 1) &&
           map_put_pointer(&archive->spellings, ascii_hash(path), path);
}

/* libzip reports some failed allocations as other faults. */
static TnResult unless_memory_ran_out(TnResult result, TnError *error) {
    return result == TN_INVALID && errno == ENOMEM ? tn_out_of_memory(error) : result;
}

static TnResult fail_to_open(int code, TnError *error) {
    zip_error_t cause;
    zip_error_init_with_code(&cause, code);
    tn_fail(error, TN_INVALID, "cannot be read as a zip archive: %s", zip_error_strerror(&cause));
    zip_error_fini(&cause);
    return unless_memory_ran_out(TN_INVALID, error);
}

static void close_zip(Zip *archive) {
    ARRAY_EACH(path, archive->paths) {
        free(*path);
    }
    ARRAY_FREE(archive->paths);
    map_free(&archive->indices);
    map_free(&archive->spellings);
    zip_discard(archive->zip);
    free(archive);
}

static TnResult open_zip(const char *path, Zip **opened, TnError *error) {
    int code = 0;
    errno = 0;
    zip_t *zip = zip_open(path, ZIP_RDONLY, &code);
    if (!zip) {
        return fail_to_open(code, error);
    }
    Zip *archive = calloc(1, sizeof *archive);
    if (!archive) {
        zip_discard(zip);
        return tn_out_of_memory(error);
    }
    archive->zip = zip;
    for (zip_int64_t i = 0, count = zip_get_num_entries(zip, 0); i < count; i++) {
        if (!index_entry(archive, (uint64_t)i)) {
            close_zip(archive);
            return tn_out_of_memory(error);
        }
    }
    *opened = archive;
    return TN_OK;
}

static bool has(const Zip *archive, const char *path) {
    return map_get(&archive->indices, tn_hash(path)) != 0;
}

static bool find_in_any_case(const Zip *archive, const char *path, TnPath *found) {
    const char *spelling = map_get_pointer(&archive->spellings, ascii_hash(path));
    return spelling && path_append("", spelling, found);
}

static void each_path(const Zip *archive, TnPathVisitor visit, void *data) {
    ARRAY_EACH(path, archive->paths) {
        visit(data, *path);
    }
}

/* Never inflates more than the entry declares. Asking for one byte more makes libzip reach the end
 * and compare the checksum. */
static TnResult inflate_entry(zip_t *zip, uint64_t index, uint8_t *bytes, uint64_t length,
                              TnError *error) {
    zip_file_t *file = zip_fopen_index(zip, index, 0);
    if (!file) {
        return tn_fail(error, TN_INVALID, "cannot be unpacked: %s", zip_strerror(zip));
    }
    char excess;
    TnResult result = TN_OK;
    if (zip_fread(file, bytes, length) != (zip_int64_t)length || zip_fread(file, &excess, 1) != 0) {
        bool has_cause = zip_error_code_zip(zip_file_get_error(file)) != ZIP_ER_OK;
        result = tn_fail(error, TN_INVALID, "the archive is damaged: %s",
                         has_cause ? zip_file_strerror(file) : "the entry has another length");
    }
    zip_fclose(file);
    return result;
}

static TnResult read_entry(zip_t *zip, uint64_t index, TnBytes *file, TnError *error) {
    zip_stat_t about;
    if (zip_stat_index(zip, index, 0, &about) != 0 || !(about.valid & ZIP_STAT_SIZE)) {
        return tn_fail(error, TN_INVALID, "the archive is damaged: the entry has no length");
    }
    if (about.size > MAX_FILE_BYTES) {
        return fail_too_large(about.size, error);
    }
    uint8_t *bytes = malloc(about.size + 1);
    if (!bytes) {
        return tn_out_of_memory(error);
    }
    TnResult result = inflate_entry(zip, index, bytes, about.size, error);
    if (result != TN_OK) {
        free(bytes);
        return result;
    }
    bytes[about.size] = 0;
    *file = (TnBytes){bytes, about.size};
    return TN_OK;
}

static TnResult read_file(Zip *archive, const char *path, TnBytes *file, TnError *error) {
    uint64_t index = map_get(&archive->indices, tn_hash(path)) - 1;
    os_lock(&archive->lock);
    errno = 0;
    TnResult result = unless_memory_ran_out(read_entry(archive->zip, index, file, error), error);
    os_unlock(&archive->lock);
    return result;
}

const ZipReader zip_reader = {open_zip, close_zip, has, find_in_any_case, each_path, read_file};
