/* How cells look: rows of text, and boxes with an icon, a countdown and a count. */
#include <math.h>

#include "brush.h"
#include "cells.h"
#include "os/number.h"

#define SMALL_TEXT 0.7F
#define LEAST_SMALL_SIZE 10.0F

static TnRect inside_of(const Brush *brush, TnRect rect) {
    const Look *look = look_of(brush->widget, LOOK_NORMAL);
    float margin = roundf(fminf(rect.width, rect.height) / 12);
    TnVec2 padding = look_has(look, HAS_PADDING) ? look->padding : tn_vec2(margin, margin);
    return rect_inset(rect, padding.x, padding.y);
}

/* Darkens the last `share` of a turn from 12 o'clock, as a fan that reaches into the corners. */
static void paint_sweep(const Brush *brush, TnRect rect, float share) {
    enum { EIGHTHS = 8 };
    static const TnVec2 edge[EIGHTHS + 1] = {{0, -1}, {1, -1}, {1, 0},   {1, 1}, {0, 1},
                                             {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}};
    float angle = (1 - share) * 2 * TN_PI;
    TnVec2 hand = {tn_sin(angle), -tn_cos(angle)}, centre = centre_of(rect);
    TnVec2 from = tn_vec2_scale(hand, 1 / fmaxf(fabsf(hand.x), fabsf(hand.y)));
    for (uint32_t i = (uint32_t)((1 - share) * EIGHTHS) + 1; i <= EIGHTHS; i++) {
        TnVec2 a = {centre.x + from.x * rect.width / 2, centre.y + from.y * rect.height / 2};
        TnVec2 b = {centre.x + edge[i].x * rect.width / 2, centre.y + edge[i].y * rect.height / 2};
        tn_draw_triangle(&brush->pen, centre, a, b, faded(BLACK, 0.6F));
        from = edge[i];
    }
}

/* With a shadow, so that it can be read over any icon. */
static void write_over(const Brush *brush, const char *text, TnRect rect, uint32_t align) {
    Brush shadow = *brush;
    float drop = ceilf(brush->style.font_size / 16);
    shadow.style.color = faded(BLACK, 0.9F);
    write_in(&shadow, text, (TnRect){rect.x + drop, rect.y + drop, rect.width, rect.height}, align);
    write_in(brush, text, rect, align);
}

/* A small font is left as it is, since it is most likely made of pixels. */
static Brush with_small_text(const Brush *brush) {
    Brush small = *brush;
    bool has_own_size = look_has(look_of(brush->widget, LOOK_NORMAL), HAS_FONT_SIZE);
    bool is_pixel_art = brush->style.theme && brush->style.theme->nearest;
    if (!has_own_size && !is_pixel_art && brush->em > LEAST_SMALL_SIZE) {
        small.style.font_size = fmaxf(roundf(SMALL_TEXT * brush->em), LEAST_SMALL_SIZE);
    }
    small.style.markup = false;
    return small;
}

static void format_seconds(double seconds, char text[32]) {
    if (seconds < 0.95) {
        os_format(text, 32, "%.1f", fmax(seconds, 0.1));
    } else if (seconds <= 99) {
        os_format(text, 32, "%.0f", ceil(seconds));
    } else {
        os_format(text, 32, "%.0fm", fmin(ceil(seconds / 60), 999));
    }
}

static void paint_figures(const Brush *brush, const Cell *cell, TnRect inside) {
    Brush small = with_small_text(brush);
    float height = small.style.font_size;
    TnRect top = {inside.x, inside.y, inside.width, height};
    TnRect bottom = {inside.x, inside.y + inside.height - height, inside.width, height};
    char text[32];
    Brush note = small;
    /* In a small cell, the key's name would run into the countdown. */
    bool gives_way = cell->seconds > 0 && inside.height < 2 * height + brush->em / 2;
    if (*cell->note && !gives_way && brush_clip(&note, rect_inset(inside, -1, -height))) {
        write_over(&note, cell->note, top, ALIGN_LEFT);
    }
    if (cell->count) {
        snprintf(text, sizeof text, "%u", cell->count);
        write_over(&small, text, bottom, ALIGN_RIGHT);
    }
    if (cell->seconds > 0) {
        format_seconds(cell->seconds, text);
        if (brush->widget->kind == TN_UI_EFFECT_ICONS) {
            write_over(&small, text, top, ALIGN_LEFT);
        } else {
            write_over(brush, text, inside, ALIGN_CENTER);
        }
    }
}

/* What has no image shows as much of its title as fits. */
static void paint_item(const Brush *brush, const Cell *cell, TnRect inside) {
    const Icon *icon = theme_icon(brush->style.theme, cell->name);
    Picture picture = icon ? icon->picture : (Picture){.image = cell->image, .tint = WHITE};
    if (picture.image.id) {
        paint_picture(brush, picture, inside);
        return;
    }
    Brush small = with_small_text(brush);
    const char *title =
        translate_for(brush->self, brush->widget, icon && icon->title ? icon->title : cell->name);
    bool fits = measure_text(brush->self, &small.style, title, 0).x <= inside.width;
    if (brush_clip(&small, inside)) {
        write_in(&small, title, inside, fits ? ALIGN_CENTER : ALIGN_LEFT);
    }
}

static void paint_box(Brush *brush, Spot spot, const Cell *cell, TnRect rect) {
    TnInstance *self = brush->self;
    TnRect inside = inside_of(brush, rect);
    Brush item = *brush;
    item.is_faded |= cell->is_dimmed || same_spot(spot, self->carry.from);
    if (*cell->name) {
        paint_item(&item, cell, inside);
    } else if (spot.widget->icon) {
        Picture hint = picture_named(brush, spot.widget->icon);
        hint.tint = faded(hint.tint, 0.25F);
        paint_picture(brush, hint, inside);
    }
    write_in(brush, builder_text(&self->row_text), rect, ALIGN_CENTER);
    if (cell->covered > 0) {
        paint_sweep(brush, inside, cell->covered);
    }
    paint_figures(brush, cell, inside);
}

static void paint_cross(const Brush *brush, TnRect rect) {
    TnVec2 at = centre_of(rect);
    float reach = 0.25F * brush->em;
    TnColor color = as_enabled(brush, faded(brush->style.color, 0.7F));
    for (int side = -1; side <= 1; side += 2) {
        float rise = reach * (float)side;
        tn_draw_line(&brush->pen, tn_vec2(at.x - reach, at.y - rise),
                     tn_vec2(at.x + reach, at.y + rise), reach / 2.5F, color);
    }
}

static void paint_row(Brush *brush, Spot spot, const Cell *cell, TnRect rect) {
    TnInstance *self = brush->self;
    const Icon *icon = theme_icon(brush->style.theme, cell->name);
    float inset = control_inset(spot.widget);
    TnRect text = rect_inset(rect, inset, 0);
    brush->is_faded |= cell->is_dimmed;
    if (cell->can_be_deleted) {
        paint_cross(brush, cell_delete_rect(spot.widget, spot.cell));
        text.width -= rect.height - inset;
    }
    if (icon && icon->picture.image.id) {
        TnRect square = {rect.x, rect.y, rect.height, rect.height};
        paint_picture(brush, icon->picture, rect_inset(square, rect.height / 8, rect.height / 8));
        text =
            (TnRect){rect.x + rect.height, rect.y, rect.width - rect.height - inset, rect.height};
    }
    Brush note = *brush;
    note.style.markup = false;
    note.style.color = cell->is_lit ? brush->style.accent : faded(brush->style.color, 0.7F);
    brush->style.markup = true;
    if (brush_clip(brush, text)) {
        write_in(brush, builder_text(&self->row_text), text, ALIGN_LEFT);
    }
    if (*cell->note) {
        /* A long note gives way to the label, and loses its end. */
        float label = measure_text(self, &brush->style, builder_text(&self->row_text), 0).x;
        text.x += label + brush->em / 2;
        text.width -= label + brush->em / 2;
        bool fits = measure_text(self, &note.style, cell->note, 0).x <= text.width;
        if (brush_clip(&note, text)) {
            write_in(&note, cell->note, text, fits ? ALIGN_RIGHT : ALIGN_LEFT);
        }
    }
}

static void paint_cell(Brush brush, Spot spot) {
    TnInstance *self = brush.self;
    TnRect rect = cell_rect(spot.widget, spot.cell);
    uint32_t state = state_of(self, spot);
    /* This comes first, as it describes the cell too. */
    bool refuses = self->carry.from.widget && spot.widget->kind == TN_UI_SLOTS &&
                   !same_spot(spot, self->carry.from) && !carry_fits(self, spot);
    Cell cell;
    cell_describe(self, spot, &cell);
    if (state == LOOK_NORMAL && (refuses || cell.is_lit)) {
        state = refuses ? LOOK_DISABLED : LOOK_PRESSED;
    }
    const Look *look = brush_enter_state(&brush, state);
    bool is_lit = state != LOOK_NORMAL && state != LOOK_DISABLED;
    paint_surface(&brush, look, rect, is_lit ? 1 : 0, false);
    if (has_rows(spot.widget)) {
        paint_row(&brush, spot, &cell, rect);
    } else {
        paint_box(&brush, spot, &cell, rect);
    }
}

void paint_cells(const Brush *brush, Widget *widget) {
    Brush clipped = *brush;
    uint32_t first, end;
    if (overflows(widget) && !brush_clip(&clipped, widget->scroll.view)) {
        return;
    }
    cells_in_view(widget, &first, &end);
    for (uint32_t i = first; i < end; i++) {
        paint_cell(clipped, (Spot){widget, i});
    }
}

/* It hangs from the pointer, or floats a little above the focus. */
void paint_carried(TnInstance *self) {
    Spot from = self->carry.from;
    if (!from.widget) {
        return;
    }
    Brush brush = brush_for(self, from.widget);
    TnRect rect = cell_rect(from.widget, from.cell);
    TnVec2 centre = self->pointer;
    if (!self->carry.by_pointer) {
        centre = centre_of(self->focused ? spot_rect(focused_spot(self)) : rect);
        centre = tn_vec2(centre.x + rect.width / 4, centre.y - rect.height / 4);
    }
    rect.x = roundf(centre.x - rect.width / 2);
    rect.y = roundf(centre.y - rect.height / 2);
    Cell cell;
    cell_describe(self, from, &cell);
    paint_item(&brush, &cell, inside_of(&brush, rect));
}
