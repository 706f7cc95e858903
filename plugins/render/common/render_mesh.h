/* A mesh that is safe to draw: every index is in range, and every number is finite. */
#ifndef COMMON_RENDER_MESH_H
#define COMMON_RENDER_MESH_H

#include <tenon/render.h>

typedef struct RenderMesh {
    uint32_t vertex_count, index_count;
    TnMeshVertex *vertices;
    TnMeshExtra *extras; /* null for none */
    bool has_colors;     /* one of those is not white */
    uint32_t *indices;   /* a triangle that was bad is 0, 0, 0, so that parts keep their places */
    uint32_t bad_count;  /* of such triangles */
    TnVec3 least, most;  /* the box around the vertices */
    void *backend;       /* the backend's own; null at first */
} RenderMesh;

/* `from` has a vertex and a triangle at least. False if memory ran out. */
bool render_mesh_init(RenderMesh *mesh, const TnMesh *from);
void render_mesh_free(RenderMesh *mesh);

/* Cuts a batch's `first_index` and `index_count` to whole triangles of the mesh. False if none. */
bool render_mesh_cut(const RenderMesh *mesh, TnRenderBatch *batch);

#endif
