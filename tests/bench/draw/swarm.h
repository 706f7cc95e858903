/* The moving sprites that every contestant draws. */
#ifndef SWARM_H
#define SWARM_H

#include "../bench.h"

#include <tenon/math.h>

enum { WIDTH = 1280, HEIGHT = 720, SIDE = 32, TIMED_FRAMES = 8 };

typedef struct Swarm {
    uint32_t count;
    TnVec2 *positions; /* in frame 0; each frame they are one pixel further right */
    TnColor *tints;
    TnColor disc[SIDE * SIDE];
    TnColor *picture; /* Tenon's last frame, for the peer to check its own against */
} Swarm;

static inline TnVec2 swarm_position(const Swarm *swarm, uint32_t index, int frame) {
    return tn_vec2(swarm->positions[index].x + (float)frame, swarm->positions[index].y);
}

/* Checks a frame against Tenon's: the mean difference is under 2 in 255. */
static inline void swarm_check(const Swarm *swarm, const TnColor *pixels) {
    long difference = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const TnColor *ours = &swarm->picture[i];
        difference +=
            abs(pixels[i].r - ours->r) + abs(pixels[i].g - ours->g) + abs(pixels[i].b - ours->b);
    }
    bench_check(difference < 2L * 3 * WIDTH * HEIGHT, "the pictures differ");
}

/* Its `run` is null if SDL is not installed, or cannot start. */
Contestant sdl_open(const Swarm *swarm);
void sdl_close(Contestant contestant);

#endif
