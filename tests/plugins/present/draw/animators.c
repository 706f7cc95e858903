/* 3D animation. Each expected pose is worked out from the formulas of the glTF specification. */
#include "gltf_files.h"
#include "reproducible.h"

#include <tenon/animator.h>

DRAW_SUITE(animators);

#define CLIP(name, input, output, curve, node, path)                                               \
    "{'name':'" name "','samplers':[{'input':" input ",'output':" output                           \
    ",'interpolation':'" curve "'}],'channels':[{'sampler':0,'target':{'node':" node               \
    ",'path':'" path "'}}]}"

/* A hand 2 units along x from an arm. Every clip lasts 2 seconds, but for the last. */
static void write_arm(void) {
    GltfData data = square_data();
    ADD_FLOATS(&data, "SCALAR", 0, 2);
    ADD_FLOATS(&data, "VEC3", 0, 0, 0, 0, 4, 0);
    ADD_FLOATS(&data, "VEC4", 0, 0, 0, 1, 0, 0, -0.8660254F, -0.5F); /* 120 degrees about z */
    ADD_FLOATS(&data, "VEC3", 9, 9, 9, 0, 0, 0, 0, 3, 0, 0, -1, 0, 0, 4, 0, 9, 9, 9);
    ADD_FLOATS(&data, "VEC3", 2, 0, 0, 2, 0, 8);
    ADD_FLOATS(&data, "SCALAR", 0, 1);
    write_model(
        &data, "'scenes':[{'nodes':[0]}],'nodes':[{'name':'arm','mesh':0,'children':[1]},"
               "{'name':'hand','translation':[2,0,0]}],"
               "'meshes':[{'primitives':[{'mode':5,'attributes':{'POSITION':0}}]}],'animations':["
        // clang-format off
                CLIP("Rise", "1", "2", "LINEAR", "0", "translation") ","
                CLIP("Hop", "1", "2", "STEP", "0", "translation") ","
                CLIP("Turn", "1", "3", "LINEAR", "0", "rotation") ","
                CLIP("Swoop", "1", "4", "CUBICSPLINE", "0", "translation") ","
                CLIP("Reach", "1", "5", "LINEAR", "1", "translation") ","
                CLIP("", "6", "5", "LINEAR", "1", "translation") "]");
    // clang-format on
}

static Game show_arm(const char *components) {
    char entities[1024];
    snprintf(entities, sizeof entities,
             "- {name: actor, transform3: {}, model: m.gltf, %s,\n"
             "   children: [{name: ring, socket: hand}]}\n",
             components);
    write_arm();
    return show_entities(entities);
}

static TnVec3 hand(const Game *game) {
    return TN_GET(game->world, named(game, "ring"), TnPlace3)->position;
}

static TnAnimator *animator(const Game *game) {
    return TN_GET_MUT(game->world, named(game, "actor"), TnAnimator);
}

Test(animators, keys_are_interpolated_as_the_specification_says) {
    /* At t = 1/4 the cubic's weights are 9/64 for the out-tangent, 10/64 for the next value and
     * -3/64 for its in-tangent, and tangents are times the 2 seconds between the keys. */
    static const struct {
        const char *components;
        TnVec3 hand;
    } cases[] = {
        {"animator: {clip: Rise, time: 0.5, speed: 0}", {2, 1, 0}},
        {"animator: {clip: Hop, time: 1.9, speed: 0}", {2, 0, 0}},
        {"animator: {clip: Hop, time: 2, speed: 0}", {2, 4, 0}},
        {"animator: {clip: Turn, time: 0.5, speed: 0}", {1.7320508F, 1, 0}}, /* the short way */
        {"animator: {clip: Swoop, time: 0.5, speed: 0}", {2, (9 * 6 + 10 * 4 + 3 * 2) / 64.0F, 0}},
        {"animator: {clip: '5', time: 0.25, speed: 0}", {2, 0, 2}},
        {"animator: {clip: Rise, time: 2, speed: 0, weight: 0.25}", {2, 1, 0}}};
    for (int i = 0; i < (int)TN_COUNT(cases); i++) {
        Game game = show_arm(cases[i].components);
        expect_near3_(hand(&game), cases[i].hand, i);
        stop_quietly(&game);
    }
}

Test(animators, an_animated_node_carries_its_mesh) {
    Game game = show_arm("animator: {clip: Rise, time: 1, speed: 0}");
    EXPECT_EXTENT(&game, WHITE, 30, 10, 40, 40);
    stop_quietly(&game);
}

Test(animators, a_blend_mixes_its_neighbours_at_one_share_of_their_cycles) {
    Game game = show_arm("animator: {blend: [{clip: '5', at: 5}, {clip: Rise, at: 1}], "
                         "parameter: 2, time: 0.5, speed: 0}");
    EXPECT_NEAR3(hand(&game), 2, 0.75F * 2, 0.25F * 4);
    animator(&game)->speed = 1;
    tn_test_step(game.test, 21);
    cr_expect_lt(fabsf(animator(&game)->time - (0.5F + 0.35F / 1.75F)), 1e-4F);
    stop_quietly(&game);
}

Test(animators, a_layer_moves_only_what_is_under_its_mask) {
    Game game = show_arm("animator: {clip: Rise, time: 1, speed: 0},"
                         "animator_layer: {clip: Reach, time: 1, speed: 0, mask: hand}");
    EXPECT_NEAR3(hand(&game), 2, 2, 4);
    stop_quietly(&game);
    game = show_arm("animator: {clip: Rise, time: 1, speed: 0},"
                    "animator_layer: {clip: Turn, time: 1, speed: 0, mask: hand}");
    EXPECT_NEAR3(hand(&game), 2, 2, 0);
    stop_quietly(&game);
}

Test(animators, a_new_clip_fades_in) {
    Game game = show_arm("animator: {clip: Rise, time: 2, speed: 0, fade: 1}");
    animator(&game)->clip = tn_name(game.test->host, "Reach");
    tn_test_step(game.test, 15);
    cr_expect_lt(fabsf(hand(&game).y - 3), 0.07F, "%g", hand(&game).y);
    tn_test_step(game.test, 50);
    EXPECT_NEAR3(hand(&game), 2, 0, 0);
    stop_quietly(&game);
}

static uint32_t events_in(const Game *game, uint32_t ticks, const char *name) {
    uint32_t found = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        tn_test_step(game->test, 1);
        uint32_t count = 0;
        const TnAnimatorEvent *events = TN_MESSAGES(game->world, TnAnimatorEvent, &count);
        for (uint32_t i = 0; i < count; i++) {
            found += events[i].name.id == (name ? tn_hash(name) : 0);
        }
    }
    return found;
}

Test(animators, a_mark_is_sent_once_in_each_loop_and_an_end_once) {
    Game game = show_arm("animator: {clip: Rise, events: [{clip: Rise, name: step, time: 0.5}]}");
    cr_expect_eq(events_in(&game, 27, "step"), 0);
    cr_expect_eq(events_in(&game, 4, "step"), 1);
    cr_expect_eq(events_in(&game, 360, "step"), 3);
    animator(&game)->once = true;
    cr_expect_eq(events_in(&game, 360, NULL), 1);
    EXPECT_NEAR3(hand(&game), 2, 4, 0);
    stop_quietly(&game);
}

/* The right edge follows a joint, at (2, 0) when bound, by three quarters. That joint moves up by
 * 2, and the mesh's own node, which a skin must ignore, is far away. */
Test(animators, a_vertex_follows_the_weighted_sum_of_its_joints) {
    GltfData data = square_data();
    ADD_NUMBERS(&data, uint8_t, BYTES, "VEC4", 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0);
    ADD_FLOATS(&data, "VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 0.25F, 0.75F, 0, 0, 0.25F, 0.75F, 0, 0);
    ADD_FLOATS(&data, "MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0,
               0, 0, 0, 1, 0, -2, 0, 0, 1);
    ADD_FLOATS(&data, "SCALAR", 0, 1);
    ADD_FLOATS(&data, "VEC3", 2, 0, 0, 6, 0, 0);
    write_model(&data,
                "'scenes':[{'nodes':[0,2]}],'nodes':[{'children':[1]},{'translation':[2,0,0]},"
                "{'mesh':0,'skin':0,'translation':[50,0,0]}],"
                "'skins':[{'joints':[0,1],'inverseBindMatrices':3}],'meshes':[{'primitives':"
                "[{'mode':5,'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]}],"
                "'animations':[" CLIP("Pull", "4", "5", "LINEAR", "1", "translation") "]");
    Game game = show_entities("- {model: m.gltf, animator: {time: 0.5, speed: 0}}\n");
    EXPECT_EXTENT(&game, WHITE, 30, 30, 55, 40);
    stop_quietly(&game);
}

Test(animators, morph_targets_add_up_by_their_weights) {
    GltfData data = square_data();
    ADD_FLOATS(&data, "VEC3", 0, 0, 0, 0, 0, 0, 4, 0, 0, 4, 0, 0);
    ADD_FLOATS(&data, "VEC3", 0, 2, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0);
    ADD_FLOATS(&data, "SCALAR", 0, 1);
    ADD_FLOATS(&data, "SCALAR", 0, 0, 1, -1);
    write_model(&data, "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],'meshes':[{'weights':[1,1],"
                       "'primitives':[{'mode':5,'attributes':{'POSITION':0},"
                       "'targets':[{'POSITION':1},{'POSITION':2}]}]}],"
                       "'animations':[" CLIP("Smile", "3", "4", "LINEAR", "0", "weights") "]");
    Game game = show_entities("- {model: m.gltf, animator: {time: 0.5, speed: 0}}\n");
    EXPECT_EXTENT(&game, WHITE, 30, 40, 60, 30);
    stop_quietly(&game);
}

Test(animators, a_misspelt_clip_or_node_is_named_once_with_the_nearest) {
    Game game = show_arm("animator: {clip: Rize}, animator_layer: {clip: Turn, mask: hend}");
    tn_test_step(game.test, 3);
    cr_expect_eq(tn_test_logged(game.test, "there is no clip \"Rize\""), 1, "%s", game.test->log);
    cr_expect(tn_test_logged(game.test, "\"Rise\"") && tn_test_logged(game.test, "\"hand\"") == 1,
              "%s", game.test->log);
    cr_expect_eq(tn_test_stop(game.test), 0);
}

Test(animators, are_reproducible) {
    write_arm();
    write_game(
        "- {model: m.gltf, animator: {clip: Swoop, speed: 1.3}, animator_layer: {clip: Turn}}\n"
        "- {model: m.gltf, animator: {blend: [{clip: Hop}, {clip: '5', at: 1}], "
        "parameter: 0.3}}\n");
    expect_reproducible((TnEngineDesc){.game = ".", .config = "plugins: [import-model]"}, NULL);
}
