/* Filling the stream and the passes of a frame that was planned. */
#include "gpu_list.h"
#include "gpu_surfaces.h"
#include "gpu_vertices.h"
#include "invariant.h"

enum { INDICES_PER_DRAW = GPU_QUADS_PER_DRAW * 6 };

TN_STATIC_ASSERT(sizeof(GpuScene) == 160 + 64 * TN_MAX_LIGHTS + 96 * TN_MAX_SHADOWS,
                 "the layout of scene.glsl's block");

/* The last block of a material in the stream, which may be too slow to read back. */
typedef struct LastBlock {
    uint32_t at, size;
    TnShaderBuiltIns built_ins;
    const void *values;
} LastBlock;

typedef struct Builder {
    GpuList *list;
    const TnRenderFrame *frame;
    uint8_t *stream;
    uint32_t blocks_end, items_end;
    LastBlock last_block;
    bool cleared[1 + TN_MAX_RENDER_TARGETS]; /* the frame, and then each target */
    RenderView view;
    uint32_t scene_at;
    bool has_scene;  /* this view's is in the stream */
    bool depth_used; /* by any view of this pass */
} Builder;

static GpuPass *current_pass(const Builder *builder) {
    return ARRAY_LAST(builder->list->passes);
}

static const GpuTarget *target_of(const Builder *builder, uint32_t number) {
    return number ? &builder->list->targets.used[number - 1] : NULL;
}

/* The pass that gives a picture what it starts with. It has no draws yet. */
static GpuPass first_pass(const Builder *builder, uint32_t number) {
    const GpuList *list = builder->list;
    return (GpuPass){.target = target_of(builder, number),
                     .clears = true,
                     .clear = {.a = number ? 0 : 255},
                     .draws = list->draws.items + list->draws.count};
}

/* For a picture that is needed before any view has drawn on it. */
static void clear_before_all(Builder *builder, uint32_t number) {
    GpuList *list = builder->list;
    if (builder->cleared[number]) {
        return;
    }
    INVARIANT(list->passes.count < list->passes.capacity);
    memmove(list->passes.items + 1, list->passes.items, list->passes.count * sizeof(GpuPass));
    list->passes.items[0] = first_pass(builder, number);
    list->passes.count++;
    builder->cleared[number] = true;
}

/* Only a draw's items follow one another in the stream, so like neighbours can be one draw. */
static bool continues(const GpuDraw *last, const GpuDraw *draw) {
    if (last->options != draw->options || last->sampler != draw->sampler ||
        last->image != draw->image || last->shape != draw->shape ||
        last->material != draw->material || last->block_at != draw->block_at ||
        last->scene_at != draw->scene_at ||
        memcmp(&last->scissor, &draw->scissor, sizeof draw->scissor) != 0) {
        return false;
    }
    if (draw->options & GPU_MESH) {
        return last->first == draw->first && last->count == draw->count;
    }
    return last->items_at == draw->items_at;
}

/* Whether a 2D draw can count its vertices from the same place, which saves binding them anew. */
static bool shares_vertices(const GpuDraw *last, const GpuDraw *draw) {
    const uint32_t layout = GPU_MESH | GPU_CLAMPED;
    if ((draw->options & GPU_MESH) || (last->options & layout) != (draw->options & layout) ||
        last->shape != draw->shape) {
        return false;
    }
    return !draw->shape || last->first + last->count + draw->count <= INDICES_PER_DRAW;
}

/* Takes `items` vertices or instances, which are at the stream's end. */
static void add_draw(Builder *builder, GpuDraw draw, uint32_t items) {
    GpuList *list = builder->list;
    GpuPass *pass = current_pass(builder);
    bool is_first = pass->draw_count == 0;
    GpuDraw *last = &list->draws.items[list->draws.count - !is_first];
    draw.items_at = builder->items_end;
    builder->items_end += items * gpu_layout(draw.options)->stream_stride;
    if (!is_first && shares_vertices(last, &draw)) {
        draw.items_at = last->items_at;
        draw.first = last->first + last->count;
    }
    if (is_first || !continues(last, &draw)) {
        INVARIANT(list->draws.count < list->draws.capacity);
        list->draws.items[list->draws.count++] = draw;
        pass->draw_count++;
    } else if (draw.options & GPU_MESH) {
        last->instances += draw.instances;
    } else {
        last->count += draw.count;
    }
}

static void *next_items(const Builder *builder) {
    return builder->stream + builder->items_end;
}

/* False if the plan left no room, which happens when a shader has finished loading since. */
static bool take_block(Builder *builder, uint32_t size, uint32_t *at) {
    uint32_t room = gpu_block_room(builder->list, size);
    if (room > builder->list->block_bytes - builder->blocks_end) {
        return false;
    }
    *at = builder->blocks_end;
    builder->blocks_end += room;
    return true;
}

/* Null leaves the batch out. */
static void *image_of(Builder *builder, RenderSource *source) {
    if (!source->target) {
        return gpu_upload_image(&builder->list->uploads, source);
    }
    clear_before_all(builder, source->target);
    return target_of(builder, source->target)->image;
}

static bool is_same_block(const LastBlock *a, const LastBlock *b) {
    size_t value_bytes = a->size - sizeof a->built_ins;
    return a->size == b->size &&
           // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits are what is uploaded
           memcmp(&a->built_ins, &b->built_ins, sizeof a->built_ins) == 0 &&
           (a->values == b->values || !value_bytes ||
            memcmp(a->values, b->values, value_bytes) == 0);
}

static bool add_values(Builder *builder, const RenderPaint *paint, uint32_t *at) {
    LastBlock block = {.size = gpu_block_size(paint->shader),
                       .built_ins = render_built_ins(builder->frame, &builder->view, &paint->image),
                       .values = paint->values};
    if (!is_same_block(&block, &builder->last_block)) {
        if (!take_block(builder, block.size, &block.at)) {
            return false;
        }
        uint8_t *to = builder->stream + block.at;
        memcpy(to, &block.built_ins, sizeof block.built_ins);
        if (block.size > sizeof block.built_ins) {
            memcpy(to + sizeof block.built_ins, block.values, block.size - sizeof block.built_ins);
        }
        builder->last_block = block;
    }
    *at = builder->last_block.at;
    return true;
}

static void set_material(GpuList *list, const GpuMaterial *material, GpuDraw *draw) {
    GpuMaterial *end = list->materials.items + list->materials.count;
    if (!list->materials.count || memcmp(end - 1, material, sizeof *material) != 0) {
        INVARIANT(list->materials.count < list->materials.capacity);
        *end = *material;
        list->materials.count++;
    }
    draw->material = ARRAY_LAST(list->materials);
}

/* False leaves the batch out. A shader that cannot be used leaves `draw` as it is. */
static bool add_material(Builder *builder, RenderPaint *paint, uint32_t sampler, GpuDraw *draw) {
    GpuList *list = builder->list;
    GpuMaterial material = {.shader = gpu_upload_shader(&list->uploads, paint->shader),
                            .image_count = paint->shader->image_count,
                            .block_size = gpu_block_size(paint->shader)};
    if (!material.shader) {
        return true;
    }
    for (uint32_t i = 0; i < material.image_count; i++) {
        material.images[i] = image_of(builder, &paint->images[i]);
        material.samplers[i] = (uint8_t)sampler;
        if (!material.images[i]) {
            return false;
        }
    }
    set_material(list, &material, draw);
    draw->options = (draw->options & ~(uint32_t)GPU_TEXTURED) | GPU_CLAMPED;
    return add_values(builder, paint, &draw->block_at);
}

static void add_sprites(Builder *builder, const TnRenderBatch *batch, const GpuPlacement *placement,
                        GpuDraw draw) {
    draw.shape = gpu_upload_quads(&builder->list->uploads);
    if (!draw.shape) {
        return;
    }
    bool clamped =
        placement->shaded || (batch->image.id && gpu_sprites_need_clamping(batch, placement));
    draw.options |= clamped ? GPU_CLAMPED : 0;
    uint32_t left = gpu_write_sprites(next_items(builder), batch, placement, clamped);
    while (left) {
        uint32_t quads = left < GPU_QUADS_PER_DRAW ? left : GPU_QUADS_PER_DRAW;
        draw.count = quads * 6;
        add_draw(builder, draw, quads * 4);
        left -= quads;
    }
}

static void add_flat(Builder *builder, const TnRenderBatch *batch, RenderPaint *paint,
                     GpuDraw draw) {
    draw.options |= GPU_BLENDED | (batch->style & TN_STYLE_MULTIPLY ? GPU_MULTIPLY : 0);
    uint32_t sampler = batch->style & TN_STYLE_NEAREST ? 0 : GPU_SAMPLE_SMOOTH;
    if (paint->shader && !add_material(builder, paint, sampler, &draw)) {
        return;
    }
    draw.sampler = batch->image.id || draw.material ? sampler : 0;
    GpuPlacement placement = {.to_pixels = builder->view.to_pixels,
                              .frame_width = builder->view.width,
                              .frame_height = builder->view.height,
                              .image_width = paint->image.width,
                              .image_height = paint->image.height,
                              .whole_image = paint->image.image && paint->image.image->placeholder,
                              .shaded = draw.material != NULL};
    if (batch->kind == TN_BATCH_SPRITES) {
        add_sprites(builder, batch, &placement, draw);
        return;
    }
    draw.count = gpu_write_triangles(next_items(builder), batch, &placement);
    if (draw.count) {
        add_draw(builder, draw, draw.count);
    }
}

static bool add_scene(Builder *builder) {
    GpuScene scene = {builder->view.to_clip, builder->view.lights, builder->view.lighting};
    for (int column = 0; column < 4; column++) {
        scene.to_clip.m[column * 4 + 1] *= -1;
    }
    builder->has_scene = take_block(builder, sizeof scene, &builder->scene_at);
    if (builder->has_scene) {
        memcpy(builder->stream + builder->scene_at, &scene, sizeof scene);
    }
    return builder->has_scene;
}

static bool has_sane_instance(const TnRenderBatch *batch) {
    const TnRenderInstance *instances = batch->items;
    for (uint32_t i = 0; i < batch->count; i++) {
        if (render_instance_is_sane(&instances[i])) {
            return true;
        }
    }
    return false;
}

/* What a device draws at a position that is not a number is undefined. */
static bool is_finite(const TnMat4 *matrix) {
    for (uint32_t i = 0; i < TN_COUNT(matrix->m); i++) {
        if (!isfinite(matrix->m[i])) {
            return false;
        }
    }
    return true;
}

static bool add_surface_images(Builder *builder, const TnRenderBatch *batch, RenderPaint *paint,
                               GpuDraw *draw) {
    GpuMaterial material = {.image_count = TN_MAPS + 1, .block_size = sizeof(GpuSurface)};
    paint->images[TN_MAPS] = (RenderSource){.target = builder->view.lighting.shadow_target,
                                            .image = &builder->list->uploads.cache.white};
    for (uint32_t i = 0; i < material.image_count; i++) {
        material.images[i] = image_of(builder, &paint->images[i]);
        if (!material.images[i]) {
            return false;
        }
    }
    for (uint32_t i = 0; i < TN_MAPS; i++) {
        material.samplers[i] =
            (uint8_t)gpu_surface_sampler(batch, paint->surface.finish.map_sampling[i]);
    }
    set_material(builder->list, &material, draw);
    return true;
}

/* False leaves the batch out. */
static bool add_surface(Builder *builder, const TnRenderBatch *batch, const RenderMesh *mesh,
                        RenderPaint *paint, GpuDraw *draw) {
    TnRenderSurface *surface = &paint->surface;
    if (!render_surface_fit(surface, mesh, batch) ||
        !add_surface_images(builder, batch, paint, draw) ||
        !take_block(builder, gpu_surface_size(surface), &draw->block_at)) {
        return false;
    }
    gpu_write_surface(builder->stream + draw->block_at, batch, surface);
    draw->options |= gpu_surface_options(&builder->view, batch, surface, mesh);
    draw->sampler = gpu_surface_sampler(batch, surface->finish.sampling);
    if (surface->vertex_count) {
        uint32_t bytes = surface->vertex_count * (uint32_t)sizeof *surface->vertices;
        memcpy(next_items(builder), surface->vertices, bytes);
        draw->vertices_at = builder->items_end;
        builder->items_end += bytes;
    }
    return true;
}

static void add_meshes(Builder *builder, TnRenderBatch *batch, RenderPaint *paint, GpuDraw draw) {
    const RenderMesh *mesh = gpu_upload_mesh(&builder->list->uploads, batch->mesh);
    if (!mesh || !render_mesh_cut(mesh, batch) || !has_sane_instance(batch) ||
        !is_finite(&builder->view.to_clip)) {
        return;
    }
    bool nearest = batch->style & TN_STYLE_NEAREST;
    draw.sampler = GPU_SAMPLE_REPEAT | (batch->image.id && !nearest ? GPU_SAMPLE_SMOOTH : 0);
    if (render_batch_has_surface(&builder->view, batch) &&
        !add_surface(builder, batch, mesh, paint, &draw)) {
        return;
    }
    if (!builder->has_scene) {
        if (!add_scene(builder)) {
            return;
        }
        draw.clears_depth = builder->depth_used;
        builder->depth_used = true;
    }
    draw.options |= GPU_MESH | (batch->style & TN_STYLE_TRANSLUCENT ? GPU_BLENDED : 0) |
                    (batch->style & TN_STYLE_CUTOUT ? GPU_CUTOUT : 0) |
                    (batch->style & TN_STYLE_UNLIT ? 0 : GPU_LIT) |
                    (batch->style & TN_STYLE_TWO_SIDED ? 0 : GPU_ONE_SIDED);
    draw.options |= batch->image.id && nearest ? GPU_NEAREST : 0;
    draw.shape = mesh->backend;
    draw.scene_at = builder->scene_at;
    draw.first = batch->first_index;
    draw.count = batch->index_count;
    draw.instances = gpu_write_instances(next_items(builder), batch);
    add_draw(builder, draw, draw.instances);
}

static void add_batch(Builder *builder, TnRenderBatch *batch) {
    RenderPaint paint;
    if (!render_paint_read(&builder->list->uploads.cache, builder->frame, &builder->view, batch,
                           &paint)) {
        return;
    }
    GpuDraw draw = {.options = (batch->image.id ? GPU_TEXTURED : 0) |
                               (batch->style & TN_STYLE_ADDITIVE ? GPU_ADDITIVE : 0),
                    .image = image_of(builder, &paint.image),
                    .scissor = batch->clip,
                    .instances = 1};
    if (draw.image && batch->kind == TN_BATCH_MESHES) {
        add_meshes(builder, batch, &paint, draw);
    } else if (draw.image) {
        add_flat(builder, batch, &paint, draw);
    }
}

/* An opaque quad over the whole picture, which the scissor cuts to the view. */
static void add_clear(Builder *builder) {
    GpuUploads *uploads = &builder->list->uploads;
    GpuDraw draw = {.options = GPU_BLENDED,
                    .image =
                        gpu_upload_image(uploads, &(RenderSource){.image = &uploads->cache.white}),
                    .shape = gpu_upload_quads(uploads),
                    .scissor = builder->view.scissor,
                    .count = 6,
                    .instances = 1};
    if (!draw.image || !draw.shape) {
        return;
    }
    GpuVertex *to = next_items(builder);
    for (int corner = 0; corner < 4; corner++) {
        TnVec2 position = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1};
        to[corner] = (GpuVertex){.position = position, .color = builder->view.clear};
    }
    add_draw(builder, draw, 4);
}

/* A view goes on with the pass before it if it can. A colour that covers its whole picture is what
 * a new pass starts with, which costs no draw. */
static void begin_view(Builder *builder) {
    GpuList *list = builder->list;
    const RenderView *view = &builder->view;
    bool covers = view->clear.a && (uint32_t)view->scissor.width == view->width &&
                  (uint32_t)view->scissor.height == view->height;
    GpuPass pass = first_pass(builder, view->target);
    pass.clears = covers || view->erase || !builder->cleared[view->target];
    pass.clear = covers ? view->clear : pass.clear;
    if (pass.clears || current_pass(builder)->target != pass.target) {
        INVARIANT(list->passes.count < list->passes.capacity);
        list->passes.items[list->passes.count++] = pass;
        builder->cleared[view->target] = true;
        builder->depth_used = false;
    }
    builder->has_scene = false;
    if (view->clear.a && !covers) {
        add_clear(builder);
    }
}

void gpu_list_build(GpuList *list, const TnRenderFrame *frame, uint8_t *stream) {
    Builder builder = {
        .list = list, .frame = frame, .stream = stream, .items_end = list->block_bytes};
    list->passes.count = list->draws.count = list->materials.count = 0;
    for (uint32_t i = 0; i < frame->view_count; i++) {
        if (!render_view_at(frame, i, &builder.view)) {
            continue;
        }
        begin_view(&builder);
        for (uint32_t j = 0; j < builder.view.batch_count; j++) {
            TnRenderBatch batch;
            if (render_batch_at(&builder.view, j, &batch)) {
                add_batch(&builder, &batch);
            }
        }
    }
    clear_before_all(&builder, 0);
}
