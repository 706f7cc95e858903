#include "scenarios.h"

#include "callbacks.h"

#include <tenon/save.h>
#include <zip.h>

#define GAME SOURCE_DIR "/tests/faults/game"
#define FIXTURE(name) BUILD_DIR "/tests/" name ".so"

/* One thread and no device, so that a running engine can be forked for each trial. */
#define ALONE "threads: 1\naudio: null\n"
#define QUIET ALONE "input: '" GAME "/script.yaml'\n"

TnTest *scenario_start(const Scenario *scenario) {
    char config[2048];
    const char *usual =
        "combat, tenon-physics, tenon-paths, '" FIXTURE("herd-1") "', '" FIXTURE("walker-1") "'";
    snprintf(config, sizeof config, "plugins: [%s, %s]\n%s", scenario->game ? "combat" : usual,
             scenario->plugins ? scenario->plugins : "", scenario->config);
    return TN_TEST_TRY(.game = scenario->game ? scenario->game : GAME, .config = config);
}

static void prepare_reload(TnTest *test) {
    callbacks_follow_reloads(test->host);
    callbacks_expect_to_replace("herd");
}

static TnResult reload(TnTest *test) {
    const char *const files[] = {FIXTURE("herd-2"), FIXTURE("walker-2")};
    return tn_host_reload(test->host, files, 2, &test->error);
}

static TnResult save(TnTest *test) {
    return tn_save_write(tn_test_lookup(test, TN_SAVE), TN_IN_SYSTEM, "new.save", &test->error);
}

static TnResult load(TnTest *test) {
    return tn_save_load(tn_test_lookup(test, TN_SAVE), TN_IN_SYSTEM, "old.save", &test->error);
}

static void prepare_load_across_a_reload(TnTest *test) {
    prepare_reload(test);
    if (reload(test) != TN_OK) {
        abort();
    }
}

static TnResult edit_files(TnTest *test) {
    const char *const files[] = {"yard.yaml", "abilities.yaml", "keys.yaml",    "panel.yaml",
                                 "level.tmx", "art/hero.png",   "art/theme.ogg"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        tn_files_changed(tn_test_lookup(test, TN_FILES), files[i]);
    }
    return TN_OK;
}

static TnResult reread_config(TnTest *test) {
    return tn_config_reread(test->host, &test->error);
}

static void prepare_swap(TnTest *test) {
    callbacks_expect_to_replace("render-");
    (void)test;
}

static TnResult swap_to_software(TnTest *test) {
    return tn_config_set(test->host, "renderer", "software", 0, &test->error);
}

static TnResult swap_to_opengl(TnTest *test) {
    return tn_config_set(test->host, "renderer", "opengl", 0, &test->error);
}

static TnResult swap_to_vulkan(TnTest *test) {
    return tn_config_set(test->host, "renderer", "vulkan", 0, &test->error);
}

static TnResult open_inspector(TnTest *test) {
    return tn_config_set(test->host, "inspector.open", "true", 0, &test->error);
}

static TnResult do_nothing(TnTest *test) {
    (void)test;
    return TN_OK;
}

const Scenario scenarios[] = {
    {"start-up", .config = QUIET, .thorough = true},
    {"start-up-on-threads", "audio-openal",
     .config = "threads: 3\nrenderer: [software, null]\nsound: {out: mix.wav}\ntrace: trace.json\n"
               "record: new.replay"},
    {"start-up-from-files", .config = QUIET "load: old.save\nmounts: ['" SOURCE_DIR
                                            "/examples/abilities', '" SOURCE_DIR
                                            "/examples/dungeon', '" SOURCE_DIR
                                            "/examples/jukebox', /proc/self/cwd/mod.zip]"},
    {"start-up-of-keep", "keep", QUIET "window: {size: [96, 54]}", SOURCE_DIR "/examples/keep",
     .plugins = "import-model, tenon-paths, keep"},
    {"start-up-online", .config = QUIET "net: {host: '127.0.0.1:0', clock: frames}",
     .plugins = "tenon-net"},
    {"replay", .config = ALONE "replay: old.replay"},
    {"reload", .config = QUIET, .prepare = prepare_reload, .act = reload, .thorough = true},
    {"edited-files", .config = QUIET, .act = edit_files},
    {"edited-config", .config = QUIET, .act = reread_config},
    {"save", .config = QUIET, .act = save},
    {"load", .config = QUIET, .act = load, .thorough = true},
    {"load-and-migrate", .config = QUIET, .prepare = prepare_load_across_a_reload, .act = load},
    {"swap-to-software", .config = QUIET "renderer: null", .prepare = prepare_swap,
     .act = swap_to_software},
    {"swap-to-opengl", "render-opengl", QUIET, .prepare = prepare_swap, .act = swap_to_opengl},
    {"swap-to-vulkan", "render-vulkan", QUIET, .prepare = prepare_swap, .act = swap_to_vulkan},
    {"inspector", .config = QUIET "inspector: {enabled: true}", .act = open_inspector,
     .shows_times = true},
    {"shut-down", .act = do_nothing, .strikes_the_end = true,
     .config = QUIET "save: new.save\nreport: report.json\nscreenshot: last.png"},
};
const uint32_t scenario_count = sizeof scenarios / sizeof *scenarios;

static void write_archive(void) {
    zip_t *archive = zip_open("mod.zip", ZIP_CREATE, NULL);
    zip_source_t *source = archive ? zip_source_file(archive, GAME "/patch.tmj", 0, -1) : NULL;
    if (!source || zip_file_add(archive, "patch.tmj", source, 0) < 0 || zip_close(archive) != 0) {
        abort();
    }
}

void scenarios_set_up(void) {
    callbacks_wrap(BUILD_DIR "/plugins/*.so");
    callbacks_wrap(FIXTURE("herd-1"));
    write_archive();
    TnTest *test =
        scenario_start(&(Scenario){.config = QUIET "save: old.save\nrecord: old.replay"});
    if (!test->engine || !tn_test_step(test, 20) || test->errors || test->warnings) {
        fprintf(stderr, "%s%s\n", test->log, test->error.message);
        abort();
    }
    tn_test_stop(test);
}
