/* Every check of one backend, each printed as a line of TAP. */
#ifndef CHECKS_H
#define CHECKS_H

#include "stage.h"

typedef struct Suite {
    Stage *stage;
    Stage *reference; /* the software renderer's */
    const char *name;
    const char *folder;  /* for pictures */
    bool keeps_pictures; /* of the scenes that pass too */
    bool makes_pixels;
    bool has_shaders; /* the caller sets it if they are baked, and need no compiler */
    uint32_t count, failures;
} Suite;

void check_backend(Suite *suite);

#endif
