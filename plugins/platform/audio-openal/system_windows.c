/* On Windows, OpenAL prints nothing unasked and names the default device itself. */
#include "backend.h"

void run_quietly(TnInstance *self, void (*work)(TnInstance *self)) {
    work(self);
}

bool output_from_pulse(Output *output) {
    (void)output;
    return false;
}
