/* A 3D camera's views in the renderer's frame. */
#include "solid.h"

enum { LARGEST_PAINT = 1024, PLAIN_PAINT = 256 };

/* A shader paints a copy of the model's image, which is then lit as any other. */
static void draw_paint(TnInstance *self, Paint *paint, uint32_t number) {
    const TnImage *image = paint->image.id ? tn_image_get(self->assets, paint->image) : NULL;
    if (paint->sheet || (paint->image.id && !image)) {
        return;
    }
    float width = image ? fminf((float)image->width, LARGEST_PAINT) : PLAIN_PAINT;
    float height = image ? fminf((float)image->height, LARGEST_PAINT) : PLAIN_PAINT;
    paint->sheet = frame_add_sheet(self, (TnAsset){tn_hash("tenon/paint") + number}, (int32_t)width,
                                   (int32_t)height);
    if (paint->sheet) {
        TnRenderSprite quad = {{width / 2, height / 2}, {width, height}, .color = paint->color};
        frame_show_quad(self, paint->image, frame_whole_sheet(self, paint->sheet), &quad,
                        paint->style, paint->material);
    }
}

static void draw_paints(TnInstance *self, Runs runs) {
    Models *models = &self->models;
    for (uint32_t i = runs.first; i < runs.first + runs.count && models->paints.count; i++) {
        uint32_t number = models->surfaces.items[models->runs.items[i].surface].paint;
        if (number) {
            draw_paint(self, &models->paints.items[number - 1], number);
        }
    }
}

static void add_run(TnInstance *self, const MeshRun *run, bool is_physical) {
    const Models *models = &self->models;
    const Surface *surface = &models->surfaces.items[run->surface];
    const Coat *coat = surface->coat ? &models->coats.items[surface->coat - 1] : NULL;
    TnRenderBatch batch = {TN_BATCH_MESHES,
                           run->count,
                           models->instances.items + run->first,
                           surface->image,
                           surface->style,
                           .mesh = surface->mesh,
                           .first_index = surface->first_index,
                           .index_count = surface->index_count};
    if (coat && (coat->is_vital || is_physical) && features_allow(self, TN_FEATURE_SURFACES)) {
        batch.surface = &coat->is;
    }
    uint32_t sheet = surface->paint ? models->paints.items[surface->paint - 1].sheet : 0;
    batch.image = sheet ? self->frame.sheets[sheet - 1].image : batch.image;
    frame_add_batch(self, &batch, 0);
}

static void add_shadow_map(TnInstance *self, const TnRenderShadow *shadow, Runs runs,
                           uint32_t sheet) {
    static const TnRenderLighting depths = {.size = sizeof depths, .flags = TN_LIGHTING_DEPTHS};
    TnRenderView *view =
        runs.count ? frame_add_view(self, (Area){sheet, shadow->viewport}, (TnColor){0}) : NULL;
    if (view) {
        view->camera_3d = shadow->camera_3d;
        view->lighting = &depths;
    }
    for (uint32_t i = 0; view && i < runs.count; i++) {
        add_run(self, &self->models.runs.items[runs.first + i], false);
    }
}

uint32_t solid_compose_before(TnInstance *self, View3 *view) {
    uint32_t count = view->lighting.shadow_count;
    draw_paints(self, view->runs);
    for (uint32_t i = 0; i < count; i++) {
        draw_paints(self, view->casters[i]);
    }
    uint32_t sheet =
        count ? frame_borrow_sheet(self, view->shadows_width, view->shadows_height) : 0;
    for (uint32_t i = 0; sheet && i < count; i++) {
        add_shadow_map(self, &view->shadows[i], view->casters[i], sheet);
    }
    view->lighting.shadow_image = sheet ? self->frame.sheets[sheet - 1].image : (TnAsset){0};
    return sheet;
}

/* The sky comes after all that is opaque, so that only what shows of it is shaded. */
void solid_compose(TnInstance *self, View3 *from, Area area) {
    const Models *models = &self->models;
    TnRenderBatch sky;
    bool owes_sky = sky_batch(self, from, &sky);
    TnRenderView *view = frame_add_view(self, area, from->clear);
    if (!view) {
        return;
    }
    view->camera_3d = from->to_clip;
    view->lights = from->lights;
    view->light_count = from->light_count;
    view->lighting = from->lighting.size ? &from->lighting : NULL;
    for (uint32_t i = 0; i <= from->runs.count; i++) {
        const MeshRun *run =
            i < from->runs.count ? &models->runs.items[from->runs.first + i] : NULL;
        if (owes_sky && (!run || (models->surfaces.items[run->surface].style & BLENDED))) {
            owes_sky = false;
            frame_add_batch(self, &sky, 0);
        }
        if (run) {
            add_run(self, run, from->has_environment);
        }
    }
}
