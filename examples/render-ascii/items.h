/* Turning the items of a batch into triangles. */
#ifndef ASCII_ITEMS_H
#define ASCII_ITEMS_H

#include "canvas.h"

/* The brush's view has its viewport and its 2D camera filled in. With `whole`, sprites show all of
 * the texture. */
void draw_sprites(Canvas *canvas, Brush brush, bool whole);
void draw_triangles(Canvas *canvas, Brush brush);
void draw_meshes(Canvas *canvas, Brush brush, const TnMesh *mesh);

#endif
