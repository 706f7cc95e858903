/* Themes, bitmap fonts, markup and translation. */
#include <tenon/sound.h>

#include "stage.h"

#define THEME "theme: theme.yaml\n"
#define RED 0xff0000ffU
#define GREEN 0x00ff00ffU
#define BLUE 0x0000ffffU
#define WHITE 0xffffffffU

/* The sheet has a frame of 3 by 3, with red corners, green edges and a blue middle, and beside that
 * a white column. */
static void write_art(void) {
    scratch_enter();
    write_png("sheet.png", 4, 3,
              (const uint32_t[]){RED, GREEN, RED, WHITE, GREEN, BLUE, GREEN, WHITE, RED, GREEN, RED,
                                 WHITE});
}

TestSuite(themes, .timeout = 120, .init = write_art, .fini = scratch_leave);

Test(themes, a_nine_slice_keeps_its_corners_and_sets_the_spacing) {
    scratch_write("theme.yaml",
                  "{scale: 4, gap: 5, filter: nearest, panel:\n"
                  " {image: sheet.png, source: [0, 0, 3, 3], slice: 1, padding: [10, 6]}}");
    TnTest *test = stage_start(
        "{name: it, panel: [{group: [], size: [80, 20]}, {group: [], size: [80, 20]}]}", THEME);
    TnRect rect = info(test, "it").rect;
    cr_assert(rect.width == 100 && rect.height == 57, "%g by %g", rect.width, rect.height);
    cr_assert_eq(count_pixels(test, rect, RED), 4 * 16);
    cr_assert_eq(count_pixels(test, rect, BLUE), 92 * 49);
    cr_assert_eq(pixel_in(test, rect, -1, -1), RED);
    cr_assert_eq(pixel_in(test, rect, 50, 3), GREEN);
    tn_test_stop(test);
}

static const char *sound_played(const TnTest *test) {
    uint32_t count;
    const TnPlaySound *sounds = TN_MESSAGES(test->world, TnPlaySound, &count);
    return count ? tn_asset_path(test->host, sounds[count - 1].clip) : "";
}

Test(themes, each_state_has_its_look_and_sound) {
    scratch_write("theme.yaml", "colors: {warm: '#f00'}\n"
                                "button:\n"
                                "  {background: warm, radius: 0, padding: [4, 2], size: [60, 30],\n"
                                "   hover: {background: '#0f0', sound: over.wav},\n"
                                "   focus: {border: 2, border_color: '#fff', sound: move.wav},\n"
                                "   pressed: {background: '#00f', sound: down.wav},\n"
                                "   disabled: {background: '#123456'}}\n");
    scratch_write("ui.yaml", "panel: [{button: ''}, {name: it, button: ''},\n"
                             "        {name: off, toggle: '', disabled: true}]");
    TnTest *test = TN_TEST_START(.config = STAGE THEME, TN_TEST_PLUGINS(&gear_plugin));
    tn_ecs_add_type(test->ecs, TN_DESC(TnPlaySound), NULL);
    tn_test_step(test, 1);
    TnRect rect = info(test, "it").rect;
    cr_assert_eq(rect.height, 30);
    cr_assert_eq(pixel_in(test, rect, 0, 0), RED);
    cr_assert_eq(pixel_in(test, info(test, "off").rect, 0, 0), 0x123456ff, "it is like a button");
    taps(test, "down");
    cr_assert(pixel_in(test, rect, 1, 1) == WHITE && pixel_in(test, rect, 3, 3) == RED);
    cr_assert_str_eq(sound_played(test), "move.wav");
    point_in(test, rect);
    tn_test_step(test, 1);
    cr_assert_eq(pixel_in(test, rect, 0, 0), GREEN);
    cr_assert_str_eq(sound_played(test), "over.wav");
    tn_test_press(test, "mouse_left");
    tn_test_step(test, 1);
    cr_assert_eq(pixel_in(test, rect, 0, 0), BLUE);
    tn_test_release(test, "mouse_left");
    tn_test_step(test, 1);
    cr_assert_str_eq(sound_played(test), "down.wav");
    tn_test_stop(test);
}

Test(themes, a_widget_may_have_its_own_and_edits_show_at_once) {
    scratch_write("theme.yaml", "{button: {background: '#f00', radius: 0}, icons: icons.yaml}");
    scratch_write("icons.yaml", "dot: {image: sheet.png, source: [1, 1, 1, 1]}");
    scratch_write("other.yaml", "button: {background: '#0f0', radius: 0}");
    TnTest *test = stage_start("row: [{name: a, button: , icon: dot},\n"
                               "      {theme: other.yaml, row: [{name: b, button: }]},\n"
                               "      {name: c, button: , background: '#fff'}]",
                               THEME);
    TnRect a = info(test, "a").rect;
    cr_assert_eq(a.width, a.height);
    cr_assert(pixel_in(test, a, 0, 0) == RED && pixel_in(test, a, 22, 22) == BLUE);
    cr_assert_eq(pixel_in(test, info(test, "b").rect, 0, 0), GREEN);
    cr_assert_eq(pixel_in(test, info(test, "c").rect, 0, 0), WHITE);
    edit(test, "icons.yaml", "dot: {image: sheet.png, source: [1, 0, 1, 1]}");
    cr_assert_eq(pixel_in(test, a, 22, 22), GREEN);
    edit(test, "theme.yaml", "button: {radius: -1}");
    cr_assert(tn_test_logged(test, "theme.yaml:1:18:") && test->errors == 1, "%s", test->log);
    cr_assert_eq(pixel_in(test, a, 0, 0), RED);
    edit(test, "theme.yaml", "{font_size: 10, button: {background: '#00f', radius: 0}}");
    cr_assert_eq(info(test, "b").rect.height, 22);
    cr_assert_eq(pixel_in(test, a, 0, 0), BLUE);
    tn_config_set(test->host, "theme", "other.yaml", 0, NULL);
    tn_test_step(test, 1);
    cr_assert_eq(pixel_in(test, a, 0, 0), GREEN);
    tn_test_stop(test);
}

Test(themes, faults_have_their_place_and_cause) {
    const char *const faults[][2] = {
        {"buton: {}", "theme.yaml:1:1: unknown key \"buton\"; did you mean \"button\"?"},
        {"button: {hover: {hover: {}}}", "theme.yaml:1:18:"},
        {"panel: {slice: 3}", "need an `image`"},
        {"panel: {image: sheet.png, slice: [1, 2]}", "`slice` takes a list of 4 numbers"},
        {"icons: {a: {source: [0, 0, 0, 0]}}", "its sides are at least 1"},
        {"icons: absent.yaml", "theme.yaml:1:8: absent.yaml"},
        {"icons: {a: {tooltip: '[icon=b]'}}", "theme.yaml:1:22: the theme's `icons` has no \"b\""},
        {"icons: {a: {tooltip: '[color=#12]'}}", "\"#12\" is no colour"}};
    for (uint32_t i = 0; i < TN_COUNT(faults); i++) {
        scratch_write("theme.yaml", faults[i][0]);
        stage_refuses("[]", THEME, faults[i][1]);
    }
    stage_refuses("{label: a, theme: absent.yaml}", "", "ui.yaml:1:19: absent.yaml");
}

Test(themes, a_check_finds_missing_files_and_sources_outside_their_images) {
    scratch_write("theme.yaml", "panel: {image: absent.png}\n"
                                "slot: {image: sheet.png, source: [2, 0, 3, 3]}\n");
    scratch_write("de.yaml", "{One: Eins, Two: Zwei}");
    scratch_write("fr.yaml", "{One: Un}");
    TnTest *test = TN_TEST_TRY(.purpose = TN_PURPOSE_CHECK,
                               .config = THEME "languages: {de: de.yaml, fr: fr.yaml}");
    cr_assert(tn_test_logged(test, "theme.yaml:1:16: the image \"absent.png\" cannot be loaded"),
              "%s", test->log);
    cr_assert(tn_test_logged(test, "theme.yaml:2:7: `source` reaches outside sheet.png"));
    cr_assert(tn_test_logged(test, "fr.yaml: it lacks 1 of the texts in de.yaml, such as \"Two\""));
    tn_test_stop(test);
}

Test(themes, a_check_finds_slices_with_no_middle_and_slips_in_translations) {
    scratch_write("theme.yaml", "panel: {image: sheet.png, slice: [2, 1, 2, 1]}");
    scratch_write("de.yaml", "'Score: {}': Punkte\n'Lap {}':\n");
    TnTest *test =
        TN_TEST_TRY(.purpose = TN_PURPOSE_CHECK, .config = THEME "languages: {de: de.yaml}");
    const char *const faults[] = {"theme.yaml:1:8: `slice` leaves no middle in a picture of 4 by 3",
                                  "de.yaml:1:14: the translation of \"Score: {}\" lacks its {}"};
    for (uint32_t i = 0; i < TN_COUNT(faults); i++) {
        cr_expect(tn_test_logged(test, faults[i]), "%s", test->log);
    }
    cr_assert_not(tn_test_logged(test, "the translation of \"Lap {}\""));
    tn_test_stop(test);
}

/* "A" is the frame and "B" the white column. The pair "AB" is kerned by -1. */
static const char text_font[] =
    "\xef\xbb\xbfinfo face=\"A b\" size=-4 padding=0,0,0,0\r\n"
    "common lineHeight=6 base=4 scaleW=4 scaleH=3 pages=1 packed=0\r\n"
    "page id=0 file=\"../sheet.png\"\r\nchars count=3\r\n"
    "char id=66  x=3 y=0 width=1 height=3 xoffset=0 yoffset=2 xadvance=2 page=0 letter=\"\"\"\r\n"
    "char id=-1  x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 page=0\r\n"
    "char id=65  x=0 y=0 width=3 height=3 xoffset=1 yoffset=1 xadvance=6 page=0 chnl=15\r\n"
    "kernings count=1\r\nkerning first=65 second=66 amount=-1";
static const char xml_font[] =
    "<?xml version=\"1.0\"?>\n<!-- char id=9 -->\n<font><info size='4'/>\n"
    "<common lineHeight=\"6\" base=\"4\"/><pages><page id=\"0\" "
    "file=\"..\\sheet.png\"></page></pages>\n"
    "<chars><char id=\"65\" x=\"0\" y=\"0\" width=\"3\" height=\"3\" xoffset=\"1\"\n"
    "  yoffset=\"1\" xadvance=\"6\" page=\"0\" />\n"
    "<char id=\"66\" x=\"3\" y=\"0\" width=\"1\" height=\"3\" xoffset=\"0\" yoffset=\"2\" "
    "xadvance=\"2\"/>\n"
    "</chars><kernings><kerning first=\"65\" second=\"66\" amount=\"-1\"/></kernings></font>\n";
static const char binary_font[] = "BMF\3"
                                  "\1\2\0\0\0\4\0"
                                  "\2\17\0\0\0\6\0\4\0\4\0\3\0\1\0\0\0\0\0\0"
                                  "\3\15\0\0\0../sheet.png\0"
                                  "\4\50\0\0\0"
                                  "A\0\0\0\0\0\0\0\3\0\3\0\1\0\1\0\6\0\0\17"
                                  "B\0\0\0\3\0\0\0\1\0\3\0\0\0\2\0\2\0\0\17"
                                  "\5\12\0\0\0A\0\0\0B\0\0\0\377\377";

Test(themes, a_bitmap_font_draws_the_same_from_text_xml_and_binary) {
    const TnBytes forms[] = {{(const uint8_t *)text_font, sizeof text_font - 1},
                             {(const uint8_t *)xml_font, sizeof xml_font - 1},
                             {(const uint8_t *)binary_font, sizeof binary_font - 1}};
    for (uint32_t i = 0; i < TN_COUNT(forms); i++) {
        scratch_write_bytes("fonts/tiny.fnt", forms[i].data, forms[i].length);
        TnTest *test = stage_start("- {font: fonts/tiny.fnt, font_size: 8, color: '#fff', row: [\n"
                                   "    {name: it, label: AB}, {name: other, label: Az}]}",
                                   "");
        TnRect rect = info(test, "it").rect;
        cr_assert(rect.width == 14 && rect.height == 12, "%u: %g by %g", i, rect.width,
                  rect.height);
        cr_assert(pixel_in(test, rect, 2, 2) == RED && pixel_in(test, rect, 5, 5) == BLUE);
        cr_assert(pixel_in(test, rect, 10, 4) == WHITE && pixel_in(test, rect, 11, 9) == WHITE);
        cr_assert_eq(count_pixels(test, rect, WHITE), 12);
        cr_assert_gt(info(test, "other").rect.width, 14, "the z comes from another font");
        tn_test_stop(test);
    }
}

Test(themes, a_bad_bitmap_font_is_named) {
    const char *const faults[][2] = {
        {"hello", "bad.fnt: this is no whole font"},
        {"common lineHeight=x", "bad.fnt:1:19: `lineHeight` must be a number"},
        {"common lineHeight=9 packed=1", "packed into colour channels"},
        {"info size=9\nchar id=65 x=0", "bad.fnt:2:1: this `char` lacks its `y`"},
        {"char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1", "has not listed"},
        {"BMF\3\4\177", "cut short"}};
    TnTest *test = stage_start("[]", "");
    const TnAssets *assets = tn_test_lookup(test, TN_ASSETS);
    for (uint32_t i = 0; i < TN_COUNT(faults); i++) {
        char path[32];
        snprintf(path, sizeof path, "%u/bad.fnt", i);
        scratch_write(path, faults[i][0]);
        cr_expect_null(tn_assets_wait(assets, tn_asset(assets, path), "font"));
        cr_expect(tn_test_logged(test, faults[i][1]), "%s", test->log);
    }
    tn_test_stop(test);
}

Test(themes, markup_is_opt_in_and_leaves_the_games_texts_alone) {
    scratch_write("theme.yaml", "icons: {dot: {image: sheet.png, source: [1, 1, 1, 1]}}");
    scratch_write("scene.yaml", "entities: [{gear.gear: {owner: '[color=#f00]I[icon=dot]'}}]");
    TnTest *test = stage_start(
        "column:\n"
        "- {name: plain, label: '[color=#f00]I[/color]'}\n"
        "- markup: true\n"
        "  column:\n"
        "  - {name: rich, label: '[color=#f00]H[color=#0f0]H[/color][/color][icon=dot] [[x] [E]'}\n"
        "  - {name: user, label: 'Hi {}', watch: gear.gear.owner}\n"
        "  - {name: wrapped, label: 'aaa [color=accent]bbb[/color]c ddd', size: [60, 0]}\n",
        THEME "scene: scene.yaml");
    TnRect rich = info(test, "rich").rect;
    cr_assert_str_eq(info(test, "plain").text, "[color=#f00]I[/color]");
    cr_assert_eq(count_pixels(test, info(test, "plain").rect, RED), 0);
    cr_assert_str_eq(info(test, "rich").text, "HH [x] [E]");
    cr_assert(count_pixels(test, rich, RED) > 10 && count_pixels(test, rich, GREEN) > 10);
    cr_assert_gt(count_pixels(test, rich, BLUE), 400);
    cr_assert_str_eq(info(test, "user").text, "Hi [color=#f00]I[icon=dot]");
    cr_assert_eq(count_pixels(test, info(test, "user").rect, BLUE), 0);
    cr_assert_eq(info(test, "wrapped").rect.height, 70, "three lines");
    char room[6];
    cr_assert_str_eq(tn_ui_escape("a[b[c", room, sizeof room), "a[[b");
    tn_test_stop(test);
}

Test(themes, a_language_is_switched_and_reloaded_while_the_game_runs) {
    scratch_write("en.yaml", "{menu.quit: Quit}");
    scratch_write("de.yaml", "{Play: Spielen, 'Score: {}': '{} Punkte', menu.quit: , Yes: Ja}");
    TnTest *test = stage_start("panel:\n"
                               "- {choice: , config: language, options: [en, de]}\n"
                               "- {name: play, button: Play}\n"
                               "- {name: quit, button: menu.quit}\n"
                               "- {name: score, label: 'Score: {}', value: 3}\n"
                               "- {name: kept, label: Play, translate: false}\n"
                               "- {name: list, list: [Yes]}\n",
                               "languages: {en: en.yaml, de: de.yaml}\nlanguage: en");
    cr_assert_str_eq(info(test, "play").text, "Play");
    taps(test, "right");
    tn_test_step(test, 1);
    cr_assert_str_eq(info(test, "play").text, "Spielen");
    cr_assert_str_eq(info(test, "quit").text, "Quit");
    cr_assert_str_eq(info(test, "score").text, "3 Punkte");
    cr_assert_str_eq(info(test, "kept").text, "Play");
    cr_assert_str_eq(cell(test, "list", 0).text, "Ja");
    edit(test, "de.yaml", "Play: [Los]");
    cr_assert(tn_test_logged(test, "de.yaml:1:7: the translation of \"Play\" is no text"));
    cr_assert_str_eq(info(test, "play").text, "Spielen");
    edit(test, "de.yaml", "Play: Los");
    cr_assert_str_eq(tn_ui_translate(tn_test_lookup(test, TN_UI), "Play"), "Los");
    tn_test_stop(test);
    stage_refuses("[]", "languages: {fr: fr.yaml}", "fr.yaml");
}
