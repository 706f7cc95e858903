/* Recording one frame's sprites and triangles. */
#include "draw_plugin.h"

/* The last frame stays until something new is drawn, so that it can be captured. */
void canvas_open(TnInstance *self) {
    Canvas *canvas = &self->canvas;
    if (!canvas->open) {
        canvas->open = true;
        canvas->sprites.count = 0;
        canvas->vertices.count = 0;
        canvas->runs.count = 0;
        materials_clear(&self->materials);
        targets_clear(&self->targets);
        text_begin_frame(self);
    }
}

static bool same_ink(const Ink *a, const Ink *b) {
    return a->image.id == b->image.id && a->depth == b->depth && a->style == b->style &&
           a->clip.x == b->clip.x && a->clip.y == b->clip.y && a->clip.width == b->clip.width &&
           a->clip.height == b->clip.height && a->camera == b->camera && a->material == b->material;
}

static bool add_to_run(Canvas *canvas, const Ink *ink, uint32_t kind, uint32_t first,
                       uint32_t count) {
    if (canvas->runs.count) {
        Run *last = &canvas->runs.items[canvas->runs.count - 1];
        if (last->kind == kind && !last->borrowed && same_ink(&last->ink, ink)) {
            last->count += count;
            return true;
        }
    }
    return ARRAY_PUSH(canvas->runs, (Run){*ink, kind, first, count, NULL});
}

TnRenderSprite *canvas_room(TnInstance *self, uint32_t count) {
    Canvas *canvas = &self->canvas;
    uint64_t end = (uint64_t)canvas->sprites.count + count;
    if (!allocated(self, ARRAY_RESERVE(canvas->sprites, end))) {
        return NULL;
    }
    return canvas->sprites.items + canvas->sprites.count;
}

TnRenderSprite *canvas_sprites(TnInstance *self, const Ink *ink, uint32_t count) {
    Canvas *canvas = &self->canvas;
    uint32_t first = canvas->sprites.count;
    if (!count || !allocated(self, ARRAY_RESERVE(canvas->sprites, (uint64_t)first + count) &&
                                       add_to_run(canvas, ink, TN_BATCH_SPRITES, first, count))) {
        return NULL;
    }
    canvas->sprites.count += count;
    return canvas->sprites.items + first;
}

/* A few are copied all the same, to share a batch with their neighbours. So are those that the grid
 * or a renderer that cannot multiply may change. */
void canvas_borrow_sprites(TnInstance *self, const Ink *ink, const TnRenderSprite *sprites,
                           uint32_t count) {
    enum { LEAST_BORROWED = 128 };
    if (count >= LEAST_BORROWED && !self->views.on_grid && !(ink->style & TN_STYLE_MULTIPLY)) {
        allocated(self,
                  ARRAY_PUSH(self->canvas.runs, (Run){*ink, TN_BATCH_SPRITES, 0, count, sprites}));
        return;
    }
    TnRenderSprite *out = canvas_sprites(self, ink, count);
    if (out) {
        memcpy(out, sprites, count * sizeof *out);
    }
}

TnRenderVertex *canvas_vertices(TnInstance *self, const Ink *ink, uint32_t count) {
    Canvas *canvas = &self->canvas;
    uint32_t first = canvas->vertices.count;
    if (!count || !allocated(self, ARRAY_RESERVE(canvas->vertices, (uint64_t)first + count) &&
                                       add_to_run(canvas, ink, TN_BATCH_TRIANGLES, first, count))) {
        return NULL;
    }
    canvas->vertices.count += count;
    return canvas->vertices.items + first;
}

static bool refuse_pen(TnInstance *self, const char *why) {
    if (first_warning(self, why, 0)) {
        tn_log(self->host, TN_LOG_WARNING, "%s, so it draws nothing", why);
    }
    return false;
}

/* A system that lacks its stage would flicker with the frame rate, and race on the canvas. */
bool canvas_may_draw(TnInstance *self) {
    if (self->main_thread == os_thread_id() && !self->in_tick) {
        return true;
    }
    if (!atomic_exchange(&self->warned_of_stage, true)) {
        tn_log(self->host, TN_LOG_ERROR,
               "a pen draws nothing in a tick or off the main thread; give its system "
               ".stage = TN_STAGE_RENDER");
    }
    return false;
}

bool brush_of_pen(TnInstance *self, const TnPen *pen, Brush *brush) {
    if (!canvas_may_draw(self)) {
        return false;
    }
    TnPen known;
    if (pen->size != sizeof known) {
        TnError error;
        if (TN_DESCRIPTOR_READ(&known, pen, "a TnPen", &error) != TN_OK) {
            return refuse_pen(self, error.message);
        }
        pen = &known;
    }
    if (pen->space >= SPACES) {
        return refuse_pen(self, "the space of a TnPen is not a TN_SPACE_ value");
    }
    if (pen->reserved || pen->reserved_2) {
        return refuse_pen(self, "the `reserved` member of a TnPen is not zero");
    }
    if (pen->value_count && !pen->values) {
        return refuse_pen(self, "a TnPen has a `value_count` and no `values`");
    }
    canvas_open(self);
    uint32_t space = pen->target.id ? SPACE_TARGET : pen->space;
    uint32_t style = pen->style & (TN_STYLE_NEAREST | TN_STYLE_ADDITIVE | TN_STYLE_MULTIPLY);
    *brush = (Brush){{depth_of(space, pen->layer, true), style, .clip = pen->clip},
                     affine_scaling(1, tn_vec2(0, 0))};
    if (space == TN_SPACE_WORLD) {
        brush->ink.camera = pen->camera;
    } else if (space == SPACE_TARGET) {
        brush->ink.camera = targets_add(self, pen->target);
        if (!brush->ink.camera) {
            return false;
        }
    }
    if (pen->shader.id) {
        Recipe recipe = {pen->shader, pen->values, pen->value_count,
                         .scale = space == SPACE_TARGET ? 1 : 0};
        brush->ink.material = materials_make(self, &recipe);
    }
    return true;
}

void canvas_free(Canvas *canvas) {
    ARRAY_FREE(canvas->sprites);
    ARRAY_FREE(canvas->vertices);
    ARRAY_FREE(canvas->runs);
}
