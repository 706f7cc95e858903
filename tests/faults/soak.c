/* test-soak FRAMES [SEED [GAME]]: plays an example at random, with pauses, swaps, saves, loads,
 * reloads and guests, and expects the process to hold no more at the end than it did in the first
 * third. */
#include "picture_hash.h"
#include "scratch.h"
#include "usage.h"

#include <tenon/save.h>
#include <tenon/sound.h>
#include <tenon/states.h>
#include <tenon/testing_net.h>

enum { ROUND_FRAMES = 5000, LEAST_ROUNDS = 12, KIB = 1024 };

/* Sound that is not mixed takes other paths, so only the first part of each round is. */
enum { MIXED_ONE_IN = 2, SETTLING_FRAMES = 10 };

/* Arrays keep the room of the busiest moment so far, so the heap takes a step up now and then. */
enum { HEAP_SLACK = 768 * KIB, RESIDENT_SLACK = 4 * KIB * KIB, MAPPING_SLACK = 12 };

typedef struct Example {
    const char *name, *folder;
    const char *playing, *paused; /* states */
    const char *pause_key;
    const char *keys[9];
    bool goes_online;
} Example;

static const Example examples[] = {
    {"arena",
     SOURCE_DIR "/examples/arena",
     "main",
     "paused",
     "space",
     {"w", "a", "s", "d", "1", "2", "3", "4", "mouse_left"},
     true},
    {"keep",
     SOURCE_DIR "/examples/keep",
     "play",
     "inventory",
     "i",
     {"1", "2", "3", "4", "5", "6", "enter", "right", "mouse_left"},
     false},
    {"platformer",
     SOURCE_DIR "/examples/platformer",
     "play",
     "paused",
     "escape",
     {"left", "right", "right", "right", "d", "down", "up", "space", "space"},
     false}};

typedef struct Soak {
    const Example *example;
    TnTest *test;
    uint64_t random;
    unsigned long long frames, pauses, matches, swaps, saves, loads, reloads, guests, audible;
} Soak;

static uint32_t draw(Soak *soak, uint32_t below) {
    soak->random = soak->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(soak->random >> 33) % below;
}

static void require(const Soak *soak, bool holds) {
    if (!holds || soak->test->errors) {
        fprintf(stderr, "%s%s\n", soak->test->log, soak->test->error.message);
        printf("not ok - %s went wrong at frame %llu\n", soak->example->name, soak->frames);
        scratch_leave();
        _exit(1);
    }
}

static bool is_audible(const Soak *soak) {
    uint32_t frames;
    const int16_t *mix = tn_sound_mix(tn_test_lookup(soak->test, TN_SOUND), &frames);
    return mix && frames && mix[0];
}

static void step(Soak *soak, uint32_t frames) {
    require(soak, tn_test_step(soak->test, frames));
    soak->frames += frames;
    soak->audible += is_audible(soak);
    soak->test->log[0] = '\0';
    soak->test->log_length = 0;
}

static void fight(Soak *soak) {
    if (draw(soak, 4) == 0) {
        const char *key = soak->example->keys[draw(soak, TN_COUNT(soak->example->keys))];
        (draw(soak, 3) ? tn_test_press : tn_test_release)(soak->test, key);
        float x = (float)draw(soak, 1280);
        tn_test_point(soak->test, x, (float)draw(soak, 720));
    }
    if (draw(soak, 400) == 0) {
        tn_test_tap(soak->test, soak->example->pause_key);
        soak->pauses++;
    }
}

static void play_a_frame(Soak *soak) {
    const TnStates *states = tn_test_lookup(soak->test, TN_STATES);
    const char *state = tn_states_at(states, 0);
    bool is_paused = strcmp(state, soak->example->paused) == 0;
    if (strcmp(state, soak->example->playing) == 0) {
        fight(soak);
    } else if (is_paused && draw(soak, 20) == 0) {
        tn_test_tap(soak->test, soak->example->pause_key);
    } else if (!is_paused && draw(soak, 20) == 0) {
        tn_states_request(states, soak->test->world, TN_TRANSITION_REPLACE, soak->example->playing);
        soak->matches++;
    }
    step(soak, 1);
}

static void save(Soak *soak, const char *file) {
    TnTest *test = soak->test;
    require(soak, !tn_save_write(tn_test_lookup(test, TN_SAVE), TN_IN_USER, file, &test->error));
    soak->saves++;
}

static void load(Soak *soak, const char *file) {
    TnTest *test = soak->test;
    require(soak, !tn_save_load(tn_test_lookup(test, TN_SAVE), TN_IN_USER, file, &test->error));
    soak->loads++;
}

static void reload(Soak *soak) {
    char path[4096];
    snprintf(path, sizeof path, "%s/plugins/%s.so", BUILD_DIR, soak->example->name);
    const char *file = path;
    require(soak, !tn_host_reload(soak->test->host, &file, 1, &soak->test->error));
    soak->reloads++;
}

static void configure(Soak *soak, const char *key, const char *value) {
    require(soak, !tn_config_set(soak->test->host, key, value, 0, &soak->test->error));
}

/* A headless frame that nobody looks at may be skipped, so each renderer is asked for one. */
static void swap(Soak *soak, const char *renderer) {
    char file[4096];
    snprintf(file, sizeof file, "%s/plugins/render-%s.so", BUILD_DIR, renderer);
    if (access(file, F_OK) == 0) {
        configure(soak, "renderer", renderer);
        step(soak, 1);
        require(soak, picture_hash(soak->test) || strcmp(renderer, "null") == 0);
        soak->swaps++;
    }
}

static void play_a_round(Soak *soak, uint32_t round, uint32_t frames) {
    static const char *const renderers[] = {"vulkan", "opengl", "null", "software"};
    uint32_t swap_at = draw(soak, frames);
    uint32_t reload_at = draw(soak, frames);
    uint32_t save_at = draw(soak, frames);
    uint32_t load_at = save_at + draw(soak, frames - save_at);
    for (uint32_t frame = 0; frame < frames; frame++) {
        if (frame == 0 || frame == frames / MIXED_ONE_IN) {
            configure(soak, "sound.mix", frame ? "false" : "true");
        }
        play_a_frame(soak);
        if (frame == swap_at) {
            swap(soak, renderers[round % 4]);
        }
        if (frame == reload_at) {
            reload(soak);
        }
        if (frame == save_at) {
            save(soak, "soak.save");
        }
        if (frame == load_at) {
            load(soak, "soak.save");
        }
    }
}

/* A second engine joins over a bad line, and plays along for a while. */
static void have_a_guest(Soak *soak, uint32_t frames) {
    TnTest *guest = TN_TEST_START(.game = soak->example->folder,
                                  .config = "{threads: 1, renderer: 'null', audio: 'null'}");
    tn_test_connect((TnTest *[]){soak->test, guest}, 2, "{lag: 60, loss: 0.1}");
    for (uint32_t frame = 0; frame < frames; frame++) {
        tn_test_set_key(guest, soak->example->keys[frame % 4], draw(soak, 2));
        play_a_frame(soak);
        require(soak, tn_test_step(guest, 1) && !guest->errors);
    }
    require(soak, tn_test_stop(guest) == 0);
    tn_net_leave(tn_test_lookup(soak->test, TN_NET));
    step(soak, SETTLING_FRAMES);
    soak->guests++;
}

/* Always with the same world, on backends that hold nothing. The match then goes on. */
static Usage measure(Soak *soak, size_t threads) {
    save(soak, "soak.save");
    load(soak, "first.save");
    configure(soak, "audio", "null");
    swap(soak, "null");
    step(soak, SETTLING_FRAMES);
    usage_threads_fall_to(threads);
    usage_trim();
    Usage now = usage_now();
    printf("# frame %llu: heap %zu KiB, resident %zu KiB, %zu descriptors, %zu threads, %zu "
           "mappings, %u entities\n",
           soak->frames, now.heap / KIB, now.resident / KIB, now.descriptors, now.threads,
           now.mappings, tn_ecs_info(soak->test->ecs).entities);
    load(soak, "soak.save");
    configure(soak, "audio", "[openal, 'null']");
    swap(soak, "software");
    return now;
}

static size_t most(size_t a, size_t b) {
    return a > b ? a : b;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Descriptors and threads are taken as they last stood. */
static Usage combine(Usage so_far, Usage now, size_t (*pick)(size_t, size_t)) {
    now.heap = pick(so_far.heap, now.heap);
    now.mappings = pick(so_far.mappings, now.mappings);
    now.resident = pick(so_far.resident, now.resident);
    return now;
}

static void expect_flat(const char *what, size_t early, size_t late, size_t slack) {
    printf("%s - %s: %zu, then %zu\n", late <= early + slack ? "ok" : "not ok", what, early, late);
}

static void judge(Usage early, Usage late) {
    expect_flat("heap bytes", early.heap, late.heap, HEAP_SLACK);
    expect_flat("descriptors", early.descriptors, late.descriptors, 0);
    expect_flat("threads", early.threads, late.threads, 0);
#ifdef __SANITIZE_ADDRESS__
    printf("ok - resident bytes and mappings # SKIP freed memory and old plugins are held back\n");
#else
    expect_flat("resident bytes", early.resident, late.resident, RESIDENT_SLACK);
    expect_flat("mappings", early.mappings, late.mappings, MAPPING_SLACK);
#endif
}

static const Example *example_named(const char *name) {
    for (uint32_t i = 0; i < TN_COUNT(examples); i++) {
        if (strcmp(examples[i].name, name) == 0) {
            return &examples[i];
        }
    }
    return NULL;
}

int main(int count, char **arguments) {
    uint32_t frames = count > 1 ? (uint32_t)strtoul(arguments[1], NULL, 10) : 0;
    const Example *example = example_named(count > 3 ? arguments[3] : "arena");
    if (frames < LEAST_ROUNDS || !example) {
        fprintf(stderr,
                "usage: test-soak FRAMES [SEED [arena|keep|platformer]], with at least %d frames\n",
                LEAST_ROUNDS);
        return 2;
    }
    uint32_t rounds =
        frames / ROUND_FRAMES < LEAST_ROUNDS ? LEAST_ROUNDS : frames / ROUND_FRAMES / 4 * 4;
    setvbuf(stdout, NULL, _IOLBF, 0);
    usage_keep_no_free_memory();
    scratch_enter();
    Soak soak = {example, .test = TN_TEST_START(.game = example->folder, .config = "threads: 2"),
                 .random = count > 2 ? strtoull(arguments[2], NULL, 10) : 1};
    step(&soak, SETTLING_FRAMES);
    save(&soak, "first.save");
    Usage early = {.threads = SIZE_MAX};
    Usage late = {.heap = SIZE_MAX, .resident = SIZE_MAX, .mappings = SIZE_MAX};
    for (uint32_t round = 0; round < rounds; round++) {
        play_a_round(&soak, round, (frames + rounds - 1) / rounds);
        if (round % 4 == 1 && example->goes_online) {
            have_a_guest(&soak, frames / rounds / 4);
        }
        if (round % 4 == 3) {
            Usage now = measure(&soak, early.threads);
            early = round < rounds / 3 ? combine(early, now, most) : early;
            late = round >= rounds * 2 / 3 ? combine(late, now, least) : late;
        }
    }
    judge(early, late);
    bool mixes = access(BUILD_DIR "/plugins/audio-openal.so", F_OK) == 0;
    printf("%s - %llu frames were audible%s\n", soak.audible || !mixes ? "ok" : "not ok",
           soak.audible, mixes ? "" : " # SKIP audio-openal is not built");
    printf("# %llu frames, %llu matches, %llu pauses, %llu swaps, %llu saves, %llu loads, %llu "
           "reloads, %llu guests\n",
           soak.frames, soak.matches, soak.pauses, soak.swaps, soak.saves, soak.loads, soak.reloads,
           soak.guests);
    printf("%s - %s ends well\n", tn_test_stop(soak.test) == 0 ? "ok" : "not ok", example->name);
    scratch_leave();
    return 0;
}
