/* Where the screen lies in the window, and what each 2D camera sees. */
#include "draw_plugin.h"
#include "motion/aim.h"
#include "motion/shake.h"
#include "rollbacks.h"

static void fit_screen(const TnInstance *self, Views *views) {
    TnWindowInfo window = tn_window_info(self->window);
    if (!window.width || !window.height) {
        /* While minimised the game keeps the size that it had. */
        window.width = self->views.window.width ? self->views.window.width : 1;
        window.height = self->views.window.height ? self->views.window.height : 1;
    }
    TnVec2 pixels = {(float)window.width, (float)window.height};
    float scale = window.scale > 0 ? window.scale : 1;
    TnPixelRect area = {0, 0, (int32_t)window.width, (int32_t)window.height};
    views->window = window;
    views->screen = tn_vec2(pixels.x / scale, pixels.y / scale);
    views->spaces[TN_SPACE_WINDOW] = flat_view(area, scale, views->screen);
    if (self->logical.x > 0) {
        views->screen = self->logical;
        scale = fminf(pixels.x / self->logical.x, pixels.y / self->logical.y);
        bool whole = self->integer_scale || self->pixel_perfect;
        scale = whole && scale > 1 ? floorf(scale) : scale;
        int32_t width = (int32_t)fmaxf(1, roundf(self->logical.x * scale));
        int32_t height = (int32_t)fmaxf(1, roundf(self->logical.y * scale));
        area = (TnPixelRect){(area.width - width) / 2, (area.height - height) / 2, width, height};
    }
    views->in_window = area;
    views->spaces[TN_SPACE_SCREEN] = flat_view(area, scale, views->screen);
}

/* With `window.logical` set, a tick ignores the window, so that no size of window can change the
 * world. A power of two scales exactly, and keeps the rounding of viewports small. */
static void fit_screen_for_tick(const TnInstance *self, Views *views) {
    enum { FINENESS = 64 };
    fit_screen(self, views);
    if (self->logical.x > 0) {
        TnVec2 size = tn_vec2_scale(self->logical, FINENESS);
        TnPixelRect area = {0, 0, (int32_t)size.x, (int32_t)size.y};
        views->spaces[TN_SPACE_SCREEN] = flat_view(area, FINENESS, self->logical);
    }
}

static int32_t share_of(int32_t length, float fraction) {
    return (int32_t)roundf((float)length * confine(fraction, 0, 1));
}

TnPixelRect cameras_viewport(const View *backdrop, TnRect fractions) {
    TnPixelRect area = backdrop->viewport;
    if (rect_is_zero(fractions)) {
        return area;
    }
    int32_t left = share_of(area.width, fractions.x);
    int32_t top = share_of(area.height, fractions.y);
    return (TnPixelRect){area.x + left, area.y + top,
                         share_of(area.width, fractions.x + fractions.width) - left,
                         share_of(area.height, fractions.y + fractions.height) - top};
}

/* A view that is larger than its bounds is centred on them. */
static float keep_within(float center, float extent, float start, float length) {
    if (!(length > 0)) {
        return center;
    }
    return extent >= length ? start + length / 2
                            : tn_clamp(center, start + extent / 2, start + length - extent / 2);
}

/* A camera's backdrop is the view of the screen, or of its target. */
static float scale_of(const View *backdrop) {
    return backdrop->to_pixels.x.x;
}

static Lens lens_of(const View *backdrop, TnEntity entity, const TnCamera *camera) {
    TnRect area = rect_of(cameras_viewport(backdrop, camera->viewport));
    return (Lens){entity, camera,
                  tn_vec2_scale(tn_vec2(area.width, area.height), 1 / scale_of(backdrop))};
}

static void find_visible(View *view) {
    Affine to_world = affine_invert(&view->to_pixels);
    view->visible = affine_bounds(&to_world, rect_of(view->viewport));
}

/* The camera's view of the world with its centre on the origin. */
static View centered_view(const View *backdrop, const TnCamera *camera, Aim aim) {
    float scale = scale_of(backdrop) * aim.zoom;
    View view = {.viewport = cameras_viewport(backdrop, camera->viewport), .clear = camera->clear};
    TnTransform turn = {rect_center(rect_of(view.viewport)), -aim.rotation, {scale, scale}};
    view.to_pixels = affine_of(&turn);
    find_visible(&view);
    return view;
}

/* `room` is kept free on every side of the view, for it to shake in. */
static TnVec2 bounded(const TnCamera *camera, const View *view, TnVec2 center, float room) {
    TnRect bounds = camera->bounds;
    return tn_vec2(keep_within(center.x, view->visible.width + 2 * room, bounds.x, bounds.width),
                   keep_within(center.y, view->visible.height + 2 * room, bounds.y, bounds.height));
}

static Tremor tremor_at(const TnInstance *self, TnEntity camera, Moment moment) {
    return moment == AS_DRAWN ? shake_tremor(self, camera) : (Tremor){0};
}

static View shaken(const View *backdrop, View view, Tremor tremor) {
    if (tremor.reach > 0 || tremor.roll != 0) {
        TnVec2 middle = rect_center(rect_of(view.viewport));
        TnVec2 moved = tn_vec2_add(middle, tn_vec2_scale(tremor.offset, scale_of(backdrop)));
        Affine shake = affine_of(&(TnTransform){moved, tremor.roll, {1, 1}});
        view.to_pixels.origin = tn_vec2_sub(view.to_pixels.origin, middle);
        view.to_pixels = affine_join(&shake, &view.to_pixels);
        find_visible(&view);
    }
    return view;
}

static View view_through(const TnInstance *self, const Views *views, TnEntity entity,
                         const TnCamera *camera, Moment moment) {
    View backdrop = targets_backdrop(self, views, entity);
    Lens lens = lens_of(&backdrop, entity, camera);
    Aim aim = aim_smoothed(self, &lens, moment);
    Tremor tremor = tremor_at(self, entity, moment);
    View view = centered_view(&backdrop, camera, aim);
    TnVec2 center = bounded(camera, &view, aim.center, tremor.reach / aim.zoom);
    view.to_pixels.origin = affine_apply(&view.to_pixels, tn_vec2_scale(center, -1));
    view.visible.x += center.x;
    view.visible.y += center.y;
    view.entity = entity;
    view.target = backdrop.target;
    return shaken(&backdrop, view, tremor);
}

/* Cameras with a target come after the others. */
static int64_t rank_of(const TnCamera *camera, const View *view) {
    return camera->order + (view->target.id ? INT64_C(1) << 32 : 0);
}

static void insert_camera(TnInstance *self, Views *views, int64_t *orders, int64_t order,
                          const View *view) {
    if (views->camera_count == MOST_CAMERAS) {
        if (first_warning(self, "cameras", 0)) {
            tn_log(self->host, TN_LOG_WARNING,
                   "at most %d 2D cameras are drawn; hide or remove the others", MOST_CAMERAS);
        }
        return;
    }
    uint32_t at = views->camera_count++;
    for (; at > 0 && orders[at - 1] > order; at--) {
        orders[at] = orders[at - 1];
        views->cameras[at] = views->cameras[at - 1];
    }
    orders[at] = order;
    views->cameras[at] = *view;
}

static TnRect rect_around(TnRect a, TnRect b) {
    float left = fminf(a.x, b.x);
    float top = fminf(a.y, b.y);
    return (TnRect){left, top, fmaxf(a.x + a.width, b.x + b.width) - left,
                    fmaxf(a.y + a.height, b.y + b.height) - top};
}

static void find_views(TnInstance *self, Views *views, Moment moment) {
    int64_t orders[MOST_CAMERAS] = {0};
    views->camera_count = 0;
    TN_EACH(batch, self->world, TN_READ(TnCamera)) {
        const TnCamera *cameras = TN_READS(batch, TnCamera);
        for (uint32_t i = 0; i < batch->count; i++) {
            View view = view_through(self, views, batch->entities[i], &cameras[i], moment);
            if (!cameras[i].hidden && view.viewport.width > 0 && view.viewport.height > 0) {
                insert_camera(self, views, orders, rank_of(&cameras[i], &view), &view);
            }
        }
    }
    views->screen_cameras = 0;
    for (uint32_t i = 0; i < views->camera_count; i++) {
        views->screen_cameras += !views->cameras[i].target.id;
    }
    if (!views->screen_cameras) {
        const View *screen = &views->spaces[TN_SPACE_SCREEN];
        memmove(views->cameras + 1, views->cameras, views->camera_count * sizeof(View));
        views->cameras[0] = shaken(screen, *screen, tremor_at(self, (TnEntity){0}, moment));
        views->camera_count++;
        views->screen_cameras = 1;
    }
}

static TnRect seen_by_first(const Views *views, uint32_t count) {
    TnRect seen = views->cameras[0].visible;
    for (uint32_t i = 1; i < count; i++) {
        seen = rect_around(seen, views->cameras[i].visible);
    }
    return seen;
}

void cameras_place(TnInstance *self) {
    Views *views = &self->views;
    fit_screen(self, views);
    grid_fit(self, views);
    find_views(self, views, AS_DRAWN);
    grid_snap_cameras(self, views);
    views->spaces[TN_SPACE_WORLD] = views->cameras[0];
    views->spaces[TN_SPACE_WORLD].visible = seen_by_first(views, views->camera_count);
    views->seen_on_screen = seen_by_first(views, views->screen_cameras);
}

uint32_t cameras_list_views(TnInstance *self, TnRect *visible, uint32_t capacity) {
    for (uint32_t i = 0; i < self->views.camera_count && i < capacity; i++) {
        visible[i] = self->views.cameras[i].visible;
    }
    return self->views.camera_count;
}

void cameras_tick(TnInstance *self) {
    Views views;
    fit_screen_for_tick(self, &views);
    TN_EACH(batch, self->world, TN_WRITE(TnCamera), TN_WRITE_OPTIONAL(TnFraming)) {
        if (entity_is_presentation(batch->entities[0]) && tick_is_repeat(self->ecs)) {
            continue;
        }
        TnCamera *cameras = TN_WRITES(batch, TnCamera);
        TnFraming *framings = TN_WRITES(batch, TnFraming);
        for (uint32_t i = 0; i < batch->count; i++) {
            View backdrop = targets_backdrop(self, &views, batch->entities[i]);
            Lens lens = lens_of(&backdrop, batch->entities[i], &cameras[i]);
            Aim wanted = aim_wanted(self, &lens, AT_LAST_TICK);
            View view = centered_view(&backdrop, &cameras[i], wanted);
            wanted.center = bounded(&cameras[i], &view, wanted.center, 0);
            aim_glide(self, &cameras[i], framings ? &framings[i] : NULL, wanted);
        }
    }
}

static TnVec2 unapply(const View *view, TnVec2 pixel) {
    Affine inverse = affine_invert(&view->to_pixels);
    return affine_apply(&inverse, pixel);
}

static TnVec2 screen_to_world(const Views *views, TnVec2 point) {
    TnVec2 pixel = affine_apply(&views->spaces[TN_SPACE_SCREEN].to_pixels, point);
    uint32_t top = views->screen_cameras - 1;
    while (top > 0 && !rect_reaches(rect_of(views->cameras[top].viewport), pixel, 0)) {
        top--;
    }
    return unapply(&views->cameras[top], pixel);
}

TnVec2 cameras_convert(TnInstance *self, TnVec2 point, uint32_t to_space) {
    const Views *views = &self->views;
    if (to_space == TN_SPACE_WORLD) {
        return screen_to_world(views, point);
    }
    return unapply(&views->spaces[TN_SPACE_SCREEN],
                   affine_apply(&views->cameras[0].to_pixels, point));
}

TnVec2 cameras_map_pointer(TnInstance *self, uint32_t conversion, TnVec2 point) {
    Views views;
    if (conversion == TN_PIXELS_TO_LOGICAL) {
        fit_screen(self, &views);
        return unapply(&views.spaces[TN_SPACE_SCREEN], point);
    }
    fit_screen_for_tick(self, &views);
    find_views(self, &views, AT_LAST_TICK);
    return screen_to_world(&views, point);
}
