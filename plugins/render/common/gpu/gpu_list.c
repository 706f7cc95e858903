#include "gpu_list.h"

#include "gpu_surfaces.h"

#include <tenon/descriptor.h>

enum { MOST_STREAM_BYTES = 1 << 30 };

TnResult gpu_list_open(GpuList *list, const GpuBackend *backend, Gpu *gpu, const GpuAbout *about,
                       const TnHost *host, const TnAssets *assets, TnError *error) {
    *list = (GpuList){.targets = {.backend = backend, .gpu = gpu},
                      .block_alignment = about->block_alignment};
    RenderCacheDesc desc = {
        .host = host, .assets = assets, .max_image_side = about->max_image_side};
    return gpu_uploads_open(&list->uploads, backend, gpu, desc, error);
}

void gpu_list_close(GpuList *list) {
    gpu_targets_close(&list->targets);
    gpu_uploads_close(&list->uploads);
    ARRAY_FREE(list->passes);
    ARRAY_FREE(list->draws);
    ARRAY_FREE(list->materials);
    *list = (GpuList){0};
}

/* The most that a frame can need. What is left out or merged takes less. */
typedef struct Needs {
    uint64_t block_bytes, item_bytes;
    uint64_t draws, materials;
} Needs;

static uint64_t item_bytes_of(const TnRenderBatch *batch) {
    switch (batch->kind) {
    case TN_BATCH_SPRITES:
        return (uint64_t)batch->count * 4 * sizeof(GpuClampedVertex);
    case TN_BATCH_TRIANGLES:
        return (uint64_t)batch->count *
               (batch->material ? sizeof(GpuClampedVertex) : sizeof(GpuVertex));
    default:
        return (uint64_t)batch->count * sizeof(GpuInstance);
    }
}

static void plan_material(GpuList *list, const TnRenderMaterial *given, Needs *needs) {
    TnRenderMaterial material;
    TN_DESCRIPTOR_READ(&material, given, "a material", NULL);
    RenderShader *shader = NULL;
    render_cache_shader(&list->uploads.cache, material.shader, &shader);
    needs->block_bytes += shader ? gpu_block_room(list, gpu_block_size(shader)) : 0;
    needs->materials++;
}

static void add_mipmaps(GpuList *list, const TnRenderFrame *frame, const TnRenderBatch *batch) {
    if (!render_target_find(frame, batch->image)) {
        gpu_uploads_add_mipmaps(&list->uploads, batch);
    }
}

static void plan_surface(GpuList *list, const TnRenderFrame *frame, const RenderView *view,
                         const TnRenderBatch *batch, Needs *needs) {
    TnRenderSurface surface = render_surface_read(view, batch);
    needs->block_bytes += gpu_block_room(list, gpu_surface_size(&surface));
    needs->item_bytes += (uint64_t)surface.vertex_count * sizeof(TnMeshVertex);
    needs->materials++;
    for (uint32_t i = 0; i < TN_MAPS; i++) {
        TnRenderBatch sampler = render_map_batch(batch, surface.finish.maps[i]);
        add_mipmaps(list, frame, &sampler);
    }
}

/* Returns whether the view has meshes. */
static bool plan_view(GpuList *list, const TnRenderFrame *frame, const RenderView *view,
                      Needs *needs) {
    bool has_meshes = false;
    needs->block_bytes += gpu_block_room(list, sizeof(GpuScene));
    needs->item_bytes += 4 * sizeof(GpuVertex);
    needs->draws++;
    for (uint32_t i = 0; i < view->batch_count; i++) {
        TnRenderBatch batch;
        if (!render_batch_at(view, i, &batch)) {
            continue;
        }
        needs->item_bytes += item_bytes_of(&batch);
        needs->draws += batch.count / GPU_QUADS_PER_DRAW + 1;
        if (batch.material) {
            plan_material(list, batch.material, needs);
        }
        has_meshes |= batch.kind == TN_BATCH_MESHES;
        if (batch.kind == TN_BATCH_MESHES) {
            add_mipmaps(list, frame, &batch);
        }
        if (render_batch_has_surface(view, &batch)) {
            plan_surface(list, frame, view, &batch, needs);
        }
    }
    return has_meshes;
}

TnResult gpu_list_plan(GpuList *list, const TnRenderFrame *frame, GpuFrame *plan, TnError *error) {
    /* A backend may point at a GpuScene in any stream, even that of an empty frame, and at a whole
     * GpuSurface where the last block is only the start of one. */
    Needs needs = {.item_bytes = sizeof(GpuScene) + sizeof(GpuSurface)};
    gpu_targets_begin(&list->targets, frame);
    for (uint32_t i = 0; i < frame->view_count; i++) {
        RenderView view;
        if (!render_view_at(frame, i, &view) || !plan_view(list, frame, &view, &needs)) {
            continue;
        }
        if (view.target) {
            list->targets.used[view.target - 1].has_depth = true;
        } else {
            plan->has_depth = true;
        }
    }
    uint64_t bytes = needs.block_bytes + needs.item_bytes;
    if (bytes > MOST_STREAM_BYTES) {
        return tn_fail(error, TN_INVALID,
                       "the frame needs %llu MiB of vertices and values; the limit is %d",
                       (unsigned long long)(bytes >> 20), MOST_STREAM_BYTES >> 20);
    }
    plan->stream_size = (uint32_t)bytes;
    list->block_bytes = (uint32_t)needs.block_bytes;
    uint64_t passes = (uint64_t)frame->view_count + frame->target_count + 1;
    bool has_room = ARRAY_RESERVE(list->passes, passes) &&
                    ARRAY_RESERVE(list->draws, needs.draws + 1) &&
                    ARRAY_RESERVE(list->materials, needs.materials);
    return has_room ? TN_OK : tn_out_of_memory(error);
}
