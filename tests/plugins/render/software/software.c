/* What the software renderer promises beyond the conformance suite: the same bytes however it gets
 * to them. */
#include "compare.h"
#include "scenes.h"

#include <criterion/criterion.h>

TestSuite(software, .timeout = 120);

static const char *const configs[] = {"threads: 1\nsoftware: {simd: false}", "threads: 1",
                                      "threads: 2", "threads: 2\nsoftware: {avx512: false}",
                                      "threads: 7\nsoftware: {simd: false}"};

/* `seed` restarts the scene's random numbers. */
static void expect_same_bytes(Stage *stages[], const RichScene *scene, uint32_t seed) {
    TnColor *first = NULL;
    for (uint32_t i = 0; i < TN_COUNT(configs); i++) {
        stage_begin(stages[i], RICH_WIDTH, RICH_HEIGHT);
        stages[i]->random = seed;
        scene->build(stages[i]);
        TnColor *pixels = stage_capture(stages[i]);
        first = i ? first : pixels;
        int off = difference_between(first, pixels, (size_t)RICH_WIDTH * RICH_HEIGHT).most;
        cr_expect_eq(off, 0, "%s, seed %u, is off by %d with %s", scene->name, seed, off,
                     configs[i]);
        if (i) {
            free(pixels);
        }
    }
    free(first);
}

static void for_each_config(const RichScene *scenes, uint32_t seeds) {
    Stage *stages[TN_COUNT(configs)];
    for (uint32_t i = 0; i < TN_COUNT(configs); i++) {
        stages[i] = stage_open("software", configs[i]);
    }
    cr_expect_str_eq(tn_render_info(stages[0]->render).device, "portable");
#ifdef __x86_64__
    cr_expect_str_eq(tn_render_info(stages[1]->render).device,
                     __builtin_cpu_supports("avx2") ? "AVX2" : "portable");
#endif
    for (const RichScene *scene = scenes; scene->name; scene++) {
        for (uint32_t seed = 1; seed <= seeds; seed++) {
            expect_same_bytes(stages, scene, seed);
        }
    }
    for (uint32_t i = 0; i < TN_COUNT(configs); i++) {
        stage_close(stages[i]);
    }
}

Test(software, gives_the_same_bytes_on_any_instructions_and_threads) {
    for_each_config(rich_scenes, 2);
    for_each_config(rich_surface_scenes, 2);
}

/* Mostly ordinary, often on a pixel's centre or edge, and at times absurd. */
static float wild(Stage *stage, float scale) {
    static const float absurd[] = {0, NAN, INFINITY, -3e38F, 1e-42F, 1e-9F, 1e5F, -9e5F, 1e12F};
    float kind = stage_random(stage, 0, 1);
    float value = stage_random(stage, -0.3F * scale, scale);
    if (kind < 0.08F) {
        return absurd[(int)(kind * 100) + (value < 0)];
    }
    return kind < 0.4F ? floorf(value * 2) / 2 : value;
}

static void fill_wildly(Stage *stage, void *floats, size_t bytes, float scale) {
    for (size_t i = 0; i < bytes / sizeof(float); i++) {
        ((float *)floats)[i] = wild(stage, scale);
    }
}

static void add_wild_batches(Stage *stage, TnRenderBatch batch) {
    TnRenderSprite *sprites = stage_batch(stage, batch, TN_BATCH_SPRITES, 12);
    TnRenderVertex *vertices = stage_batch(stage, batch, TN_BATCH_TRIANGLES, 12);
    TnRenderInstance *instances = stage_batch(stage, batch, TN_BATCH_MESHES, 12);
    for (uint16_t i = 0; i < 12; i++) {
        TnColor color = stage_random_color(stage, i % 2 ? 255 : 99);
        fill_wildly(stage, &sprites[i].center, sizeof(TnVec2), RICH_WIDTH);
        fill_wildly(stage, &sprites[i].size, sizeof(TnVec2), i % 4 ? 90 : 3);
        sprites[i].rotation = i % 3 ? 0 : wild(stage, 7);
        sprites[i].color = color;
        sprites[i] = with_source(sprites[i], i % 5, i % 4, i, (uint16_t)(i * 5000));
        fill_wildly(stage, &vertices[i].position, sizeof(TnVec2), RICH_WIDTH);
        fill_wildly(stage, &vertices[i].uv, sizeof(TnVec2), 2);
        vertices[i].color = color;
        fill_wildly(stage, &instances[i].transform, sizeof(TnMat4), 1.5F);
        instances[i].color = color;
    }
}

static void wild_scene(Stage *stage) {
    stage_view(stage, (TnRenderView){.camera_3d = perspective_from((TnVec3){0, 0, 4}, 0, 1, 1, 9)});
    for (uint32_t kind = 0; kind < 3; kind++) {
        TnRenderLight light = {kind, WHITE, .intensity = wild(stage, 1)};
        fill_wildly(stage, &light.range, sizeof light.range, 9);
        fill_wildly(stage, &light.vector, sizeof light.vector, 2);
        stage_light(stage, light);
    }
    TnMesh *mesh = make_square(stage, 1);
    fill_wildly(stage, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices, 2);
    TnRenderBatch batch = {.mesh = stage_put_mesh(stage, mesh)};
    TnAsset image = prop_tiles(stage, (uint32_t)stage_random(stage, 1, 9), 5, 1);
    for (int i = 0; i < 6; i++) {
        batch.image = i % 3 ? image : (TnAsset){0};
        batch.style = (uint32_t)stage_random(stage, 0, 128);
        add_wild_batches(stage, batch);
    }
}

Test(software, gives_the_same_bytes_for_absurd_numbers) {
    for_each_config((const RichScene[]){{"wild", wild_scene}, {0}}, 40);
}

/* In a far larger frame the same shapes are too sparse to be walked from the front. */
Test(software, skipping_what_is_hidden_changes_no_byte) {
    enum { LARGE = 2000 };
    Stage *stage = stage_open("software", "");
    for (const RichScene *scene = rich_scenes; scene->name; scene++) {
        if (strcmp(scene->name, "crowd") != 0) {
            continue;
        }
        stage_begin(stage, RICH_WIDTH, RICH_HEIGHT);
        scene->build(stage);
        for (uint32_t i = 2; i < stage->batch_count; i += 3) {
            stage->batches[i].style |= TN_STYLE_MULTIPLY;
        }
        TnColor *dense = stage_capture(stage);
        stage->views[0].viewport = (TnPixelRect){0, 0, RICH_WIDTH, RICH_HEIGHT};
        stage->frame.width = stage->frame.height = LARGE;
        TnColor *sparse = stage_capture(stage);
        for (size_t y = 0; y < RICH_HEIGHT; y++) {
            cr_assert_arr_eq(dense + y * RICH_WIDTH, sparse + y * LARGE,
                             RICH_WIDTH * sizeof *dense);
        }
        free(dense);
        free(sparse);
    }
    cr_assert(stage->batch_count, "the scene is gone");
    stage_close(stage);
}

/* Blots of ink, on margins that are black with this alpha. */
static TnAsset put_blots(Stage *stage, uint8_t margin_alpha) {
    enum { WIDTH = 300, HEIGHT = 70 };
    TnImage *image = tn_image_alloc(stage->assets, WIDTH, HEIGHT);
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        bool has_ink = i % WIDTH % 61 / 9 == 3 && i / WIDTH % 29 / 7 == 2;
        has_ink |= i == WIDTH * HEIGHT - 1;
        image->pixels[i] =
            has_ink ? tn_color(i * 0x9e3779b9U >> 8 << 8 | 0x20) : (TnColor){.a = margin_alpha};
    }
    return stage_put_image(stage, image);
}

/* Added to the picture, faint black changes as little as nothing does, but it is not left out. */
Test(software, skipping_empty_margins_changes_no_byte) {
    Stage *stage = stage_open("software", "");
    TnColor *pictures[2];
    for (uint8_t alpha = 0; alpha < 2; alpha++) {
        stage->random = 1;
        stage_begin(stage, RICH_WIDTH, RICH_HEIGHT);
        TnRenderBatch batch = {.style = TN_STYLE_ADDITIVE | TN_STYLE_NEAREST,
                               .image = put_blots(stage, alpha)};
        TnRenderSprite *sprites = stage_batch(stage, batch, TN_BATCH_SPRITES, 400);
        for (uint32_t i = 0; i < 400; i++) {
            sprites[i].center.x = stage_random(stage, 0, RICH_WIDTH);
            sprites[i].center.y = stage_random(stage, 0, RICH_HEIGHT);
            sprites[i].source_x = (uint16_t)stage_random(stage, 0, 290);
            sprites[i].source_y = (uint16_t)stage_random(stage, 0, 60);
            sprites[i].source_width = (uint16_t)stage_random(stage, 1, 300);
            sprites[i].source_height = (uint16_t)stage_random(stage, 1, 70);
            sprites[i].size.x = stage_random(stage, -80, 80);
            sprites[i].size.y = stage_random(stage, -80, 80);
            sprites[i].color = tn_color(0xffffffff);
        }
        pictures[alpha] = stage_capture(stage);
    }
    cr_expect_eq(
        difference_between(pictures[0], pictures[1], (size_t)RICH_WIDTH * RICH_HEIGHT).most, 0);
    cr_expect_gt(
        difference_between(pictures[0], pictures[0] + RICH_WIDTH, (size_t)RICH_WIDTH * 100).most,
        0);
    free(pictures[0]);
    free(pictures[1]);
    stage_close(stage);
}

/* Draws 32 by 16 texels on 13 by 8 pixels, in strips of this many rows. */
static TnColor *shrink_in_strips(Stage *stage, TnRenderBatch batch, uint32_t rgba, uint16_t rows) {
    stage_begin(stage, RICH_WIDTH, RICH_HEIGHT);
    TnRenderSprite *ground = stage_batch(stage, (TnRenderBatch){0}, TN_BATCH_SPRITES, 1);
    *ground = (TnRenderSprite){.center = {8, 4}, .size = {30, 30}, .color = tn_color(0x804020ff)};
    TnRenderSprite *sprites = stage_batch(stage, batch, TN_BATCH_SPRITES, 8U / rows);
    for (uint16_t top = 0; top < 8; top += rows) {
        *sprites++ = (TnRenderSprite){.center = {6.5F, (float)top + (float)rows / 2},
                                      .size = {13, rows},
                                      .color = tn_color(rgba),
                                      .source_y = (uint16_t)(2 * top),
                                      .source_width = 32,
                                      .source_height = (uint16_t)(2 * rows)};
    }
    return stage_capture(stage);
}

/* A strip of one row has no step downwards, and so takes none of the shortcuts. */
Test(software, shortcuts_for_shrunk_sprites_change_no_byte) {
    Stage *stage = stage_open("software", "software: {avx512: false}");
    TnImage *image = tn_image_alloc(stage->assets, 40, 16);
    for (uint32_t i = 0; i < 40 * 16; i++) {
        image->pixels[i] = tn_color(i * 0x9e3779b9U);
    }
    TnRenderBatch batch = {.image = stage_put_image(stage, image)};
    const uint32_t colors[] = {0xffffffff, 0xfffffffe, 0xfeffffff, 0x40c08080};
    for (uint32_t i = 0; i < 2 * TN_COUNT(colors); i++) {
        batch.style = TN_STYLE_NEAREST | (i % 2 ? TN_STYLE_ADDITIVE : 0);
        TnColor *whole = shrink_in_strips(stage, batch, colors[i / 2], 8);
        TnColor *by_rows = shrink_in_strips(stage, batch, colors[i / 2], 1);
        cr_expect_eq(difference_between(whole, by_rows, (size_t)RICH_WIDTH * 16).most, 0, "%u", i);
        cr_expect_gt(difference_between(whole, whole + RICH_WIDTH, 13).most, 0);
        free(whole);
        free(by_rows);
    }
    stage_close(stage);
}

static void expect_all(Stage *stage, uint32_t rgba) {
    TnColor *pixels = stage_capture(stage);
    TnColor wanted = tn_color(rgba);
    size_t wrong = 0;
    for (size_t i = 0; i < (size_t)stage->frame.width * stage->frame.height; i++) {
        wrong += memcmp(&pixels[i], &wanted, sizeof wanted) != 0;
    }
    cr_expect_eq(wrong, 0, "%zu pixels are not %08x", wrong, rgba);
    free(pixels);
}

/* Added up, a gap would be darker and an overlap brighter. */
Test(software, shared_edges_leave_no_gap_and_no_overlap) {
    enum { SPOKES = 300 };
    Stage *stage = stage_open("software", "");
    TnRenderBatch added = {.style = TN_STYLE_ADDITIVE | TN_STYLE_UNLIT | TN_STYLE_TWO_SIDED};
    TnColor grey = tn_color(0x404040ff);
    stage_begin(stage, RICH_WIDTH, RICH_HEIGHT);
    for (int i = 0; i < SPOKES; i++) {
        TnVec2 from = tn_vec2_rotate(tn_vec2(90000, 0), 2 * TN_PI * (float)i / SPOKES);
        TnVec2 to =
            tn_vec2_rotate(tn_vec2(90000, 0), 2 * TN_PI * (float)((i + 1) % SPOKES) / SPOKES);
        stage_triangle(stage, added, tn_vec2(127.5F, 64.5F), from, to, grey);
    }
    expect_all(stage, 0x404040ff);

    /* From inside, so that triangles are clipped all around. */
    added.mesh = prop_sphere(stage, 4, 5);
    for (int turn = 0; turn < 8; turn++) {
        stage_begin(stage, RICH_WIDTH, RICH_HEIGHT);
        TnMat4 camera = perspective_from((TnVec3){0.2F, 0.1F, 0}, (float)turn, 1.5F, 0.1F, 9);
        stage_view(stage, (TnRenderView){.camera_3d = camera});
        stage_mesh(stage, added, placed((TnVec3){0}, (TnVec3){1, 1, 1}, 0, (float)turn), grey);
        expect_all(stage, 0x404040ff);
    }
    stage_close(stage);
}

/* Moves the stage's views into a target, which the frame then shows. Between them come views of a
 * second target, so that each view has to read back what the one before it left. */
static void draw_through_target(Stage *stage, TnRenderTarget targets[2]) {
    TnRenderView views[2 * STAGE_MOST_VIEWS + 1];
    uint32_t count = 0;
    for (uint32_t i = 0; i < stage->frame.view_count; i++) {
        views[count] = stage->views[i];
        views[count++].target = 1;
        views[count++] = (TnRenderView){.clear = RED, .target = 2, .erase = i % 2};
    }
    TnRenderSprite whole = sprite_at(0, 0, RICH_WIDTH, RICH_HEIGHT, WHITE);
    TnRenderBatch shown = {TN_BATCH_SPRITES, 1, &whole, .image = targets[0].image};
    views[count++] =
        (TnRenderView){.batches = &shown, .batch_count = 1, .batch_stride = sizeof shown};
    TnRenderFrame frame = stage->frame;
    frame.views = views;
    frame.view_count = count;
    frame.targets = targets;
    frame.target_count = 2;
    frame.target_stride = sizeof *targets;
    cr_assert_eq(tn_render_draw(stage->render, &frame, NULL), TN_OK);
}

Test(software, drawing_through_a_target_changes_no_byte) {
    static TnColor through[RICH_WIDTH * RICH_HEIGHT];
    Stage *stage = stage_open("software", "");
    TnRenderTarget targets[] = {{tn_asset(stage->assets, "first"), RICH_WIDTH, RICH_HEIGHT},
                                {tn_asset(stage->assets, "second"), 131, 67}};
    for (const RichScene *scene = rich_scenes; scene->name; scene++) {
        stage_begin(stage, RICH_WIDTH, RICH_HEIGHT);
        scene->build(stage);
        if (stage->frame.target_count) {
            continue;
        }
        TnColor *direct = stage_capture(stage);
        draw_through_target(stage, targets);
        cr_assert_eq(tn_render_read(stage->render, through, RICH_WIDTH, RICH_HEIGHT, NULL), TN_OK);
        cr_expect_eq(difference_between(direct, through, TN_COUNT(through)).most, 0, "%s",
                     scene->name);
        free(direct);
    }
    stage_close(stage);
}

Test(software, multiplying_darkens_and_with_additive_brightens) {
    static const struct {
        uint32_t style, color, wanted;
    } cases[] = {{TN_STYLE_MULTIPLY, 0xff8000ff, 0xc83200ff},
                 {TN_STYLE_MULTIPLY, 0x00000080, 0x643214ff},
                 {TN_STYLE_MULTIPLY | TN_STYLE_ADDITIVE, 0xff8000ff, 0xff9628ff}};
    Stage *stage = stage_open("software", "");
    for (uint32_t i = 0; i < TN_COUNT(cases); i++) {
        stage_begin(stage, 9, 3);
        stage_view(stage, (TnRenderView){.clear = tn_color(0xc86428ff)});
        stage_sprite(stage, (TnRenderBatch){.style = cases[i].style},
                     sprite_at(0, 0, 9, 3, tn_color(cases[i].color)));
        expect_all(stage, cases[i].wanted);
    }
    stage_close(stage);
}

Test(software, a_frame_that_nobody_sees_is_not_drawn) {
    Stage *stage = stage_open("software", "");
    stage_begin(stage, 4, 4);
    stage_sprite(stage, (TnRenderBatch){.image = tn_asset(stage->assets, "absent.png")},
                 sprite_at(0, 0, 4, 4, WHITE));
    stage->frame.flags = TN_FRAME_PRESENT;
    stage_draw(stage);
    cr_expect_eq(tn_test_logged(stage->test, "absent.png"), 0);
    stage->frame.flags = TN_FRAME_KEEP;
    stage_draw(stage);
    cr_expect_eq(tn_test_logged(stage->test, "absent.png"), 1);
    stage_close(stage);
}
