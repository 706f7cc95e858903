#include "values.h"

#include "os/number.h"
#include "shader_values.h"

#include <inttypes.h>
#include <math.h>

/* The bytes come from a file's own description of its types, so they are copied and not cast. */
typedef union Scalar {
    uint64_t bits;
    int32_t constant;
    float single;
    double wide;
    TnColor color;
} Scalar;

static void add(TextBuilder *json, const char *text) {
    builder_add_bytes(json, text, strlen(text));
}

void cut_text(TextBuilder *text, uint32_t length) {
    if (length < text->chars.count) {
        text->chars.count = length;
        text->chars.items[length] = 0;
    }
}

Items items_of(const SavedWorld *saved, const TnField *field, const char *owner) {
    Items items = {field, owner + field->offset, field->count ? field->count : 1,
                   field->count != 0};
    if (field->flags & TN_FIELD_IS_LIST) {
        TnList list;
        memcpy(&list, items.bytes, sizeof list);
        items.bytes = tn_list_items(saved->world, list, tn_field_item_bytes(field), &items.count);
        items.is_sequence = true;
    }
    return items;
}

Items item_at(Items items, uint32_t index) {
    const char *bytes = items.bytes + (size_t)index * tn_field_item_bytes(items.field);
    return (Items){items.field, bytes, 1, false};
}

void write_text(TextBuilder *json, const char *text) {
    if (!text) {
        add(json, "null");
        return;
    }
    add(json, "\"");
    builder_add_escaped(json, text, AS_JSON);
    add(json, "\"");
}

/* JSON has no NaN or infinity, so they are texts, spelled as in YAML. */
static void write_real(TextBuilder *json, double value, bool is_single) {
    if (isnan(value)) {
        write_text(json, ".nan");
    } else if (isinf(value)) {
        write_text(json, value < 0 ? "-.inf" : ".inf");
    } else {
        add(json, (is_single ? os_format_float((float)value) : os_format_double(value)).text);
    }
}

static void write_vector(TextBuilder *json, const char *bytes, uint32_t length) {
    for (uint32_t at = 0; at < length; at += sizeof(float)) {
        float axis;
        memcpy(&axis, bytes + at, sizeof axis);
        add(json, at ? ", " : "[");
        write_real(json, axis, true);
    }
    add(json, "]");
}

static void write_color(TextBuilder *json, TnColor color) {
    builder_add(json, "\"#%02x%02x%02x", color.r, color.g, color.b);
    if (color.a != UINT8_MAX) {
        builder_add(json, "%02x", color.a);
    }
    add(json, "\"");
}

/* Where the file does not have the text, there is only the hash. */
static void write_name(TextBuilder *json, const SavedWorld *saved, TnName name) {
    const char *text = tn_name_text(saved->host, name);
    if (*text || !name.id) {
        write_text(json, text);
    } else {
        builder_add(json, "\"#%016" PRIx64 "\"", name.id);
    }
}

/* By its name if that says which entity it is, and otherwise by its id. */
static void write_reference(TextBuilder *json, const SavedWorld *saved, TnEntity entity) {
    TnName name = saved_world_name(saved, entity);
    if (name.id && map_get(&saved->name_counts, name.id) == 1) {
        write_name(json, saved, name);
    } else {
        builder_add(json, "%" PRIu64, entity.id);
    }
}

static void write_constant(TextBuilder *json, const TnTypeDesc *type, int32_t value) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        if ((int32_t)tn_reflect_field(type, i)->value == value) {
            write_text(json, tn_reflect_field(type, i)->name);
            return;
        }
    }
    builder_add(json, "%" PRId32, value);
}

static void write_whole_number(TextBuilder *json, const TnField *field, uint64_t bits) {
    if (field->kind >= TN_KIND_U8) {
        builder_add(json, "%" PRIu64, bits);
        return;
    }
    uint64_t sign = UINT64_C(1) << (tn_field_item_bytes(field) * 8 - 1);
    builder_add(json, "%" PRId64, (int64_t)((bits ^ sign) - sign));
}

static void write_scalar(TextBuilder *json, const SavedWorld *saved, const TnField *field,
                         Scalar scalar) {
    uint32_t kind = field->kind;
    if (kind == TN_KIND_BOOL) {
        add(json, scalar.bits ? "true" : "false");
    } else if (kind == TN_KIND_F32) {
        write_real(json, scalar.single, true);
    } else if (kind == TN_KIND_F64) {
        write_real(json, scalar.wide, false);
    } else if (kind == TN_KIND_COLOR) {
        write_color(json, scalar.color);
    } else if (kind == TN_KIND_ENUM) {
        write_constant(json, field->type, scalar.constant);
    } else if (kind == TN_KIND_STRING) {
        write_text(json, tn_string_text(saved->world, (TnString){scalar.bits}));
    } else if ((kind == TN_KIND_ENTITY || kind == TN_KIND_ASSET) && !scalar.bits) {
        add(json, "null");
    } else if (kind == TN_KIND_ENTITY) {
        write_reference(json, saved, (TnEntity){scalar.bits});
    } else if (kind == TN_KIND_ASSET || kind == TN_KIND_NAME) {
        write_name(json, saved, (TnName){scalar.bits});
    } else {
        write_whole_number(json, field, scalar.bits);
    }
}

static void write_fields(TextBuilder *json, const SavedWorld *saved, Value value) {
    add(json, "{");
    for (uint32_t i = 0; i < value.type->field_count; i++) {
        const TnField *field = tn_reflect_field(value.type, i);
        add(json, i ? ", " : "");
        write_text(json, field->name);
        add(json, ": ");
        write_items(json, saved, items_of(saved, field, value.bytes));
    }
    add(json, "}");
}

static uint8_t channel_of(double share) {
    return (uint8_t)round(fmin(fmax(share, 0), 1) * UINT8_MAX);
}

/* A number that came from a float is written as briefly as that float would be. */
static void write_shader_number(TextBuilder *json, double number) {
    write_real(json, number, fabs(number) < 1e6 && (double)(float)number == number);
}

static void write_shader_value(TextBuilder *json, const SavedWorld *saved,
                               const TnShaderValue *value) {
    const double *numbers = value->numbers;
    if (value->kind == TN_VALUE_NUMBER) {
        write_shader_number(json, numbers[0]);
    } else if (value->kind == TN_VALUE_BOOL) {
        add(json, numbers[0] != 0 ? "true" : "false");
    } else if (value->kind == TN_VALUE_COLOR) {
        write_color(json, (TnColor){channel_of(numbers[0]), channel_of(numbers[1]),
                                    channel_of(numbers[2]), channel_of(numbers[3])});
    } else if (value->kind == TN_VALUE_IMAGE) {
        write_name(json, saved, (TnName){value->image.id});
    } else {
        add(json, "[");
        for (uint32_t i = 0; i < tn_shader_value_count(value->kind); i++) {
            add(json, i ? ", " : "");
            write_shader_number(json, numbers[i]);
        }
        add(json, "]");
    }
}

/* Scenes write a material's values as a map. */
static void write_shader_values(TextBuilder *json, const SavedWorld *saved, Items items) {
    add(json, "{");
    for (uint32_t i = 0; i < items.count; i++) {
        TnShaderValue value;
        memcpy(&value, item_at(items, i).bytes, sizeof value);
        add(json, i ? ", " : "");
        write_name(json, saved, value.name);
        add(json, ": ");
        write_shader_value(json, saved, &value);
    }
    add(json, "}");
}

void write_items(TextBuilder *json, const SavedWorld *saved, Items items) {
    const TnField *field = items.field;
    if (items.is_sequence && field_holds_shader_values(field)) {
        write_shader_values(json, saved, items);
    } else if (items.is_sequence) {
        add(json, "[");
        for (uint32_t i = 0; i < items.count; i++) {
            add(json, i ? ", " : "");
            write_items(json, saved, item_at(items, i));
        }
        add(json, "]");
    } else if (field->kind == TN_KIND_STRUCT) {
        write_fields(json, saved, (Value){field->type, items.bytes});
    } else if (field->kind >= TN_KIND_VEC2 && field->kind <= TN_KIND_RECT) {
        write_vector(json, items.bytes, tn_field_item_bytes(field));
    } else {
        Scalar scalar = {0};
        memcpy(&scalar, items.bytes, tn_field_item_bytes(field));
        write_scalar(json, saved, field, scalar);
    }
}

/* Scenes write `name: crate`, `parent: house` and `prefab: slime.yaml` with no braces. */
static bool is_written_bare(const TnTypeDesc *type) {
    if (type->field_count != 1) {
        return false;
    }
    const TnField *field = tn_reflect_field(type, 0);
    bool is_text = field->kind >= TN_KIND_ENTITY && field->kind <= TN_KIND_STRING;
    return is_text && !field->count && !(field->flags & TN_FIELD_IS_LIST);
}

void write_value(TextBuilder *json, const SavedWorld *saved, Value value) {
    if (!value.type->field_count) {
        add(json, "true");
    } else if (is_written_bare(value.type)) {
        write_items(json, saved, items_of(saved, tn_reflect_field(value.type, 0), value.bytes));
    } else {
        write_fields(json, saved, value);
    }
}

void write_entity(TextBuilder *json, SavedWorld *saved, TnEntity entity) {
    builder_add(json, "{\"id\": %" PRIu64, entity.id);
    const Values *components = saved_world_components(saved, entity);
    ARRAY_EACH(component, *components) {
        add(json, ", ");
        write_text(json, component->type->name);
        add(json, ": ");
        write_value(json, saved, *component);
    }
    add(json, "}");
}
