/* The limits on fonts, models, JPEGs and paths. */
#include "capped.h"

TestSuite(assets, .init = enter_capped, .fini = scratch_leave, .timeout = 120);

#define DRAWN "plugins: [draw, scene, import-font, import-image]\nscene: a.yaml"
#define MODEL "plugins: [draw, scene, import-model]\nscene: a.yaml"

/* FreeType passes over what follows a font's tables. */
Test(assets, the_size_of_a_font) {
    scratch_write("a.yaml", "{transform: {}, text: {text: a, font: a.ttf}}");
    shell("cat '%s' >a.ttf", DEFAULT_FONT);
    cr_assert_eq(truncate("a.ttf", 64 << 20), 0);
    expect_acceptance(DRAWN);
    cr_assert_eq(truncate("a.ttf", (64 << 20) + 1), 0);
    expect_refusal(DRAWN, "a font may have at most 64 MiB");
}

static void link_fonts(int count) {
    for (int i = 0; i < count; i++) {
        char path[32];
        snprintf(path, sizeof path, "%d.ttf", i);
        cr_assert_eq(symlink(DEFAULT_FONT, path), 0);
    }
}

Test(assets, fonts) {
    const char *text = "- {transform: {}, text: {text: a, font: %1$d.ttf}}\n";
    link_fonts(64);
    write_repeated("a.yaml", "entities:\n", text, 63, "");
    expect_acceptance(DRAWN);
    write_repeated("a.yaml", "entities:\n", text, 64, "");
    expect_refusal(DRAWN, "63.ttf: not used, as a game may have at most 63 fonts");
}

#define SIXTEEN_FONTS                                                                              \
    "1.ttf, 2.ttf, 3.ttf, 4.ttf, 5.ttf, 6.ttf, 7.ttf, 8.ttf, 9.ttf, 10.ttf, 11.ttf, 12.ttf, "      \
    "13.ttf, 14.ttf, 15.ttf, 16.ttf"

Test(assets, fallbacks) {
    link_fonts(17);
    scratch_write("a.yaml", "{transform: {}, text: a}");
    expect_acceptance(DRAWN "\ntext.fallbacks: [" SIXTEEN_FONTS "]");
    expect_refusal(DRAWN "\ntext.fallbacks: [" SIXTEEN_FONTS ", 0.ttf]",
                   "text.fallbacks has 17 fonts; the most is 16");
}

static void need_models(void) {
    if (access(BUILD_DIR "/plugins/import-model.so", F_OK) != 0) {
        cr_skip_test("import-model is not built");
    }
}

Test(assets, the_size_of_a_model) {
    need_models();
    scratch_write("a.yaml", "{transform3: {}, model: a.glb}");
    write_sparse("a.glb", 256);
    expect_refusal(MODEL, "a model may have at most 256 MiB");
}

/* 4,097 instances of 4,096 triangles. */
Test(assets, triangles_of_a_model) {
    need_models();
    struct {
        float corners[9];
        uint8_t indices[4096 * 3];
    } mesh = {{0, 0, 0, 1, 0, 0, 0, 1, 0}, {0}};
    for (uint32_t i = 0; i < TN_COUNT(mesh.indices); i++) {
        mesh.indices[i] = (uint8_t)(i % 3);
    }
    scratch_write_bytes("a.bin", &mesh, sizeof mesh);
    write_repeated(
        "a.gltf",
        "{'asset': {'version': '2.0'}, 'buffers': [{'uri': 'a.bin', 'byteLength': 12324}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 12324}], 'accessors': ["
        "{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
        "{'bufferView': 0, 'byteOffset': 36, 'componentType': 5121, 'count': 12288,"
        "'type': 'SCALAR'}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1}]}],"
        "'scene': 0, 'scenes': [{'nodes': [",
        "%1$d, ", 4096, "4096]}], 'nodes': [");
    write_repeated("nodes", "", "{'mesh': 0}, ", 4096, "{'mesh': 0}]}");
    shell("cat a.gltf nodes | tr \"'\" '\"' >b.gltf");
    scratch_write("a.yaml", "{transform3: {}, model: b.gltf}");
    expect_refusal(MODEL, "a model may have at most 16777216 triangles");
}

#define PUT(text) fwrite(text, sizeof(text) - 1, 1, jpeg)

/* One grey pixel, whose only coefficient is sent again and again. */
static void write_progressive_jpeg(int scans) {
    FILE *jpeg = fopen("a.jpg", "wb");
    cr_assert(jpeg);
    PUT("\xff\xd8\xff\xdb\0\x43\0");
    for (int i = 0; i < 64; i++) {
        fputc(1, jpeg);
    }
    PUT("\xff\xc2\0\x0b\x08\0\1\0\1\1\1\x11\0");
    PUT("\xff\xc4\0\x14\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0");
    for (int i = 0; i < scans; i++) {
        PUT("\xff\xda\0\x08\1\1\0\0\0\0\x7f");
    }
    PUT("\xff\xd9");
    cr_assert_eq(fclose(jpeg), 0);
}

Test(assets, scans_of_a_jpeg) {
    scratch_write("a.yaml", "{transform: {}, sprite: a.jpg}");
    write_progressive_jpeg(500);
    expect_acceptance(DRAWN);
    write_progressive_jpeg(501);
    expect_refusal(DRAWN, "more than 500 scans");
}

/* A scene that names a prefab by a path of this length. */
static void write_long_path(size_t length) {
    char path[1100] = "";
    for (size_t i = 0; i < length; i++) {
        path[i] = i % 100 == 50 ? '/' : 'a';
    }
    scratch_write(path, "name: a");
    write_repeated("a.yaml", "prefab: ", "", 0, path);
}

Test(assets, the_length_of_a_path) {
    write_long_path(1022);
    expect_acceptance(DRAWN);
    shell("rm -r aaa*");
    expect_refusal(DRAWN, "...: no such file");
    write_long_path(1023);
    expect_refusal(DRAWN, "the path is longer than 1022 bytes");
}
