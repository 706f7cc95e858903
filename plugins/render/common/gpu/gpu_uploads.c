#include "gpu_uploads.h"

#include <tenon/log.h>

enum { RETRY_FRAMES = 120 };

static bool is_refused(const GpuUploads *uploads, const void *made) {
    return made == &uploads->refused[0] || made == &uploads->refused[1];
}

static bool is_on_device(const GpuUploads *uploads, const void *made) {
    return made && !is_refused(uploads, made) && made != &uploads->rejected;
}

static void *refused_now(GpuUploads *uploads) {
    return &uploads->refused[uploads->cache.frame / RETRY_FRAMES % 2];
}

static void release_image(void *data, void *image) {
    GpuUploads *uploads = data;
    if (is_on_device(uploads, image)) {
        uploads->backend->release_image(uploads->gpu, image);
    }
}

static void release_shape(void *data, void *shape) {
    GpuUploads *uploads = data;
    if (is_on_device(uploads, shape)) {
        uploads->backend->release_shape(uploads->gpu, shape);
    }
}

static void release_shader(void *data, void *shader) {
    GpuUploads *uploads = data;
    if (is_on_device(uploads, shader)) {
        uploads->backend->release_shader(uploads->gpu, shader);
    }
}

TnResult gpu_uploads_open(GpuUploads *uploads, const GpuBackend *backend, Gpu *gpu,
                          RenderCacheDesc desc, TnError *error) {
    *uploads = (GpuUploads){.backend = backend, .gpu = gpu};
    desc.updates_images = true;
    desc.release_image = release_image;
    desc.release_mesh = release_shape;
    desc.release_shader = release_shader;
    desc.data = uploads;
    return render_cache_init(&uploads->cache, &desc, error);
}

void gpu_uploads_close(GpuUploads *uploads) {
    render_cache_free(&uploads->cache);
    release_shape(uploads, uploads->quads);
}

void gpu_uploads_add_mipmaps(GpuUploads *uploads, const TnRenderBatch *batch) {
    RenderImage *image = render_cache_batch_image(&uploads->cache, batch);
    if (!image || (batch->style & TN_STYLE_NEAREST)) {
        return;
    }
    uint32_t had = image->level_count;
    render_image_make_mipmaps(image);
    if (image->level_count != had) {
        release_image(uploads, image->backend);
        image->backend = NULL;
    }
}

/* The device may have room later, so what it refused is tried again in each period. */
static bool is_due(GpuUploads *uploads, const void *made) {
    return !made || (is_refused(uploads, made) && made != refused_now(uploads));
}

static void *note_refusal(GpuUploads *uploads, const void *before, TnAsset asset,
                          const char *what) {
    const TnHost *host = uploads->cache.desc.host;
    if (!before) {
        tn_log(host, TN_LOG_ERROR, "%s: the device has no room for the %s",
               asset.id ? tn_asset_path(host, asset) : uploads->backend->name, what);
    }
    return refused_now(uploads);
}

static void *upload_image(GpuUploads *uploads, RenderImage *image, TnAsset asset) {
    /* Earlier draws of this frame cannot have used a stale copy, so it is safe to release. */
    if (image->stale && is_on_device(uploads, image->backend) &&
        !uploads->backend->update_image(uploads->gpu, image->backend, image)) {
        release_image(uploads, image->backend);
        image->backend = NULL;
    }
    image->stale = false;
    if (is_due(uploads, image->backend)) {
        void *made = uploads->backend->make_image(uploads->gpu, image);
        image->backend = made ? made : note_refusal(uploads, image->backend, asset, "image");
    }
    return is_on_device(uploads, image->backend) ? image->backend : NULL;
}

void *gpu_upload_image(GpuUploads *uploads, RenderSource *source) {
    void *made = upload_image(uploads, source->image, source->asset);
    if (made) {
        return made;
    }
    source->image = &uploads->cache.placeholder;
    source->width = source->image->width;
    source->height = source->image->height;
    return upload_image(uploads, source->image, (TnAsset){0});
}

const RenderMesh *gpu_upload_mesh(GpuUploads *uploads, TnAsset asset) {
    RenderMesh *mesh = render_cache_mesh(&uploads->cache, asset);
    if (mesh && is_due(uploads, mesh->backend)) {
        GpuShape shape = {mesh->vertices, mesh->indices, mesh->vertex_count, mesh->index_count,
                          mesh->extras};
        void *made = uploads->backend->make_shape(uploads->gpu, &shape);
        mesh->backend = made ? made : note_refusal(uploads, mesh->backend, asset, "mesh");
    }
    return mesh && is_on_device(uploads, mesh->backend) ? mesh : NULL;
}

static void *make_shader(GpuUploads *uploads, const RenderShader *shader) {
    void *made = NULL;
    TnError why;
    TnResult result = uploads->backend->make_shader(uploads->gpu, shader, &made, &why);
    if (result == TN_OK) {
        return made;
    }
    if (result == TN_OUT_OF_MEMORY) {
        return note_refusal(uploads, shader->backend, shader->asset, "shader");
    }
    const TnHost *host = uploads->cache.desc.host;
    tn_log(host, TN_LOG_ERROR, "%s: %s; drawing without the shader",
           tn_asset_path(host, shader->asset), why.message);
    return &uploads->rejected;
}

void *gpu_upload_shader(GpuUploads *uploads, RenderShader *shader) {
    if (is_due(uploads, shader->backend)) {
        shader->backend = make_shader(uploads, shader);
    }
    return is_on_device(uploads, shader->backend) ? shader->backend : NULL;
}

static void *make_quads(GpuUploads *uploads) {
    static const uint32_t corners[6] = {0, 1, 2, 2, 1, 3};
    uint32_t count = GPU_QUADS_PER_DRAW * TN_COUNT(corners);
    uint32_t *indices = malloc(count * sizeof *indices);
    for (uint32_t i = 0; indices && i < count; i++) {
        indices[i] = i / TN_COUNT(corners) * 4 + corners[i % TN_COUNT(corners)];
    }
    GpuShape shape = {.indices = indices, .index_count = count};
    void *made = indices ? uploads->backend->make_shape(uploads->gpu, &shape) : NULL;
    free(indices);
    return made ? made : note_refusal(uploads, uploads->quads, (TnAsset){0}, "sprites");
}

void *gpu_upload_quads(GpuUploads *uploads) {
    if (is_due(uploads, uploads->quads)) {
        uploads->quads = make_quads(uploads);
    }
    return is_on_device(uploads, uploads->quads) ? uploads->quads : NULL;
}
