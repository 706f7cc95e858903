/* A grid of samples that is stretched over the frame, and the one thing that it can draw: a
 * triangle. It follows docs/backends.md in the plainest way, with no thought for speed. */
#ifndef ASCII_CANVAS_H
#define ASCII_CANVAS_H

#include "texture.h"

#include <tenon/render.h>

typedef struct Sample {
    Rgba color;
    double depth;
} Sample;

typedef struct Canvas {
    int width, height;
    double step_x, step_y; /* pixels from one sample to the next */
    Sample *samples;
} Canvas;

/* Samples, from `left` and `top` up to `right` and `bottom`. */
typedef struct Window {
    int left, top, right, bottom;
} Window;

/* What varies across a triangle. */
enum { U, V, COLOR, POSITION = COLOR + 4, NORMAL = POSITION + 3, VALUES = NORMAL + 3 };

typedef struct Corner {
    double x, y, z, w; /* x / w and y / w are the frame's pixels */
    double values[VALUES];
} Corner;

typedef struct Brush {
    const TnRenderView *view;
    const TnRenderBatch *batch;
    const Texture *texture;
    TnPixelRect source; /* in 2D */
    Window window;
} Brush;

/* The part of `window` that lies in a rectangle of pixels. */
Window canvas_cut(const Canvas *canvas, Window window, double left, double top, double right,
                  double bottom);

void canvas_triangle(Canvas *canvas, const Brush *brush, const Corner corners[3]);

#endif
