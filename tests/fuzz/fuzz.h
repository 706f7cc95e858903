/* A fuzz target feeds bytes to one reader, through the calls that a game would make, and then plays
 * a few ticks. It checks that nothing crashes, stalls or leaks, and aborts on a broken promise. */
#ifndef FUZZ_H
#define FUZZ_H

#include <tenon/testing.h>

/* An input, in room that a mutation may fill. */
typedef struct Input {
    uint8_t *bytes;
    size_t length, room;
} Input;

typedef void (*SeedVisitor)(void *data, const uint8_t *bytes, size_t length);

typedef struct Seeds {
    SeedVisitor visit;
    void *data;
} Seeds;

typedef struct FuzzTarget {
    const char *name;
    /* Visits inputs that the reader accepts. */
    void (*seeds)(Seeds seeds);
    /* True if the reader accepted the input. */
    bool (*run)(const uint8_t *bytes, size_t length);
    /* Optional: a change that keeps the input well-formed. False if it made none. */
    bool (*mutate)(Input *input, uint64_t *random);
    /* Under libFuzzer, one input in this many gets a thorough run, and the rest a quick one. 0
     * means all. */
    uint32_t thorough_one_in;
} FuzzTarget;

extern const FuzzTarget config_target, catalog_target, scene_target, map_target, save_target,
    recording_target, show_target, elf_target;
extern const FuzzTarget formula_target, gltf_target, clips_target, shader_target, net_target;
extern const FuzzTarget theme_target, font_target, language_target;

/* Targets work in the current folder, which must be an empty one of their own. */
void write_file(const char *path, const void *bytes, size_t length);
/* Writes input.save, with the length and checksum in its header made right. */
void write_mended_save(const uint8_t *bytes, size_t length);
/* The caller frees `bytes`. */
Input read_file(const char *path);
/* Visits each file that matches a pattern. There must be one. */
void seed_files(Seeds seeds, const char *pattern);
/* Aborts with the game's log, unless the promise holds. */
void require(bool holds, const TnTest *test, const char *promise);

/* The game of tests/fuzz/game, which uses every stock component, under more config. The test has no
 * engine if it did not start. */
TnTest *game_try(const char *config);
/* Whether runs are thorough, as they are at first. A quick one leaves out the steps that cost the
 * most. */
void game_set_thorough(bool thorough);
bool game_is_thorough(void);
/* Runs one frame. False if that ended the run. */
bool game_step(TnTest *test);
/* Plays a few frames with input. A thorough run then draws the last, and hashes and saves the
 * world. */
void game_play(TnTest *test, uint32_t frames);
/* The same game under `config`, which a target never varies, put back to its first frame and with
 * an empty log. Starting takes far longer than most inputs, so one engine serves many. */
TnTest *game_kept(const char *config);
TnTest *game_kept_as_it_is(const char *config);
/* An engine with nothing but a world, in which to change saves. It is kept likewise. */
TnTest *game_kept_editor(void);
/* The world hash of that first frame. */
uint64_t game_kept_hash(void);
void game_drop_kept(void);
/* Stops the game. True if it started and logged no error. */
bool game_stop(TnTest *test);

/* Plays a recording on a kept game. True if that went well. */
bool replay_on_kept_game(const char *config, const char *path, uint32_t most_ticks);

/* Swaps a number or a word of a text for an extreme one, or repeats or drops a line. */
bool mutate_text(Input *input, uint64_t *random);

/* A number below `end`. */
static inline uint32_t draw_below(uint64_t *random, size_t end) {
    *random = *random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(((*random >> 32) * end) >> 32);
}

#endif
