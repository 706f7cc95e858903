/* Described values as JSON, in the forms that a scene takes. */
#ifndef SAVE_COMMON_VALUES_H
#define SAVE_COMMON_VALUES_H

#include "saved_world.h"
#include "text_builder.h"

/* What one field holds: the items of its list or array, or else one item. */
typedef struct Items {
    const TnField *field;
    const char *bytes;
    uint32_t count;
    bool is_sequence;
} Items;

/* `owner` is the bytes of the struct that has the field. */
Items items_of(const SavedWorld *saved, const TnField *field, const char *owner);

/* One of the items, alone. */
Items item_at(Items items, uint32_t index);

/* Keeps only the first `length` bytes. */
void cut_text(TextBuilder *text, uint32_t length);

/* Null is written as null. */
void write_text(TextBuilder *json, const char *text);
void write_items(TextBuilder *json, const SavedWorld *saved, Items items);
void write_value(TextBuilder *json, const SavedWorld *saved, Value value);

/* An object with the entity's id and its components. */
void write_entity(TextBuilder *json, SavedWorld *saved, TnEntity entity);

#endif
