/* Playing Arena from a test. */
#ifndef ARENA_PLAYER_H
#define ARENA_PLAYER_H

#include <criterion/criterion.h>
#include <tenon/reflect.h>
#include <tenon/testing.h>

#include "../../../examples/arena/src/arena.h"
#include "clean_stop.h"

#define ARENA SOURCE_DIR "/examples/arena"

/* Where levels/match.yaml puts the hero. */
#define START_X 704.0F
#define START_Y 480.0F

static inline const char *top_state(const TnTest *test) {
    return tn_states_at(tn_test_lookup(test, TN_STATES), 0);
}

static inline const Match *match_of(const TnTest *test) {
    return TN_GET_RESOURCE(test->world, Match);
}

static inline const TnAbilities *abilities_of(const TnTest *test) {
    return tn_test_lookup(test, TN_ABILITIES);
}

static inline TnVec2 position_of(const TnTest *test, TnEntity entity) {
    return TN_GET(test->world, entity, TnTransform)->position;
}

static inline double health_of(const TnTest *test, TnEntity entity) {
    return tn_pool_level(abilities_of(test), test->world, entity, "health").value;
}

static inline uint32_t stacks_on(const TnTest *test, TnEntity entity, const char *effect) {
    return tn_effect_info(abilities_of(test), test->world, entity, effect).stacks;
}

static inline void step_until_state(TnTest *test, const char *state, int most_frames) {
    for (int i = 0; i < most_frames && strcmp(top_state(test), state) != 0; i++) {
        tn_test_step(test, 1);
    }
    cr_assert_str_eq(top_state(test), state, "the state is %s, not %s\n%s", top_state(test), state,
                     test->log);
}

static inline TnTest *start_match(const char *config) {
    TnTest *test = TN_TEST_START(.game = ARENA, .config = config);
    step_until_state(test, "main", 10);
    tn_test_step(test, 1);
    return test;
}

/* A match with no waves, and a hero with no ward. */
static inline TnTest *start_duel(void) {
    TnTest *test = start_match(NULL);
    TnTypeId waves = {tn_hash("arena.waves")};
    tn_despawn(test->world,
               tn_test_first(test, tn_reflect_type(tn_test_lookup(test, TN_REFLECT), waves)));
    tn_effect_remove(abilities_of(test), test->world, match_of(test)->hero, "warded");
    tn_test_step(test, 1);
    return test;
}

static inline TnEntity summon(TnTest *test, const char *prefab, float x, float y) {
    TnAsset file = tn_asset(tn_test_lookup(test, TN_ASSETS), prefab);
    return TN_SPAWN(test->world, TN_VALUE(TnPrefab, file), TN_AT(x, y));
}

static inline void aim_at(TnTest *test, TnVec2 in_world) {
    TnVec2 on_screen = tn_draw_to_screen(tn_test_lookup(test, TN_DRAW), in_world);
    tn_test_point(test, on_screen.x, on_screen.y);
}

static inline void tap_and_wait(TnTest *test, const char *key, uint32_t frames) {
    tn_test_tap(test, key);
    tn_test_step(test, frames);
}

#endif
