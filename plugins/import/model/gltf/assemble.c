/* Reads a file, and puts all that was read in the one block of its mesh. */
#include "gltf.h"

/* With no bytes it only counts. */
typedef struct Block {
    char *bytes;
    uint64_t used;
} Block;

/* `from` may be null, for zeros. */
static void *carve(Block *block, const void *from, size_t bytes) {
    enum { ALIGNMENT = 8 };
    char *at = block->bytes ? block->bytes + block->used : NULL;
    block->used += (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return at && from && bytes ? memcpy(at, from, bytes) : at;
}

#define CARVE(block, array) carve(block, (array).items, (array).count * sizeof *(array).items)

static const char *carve_text(Block *block, const char *text) {
    const char *copy = carve(block, text, strlen(text) + 1);
    return copy ? copy : text;
}

static const Rig *carve_rig(Gltf *gltf, Block *block) {
    Rig rig = {.node_count = gltf->nodes.count,
               .piece_count = gltf->pieces.count,
               .weight_count = gltf->weights.count,
               .clip_count = gltf->clips.count,
               .morphed_vertices = gltf->morphed_vertices,
               .needs_pose = gltf->needs_pose};
    ARRAY_EACH(node, gltf->nodes) {
        node->text = carve_text(block, node->text);
        rig.has_lights |= node->is_shown && node->light.kind != RIG_NO_LIGHT;
    }
    ARRAY_EACH(clip, gltf->clips) {
        clip->text = carve_text(block, clip->text);
    }
    rig.nodes = CARVE(block, gltf->nodes);
    rig.order = CARVE(block, gltf->order);
    rig.pieces = CARVE(block, gltf->pieces);
    rig.joints = CARVE(block, gltf->joints);
    rig.deltas = CARVE(block, gltf->deltas);
    rig.weights = CARVE(block, gltf->weights);
    rig.clips = CARVE(block, gltf->clips);
    rig.channels = CARVE(block, gltf->channels);
    rig.keys = CARVE(block, gltf->keys);
    return carve(block, &rig, sizeof rig);
}

/* The pieces of one material come to lie side by side. */
static void fill_parts(Gltf *gltf, TnMesh *mesh) {
    uint32_t next = 0;
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        const Material *material = &gltf->materials.items[i];
        mesh->parts[i] = (TnMeshPart){next, 0, material->look};
        mesh->finishes[i] = material->finish;
        next += material->index_count;
    }
    ARRAY_EACH(piece, gltf->pieces) {
        TnMeshPart *part = &mesh->parts[piece->part];
        uint32_t first = part->first_index + part->index_count;
        memcpy(mesh->indices + first, gltf->indices.items + piece->first_index,
               piece->index_count * sizeof *mesh->indices);
        piece->first_index = first;
        part->index_count += piece->index_count;
    }
}

static void carve_mesh(Gltf *gltf, Block *block) {
    TnMesh mesh = {sizeof mesh, gltf->vertices.count, gltf->indices.count,
                   .part_count = gltf->materials.count};
    carve(block, NULL, sizeof mesh);
    mesh.vertices = CARVE(block, gltf->vertices);
    mesh.extras = gltf->has_extras ? CARVE(block, gltf->extras) : NULL;
    mesh.indices = carve(block, NULL, mesh.index_count * sizeof *mesh.indices);
    mesh.parts = carve(block, NULL, mesh.part_count * sizeof *mesh.parts);
    mesh.finishes = carve(block, NULL, mesh.part_count * sizeof *mesh.finishes);
    if (block->bytes) {
        fill_parts(gltf, &mesh);
    }
    mesh.rig_ = carve_rig(gltf, block);
    if (block->bytes) {
        memcpy(block->bytes, &mesh, sizeof mesh);
    }
}

static bool shows_light_or_camera(const Gltf *gltf) {
    ARRAY_EACH(node, gltf->nodes) {
        if (node->is_shown && (node->light.kind != RIG_NO_LIGHT || node->camera.is_there)) {
            return true;
        }
    }
    return false;
}

static TnMesh *read_model(Gltf *gltf) {
    document_warn_of_extensions(gltf);
    nodes_read(gltf);
    geometry_read(gltf);
    clips_read(gltf);
    if (!failed(gltf) && !gltf->indices.count && !gltf->clips.count &&
        !shows_light_or_camera(gltf)) {
        tn_fail(&gltf->error, TN_INVALID, "the model has no triangles; export it with its faces");
    }
    if (failed(gltf)) {
        return NULL;
    }
    Block block = {0};
    carve_mesh(gltf, &block);
    block = (Block){tn_assets_alloc(gltf->self->assets, block.used), 0};
    if (gltf_has_room(gltf, block.bytes != NULL)) {
        carve_mesh(gltf, &block);
    }
    return (TnMesh *)(void *)block.bytes;
}

static void free_gltf(Gltf *gltf) {
    void *arrays[] = {gltf->nodes.items,     gltf->order.items,   gltf->weights.items,
                      gltf->materials.items, gltf->pieces.items,  gltf->vertices.items,
                      gltf->extras.items,    gltf->indices.items, gltf->sources.items,
                      gltf->joints.items,    gltf->deltas.items,  gltf->clips.items,
                      gltf->channels.items,  gltf->keys.items};
    for (uint32_t i = 0; i < TN_COUNT(arrays); i++) {
        free(arrays[i]);
    }
    for (ListName list = 0; list < LISTS; list++) {
        ARRAY_FREE(gltf->lists[list]);
    }
    ARRAY_EACH(block, gltf->blocks) {
        free(*block);
    }
    ARRAY_FREE(gltf->blocks);
    map_free(&gltf->warned);
    cJSON_Delete(gltf->root);
}

TnResult gltf_read(TnInstance *self, const TnImport *import, TnMesh **mesh, TnError *error) {
    Gltf gltf = {self, import, .list = LISTS};
    document_open(&gltf);
    *mesh = failed(&gltf) || document_needs_draco(&gltf) ? NULL : read_model(&gltf);
    free_gltf(&gltf);
    return failed(&gltf) ? tn_fail(error, gltf.error.code, "%s", gltf.error.message) : TN_OK;
}
