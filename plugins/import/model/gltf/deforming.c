/* What bends a piece: its morph targets and its skin. */
#include "gltf.h"

#include <tenon/render.h>

static TnVec3 finite_or_zero(TnVec3 vector) {
    return isfinite(vector.x + vector.y + vector.z) ? vector : tn_vec3(0, 0, 0);
}

/* Adds its deltas, and moves the vertices by its default weight. */
static void read_target(Gltf *gltf, const cJSON *target, const RigPiece *piece, float weight) {
    Accessor positions = accessor_of(gltf, target, "POSITION", 3, 3);
    Accessor normals = accessor_of(gltf, target, "NORMAL", 3, 3);
    uint64_t count = (uint64_t)gltf->deltas.count + piece->vertex_count;
    if (count > MOST_NUMBERS / (sizeof(RigDelta) / sizeof(float))) {
        gltf_fail(gltf, "morph targets may have %d numbers in all", MOST_NUMBERS);
    }
    if (failed(gltf) || !gltf_has_room(gltf, ARRAY_RESERVE(gltf->deltas, count))) {
        return;
    }
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        uint32_t source = gltf->sources.items[i];
        RigDelta delta = {finite_or_zero(accessor_vec3(gltf, &positions, source)),
                          finite_or_zero(accessor_vec3(gltf, &normals, source))};
        TnMeshVertex *vertex = &gltf->vertices.items[piece->first_vertex + i];
        vertex->position = tn_vec3_add(vertex->position, tn_vec3_scale(delta.position, weight));
        vertex->normal = tn_vec3_add(vertex->normal, tn_vec3_scale(delta.normal, weight));
        gltf->deltas.items[gltf->deltas.count++] = delta;
    }
}

void deforming_read_targets(Gltf *gltf, const cJSON *primitive, RigPiece *piece) {
    const RigNode *node = &gltf->nodes.items[piece->node];
    const cJSON *target = first_of(gltf, primitive, "targets");
    piece->first_delta = gltf->deltas.count;
    for (; target && piece->target_count < node->weight_count && !failed(gltf);
         target = target->next) {
        read_target(gltf, target, piece,
                    gltf->weights.items[node->first_weight + piece->target_count++]);
    }
}

/* A skin's joints, of which a piece takes those that move it. */
typedef struct Skin {
    ARRAY(uint32_t) nodes;
    Accessor inverse_binds;
    Map places; /* a joint of the skin + 1, to its place among the piece's + 1 */
    RigPiece *piece;
} Skin;

static uint8_t take_joint(Gltf *gltf, Skin *skin, float number) {
    if (!(number >= 0 && number < (float)skin->nodes.count)) {
        gltf_fail(gltf, "a vertex names joint %g of a skin that has %u", (double)number,
                  skin->nodes.count);
        return 0;
    }
    uint32_t index = (uint32_t)number;
    uint64_t place = map_get(&skin->places, index + 1);
    if (place) {
        return (uint8_t)(place - 1);
    }
    if (skin->piece->joint_count == TN_MAX_JOINTS) {
        gltf_fail(gltf, "at most %d joints may move one primitive", TN_MAX_JOINTS);
        return 0;
    }
    RigJoint joint = {tn_mat4_identity(), .node = skin->nodes.items[index]};
    accessor_read(gltf, &skin->inverse_binds, index, joint.inverse_bind.m);
    for (uint32_t i = 0; i < TN_COUNT(joint.inverse_bind.m); i++) {
        if (!isfinite(joint.inverse_bind.m[i])) {
            gltf_fail(gltf, "the inverse bind matrix of joint %u holds NaN", index);
        }
    }
    bool is_added = ARRAY_PUSH(gltf->joints, joint) &&
                    map_put(&skin->places, index + 1, skin->piece->joint_count + 1);
    return gltf_has_room(gltf, is_added) ? (uint8_t)skin->piece->joint_count++ : 0;
}

/* Keeps the four greatest of eight weights, and scales them to a sum of 1. A vertex that has no
 * weight follows its first joint. */
static void bind_vertex(Gltf *gltf, Skin *skin, const float joints[8], float weights[8],
                        TnMeshExtra *extra) {
    float sum = 0;
    for (uint32_t slot = 0; slot < 4; slot++) {
        uint32_t best = 0;
        for (uint32_t i = 0; i < 8; i++) {
            weights[i] = fminf(fmaxf(weights[i], 0), 1e6F);
            best = weights[i] > weights[best] ? i : best;
        }
        if (slot == 0 || weights[best] > 0) {
            extra->joints[slot] = take_joint(gltf, skin, joints[best]);
            extra->weights[slot] = weights[best] > 0 ? weights[best] : 1;
        }
        sum += extra->weights[slot];
        weights[best] = 0;
    }
    for (uint32_t slot = 0; slot < 4; slot++) {
        extra->weights[slot] /= sum;
    }
}

static void stretch_reaches(Gltf *gltf, const RigPiece *piece, uint32_t vertex) {
    const TnMeshExtra *extra = &gltf->extras.items[vertex];
    for (uint32_t slot = 0; slot < 4 && extra->weights[slot] > 0 && !failed(gltf); slot++) {
        RigJoint *joint = &gltf->joints.items[piece->first_joint + extra->joints[slot]];
        TnVec3 at = tn_mat4_point(joint->inverse_bind, gltf->vertices.items[vertex].position);
        joint->reach = fmaxf(joint->reach, tn_vec3_length(at));
    }
}

static void bind_vertices(Gltf *gltf, Skin *skin, const cJSON *attributes) {
    const RigPiece *piece = skin->piece;
    const Accessor joints[] = {accessor_of(gltf, attributes, "JOINTS_0", 4, 4),
                               accessor_of(gltf, attributes, "JOINTS_1", 4, 4)};
    const Accessor weights[] = {accessor_of(gltf, attributes, "WEIGHTS_0", 4, 4),
                                accessor_of(gltf, attributes, "WEIGHTS_1", 4, 4)};
    if (joints[1].count) {
        gltf_warn(gltf, "only the four strongest joints move a vertex");
    }
    for (uint32_t i = 0; i < piece->vertex_count && !failed(gltf); i++) {
        float numbers[8] = {0};
        float shares[8] = {0};
        for (uint32_t set = 0; set < 2; set++) {
            accessor_read(gltf, &joints[set], gltf->sources.items[i], numbers + 4 * set);
            accessor_read(gltf, &weights[set], gltf->sources.items[i], shares + 4 * set);
        }
        bind_vertex(gltf, skin, numbers, shares, &gltf->extras.items[piece->first_vertex + i]);
        stretch_reaches(gltf, piece, piece->first_vertex + i);
    }
}

void deforming_read_skin(Gltf *gltf, const cJSON *json, const cJSON *attributes, RigPiece *piece) {
    enum { MOST_JOINTS_OF_A_SKIN = 4096 };
    Skin skin = {.inverse_binds = accessor_of(gltf, json, "inverseBindMatrices", 16, 16),
                 .piece = piece};
    for (const cJSON *item = first_of(gltf, json, "joints"); item && !failed(gltf);
         item = item->next) {
        uint32_t node = index_in(gltf, item, NODES);
        if (skin.nodes.count == MOST_JOINTS_OF_A_SKIN) {
            gltf_fail(gltf, "a skin may have at most %d joints", MOST_JOINTS_OF_A_SKIN);
        } else if (node != NO_ITEM && gltf_has_room(gltf, ARRAY_PUSH(skin.nodes, node))) {
            gltf->nodes.items[node].is_joint = true;
        }
    }
    piece->first_joint = gltf->joints.count;
    gltf->has_extras = true;
    bind_vertices(gltf, &skin, attributes);
    ARRAY_FREE(skin.nodes);
    map_free(&skin.places);
}
