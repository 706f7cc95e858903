/* The world's own, checked copy of a type's description. */
#ifndef ECS_LAYOUT_H
#define ECS_LAYOUT_H

#include "array.h"
#include "map.h"
#include "name_list.h"
#include <tenon/types.h>

enum { MOST_TYPE_BYTES = 65536, MOST_TYPE_DEPTH = 8, MOST_FIELDS = 1024 };

/* What a part of a value is. They are bits, so that a set of them fits one number. */
enum {
    PART_BYTES = 1,
    PART_ENUM = 2,
    PART_ENTITY = 4,
    PART_ASSET = 8,
    PART_STRING = 16,
    PART_LIST = 32,
    PART_ON_HEAP = PART_STRING | PART_LIST
};

typedef struct Layout Layout;

typedef struct Part {
    uint32_t kind, offset, bytes;
    const Layout *inner; /* an enum, or the item of a list */
} Part;

/* Where a float or a double lies in a value. */
typedef struct Span {
    uint16_t offset, bytes;
} Span;

struct Layout {
    TnTypeDesc desc; /* first, so that the `type` of a field is a Layout too */
    uint64_t id;
    uint64_t schema; /* the hash of its fields' names and kinds */
    uint64_t shape;  /* the same with their places: equal shapes mean equal bytes. Never stored */
    uint32_t alignment;
    uint32_t holds; /* the kinds of its parts, and of those in its lists */
    TnField *fields;
    Layout **items;        /* for each field that is a list: a struct of one item */
    uint64_t *name_hashes; /* of each field */
    /* Structs and arrays flattened, without padding, in an order that depends on names alone. */
    ARRAY(Part) parts;
    ARRAY(Part) padding;
    ARRAY(uint32_t) bools; /* their offsets, as a save may hold other bytes there than 0 and 1 */
    ARRAY(Span) floats;    /* in the order of the parts that they lie in */
    ARRAY(uint32_t) names; /* the offsets of names, assets, and numbers wide enough to be one */
    bool holds_names;      /* itself, or in its lists */
    Map constant_by_value; /* of a long enum: one more than the index */
    ARRAY(char) as_saved;  /* its description as a snapshot has it, once one was written */
};

TnResult layout_create(const TnTypeDesc *desc, Layout **layout, TnError *error);
void layout_free(Layout *layout);

static inline const Layout *layout_of_field(const TnField *field) {
    return (const Layout *)field->type;
}

/* The size of a member, with all the items of a fixed array. */
static inline uint32_t field_bytes(const TnField *field) {
    uint32_t one = field->flags & TN_FIELD_IS_LIST ? sizeof(TnList) : tn_field_item_bytes(field);
    return one * (field->count ? field->count : 1);
}

/* Padding holds whatever lay on the stack, which has no business in a file that players share. */
void layout_clear_padding(const Layout *layout, char *values, uint64_t length);

/* The index of an enum's constant, or the number of constants if none has this value. */
uint32_t layout_constant(const Layout *layout, int32_t value);

/* Whether two layouts of one role are alike, but for constants that only the enums of `wide` have.
 * Code that was built before an enum grew can share a type with code built after. */
bool layout_covers(const Layout *wide, const Layout *narrow);

uint64_t hash_text(const char *text, size_t length);

static inline uint64_t mix(uint64_t value) {
    value = (value ^ (value >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ (value >> 27)) * UINT64_C(0x94d049bb133111eb);
    return value ^ (value >> 31);
}

static inline uint64_t combine(uint64_t hash, uint64_t value) {
    return mix(hash + UINT64_C(0x9e3779b97f4a7c15) + mix(value));
}

#endif
