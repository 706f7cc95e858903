/* Where a widget's value comes from, and how it reads as text. */
#include <math.h>

#include "ui_plugin.h"

static bool same_value(const TnHost *host, const TnYaml *a, const TnYaml *b) {
    uint32_t count = tn_yaml_count(host, a);
    bool same = count == tn_yaml_count(host, b) &&
                strcmp(tn_yaml_text(host, a), tn_yaml_text(host, b)) == 0;
    for (uint32_t i = 0; i < count && same; i++) {
        same = same_value(host, tn_yaml_item(host, a, i), tn_yaml_item(host, b, i));
    }
    return same;
}

/* These two keys may hold a list of candidates, so the one at work is asked for instead. */
static const char *backend_at_work(const TnHost *host, const char *key) {
    const char *plugin = "";
    if (strcmp(key, "renderer") == 0) {
        plugin = tn_config_provider(host, TN_RENDER);
    } else if (strcmp(key, "audio") == 0) {
        plugin = tn_config_provider(host, "tenon.audio/1");
    }
    const char *dash = strchr(plugin, '-');
    return dash ? dash + 1 : NULL;
}

static void follow_config(TnInstance *self, Widget *widget) {
    const TnHost *host = self->host;
    const char *key = tn_name_text(host, widget->config);
    if (widget->kind == TN_UI_TEXT_FIELD) {
        text_set(&widget->words, tn_config_text(host, key));
        return;
    }
    if (widget->kind != TN_UI_CHOICE) {
        widget->value =
            widget->kind == TN_UI_TOGGLE ? tn_config_bool(host, key) : tn_config_number(host, key);
        return;
    }
    const char *backend = backend_at_work(host, key);
    widget->value = -1;
    for (uint32_t i = 0; i < tn_yaml_count(host, widget->options); i++) {
        const TnYaml *option = tn_yaml_item(host, widget->options, i);
        if (backend ? strcmp(backend, tn_yaml_text(host, option)) == 0
                    : same_value(host, option, tn_config(host, key))) {
            widget->value = i;
            widget->unconfirmed_option *= widget->unconfirmed_option != i + 1;
        }
    }
}

void values_follow(TnInstance *self, Widget *widget, TnEntity entity) {
    widget->subject = widget->own_style & OWN_OF ? subject_named(self, widget) : entity;
    /* What was used in this frame reaches the config or the world only after it. */
    bool is_in_use = widget->used_in_frame == tn_time(self->host)->frame + 1 ||
                     widget == self->pressed.widget || widget == self->typing.field;
    if (!is_in_use && widget->config.id) {
        follow_config(self, widget);
    } else if (!is_in_use && widget->watch) {
        watch_follow(self, widget);
    }
    ARRAY_EACH(child, widget->children) {
        values_follow(self, *child, widget->subject);
    }
}

double value_fraction(const Widget *widget) {
    double range = widget->max - widget->min;
    return range > 0 ? fmin(fmax((widget->value - widget->min) / range, 0), 1) : 0;
}

static void add_value(TextBuilder *shown, const Widget *widget) {
    if (widget->watch != WATCH_TEXT) {
        /* Adding 0 turns -0 into 0. */
        builder_add(shown, "%.*f", widget->decimals, widget->value + 0.0);
    } else if (widget->style.markup) {
        text_add_literal(shown, builder_text(&widget->words));
    } else {
        builder_add(shown, "%s", builder_text(&widget->words));
    }
}

/* This and `option_text` share one buffer. */
const char *shown_text(TnInstance *self, const Widget *widget) {
    const char *text = translate_for(self, widget, builder_text(&widget->text));
    const char *value_mark = strstr(text, "{}");
    const char *max_mark = widget->watch >= WATCH_POOL ? strstr(text, "{max}") : NULL;
    TextBuilder *shown = &self->shown_text;
    if ((!value_mark && !max_mark) || !text_set(shown, "")) {
        return text;
    }
    for (const char *at = text; *at;) {
        if (at == value_mark) {
            add_value(shown, widget);
            at += strlen("{}");
        } else if (at == max_mark) {
            builder_add(shown, "%.*f", widget->decimals, widget->max + 0.0);
            at += strlen("{max}");
        } else {
            builder_add_bytes(shown, at++, 1);
        }
    }
    return shown->failed ? text : builder_text(shown);
}

/* The number of options if none is chosen. */
uint32_t chosen_option(TnInstance *self, const Widget *widget) {
    uint32_t count = tn_yaml_count(self->host, widget->options);
    return widget->value >= 0 && widget->value < count ? (uint32_t)widget->value : count;
}

/* A list, such as a window's size, reads "1280 × 720". */
const char *option_text(TnInstance *self, const Widget *widget, uint32_t index) {
    const TnHost *host = self->host;
    const TnYaml *option = tn_yaml_item(host, widget->options, index);
    TextBuilder *shown = &self->shown_text;
    if (!option && widget->config.id) {
        const char *key = tn_name_text(host, widget->config), *backend = backend_at_work(host, key);
        if (backend) {
            return backend;
        }
        option = tn_config(host, key);
    }
    text_set(shown, translate_for(self, widget, tn_yaml_text(host, option)));
    for (uint32_t i = 0; i < tn_yaml_count(host, option); i++) {
        const char *part = tn_yaml_text(host, tn_yaml_item(host, option, i));
        builder_add(shown, "%s%s", i ? " × " : "", part);
    }
    return builder_text(shown);
}
