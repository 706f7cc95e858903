/* The on-screen keyboard, by which a gamepad or a finger types in a text field. */
#include <math.h>

#include "cells.h"

/* These are followed by four keys that type no letter of their own. */
static const char small_keys[] = "1234567890qwertyuiopasdfghjkl-zxcvbnm,.'!?_@:/";
static const char capital_keys[] = "1234567890QWERTYUIOPASDFGHJKL+ZXCVBNM;&\"#*()=%";
static const char *const command_labels[] = {"⇧", "␣", "⌫", "✓"};

enum { SHIFT = sizeof small_keys - 1, SPACE, BACKSPACE, DONE, KEY_COUNT, KEYS_ACROSS = 10 };
_Static_assert(sizeof small_keys == sizeof capital_keys, "each key has both forms");

static char letter_at(const TnInstance *self, uint32_t index) {
    return (self->typing.capitals ? capital_keys : small_keys)[index];
}

static uint32_t count_keys(TnInstance *self, const Widget *widget) {
    (void)self;
    (void)widget;
    return KEY_COUNT;
}

static void describe_key(TnInstance *self, const Widget *widget, uint32_t index, Cell *cell) {
    (void)widget;
    if (index < SHIFT) {
        builder_add(&self->row_text, "%c", letter_at(self, index));
    } else {
        builder_add(&self->row_text, "%s", command_labels[index - SHIFT]);
    }
    cell->is_lit = index == SHIFT && self->typing.capitals;
}

static void press_key(TnInstance *self, Spot spot) {
    if (spot.cell == SHIFT) {
        self->typing.capitals = !self->typing.capitals;
    } else if (spot.cell == BACKSPACE) {
        typing_press(self, TN_KEY_BACKSPACE);
    } else if (spot.cell == DONE) {
        typing_end(self, true);
    } else {
        typing_insert(self, spot.cell == SPACE ? ' ' : (uint32_t)letter_at(self, spot.cell));
    }
}

const CellSource keyboard_source = {NULL, count_keys, describe_key, press_key, NULL};

/* It takes at most half of the screen: the half that the field is not in. */
static void fit_to_screen(const TnInstance *self, const Widget *field, Widget *panel,
                          Widget *keys) {
    enum { KEYS_DOWN = KEY_COUNT / KEYS_ACROSS };
    TnRect screen = self->screen.rect;
    float step = fminf(screen.width / (KEYS_ACROSS + 1), screen.height / 2 / (KEYS_DOWN + 1));
    step = fmaxf(floorf(fminf(step, 2.4F * field->style.font_size)), 4);
    bool field_is_low = field->rect.y + field->rect.height / 2 > screen.height / 2;
    panel->anchor = field_is_low ? TN_ANCHOR_TOP : TN_ANCHOR_BOTTOM;
    panel->padding = tn_vec2(floorf(step / 2), floorf(step / 2));
    panel->style.theme = field->style.theme;
    panel->own_style = OWN_PADDING | OWN_THEME;
    keys->columns = KEYS_ACROSS;
    keys->gap = ceilf(step / 12);
    keys->cells.given_size = tn_vec2(step - keys->gap, step - keys->gap);
    keys->style.font_size = fminf(field->style.font_size, 0.7F * step);
    keys->own_style = OWN_GAP | OWN_FONT_SIZE;
}

TnResult keyboard_open(TnInstance *self, const Widget *field, TnError *error) {
    Widget *panel = NULL, *keys = NULL;
    TN_TRY(widget_make(self, &self->screen, TN_UI_PANEL, &panel, error));
    TnResult result = widget_make(self, panel, KIND_KEYBOARD, &keys, error);
    result = result == TN_OK ? widget_attach(panel, keys, NULL, error) : result;
    result = result == TN_OK ? widget_attach(&self->screen, panel, NULL, error) : result;
    if (result != TN_OK) {
        widget_free(self, keys);
        widget_free(self, panel);
        return result;
    }
    fit_to_screen(self, field, panel, keys);
    widget_inherit(panel, &self->screen);
    self->typing.keyboard = panel;
    return TN_OK;
}
