/* Drawing in 3D. Models, billboards and particles become solids, which each view culls and sorts
 * into batches. Each file below calls only those above it. */
#ifndef DRAW_SOLID_H
#define DRAW_SOLID_H

#include "../draw_plugin.h"
#include "matrices.h"
#include "rig.h"

#include <tenon/animator.h>
#include <tenon/draw3.h>

enum { MOST_LINKS = 64, BLENDED = TN_STYLE_TRANSLUCENT | TN_STYLE_ADDITIVE };

static inline TnMat4 drawn_matrix(const TnInstance *self, TnEntity entity) {
    TnMat4 matrix;
    tn_scene_drawn_matrices(self->scene, &entity, TN_GET(self->world, entity, TnTransform3),
                            TN_GET(self->world, entity, TnParent), 1, &matrix);
    return matrix;
}

static inline TnEntity parent_of(const TnInstance *self, TnEntity entity) {
    const TnParent *parent = TN_GET(self->world, entity, TnParent);
    return parent ? parent->entity : (TnEntity){0};
}

/* Whether the entity or one above it has the component. */
static inline bool lineage_has(const TnInstance *self, TnEntity entity, TnTypeId type) {
    for (uint32_t links = 0; entity.id && links < MOST_LINKS; links++) {
        if (tn_has(self->world, entity, type)) {
            return true;
        }
        entity = parent_of(self, entity);
    }
    return false;
}

static inline TnVec3 moved(TnVec3 point, TnVec3 way, float distance) {
    return tn_vec3_add(point, tn_vec3_scale(way, distance));
}

/* meshes.c */
TnResult meshes_add_built_in(TnInstance *self, TnError *error);
void meshes_release_built_in(TnInstance *self);

/* animators.c */
/* What a name in an animator stands for: one clip, the two of a blend, or none. */
typedef struct Motion3 {
    const RigClip *clips[2];
    float share;  /* of the second */
    float length; /* of the animator's `time`: the clip's seconds, or 1 for a blend */
} Motion3;
Motion3 animators_motion(const TnInstance *self, const TnWorld *world, const Rig *rig,
                         const TnAnimator *animator, TnName playing);
/* The name that an animator plays, or is about to. */
TnName animators_wanted(const TnInstance *self, const TnWorld *world, const Rig *rig,
                        const TnAnimator *animator, bool is_layer);
/* Moves a time on by so many seconds, and keeps it within the motion. */
float animators_time_after(const Motion3 *motion, float time, float seconds, bool once);
void animators_check(TnInstance *self);
TnResult animators_setup(TnInstance *self, TnError *error);

/* poses.c. Sets the frame's `pose` for an entity, which may be null. False if memory ran out. */
bool poses_evaluate(TnInstance *self, const Rig *rig, TnEntity entity);
/* Warns once, with a suggestion, and gives NO_NODE if the rig has none of that name. */
uint32_t poses_find_node(TnInstance *self, const Rig *rig, TnAsset file, TnName name);
void poses_free(Pose *pose);

/* sockets.c */
void sockets_place(TnInstance *self);

/* camera_rigs.c */
void rigs_follow_mouse(TnInstance *self);
void rigs_move(TnInstance *self, float seconds);
/* The entity that a camera's rig is on, or null. */
TnEntity rigs_target(const TnInstance *self, TnEntity camera);

/* views.c */
void views3_place(TnInstance *self);
/* The camera on the screen that a point of it belongs to, or null. */
const View3 *views3_under(const TnInstance *self, TnVec2 on_screen);
/* `at` is from -1 to 1 across the view, with y up. */
TnRay views3_ray_at(const View3 *view, TnVec2 at);
bool views3_ray(TnInstance *self, TnVec2 on_screen, TnRay *ray);
bool views3_project(TnInstance *self, const TnVec3 *point, TnVec2 *on_screen);
/* From the world to clip space, by a view's eye, axes, `half` and planes. */
TnMat4 views3_camera(const View3 *view);

/* solids.c */
/* Forgets the last frame's, if that has not happened yet. */
void solids_open(TnInstance *self);
/* `coat` may be null. `solid` gets its surface here. */
void solids_add(TnInstance *self, Solid solid, Surface surface, const Coat *coat);
/* A number for a Surface's `paint`, or 0 if there is no room for it. */
uint32_t solids_paint(TnInstance *self, Paint paint);
void solids_finish(TnInstance *self);
void solids_free(Models *models);

static inline Coat plain_coat(void) {
    return (Coat){.is = {.size = sizeof(TnRenderSurface), .finish = tn_plain_finish()}};
}

/* models.c */
void models_gather(TnInstance *self);
void models_draw_one(TnInstance *self, const TnModel *model, const TnMat4 *transform);
uint32_t models_style(const TnModel *model, TnColor color);

/* billboards.c */
/* How a sprite stands in the world. Its own numbers are about `center`, with y down. */
typedef struct Standing {
    TnVec3 center;
    TnAsset image;
    uint32_t style;
    Facing facing;
    TnEntity entity; /* null for what the pen or an emitter draws */
} Standing;
void billboards_add(TnInstance *self, const Standing *standing, const TnRenderSprite *sprite);
void billboards_add_entity(TnInstance *self, TnEntity entity, const TnBillboard *billboard,
                           const StagedSprite *staged);
void billboards_draw_one(TnInstance *self, const TnModel *model, const TnVec3 *center, TnVec2 size);

/* overheads.c */
/* Where on the screen an entity's `overhead` is. False if it is behind the camera. */
bool overheads_point(TnInstance *self, TnEntity entity, const TnOverhead *overhead, TnVec2 *point);
void overheads_draw_bars(TnInstance *self);

/* picking.c. `ignored` may be null. */
bool picking_find(TnInstance *self, const TnRay *ray, TnEntity ignored, bool only_simulated,
                  TnPicked *picked);

/* pointer_rays.c */
TnResult pointer_rays_setup(TnInstance *self, TnError *error);

/* batches.c. Each sorts what a camera sees into runs. */
Runs batches_of_view(TnInstance *self, const View3 *view);
Runs batches_of_casters(TnInstance *self, const View3 *view, const TnMat4 *to_clip);
/* Its transform, which for a billboard depends on the view. */
TnMat4 batches_transform(const View3 *view, const Solid *solid);
bool batches_casts(const Models *models, const Solid *solid);

/* shadow_maps.c */
void shadow_maps_plan(TnInstance *self, View3 *view);

/* lighting.c */
void lighting_choose(TnInstance *self);

/* sky.c. False if the view has none. */
bool sky_batch(TnInstance *self, View3 *view, TnRenderBatch *batch);
void sky_release(TnInstance *self);

/* compose.c */
/* The views that must be drawn before a camera's own. It returns the sheet of its shadows, or 0. */
uint32_t solid_compose_before(TnInstance *self, View3 *view);
void solid_compose(TnInstance *self, View3 *from, Area area);

/* setup.c */
TnResult solid_setup(TnInstance *self, TnError *error);
/* Moves sockets and cameras. `seconds` have passed since the last time. */
void solid_place(TnInstance *self, float seconds);
void solid_draw(TnInstance *self);
void solid_check(TnInstance *self);

/* mistakes.c */
void solid_warn_of_mistakes(TnInstance *self);

#endif
