/* Images, meshes and matrices for scenes. */
#ifndef PROPS_H
#define PROPS_H

#include "stage.h"

enum { DISC_SIDE = 32 };

/* The colour that a letter stands for in `prop_image` and in an exact scene's picture. */
TnColor color_of_letter(char letter);

/* `letters` holds the rows one after the other. */
TnAsset prop_image(Stage *stage, uint32_t width, const char *letters);

/* A white disc, opaque to radius 12 and fading out at 16. */
void fill_disc(TnColor pixels[DISC_SIDE * DISC_SIDE]);
TnAsset prop_disc(Stage *stage);

/* Opaque squares on a gradient, different at every corner. */
TnAsset prop_tiles(Stage *stage, uint32_t width, uint32_t height, uint32_t square);

/* From -1 to 1 in x and y, facing +z, with the image `repeats` times across it. */
TnMesh *make_square(const Stage *stage, float repeats);
TnAsset prop_square(Stage *stage, float repeats);

/* Of radius 1, with 2 * rings * sectors triangles. */
TnMesh *make_sphere(const Stage *stage, uint32_t rings, uint32_t sectors);
TnAsset prop_sphere(Stage *stage, uint32_t rings, uint32_t sectors);

/* Takes a mesh of `make_square` or `make_sphere`, and returns one whose extras are white. */
TnMesh *with_extras(Stage *stage, TnMesh *plain);

/* Scales, tips about x, turns about y, and moves. */
TnMat4 placed(TnVec3 position, TnVec3 scale, float tip, float turn);

/* Cameras at `eye` that are tipped down by `tip` from looking along -z. */
TnMat4 perspective_from(TnVec3 eye, float tip, float aspect, float near, float far);
TnMat4 orthographic_from(TnVec3 eye, float tip, TnVec2 half_size, float far);

#endif
