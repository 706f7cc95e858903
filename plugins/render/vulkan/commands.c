#include "commands.h"

static const VkPipelineBindPoint GRAPHICS = VK_PIPELINE_BIND_POINT_GRAPHICS;

/* What a pass draws on. */
typedef struct Surface {
    const Canvas *canvas;
    uint32_t width, height; /* that clip space spans */
    bool has_depth;
} Surface;

static void begin_pass(const Recorder *recorder, const Surface *surface, const GpuPass *pass) {
    const DeviceTable *vk = &recorder->device->vk;
    const Canvas *canvas = surface->canvas;
    TnColor color = pass->clear;
    VkClearValue clears[] = {{.color = {{(float)color.r / 255, (float)color.g / 255,
                                         (float)color.b / 255, (float)color.a / 255}}},
                             {.depthStencil = {1, 0}}};
    VkRenderPassBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass =
            recorder->pipelines->passes.made[canvas->use][pass->clears][surface->has_depth],
        .framebuffer = canvas->framebuffers[surface->has_depth],
        .renderArea = {.extent = canvas->extent},
        .clearValueCount = surface->has_depth ? 2 : 1,
        .pClearValues = clears};
    vk->vkCmdBeginRenderPass(recorder->flight->commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    VkViewport viewport = {0, 0, (float)surface->width, (float)surface->height, 0, 1};
    vk->vkCmdSetViewport(recorder->flight->commands, 0, 1, &viewport);
}

static uint32_t cut(int32_t start, int32_t length, uint32_t limit) {
    uint32_t room = (uint32_t)start < limit ? limit - (uint32_t)start : 0;
    return (uint32_t)length < room ? (uint32_t)length : room;
}

static Effect *effect_of(const GpuDraw *draw) {
    Resource *shader = draw->material ? draw->material->shader : NULL;
    return shader ? &shader->effect : NULL;
}

static VkResult bind_material(const Recorder *recorder, const GpuDraw *draw) {
    Flight *flight = recorder->flight;
    VkDescriptorSet set;
    VK_TRY(material_sets_get(&flight->material_sets, recorder->pipelines, flight->stream.handle,
                             draw, &set));
    VkDescriptorSet sets[] = {set, flight->scene_set};
    uint32_t offsets[] = {draw->block_at, draw->scene_at};
    uint32_t count = draw->options & GPU_SURFACE ? 2 : 1;
    recorder->device->vk.vkCmdBindDescriptorSets(flight->commands, GRAPHICS,
                                                 recorder->pipelines->material_layout, 0, count,
                                                 sets, count, offsets);
    return VK_SUCCESS;
}

/* A material's set has another layout, so binding it undoes both of these. */
static VkResult bind_plain(const Recorder *recorder, const GpuDraw *draw, const GpuDraw *before) {
    const DeviceTable *vk = &recorder->device->vk;
    VkCommandBuffer commands = recorder->flight->commands;
    VkPipelineLayout layout = recorder->pipelines->layout;
    if (!before || before->material || before->image != draw->image ||
        before->sampler != draw->sampler) {
        VkDescriptorSet set;
        VK_TRY(resources_image_set(recorder->resources, draw->image, draw->sampler, &set));
        vk->vkCmdBindDescriptorSets(commands, GRAPHICS, layout, IMAGE_SET, 1, &set, 0, NULL);
    }
    if ((draw->options & GPU_MESH) &&
        (!before || before->material || !(before->options & GPU_MESH) ||
         before->scene_at != draw->scene_at)) {
        vk->vkCmdBindDescriptorSets(commands, GRAPHICS, layout, SCENE_SET, 1,
                                    &recorder->flight->scene_set, 1, &draw->scene_at);
    }
    return VK_SUCCESS;
}

/* Sets what differs from the draw before, which is null for the first. */
static VkResult set_state(const Recorder *recorder, const Surface *surface, const GpuDraw *draw,
                          const GpuDraw *before) {
    const DeviceTable *vk = &recorder->device->vk;
    VkCommandBuffer commands = recorder->flight->commands;
    const Canvas *canvas = surface->canvas;
    if (!before || before->options != draw->options || effect_of(before) != effect_of(draw)) {
        VkPipeline pipeline;
        VK_TRY(pipelines_get(recorder->pipelines, effect_of(draw), surface->has_depth,
                             draw->options, &pipeline));
        vk->vkCmdBindPipeline(commands, GRAPHICS, pipeline);
    }
    VK_TRY(draw->material ? bind_material(recorder, draw) : bind_plain(recorder, draw, before));
    TnPixelRect rect = draw->scissor;
    if (!before || memcmp(&before->scissor, &rect, sizeof rect) != 0) {
        VkRect2D scissor = {{rect.x, rect.y},
                            {cut(rect.x, rect.width, canvas->extent.width),
                             cut(rect.y, rect.height, canvas->extent.height)}};
        vk->vkCmdSetScissor(commands, 0, 1, &scissor);
    }
    return VK_SUCCESS;
}

static void issue(const Recorder *recorder, const GpuDraw *draw, const GpuDraw *before) {
    const DeviceTable *vk = &recorder->device->vk;
    VkCommandBuffer commands = recorder->flight->commands;
    if (!before || before->items_at != draw->items_at) {
        VkDeviceSize at = draw->items_at;
        vk->vkCmdBindVertexBuffers(commands, GPU_IN_STREAM, 1, &recorder->flight->stream.handle,
                                   &at);
    }
    const Resource *shape = draw->shape;
    if (!shape) {
        vk->vkCmdDraw(commands, draw->count, 1, draw->first, 0);
        return;
    }
    if (!before || before->shape != shape) {
        vk->vkCmdBindIndexBuffer(commands, shape->buffer.handle, shape->indices_at,
                                 VK_INDEX_TYPE_UINT32);
    }
    if (draw->options & GPU_MESH) {
        const Buffer *vertices = draw->vertices_at ? &recorder->flight->stream : &shape->buffer;
        VkDeviceSize start = draw->vertices_at;
        vk->vkCmdBindVertexBuffers(commands, GPU_IN_VERTICES, 1, &vertices->handle, &start);
    }
    if (draw->options & GPU_EXTRAS) {
        vk->vkCmdBindVertexBuffers(commands, GPU_IN_EXTRAS, 1, &shape->buffer.handle,
                                   &shape->extras_at);
    }
    vk->vkCmdDrawIndexed(commands, draw->count, draw->instances, draw->first, 0, 0);
}

static VkResult draw_pass(const Recorder *recorder, const Surface *surface, const GpuPass *pass) {
    const DeviceTable *vk = &recorder->device->vk;
    VkCommandBuffer commands = recorder->flight->commands;
    begin_pass(recorder, surface, pass);
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        const GpuDraw *draw = &pass->draws[i];
        const GpuDraw *before = i ? draw - 1 : NULL;
        if (draw->clears_depth) {
            VkClearAttachment depth = {VK_IMAGE_ASPECT_DEPTH_BIT, 0, {.depthStencil = {1, 0}}};
            VkClearRect all = {{.extent = surface->canvas->extent}, 0, 1};
            vk->vkCmdClearAttachments(commands, 1, &depth, 1, &all);
        }
        VK_TRY(set_state(recorder, surface, draw, before));
        issue(recorder, draw, before);
    }
    vk->vkCmdEndRenderPass(commands);
    return VK_SUCCESS;
}

VkResult commands_draw(const Recorder *recorder, const Canvas *canvas) {
    const GpuFrame *frame = recorder->frame;
    for (uint32_t i = 0; i < recorder->pass_count; i++) {
        const GpuTarget *target = recorder->passes[i].target;
        Surface surface = {canvas, frame->width, frame->height, frame->has_depth};
        if (target) {
            const Resource *resource = target->canvas;
            surface =
                (Surface){&resource->canvas, target->width, target->height, target->has_depth};
        }
        VK_TRY(draw_pass(recorder, &surface, &recorder->passes[i]));
    }
    return VK_SUCCESS;
}

void commands_read(const Device *device, VkCommandBuffer commands, VkImage from, VkExtent2D extent,
                   VkBuffer to) {
    VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                .imageExtent = {extent.width, extent.height, 1}};
    device->vk.vkCmdCopyImageToBuffer(commands, from, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, to, 1,
                                      &region);
    VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    device->vk.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                    VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, NULL, 0, NULL);
}
