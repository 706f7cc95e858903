/* The first pass of the layout: each widget says how large it wants to be. Sizes are in ems, so a
 * control grows with its font. */
#include <math.h>

#include "cells.h"

#define CONTROL_HEIGHT 2.2F
#define CONTROL_INSET 0.8F
#define TOGGLE_WIDTH 2.2F
#define SLIDER_WIDTH 9.0F
#define BUTTON_WIDTH 6.0F
#define BAR_WIDTH 10.0F
#define FIELD_WIDTH 12.0F
#define LEAST_SCROLLED_HEIGHT 2.2F

TnTextStyle text_style_of(const Style *style, float wrap) {
    return (TnTextStyle){.size = sizeof(TnTextStyle),
                         .font_size = style->font_size,
                         .font = style->font,
                         .wrap = wrap,
                         .vertical_align = TN_ALIGN_MIDDLE};
}

TnVec2 measure_text(TnInstance *self, const Style *style, const char *text, float wrap) {
    if (style->markup && strchr(text, '[')) {
        return markup_lay_out(self, style, text, wrap);
    }
    TnTextStyle plain = text_style_of(style, wrap);
    return tn_draw_measure(self->draw, text, &plain);
}

float control_inset(const Widget *widget) {
    const Look *look = look_of(widget, LOOK_NORMAL);
    return look_has(look, HAS_PADDING) ? look->padding.x : CONTROL_INSET * widget->style.font_size;
}

float control_height(const Widget *widget, float text_height) {
    const Look *look = look_of(widget, LOOK_NORMAL);
    float em = widget->style.font_size;
    return look_has(look, HAS_PADDING) ? fmaxf(text_height, em) + 2 * look->padding.y
                                       : fmaxf(CONTROL_HEIGHT * em, text_height + em / 2);
}

/* The part of a toggle, a slider or a choice that is not its label. */
TnRect control_body(const Widget *widget) {
    float inset = control_inset(widget);
    TnRect rect = widget->rect;
    float room = fmaxf(rect.width - 2 * inset, 1), width = widget->body_width;
    width = widget->text.chars.count || widget->kind == TN_UI_TOGGLE ? fminf(width, room) : room;
    return (TnRect){rect.x + rect.width - inset - width, rect.y, width, rect.height};
}

/* Where the knob's centre travels. */
TnRect slider_track(const Widget *widget) {
    const Look *look = theme_look(widget->style.theme, PART_TRACK, LOOK_NORMAL);
    float em = widget->style.font_size;
    float half = look_has(look, HAS_SIZE) ? look->size.y / 2 : 0.15F * em;
    TnRect body = control_body(widget);
    return (TnRect){body.x + em / 2, body.y + body.height / 2 - half, fmaxf(body.width - em, 1),
                    2 * half};
}

static float body_width(TnInstance *self, const Widget *widget) {
    float em = widget->style.font_size;
    float width = (widget->kind == TN_UI_TOGGLE ? TOGGLE_WIDTH : SLIDER_WIDTH) * em;
    for (uint32_t i = 0; i < tn_yaml_count(self->host, widget->options); i++) {
        float option = measure_text(self, &widget->style, option_text(self, widget, i), 0).x;
        width = fmaxf(width, option + 3 * em);
    }
    return width;
}

static TnVec2 measure_image(TnInstance *self, const Widget *widget) {
    const TnImage *image = widget->image.id ? tn_image_get(self->assets, widget->image) : NULL;
    if (!image) {
        return tn_vec2(0, 0);
    }
    TnVec2 size = {(float)image->width, (float)image->height}, given = widget->extent;
    if (given.x > 0) {
        return tn_vec2_scale(size, given.x / size.x);
    }
    return tn_vec2_scale(size, given.y > 0 ? given.y / size.y : 1);
}

/* An icon takes a square at the left, and a button with no text is only that square. */
static TnVec2 measure_button(const Widget *widget, TnVec2 text, float height) {
    float inset = control_inset(widget);
    float side = widget->extent.y > 0 ? widget->extent.y : height;
    if (widget->icon && !widget->text.chars.count) {
        return tn_vec2(side, side);
    }
    float width = text.x + (widget->icon ? side + inset : 2 * inset);
    bool has_size = look_has(look_of(widget, LOOK_NORMAL), HAS_SIZE);
    return tn_vec2(has_size ? width : fmaxf(BUTTON_WIDTH * widget->style.font_size, width), height);
}

static TnVec2 measure_leaf(TnInstance *self, Widget *widget) {
    float em = widget->style.font_size;
    TnVec2 text = {0, 0};
    const char *pattern = translate_for(self, widget, builder_text(&widget->text));
    widget->shows_a_value = strchr(pattern, '{') != NULL;
    if (widget->text.chars.count) {
        float wrap = widget->kind == TN_UI_LABEL ? widget->extent.x : 0;
        text = measure_text(self, &widget->style, shown_text(self, widget), wrap);
    }
    /* Themed controls are of one height, whether or not they have a text. */
    bool is_padded = look_has(look_of(widget, LOOK_NORMAL), HAS_PADDING);
    float line = is_padded && text.y == 0 ? line_height_of(self, &widget->style) : text.y;
    float height = control_height(widget, line), insets = 2 * control_inset(widget);
    switch (widget->kind) {
    case TN_UI_LABEL:
        return text;
    case TN_UI_IMAGE:
        return measure_image(self, widget);
    case TN_UI_BAR:
        return tn_vec2(fmaxf(BAR_WIDTH * em, text.x + em), fmaxf(0.8F * em, text.y * 1.25F));
    case TN_UI_BUTTON:
        return measure_button(widget, text, height);
    case TN_UI_TEXT_FIELD:
        return tn_vec2(FIELD_WIDTH * em, height);
    default:
        widget->body_width = body_width(self, widget);
        return tn_vec2(text.x + (text.x > 0 ? em : 0) + widget->body_width + insets, height);
    }
}

bool takes_room(const Widget *widget) {
    return widget->shown && widget->kind != TN_UI_SHORTCUT;
}

/* Every cell of a grid is as large as its largest child. */
TnVec2 grid_cell_size(const Widget *grid, uint32_t *row_count) {
    TnVec2 most = {0, 0};
    uint32_t count = 0;
    ARRAY_EACH(child, grid->children) {
        if (takes_room(*child)) {
            most = tn_vec2(fmaxf(most.x, (*child)->wanted.x), fmaxf(most.y, (*child)->wanted.y));
            count++;
        }
    }
    INVARIANT(grid->columns > 0);
    *row_count = (count + grid->columns - 1) / grid->columns;
    return most;
}

static TnVec2 measure_grid(const Widget *grid) {
    uint32_t rows;
    TnVec2 cell = grid_cell_size(grid, &rows);
    return tn_vec2((cell.x + grid->gap) * (float)grid->columns - grid->gap,
                   fmaxf((cell.y + grid->gap) * (float)rows - grid->gap, 0));
}

TnVec2 measure_children(const Widget *widget) {
    TnVec2 sum = {-widget->gap, -widget->gap}, most = {0, 0};
    for (uint32_t i = 0; i < widget->children.count; i++) {
        const Widget *child = widget->children.items[i];
        if (takes_room(child)) {
            sum.x += child->wanted.x + widget->gap;
            sum.y += child->wanted.y + widget->gap;
            most = tn_vec2(fmaxf(most.x, child->wanted.x), fmaxf(most.y, child->wanted.y));
        }
    }
    if (widget->kind == TN_UI_GRID) {
        most = measure_grid(widget);
    } else if (widget->kind == TN_UI_ROW) {
        most.x = fmaxf(sum.x, 0);
    } else if (widget->kind != TN_UI_GROUP) {
        most.y = fmaxf(sum.y, 0);
    }
    return tn_vec2(most.x + 2 * widget->padding.x, most.y + 2 * widget->padding.y);
}

/* What scrolls can be made shorter when the screen is, and so can the containers around it. */
static float slack_of(const Widget *widget) {
    if (widget->extent.y > 0 || (widget->kind == TN_UI_GRID && !widget->scroll.is_allowed)) {
        return 0;
    }
    float inside = widget->wanted.y - 2 * widget->padding.y;
    if (widget->scroll.is_allowed) {
        return floorf(fmaxf(inside - LEAST_SCROLLED_HEIGHT * widget->style.font_size, 0));
    }
    float sum = 0, tallest = 0;
    ARRAY_EACH(child, widget->children) {
        if (takes_room(*child)) {
            sum += (*child)->slack;
            tallest = fmaxf(tallest, (*child)->wanted.y - (*child)->slack);
        }
    }
    bool is_stacked = widget->kind == TN_UI_COLUMN || widget->kind == TN_UI_PANEL;
    return is_stacked || sum == 0 ? sum : fmaxf(inside - tallest, 0);
}

static TnVec2 measure_content(TnInstance *self, Widget *widget) {
    if (has_cells(widget)) {
        return cells_measure(self, widget);
    }
    TnVec2 fit = is_container(widget) ? measure_children(widget) : measure_leaf(self, widget);
    fit.x += widget->scroll.is_allowed ? scrollbar_width(widget) : 0;
    const Look *look = look_of(widget, LOOK_NORMAL);
    bool is_square = widget->icon && !widget->text.chars.count;
    if (look_has(look, HAS_SIZE) && !is_square) {
        fit = tn_vec2(fmaxf(fit.x, look->size.x), fmaxf(fit.y, look->size.y));
    }
    return fit;
}

static bool belongs_to(const Widget *widget, TnName state) {
    for (uint32_t i = 0; i < MAX_LISTED && widget->states[i].id; i++) {
        if (widget->states[i].id == state.id) {
            return true;
        }
    }
    return !widget->states[0].id;
}

void measure(TnInstance *self, Widget *widget) {
    const Widget *parent = widget->parent;
    widget->shown = (!parent || parent->shown) && !(widget->flags & TN_WIDGET_HIDDEN) &&
                    belongs_to(widget, self->laid_out_state);
    widget->enabled = (!parent || parent->enabled) && !(widget->flags & TN_WIDGET_DISABLED);
    widget->holds_controls = false;
    ARRAY_EACH(each, widget->children) {
        Widget *child = *each;
        measure(self, child);
        widget->holds_controls |= child->shown && (is_control(child) || child->holds_controls);
    }
    if (!takes_room(widget)) {
        widget->glow = 0;
        return;
    }
    TnVec2 fit = measure_content(self, widget);
    widget->wanted.x = ceilf(widget->extent.x > 0 ? widget->extent.x : fit.x);
    widget->wanted.y = ceilf(widget->extent.y > 0 ? widget->extent.y : fit.y);
    widget->slack = slack_of(widget);
}
