/* What happens when the player uses a control. */
#include <math.h>

#include "cells.h"
#include "names.h"
#include "os/number.h"

enum { STEPS_OF_A_SMOOTH_SLIDER = 20, MOST_SUGGESTIONS = 256 };

static TnResult unknown_message(TnInstance *self, const TnYaml *name, TnError *error) {
    if (strcmp(tn_yaml_text(self->host, name), "net_request") == 0) {
        return tn_yaml_fail(
            self->host, name, error,
            "`net_request` needs the plugin tenon-net; add it to `plugins` in game.yaml");
    }
    const char *known[MOST_SUGGESTIONS];
    uint32_t count = 0;
    for (uint32_t i = 0; count < MOST_SUGGESTIONS; i++) {
        const TnTypeDesc *type = tn_reflect_type_at(self->reflect, i);
        if (!type) {
            break;
        }
        known[count] = type->name;
        count += type->role == TN_ROLE_MESSAGE && !name_is_private(type->name);
    }
    return tn_yaml_unknown(self->host, name, "message", known, count, error);
}

static bool holds(const TnTypeDesc *type, uint32_t kind, uint32_t flags) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        const TnField *field = tn_reflect_field(type, i);
        if (field->kind == kind || field->flags & flags ||
            (field->kind == TN_KIND_STRUCT && holds(field->type, kind, flags))) {
            return true;
        }
    }
    return false;
}

static TnResult post_one(TnInstance *self, const TnYaml *name, const TnYaml *fields,
                         bool only_check, TnError *error) {
    const TnWorld *world = tn_ecs_world(self->ecs);
    TnTypeId id = {tn_hash(tn_yaml_text(self->host, name))};
    const TnTypeDesc *type = tn_reflect_type(self->reflect, id);
    if (!type || type->role != TN_ROLE_MESSAGE || name_is_private(type->name)) {
        return unknown_message(self, name, error);
    }
    if (holds(type, TN_KIND_STRING, TN_FIELD_IS_LIST) && !(type->flags & TN_PRESENTATION)) {
        return tn_yaml_fail(self->host, name, error,
                            "\"%s\" holds a string or a list, which a tick's input may not",
                            type->name);
    }
    void *message = malloc(type->bytes + 1);
    if (!message) {
        return tn_out_of_memory(error);
    }
    memcpy(message, type->defaults, type->bytes);
    TnResult result = TN_OK;
    /* An entity that the fields name may not exist until the widget is used. */
    if (fields && !(only_check && holds(type, TN_KIND_ENTITY, 0))) {
        result = tn_scene_read_value(self->scene, world, type, fields, message, error);
    }
    if (result == TN_OK && !only_check) {
        tn_post(world, id, message);
    }
    free(message);
    return result;
}

/* `node` is a message's name, or a map from names to fields. */
TnResult messages_post(TnInstance *self, const TnYaml *node, bool only_check, TnError *error) {
    const TnHost *host = self->host;
    if (tn_yaml_kind(host, node) == TN_YAML_SCALAR) {
        return post_one(self, node, NULL, only_check, error);
    }
    TN_TRY(tn_yaml_expect(host, node, TN_YAML_MAP, error));
    for (uint32_t i = 0; i < tn_yaml_count(host, node); i++) {
        TN_TRY(post_one(self, tn_yaml_key(host, node, i), tn_yaml_item(host, node, i), only_check,
                        error));
    }
    return TN_OK;
}

static TnResult store(TnInstance *self, const Widget *widget, uint32_t flags, TnError *error) {
    TextBuilder *yaml = &self->scratch;
    bool written;
    if (widget->kind == TN_UI_TOGGLE) {
        written = text_set(yaml, widget->value != 0 ? "true" : "false");
    } else if (widget->kind == TN_UI_TEXT_FIELD) {
        text_set(yaml, "\"");
        builder_add_escaped(yaml, builder_text(&widget->words), AS_JSON);
        builder_add(yaml, "\"");
        written = !yaml->failed;
    } else if (widget->kind == TN_UI_SLIDER) {
        char digits[32];
        os_format(digits, sizeof digits, "%.9g", widget->value + 0.0);
        written = text_set(yaml, digits);
    } else {
        const TnYaml *option =
            tn_yaml_item(self->host, widget->options, chosen_option(self, widget));
        written = text_set_yaml(self->host, yaml, option);
    }
    return written ? tn_config_set(self->host, tn_name_text(self->host, widget->config),
                                   builder_text(yaml), flags | TN_CONFIG_FROM_DATA, error)
                   : tn_out_of_memory(error);
}

static TnResult reveal(TnInstance *self, TnName name, bool shown, TnError *error) {
    Widget *widget = name.id ? widget_find(self, name.id) : NULL;
    if (widget) {
        widget->flags =
            (widget->flags & ~(uint32_t)TN_WIDGET_HIDDEN) | (shown ? 0 : TN_WIDGET_HIDDEN);
        self->layout_due = true;
    }
    return widget || !name.id ? TN_OK
                              : tn_fail(error, TN_NOT_FOUND, "no widget is named \"%s\"",
                                        tn_name_text(self->host, name));
}

static TnResult take_effect(TnInstance *self, const Widget *widget, uint32_t flags,
                            TnError *error) {
    const TnWorld *world = tn_ecs_world(self->ecs);
    const Effects *effects = &widget->effects;
    if (widget->name.id && widget->kind == TN_UI_TEXT_FIELD) {
        TN_POST(world, TnTextEntered, widget->name,
                tn_name(self->host, builder_text(&widget->words)));
    } else if (widget->name.id) {
        TN_POST(world, TnWidgetUsed, widget->name, (float)widget->value);
    }
    /* Until a tick has applied one, the menu on show is stale: a second Back would quit. */
    uint64_t next_tick = tn_ecs_info(self->ecs).tick + 1;
    if (effects->has_transition && self->transition_tick != next_tick) {
        self->transition_tick = next_tick;
        tn_states_request(self->states, world, effects->transition,
                          effects->state.id ? tn_name_text(self->host, effects->state) : NULL);
    }
    TN_TRY(widget->config.id ? store(self, widget, flags, error) : TN_OK);
    TN_TRY(effects->set ? tn_config_merge(self->host, effects->set, error) : TN_OK);
    TN_TRY(messages_post(self, effects->post, false, error));
    TN_TRY(reveal(self, effects->hide, false, error));
    return reveal(self, effects->show, true, error);
}

void change(TnInstance *self, Widget *widget, double value, uint32_t flags) {
    TnError error;
    widget->value = value;
    widget->used_in_frame = tn_time(self->host)->frame + 1;
    if (take_effect(self, widget, flags, &error) != TN_OK) {
        tn_log(self->host, TN_LOG_ERROR, "%s", error.message);
    }
}

/* While a slider is dragged its key changes, and only the `last` value is saved. */
void slide_to(TnInstance *self, Widget *widget, double value, bool last) {
    if (widget->max <= widget->min) {
        return; /* it follows a pool that holds nothing */
    }
    double step = widget->step > 0 ? widget->step : (widget->max - widget->min) / 1000;
    value = widget->min + round((value - widget->min) / step) * step;
    value = fmin(fmax(value, widget->min), widget->max);
    TnError error;
    if (fabs(value - widget->value) > step / 1000) {
        change(self, widget, value, last ? TN_CONFIG_SAVE : 0);
    } else if (last && widget->config.id && store(self, widget, TN_CONFIG_SAVE, &error) != TN_OK) {
        tn_log(self->host, TN_LOG_ERROR, "%s", error.message);
    }
}

/* Moves a slider or a choice one step to the left (-1) or the right (1). */
void nudge(TnInstance *self, Widget *widget, int direction) {
    if (widget->kind == TN_UI_SLIDER) {
        double range = widget->max - widget->min;
        double step = widget->step > 0 ? widget->step : range / STEPS_OF_A_SMOOTH_SLIDER;
        slide_to(self, widget, widget->value + direction * step, true);
        return;
    }
    uint32_t count = tn_yaml_count(self->host, widget->options), now = chosen_option(self, widget);
    /* An option that was refused, such as a renderer with no driver, must not bar the way. */
    now = widget->unconfirmed_option ? widget->unconfirmed_option - 1 : now;
    uint32_t after = now + 1 < count ? now + 1 : 0;
    uint32_t before = (now ? now : count) - 1;
    uint32_t next = direction > 0 ? after : before;
    widget->unconfirmed_option = widget->config.id ? next + 1 : 0;
    change(self, widget, next, TN_CONFIG_SAVE);
}

void use(TnInstance *self, Spot spot) {
    Widget *widget = spot.widget;
    play_sound(self, widget, LOOK_PRESSED);
    if (has_cells(widget)) {
        INVARIANT(spot.cell < widget->cells.count);
        source_of(widget)->use(self, spot);
    } else if (widget->kind == TN_UI_TEXT_FIELD) {
        typing_begin(self, widget);
    } else if (widget->kind == TN_UI_CHOICE) {
        nudge(self, widget, 1);
    } else if (widget->kind != TN_UI_SLIDER && !is_container(widget)) {
        bool on = widget->kind == TN_UI_TOGGLE && widget->value == 0;
        change(self, widget, on, TN_CONFIG_SAVE);
    }
}
