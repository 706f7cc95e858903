/* From assimp's materials to ours: base colour, its texture, and how the surface is drawn. */
#include "reader.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>
#include <stdlib.h>

enum { GLTF_NEAREST = 9728, ASSIMP_GREY = 153 };

static bool has_text(const struct aiMaterial *material, const char *key, unsigned type,
                     unsigned index, const char *wanted) {
    struct aiString text;
    return aiGetMaterialString(material, key, type, index, &text) == aiReturn_SUCCESS &&
           strcmp(text.data, wanted) == 0;
}

static int integer(const struct aiMaterial *material, const char *key, unsigned type,
                   unsigned index) {
    int value = 0;
    aiGetMaterialIntegerArray(material, key, type, index, &value, NULL);
    return value;
}

/* glTF's colours are linear. OBJ's have no stated space, and are taken as they are. */
static TnColor base_color(const struct aiMaterial *material) {
    struct aiColor4D color = {1, 1, 1, 1};
    if (aiGetMaterialColor(material, AI_MATKEY_BASE_COLOR, &color) == aiReturn_SUCCESS) {
        return color_of_linear((const float[]){color.r, color.g, color.b, color.a});
    }
    if (!has_text(material, AI_MATKEY_NAME, AI_DEFAULT_MATERIAL_NAME)) {
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color);
        aiGetMaterialFloatArray(material, AI_MATKEY_OPACITY, &color.a, NULL);
    }
    return (TnColor){to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(color.a)};
}

static void read_surface(const struct aiMaterial *from, TnMaterial *material) {
    material->color = base_color(from);
    if (has_text(from, AI_MATKEY_GLTF_ALPHAMODE, "OPAQUE")) {
        material->color.a = 255;
    } else if (has_text(from, AI_MATKEY_GLTF_ALPHAMODE, "MASK")) {
        material->style = TN_STYLE_CUTOUT;
    } else if (has_text(from, AI_MATKEY_GLTF_ALPHAMODE, "BLEND") || material->color.a < 255) {
        material->style = TN_STYLE_TRANSLUCENT;
    }
    if (integer(from, AI_MATKEY_TWOSIDED)) {
        material->style |= TN_STYLE_TWO_SIDED;
    }
    if (integer(from, AI_MATKEY_SHADING_MODEL) == aiShadingMode_NoShading) {
        material->style |= TN_STYLE_UNLIT;
    }
    if (integer(from, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(aiTextureType_DIFFUSE, 0)) == GLTF_NEAREST) {
        material->style |= TN_STYLE_NEAREST;
    }
}

static TnResult embed(TnInstance *self, const TnImport *import, const struct aiTexture *texture,
                      unsigned long index, TnAsset *asset, TnError *error) {
    TnImage *image = NULL;
    TnError why = {TN_INVALID, "it is not a PNG or a JPEG"};
    /* assimp gives a file's bytes as an image with no height. */
    if (texture->mHeight ||
        tn_image_decode(self->codec, texture->pcData, texture->mWidth, &image, &why) != TN_OK) {
        return tn_fail(error, why.code, "embedded image %lu: %s", index, why.message);
    }
    char part[32];
    snprintf(part, sizeof part, "image%lu", index);
    *asset = tn_import_put(self->assets, import, part, TN_IMAGE_KIND, image);
    return asset->id ? TN_OK : tn_out_of_memory(error);
}

TnResult read_material(TnInstance *self, const TnImport *import, const struct aiScene *scene,
                       uint32_t index, TnAsset *embedded, TnMaterial *material, TnError *error) {
    const struct aiMaterial *from = scene->mMaterials[index];
    read_surface(from, material);
    struct aiString link;
    if (aiGetMaterialString(from, AI_MATKEY_TEXTURE_DIFFUSE(0), &link) != aiReturn_SUCCESS) {
        return TN_OK;
    }
    /* This grey is what assimp gives a material with no `Kd`, as Blender writes one with a texture.
     */
    TnColor *color = &material->color;
    if (is_obj(import) && color->r == ASSIMP_GREY && color->g == ASSIMP_GREY &&
        color->b == ASSIMP_GREY) {
        *color = (TnColor){255, 255, 255, color->a};
    }
    unsigned long texture = link.data[0] == '*' ? strtoul(link.data + 1, NULL, 10) : UINT32_MAX;
    if (texture < scene->mNumTextures) {
        if (!embedded[texture].id) {
            TN_TRY(
                embed(self, import, scene->mTextures[texture], texture, &embedded[texture], error));
        }
        material->image = embedded[texture];
        return TN_OK;
    }
    return link_image(self, import, link.data, &material->image, error);
}
