/* The order in which targets are drawn: each after those that it shows. It is a depth-first walk
 * from what the window shows, so a target that nothing shows is not drawn at all. */
#include "draw_plugin.h"
#include "text_builder.h"

typedef enum Progress { UNSEEN, ON_THE_PATH, ORDERED } Progress;

typedef struct Walk {
    TnInstance *self;
    Progress progress[MOST_TARGETS];
    uint32_t path[MOST_TARGETS]; /* of numbers; each target shows the next */
    uint32_t depth;
    uint32_t *order;
    uint32_t count;
} Walk;

static const char *name_of(const Walk *walk, uint32_t number) {
    return tn_asset_path(walk->self->host, walk->self->targets.all[number - 1].image);
}

static void report_cycle(const Walk *walk, uint32_t number) {
    TnInstance *self = walk->self;
    if (!first_warning(self, "cycle", self->targets.all[number - 1].image.id)) {
        return;
    }
    uint32_t at = walk->depth - 1;
    while (walk->path[at] != number) {
        at--;
    }
    TextBuilder cycle = {0};
    for (; at < walk->depth; at++) {
        builder_add(&cycle, "\"%s\" shows ", name_of(walk, walk->path[at]));
    }
    tn_log(self->host, TN_LOG_WARNING,
           "targets form a cycle: %s\"%s\". A target cannot contain itself, so \"%s\" is drawn "
           "without \"%s\"",
           builder_text(&cycle), name_of(walk, number), name_of(walk, walk->path[walk->depth - 1]),
           name_of(walk, number));
    builder_free(&cycle);
}

static void visit_picture(Walk *walk, TnAsset target);

static void visit_image(Walk *walk, TnAsset image) {
    uint32_t number = targets_number(&walk->self->targets, image);
    if (!number || walk->progress[number - 1] == ORDERED) {
        return;
    }
    if (walk->progress[number - 1] == ON_THE_PATH) {
        report_cycle(walk, number);
        return;
    }
    walk->progress[number - 1] = ON_THE_PATH;
    walk->path[walk->depth++] = number;
    visit_picture(walk, image);
    walk->depth--;
    walk->progress[number - 1] = ORDERED;
    walk->order[walk->count++] = number;
}

/* It gives a copy, since the walk makes more materials. */
static Material material_numbered(const TnInstance *self, uint32_t number) {
    return number && number != MATERIAL_LOADING ? self->materials.all.items[number - 1]
                                                : (Material){0};
}

static void visit_material(Walk *walk, uint32_t number) {
    Material material = material_numbered(walk->self, number);
    for (uint32_t i = 0; i < TN_MAX_SHADER_IMAGES; i++) {
        visit_image(walk, material.images[i]);
    }
}

static void visit_filter(Walk *walk, Filter filter) {
    for (uint32_t i = 0; i < filter.count; i++) {
        visit_material(walk, filter.materials[i]);
    }
}

static bool names_a_target(const TnInstance *self, const Ink *ink) {
    bool found = targets_number(&self->targets, ink->image);
    Material material = material_numbered(self, ink->material);
    for (uint32_t i = 0; ink->material && i < TN_MAX_SHADER_IMAGES; i++) {
        found |= targets_number(&self->targets, material.images[i]) != 0;
    }
    return found;
}

static bool turned_sprite_reaches(TnRect visible, const TnRenderSprite *sprite) {
    TnTransform place = {sprite->center, sprite->rotation, sprite->size};
    Affine from_unit_square = affine_of(&place);
    return rects_overlap(visible, affine_bounds(&from_unit_square, (TnRect){-0.5F, -0.5F, 1, 1}));
}

static bool triangle_reaches(TnRect visible, const TnRenderVertex *corners) {
    TnVec2 least = corners[0].position;
    TnVec2 most = least;
    for (uint32_t i = 1; i < 3; i++) {
        TnVec2 at = corners[i].position;
        least = tn_vec2(fminf(least.x, at.x), fminf(least.y, at.y));
        most = tn_vec2(fmaxf(most.x, at.x), fmaxf(most.y, at.y));
    }
    return rects_overlap(visible, (TnRect){least.x, least.y, most.x - least.x, most.y - least.y});
}

/* The canvas holds what any camera sees. Two cameras whose monitors stand in one world form no
 * cycle unless each looks at the other's. */
static bool run_reaches(const Canvas *canvas, const Run *run, TnRect visible) {
    bool sprites = run->kind == TN_BATCH_SPRITES;
    for (uint32_t i = run->first; i < run->first + run->count; i += sprites ? 1 : 3) {
        if (sprites
                ? turned_sprite_reaches(visible, canvas_sprites_of(canvas, run) + (i - run->first))
                : triangle_reaches(visible, &canvas->vertices.items[i])) {
            return true;
        }
    }
    return false;
}

/* `number` is that of the camera or the target, as in an Ink. */
static void visit_runs(Walk *walk, uint32_t space, uint32_t number, const View *view) {
    const TnInstance *self = walk->self;
    ARRAY_EACH(run, self->canvas.runs) {
        bool drawn = depth_space(run->ink.depth) == space && ink_is_for(&run->ink, number);
        if (drawn && names_a_target(self, &run->ink) &&
            run_reaches(&self->canvas, run, view->visible)) {
            visit_image(walk, run->ink.image);
            visit_material(walk, run->ink.material);
        }
    }
}

static void visit_view3(Walk *walk, const View3 *view) {
    const Models *models = &walk->self->models;
    for (uint32_t i = view->runs.first; i < view->runs.first + view->runs.count; i++) {
        const Surface *surface = &models->surfaces.items[models->runs.items[i].surface];
        visit_image(walk, surface->image);
        visit_material(walk,
                       surface->paint ? models->paints.items[surface->paint - 1].material : 0);
        for (uint32_t map = 0; surface->coat && map < TN_MAPS; map++) {
            visit_image(walk, models->coats.items[surface->coat - 1].is.finish.maps[map]);
        }
    }
    visit_filter(walk, post_of_camera(walk->self, view->entity, 1));
}

/* Visits all that is drawn into a target, or with null, on the window. */
static void visit_picture(Walk *walk, TnAsset target) {
    TnInstance *self = walk->self;
    const Views *views = &self->views;
    for (uint32_t i = 0; i < self->models.view_count; i++) {
        if (self->models.views[i].target.id == target.id) {
            visit_view3(walk, &self->models.views[i]);
        }
    }
    for (uint32_t i = 0; i < views->camera_count; i++) {
        if (views->cameras[i].target.id == target.id) {
            visit_runs(walk, TN_SPACE_WORLD, i + 1, &views->cameras[i]);
            visit_filter(walk, post_of_camera(self, views->cameras[i].entity, 1));
        }
    }
    visit_filter(walk, post_of_picture(self, target, 1));
    uint32_t number = targets_number(&self->targets, target);
    if (number) {
        visit_runs(walk, SPACE_TARGET, number, &self->targets.all[number - 1].view);
    } else {
        visit_runs(walk, TN_SPACE_SCREEN, 0, &views->spaces[TN_SPACE_SCREEN]);
        visit_runs(walk, TN_SPACE_WINDOW, 0, &views->spaces[TN_SPACE_WINDOW]);
    }
}

uint32_t targets_order(TnInstance *self, uint32_t order[MOST_TARGETS]) {
    if (!self->targets.count) {
        return 0;
    }
    Walk walk = {.self = self};
    walk.order = order;
    visit_picture(&walk, (TnAsset){0});
    return walk.count;
}
