/* tenon.ui/1: the table and the lifecycle. */
#include <math.h>

#include "brush.h"
#include "cells.h"
#include "hook_order.h"
#include "spelling.h"

enum { FILTER_ORDER = -100 };
/* After the checks that read scenes and prefabs. */
enum { CHECK_SPELLING = CHECK_FINISH_LOADS + 1 };

static Widget *named(TnInstance *self, const char *name) {
    return name && *name ? widget_find(self, tn_hash(name)) : NULL;
}

/* All zero unless this is a `setup` that names a container which code did not make. */
static Guest guest_of(TnInstance *self, TnOwner owner, const char *container) {
    const Widget *found = named(self, container);
    bool in_setup = !self->documents_opened || self->reloading;
    if (!in_setup || !container || (found && found->from_code)) {
        return (Guest){0};
    }
    const char *plugin = tn_host_owner(self->host, owner).name;
    return (Guest){tn_name(self->host, container), owner, plugin, .required = !self->started};
}

static Widget *parent_for(TnInstance *self, const TnWidgetDesc *desc, Guest guest) {
    if (!desc->parent) {
        return &self->screen;
    }
    Widget *parent = named(self, desc->parent);
    if (parent || !guest.container.id) {
        return parent;
    }
    if (self->reloading) {
        tn_log(self->host, TN_LOG_WARNING, "a widget waits, as there is no container \"%s\" now",
               desc->parent);
    }
    return &self->waiting;
}

static TnResult add(TnInstance *self, TnOwner owner, const TnWidgetDesc *given, TnError *error) {
    TnWidgetDesc desc;
    TN_TRY(TN_DESCRIPTOR_READ(&desc, given, "a widget's descriptor", error));
    Guest guest = guest_of(self, owner, desc.parent);
    Widget *parent = parent_for(self, &desc, guest);
    Widget *old = named(self, desc.name);
    bool has_name = desc.name && *desc.name;
    if (!parent || !is_container(parent) || (old && widget_is_within(parent, old))) {
        return tn_fail(error, TN_NOT_FOUND, "there is no container \"%s\" to add this widget to",
                       desc.parent);
    }
    if (!desc.parent && !has_name) {
        return tn_fail(error, TN_INVALID,
                       "a widget with no parent needs a name, by which a reload replaces it");
    }
    if (guest.container.id && !has_name) {
        old = guests_find_replaced(self, parent, guest);
    }
    Widget *widget = NULL;
    TnResult result = read_description(self, &desc, parent, &widget, error);
    if (result == TN_OK) {
        widget->from_code = true;
        widget->guest = guest;
        result = widget_attach(parent, widget, old, error);
    }
    widget_free(self, result == TN_OK ? old : widget);
    return result;
}

static TnResult add_widget(TnInstance *self, TnOwner owner, const TnWidgetDesc *desc,
                           TnError *error) {
    TnError why;
    if (add(self, owner, desc, &why) == TN_OK) {
        return TN_OK;
    }
    return tn_host_fail_setup(self->host, owner, &why, error);
}

static TnResult no_such_widget(const char *name, TnError *error) {
    return tn_fail(error, TN_NOT_FOUND, "there is no widget \"%s\"", name ? name : "");
}

static TnResult remove_widget(TnInstance *self, const char *name, TnError *error) {
    Widget *widget = named(self, name);
    TnResult result = widget ? TN_OK : no_such_widget(name, error);
    widget_free(self, widget);
    return result;
}

static TnResult set_text(TnInstance *self, const char *name, const char *text, TnError *error) {
    Widget *widget = named(self, name);
    if (!widget) {
        return no_such_widget(name, error);
    }
    text = text ? text : "";
    if (widget->kind == TN_UI_IMAGE) {
        TnAsset image = tn_asset(self->assets, text);
        self->layout_due |= image.id != widget->image.id;
        widget->image = image;
        return TN_OK;
    }
    if (widget == self->typing.field) {
        return TN_OK; /* the player's typing wins */
    }
    TextBuilder *changed = widget->kind == TN_UI_TEXT_FIELD ? &widget->words : &widget->text;
    self->layout_due |= strcmp(builder_text(changed), text) != 0;
    return text_set(changed, text) ? TN_OK : tn_out_of_memory(error);
}

static TnResult set_value(TnInstance *self, const char *name, float value, TnError *error) {
    Widget *widget = named(self, name);
    if (!widget) {
        return no_such_widget(name, error);
    }
    if (!isfinite(value)) {
        return tn_fail(error, TN_INVALID, "the value of the widget \"%s\" must be finite", name);
    }
    widget->value = value;
    return TN_OK;
}

static TnResult set_flag(TnInstance *self, const char *name, uint32_t flag, bool on,
                         TnError *error) {
    Widget *widget = named(self, name);
    if (!widget) {
        return no_such_widget(name, error);
    }
    TN_TRY(tn_descriptor_check(flag > (TN_WIDGET_HIDDEN | TN_WIDGET_DISABLED), "the call", error));
    uint32_t flags = on ? widget->flags | flag : widget->flags & ~flag;
    self->layout_due |= flags != widget->flags;
    widget->flags = flags;
    return TN_OK;
}

static const char *text_as_shown(TnInstance *self, const Widget *widget) {
    if (widget->kind == TN_UI_TEXT_FIELD) {
        return builder_text(&widget->words);
    }
    const char *text = shown_text(self, widget);
    return widget->style.markup ? markup_plain(self, &widget->style, text) : text;
}

static void get_tooltip_info(TnInstance *self, TnWidgetInfo *info) {
    const Tooltip *tooltip = &self->tooltip;
    TnWidgetInfo all = {.size = sizeof all, .text = ""};
    if (tooltip->shown && tooltip->of.widget) {
        all.text = markup_plain(self, &tooltip->of.widget->style, builder_text(&tooltip->text));
        all.rect = tooltip->rect;
        all.shown = true;
    }
    tn_descriptor_write(info, &all, sizeof all);
}

static void get_info(TnInstance *self, const char *name, TnWidgetInfo *info) {
    Widget *widget = named(self, name);
    if (!widget) {
        if (name && strcmp(name, "tenon.tooltip") == 0) {
            get_tooltip_info(self, info);
        }
        return;
    }
    lay_out_if_due(self);
    TnWidgetInfo all = {sizeof all,    (float)widget->value,
                        widget->rect,  text_as_shown(self, widget),
                        widget->shown, widget == self->focused};
    tn_descriptor_write(info, &all, sizeof all);
}

static void get_cell_info(TnInstance *self, const char *name, uint32_t index, TnWidgetInfo *info) {
    lay_out_if_due(self);
    Spot spot = {named(self, name), index};
    const Widget *widget = spot.widget;
    if (!widget || !has_cells(widget) || index >= source_of(widget)->count(self, widget)) {
        return;
    }
    Cell cell;
    uint32_t first, end;
    cell_describe(self, spot, &cell);
    cells_in_view(widget, &first, &end);
    if (!has_rows(widget)) {
        text_add_literal(&self->row_text, cell.name);
    } else if (*cell.note) {
        builder_add(&self->row_text, "\t");
        text_add_literal(&self->row_text, cell.note);
    }
    TnWidgetInfo all = {.size = sizeof all,
                        .value = (float)cell.value,
                        .rect = cell_rect(widget, index),
                        .text = markup_plain(self, &widget->style, builder_text(&self->row_text)),
                        .shown = widget->shown && index >= first && index < end,
                        .focused = same_spot(spot, focused_spot(self))};
    tn_descriptor_write(info, &all, sizeof all);
}

static TnResult set_rows(TnInstance *self, const char *name, const char *const *rows,
                         uint32_t count, TnError *error) {
    Widget *widget = named(self, name);
    if (!widget) {
        return no_such_widget(name, error);
    }
    if (widget->kind != TN_UI_LIST) {
        return tn_fail(error, TN_INVALID, "the widget \"%s\" is no list", name);
    }
    self->layout_due |= count != widget->cells.count;
    return list_set_rows(widget, rows, count, error);
}

/* Before any state's or system's update, which may then find an entity's widgets by name. */
static TnResult follow_world(TnInstance *self, TnError *error) {
    (void)error;
    documents_follow_world(self);
    catalog_check_expected(self);
    saves_follow(self);
    typing_follow(self);
    repeat_held_direction(self, tn_time(self->host)->delta);
    ARRAY_EACH(root, self->screen.children) {
        values_follow(self, *root, (*root)->entity);
    }
    return TN_OK;
}

static TnResult bind_first_widgets(TnInstance *self, TnError *error) {
    TN_TRY(catalog_require_expected(self, error));
    TN_TRY(follow_world(self, error));
    return guests_check(self, error);
}

static void draw_widgets(TnInstance *self, const TnBatch *batch) {
    if (self->screen.children.count) {
        lay_out_if_stale(self);
        carry_follow(self);
        tooltip_follow(self, tn_time(self->host)->delta);
        paint(self, &self->screen, batch->dt);
        paint_carried(self);
        tooltip_paint(self);
    }
}

static void config_changed(TnInstance *self, const char *key) {
    if (strcmp(key, "ui") == 0) {
        documents_open(self, false, &(TnError){0});
    } else if (strcmp(key, "theme") == 0) {
        themes_follow_config(self, false, &(TnError){0});
    } else if (strcmp(key, "languages") == 0) {
        languages_open(self, false, &(TnError){0});
    } else if (strcmp(key, "language") == 0) {
        languages_choose(self);
    } else if (strncmp(key, "text.", strlen("text.")) == 0) {
        self->layout_due = true;
    }
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    self->host = host;
    self->ecs = tn_host_lookup(host, TN_ECS);
    self->reflect = tn_host_lookup(host, TN_REFLECT);
    self->files = tn_host_lookup(host, TN_FILES);
    self->assets = tn_host_lookup(host, TN_ASSETS);
    self->scene = tn_host_lookup(host, TN_SCENE);
    self->states = tn_host_lookup(host, TN_STATES);
    self->input = tn_host_lookup(host, TN_INPUT);
    self->draw = tn_host_lookup(host, TN_DRAW);
    self->abilities = tn_host_lookup(host, TN_ABILITIES);
    self->save = tn_host_lookup(host, TN_SAVE);
    screen_init(&self->screen, NULL);
    screen_init(&self->waiting, NULL);
    TN_TRY(tn_ecs_add_type(self->ecs, TN_DESC(TnUiSource), error));
    TN_TRY(tn_ecs_add_type(self->ecs, TN_DESC(TnWidgetUsed), error));
    TN_TRY(tn_ecs_add_type(self->ecs, TN_DESC(TnTextEntered), error));
    TN_TRY(tn_ecs_add_type(self->ecs, TN_DESC(TnSlotDropped), error));
    TN_TRY(tn_ecs_add_type(self->ecs, TN_DESC(TnSlotUsed), error));
    TN_TRY(tn_assets_add_roots(self->assets, themes_keep_assets, error));
    TN_TRY(TN_ECS_SYSTEM(self->ecs, "tenon.ui.draw", .run = draw_widgets, .set = TN_CORE,
                         .stage = TN_STAGE_RENDER, .phase = TN_PHASE_LATE));
    TN_TRY(tn_scene_add_reader(self->scene, "ui", documents_read_scene_key, error));
    TN_TRY(tn_input_add_filter(self->input, FILTER_ORDER, filter_event, error));
    TN_TRY(tn_files_subscribe(self->files, documents_file_changed, error));
    TN_TRY(tn_host_hook(host, TN_AT_READY, READY_OPEN_UI_DOCUMENTS, documents_start, error));
    TN_TRY(tn_host_hook(host, TN_AT_READY, READY_BIND_UI, bind_first_widgets, error));
    TN_TRY(tn_host_hook(host, TN_AT_CHECK, CHECK_SPELLING, spelling_check, error));
    return tn_host_hook(host, TN_AT_UPDATE, UPDATE_BIND_UI, follow_world, error);
}

static TnResult start(TnInstance *self, TnError *error) {
    (void)error;
    self->started = true;
    return TN_OK;
}

static void free_children(TnInstance *self, Widget *holder) {
    while (holder->children.count) {
        widget_free(self, *ARRAY_LAST(holder->children));
    }
    ARRAY_FREE(holder->children);
}

static void teardown(TnInstance *self) {
    ARRAY_FREE(self->documents);
    free_children(self, &self->screen);
    free_children(self, &self->waiting);
    map_free(&self->names);
    map_free(&self->document_places);
    map_free(&self->saves.written);
    themes_free(self);
    languages_free(self);
    spelling_free(self);
    ARRAY_FREE(self->expected_names);
    ARRAY_FREE(self->pieces);
    TextBuilder *const texts[] = {&self->shown_text,  &self->scratch,    &self->piece_texts,
                                  &self->row_text,    &self->plain_text, &self->typing.before,
                                  &self->tooltip.text};
    for (uint32_t i = 0; i < TN_COUNT(texts); i++) {
        builder_free(texts[i]);
    }
}

static void begin_reload(TnInstance *self, TnOwner old_owner, TnOwner new_owner) {
    (void)old_owner;
    (void)new_owner;
    self->reloading = true;
}

static void end_reload(TnInstance *self) {
    self->reloading = false;
}

static const TnRegistry registry = {
    .size = sizeof registry, .begin = begin_reload, .commit = end_reload, .abort = end_reload};

static const TnUiTable table = {.size = sizeof table,
                                .add = add_widget,
                                .remove = remove_widget,
                                .set_text = set_text,
                                .set_value = set_value,
                                .set_flag = set_flag,
                                .info = get_info,
                                .cell_info = get_cell_info,
                                .set_rows = set_rows,
                                .translate = translate};

TN_PLUGIN(
    "ui", .version = "1.0.0", .instance_size = sizeof(TnInstance),
    TN_NEEDS(TN_NEED(TN_ECS, TnEcsTable, world), TN_NEED(TN_REFLECT, TnReflectTable, type_at),
             TN_NEED(TN_FILES, TnFilesTable, subscribe),
             TN_NEED(TN_ASSETS, TnAssetsTable, add_roots),
             TN_NEED(TN_SCENE, TnSceneTable, read_value), TN_NEED(TN_STATES, TnStatesTable, at),
             TN_NEED(TN_INPUT, TnInputTable, add_filter), TN_NEED(TN_DRAW, TnDrawTable, info),
             TN_OPTIONAL_NEED(TN_ABILITIES), TN_OPTIONAL_NEED(TN_SAVE)),
    TN_PROVIDES(TN_PROVIDE(TN_UI, &table)),
    TN_KEYS(
        {.key = "ui", .help = "a file of widgets, or a list of files and widgets"},
        {.key = "theme", .help = "a file that says how the widgets look", .kind = TN_CONFIG_TEXT},
        {.key = "languages", .help = "a map from each language's name to its file of texts"},
        {.key = "language",
         .help = "the one in use; by default the first",
         .kind = TN_CONFIG_TEXT}),
    .setup = setup, .teardown = teardown, .start = start, .config_changed = config_changed,
    .registry = &registry);
