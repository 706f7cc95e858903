/* A mounted zip archive. libzip and the cryptography that it brings are slow to load, so the reader
 * is loaded with the first archive. A page has it linked in. */
#include "files.h"
#include "os/module.h"

struct Archive {
    OsModule *module;
    const ZipReader *reader;
    Zip *zip;
};

#ifdef __EMSCRIPTEN__
static TnResult load_reader(Archive *archive, TnError *error) {
    (void)error;
    archive->reader = &zip_reader;
    return TN_OK;
}
#else
static TnResult load_reader(Archive *archive, TnError *error) {
    static const char beside_the_plugin[] = "files/zip" OS_MODULE_SUFFIX;
    Path folder = path_parent(os_module_holding(beside_the_plugin).text);
    Path file = path_join(folder.text, beside_the_plugin);
    TnError cause = {.message = "it is another module"};
    if (os_module_open(file.text, OS_UNPINNED, &archive->module, &cause) == TN_OK) {
        archive->reader = os_module_symbol(archive->module, "zip_reader");
    }
    if (!archive->reader) {
        tn_fail(error, TN_FAILED, "the zip reader does not load (%.600s: %s); install Tenon again",
                file.text, cause.message);
        return TN_FAILED;
    }
    return TN_OK;
}
#endif

TnResult archive_open(const char *path, Archive **opened, TnError *error) {
    Archive *archive = calloc(1, sizeof *archive);
    if (!archive) {
        return tn_out_of_memory(error);
    }
    TnResult result = load_reader(archive, error);
    if (result == TN_OK) {
        result = archive->reader->open(path, &archive->zip, error);
    }
    if (result != TN_OK) {
        archive_close(archive);
        return result;
    }
    *opened = archive;
    return TN_OK;
}

void archive_close(Archive *archive) {
    if (!archive) {
        return;
    }
    if (archive->reader && archive->zip) {
        archive->reader->close(archive->zip);
    }
    os_module_close(archive->module);
    free(archive);
}

bool archive_has(const Archive *archive, const char *path) {
    return archive->reader->has(archive->zip, path);
}

bool archive_find_in_any_case(const Archive *archive, const char *path, TnPath *found) {
    return archive->reader->find_in_any_case(archive->zip, path, found);
}

void archive_each_path(const Archive *archive, TnPathVisitor visit, void *data) {
    archive->reader->each_path(archive->zip, visit, data);
}

TnResult archive_read(Archive *archive, const char *path, TnBytes *bytes, TnError *error) {
    return archive->reader->read(archive->zip, path, bytes, error);
}
