/* Running assimp on the game's files. */
#include "os/thread.h"
#include "reader.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <stdlib.h>

/* assimp keeps one last error for the whole process, so imports take turns. */
static OsMutex assimp_lock;

/* assimp sees the model alone in a folder, and so names other files relative to it. */
typedef struct Folder {
    struct aiFileIO io;
    TnInstance *self;
    const TnImport *import;
    const char *name; /* of the model */
    TnError missing;  /* the first file that could not be read */
} Folder;

typedef struct OpenFile {
    struct aiFile file;
    TnBytes bytes;
    size_t position;
} OpenFile;

static size_t read_file(struct aiFile *file, char *to, size_t size, size_t count) {
    OpenFile *open = (OpenFile *)file;
    size_t left = size ? (open->bytes.length - open->position) / size : 0;
    count = count < left ? count : left;
    if (count) {
        memcpy(to, open->bytes.data + open->position, size * count);
    }
    open->position += size * count;
    return count;
}

static size_t tell(struct aiFile *file) {
    return ((OpenFile *)file)->position;
}

static size_t file_size(struct aiFile *file) {
    return ((OpenFile *)file)->bytes.length;
}

static aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    OpenFile *open = (OpenFile *)file;
    size_t position = offset;
    if (origin == aiOrigin_CUR) {
        position += open->position;
    } else if (origin == aiOrigin_END) {
        position += open->bytes.length;
    }
    if (position > open->bytes.length) {
        return aiReturn_FAILURE;
    }
    open->position = position;
    return aiReturn_SUCCESS;
}

static TnResult read_beside(const Folder *folder, const char *name, TnBytes *bytes,
                            TnError *error) {
    TnPath path;
    TN_TRY(link_find(folder->self, folder->import, name, &path, error));
    TN_TRY(tn_import_read(folder->self->assets, folder->import, path.text, bytes, error));
    if (!bytes->length) {
        return tn_fail(error, TN_INVALID, "%s: the file is empty", path.text);
    }
    return TN_OK;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode) {
    (void)mode;
    Folder *folder = (Folder *)io;
    TnBytes bytes = folder->import->bytes;
    if (strcmp(name, folder->name) != 0 &&
        read_beside(folder, name, &bytes, folder->missing.code ? NULL : &folder->missing) !=
            TN_OK) {
        return NULL;
    }
    OpenFile *open = malloc(sizeof *open);
    if (open) {
        *open = (OpenFile){
            {.ReadProc = read_file, .TellProc = tell, .FileSizeProc = file_size, .SeekProc = seek},
            bytes,
            0};
    }
    return (struct aiFile *)open;
}

static void close_file(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    free(file);
}

/* A mesh counts once for each node that shows it. */
static uint64_t count_faces(const struct aiScene *scene, const struct aiNode *node) {
    uint64_t faces = 0;
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        faces += scene->mMeshes[node->mMeshes[i]]->mNumFaces;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        faces += count_faces(scene, node->mChildren[i]);
    }
    return faces;
}

static const struct aiScene *run_assimp(Folder *folder, unsigned steps, TnError *error) {
    os_lock(&assimp_lock);
    const struct aiScene *scene =
        aiImportFileEx(folder->name, aiProcess_ValidateDataStructure | steps, &folder->io);
    if (!scene) {
        const char *why = aiGetErrorString();
        tn_fail(error, TN_INVALID, "the model cannot be read (%.*s); export it again",
                (int)strcspn(why, "\r\n"), why);
    }
    os_unlock(&assimp_lock);
    return scene;
}

/* A small glTF file can hold gigabytes of faces, which are counted before any is worked on. It is
 * read twice, since aiApplyPostProcessing gives no reason when a step fails. */
static const struct aiScene *read_triangles(Folder *folder, TnError *error) {
    if (!is_obj(folder->import)) {
        const struct aiScene *tree = run_assimp(folder, 0, error);
        if (!tree) {
            return NULL;
        }
        uint64_t faces = count_faces(tree, tree->mRootNode);
        aiReleaseImport(tree);
        if (faces > MOST_TRIANGLES) {
            fail_too_many_triangles(error);
            return NULL;
        }
    }
    return run_assimp(folder,
                      aiProcess_Triangulate | aiProcess_GenNormals |
                          aiProcess_JoinIdenticalVertices | aiProcess_SortByPType |
                          aiProcess_FlipUVs,
                      error);
}

static TnResult parse_model(TnInstance *self, const TnImport *import, const struct aiScene **scene,
                            TnError *error) {
    const char *slash = strrchr(import->path, '/');
    Folder folder = {
        {open_file, close_file, NULL}, self, import, slash ? slash + 1 : import->path, {0}};
    *scene = read_triangles(&folder, error);
    if (!*scene && folder.missing.code) {
        return tn_fail(error, TN_INVALID, "the model needs %s", folder.missing.message);
    }
    if (*scene && folder.missing.code) {
        tn_log(self->host, TN_LOG_WARNING, "%s: the model is drawn without %s", import->shown,
               folder.missing.message);
    }
    return *scene ? TN_OK : TN_INVALID;
}

static TnResult read_model(TnInstance *self, const TnImport *import, TnMesh **mesh,
                           TnError *error) {
    const struct aiScene *scene;
    TN_TRY(parse_model(self, import, &scene, error));
    if (scene->mNumAnimations) {
        tn_log(self->host, TN_LOG_WARNING,
               "%s: the clips of a model with Draco compression are left out; export it without",
               import->shown);
    }
    TnResult result = flatten_model(self, import, scene, mesh, error);
    aiReleaseImport(scene);
    return result;
}

const ModelReader assimp_reader = read_model;
