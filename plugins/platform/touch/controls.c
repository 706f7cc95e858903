/* Reading the controls from the config, and where and when each is on the screen. */
#include "touch.h"

#include <tenon/config.h>
#include <tenon/log.h>

#define STICK_RADIUS 17
#define BUTTON_RADIUS 8

/* A control with no offset keeps this far from the edges that it is anchored to. */
#define MARGIN 8

/* Row by row. */
static const char *const anchors[] = {"top_left",    "top",    "top_right",
                                      "left",        "center", "right",
                                      "bottom_left", "bottom", "bottom_right"};
enum { BOTTOM_LEFT = 6, BOTTOM_RIGHT = 8 };

static TnResult read_key(const TnInstance *self, const TnYaml *node, Control *control,
                         TnError *error) {
    const TnHost *host = self->host;
    const TnYaml *stick = tn_yaml_find(host, node, "stick");
    const TnYaml *button = tn_yaml_find(host, node, "button");
    if (!stick == !button) {
        return tn_yaml_fail(host, node, error,
                            "a control is a `stick` or a `button`, as in {button: space}");
    }
    const TnYaml *named = stick ? stick : button;
    const char *name = "";
    TnError unknown;
    TN_TRY(tn_yaml_get_text(host, named, &name, error));
    if (tn_input_find_key(self->input, name, &control->key, &unknown) != TN_OK) {
        return tn_yaml_fail(host, named, error, "%s", unknown.message);
    }
    control->is_stick = control->key == TN_PAD_LEFT_STICK || control->key == TN_PAD_RIGHT_STICK;
    if (control->is_stick != (stick != NULL)) {
        return tn_yaml_fail(host, named, error,
                            "a `stick` is pad_left_stick or pad_right_stick, and a `button` is any "
                            "other key");
    }
    return TN_OK;
}

static TnResult read_place(const TnHost *host, const TnYaml *node, Control *control,
                           TnError *error) {
    uint32_t anchor = control->key == TN_PAD_LEFT_STICK ? BOTTOM_LEFT : BOTTOM_RIGHT;
    double radius = control->is_stick ? STICK_RADIUS : BUTTON_RADIUS;
    TN_TRY(tn_yaml_get_keyword(host, tn_yaml_find(host, node, "anchor"), anchors, TN_COUNT(anchors),
                               &anchor, error));
    TN_TRY(tn_yaml_get_number(host, tn_yaml_find(host, node, "radius"), 1, 50, &radius, error));
    uint32_t column = anchor % 3, row = anchor / 3;
    control->anchor = tn_vec2((float)column / 2, (float)row / 2);
    control->radius = (float)radius;
    float inset = control->radius + MARGIN;
    float offset[] = {inset * (1 - (float)column), inset * (1 - (float)row)};
    TN_TRY(tn_yaml_get_floats(host, tn_yaml_find(host, node, "offset"), offset, 2, error));
    control->offset = tn_vec2(offset[0], offset[1]);
    return TN_OK;
}

static TnResult read_looks(const TnInstance *self, const TnYaml *node, Control *control,
                           TnError *error) {
    const TnHost *host = self->host;
    const TnYaml *label_node = tn_yaml_find(host, node, "label");
    const char *label = "", *image = "";
    control->color = tn_color(0xffffffff);
    TN_TRY(tn_yaml_get_color(host, tn_yaml_find(host, node, "color"), &control->color, error));
    TN_TRY(tn_yaml_get_text(host, tn_yaml_find(host, node, "image"), &image, error));
    TN_TRY(tn_yaml_get_text(host, label_node, &label, error));
    if (snprintf(control->label, sizeof control->label, "%s", label) >= LABEL_BYTES) {
        return tn_yaml_fail(host, label_node, error, "a label has at most %d bytes",
                            LABEL_BYTES - 1);
    }
    control->image = tn_asset(self->assets, image);
    return TN_OK;
}

/* One name, or a list of them. */
static TnResult read_states(const TnInstance *self, const TnYaml *node, Control *control,
                            TnError *error) {
    const TnHost *host = self->host;
    bool is_list = tn_yaml_kind(host, node) == TN_YAML_LIST;
    uint32_t count = is_list ? tn_yaml_count(host, node) : node != NULL;
    if (count > MOST_STATES) {
        return tn_yaml_fail(host, node, error, "a control names at most %d states", MOST_STATES);
    }
    for (uint32_t i = 0; i < count; i++) {
        const TnYaml *item = is_list ? tn_yaml_item(host, node, i) : node;
        const char *name = "";
        TnError unknown;
        TN_TRY(tn_yaml_get_text(host, item, &name, error));
        if (tn_states_check(self->states, name, &unknown) != TN_OK) {
            return tn_yaml_fail(host, item, error, "%s", unknown.message);
        }
        control->states[control->state_count++] = (TnName){tn_hash(name)};
    }
    return TN_OK;
}

static TnResult read_control(const TnInstance *self, const TnYaml *node, Control *control,
                             TnError *error) {
    static const char *const known[] = {"stick", "button", "anchor", "offset", "radius",
                                        "label", "image",  "color",  "state"};
    TN_TRY(tn_yaml_check_keys(self->host, node, known, TN_COUNT(known), error));
    TN_TRY(read_key(self, node, control, error));
    TN_TRY(read_place(self->host, node, control, error));
    TN_TRY(read_looks(self, node, control, error));
    return read_states(self, tn_yaml_find(self->host, node, "state"), control, error);
}

static bool may_show_together(const Control *a, const Control *b) {
    bool may = !a->state_count || !b->state_count;
    for (uint32_t i = 0; i < a->state_count * b->state_count; i++) {
        may |= a->states[i % a->state_count].id == b->states[i / a->state_count].id;
    }
    return may;
}

static void warn_if_covering(const TnHost *host, const TnYaml *node, const Control *first,
                             const Control *control) {
    for (const Control *other = first; other < control; other++) {
        bool has_same_anchor =
            other->anchor.x == control->anchor.x && other->anchor.y == control->anchor.y;
        float apart = tn_vec2_length(tn_vec2_sub(other->offset, control->offset));
        if (has_same_anchor && apart < control->radius && may_show_together(other, control)) {
            TnError warning;
            tn_yaml_fail(host, node, &warning,
                         "this control covers an earlier one; give it another `offset`");
            tn_log(host, TN_LOG_WARNING, "%s", warning.message);
            return;
        }
    }
}

TnResult controls_read(const TnInstance *self, Controls *controls, TnError *error) {
    const TnHost *host = self->host;
    const TnYaml *list = tn_config(host, "touch.controls");
    TN_TRY(tn_yaml_expect(host, list, TN_YAML_LIST, error));
    *controls = (Controls){.count = tn_yaml_count(host, list)};
    if (controls->count > MOST_CONTROLS) {
        return tn_yaml_fail(host, list, error, "there may be %d controls at most", MOST_CONTROLS);
    }
    for (uint32_t i = 0; i < controls->count; i++) {
        TN_TRY(read_control(self, tn_yaml_item(host, list, i), &controls->items[i], error));
        warn_if_covering(host, tn_yaml_item(host, list, i), controls->items, &controls->items[i]);
    }
    return TN_OK;
}

Circle control_place(const TnInstance *self, const Control *control) {
    TnWindowInfo window = tn_window_info(self->window);
    TnVec2 size = {(float)window.width / window.scale, (float)window.height / window.scale};
    float unit = (size.x < size.y ? size.x : size.y) / 100;
    TnVec2 center = {size.x * control->anchor.x + control->offset.x * unit,
                     size.y * control->anchor.y + control->offset.y * unit};
    return (Circle){center, control->radius * unit};
}

bool control_is_shown(const TnInstance *self, const Control *control) {
    const char *top = tn_states_at(self->states, 0);
    bool suits_state = control->state_count == 0;
    for (uint32_t i = 0; top && i < control->state_count; i++) {
        suits_state |= control->states[i].id == tn_hash(top);
    }
    bool is_wanted =
        self->showing == SHOW_AUTO ? self->is_touch_in_use : self->showing == SHOW_ALWAYS;
    return suits_state && is_wanted;
}
