#include "values.h"

#include <float.h>
#include <math.h>
#include <tenon/reflect.h>

/* Of a long array or list, the items in the middle are all alike. */
enum { ITEMS_AT_EACH_END = 3, MOST_CHOICES = 16 };

static const double reals[] = {NAN, INFINITY, -INFINITY, 0,    -1,    1e-42, 1e-6,
                               1e5, 3e9,      -3e9,      1e19, -3e38, 3e38,  DBL_MAX};

static const char *const texts[] = {"",         "\xff\xc0\n%s", "play",       "art/hero.png",
                                    "../up",    "level.tmx",    "burning",    "prefabs/hero.yaml",
                                    "blip.wav", "health",       "world.yaml", "#\n##\n\n.#"};

static void find_in_struct(Spots *spots, const TnTypeDesc *outer, const TnTypeDesc *type, char *at);

TnTest *editor_start(void) {
    return TN_TEST_START(.config = "{stock: [ecs], threads: 1, log.level: off}");
}

static uint32_t floats_in(uint32_t kind) {
    return kind == TN_KIND_VEC2                           ? 2
           : kind == TN_KIND_VEC3                         ? 3
           : kind == TN_KIND_QUAT || kind == TN_KIND_RECT ? 4
                                                          : 1;
}

static void add_spot(Spots *spots, Spot spot) {
    require(ARRAY_PUSH(spots->all, spot), NULL, "there is memory");
}

static void find_in_field(Spots *spots, const TnTypeDesc *outer, const TnField *field, char *at) {
    uint32_t count = field->count ? field->count : 1, bytes = tn_field_item_bytes(field);
    if (field->flags & TN_FIELD_IS_LIST) {
        add_spot(spots, (Spot){outer, field, at, true});
        at = tn_list_items(spots->test->world, *(TnList *)(void *)at, bytes, &count);
    }
    for (uint32_t i = 0; i < count; i++, at += bytes) {
        if (i >= ITEMS_AT_EACH_END && count - i > ITEMS_AT_EACH_END) {
            continue;
        }
        for (size_t part = 0; field->kind != TN_KIND_STRUCT && part < floats_in(field->kind);
             part++) {
            add_spot(spots, (Spot){outer, field, at + part * sizeof(float), false});
        }
        if (field->kind == TN_KIND_STRUCT) {
            find_in_struct(spots, outer, field->type, at);
        }
    }
}

static void find_in_struct(Spots *spots, const TnTypeDesc *outer, const TnTypeDesc *type,
                           char *at) {
    for (uint32_t i = 0; at && i < type->field_count; i++) {
        const TnField *field = tn_reflect_field(type, i);
        find_in_field(spots, outer, field, at + field->offset);
    }
}

static TnTypeId id_of(const TnTypeDesc *type) {
    return (TnTypeId){tn_hash(type->name)};
}

static void add_entity(void *data, TnEntity entity) {
    require(ARRAY_PUSH(((Spots *)data)->entities, entity), NULL, "there is memory");
}

Spots spots_find(const TnTest *test) {
    Spots spots = {.test = test};
    const TnReflect *reflect = tn_test_lookup(test, TN_REFLECT);
    const TnTypeDesc *type;
    tn_reflect_each_entity(reflect, add_entity, &spots);
    ARRAY_EACH(entity, spots.entities) {
        for (uint32_t i = 0; (type = tn_reflect_component_at(reflect, *entity, i)); i++) {
            find_in_struct(&spots, type, type,
                           tn_get(test->world, *entity, id_of(type), TN_ACCESS_READ));
        }
    }
    for (uint32_t i = 0; (type = tn_reflect_type_at(reflect, i)); i++) {
        uint32_t count = 0;
        if (type->role == TN_ROLE_RESOURCE) {
            find_in_struct(&spots, type, type,
                           tn_resource(test->world, id_of(type), TN_ACCESS_READ));
        } else if (type->role == TN_ROLE_MESSAGE && !(type->flags & TN_PRESENTATION)) {
            char *first = (char *)tn_messages(test->world, id_of(type), &count);
            find_in_struct(&spots, type, type, count ? first : NULL);
        }
    }
    return spots;
}

void spots_free(Spots *spots) {
    ARRAY_FREE(spots->all);
    ARRAY_FREE(spots->entities);
}

static bool spoil_real(Spot spot, uint32_t choice) {
    if (choice >= TN_COUNT(reals)) {
        return false;
    }
    float narrow = reals[choice] == DBL_MAX ? FLT_MAX : (float)reals[choice];
    bool wide = spot.field->kind == TN_KIND_F64;
    memcpy(spot.at, wide ? (const void *)&reals[choice] : &narrow, wide ? 8 : 4);
    return true;
}

static bool spoil_whole(Spot spot, uint32_t choice) {
    uint32_t bytes = tn_field_item_bytes(spot.field);
    uint64_t sign = UINT64_C(1) << (bytes ? bytes * 8 - 1 : 0);
    uint64_t values[] = {0,    1,        2,          40,         1000,          UINT64_MAX,
                         sign, sign - 1, sign >> 1U, sign >> 7U, UINT64_MAX - 1};
    if (choice < TN_COUNT(values)) {
        memcpy(spot.at, &values[choice], bytes);
    }
    return choice < TN_COUNT(values);
}

/* Null, one that never was, and then living ones, among them its owner. */
static bool spoil_entity(const Spots *spots, Spot spot, uint32_t choice) {
    uint64_t id = choice ? UINT64_MAX - choice : 0;
    if (choice >= 2 && choice - 2 < spots->entities.count) {
        id = spots->entities.items[choice - 2].id;
    }
    memcpy(spot.at, &id, sizeof id);
    return choice < 2 + spots->entities.count;
}

static bool spoil_text(const Spots *spots, Spot spot, uint32_t choice) {
    bool is_string = spot.field->kind == TN_KIND_STRING;
    uint64_t id = is_string ? 0 : 12345; /* a name that has no text */
    if (choice < TN_COUNT(texts)) {
        id = is_string ? tn_string(spots->test->world, texts[choice]).id
                       : tn_name(spots->test->host, texts[choice]).id;
    }
    memcpy(spot.at, &id, sizeof id);
    return choice <= TN_COUNT(texts);
}

/* Empty, shorter, longer by zeroes, and longer by copies of its first item. */
static bool spoil_list(const Spots *spots, Spot spot, uint32_t choice) {
    TnList *list = (TnList *)(void *)spot.at;
    uint32_t count = 0, bytes = tn_field_item_bytes(spot.field);
    tn_list_items(spots->test->world, *list, bytes, &count);
    uint32_t counts[] = {0, count ? count - 1 : 0, count + 1, count + 1, 300, 300};
    if (choice >= TN_COUNT(counts)) {
        return false;
    }
    char *items = tn_list_resize(spots->test->world, list, bytes, counts[choice]);
    for (size_t i = count; items && count && choice % 2 && i < counts[choice]; i++) {
        memcpy(items + i * bytes, items, bytes);
    }
    return true;
}

bool spot_spoil(const Spots *spots, Spot spot, uint32_t choice) {
    uint32_t kind = spot.field->kind;
    if (spot.is_list) {
        return spoil_list(spots, spot, choice);
    }
    if (kind == TN_KIND_ENTITY) {
        return spoil_entity(spots, spot, choice);
    }
    if (kind == TN_KIND_ASSET || kind == TN_KIND_NAME || kind == TN_KIND_STRING) {
        return spoil_text(spots, spot, choice);
    }
    return kind >= TN_KIND_F32 && kind <= TN_KIND_RECT ? spoil_real(spot, choice)
                                                       : spoil_whole(spot, choice);
}

void spot_lengthen(const Spots *spots, Spot list, uint32_t count) {
    ARRAY_EACH(spot, spots->all) {
        if (strstr(spot->field->name, "_due") || strcmp(spot->field->name, "tick") == 0) {
            memset(spot->at, 0, tn_field_item_bytes(spot->field));
        }
    }
    size_t bytes = tn_field_item_bytes(list.field);
    char *items =
        tn_list_resize(spots->test->world, (TnList *)(void *)list.at, (uint32_t)bytes, count);
    for (uint64_t i = 0; items && i < count; i++) {
        memcpy(items + i * bytes, &i, bytes < sizeof i ? bytes : sizeof i);
    }
}

/* Takes a component off an entity, or gives it a copy of another's. */
static void move_component(const Spots *spots, uint64_t *random) {
    const TnWorld *world = spots->test->world;
    TnEntity from = spots->entities.items[draw_below(random, spots->entities.count)];
    TnEntity to = spots->entities.items[draw_below(random, spots->entities.count)];
    const TnTypeDesc *type = tn_reflect_component_at(tn_test_lookup(spots->test, TN_REFLECT), from,
                                                     draw_below(random, 6));
    if (type && draw_below(random, 2)) {
        tn_remove(world, from, id_of(type));
    } else if (type && from.id != to.id) {
        void *copy = calloc(1, type->bytes + 1);
        require(copy, NULL, "there is memory");
        if (type->bytes) {
            memcpy(copy, tn_get(world, from, id_of(type), TN_ACCESS_READ), type->bytes);
        }
        tn_set(world, to, id_of(type), copy);
        free(copy);
    }
}

void world_spoil(const TnTest *test, uint64_t *random) {
    Spots spots = spots_find(test);
    if (spots.entities.count && draw_below(random, 10) == 0) {
        move_component(&spots, random);
    } else if (spots.all.count) {
        Spot spot = spots.all.items[draw_below(random, spots.all.count)];
        uint32_t choice = draw_below(random, MOST_CHOICES + spots.entities.count);
        while (!spot_spoil(&spots, spot, choice)) {
            choice = draw_below(random, choice);
        }
    }
    spots_free(&spots);
}
