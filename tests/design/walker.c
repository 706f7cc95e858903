/* A game in three editions: as it was, with changed structs, and with a mistake as well. */
#include "walker.h"

#include <tenon/game.h>

#if EDITION == 1
#define EDITED(name) Old##name
#define STRIDE(walker) 1
#else
#define EDITED(name) New##name
#define STRIDE(walker) (walker).stride
#endif

static void spawn(TnGame *game, const TnBatch *batch) {
    for (int i = 0; i < 100; i++) {
        TN_SPAWN(batch->world, TN_VALUE(EDITED(Walker), .steps = i));
    }
    (void)game;
}

static void listen(TnGame *game, const TnBatch *batch) {
    uint32_t count;
    const EDITED(Step) *steps = TN_MESSAGES(batch->world, EDITED(Step), &count);
    for (uint32_t i = 0; i < count; i++) {
        TN_WRITES(batch, EDITED(Log))->heard += steps[i].loudness;
    }
    (void)game;
}

static void walk(TnGame *game, const TnBatch *batch) {
    EDITED(Walker) *walker = TN_WRITES(batch, EDITED(Walker));
    for (uint32_t i = 0; i < batch->count; i++) {
        walker[i].steps += STRIDE(walker[i]);
    }
    TN_SEND(batch->world, EDITED(Step), .loudness = 1);
    (void)game;
}

typedef struct {
    int32_t value;
} Extra;
TN_RESOURCE(Extra, "walker.extra", TN_FIELD(Extra, value));

static void setup(TnGame *game) {
    TN_SYSTEM(game, "walker.spawn", .run = spawn, .stage = TN_STAGE_STARTUP);
    TN_SYSTEM(game, "walker.before", .run = listen,
              TN_TERMS(TN_READ(EDITED(Step)), TN_WRITE(EDITED(Log))));
    TN_SYSTEM(game, "walker.walk", .run = walk,
              TN_TERMS(TN_WRITE(EDITED(Walker)), TN_WRITE(EDITED(Step))));
    TN_SYSTEM(game, "walker.after", .run = listen,
              TN_TERMS(TN_READ(EDITED(Step)), TN_WRITE(EDITED(Log))));
    if (EDITION == 3) {
        TN_SYSTEM(game, "walker.extra", .run = listen, .after = "nobody", TN_TERMS(TN_READ(Extra)));
    }
}

TN_GAME("walker", .setup = setup);
