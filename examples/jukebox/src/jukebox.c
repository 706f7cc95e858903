/* Music from the scene, an effect from a tick, and a volume that is saved with the settings. */
#include <tenon/game.h>

static void blip(TnGame *game, const TnBatch *batch) {
    if (tn_action_pressed(game, "blip")) {
        TnVec2 at = tn_input_pointer(game->input, TN_POINTER_WORLD);
        TN_POST(batch->world, TnPlaySound, .clip = tn_asset(game->assets, "blip.wav"),
                .pitch = tn_random_range(batch->world, (TnEntity){0}, 0, 0.9F, 1.1F), .range = 500,
                .position = {at.x, at.y, 0});
    }
}

static void pause_music(TnGame *game, const TnBatch *batch) {
    TnSound *sounds = TN_WRITES(batch, TnSound);
    for (uint32_t i = 0; i < batch->count; i++) {
        sounds[i].paused ^= tn_action_pressed(game, "pause");
    }
}

/* The volume is the player's and no part of the game, so presentation sets it. */
static void show_volume(TnGame *game, const TnBatch *batch) {
    (void)batch;
    float volume = (float)tn_config_number(game->host, "sound.music");
    uint32_t count;
    const TnEvent *events = tn_input_events(game->input, &count);
    for (uint32_t i = 0; i < count; i++) {
        int notches =
            tn_event_is_action(&events[i], "louder") - tn_event_is_action(&events[i], "quieter");
        if (notches) {
            char value[16];
            volume = tn_clamp(volume + 0.1F * (float)notches, 0, 1);
            snprintf(value, sizeof value, "%.1f", (double)volume);
            tn_config_set(game->host, "sound.music", value, TN_CONFIG_SAVE, NULL);
        }
    }
    TnPen pen = tn_screen_pen(game->draw, 0);
    tn_draw_rect(&pen, (TnRect){20, 444, 600, 16}, tn_color(0x303048ff));
    tn_draw_rect(&pen, (TnRect){20, 444, 600 * volume, 16}, tn_color(0x60c0ffff));
}

static void setup(TnGame *game) {
    TN_SYSTEM(game, "jukebox.blip", .run = blip);
    TN_SYSTEM(game, "jukebox.pause", .run = pause_music, TN_TERMS(TN_WRITE(TnSound)));
    TN_SYSTEM(game, "jukebox.volume", .run = show_volume, .stage = TN_STAGE_RENDER);
}

TN_GAME("jukebox", .setup = setup);
