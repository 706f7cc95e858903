/* From assimp's tree of nodes to one TnMesh, with a part for each material. One walk measures the
 * parts, and a second fills them. assimp's own flattening walks the tree once for each material. */
#include "matrices.h"
#include "reader.h"

#include <math.h>
#include <stdlib.h>

/* A number of vertices and indices, or a place among them. */
typedef struct Extent {
    uint64_t vertices, indices;
} Extent;

/* Points and lines are left out. */
static bool has_triangles(const struct aiMesh *mesh) {
    return mesh->mNumFaces && mesh->mFaces[0].mNumIndices == 3;
}

/* A mesh counts once for each node that shows it. `extents` has one for each material. */
static void measure(const struct aiScene *scene, const struct aiNode *node, Extent *extents) {
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[node->mMeshes[i]];
        if (has_triangles(mesh)) {
            extents[mesh->mMaterialIndex].vertices += mesh->mNumVertices;
            extents[mesh->mMaterialIndex].indices += 3 * (uint64_t)mesh->mNumFaces;
        }
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        measure(scene, node->mChildren[i], extents);
    }
}

static TnVec3 vector_at(const struct aiVector3D *vectors, unsigned index) {
    return vectors ? (TnVec3){vectors[index].x, vectors[index].y, vectors[index].z} : (TnVec3){0};
}

static TnMat4 matrix_from(const struct aiMatrix4x4 *m) {
    return (TnMat4){{m->a1, m->b1, m->c1, m->d1, m->a2, m->b2, m->c2, m->d2, m->a3, m->b3, m->c3,
                     m->d3, m->a4, m->b4, m->c4, m->d4}};
}

static void append(TnMesh *mesh, const struct aiMesh *from, TnMat4 to_model, Extent *at) {
    /* A mirror turns faces inside out, unless their corners swap too. */
    unsigned second = matrix_mirrors(&to_model) ? 2 : 1;
    for (unsigned i = 0; i < from->mNumFaces; i++) {
        const struct aiFace *face = &from->mFaces[i];
        const unsigned order[3] = {0, second, 3 - second};
        for (unsigned corner = 0; corner < 3; corner++) {
            unsigned index = face->mNumIndices == 3 ? face->mIndices[order[corner]] : 0;
            mesh->indices[at->indices++] = (uint32_t)at->vertices + index;
        }
    }
    TnMat4 for_normals = matrix_for_normals(&to_model);
    for (unsigned i = 0; i < from->mNumVertices; i++) {
        TnVec3 position = tn_mat4_point(to_model, vector_at(from->mVertices, i));
        TnVec3 normal = tn_mat4_direction(for_normals, vector_at(from->mNormals, i));
        TnVec3 uv = vector_at(from->mTextureCoords[0], i);
        mesh->vertices[at->vertices++] =
            (TnMeshVertex){position, tn_vec3_normalize(normal), {uv.x, uv.y}};
    }
}

/* `places` holds where each material's next mesh goes. */
static void fill(TnMesh *mesh, const struct aiScene *scene, const struct aiNode *node,
                 const TnMat4 *above, Extent *places) {
    TnMat4 to_model = tn_mat4_mul(*above, matrix_from(&node->mTransformation));
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *from = scene->mMeshes[node->mMeshes[i]];
        if (has_triangles(from)) {
            append(mesh, from, to_model, &places[from->mMaterialIndex]);
        }
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        fill(mesh, scene, node->mChildren[i], &to_model, places);
    }
}

static TnResult make_room(TnInstance *self, const Extent *extents, uint32_t count, TnMesh **mesh,
                          TnError *error) {
    Extent all = {0, 0};
    uint32_t parts = 0;
    for (uint32_t i = 0; i < count; i++) {
        all.vertices += extents[i].vertices;
        all.indices += extents[i].indices;
        parts += extents[i].indices != 0;
    }
    if (!all.indices) {
        return tn_fail(error, TN_INVALID, "the model has no triangles; export it with its faces");
    }
    if (all.indices > 3 * (uint64_t)MOST_TRIANGLES || all.vertices > 3 * (uint64_t)MOST_TRIANGLES) {
        return fail_too_many_triangles(error);
    }
    *mesh = tn_mesh_alloc(self->assets, (uint32_t)all.vertices, (uint32_t)all.indices, parts);
    return *mesh ? TN_OK : tn_out_of_memory(error);
}

/* Turns each material's extent into the place where its part begins. */
static TnResult make_parts(TnInstance *self, const TnImport *import, const struct aiScene *scene,
                           Extent *extents, TnMesh *mesh, TnError *error) {
    TnAsset *embedded = calloc((size_t)scene->mNumTextures + 1, sizeof *embedded);
    TnResult result = embedded ? TN_OK : tn_out_of_memory(error);
    TnMeshPart *part = mesh->parts;
    Extent next = {0, 0};
    for (unsigned i = 0; i < scene->mNumMaterials && result == TN_OK; i++) {
        Extent own = extents[i];
        extents[i] = next;
        if (own.indices) {
            part->first_index = (uint32_t)next.indices;
            part->index_count = (uint32_t)own.indices;
            result = read_material(self, import, scene, i, embedded, &part->material, error);
            part++;
        }
        next = (Extent){next.vertices + own.vertices, next.indices + own.indices};
    }
    free(embedded);
    return result;
}

/* One such vertex spoils the bounds, so that the whole model would be culled without a word. */
static TnResult check_positions(const TnMesh *mesh, TnError *error) {
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        TnVec3 at = mesh->vertices[i].position;
        if (!isfinite(at.x) || !isfinite(at.y) || !isfinite(at.z)) {
            return tn_fail(
                error, TN_INVALID,
                "the model has a position that is infinite or no number; export it again");
        }
    }
    return TN_OK;
}

static TnResult build(TnInstance *self, const TnImport *import, const struct aiScene *scene,
                      Extent *extents, TnMesh **mesh, TnError *error) {
    measure(scene, scene->mRootNode, extents);
    TnResult result = make_room(self, extents, scene->mNumMaterials, mesh, error);
    if (!*mesh) {
        return result;
    }
    TN_TRY(make_parts(self, import, scene, extents, *mesh, error));
    TnMat4 unmoved = tn_mat4_identity();
    fill(*mesh, scene, scene->mRootNode, &unmoved, extents);
    return check_positions(*mesh, error);
}

TnResult flatten_model(TnInstance *self, const TnImport *import, const struct aiScene *scene,
                       TnMesh **mesh, TnError *error) {
    *mesh = NULL;
    Extent *extents = calloc((size_t)scene->mNumMaterials + 1, sizeof *extents);
    if (!extents) {
        return tn_out_of_memory(error);
    }
    TnResult result = build(self, import, scene, extents, mesh, error);
    free(extents);
    if (result != TN_OK) {
        tn_assets_discard(self->assets, *mesh);
        *mesh = NULL;
    }
    return result;
}
