/* The one fault of a trial. It is process-wide, as the allocator is. */
#ifndef FAULT_H
#define FAULT_H

#include <stdbool.h>
#include <stdint.h>

typedef enum FaultKind {
    FAULT_ALLOCATION, /* one allocation fails */
    FAULT_EXHAUSTION, /* it and all that follow fail */
    FAULT_CALLBACK,   /* one plugin's `setup` or `start` fails */
    FAULT_KINDS
} FaultKind;

enum { MOST_CHANCES = 1 << 16, FRAMES_OF_A_PLACE = 8 };

/* A moment at which a fault could strike. */
typedef struct Chance {
    uint64_t place; /* a hash of the innermost frames of its stack */
    bool is_direct; /* Tenon's own code asked, and not a library on its behalf */
} Chance;

const char *fault_name(FaultKind kind);

/* Counts the chances for a fault of this kind, and takes number `at`; 0 takes none. */
void fault_arm(FaultKind kind, uint32_t at);

/* From now on, each chance is described in an array of MOST_CHANCES. */
void fault_take_census(Chance *into);

typedef enum Flaw {
    FLAW_DEGRADES = 1, /* HarfBuzz and FreeType go on without a table or hints, and do not say so */
    FLAW_LEAKS_MEMORY =
        2, /* that which the failed call took; the search for leaks passes over it */
    FLAW_LEAKS_A_DESCRIPTOR = 4
} Flaw;

/* Whether the first allocation that failed was inside code of a library that has this flaw. */
bool fault_struck(Flaw flaw);

/* Returns the chances that there were. */
uint32_t fault_disarm(void);

/* Counts a chance to fail a callback, and says whether to take it. */
bool fault_strikes_callback(void);

/* Prints the stack at which the fault struck, if there is a sanitizer to name its frames. */
void fault_print_place(void);

#endif
