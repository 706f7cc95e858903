/* What the 3D cameras see in one frame. */
#ifndef DRAW_SOLID_MODELS_H
#define DRAW_SOLID_MODELS_H

#include "../views.h"
#include "map.h"

#include <tenon/model.h>
#include <tenon/scene.h>

/* Some of the frame's `runs`. */
typedef struct Runs {
    uint32_t first, count;
} Runs;

/* A light of the world, with its companions. */
typedef struct Lamp3 {
    TnRenderLight light;
    TnRenderLamp lamp;
    TnShadows shadows; /* all zero for none */
} Lamp3;

typedef struct View3 {
    TnPixelRect viewport;
    TnColor clear;
    TnEntity entity;
    TnAsset target; /* as in a View */
    TnMat4 to_clip;
    TnVec3 eye, forward, right, up;
    TnVec2 half;  /* of its size, one unit before the eye, or anywhere if it is flat */
    bool is_flat; /* it has no perspective */
    float near_plane, far_plane;
    TnEntity unseen; /* a first person does not see their own model */
    Runs runs;
    TnRenderInstance sky;
    TnRenderSurface sky_surface;

    bool has_environment;
    TnEnvironment environment;
    uint32_t light_count;
    TnRenderLight lights[TN_MAX_LIGHTS];
    TnRenderLamp lamps[TN_MAX_LIGHTS];
    TnShadows wanted_shadows[TN_MAX_LIGHTS];
    TnRenderLighting lighting; /* its size is 0 if the view needs none */
    TnRenderShadow shadows[TN_MAX_SHADOWS];
    Runs casters[TN_MAX_SHADOWS];
    int32_t shadows_width, shadows_height; /* of the sheet that holds them */
} View3;

/* What instances must share to be one batch. */
typedef struct Surface {
    TnAsset mesh, image;
    uint32_t first_index, index_count;
    uint32_t style;
    uint32_t coat;  /* its index + 1, or 0 */
    uint32_t paint; /* likewise; it is shown in place of the image */
} Surface;

/* A renderer's surface. It points at its joints and vertices once those have stopped growing. */
typedef struct Coat {
    TnRenderSurface is;
    uint32_t first_joint, first_vertex;
    bool is_vital; /* it matters without physical lighting too */
} Coat;

/* A model's image and colour as a shader has changed them. */
typedef struct Paint {
    TnAsset image;
    TnColor color;
    uint32_t material, style;
    uint32_t sheet; /* 0 until it is drawn */
} Paint;

typedef enum Facing { FACES_ITS_OWN_WAY, FACES_THE_VIEW, FACES_UPRIGHT } Facing;

/* One part of one entity's mesh. A billboard's transform is about its `center`, with y towards the
 * camera and z down. */
typedef struct Solid {
    TnRenderInstance instance;
    uint32_t surface;
    TnVec3 center; /* of the sphere around it */
    float radius;
    Facing facing;
    TnEntity entity; /* null unless it can be picked */
} Solid;

typedef struct MeshRun {
    uint32_t surface, first, count;
} MeshRun;

typedef struct MeshBounds {
    uint64_t generation;
    TnVec3 center;
    float radius;
} MeshBounds;

/* A value for each node and each morph weight of a rig. */
typedef struct Posture {
    ARRAY(TnTransform3) nodes;
    ARRAY(float) weights;
} Posture;

/* The model that was posed last, and room to work on it. */
typedef struct Pose {
    Posture now, from, to, second;
    ARRAY(TnMat4) matrices; /* from each node to the model */
    ARRAY(bool) masked;
} Pose;

/* The mouse as this frame's events leave it. */
typedef struct Mouse {
    TnVec2 position, way;
    float wheel;
    bool is_known, is_dragged, is_captured, was_captured;
    bool pressed;       /* any button, key or finger, in this frame */
    uint64_t aimed_for; /* the last tick that a ray was posted for */
} Mouse;

/* The frame's arrays are kept until the next frame adds to them, for picking. */
typedef struct Models {
    View3 views[MOST_CAMERAS];
    uint32_t view_count;
    ARRAY(Lamp3) lights;
    ARRAY(Surface) surfaces;
    Map surface_places; /* a surface's hash to its index + 1 */
    ARRAY(Coat) coats;
    ARRAY(Paint) paints;
    ARRAY(TnMat4) joints;
    ARRAY(TnMeshVertex) vertices;
    ARRAY(MeshBounds) bounds;
    Map bounds_places; /* a mesh to its index + 1 */
    ARRAY(Solid) solids;
    ARRAY(TnRenderInstance) instances;
    ARRAY(MeshRun) runs;
    bool is_finished;
    Pose pose;
    Mouse mouse;
    TnAsset skies[MOST_CAMERAS]; /* the image of each view's, once it has had one */
} Models;

#endif
