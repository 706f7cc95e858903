/* From the primitives of the scene's nodes to pieces, with their vertices and triangles. */
#include "gltf.h"
#include "matrices.h"

enum { TRIANGLES = 4, TRIANGLE_STRIP, TRIANGLE_FAN, MOST_PIECES = 1 << 17 };

/* A primitive, as far as its corners go. */
typedef struct Corners {
    Accessor positions, indices;
    uint32_t mode;
    uint32_t triangles;
} Corners;

static Corners corners_of(Gltf *gltf, const cJSON *primitive) {
    Corners corners = {accessor_of(gltf, member(primitive, "attributes"), "POSITION", 3, 3),
                       accessor_of(gltf, primitive, "indices", 1, 1),
                       .mode = whole_of(gltf, primitive, "mode", TRIANGLES)};
    uint32_t count = corners.indices.width ? corners.indices.count : corners.positions.count;
    bool has_positions = corners.positions.plain.bytes || corners.positions.sparse_count;
    if (corners.mode < TRIANGLES || corners.mode > TRIANGLE_FAN) {
        gltf_warn(gltf, "points and lines are left out");
    } else if (!has_positions) {
        gltf_warn(gltf, "a primitive with no positions is left out");
    } else if (count >= 3) {
        corners.triangles = corners.mode == TRIANGLES ? count / 3 : count - 2;
    }
    return corners;
}

/* The file's number for the vertex at a corner. */
static uint32_t source_at(Gltf *gltf, const Corners *corners, uint32_t triangle, uint32_t corner) {
    uint32_t place = 3 * triangle + corner;
    if (corners->mode == TRIANGLE_STRIP) {
        place = triangle + (corner && triangle % 2 ? 3 - corner : corner);
    } else if (corners->mode == TRIANGLE_FAN) {
        place = corner == 2 ? 0 : triangle + 1 + corner;
    }
    return corners->indices.width ? accessor_whole(gltf, &corners->indices, place) : place;
}

/* Primitives may share one long list of vertices, so each takes only those that it uses. Flat faces
 * share none. */
static void add_triangles(Gltf *gltf, const Corners *corners, bool is_flat, RigPiece *piece) {
    Map places = {0};
    gltf->sources.count = 0;
    piece->first_vertex = gltf->vertices.count;
    piece->first_index = gltf->indices.count;
    piece->index_count = 3 * corners->triangles;
    for (uint32_t i = 0; i < piece->index_count && !failed(gltf); i++) {
        uint32_t source = source_at(gltf, corners, i / 3, i % 3);
        uint32_t place = is_flat ? 0 : (uint32_t)map_get(&places, source + UINT64_C(1));
        if (!place) {
            place = gltf->sources.count + 1;
            gltf_has_room(gltf, ARRAY_PUSH(gltf->sources, source) &&
                                    (is_flat || map_put(&places, source + UINT64_C(1), place)));
        }
        gltf_has_room(gltf, ARRAY_PUSH(gltf->indices, piece->first_vertex + place - 1));
    }
    piece->vertex_count = gltf->sources.count;
    map_free(&places);
}

static TnVec2 uv_at(Gltf *gltf, const Accessor *accessor, const Placing *placing, uint32_t source) {
    TnVec3 given = accessor_vec3(gltf, accessor, source);
    TnVec2 uv = {given.x * placing->scale[0], given.y * placing->scale[1]};
    uv = placing->rotation == 0 ? uv : tn_vec2_rotate(uv, -placing->rotation);
    return tn_vec2(uv.x + placing->offset[0], uv.y + placing->offset[1]);
}

static void add_vertices(Gltf *gltf, const cJSON *attributes, const Corners *corners,
                         const RigPiece *piece) {
    const Material *material = &gltf->materials.items[piece->part];
    Accessor normals = accessor_of(gltf, attributes, "NORMAL", 3, 3);
    Accessor colors = accessor_of(gltf, attributes, "COLOR_0", 3, 4);
    Accessor uvs[2];
    for (uint32_t i = 0; i < 2; i++) {
        uvs[i] = accessor_of(gltf, attributes,
                             path_of("TEXCOORD_%u", material->placings[i].set).text, 2, 2);
    }
    uint64_t count = (uint64_t)piece->first_vertex + piece->vertex_count;
    gltf_has_room(gltf, ARRAY_RESERVE(gltf->vertices, count) && ARRAY_RESERVE(gltf->extras, count));
    gltf->has_extras |= colors.count || material->placing_count > 1;
    for (uint32_t i = 0; i < piece->vertex_count && !failed(gltf); i++) {
        uint32_t source = gltf->sources.items[i];
        float color[4] = {1, 1, 1, 1};
        accessor_read(gltf, &colors, source, color);
        gltf->vertices.items[gltf->vertices.count++] = (TnMeshVertex){
            accessor_vec3(gltf, &corners->positions, source), accessor_vec3(gltf, &normals, source),
            uv_at(gltf, &uvs[0], &material->placings[0], source)};
        gltf->extras.items[gltf->extras.count++] = (TnMeshExtra){
            uv_at(gltf, &uvs[1], &material->placings[1], source),
            .color = colors.count ? color_of_linear(color) : (TnColor){255, 255, 255, 255}};
    }
}

static void flatten_normals(TnMeshVertex *vertices, uint32_t count) {
    for (TnMeshVertex *face = vertices; face < vertices + count; face += 3) {
        TnVec3 normal = tn_vec3_cross(tn_vec3_sub(face[1].position, face[0].position),
                                      tn_vec3_sub(face[2].position, face[0].position));
        face[0].normal = face[1].normal = face[2].normal = normal;
    }
}

static void bake(Gltf *gltf, RigPiece *piece, const TnMat4 *matrix) {
    TnMat4 for_normals = matrix_for_normals(matrix);
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        TnMeshVertex *vertex = &gltf->vertices.items[piece->first_vertex + i];
        TnVec3 normal = tn_mat4_direction(for_normals, vertex->normal);
        float length = tn_vec3_length(normal);
        vertex->position = tn_mat4_point(*matrix, vertex->position);
        vertex->normal = tn_vec3_normalize(normal);
        for (uint32_t target = 0; target < piece->target_count; target++) {
            RigDelta *delta =
                &gltf->deltas.items[piece->first_delta + target * piece->vertex_count + i];
            delta->position = tn_mat4_direction(*matrix, delta->position);
            delta->normal = tn_vec3_scale(tn_mat4_direction(for_normals, delta->normal),
                                          length > 0 ? 1 / length : 0);
        }
    }
    /* A mirror turns faces inside out, unless their corners swap too. */
    for (uint32_t i = 0; matrix_mirrors(matrix) && i < piece->index_count; i += 3) {
        uint32_t *face = gltf->indices.items + piece->first_index + i;
        uint32_t second = face[1];
        face[1] = face[2];
        face[2] = second;
    }
}

static bool is_undone_by(const TnMat4 *matrix, const TnMat4 *inverse) {
    TnMat4 product = tn_mat4_mul(*inverse, *matrix);
    return fabsf(product.m[0] + product.m[5] + product.m[10] - 3) < 0.01F &&
           isfinite(tn_vec3_length(tn_mat4_column(product, 3)));
}

/* A node that rests with no size may yet be given one by a clip, so its vertices stay as they are,
 * and `draw` poses them. */
static void place(Gltf *gltf, RigPiece *piece) {
    TnMat4 matrix = gltf->rest[piece->node];
    piece->to_node = tn_mat4_inverse(matrix);
    if (piece->joint_count || !is_undone_by(&matrix, &piece->to_node)) {
        matrix = piece->to_node = tn_mat4_identity();
        gltf->needs_pose = true;
    }
    bake(gltf, piece, &matrix);
}

/* One vertex that is NaN would spoil the bounds, and the whole model would be culled without a
 * word. */
static void measure(Gltf *gltf, RigPiece *piece) {
    const TnMeshVertex *vertices = gltf->vertices.items + piece->first_vertex;
    TnVec3 low = vertices[0].position;
    TnVec3 high = low;
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        TnVec3 at = vertices[i].position;
        if (!isfinite(at.x + at.y + at.z)) {
            gltf_fail(gltf, "it has a position that is infinite or NaN");
        }
        low = tn_vec3(fminf(low.x, at.x), fminf(low.y, at.y), fminf(low.z, at.z));
        high = tn_vec3(fmaxf(high.x, at.x), fmaxf(high.y, at.y), fmaxf(high.z, at.z));
    }
    piece->center = tn_vec3_lerp(low, high, 0.5F);
    piece->radius = tn_vec3_length(tn_vec3_sub(high, piece->center));
}

static void read_piece(Gltf *gltf, const cJSON *primitive, RigPiece *piece) {
    const cJSON *node = gltf_enter(gltf, NODES, piece->node);
    const cJSON *skin = item_of(gltf, node, "skin", SKINS);
    const cJSON *attributes = member(primitive, "attributes");
    bool is_flat = !member(attributes, "NORMAL");
    uint32_t mesh = index_in(gltf, member(node, "mesh"), MESHES);
    gltf_enter(gltf, MESHES, mesh);
    piece->part = materials_find_part(gltf, primitive);
    gltf_enter(gltf, MESHES, mesh); /* again, as that may have read a material */
    Corners corners = corners_of(gltf, primitive);
    add_triangles(gltf, &corners, is_flat, piece);
    if (failed(gltf)) {
        return;
    }
    add_vertices(gltf, attributes, &corners, piece);
    deforming_read_targets(gltf, primitive, piece);
    if (skin && member(attributes, "JOINTS_0")) {
        deforming_read_skin(gltf, skin, attributes, piece);
    }
    if (failed(gltf)) {
        return;
    }
    if (is_flat) {
        flatten_normals(gltf->vertices.items + piece->first_vertex, piece->vertex_count);
    }
    place(gltf, piece);
    measure(gltf, piece);
    gltf->materials.items[piece->part].index_count += piece->index_count;
}

/* The primitives of all pieces. They are counted before any is read, since a small file can show
 * gigabytes of triangles. */
typedef struct Plan {
    Items primitives;
    uint64_t triangles, seen;
} Plan;

static void plan_node(Gltf *gltf, uint32_t index, Plan *plan) {
    RigNode *node = &gltf->nodes.items[index];
    uint32_t mesh = index_in(gltf, member(gltf_enter(gltf, NODES, index), "mesh"), MESHES);
    const cJSON *primitive =
        node->is_shown ? first_of(gltf, gltf_enter(gltf, MESHES, mesh), "primitives") : NULL;
    node->first_piece = gltf->pieces.count;
    for (; primitive && !failed(gltf); primitive = primitive->next) {
        uint32_t triangles = corners_of(gltf, primitive).triangles;
        RigPiece piece = {.node = index, .twin = gltf->pieces.count};
        plan->triangles += triangles;
        if (triangles && gltf_has_room(gltf, ARRAY_PUSH(gltf->pieces, piece) &&
                                                 ARRAY_PUSH(plan->primitives, primitive))) {
            node->piece_count++;
        }
        if (++plan->seen > MOST_PIECES) {
            gltf_fail(gltf, "a model's nodes may show at most %d primitives", MOST_PIECES);
        }
    }
}

static void find_twins(Gltf *gltf, const Plan *plan) {
    Map firsts = {0};
    for (uint32_t i = 0; i < plan->primitives.count && !failed(gltf); i++) {
        RigPiece *piece = &gltf->pieces.items[i];
        uint64_t key = (uintptr_t)plan->primitives.items[i];
        uint64_t first = map_get(&firsts, key);
        if (piece->joint_count || piece->target_count || matrix_mirrors(&piece->to_node)) {
            continue;
        }
        piece->twin = first ? (uint32_t)first - 1 : i;
        gltf_has_room(gltf, map_put(&firsts, key, piece->twin + 1));
    }
    map_free(&firsts);
}

static void read_pieces(Gltf *gltf, const Plan *plan, bool morphed) {
    for (uint32_t i = 0; i < plan->primitives.count && !failed(gltf); i++) {
        if ((member(plan->primitives.items[i], "targets") != NULL) == morphed) {
            read_piece(gltf, plan->primitives.items[i], &gltf->pieces.items[i]);
        }
    }
}

void geometry_read(Gltf *gltf) {
    Plan plan = {0};
    for (uint32_t i = 0; i < gltf->nodes.count && !failed(gltf); i++) {
        plan_node(gltf, i, &plan);
    }
    if (plan.triangles > MOST_TRIANGLES && !failed(gltf)) {
        fail_too_many_triangles(&gltf->error);
    }
    read_pieces(gltf, &plan, true);
    gltf->morphed_vertices = gltf->vertices.count;
    read_pieces(gltf, &plan, false);
    find_twins(gltf, &plan);
    ARRAY_FREE(plan.primitives);
}
