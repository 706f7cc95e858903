#include "render_mesh.h"

#include <math.h>
#include <stdlib.h>

static bool is_finite(TnVec3 vector) {
    return isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z);
}

static void copy_vertices(RenderMesh *mesh, const TnMesh *from) {
    mesh->least = (TnVec3){INFINITY, INFINITY, INFINITY};
    mesh->most = (TnVec3){-INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        TnMeshVertex vertex = from->vertices[i];
        TnVec3 at = is_finite(vertex.position) ? vertex.position : (TnVec3){0};
        mesh->vertices[i] = (TnMeshVertex){
            at, is_finite(vertex.normal) ? vertex.normal : (TnVec3){0},
            isfinite(vertex.uv.x) && isfinite(vertex.uv.y) ? vertex.uv : (TnVec2){0}};
        TnVec3 least = mesh->least;
        TnVec3 most = mesh->most;
        mesh->least = (TnVec3){fminf(least.x, at.x), fminf(least.y, at.y), fminf(least.z, at.z)};
        mesh->most = (TnVec3){fmaxf(most.x, at.x), fmaxf(most.y, at.y), fmaxf(most.z, at.z)};
    }
}

static void copy_triangles(RenderMesh *mesh, const TnMesh *from) {
    for (uint32_t first = 0; first < mesh->index_count; first += 3) {
        bool good = true;
        for (uint32_t i = first; i < first + 3; i++) {
            uint32_t index = from->indices[i];
            good = good && index < from->vertex_count && is_finite(from->vertices[index].position);
        }
        if (good) {
            memcpy(mesh->indices + first, from->indices + first, 3 * sizeof *mesh->indices);
        }
        mesh->bad_count += !good;
    }
}

static void copy_extras(RenderMesh *mesh, const TnMeshExtra *from) {
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        TnMeshExtra extra = from[i];
        extra.second_uv =
            isfinite(extra.second_uv.x + extra.second_uv.y) ? extra.second_uv : (TnVec2){0};
        for (int joint = 0; joint < 4; joint++) {
            extra.weights[joint] = fminf(fmaxf(extra.weights[joint], 0), 1);
        }
        mesh->has_colors |= (extra.color.r & extra.color.g & extra.color.b & extra.color.a) != 255;
        mesh->extras[i] = extra;
    }
}

bool render_mesh_init(RenderMesh *mesh, const TnMesh *from) {
    *mesh = (RenderMesh){.vertex_count = from->vertex_count,
                         .index_count = from->index_count - from->index_count % 3};
    mesh->vertices = calloc(mesh->vertex_count, sizeof *mesh->vertices);
    mesh->indices = calloc(mesh->index_count, sizeof *mesh->indices);
    const TnMeshExtra *extras = tn_mesh_whole(from).extras;
    mesh->extras = extras ? calloc(mesh->vertex_count, sizeof *extras) : NULL;
    if (!mesh->vertices || !mesh->indices || (extras && !mesh->extras)) {
        render_mesh_free(mesh);
        return false;
    }
    copy_vertices(mesh, from);
    copy_triangles(mesh, from);
    if (extras) {
        copy_extras(mesh, extras);
    }
    return true;
}

void render_mesh_free(RenderMesh *mesh) {
    free(mesh->vertices);
    free(mesh->extras);
    free(mesh->indices);
    *mesh = (RenderMesh){0};
}

bool render_mesh_cut(const RenderMesh *mesh, TnRenderBatch *batch) {
    batch->first_index -= batch->first_index % 3;
    uint32_t rest =
        batch->first_index < mesh->index_count ? mesh->index_count - batch->first_index : 0;
    if (!batch->index_count || batch->index_count > rest) {
        batch->index_count = rest;
    }
    batch->index_count -= batch->index_count % 3;
    return batch->index_count != 0;
}
