/* Logs what reaches a game. Its keys: O and S choose a renderer, W writes a file, B
 * makes it big and R reads it, T plays a tone, H holds a frame up, X crashes, and Q quits. */
#include <math.h>
#include <stdlib.h>
#include <tenon/game.h>
#include <tenon/window.h>

/* Stock plugins have functions of these names too. */
void report(TnGame *game, const char *what);
void mounts_free(TnGame *game);

void report(TnGame *game, const char *what) {
    tn_log(game->host, TN_LOG_INFO, "%s", what);
}

void mounts_free(TnGame *game) {
    TnBytes file;
    bool exists = tn_files_read(game->files, TN_IN_USER, "slots/one", &file, NULL) == TN_OK;
    tn_log(game->host, TN_LOG_INFO, "the file says %s",
           exists ? (const char *)file.data : "nothing");
    if (exists) {
        tn_files_free(game->files, file);
    }
}

static void write_file(TnGame *game) {
    const char *text = tn_config_text(game->host, "settings.probe.text");
    tn_files_write(game->files, TN_IN_USER, "slots/one", text, strlen(text), NULL);
    tn_config_set(game->host, "window.clear", "\"#806040\"", TN_CONFIG_SAVE, NULL);
    report(game, "written");
}

/* The browser cannot compress it. */
static void write_big_file(TnGame *game) {
    enum { WORDS = 1 << 20 };
    uint32_t *noise = malloc(WORDS * sizeof *noise);
    for (uint32_t i = 0, word = 1; noise && i < WORDS; i++) {
        word = word * 1664525 + 1013904223;
        noise[i] = word;
    }
    tn_files_write(game->files, TN_IN_USER, "slots/one", noise, WORDS * sizeof *noise, NULL);
    free(noise);
    report(game, "written");
}

static void hold_up(TnGame *game) {
    enum { NANOSECONDS = 300 * 1000 * 1000 };
    for (uint64_t end = tn_time_now(game->host) + NANOSECONDS; tn_time_now(game->host) < end;) {
    }
    report(game, "held up");
}

static void press(TnGame *game, uint32_t key) {
    TnSound tone = {.clip = tn_asset(game->assets, "tone.flac"), .volume = 1, .loop = true};
    if (key == TN_KEY_O || key == TN_KEY_S) {
        tn_config_set(game->host, "renderer", key == TN_KEY_O ? "opengl" : "software", 0, NULL);
    } else if (key == TN_KEY_W) {
        write_file(game);
    } else if (key == TN_KEY_B) {
        write_big_file(game);
    } else if (key == TN_KEY_R) {
        mounts_free(game);
    } else if (key == TN_KEY_T) {
        tn_sound_play(game->sounds, &tone);
    } else if (key == TN_KEY_H) {
        hold_up(game);
    } else if (key == TN_KEY_X) {
        __builtin_trap();
    } else if (key == TN_KEY_Q) {
        tn_host_quit(game->host, 0);
    }
}

/* Adding 0 takes the sign off a zero. */
static double rounded(float value) {
    return round(value * 10.0) / 10 + 0.0;
}

static void log_event(TnGame *game, const TnEvent *event) {
    const TnTypeDesc *kinds = TN_DESC(TnEventKind);
    tn_log(game->host, TN_LOG_INFO, "%s %s%s #%u U+%X at %.0f,%.0f by %.1f,%.1f",
           kinds->fields[event->kind].name, tn_input_key_name(game->input, event->key),
           tn_name_text(game->host, event->action), event->device, event->character,
           event->position.x, event->position.y, rounded(event->value.x), rounded(event->value.y));
}

static void update(TnGame *game, const TnBatch *batch) {
    (void)batch;
    uint32_t count;
    const TnEvent *events = tn_input_events(game->input, &count);
    for (uint32_t i = 0; i < count; i++) {
        log_event(game, &events[i]);
        press(game, events[i].kind == TN_EVENT_KEY_DOWN ? events[i].key : 0);
    }
    TnDrawInfo info = tn_draw_info(game->draw);
    char now[64];
    snprintf(now, sizeof now, "%s draws %ux%u", tn_config_provider(game->host, TN_RENDER),
             info.width, info.height);
    if (strcmp(now, game->data) != 0) {
        report(game, memcpy(game->data, now, sizeof now));
    }
}

static void setup(TnGame *game) {
    TN_SYSTEM(game, "probe.update", .run = update, .stage = TN_STAGE_UPDATE,
              .flags = TN_SYSTEM_MAIN_THREAD);
}

TN_GAME("probe", .setup = setup, .data_size = 64);
