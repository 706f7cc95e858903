/* Writes small glTF files. In their JSON, single quotes become double ones. */
#ifndef GLTF_FILES_H
#define GLTF_FILES_H

#include "picture.h"

#include <tenon/math3.h>

enum { BYTES = 5121, SIGNED_SHORTS = 5122, SHORTS = 5123, FLOATS = 5126 };

/* Ten pixels to a unit, with the origin in the middle, and a light that shows full colours. */
#define FRONT_VIEW                                                                                 \
    "- {camera3: {orthographic: 10}, transform3: {position: [0, 0, 10]}}\n- light: {}\n"

typedef struct GltfData {
    uint8_t bytes[4096];
    char views[4096], accessors[4096];
    size_t length;
    int count;
} GltfData;

/* Accessors are numbered in the order added. Integers are normalised if `type` begins with `~`. */
static inline void add_accessor(GltfData *data, int component, const char *type, const void *bytes,
                                size_t length) {
    bool is_normalised = *type == '~';
    type += is_normalised;
    size_t width = *type == 'V' ? (size_t)(type[3] - '0') : 1;
    width *= (*type == 'M' ? 16U : 1U) * (component == FLOATS ? 4U : 1U + (component != BYTES));
    const char *comma = data->count ? "," : "";
    size_t used = strlen(data->views);
    snprintf(data->views + used, sizeof data->views - used,
             "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu}", comma, data->length, length);
    used = strlen(data->accessors);
    snprintf(data->accessors + used, sizeof data->accessors - used,
             "%s{'bufferView':%d,'componentType':%d,'type':'%s','count':%zu,'normalized':%s}",
             comma, data->count++, component, type, length / width,
             is_normalised ? "true" : "false");
    memcpy(data->bytes + data->length, bytes, length);
    data->length += (length + 3) / 4 * 4;
}

#define ADD_NUMBERS(data, T, component, type, ...)                                                 \
    add_accessor(data, component, type, (const T[]){__VA_ARGS__}, sizeof((const T[]){__VA_ARGS__}))
#define ADD_FLOATS(data, type, ...) ADD_NUMBERS(data, float, FLOATS, type, __VA_ARGS__)

/* Accessor 0 is a strip of two triangles: a square 4 units across that faces +z, top left first. */
static inline GltfData square_data(void) {
    GltfData data = {0};
    ADD_FLOATS(&data, "VEC3", -2, 2, 0, -2, -2, 0, 2, 2, 0, 2, -2, 0);
    return data;
}

/* Writes m.gltf and m.bin. */
static inline void write_model(const GltfData *data, const char *members) {
    static char json[16384];
    snprintf(json, sizeof json,
             "{'asset':{'version':'2.0'},%s,'accessors':[%s],'bufferViews':[%s],"
             "'buffers':[{'uri':'m.bin','byteLength':%zu}]}",
             members, data->accessors, data->views, data->length);
    for (char *quote = json; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    scratch_write("m.gltf", json);
    scratch_write_bytes("m.bin", data->bytes, data->length);
}

static inline Game show_entities(const char *entities) {
    char scene[2048];
    snprintf(scene, sizeof scene, FRONT_VIEW "%s", entities);
    Game game = start_game("plugins: [import-model]", scene);
    next_frame(&game);
    return game;
}

#define EXPECT_NEAR3(found, ...) expect_near3_(found, (TnVec3){__VA_ARGS__}, __LINE__)

static inline void expect_near3_(TnVec3 found, TnVec3 wanted, int line) {
    cr_expect_lt(tn_vec3_length(tn_vec3_sub(found, wanted)), 2e-3F,
                 "line %d: found (%g, %g, %g), not (%g, %g, %g)", line, found.x, found.y, found.z,
                 wanted.x, wanted.y, wanted.z);
}

#endif
