/* Turning the canvas and the models into the views of a frame, in this order: the targets, the
 * world through each camera, the screen, and the window. */
#include "solid/solid.h"

/* The canvas's runs of one space, in drawing order. */
typedef struct Sorted {
    const SortItem *items;
    uint32_t count;
} Sorted;

typedef struct Composer {
    TnInstance *self;
    Sorted spaces[SPACE_TARGET + 1];
} Composer;

/* A rectangle that cameras share out, and the area in which it is drawn. */
typedef struct Stage {
    const View *backdrop; /* the screen's view or a target's */
    Area area;            /* wider and higher than that by SLIDE_MARGIN while the camera slides */
} Stage;

static int32_t whole_pixel(float position) {
    return (int32_t)confine(ceilf(position - 0.5F), 0, TN_MAX_COORDINATE);
}

/* The pixels whose centres the clip rectangle holds. False if there are none. */
static bool clip_in_pixels(const Affine *to_pixels, TnRect clip, TnPixelRect *pixels) {
    if (rect_is_zero(clip)) {
        return true;
    }
    TnRect bounds = affine_bounds(to_pixels, clip);
    pixels->x = whole_pixel(bounds.x);
    pixels->y = whole_pixel(bounds.y);
    pixels->width = whole_pixel(bounds.x + bounds.width) - pixels->x;
    pixels->height = whole_pixel(bounds.y + bounds.height) - pixels->y;
    return clip.width > 0 && clip.height > 0 && pixels->width > 0 && pixels->height > 0;
}

static void add_run(TnInstance *self, const Run *run, const Affine *to_pixels) {
    TnRenderBatch batch = {run->kind, run->count, .image = run->ink.image, .style = run->ink.style};
    if (run->kind == TN_BATCH_SPRITES) {
        batch.items = canvas_sprites_of(&self->canvas, run);
    } else {
        batch.items = self->canvas.vertices.items + run->first;
    }
    if (run->ink.material != MATERIAL_LOADING &&
        clip_in_pixels(to_pixels, run->ink.clip, &batch.clip)) {
        frame_add_batch(self, &batch, run->ink.material);
    }
}

/* Draws a space with the corner of its viewport on that of `area`. `number` is that of the camera
 * or the target, as in an Ink. */
static void add_space(const Composer *composer, uint32_t space, uint32_t number, const View *from,
                      Area area) {
    TnInstance *self = composer->self;
    Sorted runs = composer->spaces[space];
    TnRenderView *view =
        runs.count || from->clear.a ? frame_add_view(self, area, from->clear) : NULL;
    if (!view) {
        return;
    }
    Affine camera = from->to_pixels;
    camera.origin.x -= (float)from->viewport.x;
    camera.origin.y -= (float)from->viewport.y;
    memcpy(view->camera_2d, &camera, sizeof view->camera_2d);
    Affine to_pixels = from->to_pixels;
    to_pixels.origin.x += (float)(area.rect.x - from->viewport.x);
    to_pixels.origin.y += (float)(area.rect.y - from->viewport.y);
    for (uint32_t i = 0; i < runs.count; i++) {
        const Run *run = &self->canvas.runs.items[runs.items[i].index];
        if (ink_is_for(&run->ink, number)) {
            add_run(self, run, &to_pixels);
        }
    }
}

static Area area_of_viewport(const Stage *stage, TnPixelRect viewport) {
    TnPixelRect whole = stage->backdrop->viewport;
    if (same_area(viewport, whole)) {
        return stage->area;
    }
    viewport.x += stage->area.rect.x - whole.x;
    viewport.y += stage->area.rect.y - whole.y;
    return (Area){stage->area.sheet, viewport};
}

/* The window is black where nothing clears it, and so a sheet that stands for it must be. */
static void add_background(TnInstance *self, Area area) {
    TnColor clear = self->views.window.clear;
    bool needs_black = !clear.a && area.sheet != WINDOW_SHEET;
    frame_add_view(self, area, needs_black ? (TnColor){0, 0, 0, 255} : clear);
}

static bool overlap(TnPixelRect a, TnPixelRect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

/* Whether a camera on the screen has only the background under it. That is then part of the view
 * that its passes filter. The counts are those of the cameras that were drawn before it. */
static bool is_lowest(const TnInstance *self, TnPixelRect viewport, uint32_t cameras3,
                      uint32_t cameras) {
    bool lowest = true;
    for (uint32_t i = 0; i < cameras3; i++) {
        const View3 *view = &self->models.views[i];
        lowest &= view->target.id || !overlap(view->viewport, viewport);
    }
    for (uint32_t i = 0; i < cameras; i++) {
        const View *view = &self->views.cameras[i];
        lowest &= view->target.id || !overlap(view->viewport, viewport);
    }
    return lowest;
}

static void add_cameras(const Composer *composer, const Stage *stage) {
    TnInstance *self = composer->self;
    TnAsset target = stage->backdrop->target;
    float scale = stage->backdrop->to_pixels.x.x;
    for (uint32_t i = 0; i < self->models.view_count; i++) {
        View3 *view = &self->models.views[i];
        if (view->target.id == target.id) {
            uint32_t shadows = solid_compose_before(self, view);
            Filter filter = post_of_camera(self, view->entity, scale);
            if (view->has_environment && view->environment.antialias) {
                post_antialias(self, &filter);
            }
            Area area = area_of_viewport(stage, view->viewport);
            Area drawn = post_begin(self, &filter, area);
            if (drawn.sheet != area.sheet && !target.id && is_lowest(self, view->viewport, i, 0)) {
                add_background(self, drawn);
            }
            solid_compose(self, view, drawn);
            if (shadows) {
                frame_return_sheet(&self->frame, shadows);
            }
            post_end(self, &filter, drawn, area);
        }
    }
    for (uint32_t i = 0; i < self->views.camera_count; i++) {
        const View *view = &self->views.cameras[i];
        if (view->target.id == target.id) {
            Filter filter = post_of_camera(self, view->entity, scale);
            Area area = area_of_viewport(stage, view->viewport);
            Area drawn = post_begin(self, &filter, area);
            if (drawn.sheet != area.sheet && !target.id &&
                is_lowest(self, view->viewport, self->models.view_count, i)) {
                add_background(self, drawn);
            }
            add_space(composer, TN_SPACE_WORLD, i + 1, view, drawn);
            post_end(self, &filter, drawn, area);
        }
    }
}

static void add_target(const Composer *composer, uint32_t number, uint32_t sheet) {
    TnInstance *self = composer->self;
    const Target *target = &self->targets.all[number - 1];
    Filter filter = post_of_picture(self, target->image, 1);
    Area area = frame_whole_sheet(self, sheet);
    Stage stage = {&target->view, post_begin(self, &filter, area)};
    add_cameras(composer, &stage);
    add_space(composer, SPACE_TARGET, number, &target->view, stage.area);
    post_end(self, &filter, stage.area, area);
}

/* All get their sheets before any scratch sheet can take up the room. */
static void add_targets(const Composer *composer) {
    TnInstance *self = composer->self;
    uint32_t order[MOST_TARGETS];
    uint32_t sheets[MOST_TARGETS];
    uint32_t count = targets_order(self, order);
    if (!count || !features_allow(self, TN_FEATURE_TARGETS)) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const Target *target = &self->targets.all[order[i] - 1];
        TnPixelRect size = target->view.viewport;
        sheets[i] = frame_add_sheet(self, target->image, size.width, size.height);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (sheets[i]) {
            add_target(composer, order[i], sheets[i]);
        }
    }
}

static void add_world(const Composer *composer, Area area) {
    TnInstance *self = composer->self;
    const View *screen = &self->views.spaces[TN_SPACE_SCREEN];
    Filter filter = post_of_picture(self, (TnAsset){0}, screen->to_pixels.x.x);
    Stage stage = {screen, post_begin(self, &filter, area)};
    add_background(self, stage.area);
    add_cameras(composer, &stage);
    post_end(self, &filter, stage.area, area);
}

static void add_screen(const Composer *composer, Area area) {
    add_space(composer, TN_SPACE_SCREEN, 0, &composer->self->views.spaces[TN_SPACE_SCREEN], area);
}

/* While the world slides, the screen is a sheet of its own, on which there is nothing to multiply.
 * And a 3D view does not move with the 2D camera. */
static bool slides(const Composer *composer) {
    const TnInstance *self = composer->self;
    bool sliding = self->views.slide.x > 0 || self->views.slide.y > 0;
    for (uint32_t i = 0; i < self->models.view_count; i++) {
        sliding &= self->models.views[i].target.id != 0;
    }
    Sorted screen = composer->spaces[TN_SPACE_SCREEN];
    for (uint32_t i = 0; sliding && i < screen.count; i++) {
        sliding = !(self->canvas.runs.items[screen.items[i].index].ink.style & TN_STYLE_MULTIPLY);
    }
    return sliding;
}

static void enlarge(TnInstance *self, Area grid, TnVec2 slide) {
    Area area = {WINDOW_SHEET, self->views.in_window};
    TnVec2 scale = {(float)area.rect.width / self->logical.x,
                    (float)area.rect.height / self->logical.y};
    TnRect place = {-slide.x * scale.x, -slide.y * scale.y, (float)grid.rect.width * scale.x,
                    (float)grid.rect.height * scale.y};
    frame_show_sheet(self, grid.sheet, area, place, scale.x >= 1 ? TN_STYLE_NEAREST : 0, 0);
}

/* The grid's sheets are the frame's first, so there is room for them. */
static void add_all_on_grid(const Composer *composer) {
    TnInstance *self = composer->self;
    TnPixelRect size = self->views.spaces[TN_SPACE_SCREEN].viewport;
    bool sliding = slides(composer);
    int32_t margin = sliding ? SLIDE_MARGIN : 0;
    Area world = frame_whole_sheet(
        self, frame_borrow_sheet(self, size.width + margin, size.height + margin));
    Area screen = world;
    if (sliding && composer->spaces[TN_SPACE_SCREEN].count) {
        screen = frame_whole_sheet(self, frame_borrow_sheet(self, size.width, size.height));
    }
    add_targets(composer);
    add_world(composer, world);
    add_screen(composer, screen);
    enlarge(self, world, sliding ? self->views.slide : tn_vec2(0, 0));
    if (screen.sheet != world.sheet) {
        enlarge(self, screen, tn_vec2(0, 0));
    }
}

static bool sort_runs(Composer *composer) {
    TnInstance *self = composer->self;
    SortItems *items = &self->sorter.items;
    if (!ARRAY_RESERVE(*items, (uint64_t)self->canvas.runs.count + 1)) {
        return false;
    }
    for (items->count = 0; items->count < self->canvas.runs.count; items->count++) {
        uint32_t depth = self->canvas.runs.items[items->count].ink.depth;
        items->items[items->count] = (SortItem){{depth, 0, 0}, items->count};
        composer->spaces[depth_space(depth)].count++;
    }
    if (!sorter_sort(&self->sorter)) {
        return false;
    }
    const SortItem *first = items->items;
    for (uint32_t space = 0; space < TN_COUNT(composer->spaces); space++) {
        composer->spaces[space].items = first;
        first += composer->spaces[space].count;
    }
    return true;
}

void compose_frame(TnInstance *self) {
    Composer composer = {.self = self};
    const View *spaces = self->views.spaces;
    frame_begin(&self->frame);
    features_replace_multiply(self);
    grid_snap_sprites(self);
    if (!allocated(self, sort_runs(&composer))) {
        return;
    }
    if (self->views.on_grid) {
        add_all_on_grid(&composer);
    } else {
        Area screen = {WINDOW_SHEET, spaces[TN_SPACE_SCREEN].viewport};
        add_targets(&composer);
        add_world(&composer, screen);
        add_screen(&composer, screen);
    }
    add_space(&composer, TN_SPACE_WINDOW, 0, &spaces[TN_SPACE_WINDOW],
              frame_whole_sheet(self, WINDOW_SHEET));
    frame_finish(self);
}
