/* Slots and lists, which show the values of a field. A list's rows may also come from its file or
 * from C. */
#include "cells.h"
#include "field_number.h"

/* A field as it is in this frame. It is looked up each time, as a reload may move it. */
typedef struct Items {
    const TnTypeDesc *type;
    const TnField *field; /* null if it is gone, or no entity has it */
    const char *values;
    uint32_t count;
} Items;

static Items items_of(TnInstance *self, const Widget *widget) {
    const TnTypeDesc *type = tn_reflect_type(self->reflect, widget->watched_type);
    const TnField *field = type ? field_find(type, widget->watched_field.id) : NULL;
    const char *bytes = field ? subject_bytes(self, widget, type) : NULL;
    if (!bytes) {
        return (Items){0};
    }
    Items items = {type, field, bytes + field->offset, field->count ? field->count : 1};
    if (field->flags & TN_FIELD_IS_LIST) {
        TnList list;
        memcpy(&list, items.values, sizeof list);
        items.count = 0;
        items.values =
            tn_list_items(tn_ecs_world(self->ecs), list, tn_field_item_bytes(field), &items.count);
    }
    return items;
}

static uint32_t item_index(const Widget *widget, uint32_t cell) {
    return widget->cells.only_index == NO_CELL ? cell : widget->cells.only_index;
}

static const char *value_at(Items items, uint32_t index) {
    bool exists = items.field && index < items.count;
    return exists ? items.values + (size_t)index * tn_field_item_bytes(items.field) : NULL;
}

/* What tells which item a value is: the value itself or, of a struct, its first member that is a
 * name, a string, an enum or an image. With none of those, it is its first whole number. */
static const TnField *naming_field(const TnField *field) {
    if (field->kind != TN_KIND_STRUCT) {
        return field_names_things(field) ? field : NULL;
    }
    const TnField *number = NULL;
    for (uint32_t i = 0; i < field->type->field_count; i++) {
        const TnField *member = tn_reflect_field(field->type, i);
        if (!field_is_single(member) || !field_names_things(member)) {
            continue;
        }
        if (member->kind > TN_KIND_F64) {
            return member;
        }
        number = number || strcmp(member->name, "count") == 0 ? number : member;
    }
    return number;
}

static bool is_zero(const char *value, uint32_t bytes) {
    while (bytes && !value[bytes - 1]) {
        bytes--;
    }
    return !bytes;
}

static void describe_item(TnInstance *self, const TnField *field, const char *value, Cell *cell) {
    const TnField *naming = value ? naming_field(field) : NULL;
    if (!naming) {
        return;
    }
    const char *name = naming == field ? value : value + naming->offset;
    if (is_zero(name, tn_field_item_bytes(naming))) {
        return;
    }
    cell->name = field_text(self, naming, name, &cell->room);
    cell->value = 1;
    if (naming->kind == TN_KIND_ASSET) {
        memcpy(&cell->image, name, sizeof cell->image);
    }
    const TnField *count = naming == field ? NULL : field_find(field->type, tn_hash("count"));
    if (count && count->kind <= TN_KIND_U64 && field_is_single(count)) {
        cell->value = field_number_at(value + count->offset, count->kind);
        cell->count = cell->value > 1 && cell->value <= UINT32_MAX ? (uint32_t)cell->value : 0;
    }
}

static TnResult no_such_field(const Reader *reader, const TnYaml *path, const TnTypeDesc *type) {
    TextBuilder names = {0};
    for (uint32_t i = 0; i < type->field_count; i++) {
        builder_add(&names, "%s%s", i ? ", " : "", tn_reflect_field(type, i)->name);
    }
    TnResult result =
        tn_yaml_fail(reader->host, path, reader->error, "\"%s\" is no field; %s has %s",
                     tn_yaml_text(reader->host, path), type->name,
                     type->field_count ? builder_text(&names) : "none");
    builder_free(&names);
    return result;
}

static TnResult read_field(const Reader *reader, const TnYaml *content, const TnField **field) {
    const char *path = "";
    TN_TRY(tn_yaml_get_text(reader->host, content, &path, reader->error));
    const TnTypeDesc *type = field_path_read(reader->self, path, reader->widget);
    if (!type) {
        return tn_yaml_fail(reader->host, content, reader->error,
                            "\"%s\" is no field of a component or a resource; write type.field, as "
                            "in game.gear.bag",
                            path);
    }
    *field = field_find(type, reader->widget->watched_field.id);
    return *field ? TN_OK : no_such_field(reader, content, type);
}

TnItemSlot slot_of(TnInstance *self, Spot spot) {
    Items items = items_of(self, spot.widget);
    if (!items.field) {
        return (TnItemSlot){0};
    }
    return (TnItemSlot){subject_with(self, spot.widget, items.type),
                        tn_name(self->host, items.type->name),
                        tn_name(self->host, items.field->name), item_index(spot.widget, spot.cell)};
}

bool slots_hold_the_same(TnInstance *self, const Widget *a, const Widget *b) {
    const TnField *first = items_of(self, a).field;
    const TnField *second = items_of(self, b).field;
    if (!first || !second || first->kind != second->kind) {
        return false;
    }
    return !first->type || !second->type || strcmp(first->type->name, second->type->name) == 0;
}

static void post_use(TnInstance *self, Spot spot, const Cell *cell) {
    TnSlotUsed used = {.slot = slot_of(self, spot), .item = tn_name(self->host, cell->name)};
    if (used.slot.type.id) {
        tn_post(tn_ecs_world(self->ecs), TN_ID(TnSlotUsed), &used);
    }
    change(self, spot.widget, spot.cell, 0);
}

static TnResult read_slots(const Reader *reader, const TnYaml *content) {
    Cells *cells = &reader->widget->cells;
    const TnField *field = NULL;
    const TnYaml *tags[MAX_LISTED] = {0};
    const char *tag = NULL;
    TN_TRY(read_field(reader, content, &field));
    if (!field || !naming_field(field)) {
        return tn_yaml_fail(reader->host, content, reader->error,
                            "a slot cannot show \"%s\"; an item is a name, a string, an enum, a "
                            "whole number or an image, or a struct that has one",
                            tn_yaml_text(reader->host, content));
    }
    bool is_list = field->flags & TN_FIELD_IS_LIST;
    uint32_t length = field->count ? field->count : 1;
    if (!is_list && cells->only_index != NO_CELL && cells->only_index >= length) {
        return tn_yaml_fail(reader->host, reader_at(reader, "index"), reader->error,
                            "the last index of \"%s\" is %u", field->name, length - 1);
    }
    if (!is_list && cells->least_count) {
        return tn_yaml_fail(reader->host, reader_at(reader, "count"), reader->error,
                            "`count` is for a TnList, and \"%s\" always has %u slots", field->name,
                            length);
    }
    cells->accepts = reader_at(reader, "accepts");
    TN_TRY(reader_get_few(reader, cells->accepts, tags));
    for (uint32_t i = 0; i < MAX_LISTED; i++) {
        TN_TRY(tn_yaml_get_text(reader->host, tags[i], &tag, reader->error));
    }
    return TN_OK;
}

static uint32_t count_slots(TnInstance *self, const Widget *widget) {
    Items items = items_of(self, widget);
    if (!items.field) {
        return 0;
    }
    if (widget->cells.only_index != NO_CELL) {
        return 1;
    }
    uint32_t count =
        items.count > widget->cells.least_count ? items.count : widget->cells.least_count;
    return count < TN_MAX_SLOTS ? count : TN_MAX_SLOTS;
}

static void describe_slot(TnInstance *self, const Widget *widget, uint32_t index, Cell *cell) {
    Items items = items_of(self, widget);
    describe_item(self, items.field, value_at(items, item_index(widget, index)), cell);
}

static void use_slot(TnInstance *self, Spot spot) {
    Cell cell;
    cell_describe(self, spot, &cell);
    if (*cell.name) {
        post_use(self, spot, &cell);
    }
}

const CellSource slots_source = {read_slots, count_slots, describe_slot, use_slot, NULL};

static const TnField *member_named(const TnField *field, const char *name) {
    const TnField *member =
        field->kind == TN_KIND_STRUCT ? field_find(field->type, tn_hash(name)) : NULL;
    return member && field_is_single(member) ? member : NULL;
}

static TnResult read_row_text(const Reader *reader, const TnField *field) {
    const TnYaml *node = reader_at(reader, "text");
    const char *text = "{}";
    char name[MARK_ROOM];
    TN_TRY(tn_yaml_get_text(reader->host, node, &text, reader->error));
    TN_TRY(reader->widget->style.markup ? reader_check_markup(reader, node) : TN_OK);
    for (const char *at = text; field && *at; at++) {
        if (text_mark_at(at, name) && *name && !member_named(field, name)) {
            return tn_yaml_fail(reader->host, node, reader->error,
                                "the values of \"%s\" have no member \"%s\"", field->name, name);
        }
    }
    return text_set(&reader->widget->text, text) ? TN_OK : tn_out_of_memory(reader->error);
}

static TnResult read_list(const Reader *reader, const TnYaml *content) {
    const TnHost *host = reader->host;
    const TnField *field = NULL;
    const char *text = NULL;
    if (tn_yaml_kind(host, content) == TN_YAML_SCALAR) {
        TN_TRY(read_field(reader, content, &field));
        return read_row_text(reader, field);
    }
    TN_TRY(tn_yaml_expect(host, content, TN_YAML_LIST, reader->error));
    for (uint32_t i = 0; i < tn_yaml_count(host, content); i++) {
        const TnYaml *row = tn_yaml_item(host, content, i);
        TN_TRY(tn_yaml_get_text(host, row, &text, reader->error));
        TN_TRY(reader->widget->style.markup ? reader_check_markup(reader, row) : TN_OK);
    }
    return read_row_text(reader, NULL);
}

TnResult list_set_rows(Widget *list, const char *const *rows, uint32_t count, TnError *error) {
    Cells *cells = &list->cells;
    if (count > MAX_ROWS || (count && !rows)) {
        return tn_fail(error, TN_INVALID, "a list takes an array of %d rows at most", MAX_ROWS);
    }
    cells->has_own_rows = true;
    cells->text_ends.count = 0;
    if (!ARRAY_RESERVE(cells->text_ends, count) || !text_set(&cells->texts, "")) {
        return tn_out_of_memory(error);
    }
    for (uint32_t i = 0; i < count; i++) {
        const char *row = rows[i] ? rows[i] : "";
        builder_add_bytes(&cells->texts, row, strlen(row) + 1);
        if (cells->texts.failed) {
            return tn_out_of_memory(error);
        }
        cells->text_ends.items[cells->text_ends.count++] = cells->texts.chars.count;
    }
    return TN_OK;
}

static uint32_t count_rows(TnInstance *self, const Widget *list) {
    if (list->cells.has_own_rows) {
        return list->cells.text_ends.count;
    }
    uint32_t count = list->watched_type.id ? items_of(self, list).count
                                           : tn_yaml_count(self->host, list->cells.content);
    return count < MAX_ROWS ? count : MAX_ROWS;
}

/* Text of the list's own file, which is markup only if the list says so. */
static void add_written(TnInstance *self, const Widget *list, const char *text, size_t length) {
    if (list->style.markup) {
        builder_add_bytes(&self->row_text, text, length);
    } else {
        text_add_literal_bytes(&self->row_text, text, length);
    }
}

/* A value of the world stays text, unless it is an item for which the theme has a title. */
static void add_value(TnInstance *self, const Widget *list, const TnField *field,
                      const char *value) {
    FieldText room;
    const char *text = field_text(self, field, value, &room);
    bool may_be_an_item = field->kind == TN_KIND_NAME || field->kind == TN_KIND_ENUM;
    const Icon *icon = may_be_an_item ? theme_icon(list->style.theme, text) : NULL;
    text_add_literal(&self->row_text,
                     icon && icon->title ? translate_for(self, list, icon->title) : text);
}

static void add_mark(TnInstance *self, const Widget *list, uint32_t index, const char *name) {
    const Cells *cells = &list->cells;
    if (cells->has_own_rows) {
        uint32_t start = index ? cells->text_ends.items[index - 1] : 0;
        text_add_literal(&self->row_text, builder_text(&cells->texts) + start);
        return;
    }
    if (!list->watched_type.id) {
        const TnYaml *row = tn_yaml_item(self->host, cells->content, index);
        const char *text = translate_for(self, list, tn_yaml_text(self->host, row));
        add_written(self, list, text, strlen(text));
        return;
    }
    Items items = items_of(self, list);
    const char *value = value_at(items, index);
    if (value && items.field->kind != TN_KIND_STRUCT) {
        add_value(self, list, items.field, value);
    } else if (value) {
        const TnField *member = *name ? member_named(items.field, name) : naming_field(items.field);
        if (member) {
            add_value(self, list, member, value + member->offset);
        }
    }
}

static void describe_row(TnInstance *self, const Widget *list, uint32_t index, Cell *cell) {
    if (index >= count_rows(self, list)) {
        return;
    }
    if (list->watched_type.id && !list->cells.has_own_rows) {
        describe_slot(self, list, index, cell);
    }
    for (const char *at = translate_for(self, list, builder_text(&list->text)); *at;) {
        char name[MARK_ROOM];
        size_t length = text_mark_at(at, name);
        if (length) {
            add_mark(self, list, index, name);
        } else {
            add_written(self, list, at, 1);
        }
        at += length ? length : 1;
    }
}

static void use_row(TnInstance *self, Spot spot) {
    Cell cell;
    cell_describe(self, spot, &cell);
    post_use(self, spot, &cell);
}

const CellSource list_source = {read_list, count_rows, describe_row, use_row, NULL};
