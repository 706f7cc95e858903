/* Prints what a described type promises to scenes, saves and the plugins that share it. */
#ifndef COMPAT_DESCRIBED_H
#define COMPAT_DESCRIBED_H

#include <tenon/types.h>

static inline void print_field(const TnTypeDesc *type, const TnField *field) {
    printf("described %s.%s has kind %u, type %s, flags %u, offset %u, count %u, default ",
           type->name, field->name, field->kind, field->type ? field->type->name : "none",
           field->flags, field->offset, field->count);
    const uint8_t *defaults = type->defaults;
    uint32_t bytes = tn_field_item_bytes(field) * (field->count ? field->count : 1);
    for (uint32_t i = 0; i < bytes; i++) {
        printf("%02x", defaults && !field->flags ? defaults[field->offset + i] : 0);
    }
    putchar('\n');
}

/* An enum may gain constants, so their number is no promise. */
static inline void print_described(const TnTypeDesc *type) {
    bool is_enum = type->role == TN_ROLE_ENUM;
    printf("described %s has role %u, flags %u, %u bytes, %u fields\n", type->name, type->role,
           type->flags, type->bytes, is_enum ? 0 : type->field_count);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const TnField *field = &type->fields[i];
        if (is_enum) {
            printf("described %s.%s is %lld\n", type->name, field->name, (long long)field->value);
        } else {
            print_field(type, field);
        }
    }
}

#endif
