/* Saves that were written to ask for far more than they hold. The format is in docs/formats.md. */
#include "capped.h"

#include <tenon/states.h>

TestSuite(crafted, .init = enter_capped, .fini = scratch_leave, .timeout = 120);

typedef struct Wide {
    uint8_t first, rest[60000];
} Wide;
TN_STRUCT(Wide, "test.wide", TN_FIELD(Wide, first), TN_ARRAY_FIELD(Wide, rest));

typedef struct Holder {
    TnList item;
} Holder;
TN_RESOURCE(Holder, "test.holder", TN_STRUCT_LIST_FIELD(Holder, item, Wide));

typedef struct Large {
    uint8_t item[60000];
} Large;
TN_RESOURCE(Large, "test.large", TN_ARRAY_FIELD(Large, item));

static char *bytes;
static size_t length;
static FILE *out;

static void put_text(const char *text) {
    fwrite(text, strlen(text) + 1, 1, out);
}

#define PUT(...) fwrite((uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}), 1, out)

static void put_zeroes(size_t count) {
    while (count--) {
        fputc(0, out);
    }
}

static void begin(uint32_t types) {
    out = open_memstream(&bytes, &length);
    put_text("TNWORLD");
    PUT(1, 0, 0, 0, 0, 60);
    put_text("");
    PUT(types);
}

/* A type of one field. */
static void put_type(const char *name, uint32_t role, uint32_t size, const char *field,
                     uint32_t kind, uint32_t flags, uint32_t count) {
    put_text(name);
    PUT(role, 0, size, 1);
    put_text(field);
    PUT(kind, flags, 0, count);
}

/* Ends the snapshot with so many free ids. A null `reason` expects it to load. */
static void expect_restore(uint32_t ids, const char *reason) {
    PUT(ids + 1, 0);
    put_zeroes((ids + 1) * sizeof(uint64_t));
    PUT(0);
    cr_assert_eq(fclose(out), 0);
    TnTest *test = TN_TEST_START(.config = "{stock: [ecs], threads: 1, max_entities: 1000}");
    cr_assert_eq(tn_ecs_add_type(test->ecs, TN_DESC(Holder), NULL), TN_OK);
    uint64_t before = tn_test_hash(test);
    TnResult result =
        tn_snapshot_restore(tn_test_lookup(test, TN_SNAPSHOT), bytes, length, &test->error);
    if (reason) {
        cr_expect(result == TN_INVALID && strstr(test->error.message, reason), "%s",
                  test->error.message);
        cr_expect_eq(tn_test_hash(test), before);
    } else {
        cr_expect_eq(result, TN_OK, "%s", test->error.message);
    }
    tn_test_stop(test);
    free(bytes);
}

#define UNFOLDS "unfolds to more than the limit of 256 MiB and 32 times its own size"

/* A list of lists of lists, where each level holds the same one `width` times. */
static void put_shared_lists(uint32_t levels, uint32_t width) {
    begin(1);
    for (uint32_t level = 0; level < levels; level++) {
        put_type(level ? "level" : "lists", level ? TN_ROLE_STRUCT : TN_ROLE_RESOURCE, 8, "item",
                 level + 1 < levels ? TN_KIND_STRUCT : TN_KIND_U64, TN_FIELD_IS_LIST, 0);
    }
    put_zeroes(8);
    for (uint32_t level = 0; level < levels; level++) {
        PUT(1, width * 8);
        put_zeroes((size_t)width * 8);
    }
    for (uint32_t level = levels - 1; level > 0; level--) {
        for (uint32_t i = 1; i < width; i++) {
            PUT(2 + level);
        }
    }
}

Test(crafted, shared_lists) {
    put_shared_lists(5, 3);
    expect_restore(0, NULL);
    put_shared_lists(5, 1000);
    expect_restore(0, UNFOLDS);
}

static void put_empty_messages(uint32_t count) {
    begin(1);
    put_text("empty");
    PUT(TN_ROLE_MESSAGE, 0, 0, 0, 1);
    put_text("");
    PUT(0, 0, count);
    put_text("");
}

Test(crafted, messages_of_no_size) {
    put_empty_messages(1000);
    expect_restore(0, NULL);
    put_empty_messages(60000000);
    expect_restore(0, UNFOLDS);
}

static void put_narrow_items(uint32_t count) {
    begin(1);
    put_type("test.holder", TN_ROLE_RESOURCE, 8, "item", TN_KIND_STRUCT, TN_FIELD_IS_LIST, 0);
    put_type("test.wide", TN_ROLE_STRUCT, 1, "first", TN_KIND_U8, 0, 0);
    PUT(0, 0, 1, count);
    put_zeroes(count);
}

Test(crafted, a_list_whose_items_have_grown) {
    put_narrow_items(10);
    expect_restore(0, NULL);
    put_narrow_items(50000);
    expect_restore(0, UNFOLDS);
}

static void put_large_types(uint32_t count) {
    begin(count);
    for (uint32_t i = 0; i < count; i++) {
        char name[16];
        snprintf(name, sizeof name, "type%u", i);
        put_type(name, TN_ROLE_COMPONENT, 65536, "item", TN_KIND_ENTITY, 0, 8192);
    }
}

Test(crafted, types) {
    put_large_types(10);
    expect_restore(0, NULL);
    put_large_types(4096);
    expect_restore(0, UNFOLDS);
    put_large_types(4097);
    expect_restore(0, "over the limit of 4096 types");
}

Test(crafted, entities) {
    begin(0);
    expect_restore(1000, NULL);
    begin(0);
    expect_restore(1001, "over the limit of 1000 entities; raise `max_entities`");
}

Test(crafted, bools) {
    for (int value = 1; value <= 2; value++) {
        const char *reason = value == 1 ? NULL : "a bool is neither true nor false";
        begin(1);
        put_type("flags", TN_ROLE_RESOURCE, 2, "item", TN_KIND_BOOL, 0, 2);
        fprintf(out, "%c%c", 0, value);
        expect_restore(0, reason);
        begin(1);
        put_type("flags", TN_ROLE_RESOURCE, 8, "item", TN_KIND_BOOL, TN_FIELD_IS_LIST, 0);
        PUT(0, 0, 1, 1);
        fputc(value, out);
        expect_restore(0, reason);
    }
}

static void put_fields(uint32_t count) {
    begin(1);
    put_text("test.fields");
    PUT(TN_ROLE_COMPONENT, 0, count, count);
    for (uint32_t i = 0; i < count; i++) {
        fprintf(out, "field%u%c", i, 0);
        PUT(TN_KIND_U8, 0, i, 0);
    }
}

static void put_nested_structs(uint32_t levels) {
    begin(1);
    for (uint32_t level = 0; level <= levels; level++) {
        put_type("test.level", level ? TN_ROLE_STRUCT : TN_ROLE_COMPONENT, 1, "item",
                 level < levels ? TN_KIND_STRUCT : TN_KIND_U8, 0, 0);
    }
}

Test(crafted, the_size_of_a_type) {
    begin(1);
    put_type("test.long", TN_ROLE_COMPONENT, 65538, "item", TN_KIND_U16, 0, 32769);
    expect_restore(0, "is past a limit: 65536 bytes, 1024 fields, 8 nested structs");
    put_fields(1024);
    expect_restore(0, NULL);
    put_fields(1025);
    expect_restore(0, "a type is too large");
    put_nested_structs(8);
    expect_restore(0, NULL);
    put_nested_structs(9);
    expect_restore(0, "a type is too large");
    put_nested_structs(1000000);
    expect_restore(0, "a type is too large");
}

static void restore_into(TnTest *test, TnResult wanted) {
    cr_assert_eq(fclose(out), 0);
    cr_expect_eq(
        tn_snapshot_restore(tn_test_lookup(test, TN_SNAPSHOT), bytes, length, &test->error), wanted,
        "%s", test->error.message);
    free(bytes);
}

Test(crafted, states) {
    for (uint32_t count = 1024; count <= 1025; count++) {
        TnTest *test = TN_TEST_START(.config = "{stock: [gameplay], threads: 1, states: {a: {}}}");
        uint64_t name = tn_hash("a");
        begin(1);
        put_type("tenon.state_stack", TN_ROLE_RESOURCE, 8, "names", TN_KIND_NAME, TN_FIELD_IS_LIST,
                 0);
        PUT(0, 0, 1, count * 8);
        for (uint32_t i = 0; i < count; i++) {
            fwrite(&name, sizeof name, 1, out);
        }
        PUT(1, 0, 0, 0, 0); /* a world with no entity */
        restore_into(test, TN_OK);
        tn_test_step(test, 1);
        const TnStates *states = tn_test_lookup(test, TN_STATES);
        cr_expect(tn_states_at(states, 1023) && !tn_states_at(states, 1024));
        cr_expect_eq(test->warnings, count - 1024, "%s", test->log);
        cr_expect_eq(tn_test_logged(test, "above the first 1024 are dropped"), count - 1024);
        cr_expect_eq(tn_test_stop(test), 0);
    }
}

/* A search found constants with which these four bytes would have the shape of Large, if the
 * hash in ecs/layout.c began at zero. All of a Large would then be copied from them. */
Test(crafted, a_layout_with_the_hash_of_another) {
    TnTest *test = TN_TEST_START(.config = "{stock: [ecs], threads: 1}");
    cr_assert_eq(tn_ecs_add_type(test->ecs, TN_DESC(Large), NULL), TN_OK);
    begin(1);
    put_type("test.large", TN_ROLE_RESOURCE, 4, "item", TN_KIND_ENUM, 0, 0);
    put_text("test.enum");
    PUT(TN_ROLE_ENUM, 0, 4, 2);
    put_text("a");
    PUT(1537719808, 0);
    put_text("b");
    PUT(187824067, 0);
    PUT(0, 1, 0, 0, 0, 0); /* the value, and a world with no entity */
    restore_into(test, TN_OK);
    static const Large zeroes;
    cr_expect_eq(memcmp(TN_GET_RESOURCE(test->world, Large), &zeroes, sizeof zeroes), 0);
    tn_test_stop(test);
}

static void put_entity_with(const char *const types[4]) {
    begin(4);
    for (int i = 0; i < 4; i++) {
        put_type(types[i], TN_ROLE_COMPONENT, 1, "item", TN_KIND_U8, 0, 0);
    }
    PUT(2, 0, 0, 0, 1U << 26, 0); /* the records: it is in row 0 of table 1 */
    PUT(1, 1, 4, 1, 2, 3, 4);
    PUT(1, 0, 0, 0); /* its id, its four bytes, and no further table */
}

/* A birthday search found these two sets, whose tables have one signature in ecs/tables.c. */
Test(crafted, a_table_with_the_hash_of_another) {
    TnTest *test = TN_TEST_START(.config = "{stock: [ecs], threads: 1}");
    put_entity_with((const char *[]){"test.a15351", "test.b18649", "test.c37375", "test.d94113"});
    restore_into(test, TN_OK);
    uint64_t before = tn_test_hash(test);
    put_entity_with((const char *[]){"test.e121704", "test.f30370", "test.g20597", "test.h9921"});
    restore_into(test, TN_INVALID);
    cr_expect_eq(tn_test_hash(test), before);
    tn_test_stop(test);
}

/* Without the salt in common/map.h, these would all begin in one 64th of the map of names, and
 * take most of a minute. */
Test(crafted, names_that_crowd_together) {
    begin(0);
    fseek(out, -5, SEEK_CUR); /* to the end of the names */
    for (uint32_t i = 0, count = 0; count < 200000; i++) {
        char name[16];
        snprintf(name, sizeof name, "%x", i);
        if (tn_hash(name) * UINT64_C(0x9e3779b97f4a7c15) >> 58 == 0) {
            put_text(name);
            count++;
        }
    }
    put_text("");
    PUT(0);
    expect_restore(0, NULL);
}
