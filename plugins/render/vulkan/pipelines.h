/* What every frame shares: render passes, layouts, samplers, and pipelines made on first use. */
#ifndef VULKAN_PIPELINES_H
#define VULKAN_PIPELINES_H

#include "array.h"
#include "gpu_backend.h"
#include "map.h"
#include "passes.h"

enum { IMAGE_SET = 0, SCENE_SET = 1 };
enum { FLAT_PROGRAM, CLAMPED_PROGRAM, MESH_PROGRAM, SURFACE_PROGRAM, PROGRAMS };
/* The bindings of a material's one set, as tenon/shader.h gives them. */
enum { VALUES_BINDING = 0, FIRST_IMAGE_BINDING = 1, MATERIAL_IMAGES = 1 + TN_MAX_SHADER_IMAGES };

/* A game's shader. All zero is none. */
typedef struct Effect {
    VkShaderModule module;
    VkPipeline made[2][2][2]; /* [has depth][is additive][multiplies] */
} Effect;

typedef struct Pipelines {
    const Device *device;
    Passes passes;
    VkDescriptorSetLayout sets[2];
    VkPipelineLayout layout;
    VkDescriptorSetLayout material_set;
    VkPipelineLayout material_layout; /* that set, and the scene's */
    VkSampler samplers[GPU_SAMPLERS];
    VkShaderModule shaders[PROGRAMS][2]; /* [program][is fragment] */
    ARRAY(VkPipeline) made;
    Map places; /* 2 * options + has depth + 1, to a place in `made` + 1 */
} Pipelines;

VkResult pipelines_open(Pipelines *pipelines, const Device *device);
void pipelines_close(Pipelines *pipelines);

/* `effect` is null for a draw with no material. */
VkResult pipelines_get(Pipelines *pipelines, Effect *effect, bool has_depth, uint32_t options,
                       VkPipeline *pipeline);

/* Also makes the most usual pipeline, so that a shader which the driver cannot build fails here,
 * and not in the middle of a frame. Whether it fails or not, `effect_destroy` follows. */
VkResult effect_create(Pipelines *pipelines, Effect *effect, const TnShader *shader);
void effect_destroy(const Device *device, Effect *effect);

#endif
