/* The filter of input events. What the widgets use here never reaches the game. */
#include <math.h>

#include "cells.h"

#define STICK_PUSHED 0.6F
#define STICK_RETURNED 0.3F
#define FIRST_REPEAT 0.4
#define NEXT_REPEAT 0.1

static Widget *shortcut_for(Widget *widget, uint32_t key) {
    if (!widget->shown || !widget->enabled) {
        return NULL;
    }
    for (uint32_t i = 0; i < MAX_LISTED && widget->keys[i]; i++) {
        if (widget->keys[i] == key) {
            return widget;
        }
    }
    for (uint32_t i = widget->children.count; i-- > 0;) {
        Widget *found = shortcut_for(widget->children.items[i], key);
        if (found) {
            return found;
        }
    }
    return NULL;
}

static bool confirms(uint32_t key) {
    return key == TN_KEY_ENTER || key == TN_KEY_KP_ENTER || key == TN_PAD_A;
}

/* Confirming picks an item up and puts it down, so using one takes another key. */
static bool press_on_focus(TnInstance *self, uint32_t key) {
    Spot spot = focused_spot(self);
    if (!spot.widget) {
        return false;
    }
    bool is_slot = spot.widget->kind == TN_UI_SLOTS;
    bool clears = key == TN_KEY_DELETE || key == TN_PAD_Y;
    if (confirms(key) && self->carry.from.widget) {
        carry_drop(self, spot);
    } else if (confirms(key)) {
        if (!carry_begin(self, spot, false)) {
            use(self, spot);
        }
    } else if (is_slot && (key == TN_KEY_SPACE || key == TN_PAD_X)) {
        use(self, spot);
    } else if (clears && has_cells(spot.widget) && source_of(spot.widget)->clear) {
        source_of(spot.widget)->clear(self, spot);
    } else {
        return false;
    }
    return true;
}

static bool press_key(TnInstance *self, uint32_t key) {
    if (typing_press(self, key)) {
        return true;
    }
    lay_out_if_due(self);
    if (self->carry.from.widget && (key == TN_KEY_ESCAPE || key == TN_PAD_B)) {
        self->carry.from.widget = NULL;
        return true;
    }
    Widget *shortcut = self->typing.field ? NULL : shortcut_for(&self->screen, key);
    if (shortcut) {
        use(self, (Spot){shortcut, NO_CELL});
        return true;
    }
    if (press_on_focus(self, key)) {
        return true;
    }
    bool steered = steer(self, key);
    if (steered && key >= TN_PAD_A) {
        self->repeating_key = key;
        self->until_repeat = FIRST_REPEAT;
    }
    return steered;
}

/* A keyboard repeats by itself, and a gamepad does not. */
void repeat_held_direction(TnInstance *self, double seconds) {
    self->until_repeat -= seconds;
    if (self->repeating_key && self->until_repeat <= 0) {
        self->until_repeat = NEXT_REPEAT;
        lay_out_if_due(self);
        steer(self, self->repeating_key);
    }
}

static bool push_stick(TnInstance *self, TnVec2 value) {
    float reach = tn_vec2_length(value);
    if (reach < STICK_RETURNED && self->stick_key) {
        self->repeating_key = self->stick_key = 0;
    } else if (reach > STICK_PUSHED && !self->stick_key && self->focused) {
        self->by_gamepad = true;
        uint32_t sideways = value.x > 0 ? TN_PAD_RIGHT : TN_PAD_LEFT;
        uint32_t upright = value.y > 0 ? TN_PAD_DOWN : TN_PAD_UP;
        self->stick_key = fabsf(value.x) > fabsf(value.y) ? sideways : upright;
        press_key(self, self->stick_key);
    }
    return self->focused != NULL;
}

static uint32_t shift_bit(uint32_t key) {
    return (key == TN_KEY_LEFT_SHIFT ? 1U : 0U) | (key == TN_KEY_RIGHT_SHIFT ? 2U : 0U);
}

static bool key_down(TnInstance *self, const TnEvent *event) {
    bool on_mouse = event->key >= TN_MOUSE_LEFT && event->key < TN_PAD_A;
    if (event->key == self->injected_key) {
        self->injected_key = 0;
        return false;
    }
    self->shifts_held |= shift_bit(event->key);
    self->by_gamepad = event->key >= TN_PAD_A;
    self->by_touch = on_mouse && self->fingers_down;
    if (self->rebinding.widget) {
        rebinding_press(self, event->key);
        return true;
    }
    Widget *under = on_mouse ? widget_at(&self->screen, event->position, false) : NULL;
    bool is_on_typing =
        under && (under == self->typing.field || widget_is_within(under, self->typing.keyboard));
    if (event->key == TN_MOUSE_LEFT && self->typing.field && !is_on_typing) {
        typing_end(self, true);
    }
    if (!under) {
        return press_key(self, event->key);
    }
    if (event->key == TN_MOUSE_LEFT) {
        pointer_move(self, event->position);
        pointer_press(self);
    }
    return true;
}

static void key_up(TnInstance *self, uint32_t key) {
    self->shifts_held &= ~shift_bit(key);
    self->repeating_key = key == self->repeating_key ? 0 : self->repeating_key;
    if (key == TN_MOUSE_LEFT) {
        pointer_release(self);
    }
}

/* Holding the Enter that began the typing must not end it. */
static bool key_repeat(TnInstance *self, uint32_t key) {
    if (self->rebinding.widget || (self->typing.field && confirms(key))) {
        return true;
    }
    return typing_press(self, key) || steer(self, key);
}

static bool follow_finger(TnInstance *self, const TnEvent *event) {
    uint32_t bit = 1U << event->device % 32;
    bool is_down = event->kind == TN_EVENT_TOUCH_DOWN;
    self->fingers_down = is_down ? self->fingers_down | bit : self->fingers_down & ~bit;
    return is_down && widget_at(&self->screen, event->position, false) != NULL;
}

bool filter_event(TnInstance *self, const TnEvent *event) {
    lay_out_if_due(self);
    if (self->rebinding.widget && !self->rebinding.widget->shown) {
        self->rebinding.widget = NULL;
    }
    switch (event->kind) {
    case TN_EVENT_POINTER:
        pointer_move(self, event->position);
        return false;
    case TN_EVENT_KEY_DOWN:
        return key_down(self, event);
    case TN_EVENT_KEY_REPEAT:
        return key_repeat(self, event->key);
    case TN_EVENT_KEY_UP:
        key_up(self, event->key);
        return false;
    case TN_EVENT_TEXT:
        typing_insert(self, event->character);
        return self->typing.field != NULL;
    case TN_EVENT_ANALOG:
        return event->key == TN_PAD_LEFT_STICK &&
               (self->rebinding.widget || push_stick(self, event->value));
    case TN_EVENT_WHEEL:
        return pointer_turn_wheel(self, event);
    case TN_EVENT_TOUCH_DOWN:
    case TN_EVENT_TOUCH_UP:
        return follow_finger(self, event);
    case TN_EVENT_FOCUS_LOST:
        pointer_cancel(self); /* the release that follows is no click */
        return false;
    default:
        return false;
    }
}
