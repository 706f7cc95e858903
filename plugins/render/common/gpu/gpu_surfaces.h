/* What surface.glsl needs for a batch: its options, its samplers and its uniform block. */
#ifndef COMMON_GPU_SURFACES_H
#define COMMON_GPU_SURFACES_H

#include "gpu_backend.h"
#include "render_surface.h"

uint32_t gpu_surface_options(const RenderView *view, const TnRenderBatch *batch,
                             const TnRenderSurface *surface, const RenderMesh *mesh);

/* `sampling` has TN_SAMPLE_ flags. */
uint32_t gpu_surface_sampler(const TnRenderBatch *batch, uint32_t sampling);

/* How much of a GpuSurface it fills. */
static inline uint32_t gpu_surface_size(const TnRenderSurface *surface) {
    return (uint32_t)(offsetof(GpuSurface, joints) + surface->joint_count * sizeof(float[3][4]));
}

void gpu_write_surface(uint8_t *to, const TnRenderBatch *batch, const TnRenderSurface *surface);

#endif
