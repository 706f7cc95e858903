/* Fingers on the controls, as key and stick events. */
#include "hook_order.h"
#include "touch.h"

#include <tenon/log.h>
#include <tenon/plugin.h>

/* A thumb that lands a little outside a control still means it. */
#define REACH 1.3F
/* A stick is at its end before the thumb is at its rim. */
#define FULL_TILT 0.7F

static TnVec2 in_window(const TnInstance *self, TnVec2 logical) {
    TnDrawInfo info = tn_draw_info(self->draw);
    TnRect screen = info.screen_in_window;
    return tn_vec2(screen.x + logical.x * screen.width / info.screen.x,
                   screen.y + logical.y * screen.height / info.screen.y);
}

/* From the control's centre, in radii. */
static TnVec2 offset_in(const TnInstance *self, const Control *control, const TnEvent *touch) {
    Circle place = control_place(self, control);
    TnVec2 offset = tn_vec2_sub(in_window(self, touch->position), place.center);
    return tn_vec2_scale(offset, 1 / place.radius);
}

static void tilt(TnInstance *self, Control *stick, TnVec2 value) {
    stick->tilt = tn_vec2_length(value) > 1 ? tn_vec2_normalize(value) : value;
    tn_input_inject(self->input, &(TnEvent){TN_EVENT_ANALOG, stick->key, .value = stick->tilt},
                    NULL);
}

static void hold(TnInstance *self, Control *control, bool is_held) {
    control->is_held = is_held;
    if (!control->is_stick) {
        uint32_t kind = is_held ? TN_EVENT_KEY_DOWN : TN_EVENT_KEY_UP;
        tn_input_inject(self->input, &(TnEvent){kind, .key = control->key}, NULL);
    } else if (!is_held) {
        tilt(self, control, tn_vec2(0, 0));
    }
}

static void release_all(TnInstance *self) {
    for (uint32_t i = 0; i < self->controls.count; i++) {
        if (self->controls.items[i].is_held) {
            hold(self, &self->controls.items[i], false);
        }
    }
}

static Control *held_by(TnInstance *self, uint32_t finger) {
    for (uint32_t i = 0; i < self->controls.count; i++) {
        Control *control = &self->controls.items[i];
        if (control->is_held && control->finger == finger) {
            return control;
        }
    }
    return NULL;
}

static Control *nearest_to(TnInstance *self, const TnEvent *touch) {
    Control *nearest = NULL;
    float least = REACH;
    for (uint32_t i = 0; i < self->controls.count; i++) {
        Control *control = &self->controls.items[i];
        float distance = tn_vec2_length(offset_in(self, control, touch));
        if (distance < least && !control->is_held && control_is_shown(self, control)) {
            nearest = control;
            least = distance;
        }
    }
    return nearest;
}

static bool follow_finger(TnInstance *self, const TnEvent *touch) {
    bool lands = touch->kind == TN_EVENT_TOUCH_DOWN;
    Control *control = lands ? nearest_to(self, touch) : held_by(self, touch->device);
    if (!control) {
        return false;
    }
    control->finger = touch->device;
    if (touch->kind != TN_EVENT_TOUCH_MOVE) {
        hold(self, control, lands);
    }
    if (control->is_stick && control->is_held) {
        tilt(self, control, tn_vec2_scale(offset_in(self, control, touch), 1 / FULL_TILT));
    }
    return true;
}

static bool filter(TnInstance *self, const TnEvent *event) {
    if (event->kind == TN_EVENT_FOCUS_LOST) {
        release_all(self);
    } else if (event->kind == TN_EVENT_TEXT) {
        self->is_touch_in_use = false; /* the player has a keyboard */
    } else if (event->kind >= TN_EVENT_TOUCH_DOWN && event->kind <= TN_EVENT_TOUCH_UP) {
        bool is_kept = follow_finger(self, event);
        self->is_touch_in_use = true;
        return is_kept;
    }
    return false;
}

static TnResult paint(TnInstance *self, TnError *error) {
    (void)error;
    for (uint32_t i = 0; i < self->controls.count; i++) {
        Control *control = &self->controls.items[i];
        if (control_is_shown(self, control)) {
            control_paint(self, control);
        } else if (control->is_held) {
            hold(self, control, false);
        }
    }
    return TN_OK;
}

/* On failure all stays as it was. */
static TnResult read_config(TnInstance *self, TnError *error) {
    static const char *const showings[] = {"auto", "always", "never"};
    uint32_t showing = SHOW_AUTO;
    Controls controls;
    TN_TRY(tn_yaml_get_keyword(self->host, tn_config(self->host, "touch.show"), showings,
                               TN_COUNT(showings), &showing, error));
    TN_TRY(controls_read(self, &controls, error));
    release_all(self);
    self->controls = controls;
    self->showing = (Showing)showing;
    return TN_OK;
}

/* Not before now, as the states are the game's to register. */
static TnResult get_ready(TnInstance *self, TnError *error) {
    self->is_touch_in_use = tn_window_info(self->window).flags & TN_WINDOW_TOUCH;
    return read_config(self, error);
}

static TnResult check(TnInstance *self, TnError *error) {
    (void)error;
    for (uint32_t i = 0; i < self->controls.count; i++) {
        if (self->controls.items[i].image.id) {
            tn_assets_wait(self->assets, self->controls.items[i].image, TN_IMAGE_KIND);
        }
    }
    return TN_OK;
}

static void config_changed(TnInstance *self, const char *key) {
    TnError error;
    if (strncmp(key, "touch.", strlen("touch.")) == 0 && read_config(self, &error) != TN_OK) {
        tn_log(self->host, TN_LOG_ERROR, "%s (the controls stay as they were)", error.message);
    }
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    self->host = host;
    self->assets = tn_host_lookup(host, TN_ASSETS);
    self->draw = tn_host_lookup(host, TN_DRAW);
    self->input = tn_host_lookup(host, TN_INPUT);
    self->states = tn_host_lookup(host, TN_STATES);
    self->window = tn_host_lookup(host, TN_WINDOW);
    TN_TRY(tn_input_add_filter(self->input, FILTER_TOUCH_CONTROLS, filter, error));
    TN_TRY(tn_host_hook(host, TN_AT_READY, 0, get_ready, error));
    TN_TRY(tn_host_hook(host, TN_AT_CHECK, 0, check, error));
    return tn_host_hook(host, TN_AT_UPDATE, UPDATE_TOUCH_CONTROLS, paint, error);
}

TN_PLUGIN(
    "tenon-touch", .version = "1.1.0", .instance_size = sizeof(TnInstance), .setup = setup,
    .config_changed = config_changed,
    TN_NEEDS(TN_BARE_NEED(TN_ASSETS), TN_BARE_NEED(TN_DRAW), TN_BARE_NEED(TN_INPUT),
             TN_BARE_NEED(TN_STATES), TN_BARE_NEED(TN_WINDOW)),
    TN_KEYS({.key = "touch.controls",
             .initial = "[]",
             .help = "sticks and buttons for a touch screen, each of which acts as a key"},
            {.key = "touch.show",
             .initial = "auto",
             .kind = TN_CONFIG_TEXT,
             .help = "auto shows them only to a player who uses touch; or always, or never"}));
