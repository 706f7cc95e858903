/* A game that logs one name from the environment, and gives another to its system. */
#include <stdlib.h>
#include <tenon/game.h>

static void idle(TnGame *game, const TnBatch *batch) {
    (void)game, (void)batch;
}

static void setup(TnGame *game) {
    TN_SYSTEM(game, getenv("ODD_SYSTEM"), .run = idle);
    tn_log(game->host, TN_LOG_INFO, "named %s", getenv("ODD_NAME"));
}

TN_GAME("odd", .setup = setup);
