/* The descriptor and the importer. */
#include "import_model.h"

#include <tenon/plugin.h>

enum { MOST_FILE_MIB = 256 };

#ifdef __EMSCRIPTEN__
static const ModelReader *find_assimp(TnInstance *self, TnError *error) {
    (void)self;
    (void)error;
    return &assimp_reader;
}
#else
static const ModelReader *find_assimp(TnInstance *self, TnError *error) {
    static const char beside_the_plugin[] = "import-model/assimp" OS_MODULE_SUFFIX;
    Path file =
        path_join(path_parent(os_module_holding(beside_the_plugin).text).text, beside_the_plugin);
    TnError cause = {.message = "it is another module"};
    os_lock(&self->lock);
    bool is_open =
        self->assimp || os_module_open(file.text, OS_PINNED, &self->assimp, &cause) == TN_OK;
    const ModelReader *reader = is_open ? os_module_symbol(self->assimp, "assimp_reader") : NULL;
    os_unlock(&self->lock);
    if (!reader) {
        tn_fail(error, TN_UNSUPPORTED,
                "OBJ and Draco need assimp, which this Tenon lacks (%.600s); export the model as "
                "plain glTF",
                cause.message);
    }
    return reader;
}
#endif

static TnResult load(TnInstance *self, const TnImport *import, void **data, TnError *error) {
    if (import->bytes.length > (uint64_t)MOST_FILE_MIB << 20) {
        return tn_fail(error, TN_INVALID, "a model may have at most %d MiB; split it",
                       MOST_FILE_MIB);
    }
    const uint8_t *first = import->bytes.data;
    if ((first[0] == 0xff && first[1] == 0xfe) || (first[0] == 0xfe && first[1] == 0xff)) {
        return tn_fail(error, TN_INVALID, "the file is UTF-16; save it as UTF-8");
    }
    TnMesh *mesh = NULL;
    TN_TRY(is_obj(import) ? TN_OK : gltf_read(self, import, &mesh, error));
    if (!mesh) {
        const ModelReader *reader = find_assimp(self, error);
        TN_TRY(reader ? (*reader)(self, import, &mesh, error) : TN_UNSUPPORTED);
    }
    *data = mesh;
    return TN_OK;
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    *self = (TnInstance){host, tn_host_lookup(host, TN_ASSETS), tn_host_lookup(host, TN_FILES),
                         .codec = tn_host_lookup(host, TN_IMAGE_CODEC)};
    TnImporterDesc importer = {sizeof importer, .kind = TN_MESH_KIND, .extensions = "gltf glb obj",
                               .load = load};
    return tn_assets_add_importer(self->assets, &importer, error);
}

static void teardown(TnInstance *self) {
    os_module_close(self->assimp);
}

TN_PLUGIN("import-model", .version = "1.1.0", .instance_size = sizeof(TnInstance),
          TN_NEEDS(TN_NEED(TN_FILES, TnFilesTable, normalize),
                   TN_NEED(TN_ASSETS, TnAssetsTable, import_put),
                   TN_NEED(TN_IMAGE_CODEC, TnImageCodecTable, decode)),
          .setup = setup, .teardown = teardown);
