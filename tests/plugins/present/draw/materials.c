/* Materials, targets and post-processing, as a scene and a game's code use them. */
#include "picture.h"
#include "reproducible.h"

#include <tenon/material.h>

static void write_shaders(void) {
    scratch_enter();
    scratch_write("paint.glsl",
                  "uniform vec3 paint = vec3(1, 0, 0); uniform float amount = 1.0;\n"
                  "uniform int count; uniform sampler2D other;\n"
                  "vec4 effect(vec4 color, vec2 uv) {\n"
                  "  float alpha = texture(IMAGE, uv).a * color.a;\n"
                  "  return vec4(paint * amount * texture(other, uv).rgb, 1) * alpha;\n"
                  "}");
    scratch_write("rotate.glsl",
                  "vec4 effect(vec4 color, vec2 uv) { return texture(IMAGE, uv).brga; }");
    scratch_write("no_green.glsl", "vec4 effect(vec4 color, vec2 uv) {\n"
                                   "  return texture(IMAGE, uv) * vec4(1, 0, 1, 1); }");
    write_quarters("quarters.png");
}

TestSuite(materials, .init = write_shaders, .fini = scratch_leave, .timeout = 120);

#define GREEN_PAINT "material: {shader: paint.glsl, values: {paint: [0, 1, 0]}}"
#define RED_SQUARE                                                                                 \
    "- {transform: {position: [50, 50]}, shape: {size: [20, 20], color: '#ff0000'}}\n"

static Game shown(const char *config, const char *entities) {
    Game game = start_game(config, entities);
    next_frame(&game);
    return game;
}

Test(materials, sprites_shapes_text_maps_and_particles_take_one) {
    static const char *const scenes[] = {
        "- {transform: {position: [50, 50]}, sprite: quarters.png, " GREEN_PAINT "}",
        "- {transform: {position: [50, 50]}, shape: {kind: circle, radius: 10}, " GREEN_PAINT "}",
        "- {transform: {position: [50, 50]}, shape: {size: [20, 20], radius: 4}, " GREEN_PAINT "}",
        "- {transform: {position: [30, 20]}, text: {text: H, size: 60}, " GREEN_PAINT "}",
        "- {transform: {position: [40, 40]}, tilemap: one.tmx, " GREEN_PAINT "}",
        "- {transform: {position: [50, 50]}, particles: {burst: 1, size: 20, filter: "
        "nearest}, " GREEN_PAINT "}"};
    scratch_write("one.tmx", "<map width='1' height='1' tilewidth='20' tileheight='20'>"
                             "<tileset firstgid='1' tilewidth='20' tileheight='20'>"
                             "<image source='quarters.png'/></tileset><layer width='1' height='1'>"
                             "<data encoding='csv'>1</data></layer></map>");
    for (uint32_t i = 0; i < TN_COUNT(scenes); i++) {
        Game game = shown("plugins: [tilemap]", scenes[i]);
        cr_expect_gt(extent(&game, GREEN).width, 15, "%s", scenes[i]);
        cr_expect_eq(extent(&game, WHITE).width + extent(&game, RED).width, 0, "%s", scenes[i]);
        stop_quietly(&game);
    }
}

Test(materials, a_value_is_a_colour_or_an_image_and_a_prefabs_values_stay) {
    scratch_write("base.yaml", "{sprite: {size: [20, 20]}, material: {shader: paint.glsl, "
                               "values: {paint: '#ffffff'}}}");
    Game game = shown("", "- {prefab: base.yaml, transform: {position: [50, 50]}, material: "
                          "{values: {other: quarters.png}}}");
    EXPECT_EXTENT(&game, RED, 40, 40, 10, 10);
    EXPECT_EXTENT(&game, YELLOW, 50, 50, 10, 10);
    stop_quietly(&game);
}

Test(materials, code_sets_a_value_of_one_entity_and_leaves_the_hash_alone) {
    scratch_write("base.yaml", "{sprite: {size: [20, 20]}, " GREEN_PAINT "}");
    Game game = shown("", "- {name: a, prefab: base.yaml, transform: {position: [20, 50]}}\n"
                          "- {prefab: base.yaml, transform: {position: [80, 50]}}\n");
    uint64_t hash = tn_test_hash(game.test);
    tn_material_set(game.world, named(&game, "a"),
                    tn_shader_color(game.test->host, "paint", tn_color(BLUE)));
    tn_material_set(game.world, named(&game, "a"),
                    tn_shader_number(game.test->host, "amount", 0.2));
    cr_expect_eq(tn_test_hash(game.test), hash);
    next_frame(&game);
    EXPECT_EXTENT(&game, 0x000033ffU, 10, 40, 20, 20);
    EXPECT_EXTENT(&game, GREEN, 70, 40, 20, 20);
    stop_quietly(&game);
}

Test(materials, code_sets_a_vector_and_an_image_of_a_pass) {
    Game game = shown(
        "", "- {name: filter, post: {passes: [{shader: no_green.glsl}, {shader: paint.glsl}]}}\n");
    EXPECT_EXTENT(&game, RED, 0, 0, 100, 100);
    TnEntity filter = named(&game, "filter");
    TnAsset quarters = tn_asset(game.assets, "quarters.png");
    tn_assets_wait(game.assets, quarters, TN_IMAGE_KIND);
    tn_post_set(game.world, filter, 1,
                tn_shader_floats(game.test->host, "paint", (float[]){0, 1, 1}, 3));
    tn_post_set(game.world, filter, 1, tn_shader_image(game.test->host, "other", quarters));
    tn_post_set(game.world, filter, 2, tn_shader_number(game.test->host, "amount", 0));
    next_frame(&game);
    EXPECT_PIXEL(&game, 20, 20, BLACK);
    EXPECT_PIXEL(&game, 80, 80, GREEN);
    stop_quietly(&game);
}

#define TWEENED                                                                                    \
    "- {transform: {position: [50, 50]}, sprite: {size: [20, 20]}, material: {shader: "            \
    "paint.glsl, values: "                                                                         \
    "{amount: 0}}, tween: {field: material.values.amount, to: 1, seconds: 1, "                     \
    "loop: ping_pong}}\n"

Test(materials, a_tween_moves_a_value) {
    Game game = start_game("", TWEENED);
    tn_test_step(game.test, 11);
    next_frame(&game);
    EXPECT_PIXEL(&game, 50, 50, 0x330000ffU);
    stop_quietly(&game);
}

Test(materials, a_tween_starts_from_the_shaders_default) {
    Game game = start_game(
        "", "- {transform: {position: [50, 50]}, sprite: {size: [20, 20]}, material: paint.glsl,\n"
            "   tween: {field: material.values.amount, to: 0, seconds: 1}}\n");
    tn_test_step(game.test, 11);
    next_frame(&game);
    EXPECT_PIXEL(&game, 50, 50, 0xcc0000ffU);
    stop_quietly(&game);
}

Test(materials, a_misspelt_tween_and_a_pass_as_a_material_get_one_warning) {
    static const char *const cases[][2] = {
        {"paint.glsl, tween: {field: material.values.amont, to: 0, seconds: 1}",
         "did you mean \"amount\""},
        {"tenon/blur", "use it in `post`"}};
    for (uint32_t i = 0; i < TN_COUNT(cases); i++) {
        char scene[256];
        snprintf(scene, sizeof scene, "- {transform: {}, shape: {size: [9, 9]}, material: %s}\n",
                 cases[i][0]);
        Game game = shown("", scene);
        next_frame(&game);
        cr_expect_eq(tn_test_logged(game.test, cases[i][1]), 1, "%s", game.test->log);
        tn_test_stop(game.test);
    }
}

Test(materials, they_are_reproducible) {
    write_game(TWEENED "- {post: [tenon/bloom], particles: {}, light2: {}, lighting2: {}}\n");
    expect_reproducible((TnEngineDesc){.game = ".", .config = "renderer: 'null'"}, NULL);
}

static void draw_with_pens(TnInstance *self, const TnBatch *batch) {
    (void)self;
    const Game *game = batch->data;
    TnAsset sheet = tn_asset(game->assets, "sheet");
    TnPen pen = tn_target_pen(game->draw, sheet, 0);
    tn_draw_rect(&pen, (TnRect){0, 0, 5, 10}, tn_color(RED));

    pen = tn_screen_pen(game->draw, 0);
    pen.style = TN_STYLE_NEAREST;
    tn_draw_image(&pen, sheet, (TnRect){10, 10, 20, 20}, tn_color(WHITE));
    TnShaderValue value = tn_shader_color(game->test->host, "paint", tn_color(GREEN));
    pen.shader = tn_asset(game->assets, "paint.glsl");
    pen.values = &value;
    pen.value_count = 1;
    tn_draw_rect(&pen, (TnRect){50, 50, 10, 10}, tn_color(WHITE));
    value = tn_shader_color(game->test->host, "paint", tn_color(BLUE));
    tn_draw_rect(&pen, (TnRect){60, 50, 10, 10}, tn_color(WHITE));
}

Test(materials, a_pen_takes_a_target_and_a_material) {
    Game game = start_game("", "- target: {image: sheet, size: [10, 10]}\n");
    TN_ECS_SYSTEM(game.test->ecs, "test.pens", .run = draw_with_pens, .stage = TN_STAGE_RENDER,
                  .data = &game);
    tn_assets_wait(game.assets, tn_asset(game.assets, "paint.glsl"), TN_SHADER_KIND);
    next_frame(&game);
    EXPECT_EXTENT(&game, RED, 10, 10, 10, 20);
    EXPECT_EXTENT(&game, GREEN, 50, 50, 10, 10);
    EXPECT_EXTENT(&game, BLUE, 60, 50, 10, 10);
    stop_quietly(&game);
}

Test(materials, a_camera_draws_into_a_target_that_a_sprite_and_a_shader_show) {
    Game game = shown("", "- {transform: {position: [20, 20]}, sprite: map}\n"
                          "- {transform: {position: [70, 70]}, sprite: {size: [20, 20]}, material: "
                          "{shader: paint.glsl,"
                          " values: {paint: [0, 1, 0], other: map}}}\n"
                          "- {transform: {position: [500, 500]}, sprite: quarters.png}\n"
                          "- {transform: {position: [500, 500]}, camera: {}, target: {image: map, "
                          "size: [20, 20]}}\n");
    EXPECT_EXTENT(&game, RED, 10, 10, 10, 10);
    EXPECT_EXTENT(&game, YELLOW, 20, 20, 10, 10);
    EXPECT_PIXEL(&game, 75, 75, GREEN);
    EXPECT_PIXEL(&game, 65, 65, BLACK);
    stop_quietly(&game);
}

Test(materials, a_target_that_shows_itself_gets_one_warning) {
    Game game = shown("", RED_SQUARE
                      "- {transform: {position: [20, 20]}, sprite: {image: tv, size: [40, 40]}}\n"
                      "- {transform: {position: [50, 50]}, camera: {}, target: tv}\n");
    next_frame(&game);
    cr_expect_eq(tn_test_logged(game.test, "\"tv\" shows \"tv\""), 1, "%s", game.test->log);
    EXPECT_PIXEL(&game, 20, 20, RED);
    tn_test_stop(game.test);
}

Test(materials, post_filters_the_world_and_its_background_but_not_the_screen) {
    Game game = shown("window.clear: '#0000ff'",
                      RED_SQUARE "- {transform: {position: [10, 10]}, shape: {size: [4, 4], color: "
                                 "'#ffff00', screen: true}}\n"
                                 "- post: [no_green.glsl, rotate.glsl]\n");
    EXPECT_EXTENT(&game, GREEN, 40, 40, 20, 20);
    EXPECT_PIXEL(&game, 99, 99, RED);
    EXPECT_EXTENT(&game, YELLOW, 8, 8, 4, 4);
    stop_quietly(&game);
}

Test(materials, post_on_a_camera_filters_only_its_view) {
    Game game = shown("", RED_SQUARE
                      "- {transform: {position: [50, 50]}, camera: {viewport: [0, 0, 0.5, 1]}}\n"
                      "- {transform: {position: [50, 50]}, camera: {viewport: [0.5, 0, 0.5, 1]},"
                      " post: [rotate.glsl]}\n");
    EXPECT_EXTENT(&game, RED, 15, 40, 20, 20);
    EXPECT_EXTENT(&game, GREEN, 65, 40, 20, 20);
    stop_quietly(&game);
}

Test(materials, post_on_a_camera_filters_the_background_unless_another_view_is_under_it) {
    Game game = shown("window.clear: '#ff0000'",
                      "- {camera: {viewport: [0, 0, 0.5, 1]}, post: [rotate.glsl]}\n"
                      "- {camera: {viewport: [0.5, 0, 0.5, 1], clear: '#0000ff'}}\n"
                      "- {camera: {viewport: [0.5, 0, 0.5, 1], order: 1}, post: [rotate.glsl]}\n");
    EXPECT_PIXEL(&game, 10, 50, GREEN);
    EXPECT_PIXEL(&game, 90, 50, BLUE);
    stop_quietly(&game);
}

/* Blurred with a deviation of s, an edge is at 16% of its height s away from where it was. */
Test(materials, a_blur_is_as_wide_as_its_radius_says) {
    for (uint32_t radius = 8; radius <= 24; radius += 8) {
        char scene[256];
        snprintf(scene, sizeof scene,
                 "- {transform: {position: [0, 50]}, shape: {size: [100, 200]}}\n"
                 "- post: [{shader: tenon/blur, values: {radius: %u}}]\n",
                 radius);
        Game game = shown("", scene);
        cr_expect(fabs(covered(&game) / 5000 - 1) < 0.02, "%u: %g", radius, covered(&game));
        uint32_t level = pixel(&game, 50 + radius / 2, 50) >> 24;
        cr_expect(level > 26 && level < 50, "%u: %u", radius, level);
        stop_quietly(&game);
    }
}

Test(materials, only_what_is_bright_blooms) {
    Game game =
        shown("", "- {transform: {position: [20, 50]}, shape: {size: [10, 10]}}\n"
                  "- {transform: {position: [80, 50]}, shape: {size: [10, 10], color: '#606060'}}\n"
                  "- post: [{shader: tenon/bloom, values: {radius: 10}}]\n");
    cr_expect_gt(pixel(&game, 28, 50) >> 24, 20);
    EXPECT_PIXEL(&game, 88, 50, BLACK);
    stop_quietly(&game);
}

Test(materials, multiply_darkens) {
    Game game =
        shown("window.clear: '#ffff00'", "- {transform: {position: [50, 50]}, sprite: {size: [20, "
                                         "20], color: '#00ffff', blend: multiply}}");
    EXPECT_EXTENT(&game, GREEN, 40, 40, 20, 20);
    stop_quietly(&game);
}

Test(materials, check_names_the_place_and_the_cause) {
    static const char *const cases[][2] = {
        {"- material: {shader: paint.glsl, values: {amuont: 1}}", "scene.yaml:2:43: "},
        {"- material: {shader: paint.glsl, values: {amuont: 1}}", "did you mean \"amount\""},
        {"- material: {shader: paint.glsl, values: {paint: 1}}", "scene.yaml:2:50: "},
        {"- material: {shader: paint.glsl, values: {count: 1.5}}", "scene.yaml:2:50: "},
        {"- material: {shader: paint.glsl, values: {other: no.png}}", "no.png"},
        {"- post: [{shader: tenon/blur, values: {size: 1}}]", "scene.yaml:2:40: "},
        {"- post: [tenon/blom]", "tenon/bloom"},
        {"- material: quarters.png", "quarters.png"},
        {"- target: map.png", "a target is not a file"},
        {"- target: {image: map, size: [0.5, 4]}", "a whole number of pixels"},
    };
    for (uint32_t i = 0; i < TN_COUNT(cases); i++) {
        TnTest *test = check_game("", cases[i][0]);
        cr_expect(test->errors && tn_test_logged(test, cases[i][1]), "%s:\n%s", cases[i][0],
                  test->log);
        tn_test_stop(test);
    }
}

Test(materials, a_run_warns_once_of_a_value_that_the_shader_lacks) {
    Game game = shown("", "- {transform: {position: [50, 50]}, sprite: {size: [20, 20]},"
                          " material: {shader: paint.glsl, values: {amuont: 0}}}");
    next_frame(&game);
    EXPECT_EXTENT(&game, RED, 40, 40, 20, 20);
    cr_expect_eq(tn_test_logged(game.test, "amuont"), 1, "%s", game.test->log);
    tn_test_stop(game.test);
}

/* render-ascii is written to Tenon 1.0's interface, and refuses a frame that uses more. */
Test(materials, a_backend_with_no_features_gets_a_plain_picture_and_one_warning) {
    if (access(BUILD_DIR "/plugins/render-ascii.so", R_OK) != 0) {
        cr_skip_test("render-ascii is not built");
    }
    Game game =
        shown("renderer: ascii\nsettings.render-ascii: {rows: 1, ansi: false}\n"
              "window: {logical: [100, 100], pixel_perfect: true}",
              "- {transform: {position: [20, 50]}, sprite: {size: [20, 20]}, " GREEN_PAINT "}\n"
              "- {transform: {position: [20, 55]}, sprite: {size: [20, 10], color: '#000000', "
              "blend: multiply}}\n"
              "- {transform: {position: [80, 80]}, sprite: map}\n"
              "- {camera: {}, target: {image: map, size: [9, 9]}}\n"
              "- {post: [tenon/bloom], light2: {}, lighting2: "
              "{ambient: '#ffffff'}}\n");
    next_frame(&game);
    EXPECT_EXTENT(&game, WHITE, 10, 40, 20, 10);
    cr_expect_eq(game.test->errors, 0, "%s", game.test->log);
    cr_expect_eq(game.test->warnings, 1, "%s", game.test->log);
    cr_expect_eq(tn_test_logged(game.test, "'ascii' lacks features"), 1);
    tn_test_stop(game.test);
}

Test(materials, a_model_takes_a_shader_and_a_3d_camera_a_post_pass) {
    scratch_write("half.glsl",
                  "vec4 effect(vec4 color, vec2 uv) {\n"
                  "    return uv.x < 0.5 ? vec4(1.0, 0.0, 0.0, 1.0) : texture(IMAGE, uv);\n}\n");
    scratch_write("swap.glsl",
                  "vec4 effect(vec4 color, vec2 uv) { return texture(IMAGE, uv).gbra; }\n");
    Game game =
        start_game(NULL, "- camera3: {orthographic: 10}\n  transform3: {position: [0, 0, 10]}\n"
                         "  post: [swap.glsl]\n"
                         "- model: {mesh: tenon/cube, unlit: true}\n"
                         "  transform3: {scale: [4, 4, 4]}\n  material: half.glsl\n");
    next_frame(&game);
    EXPECT_PIXEL(&game, 40, 50, BLUE);
    EXPECT_PIXEL(&game, 60, 50, WHITE);
    EXPECT_PIXEL(&game, 20, 50, BLACK);
    stop_quietly(&game);
}
