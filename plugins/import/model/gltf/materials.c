/* Materials, and the images that they use. */
#include "gltf.h"

enum { NEAREST = 9728, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };

static TnAsset embed(Gltf *gltf, TnBytes bytes, uint32_t index) {
    TnImage *image = NULL;
    TnError why;
    if (tn_image_decode(gltf->self->codec, bytes.data, bytes.length, &image, &why) != TN_OK) {
        tn_fail(&gltf->error, why.code, "embedded image %u: %s", index, why.message);
        return (TnAsset){0};
    }
    TnAsset asset = tn_import_put(gltf->self->assets, gltf->import, path_of("image%u", index).text,
                                  TN_IMAGE_KIND, image);
    gltf_has_room(gltf, asset.id);
    return asset;
}

static TnAsset image_of(Gltf *gltf, const cJSON *texture) {
    uint32_t index = index_in(gltf, member(texture, "source"), IMAGES);
    if (index == NO_ITEM) {
        gltf_warn(gltf, "a texture with no PNG or JPEG image is left out");
        return (TnAsset){0};
    }
    TnAsset *asset = &gltf->images[index];
    if (asset->id) {
        return *asset;
    }
    const cJSON *image = gltf->lists[IMAGES].items[index];
    const char *uri = text_of(image, "uri", NULL);
    TnBytes bytes = uri ? document_data(gltf, uri)
                        : document_view(gltf, item_of(gltf, image, "bufferView", BUFFER_VIEWS));
    if (!failed(gltf) && bytes.data) {
        *asset = embed(gltf, bytes, index);
    } else if (!failed(gltf) && uri) {
        link_image(gltf->self, gltf->import, uri, asset, &gltf->error);
    }
    return *asset;
}

static Placing placing_of(Gltf *gltf, const cJSON *use) {
    const cJSON *transform = extension(use, "KHR_texture_transform");
    Placing placing = {whole_of(gltf, transform, "texCoord", whole_of(gltf, use, "texCoord", 0)),
                       .rotation = number_of(gltf, transform, "rotation", 0), .scale = {1, 1}};
    numbers_of(gltf, transform, "offset", placing.offset, 2);
    numbers_of(gltf, transform, "scale", placing.scale, 2);
    return placing;
}

static bool is_same_placing(const Placing *a, const Placing *b) {
    return a->set == b->set && a->rotation == b->rotation && a->offset[0] == b->offset[0] &&
           a->offset[1] == b->offset[1] && a->scale[0] == b->scale[0] && a->scale[1] == b->scale[1];
}

/* Whether the image is placed by the second of the material's two placings. */
static bool takes_second_uv(Gltf *gltf, Material *material, Placing placing) {
    for (uint32_t i = 0; i < material->placing_count; i++) {
        if (is_same_placing(&material->placings[i], &placing)) {
            return i == 1;
        }
    }
    if (material->placing_count == TN_COUNT(material->placings)) {
        gltf_warn(gltf,
                  "its textures are placed in more than two ways, so the others take the first");
        return false;
    }
    material->placings[material->placing_count++] = placing;
    return material->placing_count == 2;
}

/* Sets `*image`, and returns its TN_SAMPLE_ flags. `use` may be null. */
static uint32_t read_texture(Gltf *gltf, Material *material, const cJSON *use, TnAsset *image) {
    const cJSON *texture = item_of(gltf, use, "index", TEXTURES);
    if (!texture) {
        return 0;
    }
    const cJSON *sampler = item_of(gltf, texture, "sampler", SAMPLERS);
    uint32_t across = whole_of(gltf, sampler, "wrapS", 0);
    uint32_t down = whole_of(gltf, sampler, "wrapT", 0);
    if (image == &material->look.image && whole_of(gltf, sampler, "magFilter", 0) == NEAREST) {
        material->look.style |= TN_STYLE_NEAREST;
    }
    *image = image_of(gltf, texture);
    return (across == CLAMP_TO_EDGE ? TN_SAMPLE_CLAMP_U : 0U) |
           (across == MIRRORED_REPEAT ? TN_SAMPLE_MIRROR_U : 0U) |
           (down == CLAMP_TO_EDGE ? TN_SAMPLE_CLAMP_V : 0U) |
           (down == MIRRORED_REPEAT ? TN_SAMPLE_MIRROR_V : 0U) |
           (takes_second_uv(gltf, material, placing_of(gltf, use)) ? TN_SAMPLE_SECOND_UV : 0U);
}

static void read_colors(Gltf *gltf, const cJSON *json, Material *material) {
    const cJSON *metal = member(json, "pbrMetallicRoughness");
    const cJSON *glossy = extension(json, "KHR_materials_pbrSpecularGlossiness");
    float color[4] = {1, 1, 1, 1};
    if (glossy) {
        numbers_of(gltf, glossy, "diffuseFactor", color, 4);
        material->finish.roughness = 1 - number_of(gltf, glossy, "glossinessFactor", 1);
    } else {
        numbers_of(gltf, metal, "baseColorFactor", color, 4);
        material->finish.metallic = number_of(gltf, metal, "metallicFactor", 1);
        material->finish.roughness = number_of(gltf, metal, "roughnessFactor", 1);
    }
    const cJSON *use =
        glossy ? member(glossy, "diffuseTexture") : member(metal, "baseColorTexture");
    material->finish.sampling = read_texture(gltf, material, use, &material->look.image);
    material->look.color = color_of_linear(color);
}

static void read_maps(Gltf *gltf, const cJSON *json, Material *material) {
    TnFinish *finish = &material->finish;
    const cJSON *uses[TN_MAPS] = {
        [TN_MAP_METAL] = member(member(json, "pbrMetallicRoughness"), "metallicRoughnessTexture"),
        [TN_MAP_NORMAL] = member(json, "normalTexture"),
        [TN_MAP_OCCLUSION] = member(json, "occlusionTexture"),
        [TN_MAP_EMISSIVE] = member(json, "emissiveTexture")};
    for (uint32_t i = 0; i < TN_MAPS; i++) {
        finish->map_sampling[i] = (uint8_t)read_texture(gltf, material, uses[i], &finish->maps[i]);
    }
    finish->normal_scale = number_of(gltf, uses[TN_MAP_NORMAL], "scale", 1);
    finish->occlusion = number_of(gltf, uses[TN_MAP_OCCLUSION], "strength", 1);
    float glow[3] = {0};
    numbers_of(gltf, json, "emissiveFactor", glow, 3);
    float strength =
        number_of(gltf, extension(json, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
    finish->emissive = tn_vec3_scale(tn_vec3(glow[0], glow[1], glow[2]), strength);
}

/* `json` is null for the default material. */
static Material read_material(Gltf *gltf, const cJSON *json) {
    Material material = {.finish = tn_plain_finish(), .placings = {{.scale = {1, 1}}}};
    read_colors(gltf, json, &material);
    read_maps(gltf, json, &material);
    const char *mode = text_of(json, "alphaMode", "OPAQUE");
    if (strcmp(mode, "MASK") == 0) {
        material.look.style |= TN_STYLE_CUTOUT;
        material.finish.cutoff = number_of(gltf, json, "alphaCutoff", 0.5F);
    } else if (strcmp(mode, "BLEND") == 0) {
        material.look.style |= TN_STYLE_TRANSLUCENT;
    } else {
        material.look.color.a = 255;
    }
    material.look.style |= cJSON_IsTrue(member(json, "doubleSided")) ? TN_STYLE_TWO_SIDED : 0U;
    material.look.style |= extension(json, "KHR_materials_unlit") ? TN_STYLE_UNLIT : 0U;
    return material;
}

uint32_t materials_find_part(Gltf *gltf, const cJSON *primitive) {
    uint32_t index = index_in(gltf, member(primitive, "material"), MATERIALS);
    index = index == NO_ITEM ? gltf->lists[MATERIALS].count : index;
    if (!gltf->part_places[index]) {
        Material material = read_material(gltf, gltf_enter(gltf, MATERIALS, index));
        gltf_has_room(gltf, ARRAY_PUSH(gltf->materials, material));
        gltf->part_places[index] = gltf->materials.count;
    }
    return gltf->part_places[index] - 1;
}
