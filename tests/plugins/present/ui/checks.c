/* The slips in widgets, themes and translations that a check or the start reports. */
#include "stage.h"

#define THEME "theme: theme.yaml\n"
#define GERMAN "languages: {English: , Deutsch: de.yaml}\n"

static void write_game(void) {
    scratch_enter();
    write_png("dot.png", 2, 2, (const uint32_t[]){0xff, 0xff, 0xff, 0xff});
    scratch_write("theme.yaml", "colors: {gold: '#fd6'}\n"
                                "icons: {sword: {image: dot.png, title: Blade, tags: weapon}}");
    scratch_write("scene.yaml", "entities: [{name: hero}, {name: boss1}, {name: door_a}]");
    scratch_write("de.yaml", "{}");
}

TestSuite(checks, .timeout = 120, .init = write_game, .fini = scratch_leave);

/* Expects that a check logs this one line, or nothing if it is null. */
static void expect_report(const char *widgets, const char *config, const char *line) {
    char whole[2048];
    snprintf(whole, sizeof whole, STAGE "scene: scene.yaml\n%s", config);
    scratch_write("ui.yaml", widgets);
    TnTest *test =
        TN_TEST_TRY(.config = whole, .purpose = TN_PURPOSE_CHECK, TN_TEST_PLUGINS(&gear_plugin));
    cr_expect(test->engine, "%s", test->error.message);
    cr_expect_eq(test->errors + test->warnings, line ? 1 : 0, "%s: %s", widgets, test->log);
    cr_expect(!line || tn_test_logged(test, line), "%s: %s", widgets, test->log);
    tn_test_stop(test);
}

Test(checks, a_name_that_is_one_typo_from_a_known_one_draws_a_warning) {
    const char *const slips[][2] = {
        {"{label: a, of: heroo}",
         "ui.yaml:1:16: no entity is named \"heroo\"; did you mean \"hero\"?"},
        {"{label: a, of: Hero}", "did you mean \"hero\"?"},
        {"{slots: gear.gear.bag, accepts: wepon}",
         "no tag or icon is named \"wepon\"; did you mean \"weapon\"?"},
        {"{slots: gear.gear.bag, accepts: [weapon, swrod]}", "did you mean \"sword\"?"},
        {"[{button: a, show: menu}, {name: meny, label: a}]", "no widget is named \"menu\""}};
    for (uint32_t i = 0; i < TN_COUNT(slips); i++) {
        expect_report(slips[i][0], THEME, slips[i][1]);
    }
}

Test(checks, a_name_that_may_come_later_draws_none) {
    expect_report("- {label: a, of: dragon}\n- {label: a, of: boss2}\n- {label: a, of: door_b}\n"
                  "- {slots: gear.gear.bag, accepts: [ring, weapon]}\n- {button: a, show: shop}",
                  THEME, NULL);
}

Test(checks, the_entities_of_a_later_scene_are_known) {
    scratch_write("levels/2.yaml", "entities: [{name: wizard, children: [{name: heron}]}]");
    expect_report("[{label: a, of: heron}, {label: a, of: wizzard}]", "",
                  "did you mean \"wizard\"?");
}

Test(checks, a_widget_offers_only_the_games_languages) {
    const char *choice = "{choice: a, config: language, options: [English, German]}";
    stage_refuses(choice, GERMAN "language: English", "ui.yaml:1:50: unknown language \"German\"");
    expect_report(choice, GERMAN "language: English", "unknown language \"German\"");
    stage_refuses("{button: a, set: {language: Deutch}}", GERMAN, "did you mean \"Deutsch\"?");
}

Test(checks, a_fault_in_a_theme_is_not_blamed_on_those_that_use_it) {
    scratch_write("theme.yaml", "panel: {padding: [1, 2, 3, 4]}");
    scratch_write("de.yaml", "Gold: '[color=gold]Gold[/color]'");
    const char *fault = "theme.yaml:1:18: `padding` takes a list of 2 numbers";
    expect_report("[{button: a, icon: sword}, {label: '[icon=sword]', markup: true}]", THEME GERMAN,
                  fault);
    scratch_write("de.yaml", "{}");
    expect_report("[{button: a, icon: sword, theme: theme.yaml}, {label: a, theme: theme.yaml}]",
                  "", fault);
}

Test(checks, a_cut_that_does_not_fit_its_image_stops_the_start) {
    const char *const faults[][2] = {
        {"panel: {image: dot.png, slice: 1}", "`slice` leaves no middle in a picture of 2 by 2"},
        {"slot: {image: dot.png, source: [1, 0, 2, 2]}", "`source` reaches outside dot.png"},
        {"icons: {a: {image: dot.png, source: [0, 2, 1, 1]}}", "`source` reaches outside"}};
    for (uint32_t i = 0; i < TN_COUNT(faults); i++) {
        scratch_write("theme.yaml", faults[i][0]);
        stage_refuses("[]", THEME, faults[i][1]);
    }
}

Test(checks, slips_in_a_translation_draw_warnings) {
    const char *const slips[][2] = {
        {"'{} / {max}': '{} von {mx}'", "has {mx}, which the original lacks"},
        {"'{} / {max}': '{}'", "lacks its {max}"},
        {"Optoins: Optionen",
         "de.yaml:1:1: no widget has the text \"Optoins\"; did you mean \"Options\"?"},
        {"Blde: Klinge", "did you mean \"Blade\"?"},
        {"Overwrite: Ersetzen", "did you mean \"Overwrite?\"?"},
        {"Gold: '[color=gelb]Gold[/color]'", "de.yaml:1:7: \"gelb\" is no colour"},
        {"Gold: '[color=gold]Gold'", "lacks its [/color]"},
        {"{Options: Optionen, Option: Wahl, Game over: Ende, hud.score: '{} Punkte'}", NULL}};
    for (uint32_t i = 0; i < TN_COUNT(slips); i++) {
        scratch_write("de.yaml", slips[i][0]);
        expect_report("{button: Options}", THEME GERMAN, slips[i][1]);
    }
    scratch_write("en.yaml", "hud.mana: '{} of {max}'");
    scratch_write("de.yaml", "hud.mana: '{} von {mx}'");
    expect_report("[]", "languages: {en: en.yaml, de: de.yaml}", "de.yaml:1:11:");
}

Test(checks, a_mark_that_a_watch_does_not_fill_draws_a_warning) {
    scratch_write("ui.yaml", "{bar: '{} / {mx}', watch: {pool: mana}}");
    TnTest *test =
        TN_TEST_TRY(.config = "stock: []\nplugins: [ui]\nui: ui.yaml", .purpose = TN_PURPOSE_CHECK);
    cr_expect(tn_test_logged(test, "ui.yaml:1:1: {mx} stands for nothing here"), "%s", test->log);
    tn_test_stop(test);
}

Test(checks, tags_must_be_spelt_right_and_pair_up) {
    const char *const faults[][2] = {
        {"[color=gold]12[/colour]", "\"[/colour]\" is no tag; spell it \"color\""},
        {"[colour=gold]12[/colour]", "\"[colour=\" is no tag"},
        {"[icn=sword]", "spell it \"icon\""},
        {"[color=gold]12", "a [color=...] lacks its [/color]"},
        {"12[/color]", "a [/color] has no [color=...] before it"},
        {"[E] [a=b] [/] [colour] [[/color] [COLOR=gold]1[/COLOR] [", NULL}};
    for (uint32_t i = 0; i < TN_COUNT(faults); i++) {
        char widget[128];
        snprintf(widget, sizeof widget, "{label: '%s', markup: true}", faults[i][0]);
        expect_report(widget, THEME, faults[i][1]);
    }
    expect_report("label: '[color=gold]12[/colour]'", THEME, NULL);
}
