/* Putting the staged entities on the canvas, with those that move and the scenery merged in order.
 */
#include "draw_plugin.h"
#include "motion/parallax.h"

enum { MOST_AT_ONCE = 256 };

static void draw_figure(TnInstance *self, const StagedFigure *figure, uint32_t depth) {
    Brush brush = {{.depth = depth, .material = figure->material}, figure->place};
    if (figure->parallax) {
        const StagedSprite *staged = &self->moving.sprites.items[figure->sprite];
        Ink ink = {depth, staged->style, .image = staged->image, .material = staged->material};
        parallax_draw(self, ink, &staged->sprite, figure->parallax);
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

static bool look_alike(const StagedSprite *a, const StagedSprite *b) {
    return a->image.id == b->image.id && a->style == b->style && a->material == b->material;
}

/* On the canvas the lowest bit is what puts calls over entities. */
static uint32_t depth_of_item(const SortItem *item) {
    return item->words[0] & ~1U;
}

/* Draws the sprites from `item` on that share the first one's ink, and returns the item after them.
 * With `cull` it leaves out those that do not show. */
static inline const SortItem *draw_sprites(TnInstance *self, const StagedSprite *staged,
                                           const SortItem *item, const SortItem *end, bool cull) {
    const StagedSprite first = staged[item->index];
    uint32_t word = item->words[0];
    Ink ink = {depth_of_item(item), first.style, .image = first.image, .material = first.material};
    TnRect visible = self->moving.wanted[depth_space(word)];
    TnRenderSprite *out = canvas_room(self, MOST_AT_ONCE);
    if (!out) {
        return end;
    }
    end = end - item > MOST_AT_ONCE ? item + MOST_AT_ONCE : end;
    uint32_t count = 0;
    do {
        const TnRenderSprite *sprite = &staged[item->index].sprite;
        out[count] = *sprite;
        count += !cull || sprite_reaches(sprite, visible);
        item++;
    } while (item < end && item->words[0] == word && !(item->index & FIGURE) &&
             look_alike(&first, &staged[item->index]));
    canvas_sprites(self, &ink, count);
    return item;
}

static void draw_moving(TnInstance *self, const SortItem *item, const SortItem *end) {
    while (item < end) {
        if (item->index & FIGURE) {
            draw_figure(self, &self->staged_figures.items[item->index & ~FIGURE],
                        depth_of_item(item));
            item++;
        } else {
            item = draw_sprites(self, self->moving.sprites.items, item, end, false);
        }
    }
}

static void draw_scenery(TnInstance *self, const SortItem *item, const SortItem *end) {
    while (item < end) {
        item = draw_sprites(self, self->scenery.shelf.sprites.items, item, end, true);
    }
}

/* Where the items from `first` on stop coming before the item at `next` of the other list, if that
 * has one. */
static uint32_t end_of_turn(const SortItems *items, uint32_t first, const SortItems *other,
                            uint32_t next) {
    return next < other->count ? sort_find(items, first, &other->items[next]) : items->count;
}

void entities_draw(TnInstance *self) {
    staging_run(self);
    const SortItems *moving = &self->moving.sorter.items;
    const SortItems *scenery = &self->scenery.shelf.sorter.items;
    uint32_t next_moving = 0;
    uint32_t next_scenery = 0;
    while (next_moving < moving->count || next_scenery < scenery->count) {
        uint32_t end = end_of_turn(scenery, next_scenery, moving, next_moving);
        if (end > next_scenery) {
            draw_scenery(self, scenery->items + next_scenery, scenery->items + end);
            next_scenery = end;
        }
        if (next_moving < moving->count) {
            /* The first does not come after the scenery's next, even if the two are equal. */
            end = end_of_turn(moving, next_moving + 1, scenery, next_scenery);
            draw_moving(self, moving->items + next_moving, moving->items + end);
            next_moving = end;
        }
    }
}

void entities_free(TnInstance *self) {
    shelf_free(&self->moving);
    scenery_free(&self->scenery);
    ARRAY_FREE(self->staged_figures);
}
