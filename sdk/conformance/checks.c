#include "checks.h"
#include "compare.h"
#include "os/file.h"
#include "scenes.h"
#include "shader_compiler.h"

/* `detail` is printed after a failure, as a comment. */
static void report(Suite *suite, const char *name, bool right, const char *detail) {
    printf("%s %u - %s\n", right ? "ok" : "not ok", ++suite->count, name);
    while (!right && *detail) {
        size_t length = strcspn(detail, "\n");
        printf("# %.*s\n", (int)length, detail);
        detail += length + (detail[length] != 0);
    }
    suite->failures += !right;
    fflush(stdout);
}

static void skip(Suite *suite, const char *name, const char *why) {
    printf("ok %u - %s # SKIP %s\n", ++suite->count, name, why);
}

static void judge(Suite *suite, const char *scene, bool right, const TnColor *wanted,
                  const TnColor *drawn) {
    const TnRenderFrame *frame = &suite->stage->frame;
    Path file = path_of("%s/%s-%s.png", suite->folder, suite->name, scene);
    if (!right || suite->keeps_pictures) {
        write_difference(suite->stage, file.text, wanted, drawn);
    }
    Difference off = difference_between(wanted, drawn, (size_t)frame->width * frame->height);
    report(suite, scene, right,
           path_of("off by %.2f on average and %d at most, %.2f%% by over 16; see %s", off.mean,
                   off.most, 100 * off.far_part, file.text)
               .text);
}

/* Null, and the scene is reported, if the backend gave no pixels. */
static TnColor *capture(Suite *suite, const char *scene) {
    TnColor *pixels = stage_capture(suite->stage);
    if (!pixels && suite->makes_pixels) {
        report(suite, scene, false, "the frame cannot be read");
    } else if (!pixels) {
        skip(suite, scene, "it was drawn, but the backend makes no pixels");
    }
    return pixels;
}

/* Reports the scene as skipped, if the backend cannot draw it. */
static bool can_draw(Suite *suite, const char *scene, uint32_t features) {
    const Stage *stage = suite->stage;
    if (features & ~tn_render_info(stage->render).features) {
        skip(suite, scene, "the backend lacks a feature that it needs");
        return false;
    }
    if (features & TN_FEATURE_MATERIALS && !suite->has_shaders) {
        skip(suite, scene, "this Tenon was built with no shader compiler");
        return false;
    }
    return true;
}

/* Compares the frame that is on the stage with the scene's picture. */
static void expect_picture(Suite *suite, const ExactScene *scene) {
    TnColor *drawn = capture(suite, scene->name);
    if (!drawn) {
        return;
    }
    TnColor wanted[256];
    uint32_t count = 0;
    bool right = true;
    for (const char *mark = scene->picture; *mark; mark += 1 + (mark[1] == ' '), count++) {
        bool digit = *mark >= '0' && *mark <= '9';
        wanted[count] =
            digit ? tn_color(scene->digits[*mark - '0'] << 8 | 0xff) : color_of_letter(*mark);
        right &= difference_between(wanted + count, drawn + count, 1).most <= digit * scene->slack;
    }
    judge(suite, scene->name, right, wanted, drawn);
    free(drawn);
}

static void check_exact_scenes(Suite *suite, const ExactScene *scenes, uint32_t features) {
    for (const ExactScene *scene = scenes; scene->name; scene++) {
        if (can_draw(suite, scene->name, features)) {
            uint32_t width = (uint32_t)strcspn(scene->picture, " ");
            stage_begin(suite->stage, width, (uint32_t)(strlen(scene->picture) + 1) / (width + 1));
            scene->build(suite->stage);
            expect_picture(suite, scene);
        }
    }
}

static void check_rich_scene(Suite *suite, const RichScene *scene) {
    stage_begin(suite->stage, RICH_WIDTH, RICH_HEIGHT);
    scene->build(suite->stage);
    TnColor *drawn = capture(suite, scene->name);
    if (!drawn) {
        return;
    }
    stage_begin(suite->reference, RICH_WIDTH, RICH_HEIGHT);
    scene->build(suite->reference);
    TnColor *wanted = stage_capture(suite->reference);
    Difference off = difference_between(wanted, drawn, (size_t)RICH_WIDTH * RICH_HEIGHT);
    judge(suite, scene->name, pictures_agree(off), wanted, drawn);
    free(wanted);
    free(drawn);
}

static void check_rich_scenes(Suite *suite, const RichScene *scenes, uint32_t features) {
    for (const RichScene *scene = scenes; scene->name; scene++) {
        if (can_draw(suite, scene->name, features)) {
            check_rich_scene(suite, scene);
        }
    }
}

static void check_changing_assets(Suite *suite) {
    Stage *stage = suite->stage;
    TnRenderBatch batch = {
        .image = prop_image(stage, 1, "R"), .mesh = prop_square(stage, 1), .style = TN_STYLE_UNLIT};
    stage_begin(stage, 3, 1);
    stage_view(stage, (TnRenderView){.camera_3d = pixel_camera(stage)});
    stage_sprite(stage, batch, sprite_at(0, 0, 1, 1, WHITE));
    stage_mesh(stage, batch, square_at(1, 0, 1, 1, -5), WHITE);
    expect_picture(suite, &(ExactScene){"before-a-change", .picture = "RR."});

    TnImage *image = tn_assets_edit(stage->assets, batch.image);
    TnMesh *mesh = tn_assets_edit(stage->assets, batch.mesh);
    image->pixels[0] = GREEN;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        mesh->vertices[i].position.x += 2;
    }
    expect_picture(suite, &(ExactScene){"after-a-change", .picture = "G.G"});
}

static void expect_result(Suite *suite, const char *name, TnResult given, TnResult wanted) {
    report(suite, name, given == wanted,
           path_of("the result is %d, not %d", (int)given, (int)wanted).text);
}

static void expect_unreadable(Suite *suite, const char *name, uint32_t width, uint32_t height) {
    TnColor pixels[4];
    stage_draw(suite->stage);
    expect_result(suite, name, tn_render_read(suite->stage->render, pixels, width, height, NULL),
                  TN_INVALID);
}

static void check_frame_rules(Suite *suite) {
    Stage *stage = suite->stage;
    stage_begin(stage, 2, 2);
    expect_unreadable(suite, "reading-the-wrong-size", 4, 1);
    stage->frame.flags = TN_FRAME_PRESENT;
    expect_unreadable(suite, "reading-a-frame-that-was-not-kept", 2, 2);
    stage_begin(stage, 0, 0);
    stage_sprite(stage, PLAIN, sprite_at(0, 0, 1, 1, WHITE));
    expect_unreadable(suite, "reading-a-minimised-frame", 0, 0);
    stage_begin(stage, TN_MAX_FRAME_SIDE + 1, 1);
    expect_result(suite, "too-large-a-frame", tn_render_draw(stage->render, &stage->frame, NULL),
                  TN_INVALID);
}

/* A caller built with a later SDK has longer descriptors. */
static void check_strides(Suite *suite) {
    struct {
        TnRenderBatch batch;
        uint64_t later;
    } batches[2] = {0};
    Stage *stage = suite->stage;
    stage_begin(stage, 2, 1);
    stage_sprite(stage, PLAIN, sprite_at(0, 0, 1, 1, RED));
    stage_sprite(stage, PLAIN, sprite_at(1, 0, 1, 1, GREEN));
    batches[0].batch = stage->batches[0];
    batches[1].batch = stage->batches[1];
    stage->views[0].batches = &batches[0].batch;
    stage->views[0].batch_stride = sizeof batches[0];
    expect_picture(suite, &(ExactScene){"strides", .picture = "RG"});
    batches[1].later = 1;
    expect_result(suite, "an-unknown-member", tn_render_draw(stage->render, &stage->frame, NULL),
                  TN_UNSUPPORTED);
}

/* An image past the limit is the placeholder, and each bad asset is named once. */
static void check_messages(Suite *suite) {
    Stage *stage = suite->stage;
    TnImage *image = tn_image_alloc(stage->assets, 1, 1);
    stage_require(image, "out of memory");
    image->width = tn_render_info(stage->render).max_image_side + 1;
    TnRenderBatch large = {.image = stage_put_image(stage, image), .style = TN_STYLE_NEAREST};
    TnRenderBatch missing = {.image = tn_asset(stage->assets, "absent.png"),
                             .mesh = tn_asset(stage->assets, "absent.obj")};
    stage_begin(stage, 4, 1);
    stage_mesh(stage, missing, square_at(0, 0, 4, 1, -5), WHITE);
    stage_sprite(stage, missing, sprite_at(0, 0, 4, 4, WHITE));
    stage_sprite(stage, large, sprite_at(0, 0, 4, 4, WHITE));
    for (int frame = 0; frame < 3; frame++) {
        expect_picture(suite, &(ExactScene){"large-image", .picture = "M.M."});
        tn_test_step(stage->test, 1);
    }
    const char *names[] = {tn_asset_path(stage->test->host, large.image), "absent.png",
                           "absent.obj"};
    bool once = true;
    for (uint32_t i = 0; i < TN_COUNT(names); i++) {
        once &= tn_test_logged(stage->test, names[i]) == 1;
    }
    report(suite, "one-message-for-each-bad-asset", once, stage->test->log);
}

static bool makes_pixels(Stage *stage) {
    stage_begin(stage, 1, 1);
    TnColor *pixels = stage_capture(stage);
    bool made = pixels != NULL;
    free(pixels);
    return made;
}

static bool has_compiler(const Stage *stage) {
    const TnImageCodec *importer = tn_test_lookup(stage->test, TN_IMAGE_CODEC);
    Path stock = path_parent(os_module_holding(importer->table).text);
    return os_is_file(shader_compiler_file(stock.text).text);
}

void check_backend(Suite *suite) {
    const TnTest *test = suite->stage->test;
    TnRenderInfo info = tn_render_info(suite->stage->render);
    printf("# %s on %s\n", info.name, info.device);
    report(suite, "name", strcmp(info.name, suite->name) == 0, "`info` gives another name");
    suite->makes_pixels = makes_pixels(suite->stage);
    suite->has_shaders = suite->has_shaders || has_compiler(suite->stage);
    check_exact_scenes(suite, exact_2d_scenes, 0);
    check_exact_scenes(suite, exact_3d_scenes, 0);
    check_exact_scenes(suite, multiply_scenes, TN_FEATURE_MULTIPLY);
    check_exact_scenes(suite, target_scenes, TN_FEATURE_TARGETS | TN_FEATURE_MULTIPLY);
    check_exact_scenes(suite, material_scenes, TN_FEATURE_MATERIALS);
    check_exact_scenes(suite, material_and_target_scenes,
                       TN_FEATURE_MATERIALS | TN_FEATURE_TARGETS);
    check_exact_scenes(suite, surface_scenes, TN_FEATURE_SURFACES | TN_FEATURE_TARGETS);
    check_rich_scenes(suite, rich_scenes, 0);
    check_rich_scenes(suite, rich_surface_scenes, TN_FEATURE_SURFACES | TN_FEATURE_TARGETS);
    check_rich_scenes(suite, rich_effect_scenes,
                      TN_FEATURE_MULTIPLY | TN_FEATURE_TARGETS | TN_FEATURE_MATERIALS);
    check_changing_assets(suite);
    report(suite, "no-errors-from-good-scenes", test->errors == 0, test->log);
    check_exact_scenes(suite, bad_input_scenes, 0);
    if (suite->makes_pixels) {
        check_frame_rules(suite);
        check_strides(suite);
        check_messages(suite);
    }
}
