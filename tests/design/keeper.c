/* A game with data of its own, which logs each callback and the count that it finds there. */
#include <stdlib.h>
#include <tenon/game.h>

typedef struct Kept {
    int calls;
    void *owned;
} Kept;

static void note(TnGame *game, const char *callback) {
    Kept *kept = game->data;
    tn_log(game->host, TN_LOG_INFO, "%d %s %d", EDITION, callback, ++kept->calls);
}

static TnResult init(TnGame *game, TnError *error) {
    note(game, "init");
    if (tn_config_bool(game->host, "settings.keeper.fail")) {
        return tn_fail(error, TN_FAILED, "as asked");
    }
    ((Kept *)game->data)->owned = malloc(1);
    return TN_OK;
}

static void dispose(TnGame *game) {
    note(game, "dispose");
    free(((Kept *)game->data)->owned);
}

static void start(TnGame *game, const TnWorld *world) {
    note(game, "start");
    TN_SPAWN(world, TN_VALUE(TnInState, tn_name(game->host, tn_states_at(game->states, 0))));
}

static void stop(TnGame *game, const TnWorld *world) {
    note(game, "stop");
    (void)world;
}

static void setup(TnGame *game) {
    TN_STATE(game, "play", .start = start, .stop = stop);
    TN_STATE(game, "menu", .start = start, .stop = stop, .flags = TN_STATE_PAUSES_GAME);
    if (EDITION == 3) {
        TN_STATE(game, "menu");
    }
}

TN_GAME("keeper", .setup = setup, .data_size = sizeof(Kept), .init = init, .dispose = dispose);
