/* Finding the fields of described types, and reading them as text. */
#include "field_number.h"
#include "names.h"
#include "os/number.h"
#include "ui_plugin.h"

const TnTypeDesc *field_path_read(TnInstance *self, const char *path, Widget *widget) {
    const char *dot = strrchr(path, '.');
    char name[256];
    snprintf(name, sizeof name, "%.*s", dot ? (int)(dot - path) : 0, path);
    widget->watched_type.id = tn_hash(name);
    widget->watched_field.id = tn_hash(dot ? dot + 1 : "");
    const TnTypeDesc *type = tn_reflect_type(self->reflect, widget->watched_type);
    bool holds_values = type && (type->role == TN_ROLE_RESOURCE || type->role == TN_ROLE_COMPONENT);
    return holds_values && !name_is_private(type->name) ? type : NULL;
}

const TnField *field_find(const TnTypeDesc *type, uint64_t name) {
    for (uint32_t i = 0; type && i < type->field_count; i++) {
        if (tn_hash(tn_reflect_field(type, i)->name) == name) {
            return tn_reflect_field(type, i);
        }
    }
    return NULL;
}

bool field_is_single(const TnField *field) {
    return !field->count && !(field->flags & TN_FIELD_IS_LIST);
}

bool field_names_things(const TnField *field) {
    return (field->kind >= TN_KIND_I8 && field->kind <= TN_KIND_U64) ||
           (field->kind >= TN_KIND_ASSET && field->kind <= TN_KIND_ENUM);
}

static const char *constant_name(const TnTypeDesc *type, const void *value) {
    for (uint32_t i = 0; type && i < type->field_count; i++) {
        if ((uint32_t)tn_reflect_field(type, i)->value == *(const uint32_t *)value) {
            return tn_reflect_field(type, i)->name;
        }
    }
    return "";
}

const char *field_text(TnInstance *self, const TnField *field, const void *value, FieldText *room) {
    switch (field->kind) {
    case TN_KIND_NAME:
        return tn_name_text(self->host, *(const TnName *)value);
    case TN_KIND_ASSET:
        return tn_asset_path(self->host, *(const TnAsset *)value);
    case TN_KIND_STRING:
        return tn_string_text(tn_ecs_world(self->ecs), *(const TnString *)value);
    case TN_KIND_ENUM:
        return constant_name(field->type, value);
    default:
        break;
    }
    if (field->kind > TN_KIND_F64) {
        return "";
    }
    int digits = field->kind == TN_KIND_F32 ? 6 : 15;
    os_format(room->digits, sizeof room->digits, "%.*g", digits,
              field_number_at(value, field->kind) + 0.0);
    return room->digits;
}
