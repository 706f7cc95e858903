/* The gameplay plugin's instance. It has two halves that share only their slots. */
#ifndef GAMEPLAY_H
#define GAMEPLAY_H

#include "states.h"

struct TnInstance {
    States states;
};

#endif
