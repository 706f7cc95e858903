#include "render_surface.h"

#include <tenon/descriptor.h>

TnResult render_surface_check(const TnRenderSurface *given, TnError *error) {
    TnRenderSurface surface;
    TN_TRY(TN_DESCRIPTOR_READ(&surface, given, "a TnRenderSurface", error));
    TN_TRY(tn_descriptor_check(surface.flags > TN_SURFACE_NO_FOG, "a TnRenderSurface", error));
    if ((surface.joint_count && !surface.joints) || (surface.vertex_count && !surface.vertices)) {
        return tn_fail(error, TN_INVALID,
                       "a surface counts joints or vertices, and points to none");
    }
    if (surface.joint_count > TN_MAX_JOINTS) {
        return tn_fail(error, TN_INVALID, "a surface has %u joints; the limit is %d",
                       surface.joint_count, TN_MAX_JOINTS);
    }
    return TN_OK;
}

static void hold_in_range(TnFinish *finish) {
    finish->emissive.x = render_within(finish->emissive.x, 0, RENDER_VAST);
    finish->emissive.y = render_within(finish->emissive.y, 0, RENDER_VAST);
    finish->emissive.z = render_within(finish->emissive.z, 0, RENDER_VAST);
    finish->metallic = render_within(finish->metallic, 0, 1);
    finish->roughness = render_within(finish->roughness, 0, 1);
    finish->occlusion = render_within(finish->occlusion, 0, 1);
    finish->cutoff = render_within(finish->cutoff, 0, 2);
    finish->normal_scale =
        finish->maps[TN_MAP_NORMAL].id ? render_within(finish->normal_scale, -100, 100) : 0;
}

TnRenderSurface render_surface_read(const RenderView *view, const TnRenderBatch *batch) {
    TnRenderSurface surface = {.finish = tn_plain_finish()};
    if (batch->surface) {
        TN_DESCRIPTOR_READ(&surface, batch->surface, "a surface", NULL);
    }
    if (!render_is_physical(view, batch)) {
        memset(surface.finish.maps, 0, sizeof surface.finish.maps);
    }
    hold_in_range(&surface.finish);
    TnRect uv = surface.uv;
    if ((uv.width == 0 && uv.height == 0) || !isfinite(uv.x + uv.y + uv.width + uv.height)) {
        surface.uv = (TnRect){0, 0, 1, 1};
    }
    return surface;
}

static uint32_t vertices_needed(const RenderMesh *mesh, const TnRenderBatch *batch) {
    uint32_t last = 0;
    for (uint32_t i = batch->first_index; i < batch->first_index + batch->index_count; i++) {
        last = mesh->indices[i] > last ? mesh->indices[i] : last;
    }
    return last + 1;
}

bool render_surface_fit(TnRenderSurface *surface, const RenderMesh *mesh,
                        const TnRenderBatch *batch) {
    uint32_t needed = surface->vertex_count ? vertices_needed(mesh, batch) : 0;
    surface->vertex_count = needed <= surface->vertex_count ? needed : 0;
    surface->joint_count = mesh->extras ? surface->joint_count : 0;
    for (uint32_t i = 0; i < surface->joint_count; i++) {
        if (!render_instance_is_sane(&(TnRenderInstance){.transform = surface->joints[i]})) {
            return false;
        }
    }
    return true;
}
