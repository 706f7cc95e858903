/* Rows that show the keys of each action, and let the player choose others. */
#include "cells.h"

static const char *const axis_parts[] = {"left", "right", "up", "down"};

/* The name of an action, or of a part of an axis. */
typedef struct ActionName {
    char text[80];
} ActionName;

typedef struct KeyName {
    char text[40];
} KeyName;

static ActionName part_name(const char *axis, uint32_t part) {
    ActionName name;
    snprintf(name.text, sizeof name.text, "%s.%s", axis, axis_parts[part]);
    return name;
}

static bool is_axis(TnInstance *self, const char *name) {
    for (uint32_t part = 0; part < TN_COUNT(axis_parts); part++) {
        if (*tn_input_binding(self->input, part_name(name, part).text)) {
            return true;
        }
    }
    return false;
}

/* All the game's actions, with four entries for an axis. Empty past the last. */
static ActionName any_action_at(TnInstance *self, uint32_t index) {
    ActionName found = {{0}};
    for (uint32_t i = 0; tn_input_action_at(self->input, i).id; i++) {
        const char *name = tn_name_text(self->host, tn_input_action_at(self->input, i));
        uint32_t entries = is_axis(self, name) ? TN_COUNT(axis_parts) : 1;
        if (index < entries && entries > 1) {
            return part_name(name, index);
        }
        if (index < entries) {
            snprintf(found.text, sizeof found.text, "%s", name);
            return found;
        }
        index -= entries;
    }
    return found;
}

TnResult binding_expect(const Reader *reader, const TnYaml *action) {
    TnInstance *self = reader->self;
    const char *wanted = tn_yaml_text(self->host, action);
    for (uint32_t i = 0; tn_input_action_at(self->input, i).id; i++) {
        const char *name = tn_name_text(self->host, tn_input_action_at(self->input, i));
        if (strcmp(name, wanted) == 0 && is_axis(self, name)) {
            return tn_yaml_fail(self->host, action, reader->error,
                                "\"%s\" is an axis; name one of its parts, such as %s.left", name,
                                name);
        }
        bool matches = strcmp(name, wanted) == 0;
        for (uint32_t part = 0; part < TN_COUNT(axis_parts) && !matches; part++) {
            matches = strcmp(part_name(name, part).text, wanted) == 0;
        }
        if (matches) {
            return TN_OK;
        }
    }
    return tn_yaml_fail(self->host, action, reader->error, "the bindings have no action \"%s\"",
                        wanted);
}

/* Takes the next name off a binding's text. False at its end. */
static bool next_key(const char **keys, KeyName *key) {
    *keys += strspn(*keys, " ");
    size_t length = strcspn(*keys, " ");
    snprintf(key->text, sizeof key->text, "%.*s", (int)length, *keys);
    *keys += length;
    return length > 0;
}

static bool is_on_a_gamepad(const char *key) {
    return strncmp(key, "pad", strlen("pad")) == 0;
}

uint32_t binding_first_key(TnInstance *self, const char *action) {
    const char *keys = tn_input_binding(self->input, action);
    uint32_t key = 0;
    for (KeyName name; next_key(&keys, &name);) {
        if (tn_input_find_key(self->input, name.text, &key, NULL) == TN_OK) {
            return key;
        }
    }
    return 0;
}

/* "left_shift" reads "Left Shift", and is translated as that. */
static const char *readable(TnInstance *self, KeyName *key) {
    bool begins_a_word = true;
    for (char *at = key->text; *at; at++) {
        if (*at == '_') {
            *at = ' ';
        } else if (begins_a_word && *at >= 'a' && *at <= 'z') {
            *at = (char)(*at - 'a' + 'A');
        }
        begins_a_word = *at == ' ';
    }
    return translate(self, key->text);
}

/* A corner has room for only a few letters. */
static const char *shortened(TnInstance *self, KeyName *key) {
    static const char *const short_names[][2] = {
        {"mouse_left", "LMB"},      {"mouse_right", "RMB"},     {"mouse_middle", "MMB"},
        {"space", "Spc"},           {"left_shift", "Shift"},    {"left_ctrl", "Ctrl"},
        {"left_alt", "Alt"},        {"pad_left_bumper", "LB"},  {"pad_right_bumper", "RB"},
        {"pad_left_trigger", "LT"}, {"pad_right_trigger", "RT"}};
    for (uint32_t i = 0; i < TN_COUNT(short_names); i++) {
        if (strcmp(key->text, short_names[i][0]) == 0) {
            return translate(self, short_names[i][1]);
        }
    }
    const char *button = is_on_a_gamepad(key->text) ? strchr(key->text, '_') : NULL;
    if (button) {
        memmove(key->text, button + 1, strlen(button));
    }
    return readable(self, key);
}

void binding_describe(TnInstance *self, const char *action, bool all, Cell *cell) {
    const char *keys = tn_input_binding(self->input, action);
    for (KeyName key; next_key(&keys, &key);) {
        size_t length = strlen(cell->note);
        if (all) {
            snprintf(cell->note + length, sizeof cell->note - length, "%s%s", length ? ", " : "",
                     readable(self, &key));
        } else if (!length && is_on_a_gamepad(key.text) == self->by_gamepad) {
            snprintf(cell->note, sizeof cell->note, "%s", shortened(self, &key));
        }
    }
}

static ActionName action_at(TnInstance *self, const Widget *widget, uint32_t index) {
    if (!tn_yaml_count(self->host, widget->cells.content)) {
        return any_action_at(self, index);
    }
    ActionName name;
    const TnYaml *listed = content_name(self->host, widget->cells.content, index);
    snprintf(name.text, sizeof name.text, "%s", tn_yaml_text(self->host, listed));
    return name;
}

static TnResult read_actions(const Reader *reader, const TnYaml *content) {
    TN_TRY(content_check_names(reader, content));
    for (uint32_t i = 0; i < tn_yaml_count(reader->host, content); i++) {
        TN_TRY(binding_expect(reader, content_name(reader->host, content, i)));
    }
    return TN_OK;
}

static uint32_t count_actions(TnInstance *self, const Widget *widget) {
    uint32_t count = tn_yaml_count(self->host, widget->cells.content);
    if (count) {
        return count;
    }
    for (uint32_t i = 0; tn_input_action_at(self->input, i).id; i++) {
        const char *name = tn_name_text(self->host, tn_input_action_at(self->input, i));
        count += is_axis(self, name) ? TN_COUNT(axis_parts) : 1;
    }
    return count;
}

static void describe_action(TnInstance *self, const Widget *widget, uint32_t index, Cell *cell) {
    const TnYaml *content = widget->cells.content;
    ActionName action = action_at(self, widget, index);
    const char *label = tn_yaml_key(self->host, content, index)
                            ? tn_yaml_text(self->host, tn_yaml_item(self->host, content, index))
                            : action.text;
    text_add_literal(&self->row_text, translate_for(self, widget, label));
    cell->is_lit = self->rebinding.widget == widget && self->rebinding.cell == index;
    if (cell->is_lit) {
        snprintf(cell->note, sizeof cell->note, "%s", translate(self, "Press a key"));
    } else {
        binding_describe(self, action.text, true, cell);
    }
}

static void bind(TnInstance *self, Spot spot, const char *keys) {
    TnError error;
    if (tn_input_bind(self->input, action_at(self, spot.widget, spot.cell).text, keys, &error) !=
        TN_OK) {
        tn_log(self->host, TN_LOG_ERROR, "%s", error.message);
    }
}

/* A key replaces the action's other keys, and a gamepad's button its other buttons. */
void rebinding_press(TnInstance *self, uint32_t key) {
    Spot spot = self->rebinding;
    self->rebinding.widget = NULL;
    if (key == TN_KEY_ESCAPE || (key == TN_MOUSE_LEFT && self->by_touch)) {
        return;
    }
    const char *pressed = tn_input_key_name(self->input, key);
    const char *keys = tn_input_binding(self->input, action_at(self, spot.widget, spot.cell).text);
    text_set(&self->scratch, pressed);
    for (KeyName kept; next_key(&keys, &kept);) {
        if (is_on_a_gamepad(kept.text) != is_on_a_gamepad(pressed)) {
            builder_add(&self->scratch, " %s", kept.text);
        }
    }
    if (!self->scratch.failed) {
        bind(self, spot, builder_text(&self->scratch));
    }
}

static void wait_for_a_key(TnInstance *self, Spot spot) {
    self->rebinding = spot;
}

static void restore_keys(TnInstance *self, Spot spot) {
    bind(self, spot, NULL);
}

const CellSource key_bindings_source = {read_actions, count_actions, describe_action,
                                        wait_for_a_key, restore_keys};
