/* What a mesh keeps of its glTF file beside the triangles: nodes, skins, morph targets and clips.
 * `import-model` makes it, with every index in range and every number finite, and `draw` and
 * `scene` read it. */
#ifndef SUPPORT_RIG_H
#define SUPPORT_RIG_H

#include <tenon/math3.h>
#include <tenon/mesh.h>
#include <tenon/scene.h>

#define NO_NODE UINT32_MAX

typedef enum RigLightKind { RIG_NO_LIGHT, RIG_SUN, RIG_POINT, RIG_SPOT } RigLightKind;

/* In the units of Tenon's `light` and `spot`. */
typedef struct RigLight {
    RigLightKind kind;
    TnColor color;
    float intensity, range, angle, softness;
} RigLight;

typedef struct RigCamera {
    bool is_there;
    float fov, orthographic, near_plane, far_plane;
} RigCamera;

typedef struct RigNode {
    const char *text; /* "" if it has no name */
    uint64_t name;    /* tn_hash of that, or 0 */
    uint32_t parent;  /* NO_NODE for a root */
    bool is_shown;    /* it is in the file's scene */
    bool is_joint;
    TnTransform3 rest;
    uint32_t first_piece, piece_count;
    uint32_t first_weight, weight_count; /* of its morph targets, in the rig's `weights` */
    RigLight light;
    RigCamera camera;
} RigNode;

typedef struct RigJoint {
    TnMat4 inverse_bind;
    uint32_t node;
    float reach; /* of the vertices that it moves, from its own origin */
} RigJoint;

typedef struct RigDelta {
    TnVec3 position, normal;
} RigDelta;

/* One primitive of one node: a run of indices within a part. Its vertices lie where the node rests,
 * with the default morph weights, unless it is skinned. */
typedef struct RigPiece {
    uint32_t node, part;
    uint32_t first_index, index_count;
    uint32_t first_vertex, vertex_count;
    uint32_t first_joint, joint_count;  /* 0 unless it is skinned */
    uint32_t first_delta, target_count; /* a delta for each vertex, target after target */
    uint32_t twin;  /* the first piece with the same triangles, which may be this one */
    TnMat4 to_node; /* from the mesh to the node's own space */
    TnVec3 center;  /* of the sphere around its vertices */
    float radius;
} RigPiece;

typedef enum RigPath { RIG_POSITION, RIG_ROTATION, RIG_SCALE, RIG_WEIGHTS } RigPath;
typedef enum RigCurve { RIG_LINEAR, RIG_STEP, RIG_CUBIC } RigCurve;

typedef struct RigChannel {
    uint32_t node;
    RigPath path;
    RigCurve curve;
    uint32_t key_count, width; /* both at least 1 */
    uint32_t first_time,
        first_value; /* in `keys`. A cubic key is its in-tangent, value and out-tangent */
} RigChannel;

typedef struct RigClip {
    const char *text; /* its index, if it has no name */
    uint64_t name;
    float seconds;
    uint32_t first_channel, channel_count;
} RigClip;

typedef struct Rig {
    const RigNode *nodes;  /* as the file numbers them */
    const uint32_t *order; /* all of them, each after its parent */
    const RigPiece *pieces;
    const RigJoint *joints;
    const RigDelta *deltas;
    const float *weights; /* the default ones */
    const RigClip *clips;
    const RigChannel *channels;
    const float *keys;
    uint32_t node_count, piece_count, weight_count, clip_count;
    uint32_t morphed_vertices; /* those that have deltas are the mesh's first */
    bool needs_pose;           /* some pieces do not lie where they rest, as skinned ones do not */
    bool has_lights;
} Rig;

/* Null if the mesh is null, or comes from no glTF file. */
static inline const Rig *rig_of(const TnMesh *mesh) {
    return mesh && mesh->size >= sizeof *mesh ? mesh->rig_ : NULL;
}

/* The first of that name, or NO_NODE. */
static inline uint32_t rig_find_node(const Rig *rig, uint64_t name) {
    for (uint32_t i = 0; name && i < rig->node_count; i++) {
        if (rig->nodes[i].name == name) {
            return i;
        }
    }
    return NO_NODE;
}

#endif
