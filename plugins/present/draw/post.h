/* Post-processing: a picture is drawn on a scratch sheet, and reaches its place through shaders. */
#ifndef DRAW_POST_H
#define DRAW_POST_H

#include "frame.h"

enum { MOST_PASSES = 32 };

/* The passes for one picture. */
typedef struct Filter {
    uint32_t materials[MOST_PASSES];
    uint32_t count;
    float scale; /* pixels to a logical unit */
} Filter;

/* The passes of a camera's entity, which may be null. */
Filter post_of_camera(TnInstance *self, TnEntity camera, float scale);
/* The passes of the entities with no camera that have this target; null means the whole world. */
Filter post_of_picture(TnInstance *self, TnAsset target, float scale);
/* Puts tenon/antialias before the other passes. */
void post_antialias(TnInstance *self, Filter *filter);

/* Returns where to draw a picture that is to end up in `area`. With no passes, that is `area`. */
Area post_begin(TnInstance *self, const Filter *filter, Area area);
/* `drawn` is what post_begin returned. */
void post_end(TnInstance *self, const Filter *filter, Area drawn, Area area);

#endif
