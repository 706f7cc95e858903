/* The descriptor sets of one frame's materials. A set names the images and the stream, and a
 * dynamic offset picks the values, so any number of sprites with their own values share one. */
#ifndef VULKAN_MATERIAL_SETS_H
#define VULKAN_MATERIAL_SETS_H

#include "resources.h"

enum { RECENT_SET_BITS = 6 };

typedef struct MaterialKey {
    const Resource *images[MATERIAL_IMAGES];
    uint8_t samplers[MATERIAL_IMAGES];
    uint64_t block_size;
} MaterialKey;

typedef struct RecentSet {
    MaterialKey key;
    VkDescriptorSet handle;
} RecentSet;

/* All zero is empty. */
typedef struct MaterialSets {
    ARRAY(VkDescriptorPool) pools;
    uint32_t used;
    RecentSet recent[1 << RECENT_SET_BITS]; /* by a hash of the key */
} MaterialSets;

/* The set for a draw that has a material. It lasts until the next reset. */
VkResult material_sets_get(MaterialSets *sets, const Pipelines *pipelines, VkBuffer stream,
                           const GpuDraw *draw, VkDescriptorSet *set);

/* Both need the device to be done with the sets. */
VkResult material_sets_reset(MaterialSets *sets, const Device *device);
void material_sets_close(MaterialSets *sets, const Device *device);

#endif
