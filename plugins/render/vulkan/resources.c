#include "resources.h"

#include "invariant.h"

enum { SETS_PER_POOL = 256 };

static void destroy(Resources *resources, Resource *resource) {
    const Device *device = resources->device;
    for (uint32_t i = 0; i < GPU_PLAIN_SAMPLERS; i++) {
        if (resource->sets[i].handle) {
            SetPool *pool = &resources->pools.items[resource->sets[i].pool];
            device->vk.vkFreeDescriptorSets(device->handle, pool->handle, 1,
                                            &resource->sets[i].handle);
            pool->used--;
        }
    }
    effect_destroy(device, &resource->effect);
    canvas_clear(&resource->canvas, device);
    image_destroy(resources->storage, &resource->depth);
    image_destroy(resources->storage, &resource->image);
    buffer_destroy(resources->storage, &resource->buffer);
    free(resource);
}

void resources_retire(Resources *resources, Resource *resource) {
    resource->last_submission = resources->submissions + 1;
    resource->next_retired = resources->retired;
    resources->retired = resource;
}

void resources_collect(Resources *resources, uint64_t finished) {
    for (Resource **link = &resources->retired; *link;) {
        Resource *resource = *link;
        if (resource->last_submission <= finished) {
            *link = resource->next_retired;
            destroy(resources, resource);
        } else {
            link = &resource->next_retired;
        }
    }
}

void resources_close(Resources *resources) {
    for (uint32_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        if (resources->stagings[i].resource) {
            destroy(resources, resources->stagings[i].resource);
        }
    }
    resources_collect(resources, UINT64_MAX);
    ARRAY_EACH(pool, resources->pools) {
        resources->device->vk.vkDestroyDescriptorPool(resources->device->handle, pool->handle,
                                                      NULL);
    }
    ARRAY_FREE(resources->pools);
}

static Resource *make_staging(Resources *resources, VkDeviceSize size) {
    Resource *staging = calloc(1, sizeof *staging);
    if (!staging || buffer_create(resources->storage, &staging->buffer, size,
                                  VK_BUFFER_USAGE_TRANSFER_SRC_BIT, FOR_WRITING) < 0) {
        free(staging);
        return NULL;
    }
    return staging;
}

/* A mapped buffer that lasts for the next submission. */
static const Buffer *stage(Resources *resources, VkDeviceSize size) {
    Resource *staging = make_staging(resources, size);
    if (!staging) {
        return NULL;
    }
    resources_retire(resources, staging);
    return &staging->buffer;
}

/* Room in the buffer that the next submission's flight keeps. That flight has been waited for. */
static const Buffer *stage_again(Resources *resources, VkDeviceSize size, VkDeviceSize *offset) {
    Staging *staging = &resources->stagings[resources->submissions % FRAMES_IN_FLIGHT];
    if (staging->submission != resources->submissions + 1) {
        *staging = (Staging){staging->resource, 0, resources->submissions + 1};
    }
    VkDeviceSize room = staging->resource ? staging->resource->buffer.size : 0;
    if (!staging->resource || staging->used + size > room) {
        Resource *larger = make_staging(resources, room + size);
        if (!larger) {
            return NULL;
        }
        if (staging->resource) {
            resources_retire(resources, staging->resource);
        }
        staging->resource = larger;
        staging->used = 0;
    }
    *offset = staging->used;
    staging->used += size;
    return &staging->resource->buffer;
}

static size_t bytes_of(const RenderLevel *level) {
    return (size_t)level->width * level->height * sizeof *level->texels;
}

/* It waits for earlier frames that sample the image, or that still upload to it. */
static void record_image_upload(const Device *device, VkCommandBuffer commands,
                                const RenderImage *from, const Buffer *staging, VkDeviceSize offset,
                                VkImage to) {
    VkBufferImageCopy regions[RENDER_MOST_LEVELS];
    for (uint32_t i = 0; i < from->level_count; i++) {
        const RenderLevel *level = &from->levels[i];
        memcpy(staging->bytes + offset, level->texels, bytes_of(level));
        regions[i] = (VkBufferImageCopy){.bufferOffset = offset,
                                         .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, i, 0, 1},
                                         .imageExtent = {level->width, level->height, 1}};
        offset += bytes_of(level);
    }
    VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .newLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = to,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, from->level_count, 0, 1}};
    device->vk.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                                    VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 1,
                                    &barrier);
    device->vk.vkCmdCopyBufferToImage(commands, staging->handle, to, barrier.newLayout,
                                      from->level_count, regions);
    barrier.srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT;
    barrier.dstAccessMask = VK_ACCESS_SHADER_READ_BIT;
    barrier.oldLayout = barrier.newLayout;
    barrier.newLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    device->vk.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                    VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, 0, 0, NULL, 0, NULL, 1,
                                    &barrier);
}

Resource *resources_make_image(Resources *resources, VkCommandBuffer commands,
                               const RenderImage *image) {
    Resource *made = calloc(1, sizeof *made);
    if (!made) {
        return NULL;
    }
    VkDeviceSize size = 0;
    for (uint32_t i = 0; i < image->level_count; i++) {
        size += bytes_of(&image->levels[i]);
    }
    ImageShape shape = {{image->width, image->height},
                        image->level_count,
                        VK_FORMAT_R8G8B8A8_UNORM,
                        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    bool created = image_create(resources->storage, &made->image, shape) == VK_SUCCESS;
    const Buffer *staging = created ? stage(resources, size) : NULL;
    if (!staging) {
        destroy(resources, made);
        return NULL;
    }
    record_image_upload(resources->device, commands, image, staging, 0, made->image.handle);
    return made;
}

bool resources_update_image(Resources *resources, VkCommandBuffer commands, Resource *made,
                            const RenderImage *image) {
    INVARIANT(image->level_count == 1);
    VkDeviceSize offset = 0;
    const Buffer *staging = stage_again(resources, bytes_of(&image->levels[0]), &offset);
    if (staging) {
        record_image_upload(resources->device, commands, image, staging, offset,
                            made->image.handle);
    }
    return staging != NULL;
}

static VkResult keep_or_destroy(Resources *resources, Resource *resource, VkResult result,
                                Resource **made) {
    if (result < 0) {
        destroy(resources, resource);
    } else {
        *made = resource;
    }
    return result;
}

/* It has the format of the frame itself, so that the same pipelines serve both. */
static VkResult fill_target(Resources *resources, Resource *made, const GpuTarget *target) {
    ImageShape shape = {{target->width, target->height},
                        1,
                        resources->device->color_format,
                        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT};
    VK_TRY(image_create(resources->storage, &made->image, shape));
    made->canvas = (Canvas){.view = made->image.view, .extent = shape.extent, .use = PASS_SAMPLED};
    return canvas_prepare(&made->canvas, resources->pipelines, resources->storage,
                          target->has_depth ? &made->depth : NULL);
}

VkResult resources_make_target(Resources *resources, const GpuTarget *target, Resource **made) {
    Resource *resource = calloc(1, sizeof *resource);
    if (!resource) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    return keep_or_destroy(resources, resource, fill_target(resources, resource, target), made);
}

VkResult resources_make_shader(Resources *resources, const TnShader *shader, Resource **made) {
    Resource *resource = calloc(1, sizeof *resource);
    if (!resource) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    VkResult result = effect_create(resources->pipelines, &resource->effect, shader);
    return keep_or_destroy(resources, resource, result, made);
}

static void record_buffer_upload(const Device *device, VkCommandBuffer commands,
                                 const Buffer *staging, VkBuffer to) {
    VkBufferCopy region = {.size = staging->size};
    device->vk.vkCmdCopyBuffer(commands, staging->handle, to, 1, &region);
    VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                               .dstAccessMask =
                                   VK_ACCESS_INDEX_READ_BIT | VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT};
    device->vk.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                    VK_PIPELINE_STAGE_VERTEX_INPUT_BIT, 0, 1, &barrier, 0, NULL, 0,
                                    NULL);
}

Resource *resources_make_shape(Resources *resources, VkCommandBuffer commands,
                               const GpuShape *shape) {
    bool reachable =
        !shape->vertex_count || shape->vertex_count - 1 <= resources->device->most_index;
    Resource *made = reachable ? calloc(1, sizeof *made) : NULL;
    if (!made) {
        return NULL;
    }
    size_t vertex_bytes = shape->vertex_count * sizeof *shape->vertices;
    size_t extra_bytes = shape->extras ? shape->vertex_count * sizeof *shape->extras : 0;
    size_t index_bytes = shape->index_count * sizeof *shape->indices;
    VkBufferUsageFlags usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                               VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    bool created =
        buffer_create(resources->storage, &made->buffer, vertex_bytes + extra_bytes + index_bytes,
                      usage, ON_DEVICE) == VK_SUCCESS;
    const Buffer *staging = created ? stage(resources, made->buffer.size) : NULL;
    if (!staging) {
        destroy(resources, made);
        return NULL;
    }
    if (vertex_bytes) {
        memcpy(staging->bytes, shape->vertices, vertex_bytes);
    }
    made->extras_at = vertex_bytes;
    made->indices_at = vertex_bytes + extra_bytes;
    if (shape->extras) {
        memcpy(staging->bytes + made->extras_at, shape->extras, extra_bytes);
    }
    memcpy(staging->bytes + made->indices_at, shape->indices, index_bytes);
    record_buffer_upload(resources->device, commands, staging, made->buffer.handle);
    return made;
}

/* All sets are alike, so a pool with room is never too fragmented for one. */
static VkResult find_pool(Resources *resources, uint32_t *index) {
    for (*index = 0; *index < resources->pools.count; ++*index) {
        if (resources->pools.items[*index].used < SETS_PER_POOL) {
            return VK_SUCCESS;
        }
    }
    if (!ARRAY_RESERVE(resources->pools, *index + 1)) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, SETS_PER_POOL};
    VkDescriptorPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .flags = VK_DESCRIPTOR_POOL_CREATE_FREE_DESCRIPTOR_SET_BIT,
                                       .maxSets = SETS_PER_POOL,
                                       .poolSizeCount = 1,
                                       .pPoolSizes = &size};
    SetPool pool = {0};
    VK_MAKE(resources->device, vkCreateDescriptorPool, &info, &pool.handle);
    resources->pools.items[resources->pools.count++] = pool;
    return VK_SUCCESS;
}

static VkResult make_set(Resources *resources, Resource *image, uint32_t sampler) {
    const Device *device = resources->device;
    ImageSet *set = &image->sets[sampler];
    VK_TRY(find_pool(resources, &set->pool));
    SetPool *pool = &resources->pools.items[set->pool];
    VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorPool = pool->handle,
                                        .descriptorSetCount = 1,
                                        .pSetLayouts = &resources->pipelines->sets[IMAGE_SET]};
    VK_TRY(device->vk.vkAllocateDescriptorSets(device->handle, &info, &set->handle));
    pool->used++;
    VkDescriptorImageInfo sampled = {resources->pipelines->samplers[sampler], image->image.view,
                                     VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = set->handle,
                                  .descriptorCount = 1,
                                  .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                  .pImageInfo = &sampled};
    device->vk.vkUpdateDescriptorSets(device->handle, 1, &write, 0, NULL);
    return VK_SUCCESS;
}

VkResult resources_image_set(Resources *resources, Resource *image, uint32_t sampler,
                             VkDescriptorSet *set) {
    if (!image->sets[sampler].handle) {
        VK_TRY(make_set(resources, image, sampler));
    }
    *set = image->sets[sampler].handle;
    return VK_SUCCESS;
}
