/* What 1.0 refuses so that later releases have room: names without a prefix, and unknown bits. */
#include "scratch.h"

#include <tenon/collision.h>
#include <tenon/jobs.h>
#include <tenon/render.h>
#include <tenon/scene.h>
#include <tenon/states.h>
#include <tenon/testing.h>
#include <tenon/ui.h>

TestSuite(room, .init = scratch_enter, .fini = scratch_leave, .timeout = 120);

static void expect_error(TnResult result, const TnError *error, const char *text) {
    cr_expect(result != TN_OK && strstr(error->message, text), "wanted: %s\ngot: %s", text,
              result == TN_OK ? "success" : error->message);
}

/* A null `text` expects the plugin to load. */
static void expect_plugin(TnPluginDesc plugin, const char *text) {
    plugin.size = sizeof plugin;
    plugin.name = "mine";
    TnTest *test = TN_TEST_TRY(.config = "stock: []", TN_TEST_PLUGINS(&plugin));
    if (text) {
        expect_error(test->error.code, &test->error, text);
    } else {
        cr_expect(test->engine, "%s", test->error.message);
    }
    tn_test_stop(test);
}

static TnResult accept(TnInstance *self, const TnWorld *world, TnEntity entity, const TnYaml *value,
                       TnError *error) {
    (void)self, (void)world, (void)entity, (void)value, (void)error;
    return TN_OK;
}

Test(room, a_type_or_a_scene_key_needs_a_prefix) {
    static const char *const cases[][3] = {
        {"health", NULL, "call it \"program.health\""},
        {".health", NULL, "call it \"program.health\""},
        {"Sprite", NULL, "\"Sprite\" has no prefix"},
        {"sprit", NULL, "\"sprit\" has no prefix"},
        {"health.", NULL, "nothing after its prefix"},
        {"my.hit points", NULL, "has a space"},
        {"my.health", "my.life physics", "\"physics\" has no prefix"},
    };
    TnTest *test = TN_TEST_START(.config = "stock: [scene]");
    const TnScene *scene = tn_test_lookup(test, TN_SCENE);
    TnError *error = &test->error;
    for (uint32_t i = 0; i < TN_COUNT(cases); i++) {
        TnTypeDesc type = {sizeof type, TN_ROLE_COMPONENT, cases[i][0],
                           .former_names = cases[i][1]};
        expect_error(tn_ecs_add_type(test->ecs, &type, error), error, cases[i][2]);
        if (!cases[i][1]) {
            expect_error(tn_scene_add_reader(scene, type.name, accept, error), error, cases[i][2]);
        }
    }
    cr_expect_eq(tn_ecs_add_type(test->ecs, TN_DESC(TnCollider), NULL), TN_OK,
                 "a stock type serves without its plugin");
    tn_test_stop(test);
}

Test(room, an_interface_needs_a_prefix_and_a_version) {
    static const uint32_t table[2] = {sizeof table};
    static const char *const names[] = {"weather",  "weather/1", "my.weather", "my.weather/",
                                        "my.a/1/2", ".a/1",      "my.a/one"};
    for (uint32_t i = 0; i < TN_COUNT(names); i++) {
        expect_plugin((TnPluginDesc){TN_PROVIDES(TN_PROVIDE(names[i], table))}, "acme.physics/1");
        expect_plugin((TnPluginDesc){TN_NEEDS(TN_OPTIONAL_NEED(names[i]))}, "acme.physics/1");
    }
    expect_plugin((TnPluginDesc){TN_PROVIDES(TN_PROVIDE("my.deep.weather/12", table))}, NULL);
}

Test(room, a_config_key_stands_in_its_plugin_s_section) {
    static const uint32_t table[2] = {sizeof table};
    expect_plugin((TnPluginDesc){TN_KEYS({.key = "waves"})}, "call it settings.mine.waves");
    expect_plugin((TnPluginDesc){TN_KEYS({.key = "settings.miner.waves"})},
                  "call it settings.mine.waves");
    expect_plugin((TnPluginDesc){TN_KEYS({.key = "settings.mine.waves"})}, NULL);
    expect_plugin((TnPluginDesc){TN_KEYS({.key = "window.title"}),
                                 TN_PROVIDES(TN_PROVIDE("tenon.window/1", table))},
                  NULL);
}

Test(room, files_cannot_name_the_engine_s_own_types) {
    scratch_write(
        "game.yaml",
        "scene: scene.yaml\n"
        "ui: [{button: a, post: tenon.loaded}, {label: a, watch: tenon.caster_wake.tick}]");
    scratch_write("scene.yaml", "entities: [{tenon.caster: {}}, {tenon.caster_wake: {tick: 5}}]");
    TnTest *test = TN_TEST_START(.game = ".", .purpose = TN_PURPOSE_CHECK);
    cr_expect_eq(tn_test_logged(test, "only the engine sets"), 2, "%s", test->log);
    cr_expect(tn_test_logged(test, "unknown message \"tenon.loaded\""), "%s", test->log);
    cr_expect(tn_test_logged(test, "\"tenon.caster_wake.tick\" is no number"), "%s", test->log);
    tn_test_stop(test);
}

Test(room, yaml_s_own_tags_pass_and_no_others) {
    TnTest *test = TN_TEST_START(.config = "!!map {stock: !!seq [], name: !!str 5, seed: ! 3}");
    cr_expect_str_eq(tn_config_text(test->host, "name"), "5");
    tn_test_stop(test);
    static const char *const tagged[] = {"name: !env A", "name: !list [a]", "name: !map {a: b}",
                                         "name: !!include a", "name: !!binary YQ=="};
    for (uint32_t i = 0; i < TN_COUNT(tagged); i++) {
        test = TN_TEST_TRY(.config = tagged[i]);
        expect_error(test->error.code, &test->error, "config:1:7: the tag ");
        tn_test_stop(test);
    }
}

#define NEWER "a newer Tenon"

Test(room, the_host_refuses_unknown_bits) {
    TnRegistry registry = {sizeof registry, .reserved = 1};
    expect_plugin((TnPluginDesc){.registry = &registry}, NEWER);
    expect_plugin((TnPluginDesc){TN_NEEDS({.name = "my.a/1", .flags = 3})}, NEWER);
    expect_plugin((TnPluginDesc){TN_KEYS({.key = "settings.mine.a", .reserved = 1})}, NEWER);
    TnTest *tests[] = {TN_TEST_TRY(.flags = 2), TN_TEST_TRY(.purpose = 3),
                       TN_TEST_START(.config = "stock: []")};
    tn_config_set(tests[2]->host, "name", "a", 4, &tests[2]->error);
    for (uint32_t i = 0; i < TN_COUNT(tests); i++) {
        expect_error(tests[i]->error.code, &tests[i]->error, NEWER);
        tn_test_stop(tests[i]);
    }
}

static void count_run(void *data, uint32_t item, uint32_t worker) {
    (void)item, (void)worker;
    ++*(int *)data;
}

Test(room, plugins_refuse_unknown_bits) {
    TnTest *test = TN_TEST_START(.config = "ui: {name: a, label: a}");
    TnError *error = &test->error;
    TnStateDesc state = {sizeof state, 2, .name = "a"};
    expect_error(tn_states_add(tn_test_lookup(test, TN_STATES), &state, error), error, NEWER);
    TnImporterDesc importer = {sizeof importer, .flags = 2};
    expect_error(tn_assets_add_importer(tn_test_lookup(test, TN_ASSETS), &importer, error), error,
                 NEWER);
    expect_error(tn_ui_set_flag(tn_test_lookup(test, TN_UI), "a", 4, true, error), error, NEWER);
    expect_error(
        tn_files_write(tn_test_lookup(test, TN_FILES), TN_IN_SYSTEM + 1, "a", "a", 1, error), error,
        NEWER);

    TnRenderBatch batch = {.reserved = 1};
    TnRenderView view = {.batches = &batch, .batch_count = 1, .batch_stride = sizeof batch};
    TnRenderFrame frames[] = {{sizeof frames[0], .flags = 4},
                              {sizeof frames[0], .views = &view, 1, sizeof view}};
    for (uint32_t i = 0; i < TN_COUNT(frames); i++) {
        expect_error(tn_render_draw(tn_test_lookup(test, TN_RENDER), frames + i, error), error,
                     NEWER);
    }

    uint32_t before = tn_test_logged(test, NEWER);
    int runs = 0;
    const TnJobs *jobs = tn_test_lookup(test, TN_JOBS);
    tn_jobs_wait(jobs, tn_jobs_submit(jobs, &(TnJobDesc){sizeof(TnJobDesc), 2, .run = count_run,
                                                         .data = &runs}));
    tn_collision_overlap(tn_test_lookup(test, TN_COLLISION),
                         &(TnProbe){sizeof(TnProbe), .reserved = 1}, NULL, 0);
    cr_expect(runs == 0 && tn_test_logged(test, NEWER) == before + 2, "%s", test->log);
    tn_test_stop(test);
}

static void do_nothing(TnInstance *self, const TnBatch *batch) {
    (void)self, (void)batch;
}

TN_TAG(Marked, "test.marked");
TN_ENUM(Wide, "test.wide", TN_CONSTANT(INT64_C(1) << 32, "wide"));
typedef struct {
    uint32_t kind;
} Holder;
TN_COMPONENT(Holder, "test.holder", TN_ENUM_FIELD(Holder, kind, Wide));

Test(room, the_world_refuses_unknown_bits) {
    TnTest *test = TN_TEST_START(.config = "stock: [ecs]");
    TnError *error = &test->error;
    expect_error(tn_ecs_add_type(test->ecs, TN_DESC(Holder), error), error, "constant of 32 bits");
    TnTerm terms[] = {{TN_DESC(Marked), .reserved = 1}, {TN_DESC(Marked), .access = 32}};
    for (uint32_t i = 0; i < TN_COUNT(terms); i++) {
        TnSystemDesc system = {sizeof system, .name = "test.a", do_nothing, .terms = terms + i, 1,
                               sizeof *terms};
        expect_error(tn_ecs_add_system(test->ecs, &system, error), error, "a bad access");
        cr_expect_eq(tn_query_open(test->world, terms + i, 1).id, 0);
    }
    tn_test_stop(test);
    test = TN_TEST_START(.config = "stock: [ecs]");
    cr_expect_eq(tn_spawn(test->world, NULL, 0, 2).id, 0);
    cr_expect(!tn_test_step(test, 2) && tn_test_logged(test, NEWER), "%s", test->log);
    tn_test_stop(test);
}
