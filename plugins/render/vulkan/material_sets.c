#include "material_sets.h"

enum { SETS_PER_POOL = 128 };

/* Every binding of a set is filled, so those that the shader lacks repeat the draw's image. */
static MaterialKey key_of(const GpuDraw *draw) {
    const GpuMaterial *material = draw->material;
    MaterialKey key = {.images = {draw->image},
                       .samplers = {(uint8_t)draw->sampler},
                       .block_size = material->block_size};
    for (uint32_t i = 0; i < TN_MAX_SHADER_IMAGES; i++) {
        key.images[1 + i] = i < material->image_count ? material->images[i] : draw->image;
        key.samplers[1 + i] = material->samplers[i];
    }
    return key;
}

static uint32_t slot_of(const MaterialKey *key) {
    uint64_t hash = key->block_size + key->samplers[0];
    for (uint32_t i = 0; i < MATERIAL_IMAGES; i++) {
        hash = (hash ^ (uintptr_t)key->images[i]) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return (uint32_t)(hash >> (64 - RECENT_SET_BITS));
}

static VkResult add_pool(MaterialSets *sets, const Device *device) {
    if (!ARRAY_RESERVE(sets->pools, sets->pools.count + 1)) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, SETS_PER_POOL},
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, SETS_PER_POOL * MATERIAL_IMAGES}};
    VkDescriptorPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = SETS_PER_POOL,
                                       .poolSizeCount = TN_COUNT(sizes),
                                       .pPoolSizes = sizes};
    VK_MAKE(device, vkCreateDescriptorPool, &info, &sets->pools.items[sets->pools.count]);
    sets->pools.count++;
    return VK_SUCCESS;
}

static VkResult allocate(MaterialSets *sets, const Pipelines *pipelines, VkDescriptorSet *set) {
    const Device *device = pipelines->device;
    uint32_t pool = sets->used / SETS_PER_POOL;
    if (pool == sets->pools.count) {
        VK_TRY(add_pool(sets, device));
    }
    VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorPool = sets->pools.items[pool],
                                        .descriptorSetCount = 1,
                                        .pSetLayouts = &pipelines->material_set};
    VK_TRY(device->vk.vkAllocateDescriptorSets(device->handle, &info, set));
    sets->used++;
    return VK_SUCCESS;
}

static void fill(const Pipelines *pipelines, VkDescriptorSet set, VkBuffer stream,
                 const MaterialKey *key) {
    VkDescriptorBufferInfo values = {stream, 0, key->block_size};
    VkDescriptorImageInfo images[MATERIAL_IMAGES];
    VkWriteDescriptorSet writes[1 + MATERIAL_IMAGES] = {
        {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
         .dstSet = set,
         .dstBinding = VALUES_BINDING,
         .descriptorCount = 1,
         .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
         .pBufferInfo = &values}};
    for (uint32_t i = 0; i < MATERIAL_IMAGES; i++) {
        images[i] = (VkDescriptorImageInfo){pipelines->samplers[key->samplers[i]],
                                            key->images[i]->image.view,
                                            VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        writes[1 + i] =
            (VkWriteDescriptorSet){.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                   .dstSet = set,
                                   .dstBinding = FIRST_IMAGE_BINDING + i,
                                   .descriptorCount = 1,
                                   .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                   .pImageInfo = &images[i]};
    }
    const Device *device = pipelines->device;
    device->vk.vkUpdateDescriptorSets(device->handle, TN_COUNT(writes), writes, 0, NULL);
}

VkResult material_sets_get(MaterialSets *sets, const Pipelines *pipelines, VkBuffer stream,
                           const GpuDraw *draw, VkDescriptorSet *set) {
    MaterialKey key = key_of(draw);
    RecentSet *recent = &sets->recent[slot_of(&key)];
    if (memcmp(&recent->key, &key, sizeof key) != 0) {
        VK_TRY(allocate(sets, pipelines, set));
        fill(pipelines, *set, stream, &key);
        *recent = (RecentSet){key, *set};
    }
    *set = recent->handle;
    return VK_SUCCESS;
}

VkResult material_sets_reset(MaterialSets *sets, const Device *device) {
    if (!sets->used) {
        return VK_SUCCESS;
    }
    for (uint32_t pool = 0; pool * SETS_PER_POOL < sets->used; pool++) {
        VK_TRY(device->vk.vkResetDescriptorPool(device->handle, sets->pools.items[pool], 0));
    }
    sets->used = 0;
    memset(sets->recent, 0, sizeof sets->recent);
    return VK_SUCCESS;
}

void material_sets_close(MaterialSets *sets, const Device *device) {
    ARRAY_EACH(pool, sets->pools) {
        device->vk.vkDestroyDescriptorPool(device->handle, *pool, NULL);
    }
    ARRAY_FREE(sets->pools);
}
