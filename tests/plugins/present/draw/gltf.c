/* The features of glTF 2.0 that decide how a still model looks, and files that are wrong. */
#include "gltf_files.h"

DRAW_SUITE(gltf);

#define ONE_NODE "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
#define STRIP(attributes)                                                                          \
    "'meshes':[{'primitives':[{'mode':5,'material':0,'attributes':{'POSITION':0" attributes "}}]}" \
    "],"
#define TEXTURE(sampler)                                                                           \
    "'images':[{'uri':'art.png'}],'samplers':[{'magFilter':9728" sampler "}],"                     \
    "'textures':[{'source':0,'sampler':0}],"
#define PAINTED(more)                                                                              \
    "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0" more "}}}]"

static Game show(const GltfData *data, const char *members) {
    write_quarters("art.png");
    write_model(data, members);
    return show_entities("- model: m.gltf\n");
}

/* The image lies twice across, so the square's last quarter shows what follows the first image. */
Test(gltf, a_sampler_repeats_clamps_or_mirrors) {
    static const struct {
        const char *members;
        uint32_t third, last;
    } cases[] = {
        {ONE_NODE STRIP(",'TEXCOORD_0':1") TEXTURE("") PAINTED(""), RED, GREEN},
        {ONE_NODE STRIP(",'TEXCOORD_0':1") TEXTURE(",'wrapS':33071") PAINTED(""), GREEN, GREEN},
        {ONE_NODE STRIP(",'TEXCOORD_0':1") TEXTURE(",'wrapS':33648") PAINTED(""), GREEN, RED}};
    GltfData data = square_data();
    ADD_FLOATS(&data, "VEC2", 0, 0, 0, 1, 2, 0, 2, 1);
    for (uint32_t i = 0; i < TN_COUNT(cases); i++) {
        Game game = show(&data, cases[i].members);
        EXPECT_PIXEL(&game, 35, 35, RED);
        EXPECT_PIXEL(&game, 55, 35, cases[i].third);
        EXPECT_PIXEL(&game, 65, 35, cases[i].last);
        stop_quietly(&game);
    }
}

Test(gltf, a_texture_takes_its_own_coordinates_and_its_transform) {
    GltfData data = square_data();
    ADD_FLOATS(&data, "VEC2", 0, 0, 0, 1, 1, 0, 1, 1);
    ADD_NUMBERS(&data, uint16_t, SHORTS, "~VEC2", 65535, 0, 65535, 65535, 0, 0, 0, 65535);
    Game game = show(&data, ONE_NODE STRIP(",'TEXCOORD_0':1,'TEXCOORD_1':2") TEXTURE("")
                                PAINTED(",'texCoord':1"));
    EXPECT_EXTENT(&game, RED, 50, 30, 20, 20);
    stop_quietly(&game);

    game = show(&data, ONE_NODE STRIP(",'TEXCOORD_0':1") TEXTURE("")
                           PAINTED(",'extensions':{'KHR_texture_transform':"
                                   "{'offset':[0.5,0.5],'scale':[0.5,0.5]}}"));
    EXPECT_EXTENT(&game, YELLOW, 30, 30, 40, 40);
    stop_quietly(&game);
}

/* A linear 55 / 255 is 128 in sRGB. */
Test(gltf, vertex_colours_are_linear_and_their_alpha_meets_the_cutoff) {
    GltfData data = square_data();
    ADD_NUMBERS(&data, uint8_t, BYTES, "~VEC4", 55, 0, 0, 0, 55, 0, 0, 0, 55, 0, 0, 255, 55, 0, 0,
                255);
    Game game = show(&data, ONE_NODE STRIP(",'COLOR_0':1") "'materials':[{}]");
    EXPECT_EXTENT(&game, 0x800000ff, 30, 30, 40, 40);
    stop_quietly(&game);

    game = show(&data, ONE_NODE STRIP(",'COLOR_0':1") "'materials':[{'alphaMode':'MASK',"
                                                      "'alphaCutoff':0.75}]");
    EXPECT_EXTENT(&game, 0, 60, 30, 10, 40);
    stop_quietly(&game);
}

Test(gltf, quantised_positions_and_default_morph_weights_count) {
    GltfData data = {0};
    ADD_NUMBERS(&data, int16_t, SIGNED_SHORTS, "~VEC3", -32767, 32767, 0, -32768, -32767, 0, 32767,
                32767, 0, 32767, -32767, 0);
    ADD_FLOATS(&data, "VEC3", 0, 0, 0, 0, 0, 0, 4, 0, 0, 4, 0, 0);
    Game game = show(&data, ONE_NODE "'extensionsRequired':['KHR_mesh_quantization'],"
                                     "'meshes':[{'weights':[0.5],'primitives':[{'mode':5,"
                                     "'attributes':{'POSITION':0},'targets':[{'POSITION':1}]}]}]");
    EXPECT_EXTENT(&game, WHITE, 40, 40, 40, 20);
    stop_quietly(&game);
}

Test(gltf, an_unknown_required_extension_is_named_and_the_rest_is_drawn) {
    GltfData data = square_data();
    Game game = show(&data, ONE_NODE STRIP("") "'materials':[{}],'extensionsRequired':['X_fur']");
    EXPECT_EXTENT(&game, WHITE, 30, 30, 40, 40);
    cr_expect(game.test->warnings == 1 && tn_test_logged(game.test, "X_fur"), "%s", game.test->log);
    cr_expect_eq(tn_test_stop(game.test), 0);
}

Test(gltf, a_file_is_a_prefab_whose_nodes_are_entities_and_whose_lights_shine) {
    GltfData data = square_data();
    write_model(&data, "'scenes':[{'nodes':[0,2]}],'nodes':[{'name':'frame','children':[1],"
                       "'translation':[1,0,0]},{'name':'door','mesh':0,'translation':[0,1,0]},"
                       "{'name':'lamp','extensions':{'KHR_lights_punctual':{'light':0}}}],"
                       "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'spot','range':3,"
                       "'spot':{'outerConeAngle':0.5}}]}}," STRIP("") "'materials':[{}]");
    Game game = show_entities("- prefab: m.gltf\n");
    EXPECT_EXTENT(&game, WHITE, 40, 20, 40, 40);
    cr_expect_eq(TN_GET(game.world, named(&game, "lamp"), TnLight)->kind, TN_LIGHT_SPOT);
    cr_expect_eq(TN_GET(game.world, named(&game, "lamp"), TnSpot)->angle, 0.5F);
    TN_GET_MUT(game.world, named(&game, "door"), TnTransform3)->position.y = -1;
    tn_test_step(game.test, 1);
    next_frame(&game);
    EXPECT_EXTENT(&game, WHITE, 40, 40, 40, 40);
    stop_quietly(&game);
}

Test(gltf, a_wrong_file_gives_one_error_with_the_place_and_the_cause) {
    static const char *const cases[][2] = {
        {ONE_NODE STRIP(",'NORMAL':9") "'materials':[{}]", "`NORMAL` names none of the file's"},
        {ONE_NODE STRIP(",'NORMAL':1") "'materials':[{}]", "its `type` does not suit `NORMAL`"},
        {ONE_NODE STRIP("") "'materials':[]", "meshes[0]: `material` names none"},
        {ONE_NODE "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1}]}]",
         "it needs element 7 of an accessor that has 4"},
        {"'nodes':[{'mesh':0,'children':[2]},{'children':[2]},{}]," STRIP("") "'materials':[{}]",
         "its child 2 has another parent too"},
        {"'nodes':[{'mesh':0,'scale':[1,1]}]," STRIP("") "'materials':[{}]",
         "nodes[0]: `scale` is not 3 numbers"},
        {"\n\n'nodes':[,]", "line 3 is not valid JSON"}};
    GltfData data = square_data();
    ADD_NUMBERS(&data, uint8_t, BYTES, "SCALAR", 0, 1, 7);
    for (uint32_t i = 0; i < TN_COUNT(cases); i++) {
        Game game = show(&data, cases[i][0]);
        cr_expect(game.test->errors == 1 && tn_test_logged(game.test, cases[i][1]) &&
                      tn_test_logged(game.test, "m.gltf"),
                  "case %u: %s", i, game.test->log);
        cr_expect_eq(tn_test_stop(game.test), 0);
    }
}
