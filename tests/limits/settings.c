/* A name from a user makes one folder for the player's settings, and a value comes back the same.
 */
#include "scratch.h"

#include <glob.h>
#include <tenon/config.h>
#include <tenon/testing.h>
#include <unistd.h>

TestSuite(settings, .init = scratch_enter, .fini = scratch_leave, .timeout = 120);

#define ODD_YAML "\"../-a: \\\"b\\\" 'c' $d %s #e\\n\\e[31m\\u0085\\u2028\\uffff é\""
#define ODD_TEXT "../-a: \"b\" 'c' $d %s #e\n\033[31m\xc2\x85\xe2\x80\xa8\xef\xbf\xbf é"

/* Not headless, or the settings would be left alone. */
static TnEngineContext *start(void) {
    TnEngineContext *engine = NULL;
    TnError error;
    cr_assert_eq(
        tn_engine_create(&(TnEngineDesc){sizeof(TnEngineDesc), .game = "."}, &engine, &error),
        TN_OK, "%s", error.message);
    return engine;
}

Test(settings, odd_names_and_values_stay_text) {
    scratch_write("game.yaml", "stock: [window-headless]\nname: " ODD_YAML);
    TnEngineContext *engine = start();
    cr_assert_eq(
        tn_config_set(tn_engine_host(engine), "window.title", ODD_YAML, TN_CONFIG_SAVE, NULL),
        TN_OK);
    tn_engine_destroy(engine);
    glob_t found;
    cr_assert_eq(glob("tenon/*/settings.yaml", 0, NULL, &found), 0);
    globfree(&found);
    engine = start();
    cr_expect_str_eq(tn_config_text(tn_engine_host(engine), "window.title"), ODD_TEXT);
    tn_engine_destroy(engine);
}

Test(settings, a_long_name_is_cut_between_characters) {
    char config[512] = "stock: [window-headless]\nname: ", path[512] = "tenon/";
    for (int i = 0; i < 100; i++) {
        snprintf(config + strlen(config), 4, "語");
        snprintf(path + strlen(path), 4, "%s", i < 66 ? "語" : "");
    }
    scratch_write("game.yaml", config);
    TnEngineContext *engine = start();
    cr_assert_eq(tn_config_set(tn_engine_host(engine), "window.title", "a", TN_CONFIG_SAVE, NULL),
                 TN_OK);
    tn_engine_destroy(engine);
    cr_expect_eq(access(path, F_OK), 0);
}
