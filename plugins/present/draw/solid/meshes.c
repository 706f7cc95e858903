/* The built-in meshes. */
#include "solid.h"

enum { SPHERE_COLUMNS = 32, SPHERE_ROWS = 16 };

/* Two triangles between four corners of a grid whose rows are `row` vertices long. */
static uint32_t *add_quad(uint32_t *indices, uint32_t top_left, uint32_t row) {
    const uint32_t corners[] = {0, row, row + 1, 0, row + 1, 1};
    for (uint32_t i = 0; i < TN_COUNT(corners); i++) {
        *indices++ = top_left + corners[i];
    }
    return indices;
}

/* Unit squares, each `distance` from the origin. The first faces up. */
static TnMesh *make_faces(const TnAssets *assets, uint32_t count, float distance) {
    static const struct {
        TnVec3 normal, right, down;
    } faces[] = {{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},   {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
                 {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},  {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
                 {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}}};
    TnMesh *mesh = tn_mesh_alloc(assets, 4 * count, 6 * count, 0);
    for (uint32_t i = 0; mesh && i < 4 * count; i++) {
        TnVec3 out = faces[i / 4].normal;
        TnVec2 uv = {(float)(i & 1), (float)(i >> 1 & 1)};
        TnVec3 right = tn_vec3_scale(faces[i / 4].right, uv.x - 0.5F);
        TnVec3 down = tn_vec3_scale(faces[i / 4].down, uv.y - 0.5F);
        TnVec3 position = tn_vec3_add(tn_vec3_add(tn_vec3_scale(out, distance), right), down);
        mesh->vertices[i] = (TnMeshVertex){position, out, uv};
    }
    for (uint32_t face = 0; mesh && face < count; face++) {
        add_quad(mesh->indices + 6 * face, 4 * face, 2);
    }
    return mesh;
}

/* An image wraps round it like a map of the world, with its middle towards +z. */
static TnMesh *make_sphere(const TnAssets *assets) {
    uint32_t row_length = SPHERE_COLUMNS + 1;
    TnMesh *mesh =
        tn_mesh_alloc(assets, row_length * (SPHERE_ROWS + 1), 6 * SPHERE_COLUMNS * SPHERE_ROWS, 0);
    if (!mesh) {
        return NULL;
    }
    uint32_t *indices = mesh->indices;
    for (uint32_t row = 0; row <= SPHERE_ROWS; row++) {
        for (uint32_t column = 0; column <= SPHERE_COLUMNS; column++) {
            uint32_t i = row * row_length + column;
            TnVec2 uv = {(float)column / SPHERE_COLUMNS, (float)row / SPHERE_ROWS};
            float around = 2 * TN_PI * (float)(column % SPHERE_COLUMNS) / SPHERE_COLUMNS;
            float girth = row % SPHERE_ROWS ? tn_sin(TN_PI * uv.y) : 0;
            TnVec3 out = {-girth * tn_sin(around), tn_cos(TN_PI * uv.y), -girth * tn_cos(around)};
            mesh->vertices[i] = (TnMeshVertex){tn_vec3_scale(out, 0.5F), out, uv};
            if (row < SPHERE_ROWS && column < SPHERE_COLUMNS) {
                indices = add_quad(indices, i, row_length);
            }
        }
    }
    return mesh;
}

static TnMesh *make_cube(const TnAssets *assets) {
    return make_faces(assets, 6, 0.5F);
}

static TnMesh *make_plane(const TnAssets *assets) {
    return make_faces(assets, 1, 0);
}

static const struct {
    const char *path;
    TnMesh *(*make)(const TnAssets *assets);
} built_in[] = {{TN_CUBE, make_cube}, {TN_PLANE, make_plane}, {TN_SPHERE, make_sphere}};

static void release_first(TnInstance *self, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        tn_assets_release(self->assets, tn_asset(self->assets, built_in[i].path));
    }
}

TnResult meshes_add_built_in(TnInstance *self, TnError *error) {
    for (uint32_t i = 0; i < TN_COUNT(built_in); i++) {
        TnMesh *mesh = built_in[i].make(self->assets);
        if (!mesh || !tn_assets_put(self->assets, built_in[i].path, TN_MESH_KIND, mesh).id) {
            release_first(self, i);
            return tn_out_of_memory(error);
        }
    }
    return TN_OK;
}

void meshes_release_built_in(TnInstance *self) {
    release_first(self, TN_COUNT(built_in));
}
