/* A headless engine with a catalog, and short names for what the tests ask of it. */
#ifndef TEST_ARENA_H
#define TEST_ARENA_H

#include "scratch.h"

#include <tenon/abilities.h>
#include <tenon/files.h>
#include <tenon/states.h>
#include <tenon/testing.h>

#define ARENA_CONFIG                                                                               \
    "stock: []\nplugins: [files, gameplay]\nabilities: catalog.yaml\n"                             \
    "states: {menu: {pauses_game: true}}\n"

/* The first two arguments of most calls. */
#define ON(test) (const TnAbilities *)tn_test_lookup(test, TN_ABILITIES), (test)->world

#define NO_ONE ((TnEntity){0})

static inline TnTest *arena_try(const char *catalog, const char *config) {
    scratch_write("game.yaml", ARENA_CONFIG);
    scratch_write("catalog.yaml", catalog);
    return TN_TEST_TRY(.game = ".", .config = config);
}

static inline TnTest *arena_start(const char *catalog) {
    TnTest *test = arena_try(catalog, NULL);
    cr_assert(test->engine, "%s", test->error.message);
    return test;
}

static inline TnEntity spawn_kind(const TnTest *test, const char *kind) {
    return TN_SPAWN(test->world, TN_VALUE(TnLoadout, .kind = tn_name(test->host, kind)));
}

static inline void set_paused(const TnTest *test, bool paused) {
    tn_states_request(tn_test_lookup(test, TN_STATES), test->world,
                      paused ? TN_TRANSITION_PUSH : TN_TRANSITION_POP, "menu");
}

/* Of the last frame. */
static inline uint32_t sent(const TnTest *test, TnTypeId message) {
    uint32_t count = 0;
    tn_messages(test->world, message, &count);
    return count;
}

/* The reason of the last frame's one message of that type. */
static inline const char *reason_of(const TnTest *test, TnTypeId message) {
    uint32_t count = 0;
    const TnCastFact *facts = tn_messages(test->world, message, &count);
    return count == 1 ? tn_name_text(test->host, facts->reason) : count ? "several" : "none";
}

static inline void cast_at(TnTest *test, TnEntity caster, const char *ability, TnEntity target) {
    tn_ability_cast(ON(test), caster, ability, &(TnAim){.target = target});
    tn_test_step(test, 1);
}

static inline void apply_to(TnTest *test, TnEntity target, const char *effect, TnEntity source) {
    tn_effect_apply(ON(test), target, effect, source);
    tn_test_step(test, 1);
}

static inline uint32_t stacks_on(const TnTest *test, TnEntity target, const char *effect) {
    return tn_effect_info(ON(test), target, effect).stacks;
}

static inline double health_of(const TnTest *test, TnEntity entity) {
    return tn_pool_level(ON(test), entity, "health").value;
}

static inline void edit_catalog(const TnTest *test, const char *catalog) {
    scratch_write("catalog.yaml", catalog);
    tn_files_changed(tn_test_lookup(test, TN_FILES), "catalog.yaml");
}

/* Each case is a catalog, the place of its mistake, and a part of the error that it must give. */
static inline void expect_mistakes(const char *const (*cases)[3], uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        TnTest *test = arena_try(cases[i][0], NULL);
        char place[64];
        snprintf(place, sizeof place, "catalog.yaml:%s: ", cases[i][1]);
        cr_expect(!test->engine && strstr(test->error.message, place) &&
                      strstr(test->error.message, cases[i][2]),
                  "%s\ngave: %s", cases[i][0], test->error.message);
        tn_test_stop(test);
    }
}

/* Stops a test in which nothing may have gone wrong. */
static inline void arena_finish(TnTest *test) {
    cr_assert_eq(test->errors, 0, "%s", test->log);
    tn_test_stop(test);
}

#define EXPECT_NEAR(actual, wanted) expect_near(actual, wanted, #actual, __LINE__)
static inline void expect_near(double actual, double wanted, const char *what, int line) {
    cr_assert(actual > wanted - 1e-9 && actual < wanted + 1e-9, "line %d: %s is %.12g, not %.12g",
              line, what, actual, wanted);
}

#endif
