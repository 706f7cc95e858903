/* Putting the staged entities on the canvas, with those that move and the scenery merged in order.
 */
#include "draw_plugin.h"
#include "motion/parallax.h"

static void draw_figure(TnInstance *self, const StagedFigure *figure, uint32_t depth) {
    Brush brush = {{.depth = depth, .material = figure->material}, figure->place};
    if (figure->parallax) {
        SpriteLook look = self->moving.looks.items[figure->sprite];
        Ink ink = {depth, look.style, .image = look.image, .material = look.material};
        parallax_draw(self, ink, &self->moving.sprites.items[figure->sprite], figure->parallax);
        return;
    }
    if (figure->shape) {
        brush.ink.style = style_of(TN_FILTER_LINEAR, figure->shape->blend);
        shape_draw(self, &brush, figure->shape);
        return;
    }
    const TnText *text = figure->text;
    text_draw(self, &brush, tn_string_text(self->world, text->text),
              TN_TEXT_STYLE(.font_size = text->size, .font = text->font, .wrap = text->wrap,
                            .line_height = text->line_height, .align = text->align,
                            .vertical_align = text->vertical_align),
              color_or_white(text->color));
}

/* How far a shelf has been drawn. */
typedef struct Cursor {
    const SortItems *items;
    const Bundle *bundle;
    uint32_t next;
} Cursor;

static bool is_done(const Cursor *cursor) {
    return cursor->next == cursor->items->count;
}

static void draw_up_to(TnInstance *self, Cursor *cursor, uint32_t end) {
    while (cursor->next < end) {
        const Bundle *bundle = cursor->bundle;
        const SortItem *item = &cursor->items->items[cursor->next];
        /* On the canvas the lowest bit is what puts calls over entities. */
        uint32_t depth = item->words[0] & ~1U;
        uint32_t count = (end < bundle->end ? end : bundle->end) - cursor->next;
        if (bundle->sprites) {
            Ink ink = {depth, bundle->look.style, .image = bundle->look.image,
                       .material = bundle->look.material};
            canvas_borrow_sprites(self, &ink, bundle->sprites + (cursor->next - bundle->first),
                                  count);
        } else {
            draw_figure(self, &self->staged_figures.items[item->index & ~FIGURE], depth);
        }
        cursor->next += count;
        cursor->bundle += cursor->next == bundle->end;
    }
}

/* Where the items from `first` on stop coming before the other shelf's next. */
static uint32_t end_of_turn(const Cursor *cursor, uint32_t first, const Cursor *other) {
    return is_done(other) ? cursor->items->count
                          : sort_find(cursor->items, first, &other->items->items[other->next]);
}

void entities_draw(TnInstance *self) {
    staging_run(self);
    if (self->out_of_memory) {
        return;
    }
    Cursor moving = {&self->moving.sorter.items, self->moving.bundles.items, 0};
    Cursor scenery = {&self->scenery.shelf.sorter.items, self->scenery.shelf.bundles.items, 0};
    while (!is_done(&moving) || !is_done(&scenery)) {
        draw_up_to(self, &scenery, end_of_turn(&scenery, scenery.next, &moving));
        if (!is_done(&moving)) {
            /* The first does not come after the scenery's next, even if the two are equal. */
            draw_up_to(self, &moving, end_of_turn(&moving, moving.next + 1, &scenery));
        }
    }
}

void entities_free(TnInstance *self) {
    shelf_free(&self->moving);
    scenery_free(&self->scenery);
    ARRAY_FREE(self->staged_figures);
}
