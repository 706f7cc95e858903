#include "pipelines.h"

static const uint32_t flat_vertex[] = {
#include "flat_vert.inc"
};
static const uint32_t flat_fragment[] = {
#include "flat_frag.inc"
};
static const uint32_t clamped_vertex[] = {
#include "clamped_vert.inc"
};
static const uint32_t clamped_fragment[] = {
#include "clamped_frag.inc"
};
static const uint32_t mesh_vertex[] = {
#include "mesh_vert.inc"
};
static const uint32_t mesh_fragment[] = {
#include "mesh_frag.inc"
};
static const uint32_t surface_vertex[] = {
#include "surface_vert.inc"
};
static const uint32_t surface_fragment[] = {
#include "surface_frag.inc"
};

static VkResult make_layouts(Pipelines *pipelines) {
    const VkDescriptorSetLayoutBinding bindings[] = {
        [IMAGE_SET] = {0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1,
                       VK_SHADER_STAGE_FRAGMENT_BIT, NULL},
        [SCENE_SET] = {0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 1,
                       VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT, NULL}};
    for (uint32_t i = 0; i < TN_COUNT(bindings); i++) {
        VkDescriptorSetLayoutCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
            .bindingCount = 1,
            .pBindings = &bindings[i]};
        VK_MAKE(pipelines->device, vkCreateDescriptorSetLayout, &info, &pipelines->sets[i]);
    }
    VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .setLayoutCount = TN_COUNT(pipelines->sets),
                                       .pSetLayouts = pipelines->sets};
    VK_MAKE(pipelines->device, vkCreatePipelineLayout, &info, &pipelines->layout);
    return VK_SUCCESS;
}

static VkResult make_material_layout(Pipelines *pipelines) {
    VkDescriptorSetLayoutBinding bindings[FIRST_IMAGE_BINDING + MATERIAL_IMAGES];
    for (uint32_t i = 0; i < TN_COUNT(bindings); i++) {
        VkDescriptorType type = i == VALUES_BINDING ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC
                                                    : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
        bindings[i] =
            (VkDescriptorSetLayoutBinding){i, type, 1, VK_SHADER_STAGE_FRAGMENT_BIT, NULL};
    }
    bindings[VALUES_BINDING].stageFlags |= VK_SHADER_STAGE_VERTEX_BIT;
    VkDescriptorSetLayoutCreateInfo set = {.sType =
                                               VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                           .bindingCount = TN_COUNT(bindings),
                                           .pBindings = bindings};
    VK_MAKE(pipelines->device, vkCreateDescriptorSetLayout, &set, &pipelines->material_set);
    VkDescriptorSetLayout sets[] = {pipelines->material_set, pipelines->sets[SCENE_SET]};
    VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .setLayoutCount = TN_COUNT(sets),
                                       .pSetLayouts = sets};
    VK_MAKE(pipelines->device, vkCreatePipelineLayout, &info, &pipelines->material_layout);
    return VK_SUCCESS;
}

static VkResult make_sampler(Pipelines *pipelines, uint32_t kind) {
    static const VkSamplerAddressMode edges[GPU_EDGES] = {VK_SAMPLER_ADDRESS_MODE_REPEAT,
                                                          VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                                          VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    bool mipmapped = gpu_sampler_uses_mipmaps(kind);
    VkFilter filter = kind & GPU_SAMPLE_SMOOTH ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
    VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                .magFilter = filter,
                                .minFilter = filter,
                                .mipmapMode = mipmapped ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                        : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                                .addressModeU = edges[gpu_sampler_edge(kind, 0)],
                                .addressModeV = edges[gpu_sampler_edge(kind, 1)],
                                .maxLod = mipmapped ? VK_LOD_CLAMP_NONE : 0};
    VK_MAKE(pipelines->device, vkCreateSampler, &info, &pipelines->samplers[kind]);
    return VK_SUCCESS;
}

static VkResult make_shaders(Pipelines *pipelines) {
    static const struct {
        const uint32_t *words;
        size_t size;
    } code[PROGRAMS][2] = {
        [FLAT_PROGRAM] = {{flat_vertex, sizeof flat_vertex}, {flat_fragment, sizeof flat_fragment}},
        [CLAMPED_PROGRAM] = {{clamped_vertex, sizeof clamped_vertex},
                             {clamped_fragment, sizeof clamped_fragment}},
        [MESH_PROGRAM] = {{mesh_vertex, sizeof mesh_vertex}, {mesh_fragment, sizeof mesh_fragment}},
        [SURFACE_PROGRAM] = {{surface_vertex, sizeof surface_vertex},
                             {surface_fragment, sizeof surface_fragment}}};
    for (int program = 0; program < PROGRAMS; program++) {
        for (int stage = 0; stage < 2; stage++) {
            VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                             .codeSize = code[program][stage].size,
                                             .pCode = code[program][stage].words};
            VK_MAKE(pipelines->device, vkCreateShaderModule, &info,
                    &pipelines->shaders[program][stage]);
        }
    }
    return VK_SUCCESS;
}

VkResult pipelines_open(Pipelines *pipelines, const Device *device) {
    pipelines->device = device;
    VK_TRY(passes_open(&pipelines->passes, device));
    for (uint32_t kind = 0; kind < GPU_SAMPLERS; kind++) {
        VK_TRY(make_sampler(pipelines, kind));
    }
    VK_TRY(make_shaders(pipelines));
    VK_TRY(make_layouts(pipelines));
    return make_material_layout(pipelines);
}

void pipelines_close(Pipelines *pipelines) {
    const Device *device = pipelines->device;
    if (!device) {
        return;
    }
    device->vk.vkDestroyPipelineLayout(device->handle, pipelines->layout, NULL);
    device->vk.vkDestroyPipelineLayout(device->handle, pipelines->material_layout, NULL);
    device->vk.vkDestroyDescriptorSetLayout(device->handle, pipelines->material_set, NULL);
    passes_close(&pipelines->passes, device);
    ARRAY_EACH(pipeline, pipelines->made) {
        device->vk.vkDestroyPipeline(device->handle, *pipeline, NULL);
    }
    ARRAY_FREE(pipelines->made);
    map_free(&pipelines->places);
    for (int i = 0; i < 2; i++) {
        for (int program = 0; program < PROGRAMS; program++) {
            device->vk.vkDestroyShaderModule(device->handle, pipelines->shaders[program][i], NULL);
        }
        device->vk.vkDestroyDescriptorSetLayout(device->handle, pipelines->sets[i], NULL);
    }
    for (uint32_t kind = 0; kind < GPU_SAMPLERS; kind++) {
        device->vk.vkDestroySampler(device->handle, pipelines->samplers[kind], NULL);
    }
}

/* A GpuSource is the number of its binding. */
typedef struct VertexInput {
    VkVertexInputBindingDescription bindings[GPU_SOURCES];
    VkVertexInputAttributeDescription attributes[GPU_MOST_ATTRIBUTES];
    VkPipelineVertexInputStateCreateInfo state;
} VertexInput;

static void describe_input(VertexInput *input, uint32_t options) {
    static const VkFormat formats[] = {[0] = VK_FORMAT_R8G8B8A8_UNORM,
                                       [2] = VK_FORMAT_R32G32_SFLOAT,
                                       [3] = VK_FORMAT_R32G32B32_SFLOAT,
                                       [4] = VK_FORMAT_R32G32B32A32_SFLOAT};
    const GpuLayout *layout = gpu_layout(options);
    bool mesh = options & GPU_MESH;
    bool has_extras = options & GPU_EXTRAS;
    *input = (VertexInput){
        .bindings = {{GPU_IN_STREAM, layout->stream_stride,
                      mesh ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX},
                     {GPU_IN_VERTICES, sizeof(TnMeshVertex), VK_VERTEX_INPUT_RATE_VERTEX},
                     {GPU_IN_EXTRAS, sizeof(TnMeshExtra), VK_VERTEX_INPUT_RATE_VERTEX}},
        .state = {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                  .vertexBindingDescriptionCount = 1U + mesh + has_extras,
                  .pVertexBindingDescriptions = input->bindings,
                  .vertexAttributeDescriptionCount = layout->count,
                  .pVertexAttributeDescriptions = input->attributes}};
    for (uint32_t i = 0; i < layout->count; i++) {
        GpuAttribute attribute = layout->attributes[i];
        input->attributes[i] = (VkVertexInputAttributeDescription){
            i, attribute.source, formats[attribute.floats], attribute.offset};
    }
}

typedef struct Output {
    VkPipelineRasterizationStateCreateInfo rasterization;
    VkPipelineDepthStencilStateCreateInfo depth;
    VkPipelineColorBlendAttachmentState attachment;
    VkPipelineColorBlendStateCreateInfo blend;
} Output;

static void describe_output(Output *output, uint32_t options) {
    VkBlendFactor behind =
        options & GPU_ADDITIVE ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
    bool keeps_alpha = options & (GPU_ADDITIVE | GPU_MULTIPLY);
    *output = (Output){
        .rasterization = {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                          .cullMode =
                              options & GPU_ONE_SIDED ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE,
                          .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
                          .lineWidth = 1},
        .depth = {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                  .depthTestEnable = (options & GPU_MESH) != 0,
                  .depthWriteEnable = (options & (GPU_MESH | GPU_BLENDED)) == GPU_MESH,
                  .depthCompareOp = VK_COMPARE_OP_LESS_OR_EQUAL},
        .attachment = {.blendEnable = (options & GPU_BLENDED) != 0,
                       .srcColorBlendFactor =
                           options & GPU_MULTIPLY ? VK_BLEND_FACTOR_DST_COLOR : VK_BLEND_FACTOR_ONE,
                       .dstColorBlendFactor = behind,
                       .srcAlphaBlendFactor =
                           keeps_alpha ? VK_BLEND_FACTOR_ZERO : VK_BLEND_FACTOR_ONE,
                       .dstAlphaBlendFactor = keeps_alpha ? VK_BLEND_FACTOR_ONE : behind,
                       .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                                         VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT},
        .blend = {.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                  .attachmentCount = 1,
                  .pAttachments = &output->attachment}};
}

static const VkPipelineInputAssemblyStateCreateInfo triangles = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
static const VkPipelineViewportStateCreateInfo one_viewport = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
    .viewportCount = 1,
    .scissorCount = 1};
static const VkPipelineMultisampleStateCreateInfo one_sample = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
static const VkPipelineDynamicStateCreateInfo set_by_commands = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = 2,
    .pDynamicStates =
        (const VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}};

static int program_of(uint32_t options) {
    if (options & GPU_MESH) {
        return options & GPU_SURFACE ? SURFACE_PROGRAM : MESH_PROGRAM;
    }
    return options & GPU_CLAMPED ? CLAMPED_PROGRAM : FLAT_PROGRAM;
}

static VkResult make_pipeline(const Pipelines *pipelines, const Effect *effect, bool has_depth,
                              uint32_t options, VkPipeline *made) {
    uint32_t shader_options = options & (uint32_t)GPU_SHADER_OPTIONS;
    VkSpecializationMapEntry entry = {0, 0, sizeof shader_options};
    VkSpecializationInfo specialization = {1, &entry, sizeof shader_options, &shader_options};
    VkPipelineShaderStageCreateInfo stages[2];
    for (int i = 0; i < 2; i++) {
        stages[i] = (VkPipelineShaderStageCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = i ? VK_SHADER_STAGE_FRAGMENT_BIT : VK_SHADER_STAGE_VERTEX_BIT,
            .module = pipelines->shaders[program_of(options)][i],
            .pName = "main",
            .pSpecializationInfo = &specialization};
    }
    if (effect) {
        stages[1].module = effect->module;
        stages[1].pSpecializationInfo = NULL;
    }
    VertexInput input;
    Output output;
    describe_input(&input, options);
    describe_output(&output, options);
    VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .stageCount = TN_COUNT(stages),
                                         .pStages = stages,
                                         .pVertexInputState = &input.state,
                                         .pInputAssemblyState = &triangles,
                                         .pViewportState = &one_viewport,
                                         .pRasterizationState = &output.rasterization,
                                         .pMultisampleState = &one_sample,
                                         .pDepthStencilState = &output.depth,
                                         .pColorBlendState = &output.blend,
                                         .pDynamicState = &set_by_commands,
                                         .layout = effect || (options & GPU_SURFACE)
                                                       ? pipelines->material_layout
                                                       : pipelines->layout,
                                         .renderPass = passes_model(&pipelines->passes, has_depth)};
    const Device *device = pipelines->device;
    return device->vk.vkCreateGraphicsPipelines(device->handle, VK_NULL_HANDLE, 1, &info, NULL,
                                                made);
}

static VkResult get_stock(Pipelines *pipelines, bool has_depth, uint32_t options,
                          VkPipeline *pipeline) {
    uint64_t key = 2 * (uint64_t)options + has_depth + 1;
    uint64_t place = map_get(&pipelines->places, key);
    if (place) {
        *pipeline = pipelines->made.items[place - 1];
        return VK_SUCCESS;
    }
    if (!ARRAY_RESERVE(pipelines->made, pipelines->made.count + 1)) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    VK_TRY(make_pipeline(pipelines, NULL, has_depth, options, pipeline));
    pipelines->made.items[pipelines->made.count++] = *pipeline;
    return map_put(&pipelines->places, key, pipelines->made.count) ? VK_SUCCESS
                                                                   : VK_ERROR_OUT_OF_HOST_MEMORY;
}

VkResult pipelines_get(Pipelines *pipelines, Effect *effect, bool has_depth, uint32_t options,
                       VkPipeline *pipeline) {
    if (!effect) {
        return get_stock(pipelines, has_depth, options, pipeline);
    }
    VkPipeline *made =
        &effect->made[has_depth][(options & GPU_ADDITIVE) != 0][(options & GPU_MULTIPLY) != 0];
    if (!*made) {
        VK_TRY(make_pipeline(pipelines, effect, has_depth, options, pipeline));
        *made = *pipeline;
    }
    *pipeline = *made;
    return VK_SUCCESS;
}

VkResult effect_create(Pipelines *pipelines, Effect *effect, const TnShader *shader) {
    VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = shader->spirv_words * sizeof *shader->spirv,
                                     .pCode = shader->spirv};
    VK_MAKE(pipelines->device, vkCreateShaderModule, &info, &effect->module);
    VkPipeline usual;
    return pipelines_get(pipelines, effect, false, GPU_CLAMPED | GPU_BLENDED, &usual);
}

void effect_destroy(const Device *device, Effect *effect) {
    for (int i = 0; i < 8; i++) {
        device->vk.vkDestroyPipeline(device->handle, effect->made[i / 4][i / 2 % 2][i % 2], NULL);
    }
    device->vk.vkDestroyShaderModule(device->handle, effect->module, NULL);
    *effect = (Effect){0};
}
