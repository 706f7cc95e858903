/* Entities are paired by id, and types and fields by name, so the two files may come from different
 * versions of a game. Both sides are sorted, and are walked side by side. */
#include "compare.h"

#include "values.h"

#include <inttypes.h>

enum { A, B, SIDES };

typedef struct Comparison {
    SavedWorld *worlds[SIDES];
    /* What is being compared. Each may be absent. */
    TnEntity entity;
    const TnTypeDesc *type;
    TextBuilder path; /* within the type, as in "slots[2].count" */

    TextBuilder sides[SIDES]; /* its JSON in each world; empty where it is missing */
    TextBuilder line;
    uint64_t differences;
    DifferenceVisitor visit;
    void *data;
} Comparison;

static void write_subject(Comparison *comparison) {
    TextBuilder *line = &comparison->line;
    TnEntity entity = comparison->entity;
    if (entity.id) {
        builder_add(line, ", \"id\": %" PRIu64, entity.id);
        const SavedWorld *home =
            comparison->worlds[tn_alive(comparison->worlds[A]->world, entity) ? A : B];
        TnName name = saved_world_name(home, entity);
        if (name.id) {
            builder_add(line, ", \"name\": ");
            write_text(line, tn_name_text(home->host, name));
        }
    }
    if (comparison->type) {
        builder_add(line, ", \"%s\": ", entity.id ? "component" : "resource");
        write_text(line, comparison->type->name);
    }
    if (comparison->path.chars.count) {
        builder_add(line, ", \"field\": ");
        write_text(line, builder_text(&comparison->path));
    }
}

/* Gives a line if the two sides' texts differ, and empties them. */
static void settle(Comparison *comparison) {
    TextBuilder *line = &comparison->line;
    if (strcmp(builder_text(&comparison->sides[A]), builder_text(&comparison->sides[B])) != 0) {
        comparison->differences++;
        write_subject(comparison);
        for (int side = A; side < SIDES; side++) {
            if (comparison->sides[side].chars.count) {
                builder_add(line, ", \"%c\": %s", "ab"[side],
                            builder_text(&comparison->sides[side]));
            }
        }
        line->failed |= comparison->sides[A].failed || comparison->sides[B].failed;
        if (!line->failed) {
            comparison->visit(comparison->data, comparison->type,
                              builder_text(line) + strlen(", "));
        }
    }
    cut_text(line, 0);
    cut_text(&comparison->sides[A], 0);
    cut_text(&comparison->sides[B], 0);
}

static void compare_fields(Comparison *comparison, Value a, Value b);

/* The bytes of a string are a handle, and the constants of an enum may have been renumbered. */
static bool have_same_bytes(Items a, Items b) {
    return !a.is_sequence && !b.is_sequence && a.field->kind == b.field->kind &&
           a.field->kind <= TN_KIND_NAME &&
           memcmp(a.bytes, b.bytes, tn_field_item_bytes(a.field)) == 0;
}

static bool is_one_struct(Items items) {
    return !items.is_sequence && items.field->kind == TN_KIND_STRUCT;
}

static void compare_items(Comparison *comparison, Items a, Items b) {
    if (a.is_sequence && b.is_sequence && a.count == b.count) {
        uint32_t path_length = comparison->path.chars.count;
        for (uint32_t i = 0; i < a.count; i++) {
            builder_add(&comparison->path, "[%" PRIu32 "]", i);
            compare_items(comparison, item_at(a, i), item_at(b, i));
            cut_text(&comparison->path, path_length);
        }
    } else if (is_one_struct(a) && is_one_struct(b)) {
        compare_fields(comparison, (Value){a.field->type, a.bytes},
                       (Value){b.field->type, b.bytes});
    } else if (!have_same_bytes(a, b)) {
        write_items(&comparison->sides[A], comparison->worlds[A], a);
        write_items(&comparison->sides[B], comparison->worlds[B], b);
        settle(comparison);
    }
}

/* The search begins at `likely`, where the field is unless the type has changed. */
static const TnField *find_field(const TnTypeDesc *type, const char *name, uint32_t likely) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        const TnField *field = tn_reflect_field(type, (likely + i) % type->field_count);
        if (strcmp(field->name, name) == 0) {
            return field;
        }
    }
    return NULL;
}

/* Goes through one side's fields. Those that both sides have are compared from side A. */
static void compare_fields_of(Comparison *comparison, int side, Value own, Value other) {
    uint32_t path_length = comparison->path.chars.count;
    for (uint32_t i = 0; i < own.type->field_count; i++) {
        const TnField *field = tn_reflect_field(own.type, i);
        const TnField *match = find_field(other.type, field->name, i);
        if (match && side == B) {
            continue;
        }
        builder_add(&comparison->path, "%s%s", path_length ? "." : "", field->name);
        Items items = items_of(comparison->worlds[side], field, own.bytes);
        if (match) {
            compare_items(comparison, items, items_of(comparison->worlds[B], match, other.bytes));
        } else {
            write_items(&comparison->sides[side], comparison->worlds[side], items);
            settle(comparison);
        }
        cut_text(&comparison->path, path_length);
    }
}

static void compare_fields(Comparison *comparison, Value a, Value b) {
    compare_fields_of(comparison, A, a, b);
    compare_fields_of(comparison, B, b, a);
}

static void report_value(Comparison *comparison, int side, Value value) {
    comparison->type = value.type;
    write_value(&comparison->sides[side], comparison->worlds[side], value);
    settle(comparison);
}

static void compare_values(Comparison *comparison, const Values *a, const Values *b) {
    uint32_t in_a = 0;
    uint32_t in_b = 0;
    while (in_a < a->count || in_b < b->count) {
        int order = in_a < a->count ? -1 : 1;
        if (in_a < a->count && in_b < b->count) {
            order = value_order(&a->items[in_a], &b->items[in_b]);
        }
        if (order < 0) {
            report_value(comparison, A, a->items[in_a++]);
        } else if (order > 0) {
            report_value(comparison, B, b->items[in_b++]);
        } else {
            comparison->type = a->items[in_a].type;
            compare_fields(comparison, a->items[in_a++], b->items[in_b++]);
        }
    }
    comparison->type = NULL;
}

static uint64_t id_at(const SavedWorld *saved, uint32_t index) {
    return index < saved->entities.count ? saved->entities.items[index].id : UINT64_MAX;
}

static void compare_entities(Comparison *comparison) {
    SavedWorld *a = comparison->worlds[A];
    SavedWorld *b = comparison->worlds[B];
    uint32_t next[SIDES] = {0};
    while (next[A] < a->entities.count || next[B] < b->entities.count) {
        int side = id_at(a, next[A]) <= id_at(b, next[B]) ? A : B;
        TnEntity entity = {id_at(comparison->worlds[side], next[side])};
        comparison->entity = entity;
        if (side == A && entity.id == id_at(b, next[B])) {
            compare_values(comparison, saved_world_components(a, entity),
                           saved_world_components(b, entity));
            next[B]++;
        } else {
            write_entity(&comparison->sides[side], comparison->worlds[side], entity);
            settle(comparison);
        }
        next[side]++;
    }
    comparison->entity = (TnEntity){0};
}

static void settle_field(Comparison *comparison, const char *prefix, const char *name) {
    builder_add(&comparison->path, "%s%s", prefix, name);
    settle(comparison);
    cut_text(&comparison->path, 0);
}

static void compare_heads(Comparison *comparison) {
    SavedWorld **worlds = comparison->worlds;
    if (worlds[A]->game && worlds[B]->game) {
        write_text(&comparison->sides[A], worlds[A]->game);
        write_text(&comparison->sides[B], worlds[B]->game);
        settle_field(comparison, "", "game");
    }
    builder_add(&comparison->sides[A], "%" PRIu64, worlds[A]->info.tick);
    builder_add(&comparison->sides[B], "%" PRIu64, worlds[B]->info.tick);
    settle_field(comparison, "", "tick");
    builder_add(&comparison->sides[A], "%" PRIu64, worlds[A]->info.seed);
    builder_add(&comparison->sides[B], "%" PRIu64, worlds[B]->info.seed);
    settle_field(comparison, "", "seed");
}

typedef struct Hashes {
    Map by_name;
    bool failed;
} Hashes;

static void keep_hash(void *data, const char *name, uint64_t hash) {
    Hashes *hashes = data;
    hashes->failed |= !map_put(&hashes->by_name, tn_hash(name), hash);
}

static void write_hashes(Comparison *comparison, const Hashes *hashes, const char *part) {
    for (int side = A; side < SIDES; side++) {
        uint64_t hash = map_get(&hashes[side].by_name, tn_hash(part));
        if (hash) {
            builder_add(&comparison->sides[side], "\"%016" PRIx64 "\"", hash);
        }
    }
}

static void compare_messages_of(Comparison *comparison, int side, const Hashes *hashes) {
    const TnReflect *reflect = comparison->worlds[side]->reflect;
    for (uint32_t i = 0; tn_reflect_type_at(reflect, i); i++) {
        const TnTypeDesc *type = tn_reflect_type_at(reflect, i);
        bool is_done = side == B && map_get(&hashes[A].by_name, tn_hash(type->name));
        if (type->role == TN_ROLE_MESSAGE && !is_done) {
            write_hashes(comparison, hashes, type->name);
            settle_field(comparison, "pending messages: ", type->name);
        }
    }
}

/* A replay also diverges over what is no entity or resource. Only hashes of that can be had. */
static void compare_the_unseen(Comparison *comparison, bool entities_are_alike) {
    Hashes hashes[SIDES] = {0};
    tn_snapshot_hash(comparison->worlds[A]->snapshot, keep_hash, &hashes[A]);
    tn_snapshot_hash(comparison->worlds[B]->snapshot, keep_hash, &hashes[B]);
    comparison->line.failed |= hashes[A].failed || hashes[B].failed;
    compare_messages_of(comparison, A, hashes);
    compare_messages_of(comparison, B, hashes);
    if (entities_are_alike) {
        write_hashes(comparison, hashes, "entities");
        settle_field(comparison, "", "order of entities and free ids");
    }
    map_free(&hashes[A].by_name);
    map_free(&hashes[B].by_name);
}

TnResult each_difference(SavedWorld *a, SavedWorld *b, DifferenceVisitor visit, void *data,
                         TnError *error) {
    Comparison comparison = {.worlds = {a, b}, .visit = visit, .data = data};
    compare_heads(&comparison);
    uint64_t before_entities = comparison.differences;
    compare_entities(&comparison);
    bool entities_are_alike = comparison.differences == before_entities;
    compare_values(&comparison, &a->resources, &b->resources);
    compare_the_unseen(&comparison, entities_are_alike);

    TextBuilder *texts[] = {&comparison.path, &comparison.line, &comparison.sides[A],
                            &comparison.sides[B]};
    bool failed = false;
    for (uint32_t i = 0; i < TN_COUNT(texts); i++) {
        failed |= texts[i]->failed;
        builder_free(texts[i]);
    }
    return failed ? tn_out_of_memory(error) : TN_OK;
}
