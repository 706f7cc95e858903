/* The tooltip of what the pointer rests on, or of the focus while keys are in use. */
#include <math.h>

#include "brush.h"
#include "cells.h"

#define USUAL_DELAY 0.4
#define USUAL_WIDTH 16.0F
#define USUAL_TEXT 0.8F

static Spot pointed_at(TnInstance *self) {
    bool is_dragging = self->carry.from.widget || self->gesture > GESTURE_PRESS;
    if (is_dragging || self->typing.field) {
        return (Spot){0};
    }
    if (self->by_keys || !self->has_pointer) {
        return self->by_keys ? focused_spot(self) : (Spot){0};
    }
    Widget *under = widget_at(&self->screen, self->pointer, true);
    return (Spot){under, under && has_cells(under) ? cell_at(under, self->pointer) : NO_CELL};
}

static void write_icon(TnInstance *self, const Widget *widget, const Icon *icon) {
    TextBuilder *text = &self->tooltip.text;
    if (icon->title) {
        builder_add(text, "[color=accent]");
        text_add_literal(text, translate_for(self, widget, icon->title));
        builder_add(text, "[/color]%s", icon->tooltip ? "\n" : "");
    }
    builder_add(text, "%s", translate_for(self, widget, tn_yaml_text(self->host, icon->tooltip)));
}

/* An item's own comes first, then the widget's, its icon's, and that of a container around it. */
static void write_tooltip(TnInstance *self, Spot spot) {
    TextBuilder *text = &self->tooltip.text;
    const Widget *widget = spot.widget;
    Cell cell = {.name = ""};
    if (spot.cell != NO_CELL) {
        cell_describe(self, spot, &cell);
    } else if (widget->kind == TN_UI_BUTTON && widget->icon && !widget->tooltip) {
        cell.name = widget->icon;
    }
    const Icon *icon = theme_icon(widget->style.theme, cell.name);
    if (icon && (icon->tooltip || (icon->title && !has_rows(widget)))) {
        write_icon(self, widget, icon);
        return;
    }
    while (widget && !widget->tooltip) {
        widget = widget->parent;
    }
    if (widget) {
        builder_add(text, "%s", translate_for(self, widget, widget->tooltip));
    } else if (spot.cell != NO_CELL && !has_rows(spot.widget) && !cell.image.id) {
        text_add_literal(text, translate_for(self, spot.widget, cell.name));
    }
}

/* Once one shows, the next needs no wait, so that a row of items can be read quickly. */
void tooltip_follow(TnInstance *self, double seconds) {
    Tooltip *tooltip = &self->tooltip;
    Spot spot = pointed_at(self);
    bool has_moved = !same_spot(spot, tooltip->of);
    tooltip->waited = has_moved && !tooltip->shown ? 0 : tooltip->waited + seconds;
    tooltip->of = spot;
    tooltip->shown = false;
    if (!spot.widget || !text_set(&tooltip->text, "")) {
        return;
    }
    const Theme *theme = spot.widget->style.theme;
    double delay = theme && theme->tooltip_delay >= 0 ? theme->tooltip_delay : USUAL_DELAY;
    write_tooltip(self, spot);
    /* A block of YAML ends in a line feed, which would show as an empty line. */
    while (tooltip->text.chars.count && *ARRAY_LAST(tooltip->text.chars) == '\n') {
        tooltip->text.chars.items[--tooltip->text.chars.count] = '\0';
    }
    tooltip->shown = tooltip->text.chars.count && tooltip->waited >= delay;
}

/* The text is the theme's, and not that of the widget, which may be a large title. */
static Brush tooltip_brush(TnInstance *self, const Widget *widget) {
    Brush brush = brush_for(self, widget);
    const Theme *theme = widget->style.theme;
    const Look *look = theme_look(theme, PART_TOOLTIP, LOOK_NORMAL);
    if (theme) {
        brush.style = self->screen.style;
        brush.style.theme = theme;
        style_take_look(&brush.style, &theme->base);
    }
    if (!theme || !look_has(&theme->base, HAS_FONT_SIZE)) {
        float usual = USUAL_TEXT * self->screen.style.font_size;
        brush.style.font_size = fminf(widget->style.font_size, usual);
    }
    style_take_look(&brush.style, look);
    brush.style.markup = true;
    brush.em = brush.style.font_size;
    brush.is_faded = false;
    return brush;
}

/* Below what it explains, or else above. A finger would hide what is below. */
static TnRect placed_beside(const TnInstance *self, TnRect owner, TnVec2 size, float gap) {
    TnRect screen = self->screen.rect;
    float below = owner.y + owner.height + gap, above = owner.y - gap - size.y;
    bool goes_above = above >= 0 && (self->by_touch || below + size.y > screen.height);
    float x = fminf(centre_of(owner).x - size.x / 2, screen.width - size.x);
    float y = fminf(goes_above ? above : below, screen.height - size.y);
    return (TnRect){roundf(fmaxf(x, 0)), roundf(fmaxf(y, 0)), size.x, size.y};
}

void tooltip_paint(TnInstance *self) {
    Tooltip *tooltip = &self->tooltip;
    if (!tooltip->shown) {
        return;
    }
    Brush brush = tooltip_brush(self, tooltip->of.widget);
    const Theme *theme = brush.style.theme;
    const Look *look = theme_look(theme, PART_TOOLTIP, LOOK_NORMAL);
    const char *text = builder_text(&tooltip->text);
    TnVec2 usual = {roundf(0.6F * brush.em), roundf(0.4F * brush.em)};
    TnVec2 padding = look_has(look, HAS_PADDING) ? look->padding : usual;
    float wrap = theme && theme->tooltip_width > 0 ? theme->tooltip_width : USUAL_WIDTH * brush.em;
    wrap = fmaxf(fminf(wrap, self->screen.rect.width - 2 * padding.x), 1);
    TnVec2 size = measure_text(self, &brush.style, text, wrap);
    size = tn_vec2(ceilf(size.x + 2 * padding.x), ceilf(size.y + 2 * padding.y));
    tooltip->rect = placed_beside(self, spot_rect(tooltip->of), size, roundf(brush.em / 4));
    TnColor background = tn_color(0x0d1018f4);
    if (!paint_part(&brush, PART_TOOLTIP, tooltip->rect, background)) {
        box(&brush, tooltip->rect, 0.3F * brush.em, 0, background);
        box(&brush, tooltip->rect, 0.3F * brush.em, 1, faded(WHITE, 0.25F));
    }
    write_wrapped(&brush, text, rect_inset(tooltip->rect, padding.x, padding.y), ALIGN_LEFT, wrap);
}
