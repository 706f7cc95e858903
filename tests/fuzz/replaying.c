/* Plays a recording on an engine that already runs, by driving the replay plugin's own player. */
#include "fuzz.h"
#include "replay.h"

#include <tenon/config.h>

/* These explain a divergence, and read every plugin's file to do so. A whole run reaches the real
 * ones. */

TnResult note_settings(TnInstance *self, TnError *error) {
    (void)self;
    (void)error;
    return TN_OK;
}

void name_what_differs(TnInstance *self) {
    (void)self;
}

void explain_divergence(TnInstance *self) {
    (void)self;
}

/* The plugin reads the key only as it starts, so it stays out of the way. A change of config takes
 * a frame. */
static TnTest *game_naming(const char *config, const char *path) {
    TnTest *test = game_kept(config);
    if (strcmp(tn_config_text(test->host, "replay"), path) == 0) {
        return test;
    }
    require(tn_config_set(test->host, "replay", path, 0, &test->error) == TN_OK && game_step(test),
            test, "a recording can be named");
    return game_kept(config);
}

bool replay_on_kept_game(const char *config, const char *path, uint32_t most_ticks) {
    TnTest *test = game_naming(config, path);
    TnInstance self = {test->host, tn_test_lookup(test, TN_FILES), test->ecs,
                       tn_test_lookup(test, TN_REFLECT),
                       .snapshot = tn_test_lookup(test, TN_SNAPSHOT)};
    TnError error = {0};
    bool plays = player_open(&self, &error) == TN_OK && player_check(&self, &error) == TN_OK;
    for (uint32_t tick = 0; plays && self.player.ticks_left && tick < most_ticks; tick++) {
        plays = player_feed(&self, &error) == TN_OK;
        /* Recorded input may close the window, which ends the run and is no refusal. */
        if (plays && !game_step(test)) {
            break;
        }
        plays = plays && player_check(&self, &error) == TN_OK;
    }
    require(plays || *error.message, test, "a refusal says why");
    player_free(&self);
    return plays && !test->errors;
}
