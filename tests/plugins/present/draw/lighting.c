/* Shadows, spots, fog, the sky and physical lighting. */
#include "gltf_files.h"

DRAW_SUITE(lighting);

#define CAMERA "- {camera3: {orthographic: 10}, transform3: {position: [0, 0, 10]}}\n"
#define WALL(more)                                                                                 \
    "- {model: tenon/cube, transform3: {position: [0, 0, -0.5], scale: [20, 20, 1]}" more "}\n"
#define TILE "- {model: tenon/cube, transform3: {position: [-2, 0, 2], scale: [2, 2, 0.01]}}\n"
#define PLAIN "- environment: {ambient: 0, tone_map: none, antialias: false, show_sky: false}\n"

static Game show(const char *entities) {
    Game game = start_game(NULL, entities);
    next_frame(&game);
    return game;
}

static int red_at(const Game *game, uint32_t x, uint32_t y) {
    return (int)(pixel(game, x, y) >> 24);
}

#define EXPECT_RED(game, x, y, wanted)                                                             \
    cr_expect_leq(fabs(red_at(game, x, y) - (double)(wanted)), 2, "%d", red_at(game, x, y))

/* The tile is 2 units before the wall, and the sun slants by 45 degrees. */
Test(lighting, a_shadow_falls_where_the_sun_is_hidden_and_only_if_asked_for) {
    double lit = 255 * sqrt(sqrt(0.5));
    Game game = show(CAMERA WALL("") TILE "- {light: {direction: [1, 0, -1]}, shadows: {}}\n");
    TnPixelRect shadow = extent(&game, BLACK);
    cr_expect(abs(shadow.x - 40) <= 1 && abs(shadow.y - 40) <= 1 && abs(shadow.width - 20) <= 2 &&
              abs(shadow.height - 20) <= 2);
    EXPECT_RED(&game, 30, 50, lit);
    EXPECT_RED(&game, 65, 50, lit);
    stop_quietly(&game);
    game = show(CAMERA WALL("") TILE "- light: {direction: [1, 0, -1]}\n");
    EXPECT_RED(&game, 50, 50, lit);
    stop_quietly(&game);
}

Test(lighting, a_coarse_map_gives_a_soft_edge) {
    Game game =
        show(CAMERA WALL("") TILE "- light: {direction: [1, 0, -1]}\n"
                                  "  shadows: {resolution: 64, cascades: 1, distance: 12}\n");
    uint32_t between = 0;
    for (uint32_t y = 50; y < 80; y++) {
        between += red_at(&game, 50, y) > 20 && red_at(&game, 50, y) < 200;
    }
    cr_expect_geq(between, 3);
    stop_quietly(&game);
}

/* From 4 units away, a cone of atan(3 / 4) reaches 3 units to the side. */
Test(lighting, a_spot_lights_its_cone_and_casts_a_shadow) {
    Game game =
        show(CAMERA WALL("") "- transform3: {position: [0, 0, 4]}\n"
                             "  light: {kind: spot, range: 100}\n"
                             "  spot: {angle: 0.6435, softness: 0}\n"
                             "  shadows: {}\n"
                             "- model: tenon/cube\n"
                             "  transform3: {position: [1, 0, 2], scale: [0.5, 0.5, 0.01]}\n");
    EXPECT_EXTENT(&game, 0, 20, 20, 60, 60);
    EXPECT_RED(&game, 50, 50, 255);
    EXPECT_RED(&game, 70, 50, 0);
    EXPECT_RED(&game, 30, 50, 255 * sqrt(4 / sqrt(20)));
    stop_quietly(&game);
}

Test(lighting, fog_is_half_there_half_way) {
    Game game = show(CAMERA WALL("") "- light: {intensity: 0}\n"
                                     "- environment: {ambient: 0, fog: '#ff0000', fog_start: 5,"
                                     " fog_end: 15, antialias: false}\n");
    EXPECT_RED(&game, 50, 50, 128);
    stop_quietly(&game);
}

Test(lighting, the_sky_is_above_and_lights_what_faces_it) {
    Game game = show("- {camera3: {fov: 3}, transform3: {position: [0, 0, 0.6]}}\n"
                     "- {model: tenon/sphere, transform3: {}}\n- light: {intensity: 0}\n"
                     "- environment: {sky: '#0000ff', horizon: '#000000', ground: '#ff0000',"
                     " ambient: 1}\n");
    cr_expect((pixel(&game, 50, 1) & 0xff00) > 0xe000 && red_at(&game, 50, 1) == 0);
    cr_expect((pixel(&game, 50, 98) & 0xff00) == 0 && red_at(&game, 50, 98) > 0xe0);
    cr_expect_lt(red_at(&game, 50, 46), red_at(&game, 50, 53));
    stop_quietly(&game);
}

Test(lighting, a_smooth_metal_has_a_highlight_and_a_rough_surface_has_none) {
    Game game = show(CAMERA PLAIN "- light: {}\n- {model: tenon/sphere, transform3: {scale: [8, 8, "
                                  "8]}, surface: {metallic: 1, roughness: 0.3}}\n");
    cr_expect(red_at(&game, 50, 50) == 255 && red_at(&game, 75, 50) < 40);
    stop_quietly(&game);
    game =
        show(CAMERA PLAIN "- light: {}\n- {model: tenon/sphere, transform3: {scale: [8, 8, 8]}}\n");
    cr_expect(red_at(&game, 50, 50) > 240 && red_at(&game, 75, 50) > 200);
    stop_quietly(&game);
}

/* The neutral curve takes a light of 1 to 1 - 0.24^2 / 0.44. */
Test(lighting, emitted_light_needs_no_lamp_and_is_tone_mapped) {
    Game game = show(CAMERA PLAIN "- light: {intensity: 0}\n" WALL(
        ", surface: {emissive: '#ffffff', glow: 0.25}"));
    EXPECT_RED(&game, 50, 50, 128);
    stop_quietly(&game);
    game = show(CAMERA "- environment: {ambient: 0}\n- light: {intensity: 0}\n" WALL(
        ", surface: {emissive: '#ffffff'}"));
    EXPECT_RED(&game, 50, 50, 255 * sqrt(1 - 0.24 * 0.24 / 0.44));
    stop_quietly(&game);
}

/* Yellow is the normal (1, 1, -1), and blue (-1, -1, 1), with y up the image. */
Test(lighting, a_normal_map_turns_the_surface) {
    write_quarters("art.png");
    Game game = show(CAMERA PLAIN "- light: {direction: [1, 1, -1]}\n"
                                  "- model: {mesh: tenon/cube, filter: nearest}\n"
                                  "  transform3: {scale: [8, 8, 1]}\n"
                                  "  surface: {normal_map: art.png}\n");
    cr_expect_gt(red_at(&game, 30, 70), 240);
    EXPECT_RED(&game, 70, 70, 0);
    stop_quietly(&game);
}

static uint32_t greys(const Game *game) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < 100 * 100; i++) {
        count += pixel(game, i, 0) != BLACK && pixel(game, i, 0) != WHITE;
    }
    return count;
}

#define TILTED                                                                                     \
    CAMERA "- {model: tenon/cube, transform3: {scale: [5, 5, 1], rotation: [0, 0, 0.3]}}\n"        \
           "- light: {intensity: 9}\n"

Test(lighting, an_environment_smooths_edges_unless_told_not_to) {
    Game game = show(TILTED PLAIN);
    cr_expect(greys(&game) == 0 && covered(&game) > 2400);
    stop_quietly(&game);
    game = show(TILTED "- environment: {show_sky: false, tone_map: none}\n");
    cr_expect_gt(greys(&game), 100);
    stop_quietly(&game);
}

Test(lighting, fog_hides_the_skys_ground) {
    Game game = show("- camera3: {}\n- environment: {fog: '#ff0000', fog_end: 9}\n");
    EXPECT_PIXEL(&game, 50, 52, RED);
    EXPECT_PIXEL(&game, 50, 98, RED);
    stop_quietly(&game);
}
