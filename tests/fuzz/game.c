/* The files and the game that the targets share. */
#include "values.h"

#include <fcntl.h>
#include <glob.h>
#include <sys/stat.h>
#include <tenon/abilities.h>
#include <tenon/config.h>
#include <unistd.h>

enum { MOST_USES = 2000 };

static struct {
    TnTest *test, *editor;
    Input start;
    uint64_t hash;
    uint32_t uses;
    bool ended;
} kept;

static bool is_quick;

void game_set_thorough(bool thorough) {
    is_quick = !thorough;
}

bool game_is_thorough(void) {
    return !is_quick;
}

void require(bool holds, const TnTest *test, const char *promise) {
    if (!holds) {
        fprintf(stderr, "%s%s\nIt is not so that %s.\n", test ? test->log : "",
                test ? test->error.message : "", promise);
        abort();
    }
}

void write_file(const char *path, const void *bytes, size_t length) {
    /* Some file systems flush a file that was truncated as soon as it is closed. */
    unlink(path);
    FILE *file = fopen(path, "wb");
    require(file && (!length || fwrite(bytes, length, 1, file) == 1) && fclose(file) == 0, NULL,
            "the working folder can be written");
}

Input read_file(const char *path) {
    struct stat about = {0};
    int file = open(path, O_RDONLY | O_CLOEXEC);
    require(file >= 0 && fstat(file, &about) == 0, NULL, "a seed can be opened");
    size_t length = (size_t)about.st_size;
    Input input = {malloc(length + 1), length, length};
    require(input.bytes && read(file, input.bytes, length) == about.st_size, NULL,
            "a seed can be read");
    close(file);
    return input;
}

void seed_files(Seeds seeds, const char *pattern) {
    glob_t found;
    require(glob(pattern, GLOB_BRACE, NULL, &found) == 0, NULL, "each pattern has a seed");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Input input = read_file(found.gl_pathv[i]);
        seeds.visit(seeds.data, input.bytes, input.length);
        free(input.bytes);
    }
    globfree(&found);
}

TnTest *game_try(const char *config) {
    char whole[4096];
    snprintf(whole, sizeof whole,
             "mounts: ['%1$s/examples/scenes', '%1$s/examples/jukebox', '%1$s/examples/abilities', "
             "'%1$s/examples/dungeon', '%1$s/tests/fuzz/game']\n%2$s",
             SOURCE_DIR, config);
    if (access("fuzzed.yaml", F_OK) != 0) {
        Input game = read_file(SOURCE_DIR "/tests/fuzz/game/game.yaml");
        write_file("fuzzed.yaml", game.bytes, game.length);
        free(game.bytes);
    }
    return TN_TEST_TRY(.game = "fuzzed.yaml", .config = whole);
}

/* Every caster tries each ability of the catalog on the one before it. */
static void cast_everything(const TnTest *test) {
    const TnCatalog *catalog = TN_GET_RESOURCE(test->world, TnCatalog);
    uint32_t count = 0;
    const TnName *names =
        catalog ? TN_LIST_ITEMS(test->world, catalog->abilities, TnName, &count) : NULL;
    TnEntity casters[4] = {{0}};
    uint32_t found = 0;
    TN_EACH(batch, test->world, TN_WITH(TnCaster)) {
        for (uint32_t i = 0; i < batch->count && found < TN_COUNT(casters); i++) {
            casters[found++] = batch->entities[i];
        }
    }
    uint64_t tick = tn_ecs_info(test->ecs).tick;
    for (uint32_t i = 0; count && i < found * 3; i++) {
        tn_ability_cast(tn_test_lookup(test, TN_ABILITIES), test->world, casters[i % found],
                        tn_name_text(test->host, names[(tick * 3 + i / found) % count]),
                        &(TnAim){.target = casters[(i + 1) % found]});
    }
}

static void send_input(const TnTest *test, uint32_t frame) {
    static const char *const keys[] = {"w", "mouse_left", "escape", "down", "enter", "space"};
    if (*tn_config_provider(test->host, TN_INPUT)) {
        tn_test_set_key(test, keys[frame % TN_COUNT(keys)], true);
        tn_test_set_key(test, keys[(frame + 5) % TN_COUNT(keys)], false);
        tn_test_point(test, (float)frame * 9, 20);
    }
    if (*tn_config_provider(test->host, TN_ABILITIES)) {
        cast_everything(test);
    }
}

/* Whatever a world has come to hold, it can be saved, and loads again as the same world. */
static void expect_round_trip(TnTest *test) {
    const TnSnapshot *snapshot = tn_test_lookup(test, TN_SNAPSHOT);
    uint64_t hash = tn_test_hash(test), length = tn_snapshot_write(snapshot, NULL, 0);
    void *bytes = malloc(length);
    require(bytes && tn_snapshot_write(snapshot, bytes, length) == length, test, "a world saves");
    require(tn_snapshot_restore(snapshot, bytes, length, &test->error) == TN_OK, test,
            "what was saved loads");
    require(tn_test_hash(test) == hash, test, "a save loads as the same world");
    free(bytes);
}

bool game_step(TnTest *test) {
    bool running = tn_engine_step(test->engine);
    kept.ended |= !running && test == kept.test;
    return running;
}

void game_play(TnTest *test, uint32_t frames) {
    bool running = test->engine != NULL;
    for (uint32_t frame = 0; running && frame < frames; frame++) {
        if (test->world) {
            send_input(test, frame);
        }
        running = game_step(test);
    }
    if (running && test->world && !is_quick) {
        const TnImage *image;
        tn_draw_capture(tn_test_lookup(test, TN_DRAW), &image, NULL);
        expect_round_trip(test);
    }
}

bool game_stop(TnTest *test) {
    bool clean = test->engine && !test->errors;
    require(test->engine || *test->error.message, test, "a refusal says why");
    return tn_test_stop(test) == 0 && clean;
}

void game_drop_kept(void) {
    if (kept.test) {
        tn_test_stop(kept.test);
    }
    if (kept.editor) {
        tn_test_stop(kept.editor);
    }
    free(kept.start.bytes);
    memset(&kept, 0, sizeof kept);
}

static void start_kept(const char *config) {
    game_drop_kept();
    TnTest *test = kept.test = game_try(config);
    require(test->engine, test, "the game starts");
    const TnSnapshot *snapshot = tn_test_lookup(test, TN_SNAPSHOT);
    kept.start.length = tn_snapshot_write(snapshot, NULL, 0);
    kept.start.bytes = malloc(kept.start.length);
    tn_snapshot_write(snapshot, kept.start.bytes, kept.start.length);
    kept.hash = tn_test_hash(test);
    require(tn_test_step(test, 1) && !test->errors, test, "the game plays");
}

uint64_t game_kept_hash(void) {
    return kept.hash;
}

/* An engine never forgets a name or a type, so it is replaced now and then. */
TnTest *game_kept_as_it_is(const char *config) {
    if (!kept.test || kept.ended || ++kept.uses == MOST_USES) {
        start_kept(config);
    }
    kept.test->log[0] = 0;
    kept.test->log_length = kept.test->errors = 0;
    return kept.test;
}

TnTest *game_kept(const char *config) {
    TnTest *test = game_kept_as_it_is(config);
    require(tn_snapshot_restore(tn_test_lookup(test, TN_SNAPSHOT), kept.start.bytes,
                                kept.start.length, &test->error) == TN_OK,
            test, "the first frame loads");
    return test;
}

TnTest *game_kept_editor(void) {
    kept.editor = kept.editor ? kept.editor : editor_start();
    return kept.editor;
}
