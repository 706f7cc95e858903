/* The flow of the game. The menus' buttons, in ui.yaml, make the other transitions.
 *
 *     loading -> main -> paused, game_over or victory (each pushed over main) -> title -> main
 */
#include "arena.h"

/* The last blow is seen out before a menu covers it. */
#define ENDING_SECONDS 1.2F

/* The button "Play again" posts this. It is in `net.messages`, so any player may press it. */
typedef struct {
    uint32_t player;
} Again;
TN_MESSAGE(Again, "arena.again", TN_FIELD(Again, player));

Levels the_levels(const TnWorld *world) {
    Levels levels = {0};
    TN_EACH(batch, world, TN_READ(Levels)) {
        levels = TN_READS(batch, Levels)[0];
    }
    return levels;
}

static void loading_tick(TnGame *game, const TnWorld *world) {
    const TnLoading *loading = TN_GET_RESOURCE(world, TnLoading);
    if (!loading || loading->finished == loading->requested) {
        tn_state_switch(game, world, "main");
    }
}

static void main_start(TnGame *game, const TnWorld *world) {
    Levels levels = the_levels(world);
    bool horde = tn_config_int(game->host, "settings.arena.horde") > 0;
    *TN_GET_RESOURCE_MUT(world, Match) = (Match){
        .wave = 1, .last_wave = (uint32_t)tn_config_int(game->host, "settings.arena.waves")};
    spawn_prefab(game, world, horde ? levels.horde : levels.match, tn_vec2(0, 0));
}

static bool main_event(TnGame *game, const TnWorld *world, const TnEvent *event) {
    if (tn_event_is_action(event, "pause")) {
        tn_state_push(game, world, "paused");
    }
    return false;
}

static bool paused_event(TnGame *game, const TnWorld *world, const TnEvent *event) {
    if (tn_event_is_action(event, "pause")) {
        tn_state_pop(game, world);
    }
    return false;
}

static void title_start(TnGame *game, const TnWorld *world) {
    TN_SPAWN(world, TN_VALUE(TnPrefab, the_levels(world).title), TN_AT(0, 0),
             TN_VALUE(TnInState, tn_name(game->host, "title")));
}

/* It is in the set of `main`, so it stops asking once the match is decided. */
static void judge(TnGame *game, const TnBatch *batch) {
    Match *match = TN_WRITES(batch, Match);
    bool lost = match->has_had_hero && !tn_alive(batch->world, match->hero);
    if (lost || match->wave > match->last_wave) {
        match->ending += batch->dt;
    }
    if (match->ending > ENDING_SECONDS) {
        tn_state_push(game, batch->world, lost ? "game_over" : "victory");
    }
}

static void main_systems(TnGame *game, const char *set) {
    add_party(game, set);
    TN_SYSTEM(game, "arena.judge", .set = set, .run = judge, TN_TERMS(TN_WRITE(Match)));
}

static void play_again(TnGame *game, const TnBatch *batch) {
    uint32_t count;
    TN_MESSAGES(batch->world, Again, &count);
    if (count && TN_READS(batch, Match)->ending > ENDING_SECONDS) {
        tn_state_replace(game, batch->world, "main");
    }
}

/* It is presentation, so that online only the one who presses the key leaves. */
static void quit_on_request(TnGame *game, const TnBatch *batch) {
    uint32_t count;
    const TnEvent *events = tn_input_events(game->input, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (tn_event_is_action(&events[i], "quit")) {
            tn_state_quit(game, batch->world);
        }
    }
}

void add_states(TnGame *game) {
    TN_REGISTER(game, Levels);
    TN_STATE(game, "loading", .flags = TN_STATE_PAUSES_GAME, .fixed_update = loading_tick);
    TN_STATE(game, "main", .start = main_start, .event = main_event, .systems = main_systems);
    TN_STATE(game, "paused", .flags = TN_STATE_PAUSES_GAME, .event = paused_event);
    TN_STATE(game, "game_over");
    TN_STATE(game, "victory");
    TN_STATE(game, "title", .start = title_start);
    TN_SYSTEM(game, "arena.again", .run = play_again, TN_TERMS(TN_READ(Again), TN_READ(Match)));
    TN_SYSTEM(game, "arena.quit", .set = TN_CORE, .run = quit_on_request, .stage = TN_STAGE_UPDATE);
}
