/* Cameras, the pen, rays, and 2D things in the 3D world. */
#include "gltf_files.h"

#include <tenon/draw3.h>
#include <tenon/particles.h>

DRAW_SUITE(working_3d);

static TnVec3 eye(const Game *game) {
    return TN_GET(game->world, named(game, "eye"), TnPlace3)->position;
}

static Game show_rig(const char *rig) {
    char entities[512];
    snprintf(entities, sizeof entities,
             "- {name: hero, transform3: {position: [1, 0, 2], rotation: [0, 1.5707963, 0]}}\n"
             "- {name: eye, camera3: {}, camera_rig: {target: hero, offset: [0, 1, 0], %s}}\n",
             rig);
    Game game = start_game(NULL, entities);
    next_frame(&game);
    return game;
}

Test(working_3d, each_kind_of_rig_stands_where_it_should) {
    static const struct {
        const char *rig;
        TnVec3 eye;
    } cases[] = {{"distance: 4", {1, 1, 6}},
                 {"distance: 4, pitch: 0.5235988", {1, 3, 5.4641F}},
                 {"kind: chase, distance: 4", {-3, 1, 2}},
                 {"kind: first_person", {1, 1, 2}}};
    for (int i = 0; i < (int)TN_COUNT(cases); i++) {
        Game game = show_rig(cases[i].rig);
        expect_near3_(eye(&game), cases[i].eye, i);
        stop_quietly(&game);
    }
}

Test(working_3d, the_mouse_turns_an_orbit_and_the_world_does_not_notice) {
    Game game = show_rig("kind: orbit, distance: 4, sensitivity: 0.031415927");
    Game still = show_rig("kind: orbit, distance: 4, sensitivity: 0");
    const Game *both[] = {&game, &still};
    for (int i = 0; i < 2; i++) {
        tn_test_point(both[i]->test, 10, 50);
        tn_test_press(both[i]->test, "mouse_right");
        tn_test_step(both[i]->test, 1);
        tn_test_point(both[i]->test, 60, 50);
        tn_test_step(both[i]->test, 2);
    }
    EXPECT_NEAR3(eye(&game), -3, 1, 2);
    cr_expect_eq(tn_test_hash(game.test), tn_test_hash(still.test));
    stop_quietly(&game);
    stop_quietly(&still);
}

Test(working_3d, a_tick_gets_the_pointers_ray_and_the_nearest_triangle_in_it) {
    Game game =
        show_entities("- {name: hero, pointer_ray: {pick: true}}\n"
                      "- {name: ball, model: tenon/sphere, transform3: {scale: [4, 4, 4]}}\n"
                      "- name: wall\n  model: tenon/cube\n"
                      "  transform3: {position: [0, 0, -5], scale: [8, 8, 2]}\n");
    tn_test_point(game.test, 68, 32); /* within the ball's box, but not the ball */
    tn_test_step(game.test, 3);
    const TnPointerRay *pointer = TN_GET(game.world, named(&game, "hero"), TnPointerRay);
    cr_expect_eq(pointer->picked.entity.id, named(&game, "wall").id);
    EXPECT_NEAR3(tn_ray_at(pointer->ray, pointer->picked.distance), 1.8F, 1.8F, -4);
    EXPECT_NEAR3(pointer->forward, 0, 0, -1);
    tn_test_point(game.test, 55, 50);
    tn_test_step(game.test, 3);
    cr_expect_eq(pointer->picked.entity.id, named(&game, "ball").id);
    stop_quietly(&game);
}

Test(working_3d, a_ray_through_a_points_place_on_the_screen_meets_that_point) {
    Game game = show_rig("distance: 9, pitch: 0.8, yaw: 0.4");
    TnVec2 on_screen = {0};
    TnRay ray = {0};
    TnVec3 point = {0};
    cr_assert(tn_draw3_to_screen(game.draw, tn_vec3(1, 1, 2), &on_screen));
    EXPECT_NEAR3(tn_vec3(on_screen.x, on_screen.y, 0), 50, 50, 0);
    cr_assert(tn_draw3_to_screen(game.draw, tn_vec3(3, 0, 1), &on_screen));
    cr_assert(tn_draw3_ray(game.draw, on_screen, &ray) && tn_ray_to_ground(ray, 0, &point));
    EXPECT_NEAR3(point, 3, 0, 1);
    cr_expect_not(tn_draw3_to_screen(game.draw, tn_ray_at(ray, -5), &on_screen));
    stop_quietly(&game);
}

Test(working_3d, what_the_pen_draws_lasts_one_frame) {
    write_quarters("art.png");
    Game game = show_entities("");
    tn_draw3_box(game.draw, tn_vec3(-3, 3, 0), tn_vec3(2, 1, 1), tn_color(MAGENTA));
    tn_draw3_line(game.draw, tn_vec3(0, -4, 0), tn_vec3(3, -4, 0), 0.2F, tn_color(WHITE));
    tn_draw3_billboard(game.draw, tn_asset(game.assets, "art.png"), tn_vec3(2, 2, 0), tn_vec2(2, 2),
                       tn_color(WHITE));
    next_frame(&game);
    EXPECT_EXTENT(&game, MAGENTA, 10, 15, 20, 10);
    EXPECT_EXTENT(&game, WHITE, 50, 89, 30, 2);
    EXPECT_PIXEL(&game, 65, 25, RED);
    next_frame(&game);
    cr_expect_eq(extent(&game, 0).width, 0);
    stop_quietly(&game);
}

Test(working_3d, a_billboard_is_in_the_world_and_an_overhead_is_over_it) {
    write_quarters("art.png");
    Game game = show_entities(
        "- transform3: {position: [-2, 0, 0]}\n"
        "  sprite: {image: art.png, filter: nearest}\n  billboard: {scale: 0.2}\n"
        "- {model: tenon/cube, transform3: {position: [0, 0, 2], scale: [6, 9, 1]}}\n"
        "- transform3: {position: [2, 0, 0]}\n  overhead: {offset: [0, 2, 0]}\n"
        "  bar: {value: 0.5, size: [22, 6], color: '#ff00ff', background: '#0000ff'}\n");
    EXPECT_EXTENT(&game, RED, 10, 30, 10, 20);
    EXPECT_EXTENT(&game, MAGENTA, 60, 28, 10, 4);
    stop_quietly(&game);
}

Test(working_3d, particles_fly_in_the_world_with_y_up) {
    scratch_write("puff.yaml", "particles: {burst: 1, life: 9, speed: 2, direction: -1.5707963,"
                               " size: 1, filter: nearest, colors: ['#ff0000']}");
    Game game = show_entities("");
    tn_burst3(game.world, tn_asset(game.assets, "puff.yaml"), tn_vec3(2, 0, 0));
    tn_test_step(game.test, 60);
    capture(&game);
    TnPixelRect puff = extent(&game, RED);
    cr_expect(puff.x == 65 && puff.width == 10 && abs(puff.y - 25) <= 1, "%d, %d, %d", puff.x,
              puff.y, puff.width);
    stop_quietly(&game);
}

Test(working_3d, a_body_on_the_ground_moves_in_3d_and_turns_its_way) {
    Game game = start_game("plugins: [collision]",
                           "- name: hero\n  transform: {position: [10, 20]}\n"
                           "  transform3: {position: [0, 7, 0]}\n"
                           "  ground: {scale: 0.1, turn: motion}\n"
                           "  collider: {radius: 1}\n  body: {velocity: [30, 0]}\n");
    tn_test_step(game.test, 60);
    const TnTransform3 *at = TN_GET(game.world, named(&game, "hero"), TnTransform3);
    EXPECT_NEAR3(at->position, 4, 7, 2);
    EXPECT_NEAR3(tn_vec3_rotate(tn_vec3(0, 0, 1), at->rotation), 1, 0, 0);
    stop_quietly(&game);
}

Test(working_3d, a_prefab_given_a_position_keeps_its_size) {
    scratch_write("crate.yaml", "{model: tenon/cube, transform3: {scale: [2, 1, 1]}}");
    Game game = show_entities("");
    TN_SPAWN(game.world, TN_VALUE(TnPrefab, tn_asset(game.assets, "crate.yaml")), TN_AT3(1, 0, 0));
    tn_test_step(game.test, 1);
    next_frame(&game);
    EXPECT_EXTENT(&game, WHITE, 50, 45, 20, 10);
    stop_quietly(&game);
}

Test(working_3d, a_lit_cut_out_billboard_casts_a_shadow_and_is_picked) {
    write_quarters("art.png");
    Game game = start_game(
        NULL, "- {camera3: {orthographic: 10}, transform3: {position: [0, 0, 10]}}\n"
              "- {light: {direction: [1, 0, -1]}, shadows: {}}\n"
              "- {model: tenon/cube, transform3: {position: [0, 0, -0.5], scale: [20, 20, 1]}}\n"
              "- name: tree\n  transform3: {position: [-3, 0, 3]}\n  sprite: {image: art.png}\n"
              "  billboard: {scale: 0.1, cutout: true, lit: true}\n");
    next_frame(&game);
    EXPECT_PIXEL(&game, 50, 50, BLACK);
    TnPicked picked = {0};
    cr_assert(tn_draw3_pick(game.draw, (TnRay){{-2.2F, 0.8F, 9}, {0, 0, -1}}, &picked));
    cr_expect_eq(picked.entity.id, named(&game, "tree").id);
    stop_quietly(&game);
}

Test(working_3d, common_mistakes_are_named_once) {
    static const char *const cases[][2] = {
        {"- {name: a, camera3: {fov: 60}}", "the `camera3` of a has a `fov` over pi"},
        {"- {name: a, light: {}, spot: {}}", "until its `light` has `kind: spot`"},
        {"- {name: a, light: {kind: point}, shadows: {}}", "the `shadows` of a do nothing"},
        {"- {name: a, transform3: {}, bar: {}}", "or an `overhead` to show it in 3D"}};
    for (uint32_t i = 0; i < TN_COUNT(cases); i++) {
        Game game = start_game(NULL, cases[i][0]);
        tn_test_step(game.test, 3);
        cr_expect(game.test->warnings == 1 && tn_test_logged(game.test, cases[i][1]), "%s",
                  game.test->log);
        cr_expect_eq(tn_test_stop(game.test), 0);
    }
}
