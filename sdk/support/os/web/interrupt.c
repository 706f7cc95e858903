/* A page gets no Ctrl-C. */
#include "os/process.h"

void os_catch_interrupts(void) {
}

bool os_interrupted(void) {
    return false;
}
