/* Renderers drawing the same moving scene in turn. A frame is cleared, submitted and finished, and
 * not presented. Each peer's picture is checked against Tenon's. */
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include "props.h"

enum { FRAME_WIDTH = 1280, FRAME_HEIGHT = 720, MOST_RACERS = 4 };

#define BACKGROUND tn_color(0x182028ff)

typedef enum { SPRITES, TRANSLUCENT, ROTATED, TINY, MESHES, EFFECT, SHADOWS } Scenery;

typedef struct Workload {
    Scenery scenery;
    uint32_t count;
    TnRenderSprite *sprites; /* discs. All but ROTATED ones lie on whole pixels */
    TnRenderInstance *instances;
    float seconds;
} Workload;

/* All zero but its name for a peer that is not installed. */
typedef struct Racer {
    const char *name;
    /* Returns the racer's state, or null if this machine cannot run it. */
    void *(*open)(const Workload *workload, const char *option);
    void (*draw)(void *state, const Workload *workload);
    void (*read)(void *state, TnColor *pixels);
    void (*close)(void *state);
    const char *option;
} Racer;

/* Prints a row, if the command line asks for it. The list begins with Tenon. */
void race(int argc, char **argv, const char *row, Scenery scenery, const Racer racers[MOST_RACERS]);

Racer tenon_racer(const char *name, const char *renderer);
Racer pixman_racer(void);
/* `driver` is one of SDL's render drivers. */
Racer sdl_racer(const char *name, const char *driver);

#endif
