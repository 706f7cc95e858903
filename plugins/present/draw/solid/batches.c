/* Culling the solids for a camera or a shadow map, and gathering them into runs of instances. */
#include "solid.h"

enum { FRUSTUM_PLANES = 6 };

typedef struct Plane {
    TnVec3 normal; /* points inwards */
    float distance;
} Plane;

static TnVec3 row(const TnMat4 *matrix, int index) {
    return (TnVec3){matrix->m[index], matrix->m[4 + index], matrix->m[8 + index]};
}

/* In clip space the frustum is -w <= x, y <= w and 0 <= z <= w. */
static void find_frustum(const TnMat4 *to_clip, Plane *planes) {
    TnVec3 w = row(to_clip, 3);
    for (int i = 0; i < FRUSTUM_PLANES; i++) {
        int axis = i / 2;
        float sign = i % 2 ? -1 : 1;
        float share = axis == 2 && sign > 0 ? 0 : 1;
        TnVec3 normal =
            tn_vec3_add(tn_vec3_scale(w, share), tn_vec3_scale(row(to_clip, axis), sign));
        float distance = share * to_clip->m[15] + sign * to_clip->m[12 + axis];
        planes[i] =
            (Plane){tn_vec3_normalize(normal), distance / fmaxf(tn_vec3_length(normal), 1e-30F)};
    }
}

static bool in_frustum(const Plane *planes, const Solid *solid) {
    for (int i = 0; i < FRUSTUM_PLANES; i++) {
        if (!(tn_vec3_dot(planes[i].normal, solid->center) + planes[i].distance >=
              -solid->radius)) {
            return false;
        }
    }
    return true;
}

bool batches_casts(const Models *models, const Solid *solid) {
    return !(models->surfaces.items[solid->surface].style & (BLENDED | TN_STYLE_UNLIT));
}

/* Opaque solids go first, by surface, and then the blended ones from the back to the front. `view`
 * is null for a shadow map. */
static bool sort_solids(TnInstance *self, const TnMat4 *to_clip, const View3 *view) {
    const Models *models = &self->models;
    SortItems *items = &self->sorter.items;
    items->count = 0;
    if (!ARRAY_RESERVE(*items, models->solids.count)) {
        return false;
    }
    Plane planes[FRUSTUM_PLANES];
    find_frustum(to_clip, planes);
    for (uint32_t i = 0; i < models->solids.count; i++) {
        const Solid *solid = &models->solids.items[i];
        bool counts = view ? !view->unseen.id || solid->entity.id != view->unseen.id
                           : batches_casts(models, solid);
        if (counts && in_frustum(planes, solid)) {
            bool blended = view && (models->surfaces.items[solid->surface].style & BLENDED);
            uint32_t word =
                blended ? sort_word(-tn_vec3_dot(view->forward, solid->center)) : solid->surface;
            items->items[items->count++] = (SortItem){{blended, word, 0}, i};
        }
    }
    return sorter_sort(&self->sorter);
}

TnMat4 batches_transform(const View3 *view, const Solid *solid) {
    if (solid->facing == FACES_ITS_OWN_WAY) {
        return solid->instance.transform;
    }
    TnVec3 right = view->right;
    TnVec3 down = tn_vec3_scale(view->up, -1);
    if (solid->facing == FACES_UPRIGHT) {
        right = tn_vec3_normalize(tn_vec3(right.x, 0, right.z));
        down = tn_vec3(0, -1, 0);
    }
    const TnVec3 columns[] = {right, tn_vec3_cross(down, right), down, solid->center};
    TnMat4 stand = tn_mat4_identity();
    for (uint32_t i = 0; i < TN_COUNT(columns); i++) {
        memcpy(stand.m + 4 * i, &columns[i], sizeof *columns);
    }
    return tn_mat4_mul(stand, solid->instance.transform);
}

/* A billboard casts its shadow as it stands for the view, or it would shade half of itself. */
static Runs gather(TnInstance *self, const TnMat4 *to_clip, const View3 *view, bool casters) {
    Models *models = &self->models;
    const SortItems *items = &self->sorter.items;
    Runs runs = {models->runs.count, 0};
    if (!allocated(self, sort_solids(self, to_clip, casters ? NULL : view) &&
                             ARRAY_RESERVE(models->instances,
                                           (uint64_t)models->instances.count + items->count))) {
        return runs;
    }
    for (uint32_t i = 0; i < items->count; i++) {
        const Solid *solid = &models->solids.items[items->items[i].index];
        if (i == 0 || models->runs.items[models->runs.count - 1].surface != solid->surface) {
            if (!allocated(self, ARRAY_PUSH(models->runs, (MeshRun){solid->surface,
                                                                    models->instances.count, 0}))) {
                break;
            }
            runs.count++;
        }
        models->runs.items[models->runs.count - 1].count++;
        TnRenderInstance *instance = &models->instances.items[models->instances.count++];
        *instance = solid->instance;
        if (solid->facing != FACES_ITS_OWN_WAY) {
            instance->transform = batches_transform(view, solid);
        }
    }
    return runs;
}

Runs batches_of_view(TnInstance *self, const View3 *view) {
    return gather(self, &view->to_clip, view, false);
}

Runs batches_of_casters(TnInstance *self, const View3 *view, const TnMat4 *to_clip) {
    return gather(self, to_clip, view, true);
}
