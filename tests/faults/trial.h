/* One run of a scenario with one fault, in a process of its own. */
#ifndef TRIAL_H
#define TRIAL_H

#include "fault.h"
#include "scenarios.h"
#include "usage.h"

typedef struct Outcome {
    uint32_t chances; /* for a fault of the kind that was armed */
    uint64_t world, picture;
    Usage left; /* once the engine is gone */
} Outcome;

typedef struct Trial {
    const Scenario *scenario;
    TnTest *running; /* what each trial is forked from; null for start-up */
    FaultKind kind;
    uint32_t at;          /* 0 for no fault */
    bool skips_the_act;   /* to learn what "nothing changed" looks like */
    Outcome done, undone; /* with no fault */
    Chance *census;       /* shared memory, which a trial with no fault fills */
} Trial;

/* False if it crashed, hung, leaked or ended wrongly, which it prints as TAP comments. */
bool trial_run(const Trial *trial, Outcome *outcome);

#endif
