/* What a mesh asset holds, and how a surface looks. Space is right-handed, with y up and -z
 * forward, and the front of a triangle winds counter-clockwise. */
#ifndef TENON_MESH_H
#define TENON_MESH_H

#include <tenon/math.h>

/* The asset type. Its data is a TnMesh. */
#define TN_MESH "tenon.mesh"

/* With none, a surface is filtered smoothly. Sprites and triangles are blended by their alpha, and
 * a mesh is opaque, lit and seen from the front alone. */
enum {
    TN_STYLE_NEAREST = 1,  /* the nearest texel of the full-size image */
    TN_STYLE_ADDITIVE = 2, /* adds to what is behind; makes a mesh translucent too */
    /* For meshes alone: */
    TN_STYLE_TRANSLUCENT = 4, /* blended by its alpha; tests depth, and does not write it */
    TN_STYLE_CUTOUT = 8,      /* absent where its alpha is under a half, and solid elsewhere */
    TN_STYLE_UNLIT = 16,
    TN_STYLE_TWO_SIDED = 32 /* a mirroring transform needs this too */
};

/* These three never grow. */

typedef struct TnMaterial {
    TnAsset image; /* null for plain white. It repeats, and is mipmapped */
    TnColor color; /* multiplies the image */
    uint32_t style;
} TnMaterial;

typedef struct TnMeshVertex {
    TnVec3 position;
    TnVec3 normal;
    TnVec2 uv; /* (0, 0) is the image's top left */
} TnMeshVertex;

/* A run of triangles with one material. */
typedef struct TnMeshPart {
    uint32_t first_index, index_count;
    TnMaterial material;
} TnMeshPart;

typedef struct TnMesh {
    uint32_t size;
    uint32_t vertex_count;
    uint32_t index_count; /* three for each triangle; one that is out of range is left out */
    uint32_t part_count;  /* with none, the whole mesh is one white part */
    const TnMeshVertex *vertices;
    const uint32_t *indices;
    const TnMeshPart *parts;
} TnMesh;

#endif
