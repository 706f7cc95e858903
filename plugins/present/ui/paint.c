/* How widgets look. Each part that the theme does not give is drawn as it is built in. */
#include <math.h>

#include "brush.h"

#define GLOW_SECONDS 0.08F

static void paint_panel(const Brush *brush) {
    const Widget *panel = brush->widget;
    TnRect rect = panel->rect;
    float radius = panel->anchor == TN_ANCHOR_FILL ? 0 : 12;
    const Look *look = look_of(panel, LOOK_NORMAL);
    if (look && !(panel->own_style & OWN_BACKGROUND)) {
        paint_look(brush, look, rect, panel->background, radius);
        return;
    }
    radius = look && look_has(look, HAS_RADIUS) ? look->radius : radius;
    float opacity = (float)panel->background.a / 255;
    TnRect shadow = {rect.x - 3, rect.y + 1, rect.width + 6, rect.height + 7};
    box(brush, shadow, radius + 3, 0, faded(BLACK, 0.22F * opacity));
    box(brush, rect, radius, 0, panel->background);
    box(brush, rect, radius, 1, faded(WHITE, 0.1F * opacity));
}

/* An image is tinted by the accent, so that one grey picture serves bars of every colour. */
static void paint_fill(const Brush *brush, TnRect rect, float radius) {
    const Look *themed = theme_look(brush->style.theme, PART_FILL, LOOK_NORMAL);
    if (!themed) {
        box(brush, rect, radius, 0, brush->style.accent);
        return;
    }
    Look look = *themed;
    bool has_own_accent = brush->widget->own_style & OWN_ACCENT;
    if (has_own_accent || !look_has(themed, HAS_TINT)) {
        look.picture.tint = brush->style.accent;
    }
    look.background = has_own_accent ? brush->style.accent : look.background;
    paint_look(brush, &look, rect, brush->style.accent, radius);
}

static void paint_bar(const Brush *brush) {
    const Widget *bar = brush->widget;
    const Look *look = look_of(bar, LOOK_NORMAL);
    TnVec2 padding = look_has(look, HAS_PADDING) ? look->padding : tn_vec2(2, 2);
    float radius = look_has(look, HAS_RADIUS) ? look->radius : 0.3F * brush->em;
    TnRect rect = bar->rect, filled = rect_inset(rect, padding.x, padding.y);
    filled.width *= (float)value_fraction(bar);
    if (look && !(bar->own_style & OWN_BACKGROUND)) {
        paint_look(brush, look, rect, bar->background, radius);
    } else {
        box(brush, rect, radius, 0, bar->background);
        box(brush, rect, radius, 1, faded(WHITE, 0.12F));
    }
    bool is_square = look_has(look, HAS_IMAGE) && !look_has(look, HAS_RADIUS);
    paint_fill(brush, filled, is_square ? 0 : fmaxf(radius - 2, 0));
    write_in(brush, shown_text(brush->self, bar), rect, ALIGN_CENTER);
}

static void paint_track(const Brush *brush, TnRect rect) {
    if (!paint_part(brush, PART_TRACK, rect, faded(BLACK, 0.45F))) {
        box(brush, rect, rect.height / 2, 0, faded(BLACK, 0.45F));
    }
}

static void paint_knob(const Brush *brush, TnVec2 centre, float radius, TnColor color) {
    const Look *look = theme_look(brush->style.theme, PART_KNOB, LOOK_NORMAL);
    if (!look) {
        tn_draw_circle(&brush->pen, centre, radius, as_enabled(brush, color));
        return;
    }
    TnVec2 size = look_has(look, HAS_SIZE) ? look->size : tn_vec2(2 * radius, 2 * radius);
    TnRect rect = {roundf(centre.x - size.x / 2), roundf(centre.y - size.y / 2), roundf(size.x),
                   roundf(size.y)};
    paint_look(brush, look, rect, color, radius);
}

static void paint_toggle(const Brush *brush, TnRect body) {
    bool on = brush->widget->value != 0;
    float height = 1.2F * brush->em, y = centre_of(body).y;
    TnRect pill = {body.x, y - height / 2, body.width, height};
    TnVec2 knob = {on ? body.x + body.width - height / 2 : body.x + height / 2, y};
    if (on) {
        paint_fill(brush, pill, height / 2);
    } else {
        paint_track(brush, pill);
    }
    paint_knob(brush, knob, 0.38F * height, faded(WHITE, on ? 1 : 0.6F));
}

static void paint_slider(const Brush *brush) {
    TnRect track = slider_track(brush->widget), filled = track;
    filled.width *= (float)value_fraction(brush->widget);
    paint_track(brush, track);
    paint_fill(brush, filled, track.height / 2);
    paint_knob(brush, tn_vec2(filled.x + filled.width, centre_of(track).y), 0.45F * brush->em,
               WHITE);
}

static void paint_chevron(const Brush *brush, TnVec2 tip, float towards) {
    float size = 0.3F * brush->em;
    TnColor color = as_enabled(brush, mix(brush->style.accent, WHITE, 0.35F));
    tn_draw_line(&brush->pen, tip, tn_vec2(tip.x - towards * size, tip.y - size), size / 3, color);
    tn_draw_line(&brush->pen, tip, tn_vec2(tip.x - towards * size, tip.y + size), size / 3, color);
}

static void paint_choice(const Brush *brush, TnRect body) {
    const Widget *choice = brush->widget;
    float y = centre_of(body).y, inset = 0.3F * brush->em;
    paint_chevron(brush, tn_vec2(body.x + inset, y), -1);
    paint_chevron(brush, tn_vec2(body.x + body.width - inset, y), 1);
    write_in(brush, option_text(brush->self, choice, chosen_option(brush->self, choice)), body,
             ALIGN_CENTER);
}

static void paint_button(const Brush *brush, TnRect rect) {
    const Widget *button = brush->widget;
    if (button->icon) {
        const Look *look = look_of(button, LOOK_NORMAL);
        float margin = look_has(look, HAS_PADDING) ? look->padding.y : 0.3F * brush->em;
        TnRect square = rect;
        square.width = button->text.chars.count ? rect.height : rect.width;
        paint_picture(brush, picture_named(brush, button->icon),
                      rect_inset(square, margin, margin));
        rect.x += square.width;
        rect.width -= square.width + control_inset(button);
    }
    write_in(brush, shown_text(brush->self, button), rect, ALIGN_CENTER);
}

static float caret_offset(const Brush *brush) {
    TnInstance *self = brush->self;
    text_set(&self->scratch, "");
    builder_add_bytes(&self->scratch, builder_text(&brush->widget->words), self->typing.caret);
    return measure_text(self, &brush->style, builder_text(&self->scratch), 0).x;
}

/* What was typed is never markup. A text that is too long moves left to keep the caret in view. */
static void paint_text_field(Brush *brush, TnRect rect) {
    const Widget *field = brush->widget;
    float thickness = ceilf(brush->em / 16);
    rect = rect_inset(rect, control_inset(field), 0);
    if (!brush_clip(brush, rect_inset(rect, -thickness, 0))) {
        return;
    }
    if (!field->words.chars.count) {
        Brush hint = *brush;
        hint.style.color = faded(hint.style.color, 0.45F);
        write_in(&hint, shown_text(brush->self, field), rect, ALIGN_LEFT);
    }
    brush->style.markup = false;
    if (field == brush->self->typing.field) {
        float caret = caret_offset(brush);
        rect.x -= ceilf(fmaxf(caret - rect.width, 0));
        TnRect line = {floorf(rect.x + caret), roundf(centre_of(rect).y - 0.6F * brush->em),
                       thickness, roundf(1.2F * brush->em)};
        box(brush, line, 0, 0, brush->style.color);
    }
    write_in(brush, builder_text(&field->words), rect, ALIGN_LEFT);
}

/* A state whose padding differs from the normal one moves the content, as a press may. */
static TnRect content_rect(const Widget *control, const Look *look) {
    const Look *normal = look_of(control, LOOK_NORMAL);
    TnRect rect = control->rect;
    if (look_has(look, HAS_PADDING) && look_has(normal, HAS_PADDING)) {
        rect.x += look->padding.x - normal->padding.x;
        rect.y += look->padding.y - normal->padding.y;
    }
    return rect;
}

static void paint_control(Brush brush, Widget *control, float seconds) {
    uint32_t state = state_of(brush.self, (Spot){control, NO_CELL});
    const Look *look = brush_enter_state(&brush, state);
    bool is_lit = state != LOOK_NORMAL && state != LOOK_DISABLED;
    control->glow = tn_clamp(control->glow + (is_lit ? seconds : -seconds) / GLOW_SECONDS, 0, 1);
    paint_surface(&brush, look, control->rect, control->glow, state == LOOK_PRESSED);
    TnRect rect = content_rect(control, look), body = control_body(control);
    if (control->kind == TN_UI_BUTTON) {
        paint_button(&brush, rect);
        return;
    }
    if (control->kind == TN_UI_TEXT_FIELD) {
        paint_text_field(&brush, rect);
        return;
    }
    rect.x += control->rect.x + rect.width - body.x - body.width;
    write_in(&brush, shown_text(brush.self, control), rect, ALIGN_LEFT);
    if (control->kind == TN_UI_TOGGLE) {
        paint_toggle(&brush, body);
    } else if (control->kind == TN_UI_SLIDER) {
        paint_slider(&brush);
    } else {
        paint_choice(&brush, body);
    }
}

static void paint_scrollbar(const Brush *brush) {
    const Widget *widget = brush->widget;
    bool is_in_use = brush->self->focused == widget ||
                     (brush->self->scrolled == widget && brush->self->gesture >= GESTURE_SCROLL);
    TnColor color = is_in_use ? brush->style.accent : faded(brush->style.color, 0.45F);
    TnRect thumb = scrollbar_thumb(widget);
    paint_track(brush, scrollbar_track(widget));
    if (!paint_part(brush, PART_SCROLLBAR, thumb, color)) {
        box(brush, thumb, thumb.width / 2, 0, color);
    }
}

static void paint_alone(const Brush *brush, Widget *widget, float seconds) {
    if (has_cells(widget)) {
        paint_cells(brush, widget);
    } else if (is_control(widget)) {
        paint_control(*brush, widget, seconds);
    } else if (widget->kind == TN_UI_PANEL) {
        paint_panel(brush);
    } else if (widget->kind == TN_UI_BAR) {
        paint_bar(brush);
    } else {
        box(brush, widget->rect, 0, 0, widget->background);
    }
    if (widget->kind == TN_UI_LABEL) {
        write_wrapped(brush, shown_text(brush->self, widget), widget->rect, widget->align,
                      widget->extent.x);
    } else if (widget->kind == TN_UI_IMAGE && widget->image.id) {
        TnPen pen = brush->pen;
        pen.style |= widget->style.theme && widget->style.theme->nearest ? TN_STYLE_NEAREST : 0U;
        tn_draw_image(&pen, widget->image, widget->rect, as_enabled(brush, WHITE));
    }
    if (overflows(widget)) {
        paint_scrollbar(brush);
    }
}

static bool is_scrolled_away(const Widget *widget) {
    TnRect rect = widget->rect, clip = widget->clip;
    return rect.y >= clip.y + clip.height || rect.y + rect.height <= clip.y;
}

void paint(TnInstance *self, Widget *widget, float seconds) {
    Brush brush = brush_for(self, widget);
    if (!takes_room(widget) ||
        (widget->is_clipped && (is_scrolled_away(widget) || !brush_clip(&brush, widget->clip)))) {
        return;
    }
    paint_alone(&brush, widget, seconds);
    ARRAY_EACH(child, widget->children) {
        paint(self, *child, seconds);
    }
}
