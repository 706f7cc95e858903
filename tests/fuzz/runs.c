/* The targets whose input is a run of the game: a save and a recording. Each mends its input's
 * checksums, as someone who edits such a file would, so that what lies behind them is reached. */
#include "values.h"

#include <tenon/save.h>
#include <xxhash.h>

enum {
    SAVE_HEADER = 32,
    SAVE_LENGTH_AT = 16,
    RECORDING_HEADER = 12,
    INPUT_CHUNK = 4,
    HASHES_CHUNK = 5
};

/* A thorough run needs an engine of its own, so this leaves out what takes no input. */
#define SMALL_GAME "stock: [input, scene, replay, save]\nscene: casters.yaml\n"

static void seed_run(Seeds seeds, const char *config, uint32_t frames) {
    TnTest *test = game_try(config);
    require(test->engine, test, "the game starts");
    game_play(test, frames);
    require(!test->errors, test, "the game plays without an error");
    require(game_stop(test), NULL, "the game ends well");
    if (seeds.visit) {
        seed_files(seeds, "seed");
    }
}

static void save_seeds(Seeds seeds) {
    seed_run(seeds, "save: seed", 1);
    seed_run(seeds, "save: seed", 14);
    seed_run(seeds, "save: seed\ntick_rate: 4", 7);
}

void write_mended_save(const uint8_t *bytes, size_t length) {
    uint8_t *copy = malloc(length + 1);
    require(copy, NULL, "there is memory");
    memcpy(copy, bytes, length);
    if (length >= SAVE_HEADER) {
        uint64_t sums[] = {length - SAVE_HEADER,
                           XXH3_64bits(bytes + SAVE_HEADER, length - SAVE_HEADER)};
        memcpy(copy + SAVE_LENGTH_AT, sums, sizeof sums);
    }
    write_file("input.save", copy, length);
    free(copy);
}

static bool save_run(const uint8_t *bytes, size_t length) {
    write_mended_save(bytes, length);
    /* A save replaces the whole world, so a quick run takes the game as it is. */
    TnTest *test = game_is_thorough() ? game_kept("") : game_kept_as_it_is("");
    bool loaded = tn_save_load(tn_test_lookup(test, TN_SAVE), TN_IN_SYSTEM, "input.save",
                               &test->error) == TN_OK;
    require(loaded || !game_is_thorough() || tn_test_hash(test) == game_kept_hash(), test,
            "a refused save changes nothing");
    game_play(test, loaded * (game_is_thorough() ? 4U : 1U));
    return loaded;
}

static bool save_mutate(Input *input, uint64_t *random) {
    if (input->length < SAVE_HEADER) {
        return false;
    }
    TnTest *editor = game_kept_editor();
    const TnSnapshot *snapshot = tn_test_lookup(editor, TN_SNAPSHOT);
    uint8_t *at = input->bytes + SAVE_HEADER;
    bool changed = tn_snapshot_restore(snapshot, at, input->length - SAVE_HEADER, NULL) == TN_OK;
    for (uint32_t left = changed ? 1 + draw_below(random, 8) : 0; left; left--) {
        world_spoil(editor, random);
    }
    changed = changed && tn_snapshot_write(snapshot, NULL, 0) <= input->room - SAVE_HEADER;
    if (changed) {
        input->length = SAVE_HEADER + tn_snapshot_write(snapshot, at, input->room - SAVE_HEADER);
    }
    return changed;
}

typedef struct Head {
    uint32_t kind, length, bytes_check, head_check;
} Head;

/* Returns where the chunk at `at` ends. One that runs past the end is left as a crash cut it. */
static size_t mend_chunk(uint8_t *bytes, size_t length, size_t at, bool keep_hashes) {
    Head head;
    memcpy(&head, bytes + at, sizeof head);
    size_t end = at + sizeof head + head.length;
    head.kind = head.kind == HASHES_CHUNK && !keep_hashes ? UINT32_MAX : head.kind;
    if (end <= length) {
        head.bytes_check = (uint32_t)XXH3_64bits(bytes + at + sizeof head, head.length);
    }
    head.head_check = (uint32_t)XXH3_64bits(&head, offsetof(Head, head_check));
    memcpy(bytes + at, &head, sizeof head);
    return end;
}

static void recording_seeds(Seeds seeds) {
    seed_run(seeds, SMALL_GAME "record: seed", 8);
    seed_run((Seeds){0}, SMALL_GAME "save: seed", 2);
    require(rename("seed", "start.save") == 0, NULL, "the save was written");
    seed_run(seeds, SMALL_GAME "load: start.save\nrecord: seed", 4);
}

/* Changed input ends a replay at that tick's hashes, so an input of odd length has them made into
 * chunks of an unknown kind, and plays on. */
static bool recording_run(const uint8_t *bytes, size_t length) {
    uint8_t *copy = malloc(length + 1);
    require(copy, NULL, "there is memory");
    memcpy(copy, bytes, length);
    for (size_t at = RECORDING_HEADER; at + sizeof(Head) <= length;) {
        at = mend_chunk(copy, length, at, length % 2 == 0);
    }
    write_file("input.rec", copy, length);
    free(copy);
    if (!game_is_thorough()) {
        return replay_on_kept_game(SMALL_GAME, "input.rec", 16);
    }
    TnTest *test = game_try(SMALL_GAME "replay: input.rec");
    if (test->engine) {
        tn_test_step(test, 16);
    }
    return game_stop(test);
}

/* Where the contents of a random tick's input lie. */
static Input pick_input(const Input *input, uint64_t *random) {
    Input picked = {0};
    uint32_t met = 0;
    Head head;
    for (size_t at = RECORDING_HEADER; at + sizeof head <= input->length; at += head.length) {
        memcpy(&head, input->bytes + at, sizeof head);
        at += sizeof head;
        if (head.kind == INPUT_CHUNK && head.length >= 4 && head.length <= input->length - at &&
            draw_below(random, ++met) == 0) {
            picked = (Input){input->bytes + at, head.length, head.length};
        }
    }
    return picked;
}

/* Puts extreme numbers into messages, whose fields all lie at multiples of 4 bytes. */
static bool recording_mutate(Input *input, uint64_t *random) {
    static const uint32_t extremes[] = {0,          1,          2,          7,          40,
                                        1000,       0x7fffffff, 0x80000000, 0xffffffff, 0x7f800000,
                                        0xff800000, 0x7f7fffff, 0x4f800000};
    Input tick = pick_input(input, random);
    if (tick.length) {
        memcpy(tick.bytes + (size_t)draw_below(random, tick.length / 4) * 4,
               &extremes[draw_below(random, TN_COUNT(extremes))], 4);
    }
    if (tick.length && input->length % 2 == 0 && input->length < input->room) {
        input->bytes[input->length++] = 0;
    }
    return tick.length != 0;
}

const FuzzTarget save_target = {"save", save_seeds, save_run, .mutate = save_mutate,
                                .thorough_one_in = 16};
const FuzzTarget recording_target = {"recording", recording_seeds, recording_run,
                                     .mutate = recording_mutate, .thorough_one_in = 128};
