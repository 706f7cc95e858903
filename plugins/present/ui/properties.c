/* The keys of a widget's map, other than its kind. */
#include "properties.h"

const char *const kind_names[KIND_COUNT] = {
    "group",  "row",    "column",     "panel",        "label",        "image",     "bar",
    "button", "toggle", "slider",     "choice",       "shortcut",     "grid",      "text_field",
    "list",   "slots",  "action_bar", "effect_icons", "key_bindings", "save_slots"};
static const char *const anchor_names[] = {"top_left",     "top",   "top_right",   "left",
                                           "center",       "right", "bottom_left", "bottom",
                                           "bottom_right", "fill"};
static const char *const align_names[] = {"left", "center", "right", "stretch", "top", "bottom"};
static const char *const transition_names[] = {"push", "pop", "switch", "replace", "quit"};

enum {
    ALL = (1 << KIND_COUNT) - 1,
    GRID = 1 << TN_UI_GRID,
    FIELD = 1 << TN_UI_TEXT_FIELD,
    LIST = 1 << TN_UI_LIST,
    SLOTS = 1 << TN_UI_SLOTS,
    SAVES = 1 << TN_UI_SAVE_SLOTS,
    CONTAINERS = ((1 << TN_UI_LABEL) - 1) | GRID,
    BOXES = SLOTS | 1 << TN_UI_ACTION_BAR | 1 << TN_UI_EFFECT_ICONS,
    ROWS = LIST | SAVES | 1 << TN_UI_KEY_BINDINGS,
    SETTINGS = 1 << TN_UI_TOGGLE | 1 << TN_UI_SLIDER | 1 << TN_UI_CHOICE,
    USABLE = SETTINGS | FIELD | LIST | SLOTS | SAVES | 1 << TN_UI_BUTTON | 1 << TN_UI_SHORTCUT,
    RANGES = 1 << TN_UI_BAR | 1 << TN_UI_SLIDER,
    VALUED = SETTINGS | RANGES | 1 << TN_UI_LABEL
};

/* clang-format off */
static const struct {
    const char *name;
    uint32_t kinds; /* a bit for each that may have the key */
} properties[] = {
    {"name", ALL}, {"state", ALL}, {"hidden", ALL}, {"disabled", ALL}, {"navigable", ALL},
    {"anchor", ALL}, {"offset", ALL}, {"size", ALL}, {"grow", ALL},
    {"align", CONTAINERS | 1 << TN_UI_LABEL}, {"padding", CONTAINERS},
    {"gap", CONTAINERS | BOXES | ROWS},
    {"font", ALL}, {"font_size", ALL}, {"color", ALL}, {"accent", ALL}, {"background", ALL},
    {"value", VALUED | FIELD}, {"decimals", VALUED}, {"watch", VALUED | FIELD},
    {"min", RANGES}, {"max", RANGES},
    {"step", 1 << TN_UI_SLIDER}, {"options", 1 << TN_UI_CHOICE}, {"config", SETTINGS | FIELD},
    {"push", USABLE}, {"pop", USABLE}, {"switch", USABLE}, {"replace", USABLE}, {"quit", USABLE},
    {"show", USABLE}, {"hide", USABLE}, {"post", USABLE}, {"set", USABLE},
    {"theme", ALL}, {"markup", ALL}, {"translate", ALL}, {"of", ALL}, {"tooltip", ALL},
    {"icon", SLOTS | 1 << TN_UI_BUTTON}, {"max_length", FIELD}, {"text", LIST},
    {"scroll", GRID | 1 << TN_UI_COLUMN | 1 << TN_UI_PANEL},
    {"columns", GRID | BOXES}, {"rows", ROWS | SLOTS}, {"cell_size", BOXES | ROWS},
    {"count", SLOTS | SAVES}, {"index", SLOTS}, {"accepts", SLOTS}, {"drag", SLOTS},
};
/* clang-format on */

const TnYaml *reader_at(const Reader *reader, const char *key) {
    return tn_yaml_find(reader->host, reader->map, key);
}

TnResult reader_placed(const Reader *reader, const TnYaml *node, TnResult result) {
    return result == TN_OK
               ? TN_OK
               : tn_yaml_fail(reader->host, node, reader->error, "%s", reader->error->message);
}

static TnResult get_double(const Reader *reader, const char *key, double *value) {
    return tn_yaml_get_number(reader->host, reader_at(reader, key), -1e15, 1e15, value,
                              reader->error);
}

static TnResult get_float(const Reader *reader, const char *key, double min, double max,
                          float *value) {
    double number = *value;
    TN_TRY(
        tn_yaml_get_number(reader->host, reader_at(reader, key), min, max, &number, reader->error));
    *value = (float)number;
    return TN_OK;
}

bool pair_is_within(TnVec2 pair, float min) {
    return pair.x >= min && pair.y >= min && pair.x <= FARTHEST && pair.y <= FARTHEST;
}

static TnResult get_pair(const Reader *reader, const char *key, float min, TnVec2 *pair) {
    float values[2] = {pair->x, pair->y};
    TN_TRY(tn_yaml_get_floats(reader->host, reader_at(reader, key), values, 2, reader->error));
    *pair = tn_vec2(values[0], values[1]);
    return pair_is_within(*pair, min)
               ? TN_OK
               : tn_yaml_fail(reader->host, reader_at(reader, key), reader->error,
                              "expected numbers from %d to %d", (int)min, FARTHEST);
}

static TnResult get_name(const Reader *reader, const TnYaml *node, TnName *name) {
    const char *text = NULL;
    TN_TRY(tn_yaml_get_text(reader->host, node, &text, reader->error));
    *name = text ? tn_name(reader->host, text) : *name;
    return TN_OK;
}

/* During `setup`, the state may be yet to register. */
static TnResult get_state(const Reader *reader, const TnYaml *node, TnName *state) {
    TN_TRY(get_name(reader, node, state));
    const char *name = tn_name_text(reader->host, *state);
    return reader->self->started
               ? reader_placed(reader, node,
                               tn_states_check(reader->self->states, name, reader->error))
               : TN_OK;
}

static TnResult get_flag(const Reader *reader, const char *key, uint32_t flag) {
    bool on = false;
    TN_TRY(tn_yaml_get_bool(reader->host, reader_at(reader, key), &on, reader->error));
    reader->widget->flags |= on ? flag : 0;
    return TN_OK;
}

TnResult reader_get_asset(const Reader *reader, const TnYaml *node, const char *kind,
                          TnAsset *asset) {
    const char *path = NULL;
    TN_TRY(tn_yaml_get_text(reader->host, node, &path, reader->error));
    *asset = path ? tn_asset(reader->self->assets, path) : *asset;
    if (path && *path && tn_host_purpose(reader->host) == TN_PURPOSE_CHECK) {
        tn_assets_wait(reader->self->assets, *asset, kind); /* it logs what is wrong */
    }
    return TN_OK;
}

TnResult reader_get_few(const Reader *reader, const TnYaml *node, const TnYaml *few[MAX_LISTED]) {
    bool is_list = tn_yaml_kind(reader->host, node) == TN_YAML_LIST;
    if (is_list && tn_yaml_count(reader->host, node) > MAX_LISTED) {
        return tn_yaml_fail(reader->host, node, reader->error, "this list has %d items at most",
                            MAX_LISTED);
    }
    for (uint32_t i = 0; i < MAX_LISTED; i++) {
        few[i] = is_list ? tn_yaml_item(reader->host, node, i) : NULL;
    }
    few[0] = is_list ? few[0] : node;
    return TN_OK;
}

static TnResult read_presence(const Reader *reader) {
    const TnYaml *states[MAX_LISTED] = {0};
    TnName name = reader->widget->name;
    TN_TRY(get_name(reader, reader_at(reader, "name"), &name));
    TN_TRY(widget_set_name(reader->self, reader->widget, name, reader->error));
    TN_TRY(reader_get_few(reader, reader_at(reader, "state"), states));
    for (uint32_t i = 0; i < MAX_LISTED && states[i]; i++) {
        TN_TRY(get_state(reader, states[i], &reader->widget->states[i]));
    }
    TN_TRY(get_flag(reader, "hidden", TN_WIDGET_HIDDEN));
    return get_flag(reader, "disabled", TN_WIDGET_DISABLED);
}

static TnResult read_place(const Reader *reader) {
    Widget *widget = reader->widget;
    TN_TRY(tn_yaml_get_keyword(reader->host, reader_at(reader, "anchor"), anchor_names,
                               TN_COUNT(anchor_names), &widget->anchor, reader->error));
    TN_TRY(tn_yaml_get_keyword(reader->host, reader_at(reader, "align"), align_names,
                               TN_COUNT(align_names), &widget->align, reader->error));
    if (widget->align > ALIGN_STRETCH) {
        widget->align = widget->align == ALIGN_STRETCH + 1 ? ALIGN_LEFT : ALIGN_RIGHT;
    }
    TN_TRY(get_pair(reader, "offset", -FARTHEST, &widget->offset));
    TN_TRY(get_pair(reader, "size", 0, &widget->extent));
    TN_TRY(get_float(reader, "grow", 0, FARTHEST, &widget->grow));
    TN_TRY(get_float(reader, "padding", 0, FARTHEST, &widget->padding.x));
    widget->padding.y = widget->padding.x;
    return get_float(reader, "gap", 0, FARTHEST, &widget->gap);
}

static TnResult read_style(const Reader *reader) {
    const TnHost *host = reader->host;
    Style *style = &reader->widget->style;
    static const char *const own_keys[] = {"font",      "font_size", "color",  "accent",
                                           "navigable", "theme",     "markup", "translate",
                                           "of",        "padding",   "gap",    "background"};
    for (uint32_t bit = 0; bit < TN_COUNT(own_keys); bit++) {
        reader->widget->own_style |= reader_at(reader, own_keys[bit]) ? 1U << bit : 0;
    }
    if (reader_at(reader, "theme")) {
        TN_TRY(themes_find(reader->self, reader_at(reader, "theme"), &style->theme, reader->error));
    }
    TN_TRY(tn_yaml_get_bool(host, reader_at(reader, "markup"), &style->markup, reader->error));
    TN_TRY(
        tn_yaml_get_bool(host, reader_at(reader, "translate"), &style->translate, reader->error));
    TN_TRY(get_name(reader, reader_at(reader, "of"), &style->of));
    bool navigable = false;
    TN_TRY(tn_yaml_get_bool(host, reader_at(reader, "navigable"), &navigable, reader->error));
    if (reader_at(reader, "navigable")) {
        style->navigation = navigable ? NAVIGABLE : NOT_NAVIGABLE;
    }
    TN_TRY(reader_get_asset(reader, reader_at(reader, "font"), "font", &style->font));
    TN_TRY(get_float(reader, "font_size", 1, 1000, &style->font_size));
    TN_TRY(tn_yaml_get_color(host, reader_at(reader, "color"), &style->color, reader->error));
    TN_TRY(tn_yaml_get_color(host, reader_at(reader, "accent"), &style->accent, reader->error));
    return tn_yaml_get_color(host, reader_at(reader, "background"), &reader->widget->background,
                             reader->error);
}

/* A theme that failed must not take the widgets down with it. */
static bool knows_its_theme(const Reader *reader) {
    return reader->self->documents_opened && !theme_has_failed(reader->widget->style.theme);
}

TnResult reader_check_markup(const Reader *reader, const TnYaml *node) {
    return knows_its_theme(reader)
               ? markup_check(reader->self, reader->widget->style.theme, node, reader->error)
               : TN_OK;
}

static TnResult read_hints(const Reader *reader) {
    Widget *widget = reader->widget;
    const TnYaml *icon = reader_at(reader, "icon");
    const TnYaml *tooltip = reader_at(reader, "tooltip");
    TN_TRY(tn_yaml_get_text(reader->host, tooltip, &widget->tooltip, reader->error));
    TN_TRY(reader_check_markup(reader, tooltip));
    TN_TRY(tn_yaml_get_text(reader->host, icon, &widget->icon, reader->error));
    if (!widget->icon || !knows_its_theme(reader) ||
        theme_icon(widget->style.theme, widget->icon)) {
        return TN_OK;
    }
    if (!strchr(widget->icon, '.')) {
        return tn_yaml_fail(reader->host, icon, reader->error,
                            "\"%s\" is neither an image's path nor in the theme's `icons`",
                            widget->icon);
    }
    return reader_get_asset(reader, icon, TN_IMAGE_KIND, &widget->image);
}

static TnResult get_count(const Reader *reader, const char *key, uint32_t min, uint32_t max,
                          uint32_t *count) {
    int64_t number = *count;
    TN_TRY(tn_yaml_get_int(reader->host, reader_at(reader, key), min, max, &number, reader->error));
    *count = (uint32_t)number;
    return TN_OK;
}

static TnResult read_cells(const Reader *reader) {
    enum { MOST_ACROSS = 1000 };
    Widget *widget = reader->widget;
    Cells *cells = &widget->cells;
    bool drags = true;
    TN_TRY(get_count(reader, "columns", 1, MOST_ACROSS, &widget->columns));
    TN_TRY(get_count(reader, "rows", 1, MOST_ACROSS, &cells->most_rows));
    TN_TRY(get_count(reader, "count", 1, TN_MAX_SLOTS, &cells->least_count));
    TN_TRY(get_count(reader, "index", 0, TN_MAX_SLOTS - 1, &cells->only_index));
    TN_TRY(get_pair(reader, "cell_size", 0, &cells->given_size));
    TN_TRY(tn_yaml_get_bool(reader->host, reader_at(reader, "drag"), &drags, reader->error));
    cells->is_fixed = !drags;
    widget->scroll.is_allowed = has_rows(widget) || cells->most_rows;
    if (widget->kind == TN_UI_GRID && !widget->columns) {
        return tn_yaml_fail(reader->host, reader->map, reader->error,
                            "a grid needs its number of `columns`");
    }
    return tn_yaml_get_bool(reader->host, reader_at(reader, "scroll"), &widget->scroll.is_allowed,
                            reader->error);
}

static TnResult read_typed(const Reader *reader) {
    const char *text = "";
    TN_TRY(get_count(reader, "max_length", 1, MAX_TYPED, &reader->widget->max_length));
    TN_TRY(tn_yaml_get_text(reader->host, reader_at(reader, "value"), &text, reader->error));
    return text_set(&reader->widget->words, text) ? TN_OK : tn_out_of_memory(reader->error);
}

static TnResult read_range(const Reader *reader) {
    Widget *widget = reader->widget;
    int64_t decimals = 0;
    TN_TRY(get_double(reader, "min", &widget->min));
    TN_TRY(get_double(reader, "max", &widget->max));
    widget->has_own_max = reader_at(reader, "max") != NULL;
    if (widget->max <= widget->min) {
        return tn_yaml_fail(reader->host,
                            reader_at(reader, "max") ? reader_at(reader, "max")
                                                     : reader_at(reader, "min"),
                            reader->error, "`max` must be above `min`");
    }
    TN_TRY(tn_yaml_get_number(reader->host, reader_at(reader, "step"), 0, widget->max - widget->min,
                              &widget->step, reader->error));
    TN_TRY(tn_yaml_get_int(reader->host, reader_at(reader, "decimals"), 0, 9, &decimals,
                           reader->error));
    widget->decimals = (int)decimals;
    if (widget->kind != TN_UI_TOGGLE) {
        return get_double(reader, "value", &widget->value);
    }
    bool on = widget->value != 0;
    TN_TRY(tn_yaml_get_bool(reader->host, reader_at(reader, "value"), &on, reader->error));
    widget->value = on;
    return TN_OK;
}

static TnResult read_config(const Reader *reader) {
    const TnHost *host = reader->host;
    const TnYaml *key = reader_at(reader, "config");
    Widget *widget = reader->widget;
    TN_TRY(get_name(reader, key, &widget->config));
    const TnYaml *now = key ? tn_config(host, tn_name_text(host, widget->config)) : NULL;
    bool on;
    double number;
    if (key && !now) {
        return tn_yaml_fail(host, key, reader->error,
                            "the config has no value for \"%s\"; `tenon config` lists the keys",
                            tn_yaml_text(host, key));
    }
    if ((widget->kind == TN_UI_TOGGLE && tn_yaml_get_bool(host, now, &on, NULL) != TN_OK) ||
        (widget->kind == TN_UI_SLIDER &&
         tn_yaml_get_number(host, now, -1e15, 1e15, &number, NULL) != TN_OK)) {
        return tn_yaml_fail(host, key, reader->error, "a %s cannot show \"%s\"; use a choice",
                            kind_names[widget->kind], tn_yaml_text(host, key));
    }
    return TN_OK;
}

static TnResult check_language_options(const Reader *reader) {
    const Widget *widget = reader->widget;
    if (widget->config.id != tn_hash("language")) {
        return TN_OK;
    }
    for (uint32_t i = 0; i < tn_yaml_count(reader->host, widget->options); i++) {
        const TnYaml *option = tn_yaml_item(reader->host, widget->options, i);
        TN_TRY(languages_expect(reader->self, option, reader->error));
    }
    return TN_OK;
}

static TnResult read_value(const Reader *reader) {
    Widget *widget = reader->widget;
    widget->options = reader_at(reader, "options");
    TN_TRY(tn_yaml_expect(reader->host, widget->options, TN_YAML_LIST, reader->error));
    if (widget->kind == TN_UI_CHOICE && tn_yaml_count(reader->host, widget->options) == 0) {
        return tn_yaml_fail(reader->host, reader->map, reader->error,
                            "a choice needs a list of `options`");
    }
    TN_TRY(widget->kind == TN_UI_TEXT_FIELD ? read_typed(reader) : read_range(reader));
    TN_TRY(read_config(reader));
    TN_TRY(check_language_options(reader));
    return watch_read(reader->self, reader_at(reader, "watch"), widget, reader->error);
}

static TnResult read_transition(const Reader *reader, uint32_t kind) {
    Effects *effects = &reader->widget->effects;
    const TnYaml *node = reader_at(reader, transition_names[kind]);
    bool asked = node != NULL;
    if (kind == TN_TRANSITION_POP || kind == TN_TRANSITION_QUIT) {
        TN_TRY(tn_yaml_get_bool(reader->host, node, &asked, reader->error));
    } else if (node) {
        TN_TRY(get_state(reader, node, &effects->state));
    }
    if (asked && effects->has_transition) {
        return tn_yaml_fail(reader->host, node, reader->error,
                            "a widget asks for one transition, and this one has `%s` already",
                            transition_names[effects->transition]);
    }
    effects->transition = asked ? kind : effects->transition;
    effects->has_transition |= asked;
    return TN_OK;
}

static TnResult read_effects(const Reader *reader) {
    Effects *effects = &reader->widget->effects;
    for (uint32_t kind = 0; kind < TN_COUNT(transition_names); kind++) {
        TN_TRY(read_transition(reader, kind));
    }
    TN_TRY(get_name(reader, reader_at(reader, "show"), &effects->show));
    TN_TRY(get_name(reader, reader_at(reader, "hide"), &effects->hide));
    effects->set = reader_at(reader, "set");
    effects->post = reader_at(reader, "post");
    TN_TRY(tn_yaml_expect(reader->host, effects->set, TN_YAML_MAP, reader->error));
    const TnYaml *language = tn_yaml_find(reader->host, effects->set, "language");
    TN_TRY(languages_expect(reader->self, language, reader->error));
    if (effects->set && tn_host_purpose(reader->host) == TN_PURPOSE_CHECK) {
        TN_TRY(tn_config_merge(reader->host, effects->set, reader->error)); /* no frame follows */
    }
    return messages_post(reader->self, effects->post, true, reader->error);
}

TnResult properties_check_keys(const TnHost *host, const TnYaml *map, uint32_t kind_count,
                               TnError *error) {
    const char *known[TN_COUNT(properties) + KIND_COUNT];
    for (uint32_t i = 0; i < TN_COUNT(properties); i++) {
        known[i] = properties[i].name;
    }
    memcpy(known + TN_COUNT(properties), kind_names, sizeof kind_names);
    return tn_yaml_check_keys(host, map, known, TN_COUNT(properties) + kind_count, error);
}

TnResult properties_read(const Reader *reader) {
    uint32_t kind = reader->widget->kind;
    for (uint32_t i = 0; i < TN_COUNT(properties); i++) {
        const TnYaml *node = reader_at(reader, properties[i].name);
        if (node && !(properties[i].kinds >> kind & 1)) {
            return tn_yaml_fail(reader->host, node, reader->error, "`%s` does nothing on a %s",
                                properties[i].name, kind_names[kind]);
        }
    }
    TN_TRY(read_presence(reader));
    TN_TRY(read_place(reader));
    TN_TRY(read_style(reader));
    widget_inherit(reader->widget, reader->parent);
    TN_TRY(read_hints(reader));
    TN_TRY(read_cells(reader));
    TN_TRY(read_value(reader));
    return read_effects(reader);
}
