/* Making, finding and freeing widgets. */
#include <math.h>

#include "ui_plugin.h"

uint32_t part_of(const Widget *widget) {
    switch (widget->kind) {
    case TN_UI_PANEL:
        return PART_PANEL;
    case TN_UI_BAR:
        return PART_BAR;
    case TN_UI_BUTTON:
        return PART_BUTTON;
    case TN_UI_TOGGLE:
        return PART_TOGGLE;
    case TN_UI_SLIDER:
        return PART_SLIDER;
    case TN_UI_CHOICE:
        return PART_CHOICE;
    case TN_UI_TEXT_FIELD:
        return PART_TEXT_FIELD;
    default:
        break;
    }
    if (!has_cells(widget)) {
        return PART_COUNT;
    }
    return has_rows(widget) ? PART_ROW : PART_SLOT;
}

const Look *look_of(const Widget *widget, uint32_t state) {
    return theme_look(widget->style.theme, part_of(widget), state);
}

void style_take_look(Style *style, const Look *look) {
    style->font = look_has(look, HAS_FONT) ? look->font : style->font;
    style->font_size = look_has(look, HAS_FONT_SIZE) ? look->font_size : style->font_size;
    style->color = look_has(look, HAS_COLOR) ? look->color : style->color;
    style->accent = look_has(look, HAS_ACCENT) ? look->accent : style->accent;
}

void screen_init(Widget *screen, const Theme *theme) {
    screen->anchor = TN_ANCHOR_FILL;
    screen->style = (Style){.font_size = 20,
                            .color = tn_color(0xeef1f7ff),
                            .accent = tn_color(0x4f8ff7ff),
                            .theme = theme,
                            .translate = true};
    style_take_look(&screen->style, theme ? &theme->base : NULL);
}

static void inherit_style(Widget *widget, const Widget *parent) {
    Style from = parent->style;
    Style *style = &widget->style;
    uint32_t own = widget->own_style;
    if (!(own & OWN_THEME)) {
        style->theme = from.theme;
    } else if (style->theme) {
        style_take_look(&from, &style->theme->base);
    }
    style_take_look(&from, look_of(widget, LOOK_NORMAL));
    style->font = own & OWN_FONT ? style->font : from.font;
    style->font_size = own & OWN_FONT_SIZE ? style->font_size : from.font_size;
    style->color = own & OWN_COLOR ? style->color : from.color;
    style->accent = own & OWN_ACCENT ? style->accent : from.accent;
    style->navigation = own & OWN_NAVIGATION ? style->navigation : from.navigation;
    style->markup = own & OWN_MARKUP ? style->markup : from.markup;
    style->translate = own & OWN_TRANSLATE ? style->translate : from.translate;
    style->of = own & OWN_OF ? style->of : from.of;
    if (widget->kind == TN_UI_PANEL && style->navigation == NAVIGABLE_IN_PANELS) {
        style->navigation = NAVIGABLE;
    }
}

static float themed_gap(const Widget *widget) {
    const Look *look = look_of(widget, LOOK_NORMAL);
    const Theme *theme = widget->style.theme;
    if (look_has(look, HAS_GAP)) {
        return look->gap;
    }
    if (has_cells(widget)) {
        return ceilf(widget->style.font_size / 5);
    }
    return theme && look_has(&theme->base, HAS_GAP) ? theme->base.gap : 12;
}

static TnVec2 themed_padding(const Widget *widget) {
    const Look *look = look_of(widget, LOOK_NORMAL);
    if (widget->kind != TN_UI_PANEL) {
        return tn_vec2(0, 0);
    }
    return look_has(look, HAS_PADDING) ? look->padding : tn_vec2(24, 24);
}

/* Takes from `parent` and the theme what the widget does not set itself, and passes that on to its
 * children. */
void widget_inherit(Widget *widget, const Widget *parent) {
    widget->depth = parent->depth + 1;
    inherit_style(widget, parent);
    widget->gap = widget->own_style & OWN_GAP ? widget->gap : themed_gap(widget);
    widget->padding = widget->own_style & OWN_PADDING ? widget->padding : themed_padding(widget);
    ARRAY_EACH(child, widget->children) {
        widget_inherit(*child, widget);
    }
}

/* The widget is in no tree yet, and has the defaults of its kind. */
TnResult widget_make(TnInstance *self, const Widget *parent, uint32_t kind, Widget **widget,
                     TnError *error) {
    if (parent->depth >= MAX_DEPTH || self->widget_count >= MAX_WIDGETS) {
        tn_fail(error, TN_INVALID, "there may be %d widgets at most, nested %d deep", MAX_WIDGETS,
                MAX_DEPTH);
        return TN_INVALID;
    }
    Widget *made = *widget = malloc(sizeof *made);
    if (!made) {
        return tn_out_of_memory(error);
    }
    *made = (Widget){.kind = kind, .max = 1, .max_length = 64, .cells.only_index = NO_CELL};
    widget_inherit(made, parent);
    made->align = is_container(made) ? ALIGN_STRETCH : ALIGN_LEFT;
    if (kind == TN_UI_PANEL) {
        made->background = tn_color(0x1b2030f2);
    } else if (kind == TN_UI_TEXT_FIELD) {
        made->background = tn_color(0x10141fff);
    } else if (is_control(made) || has_cells(made)) {
        made->background = tn_color(0x2c344bff);
    } else if (kind == TN_UI_BAR) {
        made->background = tn_color(0x0d1018d0);
    }
    self->widget_count++;
    self->layout_due = true;
    return TN_OK;
}

static void drop_name(TnInstance *self, Widget *widget) {
    Widget *next = widget->next_namesake;
    Widget *previous = widget->previous_namesake;
    if (next) {
        next->previous_namesake = previous;
    }
    if (previous) {
        previous->next_namesake = next;
    } else if (widget->name.id) {
        /* Putting back what was just removed needs no memory. */
        map_remove(&self->names, widget->name.id);
        if (next) {
            map_put_pointer(&self->names, widget->name.id, next);
        }
    }
    widget->name.id = 0;
    widget->next_namesake = widget->previous_namesake = NULL;
}

TnResult widget_set_name(TnInstance *self, Widget *widget, TnName name, TnError *error) {
    drop_name(self, widget);
    if (!name.id) {
        return TN_OK;
    }
    Widget *next = map_get_pointer(&self->names, name.id);
    if (!map_put_pointer(&self->names, name.id, widget)) {
        return tn_out_of_memory(error);
    }
    widget->name = name;
    widget->next_namesake = next;
    if (next) {
        next->previous_namesake = widget;
    }
    return TN_OK;
}

static uint32_t place_among_siblings(const Widget *widget) {
    uint32_t last = widget->parent->children.count - 1;
    uint32_t place = widget->place < last ? widget->place : last;
    while (widget->parent->children.items[place] != widget) {
        place--;
    }
    return place;
}

/* `in_place_of` may be null. It is left out of any tree if it was a child of `parent`. */
TnResult widget_attach(Widget *parent, Widget *widget, Widget *in_place_of, TnError *error) {
    if (in_place_of && in_place_of->parent == parent) {
        widget->place = place_among_siblings(in_place_of);
        parent->children.items[widget->place] = widget;
        in_place_of->parent = NULL;
    } else if (ARRAY_PUSH(parent->children, widget)) {
        widget->place = parent->children.count - 1;
    } else {
        return tn_out_of_memory(error);
    }
    widget->parent = parent;
    return TN_OK;
}

static void forget(Widget **reference, const Widget *widget) {
    *reference = *reference == widget ? NULL : *reference;
}

static void forget_everywhere(TnInstance *self, const Widget *widget) {
    Widget **const references[] = {&self->front_menu,         &self->focused,
                                   &self->pressed.widget,     &self->hovered.widget,
                                   &self->rebinding.widget,   &self->scrolled,
                                   &self->carry.from.widget,  &self->typing.field,
                                   &self->typing.keyboard,    &self->tooltip.of.widget,
                                   &self->saves.asking.widget};
    for (uint32_t i = 0; i < TN_COUNT(references); i++) {
        forget(references[i], widget);
    }
    for (uint32_t i = 0; i < self->open_menu_count; i++) {
        forget(&self->open_menus[i].menu, widget);
        forget(&self->open_menus[i].focused, widget);
    }
}

void widget_free(TnInstance *self, Widget *widget) {
    if (!widget) {
        return;
    }
    ARRAY_EACH(child, widget->children) {
        (*child)->parent = NULL;
        widget_free(self, *child);
    }
    if (widget->parent) {
        uint32_t place = place_among_siblings(widget);
        ARRAY_REMOVE(widget->parent->children, place);
    }
    drop_name(self, widget);
    forget_everywhere(self, widget);
    if (widget->cells.own_content) {
        tn_yaml_free(self->host, widget->cells.own_content);
    }
    if (widget->yaml) {
        tn_yaml_free(self->host, widget->yaml);
    }
    ARRAY_FREE(widget->children);
    ARRAY_FREE(widget->cells.text_ends);
    builder_free(&widget->cells.texts);
    builder_free(&widget->text);
    builder_free(&widget->words);
    free(widget);
    self->widget_count--;
    self->layout_due = true;
}

bool widget_is_within(const Widget *widget, const Widget *ancestor) {
    while (widget && widget != ancestor) {
        widget = widget->parent;
    }
    return widget != NULL;
}

static Widget *first_in_tree(const Widget *under, uint64_t name) {
    ARRAY_EACH(child, under->children) {
        Widget *found = (*child)->name.id == name ? *child : first_in_tree(*child, name);
        if (found) {
            return found;
        }
    }
    return NULL;
}

/* Only a name that several widgets share needs a walk, to tell which of them comes first. */
Widget *widget_find_under(const TnInstance *self, const Widget *under, uint64_t name) {
    Widget *found = map_get_pointer(&self->names, name);
    if (found && found->next_namesake) {
        return first_in_tree(under, name);
    }
    return widget_is_within(found, under) ? found : NULL;
}

Widget *widget_find(const TnInstance *self, uint64_t name) {
    Widget *found = widget_find_under(self, &self->screen, name);
    return found ? found : widget_find_under(self, &self->waiting, name);
}
