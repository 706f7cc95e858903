/* Trees of widgets from YAML, and single ones from descriptors. */
#include <math.h>

#include "cells.h"
#include "spelling.h"

static TnResult read_widget(TnInstance *self, const TnYaml *map, Widget *parent, Widget **widget,
                            TnError *error);

/* `tenon check` goes on past a bad child, to find the next. */
static TnResult read_children(const Reader *reader, const TnYaml *list) {
    TN_TRY(tn_yaml_expect(reader->host, list, TN_YAML_LIST, reader->error));
    for (uint32_t i = 0; i < tn_yaml_count(reader->host, list); i++) {
        Widget *child = NULL;
        TnResult result = read_widget(reader->self, tn_yaml_item(reader->host, list, i),
                                      reader->widget, &child, reader->error);
        bool at_a_limit = reader->self->widget_count >= MAX_WIDGETS;
        result =
            result == TN_OK ? widget_attach(reader->widget, child, NULL, reader->error) : result;
        if (result == TN_OK) {
            continue;
        }
        widget_free(reader->self, child);
        if (tn_host_purpose(reader->host) != TN_PURPOSE_CHECK || at_a_limit) {
            return result;
        }
        tn_log(reader->host, TN_LOG_ERROR, "%s", reader->error->message);
    }
    return TN_OK;
}

static TnResult read_shortcut(const Reader *reader, const TnYaml *content) {
    const TnYaml *keys[MAX_LISTED] = {0};
    TN_TRY(reader_get_few(reader, content, keys));
    for (uint32_t i = 0; i < MAX_LISTED && keys[i]; i++) {
        TN_TRY(reader_placed(reader, keys[i],
                             tn_input_find_key(reader->self->input,
                                               tn_yaml_text(reader->host, keys[i]),
                                               &reader->widget->keys[i], reader->error)));
    }
    return TN_OK;
}

static TnResult read_content(const Reader *reader, const TnYaml *content) {
    Widget *widget = reader->widget;
    const char *text = "";
    if (is_container(widget)) {
        return read_children(reader, content);
    }
    if (has_cells(widget)) {
        widget->cells.content = content;
        return source_of(widget)->read(reader, content);
    }
    if (widget->kind == TN_UI_SHORTCUT) {
        return read_shortcut(reader, content);
    }
    if (widget->kind == TN_UI_IMAGE) {
        return reader_get_asset(reader, content, TN_IMAGE_KIND, &widget->image);
    }
    if (tn_yaml_kind(reader->host, content) != TN_YAML_EMPTY) {
        TN_TRY(tn_yaml_get_text(reader->host, content, &text, reader->error));
    }
    TN_TRY(widget->style.markup ? reader_check_markup(reader, content) : TN_OK);
    return text_set(&widget->text, text) ? TN_OK : tn_out_of_memory(reader->error);
}

static TnResult find_kind(const Reader *reader, uint32_t *found) {
    *found = KIND_COUNT;
    TN_TRY(properties_check_keys(reader->host, reader->map, KIND_COUNT, reader->error));
    for (uint32_t kind = 0; kind < KIND_COUNT; kind++) {
        const TnYaml *content = reader_at(reader, kind_names[kind]);
        if (content && *found < KIND_COUNT) {
            return tn_yaml_fail(reader->host, content, reader->error,
                                "one widget is both a %s and a %s; begin each with a dash",
                                kind_names[*found], kind_names[kind]);
        }
        *found = content ? kind : *found;
    }
    if (*found == KIND_COUNT) {
        tn_yaml_fail(reader->host, reader->map, reader->error,
                     "a widget needs its kind, as in `button: Play` or `panel: [...]`");
        return TN_INVALID;
    }
    return TN_OK;
}

/* Here and below, the caller frees `*widget` after a failure too. */
static TnResult read_widget(TnInstance *self, const TnYaml *map, Widget *parent, Widget **widget,
                            TnError *error) {
    Reader reader = {self, self->host, map, NULL, error, parent};
    uint32_t kind;
    TN_TRY(find_kind(&reader, &kind));
    TnResult made = widget_make(self, parent, kind, widget, error);
    if (made != TN_OK) {
        return reader_placed(&reader, map, made);
    }
    reader.widget = *widget;
    TN_TRY(properties_read(&reader));
    TN_TRY(read_content(&reader, reader_at(&reader, kind_names[kind])));
    spelling_note_widget(&reader);
    return TN_OK;
}

/* One widget or a list of them, in a group that fills the screen. */
TnResult read_tree(TnInstance *self, const TnYaml *node, Widget **root, TnError *error) {
    TN_TRY(widget_make(self, &self->screen, TN_UI_GROUP, root, error));
    Reader reader = {self, self->host, node, *root, error, &self->screen};
    Widget *only = NULL;
    (*root)->anchor = TN_ANCHOR_FILL;
    if (tn_yaml_kind(self->host, node) != TN_YAML_MAP) {
        return read_children(&reader, node);
    }
    TnResult result = read_widget(self, node, *root, &only, error);
    result = result == TN_OK ? widget_attach(*root, only, NULL, error) : result;
    if (result != TN_OK) {
        widget_free(self, only);
    }
    return result;
}

/* A shortcut's keys, separated by spaces. */
static TnResult describe_keys(TnInstance *self, const char *text, Widget *widget, TnError *error) {
    text += strspn(text, " ");
    for (uint32_t i = 0; *text; i++) {
        char name[64];
        size_t length = strcspn(text, " ");
        if (i == MAX_LISTED) {
            return tn_fail(error, TN_INVALID, "a shortcut has %d keys at most", MAX_LISTED);
        }
        snprintf(name, sizeof name, "%.*s", (int)length, text);
        TN_TRY(tn_input_find_key(self->input, name, &widget->keys[i], error));
        text += length + strspn(text + length, " ");
    }
    return TN_OK;
}

static TnResult describe_content(TnInstance *self, const char *text, Widget *widget,
                                 TnError *error) {
    if (widget->kind == TN_UI_IMAGE) {
        widget->image = tn_asset(self->assets, text);
        return TN_OK;
    }
    if (widget->kind == TN_UI_SHORTCUT) {
        return describe_keys(self, text, widget, error);
    }
    if (has_cells(widget)) {
        return tn_yaml_parse(self->host, "a widget's `text`", text, strlen(text),
                             &widget->cells.own_content, error);
    }
    return text_set(&widget->text, text) ? TN_OK : tn_out_of_memory(error);
}

TnResult read_description(TnInstance *self, const TnWidgetDesc *desc, const Widget *parent,
                          Widget **widget, TnError *error) {
    const TnHost *host = self->host;
    if (desc->kind >= KIND_COUNT || desc->anchor > TN_ANCHOR_FILL || !isfinite(desc->value) ||
        !pair_is_within(desc->offset, -FARTHEST) || !pair_is_within(desc->extent, 0) ||
        !(desc->font_size >= 0 && desc->font_size <= 1000)) {
        tn_fail(error, TN_INVALID, "a widget's kind, anchor, value or a size is out of range");
        return TN_INVALID;
    }
    TN_TRY(widget_make(self, parent, desc->kind, widget, error));
    Widget *made = *widget;
    const char *more = desc->more ? desc->more : "";
    TN_TRY(widget_set_name(self, made, tn_name(host, desc->name ? desc->name : ""), error));
    made->states[0] = tn_name(host, desc->state ? desc->state : "");
    made->anchor = desc->anchor;
    made->value = desc->value;
    made->offset = desc->offset;
    made->extent = desc->extent;
    made->style.font_size = desc->font_size > 0 ? desc->font_size : made->style.font_size;
    made->style.color = desc->color.a ? desc->color : made->style.color;
    made->own_style = (desc->font_size > 0 ? OWN_FONT_SIZE : 0U) | (desc->color.a ? OWN_COLOR : 0U);
    TN_TRY(describe_content(self, desc->text ? desc->text : "", made, error));
    TN_TRY(tn_yaml_parse(host, "a widget's `more`", more, strlen(more), &made->yaml, error));
    TN_TRY(properties_check_keys(host, made->yaml, 0, error));
    Reader reader = {self, host, made->yaml, made, error, parent};
    TN_TRY(properties_read(&reader));
    TN_TRY(has_cells(made) ? read_content(&reader, made->cells.own_content) : TN_OK);
    spelling_note_widget(&reader);
    return TN_OK;
}
