#include "stage.h"

static void move_items(TnInstance *self, const TnBatch *batch) {
    (void)self;
    uint32_t count;
    const TnSlotDropped *drops = TN_MESSAGES(batch->world, TnSlotDropped, &count);
    for (uint32_t i = 0; i < count; i++) {
        tn_slots_swap(batch->world, TN_DESC(Gear), &drops[i]);
    }
}

static TnResult set_up_gear(TnInstance *self, const TnHost *host, TnError *error) {
    (void)self;
    (void)error;
    return TN_ECS_SYSTEM(tn_host_lookup(host, TN_ECS), "gear.move", .run = move_items,
                         .set = TN_CORE, TN_TERMS(TN_READ(TnSlotDropped), TN_WRITE_ANY(Gear)));
}

const TnPluginDesc gear_plugin = {.size = sizeof gear_plugin,
                                  .name = "gear",
                                  TN_NEEDS(TN_BARE_NEED(TN_ECS), TN_BARE_NEED(TN_UI)),
                                  .setup = set_up_gear};

static TnTest *try_stage(const char *widgets, const char *config) {
    char whole[2048];
    snprintf(whole, sizeof whole, STAGE "%s", config);
    scratch_write("ui.yaml", widgets);
    return TN_TEST_TRY(.config = whole, TN_TEST_PLUGINS(&gear_plugin));
}

TnTest *stage_start(const char *widgets, const char *config) {
    TnTest *test = try_stage(widgets, config);
    cr_assert(test->engine, "%s%s", test->log, test->error.message);
    tn_test_step(test, 1);
    cr_assert_eq(test->errors + test->warnings, 0, "%s", test->log);
    return test;
}

void stage_refuses(const char *widgets, const char *config, const char *fault) {
    TnTest *test = try_stage(widgets, config);
    cr_expect(!test->engine && strstr(test->error.message, fault), "not \"%s\" but \"%s\"", fault,
              test->error.message);
    tn_test_stop(test);
}

void write_png(const char *path, uint32_t width, uint32_t height, const uint32_t *pixels) {
    TnTest *test = TN_TEST_START(.config = "stock: []\nplugins: [import-image]");
    TnColor colors[256];
    cr_assert_leq((size_t)width * height, TN_COUNT(colors));
    for (uint32_t i = 0; i < width * height; i++) {
        colors[i] = tn_color(pixels[i]);
    }
    TnImage image = {sizeof image, width, height, .pixels = colors};
    cr_assert_eq(tn_image_write_png(tn_test_lookup(test, TN_IMAGE_CODEC), path, &image, NULL),
                 TN_OK);
    tn_test_stop(test);
}

void edit(TnTest *test, const char *path, const char *text) {
    scratch_write(path, text);
    tn_files_changed(tn_test_lookup(test, TN_FILES), path);
    tn_test_step(test, 1);
}

TnWidgetInfo info(const TnTest *test, const char *name) {
    return tn_ui_info(tn_test_lookup(test, TN_UI), name);
}

TnWidgetInfo cell(const TnTest *test, const char *name, uint32_t index) {
    return tn_ui_cell_info(tn_test_lookup(test, TN_UI), name, index);
}

void point_in(const TnTest *test, TnRect rect) {
    tn_test_point(test, rect.x + rect.width / 2, rect.y + rect.height / 2);
}

void taps(TnTest *test, const char *keys) {
    while (*keys) {
        char key[32];
        size_t length = strcspn(keys, " ");
        snprintf(key, sizeof key, "%.*s", (int)length, keys);
        tn_test_tap(test, key);
        tn_test_step(test, 1);
        keys += length + (keys[length] == ' ');
    }
}

void click_in(TnTest *test, TnRect rect) {
    point_in(test, rect);
    taps(test, "mouse_left");
}

void drag(TnTest *test, TnRect from, TnRect to) {
    point_in(test, from);
    tn_test_press(test, "mouse_left");
    point_in(test, to);
    tn_test_release(test, "mouse_left");
    tn_test_step(test, 1);
}

void touch(TnTest *test, uint32_t kind, TnRect rect) {
    TnEvent event = {kind, .position = {rect.x + rect.width / 2, rect.y + rect.height / 2}};
    tn_input_inject(tn_test_lookup(test, TN_INPUT), &event, NULL);
    tn_test_step(test, 1);
}

/* A negative distance is from the right or the bottom. */
uint32_t pixel_in(TnTest *test, TnRect rect, float x, float y) {
    x += rect.x + (x < 0 ? rect.width : 0);
    y += rect.y + (y < 0 ? rect.height : 0);
    return tn_test_pixel(test, (uint32_t)x, (uint32_t)y);
}

uint32_t count_pixels(TnTest *test, TnRect rect, uint32_t color) {
    const TnImage *image = tn_test_screenshot(test);
    TnColor wanted = tn_color(color);
    uint32_t count = 0;
    for (size_t y = (size_t)rect.y; y < (size_t)(rect.y + rect.height); y++) {
        for (size_t x = (size_t)rect.x; x < (size_t)(rect.x + rect.width); x++) {
            count += memcmp(&image->pixels[y * image->width + x], &wanted, sizeof wanted) == 0;
        }
    }
    return count;
}
