/* Each stated count is accepted, and one more is not. */
#include "capped.h"

#include <tenon/abilities.h>
#include <tenon/scene.h>

TestSuite(counts, .init = enter_capped, .fini = scratch_leave, .timeout = 120);

#define UI "plugins: [ui]\nui: a.yaml\nstates: {a: {}}"
#define CATALOG "plugins: [gameplay]\nabilities: a.yaml"
#define BINDINGS "plugins: [input]\nbindings: a.yaml"
#define TOO_MANY_WIDGETS "there may be 10000 widgets at most, nested 24 deep"

/* A file's widgets lie in a group, which is one widget and one level itself. */
Test(counts, widgets) {
    write_repeated("a.yaml", "", "- group: []\n", 9999, "");
    expect_acceptance(UI);
    write_repeated("a.yaml", "", "- group: []\n", 10000, "");
    expect_refusal(UI, "a.yaml:10000:3: " TOO_MANY_WIDGETS);
}

Test(counts, depth_of_widgets) {
    char ends[64] = "";
    for (size_t i = 0; i < 23; i++) {
        memcpy(ends + 2 * i, "]}", 3);
    }
    write_repeated("a.yaml", "", "{group: [", 23, ends);
    expect_acceptance(UI);
    char deeper[80];
    snprintf(deeper, sizeof deeper, "{group: []}%s", ends);
    write_repeated("a.yaml", "", "{group: [", 23, deeper);
    expect_refusal(UI, TOO_MANY_WIDGETS);
}

Test(counts, in_a_list_or_a_name) {
    static const struct {
        const char *game, *head, *piece;
        int most;
        const char *tail, *reason;
    } cases[] = {
        {UI, "shortcut: [", "kp_%1$d, ", 8, "]", "this list has 8 items at most"},
        {UI, "{group: [], state: [", "a, ", 8, "]}", "this list has 8 items at most"},
        {CATALOG, "stats: {", "a", 200, ": 1}", "a name has 1 to 200 bytes"},
        {CATALOG, "effects: {a: {duration: 1, tags: [", "a", 200, "]}}",
         "a name has 1 to 200 bytes"},
        /* The axis `move` is the 128th. */
        {BINDINGS, "actions:\n", "  a%1$d: a\n", 127, "", "128 actions and axes at most"},
        {BINDINGS, "axes:\n", "  a%1$d: {left: a}\n", 127, "", "128 actions and axes at most"},
        {BINDINGS, "actions: {", "a", 63, ": a}", "a name has 1 to 63 bytes"},
        {BINDINGS, "actions: {a: [", "kp_%1$d, ", 8, "]}", "a binding has 8 keys at most"},
    };
    for (uint32_t i = 0; i < TN_COUNT(cases); i++) {
        write_repeated("a.yaml", cases[i].head, cases[i].piece, cases[i].most, cases[i].tail);
        expect_acceptance(cases[i].game);
        write_repeated("a.yaml", cases[i].head, cases[i].piece, cases[i].most + 1, cases[i].tail);
        expect_refusal(cases[i].game, cases[i].reason);
    }
}

Test(counts, components_of_an_entity) {
    TnTest *test = play_a_frame("plugins: [scene]");
    for (int i = 0; i < 65; i++) {
        char name[32];
        snprintf(name, sizeof name, "test.tag%d", i);
        TnTypeDesc tag = {.size = sizeof tag, .role = TN_ROLE_COMPONENT, .name = name};
        cr_assert_eq(tn_ecs_add_type(test->ecs, &tag, NULL), TN_OK);
    }
    write_repeated("a.yaml", "", "test.tag%1$d:\n", 64, "");
    write_repeated("b.yaml", "", "test.tag%1$d:\n", 65, "");
    const TnAssets *assets = tn_test_lookup(test, TN_ASSETS);
    TnEntity full = TN_SPAWN(test->world, TN_VALUE(TnPrefab, tn_asset(assets, "a.yaml")));
    cr_expect(tn_has(test->world, full, (TnTypeId){tn_hash("test.tag63")}));
    cr_expect_eq(test->errors, 0, "%s", test->log);
    TN_SPAWN(test->world, TN_VALUE(TnPrefab, tn_asset(assets, "b.yaml")));
    cr_expect(tn_test_logged(test, "b.yaml:65:1: an entity has at most 64 components"), "%s",
              test->log);
    tn_test_stop(test);
}

Test(counts, effects_on_an_entity) {
    write_repeated("a.yaml", "effects:\n", "  e%1$d: {duration: forever}\n", 8193, "");
    TnTest *test = play_a_frame(CATALOG);
    const TnAbilities *abilities = tn_test_lookup(test, TN_ABILITIES);
    TnEntity caster = TN_SPAWN(test->world, TN_DEFAULT(TnLoadout));
    for (int i = 0; i < 8193; i++) {
        char name[16];
        snprintf(name, sizeof name, "e%d", i);
        tn_effect_apply(abilities, test->world, caster, name, (TnEntity){0});
    }
    tn_test_step(test, 2);
    cr_expect_eq(tn_effect_info(abilities, test->world, caster, "e8191").stacks, 1);
    cr_expect_eq(tn_effect_info(abilities, test->world, caster, "e8192").stacks, 0);
    tn_effect_remove(abilities, test->world, caster, NULL);
    tn_test_step(test, 2);
    cr_expect_eq(tn_effect_info(abilities, test->world, caster, "e8191").stacks, 0);
    cr_expect_eq(tn_test_stop(test), 0);
}

static void expect_type(uint32_t bytes, const TnField *fields, uint32_t count, TnResult wanted) {
    TnTest *test = play_a_frame("plugins: [ecs]");
    TnTypeDesc type = {.size = sizeof type,
                       .role = TN_ROLE_COMPONENT,
                       .name = "test.type",
                       .bytes = bytes,
                       .fields = fields,
                       .field_count = count,
                       .field_stride = sizeof *fields};
    cr_expect_eq(tn_ecs_add_type(test->ecs, &type, &test->error), wanted, "%s",
                 test->error.message);
    cr_expect(wanted == TN_OK || strstr(test->error.message, "65536 bytes, 1024 fields, 8 nested"),
              "%s", test->error.message);
    tn_test_stop(test);
}

Test(counts, bytes_of_a_type) {
    TnField fields[] = {{.name = "most", .kind = TN_KIND_U8, .count = 65535},
                        {.name = "last", .kind = TN_KIND_U8, .offset = 65535},
                        {.name = "excess", .kind = TN_KIND_U8, .offset = 65536}};
    expect_type(65536, fields, 2, TN_OK);
    expect_type(65537, fields, 3, TN_INVALID);
}

Test(counts, fields_of_a_type) {
    static char names[1025][16];
    static TnField fields[1025];
    for (uint32_t i = 0; i < TN_COUNT(fields); i++) {
        snprintf(names[i], sizeof names[i], "field%u", i);
        fields[i] = (TnField){.name = names[i], .kind = TN_KIND_U8, .offset = i};
    }
    expect_type(1024, fields, 1024, TN_OK);
    expect_type(1025, fields, 1025, TN_INVALID);
}

Test(counts, levels_of_a_type) {
    TnField fields[10] = {{.name = "item", .kind = TN_KIND_U8}};
    TnTypeDesc structs[9];
    for (uint32_t i = 0; i < TN_COUNT(structs); i++) {
        structs[i] = (TnTypeDesc){.size = sizeof(TnTypeDesc),
                                  .role = TN_ROLE_STRUCT,
                                  .name = "test.level",
                                  .bytes = 1,
                                  .fields = &fields[i],
                                  .field_count = 1,
                                  .field_stride = sizeof(TnField)};
        fields[i + 1] = (TnField){.name = "item", .kind = TN_KIND_STRUCT, .type = &structs[i]};
    }
    expect_type(1, &fields[8], 1, TN_OK);
    expect_type(1, &fields[9], 1, TN_INVALID);
}
