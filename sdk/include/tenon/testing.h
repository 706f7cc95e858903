/* Testing a game on a headless engine, with Criterion or any other framework. Link with libtenon.
 *
 *     Test(game, starts_with_a_hero) {
 *         TnTest *test = TN_TEST_START(.game = "my-game");
 *         tn_test_step(test, 10);
 *         cr_assert_eq(tn_test_count(test, TN_DESC(Hero)), 1);
 *         cr_assert_eq(tn_test_stop(test), 0);
 *     }
 *
 * Call these on the thread that started the test. */
#ifndef TENON_TESTING_H
#define TENON_TESTING_H

#include <stdlib.h>
#include <tenon/ecs.h>
#include <tenon/engine.h>
#include <tenon/snapshot.h>

typedef struct TnTest {
    TnEngineContext *engine; /* null if it failed to start; see `error` */
    const TnHost *host;
    const TnEcs *ecs;
    const TnWorld *world; /* the main view */
    TnError error;
    uint32_t warnings, errors; /* lines logged */
    char *log;                 /* all of them, each as "module: text\n" */
    size_t log_length;
} TnTest;

static inline void tn_test_log_(TnInstance *self, uint32_t level, const char *module,
                                const char *text) {
    TnTest *test = (TnTest *)(void *)self;
    size_t room = strlen(module) + strlen(text) + sizeof ": \n";
    char *log = (char *)realloc(test->log, test->log_length + room);
    if (!log) {
        abort();
    }
    test->log = log;
    test->log_length += (size_t)snprintf(log + test->log_length, room, "%s: %s\n", module, text);
    test->warnings += level == TN_LOG_WARNING;
    test->errors += level == TN_LOG_ERROR;
}

/* Starts a headless engine, and returns a test even if that fails. The program's own callbacks are
 * handed the TnTest as their instance. */
static inline TnTest *tn_test_try(TnEngineDesc desc) {
    TnTest *test = (TnTest *)calloc(1, sizeof *test);
    if (!test || !(test->log = (char *)calloc(1, 1))) {
        abort();
    }
    desc.size = sizeof desc;
    desc.flags |= TN_ENGINE_HEADLESS;
    desc.instance = (TnInstance *)(void *)test;
    desc.log = tn_test_log_;
    if (tn_engine_create(&desc, &test->engine, &test->error) == TN_OK) {
        test->host = tn_engine_host(test->engine);
        test->ecs = (const TnEcs *)tn_host_lookup(test->host, TN_ECS);
        test->world = tn_ecs_world(test->ecs);
    }
    return test;
}

/* The same, but a failure prints why and aborts. */
static inline TnTest *tn_test_start(TnEngineDesc desc) {
    TnTest *test = tn_test_try(desc);
    if (!test->engine) {
        fprintf(stderr, "%sthe engine did not start: %s\n", test->log, test->error.message);
        abort();
    }
    return test;
}

/* They take members of TnEngineDesc: TN_TEST_START(.game = "my-game", .config = "seed: 3"). */
#define TN_TEST_START(...) tn_test_start((TnEngineDesc){__VA_ARGS__})
#define TN_TEST_TRY(...) tn_test_try((TnEngineDesc){__VA_ARGS__})

/* One more such member: plugins that are linked into the test, as `const TnPluginDesc *`. */
#define TN_TEST_PLUGINS(...)                                                                       \
    .plugins = (const TnPluginDesc *const[]){__VA_ARGS__},                                         \
    .plugin_count =                                                                                \
        (uint32_t)(sizeof((const TnPluginDesc *const[]){__VA_ARGS__}) / sizeof(TnPluginDesc *))

/* Frees the test, and returns the run's exit status: 1 if it never started. */
static inline int32_t tn_test_stop(TnTest *test) {
    int32_t status = test->engine ? tn_engine_destroy(test->engine) : 1;
    free(test->log);
    free(test);
    return status;
}

/* Runs frames of one tick each. False if the run has ended. */
static inline bool tn_test_step(TnTest *test, uint32_t frames) {
    bool running = true;
    for (uint32_t i = 0; i < frames && running; i++) {
        running = tn_engine_step(test->engine);
    }
    return running;
}

/* The slot of any interface, such as TN_ABILITIES. */
static inline const void *tn_test_lookup(const TnTest *test, const char *name) {
    return tn_host_lookup(test->host, name);
}

/* How often `text` stands in the log. */
static inline uint32_t tn_test_logged(const TnTest *test, const char *text) {
    uint32_t count = 0;
    for (const char *at = strstr(test->log, text); at && *at; at = strstr(at + 1, text)) {
        count++;
    }
    return count;
}

static inline uint64_t tn_test_hash(const TnTest *test) {
    return tn_snapshot_hash((const TnSnapshot *)tn_test_lookup(test, TN_SNAPSHOT), NULL, NULL);
}

/* The number of entities that have a component. */
static inline uint32_t tn_test_count(const TnTest *test, const TnTypeDesc *component) {
    TnTerm term = {component, 0, 0};
    TnQuery query = tn_query_open(test->world, &term, 1);
    uint32_t count = 0;
    for (const TnBatch *batch; (batch = tn_query_next(test->world, query)) != NULL;) {
        count += batch->count;
    }
    tn_query_close(test->world, query);
    return count;
}

/* The first of them, or null. Read it with TN_GET(test->world, entity, T). */
static inline TnEntity tn_test_first(const TnTest *test, const TnTypeDesc *component) {
    TnTerm term = {component, 0, 0};
    TnQuery query = tn_query_open(test->world, &term, 1);
    const TnBatch *batch = tn_query_next(test->world, query);
    TnEntity entity = {batch ? batch->entities[0].id : 0};
    tn_query_close(test->world, query);
    return entity;
}

#endif
