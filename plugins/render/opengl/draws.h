/* Playing a pass's draws on a canvas, whose row 0 is the picture's top. That is upside down by
 * OpenGL's custom, and gives it the fill rule, the row order and the gl_FragCoord of the other
 * renderers. */
#ifndef OPENGL_DRAWS_H
#define OPENGL_DRAWS_H

#include "canvas.h"
#include "programs.h"

typedef struct Shape {
    GLuint vertices, extras, indices;
} Shape;

/* Its objects go with the context. */
typedef struct Painter {
    const Functions *gl;
    Programs programs;
    GLuint samplers[GPU_SAMPLERS];
    GLuint stream;
} Painter;

TnResult painter_open(Painter *painter, const Functions *gl, TnError *error);

/* A draw's `image` is the name of a texture, its `shape` is a Shape, and its material's `shader` is
 * the name of a program. */
TnResult painter_draw(Painter *painter, const Canvas *canvas, const GpuPass *pass, TnError *error);

#endif
