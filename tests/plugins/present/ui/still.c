/* The layout is kept while nothing changes, and follows whatever does. */
#include <tenon/draw.h>

#include "stage.h"

TestSuite(still, .timeout = 120, .init = scratch_enter, .fini = scratch_leave);

/* A `draw` that draws nothing, and counts the texts that it is asked to measure. */
struct TnInstance {
    uint32_t measured;
};

static TnVec2 count_measure(TnInstance *self, const char *text, const TnTextStyle *style) {
    self->measured++;
    return tn_vec2((float)strlen(text), style->font_size);
}

static void give_info(TnInstance *self, TnDrawInfo *info) {
    (void)self;
    info->screen = tn_vec2(800, 600);
}

static const TnDrawTable counting_table = {
    .size = sizeof counting_table, .measure = count_measure, .info = give_info};
static const TnPluginDesc counting_plugin = {.size = sizeof counting_plugin,
                                             .name = "counting",
                                             .instance_size = sizeof(TnInstance),
                                             TN_PROVIDES(TN_PROVIDE(TN_DRAW, &counting_table))};

static uint32_t measured_in_a_frame(TnTest *test) {
    const TnDraw *draw = tn_test_lookup(test, TN_DRAW);
    draw->self->measured = 0;
    tn_test_step(test, 1);
    return draw->self->measured;
}

Test(still, nothing_is_measured_until_a_text_reads_differently) {
    scratch_write("ui.yaml", "panel: [{name: score, label: 'Score {}'}, {name: life, bar: Life},\n"
                             "        {name: go, button: Go}]");
    TnTest *test = TN_TEST_START(.config = "stock: []\nplugins: [counting, ui]\nui: ui.yaml",
                                 TN_TEST_PLUGINS(&counting_plugin));
    const TnUi *ui = tn_test_lookup(test, TN_UI);
    cr_assert_eq(measured_in_a_frame(test), 3);
    cr_assert_eq(measured_in_a_frame(test), 0);
    tn_ui_set_text(ui, "go", "Go", NULL);
    tn_ui_set_flag(ui, "go", TN_WIDGET_HIDDEN, false, NULL);
    tn_ui_set_value(ui, "life", 0.5F, NULL);
    tn_ui_set_value(ui, "score", 0.25F, NULL);
    point_in(test, info(test, "go").rect);
    cr_assert_eq(measured_in_a_frame(test), 0);
    tn_ui_set_value(ui, "score", 10, NULL);
    cr_assert_eq(measured_in_a_frame(test), 3);
    cr_assert_eq(measured_in_a_frame(test), 0);
    tn_test_stop(test);
}

#define FONT(advance)                                                                              \
    "info size=20\ncommon lineHeight=20\npage file=dot.png\n"                                      \
    "char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=" #advance "\n"

static float width_after(TnTest *test, const char *changed) {
    tn_files_changed(tn_test_lookup(test, TN_FILES), changed);
    tn_test_step(test, 2);
    return info(test, "it").rect.width;
}

Test(still, the_layout_follows_an_edited_font_wherever_it_is_named) {
    const char *const games[][2] = {
        {"{name: it, label: AA, font: a.fnt}", ""},
        {"{name: it, label: AA}", "theme: theme.yaml"},
        {"{name: it, label: AA}", "text: {font: a.fnt}"},
        {"{name: it, label: AA, font: b.fnt}", "text: {fallbacks: [a.fnt]}"}};
    write_png("dot.png", 1, 1, (const uint32_t[]){0xffffffff});
    scratch_write("theme.yaml", "font: a.fnt");
    scratch_write("b.fnt", "common lineHeight=20\npage file=dot.png\n"
                           "char id=66 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1");
    for (uint32_t i = 0; i < TN_COUNT(games); i++) {
        scratch_write("a.fnt", FONT(5));
        TnTest *test = stage_start(games[i][0], games[i][1]);
        cr_expect_eq(info(test, "it").rect.width, 10, "game %u", i);
        scratch_write("a.fnt", FONT(7));
        cr_expect_eq(width_after(test, "a.fnt"), 14, "game %u", i);
        tn_test_stop(test);
    }
}

Test(still, the_layout_follows_an_image_the_screen_and_a_list_in_the_world) {
    write_png("dot.png", 1, 1, (const uint32_t[]){0xffffffff});
    scratch_write("scene.yaml", "entities: [{gear.gear: {bag: [rope]}}]");
    TnTest *test = stage_start("- {name: it, image: dot.png, anchor: top_right}\n"
                               "- {name: bag, slots: gear.gear.bag}",
                               "scene: scene.yaml");
    write_png("dot.png", 2, 1, (const uint32_t[]){0xffffffff, 0xffffffff});
    cr_assert_eq(width_after(test, "dot.png"), 2);
    tn_config_set(test->host, "window.logical", "[320, 180]", 0, NULL);
    tn_test_step(test, 2);
    cr_assert_eq(info(test, "it").rect.x, 318);
    Gear *gear = TN_GET_MUT(test->world, tn_test_first(test, TN_DESC(Gear)), Gear);
    tn_list_resize(test->world, &gear->bag, sizeof(TnName), 2);
    tn_test_step(test, 1);
    cr_assert_eq(info(test, "bag").rect.width, 52 + 4 + 52);
    tn_test_stop(test);
}
