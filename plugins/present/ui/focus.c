/* Which control takes the keys, and how directions move from one to the next. */
#include <math.h>

#include "cells.h"

#define LINES_TO_A_STEP 3.0

/* A container that scrolls takes the focus itself if it has no controls to scroll by. */
bool is_navigable(const Widget *widget) {
    bool takes_keys =
        is_container(widget) ? overflows(widget) && !widget->holds_controls : is_control(widget);
    bool is_empty = has_cells(widget) && !widget->cells.count;
    return takes_keys && !is_empty && widget->shown && widget->enabled &&
           widget->style.navigation == NAVIGABLE;
}

Spot focused_spot(const TnInstance *self) {
    Widget *focused = self->focused;
    return (Spot){focused, focused && has_cells(focused) ? focused->cells.cursor : NO_CELL};
}

TnRect spot_rect(Spot spot) {
    return spot.cell == NO_CELL ? spot.widget->rect : cell_rect(spot.widget, spot.cell);
}

/* A search through the navigable controls, in the order of the tree. */
typedef struct Search {
    const Widget *from;
    TnRect from_rect;
    const Widget *scroller; /* around `from` */
    TnVec2 direction;
    Widget *first, *last, *before, *after, *nearest;
    float distance;
    bool passed_from;
} Search;

static float gap_between(float a, float a_length, float b, float b_length) {
    return fmaxf(fmaxf(a - b - b_length, b - a - a_length), 0);
}

/* Being out of line counts far more than being far away. */
static void weigh(Search *search, Widget *widget) {
    TnRect a = search->from_rect, b = widget->rect;
    TnVec2 apart = {b.x + b.width / 2 - a.x - a.width / 2, b.y + b.height / 2 - a.y - a.height / 2};
    TnVec2 gap = {gap_between(a.x, a.width, b.x, b.width),
                  gap_between(a.y, a.height, b.y, b.height)};
    bool sideways = search->direction.x != 0;
    float along = tn_vec2_dot(apart, search->direction);
    float reach = sideways ? a.width + b.width : a.height + b.height;
    float distance = sideways ? gap.x + 8 * gap.y : gap.y + 8 * gap.x;
    /* What is scrolled out of view comes before what lies beyond the scroller. */
    if (search->scroller && !widget_is_within(widget, search->scroller)) {
        distance += FARTHEST;
    }
    if (along >= reach / 2 - 1 && (!search->nearest || distance < search->distance)) {
        search->nearest = widget;
        search->distance = distance;
    }
}

static void search_under(Search *search, Widget *widget) {
    if (search->from && widget == search->from) {
        search->before = search->last;
        search->passed_from = true;
    } else if (is_navigable(widget) && search->from) {
        search->after = search->passed_from && !search->after ? widget : search->after;
        weigh(search, widget);
    }
    if (is_navigable(widget)) {
        search->first = search->first ? search->first : widget;
        search->last = widget;
    }
    for (uint32_t i = 0; widget->shown && i < widget->children.count; i++) {
        search_under(search, widget->children.items[i]);
    }
}

/* The outermost panel, or other navigable container, that is drawn last and has such controls. So a
 * dialogue over a menu takes the keys. */
static Widget *front_menu(Widget *widget) {
    if (widget->style.navigation == NAVIGABLE) {
        Search search = {0};
        search_under(&search, widget);
        return search.first ? widget : NULL;
    }
    for (uint32_t i = widget->children.count; widget->shown && i-- > 0;) {
        Widget *found = front_menu(widget->children.items[i]);
        if (found) {
            return found;
        }
    }
    return NULL;
}

static Widget *menu_of(Widget *control) {
    Widget *menu = control;
    while (menu->parent && menu->parent->style.navigation == NAVIGABLE) {
        menu = menu->parent;
    }
    return menu;
}

static void show_focus(TnInstance *self) {
    Spot spot = focused_spot(self);
    if (spot.widget) {
        Widget *innermost = has_cells(spot.widget) ? spot.widget : spot.widget->parent;
        scroll_into_view(self, innermost, spot_rect(spot));
    }
}

/* Menus that are left for another are remembered until there is no menu at all. Returns the control
 * that had the focus in `front`, if the player is coming back to it. */
static Widget *change_menu(TnInstance *self, Widget *front) {
    for (uint32_t i = 0; front && i < self->open_menu_count; i++) {
        if (self->open_menus[i].menu == front) {
            self->open_menu_count = i;
            return self->open_menus[i].focused;
        }
    }
    if (self->front_menu && self->open_menu_count < MAX_OPEN_MENUS) {
        self->open_menus[self->open_menu_count++] = (OpenMenu){self->front_menu, self->focused};
    }
    return NULL;
}

void focus_follow_layout(TnInstance *self) {
    Widget *front = front_menu(&self->screen);
    Widget *before = self->focused;
    if (front != self->front_menu) {
        self->focused = change_menu(self, front);
    }
    self->front_menu = front;
    self->open_menu_count = front ? self->open_menu_count : 0;
    if (self->focused && !is_navigable(self->focused)) {
        self->focused = NULL;
    }
    if (front && !self->focused) {
        Search search = {0};
        search_under(&search, front);
        self->focused = search.first;
    }
    if (self->focused != before) {
        show_focus(self);
    }
}

static TnVec2 direction_of(uint32_t key) {
    return tn_vec2((float)((key == TN_KEY_RIGHT || key == TN_PAD_RIGHT) -
                           (key == TN_KEY_LEFT || key == TN_PAD_LEFT)),
                   (float)((key == TN_KEY_DOWN || key == TN_PAD_DOWN) -
                           (key == TN_KEY_UP || key == TN_PAD_UP)));
}

/* False at the edge, where the focus leaves for another control. */
static bool step_among_cells(Widget *widget, TnVec2 direction) {
    Cells *cells = &widget->cells;
    uint32_t columns = cells_columns(widget), last = cells->count - 1;
    uint32_t column = cells->cursor % columns, row = cells->cursor / columns;
    if (direction.x < 0 && column > 0) {
        cells->cursor--;
    } else if (direction.x > 0 && column + 1 < columns && cells->cursor < last) {
        cells->cursor++;
    } else if (direction.y < 0 && row > 0) {
        cells->cursor -= columns;
    } else if (direction.y > 0 && row < last / columns) {
        cells->cursor = cells->cursor + columns < last ? cells->cursor + columns : last;
    } else {
        return false;
    }
    return true;
}

static void step_between_controls(TnInstance *self, uint32_t key) {
    Widget *focused = self->focused;
    TnRect from = spot_rect(focused_spot(self));
    Search search = {.from = focused,
                     .from_rect = from,
                     .scroller = scroller_of(focused->parent),
                     .direction = direction_of(key)};
    /* Tab goes through every menu on show, and directions stay within one. */
    search_under(&search, key == TN_KEY_TAB ? &self->screen : menu_of(focused));
    Widget *next = search.nearest;
    if (key == TN_KEY_TAB && self->shifts_held) {
        next = search.before ? search.before : search.last;
    } else if (key == TN_KEY_TAB) {
        next = search.after ? search.after : search.first;
    } else if (next && has_cells(next)) {
        TnVec2 centre = {from.x + from.width / 2, from.y + from.height / 2};
        next->cells.cursor = cell_nearest(next, centre);
    } else if (!next && search.direction.y != 0) {
        next = search.direction.y > 0 ? search.first : search.last;
        if (next && has_cells(next)) {
            next->cells.cursor = search.direction.y > 0 ? 0 : next->cells.count - 1;
        }
    }
    self->focused = next ? next : focused;
}

/* How many views' heights the key scrolls by; 0 if it is no such key. */
static double pages_of(uint32_t key) {
    if (key == TN_KEY_HOME || key == TN_KEY_END) {
        return key == TN_KEY_END ? MAX_ROWS : -MAX_ROWS;
    }
    return (key == TN_KEY_PAGE_DOWN || key == TN_PAD_RIGHT_BUMPER) -
           (key == TN_KEY_PAGE_UP || key == TN_PAD_LEFT_BUMPER);
}

static void turn_pages(TnInstance *self, Widget *widget, double pages) {
    if (!has_cells(widget)) {
        scroll_to(self, widget, widget->scroll.offset + pages * widget->scroll.view.height);
        return;
    }
    float step = widget->cells.size.y + widget->gap;
    double rows = fmaxf(floorf((widget->rect.height + widget->gap) / step), 1);
    double cursor = widget->cells.cursor + pages * rows * cells_columns(widget);
    widget->cells.cursor = (uint32_t)fmin(fmax(cursor, 0), widget->cells.count - 1);
}

/* Returns whether the focused widget had a use for the direction itself. */
static bool step_within(TnInstance *self, Widget *focused, TnVec2 direction) {
    if (has_cells(focused)) {
        return step_among_cells(focused, direction);
    }
    if (is_container(focused)) {
        double step = direction.y * LINES_TO_A_STEP * focused->style.font_size;
        return scroll_to(self, focused, focused->scroll.offset + step);
    }
    bool is_nudged =
        direction.x != 0 && (focused->kind == TN_UI_SLIDER || focused->kind == TN_UI_CHOICE);
    if (is_nudged) {
        nudge(self, focused, (int)direction.x);
    }
    return is_nudged;
}

bool steer(TnInstance *self, uint32_t key) {
    Spot before = focused_spot(self);
    TnVec2 direction = direction_of(key);
    if (!before.widget) {
        return false;
    }
    if (pages_of(key) != 0 && overflows(before.widget)) {
        turn_pages(self, before.widget, pages_of(key));
    } else if (direction.x == 0 && direction.y == 0 && key != TN_KEY_TAB) {
        return false;
    } else if (!step_within(self, before.widget, direction)) {
        step_between_controls(self, key);
    }
    self->by_keys = true;
    if (!same_spot(before, focused_spot(self))) {
        play_sound(self, self->focused, LOOK_FOCUS);
    }
    show_focus(self);
    return true;
}
