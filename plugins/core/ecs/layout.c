#include "layout.h"

#include "parts.h"

/* In a longer enum, a constant is found by a map. */
enum { MOST_CONSTANTS_SEARCHED = 16 };

static TnResult create(const TnTypeDesc *desc, uint32_t depth, Layout **layout, TnError *error);

uint64_t hash_text(const char *text, size_t length) {
    return tn_type_id_of_(text, length).id;
}

static uint64_t constant_key(int64_t value) {
    return (uint64_t)(uint32_t)value + 1;
}

/* Backwards, so that of two with one value the first is found. */
static bool index_constants(Layout *layout) {
    if (layout->desc.field_count <= MOST_CONSTANTS_SEARCHED) {
        return true;
    }
    for (uint32_t i = layout->desc.field_count; i > 0; i--) {
        if (!map_put(&layout->constant_by_value, constant_key(layout->fields[i - 1].value), i)) {
            return false;
        }
    }
    return true;
}

uint32_t layout_constant(const Layout *layout, int32_t value) {
    if (layout->constant_by_value.count) {
        uint64_t found = map_get(&layout->constant_by_value, constant_key(value));
        return found ? (uint32_t)found - 1 : layout->desc.field_count;
    }
    uint32_t index = 0;
    while (index < layout->desc.field_count && (int32_t)layout->fields[index].value != value) {
        index++;
    }
    return index;
}

void layout_clear_padding(const Layout *layout, char *values, uint64_t length) {
    ARRAY_EACH(gap, layout->padding) {
        for (uint64_t at = gap->offset; at + gap->bytes <= length; at += layout->desc.bytes) {
            memset(values + at, 0, gap->bytes);
        }
    }
}

static bool has_field(const Layout *layout, const TnField *sought) {
    for (uint32_t i = 0; i < layout->desc.field_count; i++) {
        const TnField *field = &layout->fields[i];
        if (strcmp(field->name, sought->name) == 0) {
            return field->kind == sought->kind && field->flags == sought->flags &&
                   field->offset == sought->offset && field->count == sought->count &&
                   field->value == sought->value &&
                   (!field->type || layout_covers(layout_of_field(field), layout_of_field(sought)));
        }
    }
    return false;
}

bool layout_covers(const Layout *wide, const Layout *narrow) {
    if (wide->shape == narrow->shape) {
        return true;
    }
    bool covers =
        wide->desc.role == TN_ROLE_ENUM || wide->desc.field_count == narrow->desc.field_count;
    for (uint32_t i = 0; covers && i < narrow->desc.field_count; i++) {
        covers = has_field(wide, &narrow->fields[i]);
    }
    return covers;
}

static bool copy_names(const char **name, const char **former_names) {
    *name = strdup(*name);
    /* A copy of TN_NO_FORMER_NAMES_ has nothing behind it, so it must not look the same. */
    const char *names = *former_names ? *former_names : "";
    *former_names = strdup(names + strspn(names, " "));
    return *name && *former_names;
}

static uint32_t field_alignment(const TnField *field) {
    if (field->flags & TN_FIELD_IS_LIST) {
        return sizeof(TnList);
    }
    if (field->kind == TN_KIND_STRUCT) {
        return layout_of_field(field)->alignment;
    }
    if (field->kind >= TN_KIND_VEC2 && field->kind <= TN_KIND_RECT) {
        return sizeof(float);
    }
    return field->kind == TN_KIND_COLOR ? 1 : tn_field_item_bytes(field);
}

static const char *constant_problem(const TnField *field) {
    if (field->kind || field->flags || field->value < INT32_MIN || field->value > UINT32_MAX) {
        return "must be a constant of 32 bits, with no kind or flags";
    }
    return NULL;
}

static const char *field_problem(const TnField *field) {
    bool nested = field->kind == TN_KIND_STRUCT || field->kind == TN_KIND_ENUM;
    if (field->kind < TN_KIND_BOOL || field->kind > TN_KIND_STRUCT ||
        field->flags > TN_FIELD_IS_LIST || field->value) {
        return "is of no known kind";
    }
    if (nested && (!field->type || field->type->bytes == 0 ||
                   (field->type->role == TN_ROLE_ENUM) != (field->kind == TN_KIND_ENUM))) {
        return "needs the description of its struct or enum";
    }
    if (field->count >= MOST_TYPE_BYTES || (field->count && field->flags)) {
        return "is too long an array, or an array of lists; wrap the list in a struct";
    }
    return NULL;
}

static TnResult create_item(const TnField *list, uint32_t depth, Layout **item, TnError *error) {
    TnField field = {.name = "item", .type = list->type, .kind = list->kind};
    TnTypeDesc desc = {.size = sizeof desc,
                       .name = list->name,
                       .bytes = tn_field_item_bytes(list),
                       .fields = &field,
                       .field_count = 1,
                       .field_stride = sizeof field};
    return create(&desc, depth, item, error);
}

static TnResult copy_field(Layout *layout, uint32_t index, TnField given, uint32_t depth,
                           TnError *error) {
    const char *problem = "has no name";
    if (given.name) {
        bool is_constant = layout->desc.role == TN_ROLE_ENUM;
        problem = is_constant ? constant_problem(&given) : field_problem(&given);
    }
    layout->name_hashes[index] = given.name ? tn_hash(given.name) : 0;
    for (uint32_t i = 0; i < index && !problem; i++) {
        problem = layout->name_hashes[i] == layout->name_hashes[index] ? "is listed twice" : NULL;
    }
    if (problem) {
        return tn_fail(error, TN_INVALID, "field \"%s\" of type \"%s\" %s",
                       given.name ? given.name : "", layout->desc.name, problem);
    }
    TnField *field = &layout->fields[index];
    *field = given;
    field->type = NULL;
    if (!copy_names(&field->name, &field->former_names)) {
        return tn_out_of_memory(error);
    }
    if (layout->desc.role == TN_ROLE_ENUM) {
        return TN_OK;
    }
    if (given.kind == TN_KIND_STRUCT || given.kind == TN_KIND_ENUM) {
        Layout *nested;
        TN_TRY(create(given.type, depth + 1, &nested, error));
        field->type = &nested->desc;
    }
    return field->flags ? create_item(field, depth, &layout->items[index], error) : TN_OK;
}

static uint64_t align_up(uint64_t offset, uint32_t alignment) {
    return alignment ? (offset + alignment - 1) / alignment * alignment : offset;
}

static int by_offset(const void *a, const void *b) {
    uint32_t left = (*(const TnField *const *)a)->offset;
    uint32_t right = (*(const TnField *const *)b)->offset;
    return (left > right) - (left < right);
}

static int by_name(const void *a, const void *b) {
    return strcmp((*(const TnField *const *)a)->name, (*(const TnField *const *)b)->name);
}

/* A member that is not described would be lost in a save, and missed by the hash. */
static TnResult check_gaps(Layout *layout, const TnField **sorted, TnError *error) {
    qsort(sorted, layout->desc.field_count, sizeof *sorted, by_offset);
    uint64_t end = 0;
    layout->alignment = 1;
    for (uint32_t i = 0; i < layout->desc.field_count; i++) {
        uint32_t alignment = field_alignment(sorted[i]);
        if (sorted[i]->offset != align_up(end, alignment)) {
            return tn_fail(error, TN_INVALID, "type \"%s\" has %s before its field \"%s\"; %s",
                           layout->desc.name, sorted[i]->offset < end ? "an overlap" : "a gap",
                           sorted[i]->name, "describe every member of the struct");
        }
        end = (uint64_t)sorted[i]->offset + field_bytes(sorted[i]);
        layout->alignment = alignment > layout->alignment ? alignment : layout->alignment;
    }
    if (align_up(end, layout->alignment) != layout->desc.bytes) {
        return tn_fail(error, TN_INVALID,
                       "type \"%s\" has %u bytes, but its fields end at %u; describe every member "
                       "of the struct",
                       layout->desc.name, layout->desc.bytes, (unsigned)end);
    }
    return TN_OK;
}

static void add_to_hashes(Layout *layout, const TnField *field) {
    const Layout *nested = layout_of_field(field);
    uint64_t about = combine(combine(tn_hash(field->name), field->kind),
                             (uint64_t)field->count << 32 | field->flags);
    bool is_struct = nested && field->kind == TN_KIND_STRUCT;
    layout->schema = combine(combine(layout->schema, about), is_struct ? nested->schema : 0);
    layout->shape = combine(combine(layout->shape, about), nested ? nested->shape : 0);
    layout->shape = combine(combine(layout->shape, field->offset), (uint64_t)field->value);
}

static TnResult analyse(Layout *layout, TnError *error) {
    const TnField *sorted[MOST_FIELDS];
    bool is_enum = layout->desc.role == TN_ROLE_ENUM;
    for (uint32_t i = 0; i < layout->desc.field_count; i++) {
        sorted[i] = &layout->fields[i];
    }
    TN_TRY(is_enum ? TN_OK : check_gaps(layout, sorted, error));
    qsort(sorted, layout->desc.field_count, sizeof *sorted, by_name);
    /* From an address that differs in each run, so that no save can be made to pass its bytes off
     * as those of another layout. */
    layout->shape = (uintptr_t)layout_create;
    for (uint32_t i = 0; i < layout->desc.field_count; i++) {
        add_to_hashes(layout, sorted[i]);
        if (!is_enum && !parts_add_field(layout, sorted[i])) {
            return tn_out_of_memory(error);
        }
    }
    bool done = is_enum ? index_constants(layout) : parts_find_padding(layout);
    return done ? TN_OK : tn_out_of_memory(error);
}

/* A type with no defaults of its own takes those of the structs in it. */
static TnResult copy_defaults(Layout *layout, const void *given, TnError *error) {
    char *defaults = calloc(1, (size_t)layout->desc.bytes + 1);
    if (!defaults) {
        return tn_out_of_memory(error);
    }
    layout->desc.defaults = defaults;
    if (given) {
        memcpy(defaults, given, layout->desc.bytes);
    }
    for (uint32_t i = 0; i < layout->desc.field_count && !given; i++) {
        const TnField *field = &layout->fields[i];
        if (field->kind == TN_KIND_STRUCT && field->type && !field->flags) {
            for (uint32_t at = 0; at < field_bytes(field); at += field->type->bytes) {
                memcpy(defaults + field->offset + at, field->type->defaults, field->type->bytes);
            }
        }
    }
    ARRAY_EACH(part, layout->parts) {
        if (part->kind & (PART_ON_HEAP | PART_ENTITY)) {
            memset(defaults + part->offset, 0, part->bytes);
        }
    }
    return TN_OK;
}

/* A tick may match by a presentation type, but not read it, so such a type can have no switch. */
static TnResult check_switch(const Layout *layout, TnError *error) {
    const TnTypeDesc *desc = &layout->desc;
    bool begins_with_bool = false;
    for (uint32_t i = 0; i < desc->field_count; i++) {
        const TnField *field = &layout->fields[i];
        begins_with_bool |= field->kind == TN_KIND_BOOL && !field->offset && !field->flags;
    }
    if ((desc->flags & TN_SWITCHABLE) &&
        (!begins_with_bool || desc->role != TN_ROLE_COMPONENT || (desc->flags & TN_PRESENTATION))) {
        return tn_fail(error, TN_INVALID,
                       "type \"%s\" is switchable, so it must be a component of the simulation "
                       "whose first member is `bool off`",
                       desc->name);
    }
    return TN_OK;
}

static TnResult fill(Layout *layout, const TnTypeDesc *given, uint32_t depth, TnError *error) {
    layout->desc = *given;
    layout->desc.size = sizeof layout->desc;
    layout->desc.defaults = NULL;
    layout->id = tn_hash(given->name);
    layout->fields = calloc((size_t)given->field_count + 1, sizeof *layout->fields);
    layout->items = calloc((size_t)given->field_count + 1, sizeof *layout->items);
    layout->name_hashes = calloc((size_t)given->field_count + 1, sizeof *layout->name_hashes);
    layout->desc.fields = layout->fields;
    layout->desc.field_stride = sizeof *layout->fields;
    if (!copy_names(&layout->desc.name, &layout->desc.former_names) || !layout->fields ||
        !layout->items || !layout->name_hashes) {
        return tn_out_of_memory(error);
    }
    for (uint32_t i = 0; i < given->field_count; i++) {
        TnField field;
        TN_TRY(
            TN_DESCRIPTOR_READ_AT(&field, given->fields, given->field_stride, i, "a field", error));
        TN_TRY(copy_field(layout, i, field, depth, error));
    }
    TN_TRY(analyse(layout, error));
    TN_TRY(check_switch(layout, error));
    return copy_defaults(layout, given->defaults, error);
}

static TnResult check_type(const TnTypeDesc *desc, uint32_t depth, TnError *error) {
    if (!desc->name || !*desc->name || desc->role > TN_ROLE_MESSAGE ||
        desc->flags > (TN_PRESENTATION | TN_SWITCHABLE) || (desc->field_count && !desc->fields) ||
        (desc->role == TN_ROLE_ENUM && desc->bytes != sizeof(int32_t))) {
        return tn_fail(error, TN_INVALID, "type \"%s\" lacks a name, fields, or a known role",
                       desc->name ? desc->name : "");
    }
    if (desc->bytes > MOST_TYPE_BYTES || desc->field_count > MOST_FIELDS ||
        depth > MOST_TYPE_DEPTH) {
        return tn_fail(error, TN_INVALID,
                       "type \"%s\" is past a limit: %d bytes, %d fields, %d nested structs",
                       desc->name, MOST_TYPE_BYTES, MOST_FIELDS, MOST_TYPE_DEPTH);
    }
    return TN_OK;
}

static TnResult create(const TnTypeDesc *desc, uint32_t depth, Layout **layout, TnError *error) {
    TnTypeDesc given;
    *layout = NULL;
    TN_TRY(TN_DESCRIPTOR_READ(&given, desc, "a type's description", error));
    TN_TRY(check_type(&given, depth, error));
    Layout *made = calloc(1, sizeof *made);
    TnResult result = made ? fill(made, &given, depth, error) : tn_out_of_memory(error);
    if (result == TN_OK) {
        *layout = made;
    } else {
        layout_free(made);
    }
    return result;
}

TnResult layout_create(const TnTypeDesc *desc, Layout **layout, TnError *error) {
    return create(desc, 0, layout, error);
}

void layout_free(Layout *layout) {
    if (!layout) {
        return;
    }
    for (uint32_t i = 0; layout->fields && layout->items && i < layout->desc.field_count; i++) {
        free((void *)layout->fields[i].name);
        free((void *)layout->fields[i].former_names);
        layout_free((Layout *)layout->fields[i].type);
        layout_free(layout->items[i]);
    }
    free((void *)layout->desc.name);
    free((void *)layout->desc.former_names);
    free((void *)layout->desc.defaults);
    free(layout->fields);
    free(layout->items);
    free(layout->name_hashes);
    ARRAY_FREE(layout->parts);
    ARRAY_FREE(layout->padding);
    ARRAY_FREE(layout->bools);
    ARRAY_FREE(layout->floats);
    ARRAY_FREE(layout->names);
    ARRAY_FREE(layout->as_saved);
    map_free(&layout->constant_by_value);
    free(layout);
}
