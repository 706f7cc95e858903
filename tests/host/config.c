/* The config's layers, its checks and its changes; and the log, which it sets up. */
#include "support.h"

#include <pthread.h>

HOST_SUITE(config);

struct TnInstance {
    const TnHost *host;
};

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    (void)error;
    self->host = host;
    return TN_OK;
}

static void changed(TnInstance *self, const char *key) {
    tn_log(self->host, TN_LOG_INFO, "%s changed", key);
}

static const TnPluginDesc knobs = {
    .size = sizeof knobs,
    .name = "knobs",
    .instance_size = sizeof(TnInstance),
    .setup = setup,
    .config_changed = changed,
    TN_KEYS({"settings.knobs.lives", "3", .kind = TN_CONFIG_INT, .min = 1, .max = 9},
            {"settings.knobs.speed", "1.5", .kind = TN_CONFIG_NUMBER},
            {"settings.knobs.tint", "'#fff'", .kind = TN_CONFIG_COLOR},
            {"settings.knobs.size", "[1, 2]", .kind = TN_CONFIG_PAIR, .min = 1, .max = 100},
            {"settings.knobs.table", .kind = TN_CONFIG_ANY}),
};

#define LIVES "settings.knobs.lives"

static const char *read_text(const char *path) {
    static char text[4096];
    FILE *file = fopen(path, "r");
    text[file ? fread(text, 1, sizeof text - 1, file) : 0] = 0;
    return file && fclose(file) == 0 ? text : "";
}

/* Not headless, so that the player's settings count. */
static TnTest *start_as_player(const char *config) {
    TnTest *test = calloc(1, sizeof *test);
    if (!test || !(test->log = calloc(1, 1))) {
        abort();
    }
    TnEngineDesc desc = {sizeof desc,
                         .game = "game",
                         .config = config,
                         TN_TEST_PLUGINS(&knobs),
                         .instance = (TnInstance *)(void *)test,
                         .log = tn_test_log_};
    cr_assert_eq(tn_engine_create(&desc, &test->engine, &test->error), TN_OK, "%s",
                 test->error.message);
    test->host = tn_engine_host(test->engine);
    return test;
}

Test(config, later_layers_win_and_maps_merge) {
    scratch_write(
        "game/game.yaml",
        BARE "name: Ünï/code\nSettings: {knobs: {LIVES: 4, speed: 2, table: {a: 1, b: {c: 2}}}}");
    scratch_write("tenon/Ünï_code/settings.yaml", LIVES ": 5\nsettings: {knobs: {speed: 3}}");
    TnTest *test = start_as_player("settings.knobs: {speed: 4, table.b: {d: 3}}");
    cr_expect_eq(tn_config_int(test->host, LIVES), 5);
    cr_expect_eq(tn_config_number(test->host, "settings.knobs.speed"), 4);
    cr_expect_str_eq(tn_config_text(test->host, "settings.knobs.tint"), "#fff");
    cr_expect_eq(tn_config_int(test->host, "settings.knobs.table.b.c"), 2);
    cr_expect_eq(tn_config_int(test->host, "settings.knobs.table.b.d"), 3);
    cr_expect_null(tn_config(test->host, "settings.knobs.table.z"));
    uint32_t own_keys = 0;
    for (uint32_t i = 0; tn_config_key_at(test->host, i); i++) {
        own_keys += strstr(tn_config_key_at(test->host, i), "settings.") != NULL;
    }
    cr_expect_eq(own_keys, 5);
    tn_test_stop(test);
    test = TN_TEST_START(.game = "game", TN_TEST_PLUGINS(&knobs));
    cr_expect_eq(tn_config_int(test->host, LIVES), 4, "a headless run reads no saved settings");
    tn_test_stop(test);
}

Test(config, a_saved_renderer_that_is_gone_gives_way_to_the_games_own) {
    static const char *const saved[] = {"renderer: one", "renderer: uninstalled"};
    scratch_write("game/game.yaml", BARE "renderer: [one, two]\nsettings.render-one.fail: start");
    for (uint32_t i = 0; i < TN_COUNT(saved); i++) {
        scratch_write("tenon/game/settings.yaml", saved[i]);
        TnTest *test = start_as_player(NULL);
        cr_expect_str_eq(tn_config_provider(test->host, "tenon.render/1"), "render-two");
        cr_expect_eq(test->warnings, 1 + i, "%s", test->log);
        tn_test_stop(test);
    }
}

Test(config, a_bad_value_or_key_is_placed_and_explained) {
    static const char *const cases[][2] = {
        {"headles: true", ":3:1: unknown key \"headles\"; did you mean \"headless\"?"},
        {"lgo: {level: info}", ":3:1: unknown key \"lgo.level\"; did you mean \"log.level\"?"},
        {"settings: {knobs: {live: 1}}",
         ":3:20: unknown key \"settings.knobs.live\"; did you mean \"" LIVES},
        {LIVES ": 10", ":3:23: 10 is out of range; use a whole number from 1 to 9"},
        {"settings.knobs.size: [1, 0]", ":3:26: 0 is out of range"},
        {"settings.knobs.tint: #ff0000", ":3:21: expected a colour"},
        {"log: {level: loud}", ":3:14: unknown value \"loud\""},
        {"log: {modules: {a: 3}}", ":3:20: unknown value \"3\""},
        {"log: quiet", ":3:6: expected a map"},
        {"plugins: {a: b}", ":3:10: expected a name or a list of names"},
        {"renderer: []", ":3:11: expected at least one name"},
        {"name: a\nName: b", ":4:1: duplicate key \"Name\""},
        {"name: [", ":4:1: "},
    };
    for (uint32_t i = 0; i < TN_COUNT(cases); i++) {
        char text[512];
        snprintf(text, sizeof text, BARE "%s\n", cases[i][0]);
        scratch_write("game/game.yaml", text);
        TnTest *test = TN_TEST_TRY(.game = "game", TN_TEST_PLUGINS(&knobs));
        snprintf(text, sizeof text, "game/game.yaml%s", cases[i][1]);
        expect_in(test->error.message, text);
        cr_expect_eq(test->error.code, TN_BAD_CONFIG);
        tn_test_stop(test);
    }
}

Test(config, keys_of_a_stock_plugin_that_is_not_loaded_are_accepted) {
    TnTest *test =
        TN_TEST_START(.config = BARE "window: {title: Hello}\n.anchors: [&a 1]\nthreads: *a");
    cr_expect_str_eq(tn_config_text(test->host, "window.title"), "Hello");
    tn_test_stop(test);
}

Test(config, a_change_lands_before_the_next_frame_with_one_notice) {
    TnTest *test = TN_TEST_START(.config = BARE, TN_TEST_PLUGINS(&knobs));
    tn_config_set(test->host, LIVES, "7", 0, NULL);
    tn_config_set(test->host, "settings.knobs.speed", "1.5", 0, NULL);
    cr_expect_eq(tn_config_int(test->host, LIVES), 3);
    tn_test_step(test, 2);
    cr_expect_eq(tn_config_int(test->host, LIVES), 7);
    expect_log(test, "knobs: " LIVES " changed\n");

    static const char half_bad[] = "settings: {knobs: {lives: 2, speed: fast}}";
    TnYaml *map = NULL;
    tn_yaml_parse(test->host, "script.yaml", half_bad, strlen(half_bad), &map, NULL);
    cr_expect_eq(tn_config_merge(test->host, map, &test->error), TN_BAD_CONFIG);
    tn_yaml_free(test->host, map);
    expect_in(test->error.message, "script.yaml:1:37: expected a number");
    tn_test_step(test, 1);
    cr_expect_eq(tn_config_int(test->host, LIVES), 7);
    tn_test_stop(test);
}

Test(config, the_game_file_is_read_again_unless_it_is_bad) {
    scratch_write("game.yaml", BARE LIVES ": 4");
    TnTest *test = TN_TEST_START(.game = ".", TN_TEST_PLUGINS(&knobs));
    scratch_write("game.yaml", BARE LIVES ": 40");
    cr_expect_neq(tn_config_reread(test->host, NULL), TN_OK);
    tn_test_step(test, 1);
    cr_expect_eq(tn_config_int(test->host, LIVES), 4);
    scratch_write("game.yaml", BARE);
    cr_expect_eq(tn_config_reread(test->host, NULL), TN_OK);
    tn_test_step(test, 1);
    cr_expect_eq(tn_config_int(test->host, LIVES), 3);
    expect_log(test, "knobs: " LIVES " changed\n");
    tn_test_stop(test);
}

Test(config, saving_keeps_what_it_does_not_know_and_only_what_worked) {
    scratch_write("game/game.yaml", BARE "renderer: one");
    scratch_write("tenon/game/settings.yaml", "later: {a: 'x y'}\n" LIVES ": 99\n");
    TnTest *test = start_as_player(NULL);
    cr_expect_eq(test->warnings, 2, "%s", test->log);
    cr_expect_eq(tn_config_int(test->host, LIVES), 3);
    tn_config_set(test->host, "renderer", "needy", TN_CONFIG_SAVE, NULL);
    tn_config_set(test->host, LIVES, "8", TN_CONFIG_SAVE, NULL);
    tn_config_set(test->host, "settings.knobs.speed", "9", 0, NULL);
    tn_engine_step_by(test->engine, 0);
    tn_config_set(test->host, "settings.knobs.tint", "#123", TN_CONFIG_SAVE, NULL);
    tn_test_stop(test);
    cr_expect_str_eq(read_text("tenon/game/settings.yaml"),
                     "later: {a: \"x y\"}\n" LIVES ": 8\nsettings.knobs.tint: \"#123\"\n");
}

Test(config, the_settings_folder_has_a_name_that_suits_every_system) {
    scratch_write("game/game.yaml", BARE "name: '.A: b/c?'");
    scratch_write("tenon/_A_ b_c_/settings.yaml", LIVES ": 7");
    TnTest *test = start_as_player(NULL);
    cr_expect_eq(tn_config_int(test->host, LIVES), 7);
    tn_test_stop(test);
}

Test(config, damaged_settings_are_set_aside_rather_than_lost) {
    scratch_write("game/game.yaml", BARE);
    scratch_write("tenon/game/settings.yaml", "a: [");
    TnTest *test = start_as_player(NULL);
    cr_expect_eq(test->warnings, 1);
    tn_config_set(test->host, LIVES, "8", TN_CONFIG_SAVE, NULL);
    tn_test_stop(test);
    cr_expect_str_eq(read_text("tenon/game/settings.yaml"), LIVES ": 8\n");
    cr_expect_str_eq(read_text("tenon/game/settings.yaml.damaged"), "a: [");
}

Test(config, the_log_filters_by_module_and_writes_its_file_at_once) {
    scratch_write("game/game.yaml",
                  BARE "plugins: [base, middle]\n"
                       "log: {level: Warning, modules: {middle: debug}, file: game.log}");
    TnTest *test = TN_TEST_START(.game = "game");
    expect_log(test, "middle: setup\nmiddle: uses base, frames supported\nmiddle: start\n");
    tn_log(test->host, TN_LOG_ERROR, "%s", "100%s \033[2J");
    expect_in(read_text("game/game.log"), " error [program] 100%s ?[2J\n");
    set_and_step(test, "log.level", "trace");
    tn_log(test->host, TN_LOG_TRACE, "fine");
    expect_in(test->log, "program: fine\n");
    tn_test_stop(test);
}

Test(config, lines_from_before_the_config_reach_the_file) {
    scratch_write("game/game.yaml", BARE "log.file: game.log");
    scratch_write("tenon/game/settings.yaml", "a: [");
    tn_test_stop(start_as_player(NULL));
    expect_in(read_text("game/game.log"), "going on without these settings");
}

static void echo(TnInstance *self, uint32_t level, const char *module, const char *text) {
    (void)level, (void)module, (void)text;
    TnTest *test = (TnTest *)(void *)self;
    test->errors++;
    tn_log(test->host, TN_LOG_INFO, "from a sink");
}

static void *log_often(void *host) {
    for (int i = 0; i < 500; i++) {
        tn_log(host, TN_LOG_WARNING, "line");
    }
    return NULL;
}

Test(config, sinks_get_every_thread_s_lines_one_at_a_time) {
    TnTest *test = TN_TEST_START(.config = BARE);
    tn_log_add_sink(test->host, echo, NULL);
    pthread_t threads[4];
    for (uint32_t i = 0; i < TN_COUNT(threads); i++) {
        pthread_create(&threads[i], NULL, log_often, (void *)test->host);
    }
    for (uint32_t i = 0; i < TN_COUNT(threads); i++) {
        pthread_join(threads[i], NULL);
    }
    cr_expect_eq(test->errors, 2000);
    cr_expect_eq(test->log_length, 2000 * strlen("program: line\n"));
    tn_test_stop(test);
}
