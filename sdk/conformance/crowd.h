/* Skinned figures that sway on a floor, under physical lighting and a sun with one shadow map. */
#ifndef CROWD_H
#define CROWD_H

#include "props.h"

enum { CROWD_MOST = 100, CROWD_JOINTS = 16 };

/* What the frame points to, so it must last until that is drawn. */
typedef struct Crowd {
    uint32_t count;
    TnMat4 joints[CROWD_MOST][CROWD_JOINTS];
    TnRenderSurface surfaces[CROWD_MOST];
    TnRenderLamp lamps[2];
    TnRenderShadow shadow;
    TnRenderLighting lighting;
} Crowd;

/* Adds the views of `count` figures, of 2,000 triangles each, to a frame that has just begun. */
void crowd_stage(Stage *stage, Crowd *crowd, uint32_t count, int32_t map_side);
void crowd_pose(Crowd *crowd, float seconds);

#endif
