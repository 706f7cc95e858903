/* Imports a model file as one mesh with a part for each material. gltf/ reads glTF. assimp/ reads
 * OBJ and Draco, and is a module of its own that loads with the first such file. */
#ifndef IMPORT_MODEL_H
#define IMPORT_MODEL_H

#include "os/module.h"
#include "os/thread.h"

#include <tenon/image.h>
#include <tenon/log.h>
#include <tenon/mesh.h>

enum { MOST_TRIANGLES = 1 << 24 };

struct TnInstance {
    const TnHost *host;
    const TnAssets *assets;
    const TnFiles *files;
    const TnImageCodec *codec;
    OsMutex lock;
    OsModule *assimp; /* under the lock */
};

typedef TnResult (*ModelReader)(TnInstance *self, const TnImport *import, TnMesh **mesh,
                                TnError *error);

/* assimp/parse.c */
extern TN_EXPORT const ModelReader assimp_reader;

/* gltf/assemble.c. It leaves `*mesh` null for a file that needs Draco. */
TnResult gltf_read(TnInstance *self, const TnImport *import, TnMesh **mesh, TnError *error);

/* links.c */
bool is_obj(const TnImport *import);
/* The game's path of a file that the model names. */
TnResult link_find(TnInstance *self, const TnImport *import, const char *link, TnPath *path,
                   TnError *error);
/* The same for an image, which is then loaded with the model. */
TnResult link_image(TnInstance *self, const TnImport *import, const char *link, TnAsset *image,
                    TnError *error);

static inline TnResult fail_too_many_triangles(TnError *error) {
    return tn_fail(error, TN_INVALID, "a model may have at most %d triangles; split it",
                   MOST_TRIANGLES);
}

static inline uint8_t to_byte(float value) {
    return (uint8_t)(value > 0 ? tn_clamp(value, 0, 1) * 255 + 0.5F : 0);
}

static inline uint8_t to_srgb_byte(float linear) {
    return to_byte(linear > 0.0031308F ? 1.055F * tn_pow(linear, 1 / 2.4F) - 0.055F
                                       : 12.92F * linear);
}

static inline TnColor color_of_linear(const float rgba[4]) {
    return (TnColor){to_srgb_byte(rgba[0]), to_srgb_byte(rgba[1]), to_srgb_byte(rgba[2]),
                     to_byte(rgba[3])};
}

#endif
