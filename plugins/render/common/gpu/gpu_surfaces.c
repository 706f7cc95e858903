#include "gpu_surfaces.h"

static bool has_maps(const TnFinish *finish) {
    bool any = false;
    for (uint32_t i = 0; i < TN_MAPS; i++) {
        any |= finish->maps[i].id != 0;
    }
    return any;
}

uint32_t gpu_surface_options(const RenderView *view, const TnRenderBatch *batch,
                             const TnRenderSurface *surface, const RenderMesh *mesh) {
    bool is_shadowed = view->lighting.shadow_target && !(batch->style & TN_STYLE_UNLIT);
    return GPU_SURFACE | (mesh->extras ? GPU_EXTRAS : 0) |
           (surface->joint_count ? GPU_SKINNED : 0) |
           (render_is_physical(view, batch) ? GPU_PHYSICAL : 0) |
           (has_maps(&surface->finish) ? GPU_MAPPED : 0) | (is_shadowed ? GPU_SHADOWED : 0) |
           (render_view_draws_depths(view) ? GPU_DEPTHS : 0);
}

static uint32_t edge_of(bool clamps, bool mirrors) {
    if (mirrors) {
        return GPU_EDGE_MIRROR;
    }
    return clamps ? GPU_EDGE_CLAMP : GPU_EDGE_REPEAT;
}

uint32_t gpu_surface_sampler(const TnRenderBatch *batch, uint32_t sampling) {
    uint32_t across = edge_of(sampling & TN_SAMPLE_CLAMP_U, sampling & TN_SAMPLE_MIRROR_U);
    uint32_t down = edge_of(sampling & TN_SAMPLE_CLAMP_V, sampling & TN_SAMPLE_MIRROR_V);
    return GPU_SAMPLE_REPEAT + (batch->style & TN_STYLE_NEAREST ? 0U : GPU_SAMPLE_SMOOTH) +
           GPU_PLAIN_SAMPLERS * (GPU_EDGES * down + across);
}

void gpu_write_surface(uint8_t *to, const TnRenderBatch *batch, const TnRenderSurface *surface) {
    const TnFinish *finish = &surface->finish;
    GpuSurface block;
    block.uv = surface->uv;
    block.emissive = finish->emissive;
    block.metallic = finish->metallic;
    block.roughness = finish->roughness;
    block.normal_scale = finish->normal_scale;
    block.occlusion = finish->occlusion;
    block.cutoff = finish->cutoff;
    block.second_uvs = finish->sampling & TN_SAMPLE_SECOND_UV ? 1 : 0;
    for (uint32_t i = 0; i < TN_MAPS; i++) {
        block.second_uvs |= finish->map_sampling[i] & TN_SAMPLE_SECOND_UV ? 2U << i : 0;
    }
    block.last_joint = surface->joint_count - 1;
    block.fog_share = surface->flags & TN_SURFACE_NO_FOG ? 0 : 1;
    block.fog_color_share = batch->style & TN_STYLE_ADDITIVE ? 0 : 1;
    for (uint32_t joint = 0; joint < surface->joint_count; joint++) {
        for (uint32_t i = 0; i < 12; i++) {
            block.joints[joint][i / 4][i % 4] = surface->joints[joint].m[i % 4 * 4 + i / 4];
        }
    }
    memcpy(to, &block, gpu_surface_size(surface));
}
