/* What is under way when a fault strikes. */
#ifndef SCENARIOS_H
#define SCENARIOS_H

#include <tenon/testing.h>

typedef struct Scenario {
    const char *name;
    const char *needs;   /* a plugin that a build may lack, or null */
    const char *config;  /* laid over the game's */
    const char *game;    /* null for the one in game/ */
    const char *plugins; /* beside those of the one in game/, or in their place */
    /* With a null `act`, the fault strikes start-up. Otherwise the game runs for a while first, and
     * `prepare` is called if there is one. An `act` that fails must have changed nothing. */
    void (*prepare)(TnTest *test);
    TnResult (*act)(TnTest *test);
    bool thorough; /* each of Tenon's own allocations fails, and not just one for each place */
    bool strikes_the_end; /* the fault stays armed while the engine is destroyed */
    bool shows_times;     /* so no two pictures are the same */
} Scenario;

extern const Scenario scenarios[];
extern const uint32_t scenario_count;

/* Wraps the plugins, and makes the files that scenarios read, in the working folder. */
void scenarios_set_up(void);

/* Returns a test even if start-up fails. */
TnTest *scenario_start(const Scenario *scenario);

#endif
