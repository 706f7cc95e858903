/* Where a ray meets the triangles of the last frame's solids. */
#include "rollbacks.h"
#include "solid.h"

/* A solid's triangles, as they were drawn. */
typedef struct Shape3 {
    TnMesh mesh;
    const TnRenderSurface *surface; /* may be null */
} Shape3;

static TnVec3 corner_at(const Shape3 *shape, uint32_t index) {
    const TnRenderSurface *surface = shape->surface;
    TnVec3 at =
        (surface && index < surface->vertex_count ? surface->vertices : shape->mesh.vertices)[index]
            .position;
    if (!surface || !surface->joint_count || !shape->mesh.extras) {
        return at;
    }
    const TnMeshExtra *extra = &shape->mesh.extras[index];
    TnVec3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < 4; i++) {
        sum =
            moved(sum, tn_mat4_point(surface->joints[extra->joints[i] % surface->joint_count], at),
                  extra->weights[i]);
    }
    return sum;
}

/* Möller and Trumbore's test, for both sides. It is infinite for a miss. */
static float distance_to_triangle(const TnRay *ray, TnVec3 a, TnVec3 b, TnVec3 c) {
    TnVec3 first = tn_vec3_sub(b, a);
    TnVec3 second = tn_vec3_sub(c, a);
    TnVec3 from_corner = tn_vec3_sub(ray->origin, a);
    TnVec3 across_second = tn_vec3_cross(ray->direction, second);
    TnVec3 across_first = tn_vec3_cross(from_corner, first);
    float volume = tn_vec3_dot(first, across_second);
    float u = tn_vec3_dot(from_corner, across_second) / volume;
    float v = tn_vec3_dot(ray->direction, across_first) / volume;
    float distance = tn_vec3_dot(second, across_first) / volume;
    /* The margin closes the crack between two triangles. */
    const float margin = 1e-5F;
    return u >= -margin && v >= -margin && u + v <= 1 + margin && distance >= 0 ? distance
                                                                                : INFINITY;
}

static float distance_to_solid(TnInstance *self, const TnRay *ray, const Solid *solid) {
    const Surface *surface = &self->models.surfaces.items[solid->surface];
    const TnMesh *mesh = tn_mesh_get(self->assets, surface->mesh);
    if (!mesh || (uint64_t)surface->first_index + surface->index_count > mesh->index_count) {
        return INFINITY;
    }
    Shape3 shape = {tn_mesh_whole(mesh),
                    surface->coat ? &self->models.coats.items[surface->coat - 1].is : NULL};
    TnMat4 to_mesh = tn_mat4_inverse(batches_transform(self->models.views, solid));
    TnRay local = {tn_mat4_point(to_mesh, ray->origin), tn_mat4_direction(to_mesh, ray->direction)};
    float nearest = INFINITY;
    for (uint32_t i = 0; i + 2 < surface->index_count; i += 3) {
        const uint32_t *face = mesh->indices + surface->first_index + i;
        if (face[0] < mesh->vertex_count && face[1] < mesh->vertex_count &&
            face[2] < mesh->vertex_count) {
            nearest = fminf(nearest, distance_to_triangle(&local, corner_at(&shape, face[0]),
                                                          corner_at(&shape, face[1]),
                                                          corner_at(&shape, face[2])));
        }
    }
    return nearest;
}

static bool may_meet(const TnRay *ray, const Solid *solid, float before) {
    float along = tn_vec3_dot(tn_vec3_sub(solid->center, ray->origin), ray->direction);
    float miss = tn_vec3_length(tn_vec3_sub(solid->center, tn_ray_at(*ray, along)));
    return miss <= solid->radius && along + solid->radius >= 0 && along - solid->radius < before;
}

bool picking_find(TnInstance *self, const TnRay *ray, TnEntity ignored, bool only_simulated,
                  TnPicked *picked) {
    TnPicked nearest = {.distance = INFINITY};
    ARRAY_EACH(solid, self->models.solids) {
        bool counts = solid->entity.id && solid->entity.id != ignored.id &&
                      !(only_simulated && entity_is_presentation(solid->entity));
        float distance = counts && may_meet(ray, solid, nearest.distance)
                             ? distance_to_solid(self, ray, solid)
                             : INFINITY;
        nearest = distance < nearest.distance ? (TnPicked){solid->entity, distance} : nearest;
    }
    *picked = nearest.entity.id ? nearest : (TnPicked){0};
    return nearest.entity.id != 0;
}
