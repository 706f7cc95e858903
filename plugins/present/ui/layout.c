/* The second pass of the layout: each container places its children. */
#include <math.h>

#include "cells.h"

static void place(Widget *widget, TnRect rect);

/* Gives up what height it can, to fit in `room`. */
static float height_within(const Widget *widget, float room) {
    return widget->wanted.y - fminf(widget->slack, fmaxf(widget->wanted.y - room, 0));
}

static void place_by_anchors(Widget *widget, TnRect inside) {
    ARRAY_EACH(each, widget->children) {
        Widget *child = *each;
        uint32_t column = child->anchor % 3, row = child->anchor / 3;
        float height = height_within(child, inside.height - fabsf(child->offset.y));
        TnRect rect = {inside.x + (inside.width - child->wanted.x) * (float)column / 2,
                       inside.y + (inside.height - height) * (float)row / 2, child->wanted.x,
                       height};
        place(child, child->anchor == TN_ANCHOR_FILL ? inside : rect);
    }
}

static TnRect transposed(TnRect rect) {
    return (TnRect){rect.y, rect.x, rect.height, rect.width};
}

/* A row is laid out as a column with x and y swapped. */
static TnVec2 as_in_column(const Widget *container, TnVec2 size) {
    return container->kind == TN_UI_ROW ? tn_vec2(size.y, size.x) : size;
}

/* `rect` spans the container across its line. */
static TnRect aligned_across(const Widget *container, const Widget *child, TnRect rect) {
    float width = container->kind == TN_UI_ROW ? height_within(child, rect.width) : child->wanted.x;
    uint32_t align = container->align;
    if (align == ALIGN_STRETCH) {
        bool keeps_size =
            child->kind == TN_UI_IMAGE || as_in_column(container, child->extent).x > 0;
        width = keeps_size ? width : rect.width;
        align = ALIGN_CENTER;
    }
    return (TnRect){rect.x + (rect.width - width) * (float)align / 2, rect.y, width, rect.height};
}

static void place_in_line(Widget *widget, TnRect inside) {
    bool is_row = widget->kind == TN_UI_ROW;
    inside = is_row ? transposed(inside) : inside;
    float content = as_in_column(widget, measure_children(widget)).y -
                    2 * as_in_column(widget, widget->padding).y;
    float spare = fmaxf(inside.height - content, 0), shares = 0, slack = 0, y = inside.y;
    ARRAY_EACH(child, widget->children) {
        shares += takes_room(*child) ? (*child)->grow : 0;
        slack += takes_room(*child) && !is_row ? (*child)->slack : 0;
    }
    float squeeze = slack > 0 ? tn_clamp((content - inside.height) / slack, 0, 1) : 0;
    ARRAY_EACH(each, widget->children) {
        Widget *child = *each;
        if (!takes_room(child)) {
            continue;
        }
        float length = as_in_column(widget, child->wanted).y - child->slack * squeeze;
        length += shares > 0 ? spare * child->grow / shares : 0;
        TnRect rect = aligned_across(widget, child, (TnRect){inside.x, y, inside.width, length});
        place(child, is_row ? transposed(rect) : rect);
        y += length + widget->gap;
    }
}

static void place_in_grid(Widget *grid, TnRect inside) {
    uint32_t rows, index = 0;
    TnVec2 cell = grid_cell_size(grid, &rows);
    cell.x = fmaxf(cell.x, (inside.width + grid->gap) / (float)grid->columns - grid->gap);
    ARRAY_EACH(each, grid->children) {
        Widget *child = *each;
        if (!takes_room(child)) {
            continue;
        }
        uint32_t column = index % grid->columns, row = index / grid->columns;
        TnRect rect = {inside.x + (cell.x + grid->gap) * (float)column,
                       inside.y + (cell.y + grid->gap) * (float)row, cell.x, cell.y};
        if (child->kind == TN_UI_IMAGE || child->extent.y > 0) {
            rect = rect_inset(rect, 0, (cell.y - child->wanted.y) / 2);
        }
        place(child, aligned_across(grid, child, rect));
        index++;
    }
}

static TnRect overlap(TnRect a, TnRect b) {
    float x = fmaxf(a.x, b.x), y = fmaxf(a.y, b.y);
    return (TnRect){x, y, fmaxf(fminf(a.x + a.width, b.x + b.width) - x, 0),
                    fmaxf(fminf(a.y + a.height, b.y + b.height) - y, 0)};
}

static void inherit_clip(Widget *widget) {
    const Widget *parent = widget->parent;
    widget->is_clipped = parent && (parent->is_clipped || overflows(parent));
    if (!widget->is_clipped) {
        return;
    }
    widget->clip = overflows(parent) ? parent->scroll.view : parent->clip;
    widget->clip = parent->is_clipped ? overlap(widget->clip, parent->clip) : widget->clip;
}

/* Returns where the children go, which reaches beyond the view if they overflow it. */
static TnRect scrolled(Widget *widget, TnRect inside) {
    float content = measure_children(widget).y - 2 * widget->padding.y;
    scroll_set_view(widget, inside, content);
    TnRect view = widget->scroll.view;
    return (TnRect){view.x, view.y - (float)widget->scroll.offset, view.width,
                    fmaxf(view.height, content)};
}

/* Edges land on whole units, so that they and the text stay sharp. */
static void place(Widget *widget, TnRect rect) {
    if (!takes_room(widget)) {
        return;
    }
    float x = rect.x + widget->offset.x, y = rect.y + widget->offset.y;
    TnVec2 padding = widget->padding;
    rect = (TnRect){roundf(x), roundf(y), roundf(rect.width), roundf(rect.height)};
    widget->rect = rect;
    inherit_clip(widget);
    if (has_cells(widget)) {
        cells_place(widget);
        return;
    }
    TnRect inside = {rect.x + padding.x, rect.y + padding.y, fmaxf(rect.width - 2 * padding.x, 0),
                     fmaxf(rect.height - 2 * padding.y, 0)};
    inside = widget->scroll.is_allowed ? scrolled(widget, inside) : inside;
    if (widget->kind == TN_UI_GROUP) {
        place_by_anchors(widget, inside);
    } else if (widget->kind == TN_UI_GRID) {
        place_in_grid(widget, inside);
    } else if (is_container(widget)) {
        place_in_line(widget, inside);
    }
}

static TnName top_state(TnInstance *self) {
    const char *top = tn_states_at(self->states, 0);
    return (TnName){top ? tn_hash(top) : 0};
}

static void lay_out(TnInstance *self) {
    TnVec2 size = tn_draw_info(self->draw).screen;
    TnRect screen = {0, 0, size.x, size.y};
    self->laid_out_state = top_state(self);
    self->layout_due = false;
    measure(self, &self->screen);
    place(&self->screen, screen);
    focus_follow_layout(self);
    if (self->layout_due) {
        /* The focus has moved to a control that had to be scrolled into view. */
        self->layout_due = false;
        place(&self->screen, screen);
    }
    pointer_follow_layout(self);
    self->laid_out_inputs = layout_inputs(self);
}

static bool is_due(TnInstance *self) {
    return self->layout_due || self->laid_out_state.id != top_state(self).id;
}

void lay_out_if_due(TnInstance *self) {
    if (is_due(self)) {
        lay_out(self);
    }
}

void lay_out_if_stale(TnInstance *self) {
    if (is_due(self) || self->laid_out_inputs != layout_inputs(self)) {
        lay_out(self);
    }
}
