/* The main thread's part of a frame: finding the assets, and dealing the work out. */
#include "os/memory.h"
#include "render_paint.h"
#include "scene.h"

/* Less work than this does not repay a chunk's table of tiles. */
enum { LEAST_CHUNK_WORK = 1024 };

/* A pass while it is planned. */
typedef struct Plan {
    Scene *scene;
    const TnRenderFrame *frame;
    RenderCache *cache;
} Plan;

static Target *target_at(Scene *scene, uint32_t number) {
    INVARIANT(number >= 1 && number <= TN_MAX_RENDER_TARGETS);
    return &scene->targets.items[number - 1];
}

static const RenderImage *image_of(Scene *scene, const RenderSource *source) {
    return source->target ? target_image(target_at(scene, source->target)) : source->image;
}

/* Null if memory ran out. */
static const Texture *texture_of(Scene *scene, const RenderSource *source) {
    if (source->target) {
        return target_texture(target_at(scene, source->target));
    }
    RenderImage *image = source->image;
    if (!image->backend && render_image_make_mipmaps(image)) {
        image->backend = texture_create(image);
    }
    return image->backend;
}

static bool add_coating(const Plan *plan, Draw *draw, const RenderPaint *paint) {
    Scene *scene = plan->scene;
    Coating coating = {.is = paint->surface};
    uint32_t sampling = coating.is.finish.sampling;
    for (uint32_t i = 0; i < TN_MAPS; i++) {
        if (coating.is.finish.maps[i].id) {
            sampling |= coating.is.finish.map_sampling[i];
            coating.maps[i] = texture_of(scene, &paint->images[i]);
            if (!coating.maps[i]) {
                return false;
            }
        }
    }
    uint32_t shadows = draw->view->lighting.shadow_target;
    if (shadows) {
        coating.shadows = target_image(target_at(scene, shadows))->levels[0];
    }
    draw->has_extras =
        draw->mesh->has_colors || (draw->mesh->extras && (sampling & TN_SAMPLE_SECOND_UV));
    draw->coating = scene->coatings.count + 1;
    return ARRAY_PUSH(scene->coatings, coating);
}

static bool add_meshes(const Plan *plan, Draw *draw, RenderPaint *paint) {
    draw->mesh = render_cache_mesh(plan->cache, draw->batch.mesh);
    if (!draw->mesh || !render_mesh_cut(draw->mesh, &draw->batch)) {
        return true;
    }
    if (render_batch_has_surface(draw->view, &draw->batch)) {
        if (!render_surface_fit(&paint->surface, draw->mesh, &draw->batch)) {
            return true;
        }
        if (!add_coating(plan, draw, paint)) {
            return false;
        }
    }
    if (draw->image) {
        draw->texture = texture_of(plan->scene, &paint->image);
        if (!draw->texture) {
            return false;
        }
    }
    INVARIANT(draw->batch.first_index + draw->batch.index_count <= draw->mesh->index_count);
    draw->work = (uint64_t)draw->batch.count * (draw->batch.index_count / 3);
    return ARRAY_PUSH(plan->scene->draws, *draw);
}

/* A shader that cannot be run leaves the draw with no material. */
static bool add_material(const Plan *plan, Draw *draw, const RenderPaint *paint) {
    Scene *scene = plan->scene;
    Program *program = material_program(plan->cache->desc.host, paint->shader);
    if (!program) {
        return true;
    }
    Material material = {paint->shader, program,
                         render_built_ins(plan->frame, draw->view, &paint->image), paint->values,
                         .nearest = draw->batch.style & TN_STYLE_NEAREST};
    material.images[0] = image_of(scene, &paint->image)->levels[0];
    for (uint32_t i = 0; i < TN_MAX_SHADER_IMAGES; i++) {
        bool given = i < paint->shader->image_count;
        const RenderImage *image = given ? image_of(scene, &paint->images[i]) : &plan->cache->white;
        material.images[1 + i] = image->levels[0];
    }
    draw->material = scene->materials.count + 1;
    return ARRAY_PUSH(scene->materials, material);
}

static bool add_batch(const Plan *plan, const RenderView *view, uint32_t index) {
    Draw draw = {.view = view};
    RenderPaint paint;
    if (!render_batch_at(view, index, &draw.batch) ||
        !render_paint_read(plan->cache, plan->frame, view, &draw.batch, &paint)) {
        return true;
    }
    draw.image = draw.batch.image.id ? image_of(plan->scene, &paint.image) : NULL;
    if (draw.batch.kind == TN_BATCH_MESHES) {
        return add_meshes(plan, &draw, &paint);
    }
    if (paint.shader && !add_material(plan, &draw, &paint)) {
        return false;
    }
    draw.work = draw.batch.kind == TN_BATCH_SPRITES ? draw.batch.count : draw.batch.count / 3;
    return ARRAY_PUSH(plan->scene->draws, draw);
}

static bool add_view(const Plan *plan, const RenderView *view) {
    Draw clear = {.batch = {.kind = DRAW_CLEAR, .clip = view->scissor}, .view = view, .work = 1};
    bool added = !view->clear.a || ARRAY_PUSH(plan->scene->draws, clear);
    for (uint32_t i = 0; i < view->batch_count && added; i++) {
        added = add_batch(plan, view, i);
    }
    return added;
}

static void deal_chunks(Scene *scene) {
    uint64_t left = 0;
    ARRAY_EACH(draw, scene->draws) {
        left += draw->work;
    }
    uint64_t share = left / MOST_CHUNKS + 1;
    share = share < LEAST_CHUNK_WORK ? LEAST_CHUNK_WORK : share;
    uint32_t draw = 0;
    uint64_t within = 0;
    for (scene->chunk_count = 0; left; scene->chunk_count++) {
        while (within >= scene->draws.items[draw].work) {
            within -= scene->draws.items[draw++].work;
        }
        INVARIANT(scene->chunk_count < MOST_CHUNKS && draw < scene->draws.count);
        Chunk *chunk = &scene->chunks[scene->chunk_count];
        chunk->first_draw = draw;
        chunk->first_work = within;
        chunk->work = left < share ? left : share;
        within += chunk->work;
        left -= chunk->work;
    }
}

/* A target that gets no draws keeps what it has, and then the pass has no tiles. */
static void take_canvas(Scene *scene, const RenderView *first) {
    if (first->target) {
        Target *target = target_at(scene, first->target);
        bool blank = target->blank || first->erase;
        scene->canvas = (Canvas){(uint32_t *)(void *)target->image.levels[0].texels, first->width,
                                 first->height, first->width, .blank = blank};
        target->blank = blank && !scene->draws.count;
        target->copied = false;
    } else {
        scene->canvas = scene->frame;
        scene->frame.blank = false;
    }
    bool paints = scene->draws.count || (scene->canvas.is_frame && scene->canvas.blank);
    scene->columns = (scene->canvas.width + TILE_WIDTH - 1) / TILE_WIDTH;
    scene->rows = paints ? (scene->canvas.height + TILE_HEIGHT - 1) / TILE_HEIGHT : 0;
}

bool scene_begin_frame(Scene *scene, const TnRenderFrame *frame) {
    scene->views.count = 0;
    scene->frame.blank = true;
    if (!ARRAY_RESERVE(scene->views, (uint64_t)frame->view_count + 1)) {
        return false;
    }
    for (uint32_t i = 0; i < frame->view_count; i++) {
        scene->views.count += render_view_at(frame, i, &scene->views.items[scene->views.count]);
    }
    /* An empty view at the end sees to it that the frame is painted, if only black. */
    scene->views.items[scene->views.count++] = (RenderView){0};
    return targets_begin_frame(&scene->targets, frame);
}

bool scene_plan_pass(Scene *scene, const TnRenderFrame *frame, RenderCache *cache, uint32_t *next) {
    INVARIANT(*next < scene->views.count);
    const Plan plan = {scene, frame, cache};
    const RenderView *first = &scene->views.items[*next];
    scene->draws.count = scene->materials.count = scene->coatings.count = 0;
    for (; *next < scene->views.count; ++*next) {
        const RenderView *view = &scene->views.items[*next];
        if (view != first && (view->target != first->target || view->erase)) {
            break;
        }
        if (!add_view(&plan, view)) {
            return false;
        }
    }
    take_canvas(scene, first);
    deal_chunks(scene);
    return true;
}

void scene_free(Scene *scene) {
    for (Chunk *chunk = scene->chunks; chunk < scene->chunks + MOST_CHUNKS; chunk++) {
        ARRAY_FREE(chunk->shapes);
        ARRAY_FREE(chunk->visits);
        ARRAY_FREE(chunk->sorted);
        ARRAY_FREE(chunk->tile_starts);
    }
    ARRAY_FREE(scene->views);
    ARRAY_FREE(scene->draws);
    ARRAY_FREE(scene->materials);
    ARRAY_FREE(scene->coatings);
    targets_free(&scene->targets);
    os_free_aligned(scene->frame.pixels);
    memset(scene, 0, sizeof *scene);
}
