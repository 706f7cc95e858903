/* OBJ files, and glTF files that are compressed with Draco, through assimp. */
#ifndef MODEL_ASSIMP_READER_H
#define MODEL_ASSIMP_READER_H

#include "../import_model.h"

#include <assimp/scene.h>

/* flatten.c. `*mesh` is null after a failure. */
TnResult flatten_model(TnInstance *self, const TnImport *import, const struct aiScene *scene,
                       TnMesh **mesh, TnError *error);

/* material.c. `embedded` has a place for each of the scene's textures, null until it is made. */
TnResult read_material(TnInstance *self, const TnImport *import, const struct aiScene *scene,
                       uint32_t index, TnAsset *embedded, TnMaterial *material, TnError *error);

#endif
