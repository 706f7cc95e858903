/* What the stock plugins do with matrices beyond tenon/math3.h. */
#ifndef SUPPORT_MATRICES_H
#define SUPPORT_MATRICES_H

#include <tenon/math3.h>
#include <tenon/scene.h>

static inline TnMat4 matrix_of(TnTransform3 transform) {
    return tn_mat4_compose(transform.position, transform.rotation, transform.scale);
}

static inline float matrix_determinant(const TnMat4 *matrix) {
    TnVec3 z = tn_vec3_cross(tn_mat4_column(*matrix, 0), tn_mat4_column(*matrix, 1));
    return tn_vec3_dot(z, tn_mat4_column(*matrix, 2));
}

static inline bool matrix_mirrors(const TnMat4 *matrix) {
    return matrix_determinant(matrix) < 0;
}

/* No length grows by more than this, even under a shear. */
static inline float matrix_stretch(const TnMat4 *matrix) {
    TnVec3 x = tn_mat4_column(*matrix, 0);
    TnVec3 y = tn_mat4_column(*matrix, 1);
    TnVec3 z = tn_mat4_column(*matrix, 2);
    float longest =
        __builtin_fmaxf(tn_vec3_dot(x, x), __builtin_fmaxf(tn_vec3_dot(y, y), tn_vec3_dot(z, z)));
    return tn_sqrt(longest + __builtin_fabsf(tn_vec3_dot(x, y)) +
                   __builtin_fabsf(tn_vec3_dot(y, z)) + __builtin_fabsf(tn_vec3_dot(z, x)));
}

/* The cofactors keep a normal at right angles to its face under any scale. */
static inline TnMat4 matrix_for_normals(const TnMat4 *matrix) {
    TnMat4 cofactors = tn_mat4_identity();
    float sign = matrix_mirrors(matrix) ? -1.0F : 1.0F;
    for (uint32_t i = 0; i < 3; i++) {
        TnVec3 next = tn_mat4_column(*matrix, (i + 1) % 3);
        TnVec3 axis =
            tn_vec3_scale(tn_vec3_cross(next, tn_mat4_column(*matrix, (i + 2) % 3)), sign);
        memcpy(cofactors.m + 4 * i, &axis, sizeof axis);
    }
    return cofactors;
}

/* The rotation that gives these axes of length 1. The largest of its four numbers is the most
 * exact, so the others are found in proportion to it. */
static inline TnQuat rotation_of_axes(TnVec3 x, TnVec3 y, TnVec3 z) {
    const TnQuat choices[] = {{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
                              {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                              {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                              {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x}};
    const float sizes[] = {choices[0].w, choices[1].x, choices[2].y, choices[3].z};
    uint32_t best = 0;
    for (uint32_t i = 1; i < TN_COUNT(sizes); i++) {
        best = sizes[i] > sizes[best] ? i : best;
    }
    return tn_quat_normalize(choices[best]);
}

/* A shear is lost, and a mirror becomes a negative x scale. */
static inline TnTransform3 matrix_decompose(const TnMat4 *matrix) {
    float sign = matrix_mirrors(matrix) ? -1.0F : 1.0F;
    TnVec3 x = tn_vec3_scale(tn_mat4_column(*matrix, 0), sign);
    TnVec3 y = tn_mat4_column(*matrix, 1);
    TnVec3 z = tn_mat4_column(*matrix, 2);
    return (TnTransform3){
        tn_mat4_column(*matrix, 3),
        rotation_of_axes(tn_vec3_normalize(x), tn_vec3_normalize(y), tn_vec3_normalize(z)),
        {sign * tn_vec3_length(x), tn_vec3_length(y), tn_vec3_length(z)}};
}

#endif
