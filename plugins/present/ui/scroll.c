/* Scrolling, for containers and for widgets of cells alike. */
#include <math.h>

#include "ui_plugin.h"

#define SCROLLBAR_WIDTH 0.4F

static float bar_width(const Widget *widget) {
    const Look *look = theme_look(widget->style.theme, PART_SCROLLBAR, LOOK_NORMAL);
    return look_has(look, HAS_SIZE) ? look->size.x
                                    : ceilf(SCROLLBAR_WIDTH * widget->style.font_size);
}

/* With the space between it and the content. */
float scrollbar_width(const Widget *widget) {
    return ceilf(1.5F * bar_width(widget));
}

static double furthest(const Widget *widget) {
    return fmax(widget->scroll.content - widget->scroll.view.height, 0);
}

void scroll_set_view(Widget *widget, TnRect inside, double content) {
    Scroll *scroll = &widget->scroll;
    scroll->view = inside;
    scroll->content = content;
    if (overflows(widget)) {
        scroll->view.width = fmaxf(inside.width - scrollbar_width(widget), 0);
    }
    scroll->offset = overflows(widget) ? fmin(scroll->offset, round(furthest(widget))) : 0;
}

TnRect scrollbar_track(const Widget *widget) {
    TnRect view = widget->scroll.view;
    float width = bar_width(widget);
    return (TnRect){view.x + view.width + scrollbar_width(widget) - width, view.y, width,
                    view.height};
}

TnRect scrollbar_thumb(const Widget *widget) {
    INVARIANT(overflows(widget));
    TnRect thumb = scrollbar_track(widget);
    float whole = thumb.height;
    float share = (float)(whole / widget->scroll.content);
    thumb.height = roundf(fminf(fmaxf(whole * share, widget->style.font_size), whole));
    thumb.y += roundf((whole - thumb.height) * (float)(widget->scroll.offset / furthest(widget)));
    return thumb;
}

bool scroll_to(TnInstance *self, Widget *widget, double offset) {
    double before = widget->scroll.offset;
    widget->scroll.offset = round(fmin(fmax(offset, 0), furthest(widget)));
    self->layout_due |= widget->scroll.offset != before;
    return widget->scroll.offset != before;
}

Widget *scroller_of(Widget *widget) {
    while (widget && !overflows(widget)) {
        widget = widget->parent;
    }
    return widget;
}

void scroll_into_view(TnInstance *self, Widget *widget, TnRect rect) {
    for (widget = scroller_of(widget); widget; widget = scroller_of(widget->parent)) {
        TnRect view = widget->scroll.view;
        double before = widget->scroll.offset;
        double below = fmaxf(rect.y + rect.height - view.y - view.height, 0);
        scroll_to(self, widget, before + fmin(below, rect.y - view.y));
        rect.y -= (float)(widget->scroll.offset - before);
    }
}
