/* What setup makes of the frame's items, and what tiles paint: shapes in the frame's pixels, cut to
 * their scissor. Each record begins with a Shape, and they lie packed in their chunk. */
#ifndef SOFTWARE_SHAPE_H
#define SOFTWARE_SHAPE_H

#include "invariant.h"
#include "render_frame.h"

enum { SUBPIXELS = 256, ONE_TEXEL = 1 << 16, SHAPE_UNIT = 16 /* bytes */ };

/* Moves a sample that falls on the border of two texels clear of it. */
#define NEAREST_BIAS (1.0F / 512)

enum {
    SHAPE_FILL,    /* an upright rectangle of one colour: just the Shape */
    SHAPE_SPECK,   /* a Speck */
    SHAPE_BOX,     /* a Box */
    SHAPE_POLYGON, /* a Polygon */
    SHAPE_FACE,    /* a Face */
    SHAPE_CASTER,  /* a Caster */
    SHAPE_PATCH    /* a Patch */
};

enum {
    SHAPE_NEAREST = 1,
    SHAPE_SHADED = 2,      /* it has `colors`, which take the place of the shape's colour */
    SHAPE_SOLID = 4,       /* it hides all that is behind its bounds */
    SHAPE_ONE_TO_ONE = 8,  /* the box takes the next texel at each pixel */
    SHAPE_MULTIPLIES = 16, /* the polygon multiplies what is behind it */
    SHAPE_BACK = 32        /* the face is seen from behind */
};

/* `right` and `bottom` are just outside. */
typedef struct Bounds {
    int16_t left, top, right, bottom;
} Bounds;

typedef struct Shape {
    _Alignas(SHAPE_UNIT) Bounds bounds;
    uint8_t kind;
    uint8_t flags;
    uint16_t units; /* the size of the whole record */
    /* Premultiplied. An additive 2D shape has an alpha of 0, so one blend serves both modes. A
     * patch keeps its alpha for the shader. */
    TnColor color;
} Shape;

/* A box of at most 2 by 2 pixels, such as a particle, with its texels already fetched. */
typedef struct Speck {
    Shape shape;
    TnColor texels[2][2]; /* zero outside the bounds */
} Speck;

/* One axis of a box: the position in the source at its first pixel, and the step to the next, both
 * in 16.16. A position is never negative, and may lie just past the last texel. */
typedef struct Walk {
    int32_t at, step;
} Walk;

/* An upright rectangle in which each pixel takes one texel. */
typedef struct Box {
    Shape shape;
    const TnColor *texels; /* the source's top left */
    int32_t stride;
    uint16_t last_column, last_row;
    Walk u, v;
} Box;

/* A value at some origin, and its change for each pixel to the right and down. */
typedef struct Plane {
    float at, across, down;
} Plane;

/* A turned or filtered sprite, or a 2D triangle. The planes' origin is the first corner. */
typedef struct Polygon {
    Shape shape;
    TnVec2 corners[4];     /* snapped, and clockwise; a triangle repeats its last */
    const TnColor *texels; /* the source's top left; null for white */
    int32_t stride;
    TnVec2 last_texel;
    Plane u, v;      /* in texels; when filtering, whole numbers are their centres */
    Plane colors[4]; /* absent unless SHAPE_SHADED */
} Polygon;

typedef float Four __attribute__((vector_size(16)));

/* A sprite or 2D triangle that a shader colours. The planes' origin is the first corner. */
typedef struct Patch {
    Shape shape;
    TnVec2 corners[4]; /* as a polygon's */
    Four source;       /* the least uv, and then the greatest */
    const struct Draw *draw;
    Plane uv[2];
    Plane colors[4]; /* absent unless SHAPE_SHADED */
} Patch;

/* The values that vary across a face: the world position and u, then the normal and v. */
typedef struct Surface {
    Four place, normal;
} Surface;

/* A triangle of a mesh. The planes' origin is the first corner. */
typedef struct Face {
    Shape shape;
    TnVec2 corners[3]; /* snapped, and clockwise */
    const struct Draw *draw;
    Surface at, across, down; /* the planes of each value over w */
    Plane inverse_w;
    Plane depth;
    /* Planes like the first, of a surface's colour in `place` and its second uv in `normal`. They
     * are absent unless the draw `has_extras`. */
    Surface extra_at, extra_across, extra_down;
} Face;

/* A triangle that only leaves its depth in a shadow map. */
typedef struct Caster {
    Shape shape;
    TnVec2 corners[3];
    Plane depth;
} Caster;

static inline int32_t least_of(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t most_of(int32_t a, int32_t b) {
    return a > b ? a : b;
}

#endif
