/* Images, shapes, targets and shaders on the device: staged uploads, descriptor sets, and
 * destruction that waits for the frames in flight. */
#ifndef VULKAN_RESOURCES_H
#define VULKAN_RESOURCES_H

#include "array.h"
#include "canvas.h"

enum { FRAMES_IN_FLIGHT = 2 };

typedef struct ImageSet {
    VkDescriptorSet handle;
    uint32_t pool;
} ImageSet;

/* An image, a shape, a target, a shader, or the staging buffer of an upload. */
typedef struct Resource {
    Image image;
    ImageSet sets[GPU_PLAIN_SAMPLERS]; /* each made on first use */
    Buffer buffer;
    VkDeviceSize extras_at, indices_at; /* a shape's vertices come first */
    Canvas canvas;                      /* a target draws on its `image` */
    Image depth;
    Effect effect;
    struct Resource *next_retired;
    uint64_t last_submission; /* that may use it, once it is retired */
} Resource;

typedef struct SetPool {
    VkDescriptorPool handle;
    uint32_t used;
} SetPool;

/* Where one frame in flight stages the images that have changed. It stays for later frames. */
typedef struct Staging {
    Resource *resource;
    VkDeviceSize used;
    uint64_t submission; /* for which `used` counts */
} Staging;

typedef struct Resources {
    const Device *device;
    Storage *storage;
    Pipelines *pipelines;
    Staging stagings[FRAMES_IN_FLIGHT];
    ARRAY(SetPool) pools;
    Resource *retired;
    uint64_t submissions; /* so far; the first is number 1 */
} Resources;

/* Each records its upload to `commands`, which must be the next submission. Null if there is no
 * room. */
Resource *resources_make_image(Resources *resources, VkCommandBuffer commands,
                               const RenderImage *image);
Resource *resources_make_shape(Resources *resources, VkCommandBuffer commands,
                               const GpuShape *shape);

/* Records the upload of new texels for an image that has no mipmaps. False if there is no room. */
bool resources_update_image(Resources *resources, VkCommandBuffer commands, Resource *made,
                            const RenderImage *image);

/* These record nothing, and set `*made` only on success. */
VkResult resources_make_target(Resources *resources, const GpuTarget *target, Resource **made);
VkResult resources_make_shader(Resources *resources, const TnShader *shader, Resource **made);

VkResult resources_image_set(Resources *resources, Resource *image, uint32_t sampler,
                             VkDescriptorSet *set);

/* Destroys it once the next submission has finished. */
void resources_retire(Resources *resources, Resource *resource);

/* Destroys what waited for the submissions up to `finished`. */
void resources_collect(Resources *resources, uint64_t finished);

/* Once all is retired and the device is idle. */
void resources_close(Resources *resources);

#endif
