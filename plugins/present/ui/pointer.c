/* The mouse and the first finger: hovering, clicking, and the drags that move a slider, an item or
 * what scrolls. */
#include <math.h>

#include "cells.h"

/* In ems: how far a press must move to become a drag, and what a notch of the wheel scrolls. */
#define DRAG_DISTANCE 0.4F
#define NOTCH 3.0

/* Bare text, images and bars let the pointer through. */
static bool stops_pointer(const Widget *widget) {
    return is_control(widget) ||
           (is_container(widget) && (widget->background.a || overflows(widget)));
}

Widget *widget_at(Widget *widget, TnVec2 point, bool for_tooltip) {
    if (!widget->shown || (widget->is_clipped && !rect_contains(widget->clip, point))) {
        return NULL;
    }
    for (uint32_t i = widget->children.count; i-- > 0;) {
        Widget *found = widget_at(widget->children.items[i], point, for_tooltip);
        if (found) {
            return found;
        }
    }
    bool counts = stops_pointer(widget) || (for_tooltip && (widget->tooltip || has_cells(widget)));
    return counts && rect_contains(widget->rect, point) ? widget : NULL;
}

static Spot control_under_pointer(TnInstance *self) {
    Widget *under = self->has_pointer ? widget_at(&self->screen, self->pointer, false) : NULL;
    if (!under || !is_control(under) || !under->enabled) {
        return (Spot){0};
    }
    uint32_t cell = has_cells(under) ? cell_at(under, self->pointer) : NO_CELL;
    return has_cells(under) && cell == NO_CELL ? (Spot){0} : (Spot){under, cell};
}

void pointer_follow_layout(TnInstance *self) {
    const Widget *pressed = self->pressed.widget;
    if (pressed && !(pressed->shown && pressed->enabled)) {
        self->pressed.widget = NULL;
    }
    self->hovered = control_under_pointer(self);
}

static void slide(TnInstance *self, bool last) {
    Widget *slider = self->pressed.widget;
    if (slider && self->gesture == GESTURE_SLIDE) {
        TnRect track = slider_track(slider);
        double fraction = (self->pointer.x - track.x) / track.width;
        slide_to(self, slider, slider->min + fraction * (slider->max - slider->min), last);
    }
}

static void scroll_by_drag(TnInstance *self) {
    Widget *scrolled = self->scrolled;
    if (!scrolled || !overflows(scrolled)) {
        return;
    }
    double moved = self->pointer.y - self->pressed_at.y;
    if (self->gesture == GESTURE_SCROLL) {
        scroll_to(self, scrolled, self->scrolled_from - moved);
    } else if (self->gesture == GESTURE_SCROLLBAR) {
        TnRect view = scrolled->scroll.view;
        double travel = fmaxf(view.height - scrollbar_thumb(scrolled).height, 1);
        double reach = scrolled->scroll.content - view.height;
        scroll_to(self, scrolled, self->scrolled_from + moved / travel * reach);
    }
}

static void begin_drag_if_due(TnInstance *self) {
    const Widget *touched = self->pressed.widget ? self->pressed.widget : self->scrolled;
    float moved = tn_vec2_length(tn_vec2_sub(self->pointer, self->pressed_at));
    if (self->gesture != GESTURE_PRESS || !touched || self->carry.from.widget ||
        moved < DRAG_DISTANCE * touched->style.font_size) {
        return;
    }
    if (carry_begin(self, self->pressed, true)) {
        self->gesture = GESTURE_NONE;
        self->pressed.widget = NULL;
    } else if (self->scrolled) {
        self->gesture = GESTURE_SCROLL;
        self->pressed.widget = NULL;
    }
}

static void focus_hovered(TnInstance *self) {
    Widget *hovered = self->hovered.widget;
    bool is_free = !self->pressed.widget && self->gesture <= GESTURE_PRESS &&
                   (!self->typing.field || widget_is_within(hovered, self->typing.keyboard));
    if (hovered && is_free && is_navigable(hovered)) {
        self->focused = hovered;
        hovered->cells.cursor = has_cells(hovered) ? self->hovered.cell : 0;
    }
}

void pointer_move(TnInstance *self, TnVec2 position) {
    Spot before = self->hovered;
    /* A pointer that the camera has moved under is reported again, and has not moved itself. */
    self->by_keys &= position.x == self->pointer.x && position.y == self->pointer.y;
    self->pointer = position;
    self->has_pointer = true;
    pointer_follow_layout(self);
    begin_drag_if_due(self);
    focus_hovered(self);
    if (self->hovered.widget && !same_spot(before, self->hovered) &&
        self->gesture <= GESTURE_PRESS) {
        play_sound(self, self->hovered.widget, LOOK_HOVER);
    }
    slide(self, false);
    scroll_by_drag(self);
}

/* A press beside the thumb first brings the thumb there. */
static void press_scrollbar(TnInstance *self, Widget *scrolled) {
    TnRect thumb = scrollbar_thumb(scrolled);
    self->gesture = GESTURE_SCROLLBAR;
    if (self->pointer.y < thumb.y || self->pointer.y >= thumb.y + thumb.height) {
        self->pressed_at.y = thumb.y + thumb.height / 2;
        scroll_by_drag(self);
    }
}

void pointer_press(TnInstance *self) {
    Widget *under = widget_at(&self->screen, self->pointer, false);
    Widget *scrolled = scroller_of(under);
    Widget *control = self->hovered.widget;
    self->by_keys = false;
    self->pressed = self->hovered;
    self->pressed_at = self->pointer;
    self->scrolled = scrolled;
    self->scrolled_from = scrolled ? scrolled->scroll.offset : 0;
    self->gesture = GESTURE_PRESS;
    if (control && control->kind == TN_UI_SLIDER && self->pointer.x >= control_body(control).x) {
        self->gesture = GESTURE_SLIDE;
        slide(self, false);
    } else if (under && under == scrolled &&
               self->pointer.x >= scrolled->scroll.view.x + scrolled->scroll.view.width) {
        press_scrollbar(self, scrolled);
    } else if (under && is_control(under) && !under->enabled) {
        play_sound(self, under, LOOK_DISABLED);
    }
}

static void click(TnInstance *self, Spot spot) {
    Widget *control = spot.widget;
    TnRect back = control_body(control);
    back.width /= 3;
    Cell cell = {0};
    if (has_cells(control)) {
        cell_describe(self, spot, &cell);
    }
    if (control->kind == TN_UI_CHOICE && rect_contains(back, self->pointer)) {
        play_sound(self, control, LOOK_PRESSED);
        nudge(self, control, -1);
    } else if (cell.can_be_deleted &&
               rect_contains(cell_delete_rect(control, spot.cell), self->pointer)) {
        source_of(control)->clear(self, spot);
    } else {
        use(self, spot);
    }
}

/* An item that is let go over a panel, or over a slot that refuses it, stays where it was. */
static void let_go(TnInstance *self) {
    if (self->hovered.widget || !widget_at(&self->screen, self->pointer, false)) {
        carry_drop(self, self->hovered);
    }
    self->carry.from.widget = NULL;
}

void pointer_release(TnInstance *self) {
    Spot pressed = self->pressed;
    bool is_click = pressed.widget && same_spot(pressed, self->hovered);
    slide(self, true);
    self->pressed.widget = NULL;
    self->gesture = GESTURE_NONE;
    if (self->carry.from.widget && (self->carry.by_pointer || is_click)) {
        let_go(self);
    } else if (is_click) {
        click(self, pressed);
    }
}

void pointer_cancel(TnInstance *self) {
    slide(self, true);
    self->pressed.widget = NULL;
    self->carry.from.widget = NULL;
    self->gesture = GESTURE_NONE;
}

/* What has scrolled to its end passes the turn on to the scroller around it. */
bool pointer_turn_wheel(TnInstance *self, const TnEvent *event) {
    Widget *under = widget_at(&self->screen, event->position, false);
    for (Widget *each = scroller_of(under); each; each = scroller_of(each->parent)) {
        double step = event->value.y * NOTCH * each->style.font_size;
        if (scroll_to(self, each, each->scroll.offset - step)) {
            break;
        }
    }
    return under != NULL;
}
