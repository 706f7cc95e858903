/* Ranges, areas, spawns, dashes, auras and rotations, with no C for their rules. */
#include "arena.h"
#include "reproducible.h"

#include <math.h>
#include <tenon/assets.h>
#include <tenon/collision.h>
#include <tenon/combat.h>
#include <tenon/scene.h>
#include <tenon/targeting.h>

TestSuite(targeting, .init = scratch_enter, .fini = scratch_leave, .timeout = 120);

static const char catalog[] =
    "stats: {power: 10, top: 100}\n"
    "pools: {health: top}\n"
    "abilities:\n"
    "  smite: {range: 50, targets: enemies, on_target: [hurt]}\n"
    "  nova: {area: {radius: 25}, on_target: [hurt]}\n"
    "  cleave: {area: {radius: 25, cone: 90}, on_target: [hurt]}\n"
    "  zap: {area: {radius: 99, at: aim, most: 2}, on_target: [hurt]}\n"
    "  beam: {range: 60, channel: {duration: 1, period: 0.25, area: {length: 60, width: 4},\n"
    "                              on_target: [hurt]}}\n"
    "  bolt: {range: 120, spawn: {speed: 600, radius: 1, on_hit: [hurt]}}\n"
    "  lance: {spawn: {speed: 600, radius: 1, pierce: 1, on_hit: [hurt]}}\n"
    "  arrow: {spawn: {prefab: arrow.yaml, speed: 600, on_hit: [hurt]}}\n"
    "  fan: {spawn: {speed: 600, radius: 1, count: 3, spread: 180, on_hit: [hurt]}}\n"
    "  seeker: {spawn: {speed: 60, radius: 1, homing: true, area: {radius: 9}, on_hit: [hurt]}}\n"
    "  cloud: {spawn: {at: aim, lifetime: 2, period: 0.5, area: {radius: 15}, on_hit: [hurt]}}\n"
    "  dash: {dash: {distance: 60, duration: 0.25}}\n"
    "  call: {spawn: {prefab: wolf.yaml, lifetime: 3, stats: {power: power / 2, top: 300}}}\n"
    "  bite: {cooldown: 1, range: 5, targets: enemies, on_target: [hurt]}\n"
    "effects:\n"
    "  hurt: {damage: source.power}\n"
    "  banner: {duration: forever, aura: {radius: 20, effects: [brave]}}\n"
    "  brave: {duration: 0.5, max_stacks: 9, modifiers: [{stat: power, add: 5}]}\n"
    "  plague: {duration: 0.1, triggers: [{on: expire, area: {radius: 15}, on_target: [hurt]}]}\n"
    "rotations:\n"
    "  hunt: {sight: 100, speed: 60, reach: 5, priority: [bite]}\n"
    "  wary: [{cast: nova, if: target.health > 80}, bite]\n"
    "kinds:\n"
    "  hero: {abilities: [smite, nova, cleave, zap, beam, bolt, lance, arrow, fan, seeker, cloud,\n"
    "                     dash, call, bite]}\n"
    "  wolf: {abilities: [bite]}\n";

typedef struct Field {
    TnTest *test;
    TnEntity hero;
} Field;

static TnEntity stand(const TnTest *test, const char *team, float x, float y) {
    return TN_SPAWN(test->world, TN_VALUE(TnLoadout, .kind = tn_name(test->host, "hero")),
                    TN_VALUE(TnTeam, tn_name(test->host, team)), TN_DEFAULT(TnCombatant),
                    TN_AT(x, y));
}

static Field start(void) {
    scratch_write("arrow.yaml", "{collider: {radius: 1}, projectile: {}}");
    scratch_write("wolf.yaml",
                  "{loadout: {kind: wolf}, combatant: {}, autocast: {rotation: hunt}}");
    TnTest *test = arena_try(catalog, "plugins: [scene, collision, combat]");
    cr_assert(test->engine, "%s", test->error.message);
    return (Field){test, stand(test, "blue", 0, 0)};
}

static TnVec2 place_of(const TnTest *test, TnEntity entity) {
    return TN_GET(test->world, entity, TnTransform)->position;
}

static void cast_along(Field field, const char *ability, TnAim aim, uint32_t ticks) {
    tn_ability_cast(ON(field.test), field.hero, ability, &aim);
    tn_test_step(field.test, ticks);
}

Test(targeting, each_mistake_is_told_with_its_place) {
    static const char *const cases[][3] = {
        {"abilities: {a: {area: {cone: 9}}}", "1:23", "needs a `radius`"},
        {"abilities: {a: {area: {radius: 9}}}", "1:23", "needs an `on_target`"},
        {"abilities: {a: {range: -1}}", "1:24", "cannot be negative"},
        {"abilities: {a: {targets: foes}}", "1:26", "enemies"},
        {"abilities: {a: {spawn: {}}}", "1:24", "a `prefab` or a `kind`"},
        {"abilities: {a: {spawn: {pierce: 1}}}", "1:33", "needs a `speed`"},
        {"abilities: {a: {spawn: {period: 1}}}", "1:24", "needs an `area`"},
        {"abilities: {a: {spawn: {prefab: p, count: 1001}}}", "1:43", "at most 1000"},
        {"abilities: {a: {dash: {distance: 1}}}", "1:23", "and a `duration`"},
        {"abilities: {a: {cue: {loop: x}}}", "1:29", "use `burst`"},
        {"effects: {e: {duration: forever, aura: {radius: 1, effects: [e]}}}", "1:62", "lingers"},
        {"rotations: {r: [nope]}", "1:17", "unknown ability"},
    };
    expect_mistakes(cases, TN_COUNT(cases));
}

Test(targeting, missing_plugins_are_named) {
    TnTest *test = arena_start(catalog);
    cr_assert_eq(tn_test_logged(test, "without the plugin combat"), 1);
    cr_assert_eq(tn_test_logged(test, "without the plugin scene"), 1);
    arena_finish(test);
}

Test(targeting, range_and_team_are_gates) {
    Field field = start();
    TnTest *test = field.test;
    TnEntity far = stand(test, "red", 30, 41);
    cast_at(test, field.hero, "smite", far);
    cr_assert_str_eq(reason_of(test, TN_ID(TnCastRejected)), "tenon.range");
    cast_at(test, field.hero, "smite", stand(test, "blue", 1, 1));
    cr_assert_str_eq(reason_of(test, TN_ID(TnCastRejected)), "tenon.team");
    cast_at(test, field.hero, "smite", NO_ONE);
    cr_assert_str_eq(reason_of(test, TN_ID(TnCastRejected)), "no_target");
    TN_SET(test->world, far, TnCollider, .radius = 2);
    cast_at(test, field.hero, "smite", far);
    EXPECT_NEAR(health_of(test, far), 90);
    arena_finish(test);
}

Test(targeting, areas_find_enemies_by_their_shape) {
    Field field = start();
    TnTest *test = field.test;
    TnEntity ahead = stand(test, "red", 20, 5);
    TnEntity beside = stand(test, "red", 5, 20);
    TnEntity far = stand(test, "red", -30, 0);
    TnEntity ally = stand(test, "blue", 10, 0);
    cast_at(test, field.hero, "nova", NO_ONE);
    cast_along(field, "cleave", (TnAim){.direction = {1, 0, 0}}, 1);
    cr_assert(health_of(test, ahead) == 80 && health_of(test, beside) == 90);
    cr_assert(health_of(test, far) == 100 && health_of(test, ally) == 100);
    cast_along(field, "zap", (TnAim){.point = {-40, 0, 0}}, 1);
    cr_assert(health_of(test, ahead) == 80 && health_of(test, beside) == 80);
    cr_assert(health_of(test, far) == 90 && health_of(test, field.hero) == 100);
    apply_to(test, stand(test, "red", -40, 0), "plague", field.hero);
    tn_test_step(test, 9);
    EXPECT_NEAR(health_of(test, far), 80);
    arena_finish(test);
}

Test(targeting, a_beam_pulses_along_a_line_until_its_target_is_out_of_range) {
    Field field = start();
    TnTest *test = field.test;
    TnEntity between = stand(test, "red", 20, 1);
    TnEntity aside = stand(test, "red", 20, 3);
    TnEntity target = stand(test, "red", 50, 0);
    cast_along(field, "beam", (TnAim){.target = target}, 31);
    cr_assert(health_of(test, between) == 80 && health_of(test, target) == 80);
    cr_assert(health_of(test, aside) == 100);
    TN_GET_MUT(test->world, target, TnTransform)->position.x = 70;
    tn_test_step(test, 15);
    cr_assert_str_eq(reason_of(test, TN_ID(TnCastInterrupted)), "tenon.range");
    arena_finish(test);
}

Test(targeting, a_projectile_flies_hits_and_goes) {
    Field field = start();
    TnTest *test = field.test;
    TnEntity ally = stand(test, "blue", 20, 0);
    TnEntity row[] = {stand(test, "red", 55, 0), stand(test, "red", 57, 0),
                      stand(test, "red", 90, 0)};
    cast_along(field, "bolt", (TnAim){.target = row[2]}, 5);
    cr_assert(health_of(test, row[0]) == 100 && tn_test_count(test, TN_DESC(TnSpawned)) == 1);
    tn_test_step(test, 1);
    cr_assert(health_of(test, row[0]) == 90 && health_of(test, row[1]) == 100);
    cr_assert(health_of(test, ally) == 100 && tn_test_count(test, TN_DESC(TnSpawned)) == 0);
    cast_along(field, "lance", (TnAim){.target = row[2]}, 20);
    cr_assert(health_of(test, row[0]) == 80 && health_of(test, row[1]) == 90);
    EXPECT_NEAR(health_of(test, row[2]), 100);
    cast_along(field, "bolt", (TnAim){.direction = {0, 1, 0}}, 11);
    cr_assert_eq(tn_test_count(test, TN_DESC(TnSpawned)), 1);
    tn_test_step(test, 1);
    cr_assert_eq(tn_test_count(test, TN_DESC(TnSpawned)), 0, "it has flown its range");
    arena_finish(test);
}

Test(targeting, a_projectile_with_a_collider_stops_at_walls_and_hits_bodies) {
    Field field = start();
    TnTest *test = field.test;
    TnEntity target = stand(test, "red", 95, 0);
    TN_SET(test->world, target, TnCollider, .radius = 6);
    TnEntity wall = TN_SPAWN(test->world, TN_AT(50, 0), TN_VALUE(TnCollider, .size = {4, 40}));
    cast_along(field, "arrow", (TnAim){.target = target}, 20);
    cr_assert(health_of(test, target) == 100 && tn_test_count(test, TN_DESC(TnSpawned)) == 0);
    tn_despawn(test->world, wall);
    cast_along(field, "arrow", (TnAim){.target = target}, 20);
    cr_assert(health_of(test, target) == 90 && tn_test_count(test, TN_DESC(TnSpawned)) == 0);
    arena_finish(test);
}

Test(targeting, projectiles_fan_out_home_in_and_explode) {
    Field field = start();
    TnTest *test = field.test;
    TnEntity up = stand(test, "red", 0, -30);
    TnEntity down = stand(test, "red", 0, 30);
    TnEntity ahead = stand(test, "red", 30, 0);
    cast_along(field, "fan", (TnAim){.target = ahead}, 5);
    cr_assert(health_of(test, up) == 90 && health_of(test, down) == 90);
    cast_along(field, "seeker", (TnAim){.target = ahead}, 10);
    TN_GET_MUT(test->world, ahead, TnTransform)->position = tn_vec2(6, 30);
    tn_test_step(test, 60);
    cr_assert(health_of(test, ahead) == 80 && health_of(test, down) == 80);
    EXPECT_NEAR(health_of(test, up), 90);
    arena_finish(test);
}

Test(targeting, a_cloud_pulses_where_it_was_aimed_on_the_ground) {
    Field field = start();
    TnTest *test = field.test;
    TN_SET(test->world, field.hero, TnGround, .scale = 0.5F);
    TnEntity inside = stand(test, "red", 100, 50);
    TnEntity outside = stand(test, "red", 100, 20);
    cast_along(field, "cloud", (TnAim){.point = {50, 7, 20}}, 119);
    cr_assert_eq(tn_test_count(test, TN_DESC(TnSpawned)), 1);
    tn_test_step(test, 1);
    cr_assert(health_of(test, inside) == 60 && health_of(test, outside) == 100);
    cr_assert_eq(tn_test_count(test, TN_DESC(TnSpawned)), 0);
    arena_finish(test);
}

Test(targeting, a_dash_moves_its_caster_and_a_wall_stops_a_body) {
    Field field = start();
    TnTest *test = field.test;
    cast_along(field, "dash", (TnAim){.direction = {0, 3, 0}}, 30);
    cr_assert(fabsf(place_of(test, field.hero).y - 60) < 0.01F);
    cast_along(field, "dash", (TnAim){.point = {0, 40, 0}}, 30);
    cr_assert(fabsf(place_of(test, field.hero).y - 40) < 0.01F);
    TN_SET(test->world, field.hero, TnCollider, .radius = 5);
    TN_ADD(test->world, field.hero, TnBody);
    TN_SPAWN(test->world, TN_AT(40, 40), TN_VALUE(TnCollider, .size = {10, 90}));
    cast_along(field, "dash", (TnAim){0}, 30);
    cr_assert(fabsf(place_of(test, field.hero).x - 30) < 0.1F);
    cast_along(field, "dash", (TnAim){.direction = {-1, 0, 0}}, 60);
    cr_assert(fabsf(place_of(test, field.hero).x + 30) < 0.1F);
    arena_finish(test);
}

Test(targeting, a_summon_joins_its_team_hunts_and_runs_out) {
    Field field = start();
    TnTest *test = field.test;
    TnEntity ally = stand(test, "blue", 3, 0);
    TnEntity prey = stand(test, "red", 35, 0);
    TnEntity farther = stand(test, "red", -36, 0);
    cast_along(field, "call", (TnAim){0}, 179);
    TnEntity wolf = tn_test_first(test, TN_DESC(TnSpawned));
    cr_assert_eq(TN_GET(test->world, wolf, TnSpawned)->owner.id, field.hero.id);
    cr_assert(fabsf(place_of(test, wolf).x - 30) < 0.1F && health_of(test, wolf) == 300);
    cr_assert(health_of(test, prey) == 85, "%g", health_of(test, prey));
    cr_assert(health_of(test, ally) == 100 && health_of(test, farther) == 100);
    tn_test_step(test, 1);
    cr_assert(!tn_alive(test->world, wolf));
    arena_finish(test);
}

Test(targeting, a_path_follower_with_a_body_stands_still_within_its_reach) {
    scratch_write("scene.yaml",
                  "entities:\n"
                  "  - tile_collider: {cell_size: [20, 20], cells: .....}\n"
                  "  - {transform: {position: [10, 10]}, loadout: {kind: wolf}, body: {},\n"
                  "     collider: {radius: 1}, path_follower: {}, autocast: {rotation: hunt}}\n");
    scratch_write("arrow.yaml", "{}");
    scratch_write("wolf.yaml", "{}");
    TnTest *test =
        arena_try(catalog, "plugins: [scene, collision, combat, tenon-paths]\nscene: scene.yaml");
    cr_assert(test->engine, "%s", test->error.message);
    stand(test, "red", 50.5F, 10);
    tn_test_step(test, 120);
    TnVec2 wolf = place_of(test, tn_test_first(test, TN_DESC(TnAutocast)));
    cr_assert_float_eq(wolf.x, 46, 0.01);
    arena_finish(test);
}

Test(targeting, a_rotation_takes_the_first_line_that_can_be_cast) {
    Field field = start();
    TnTest *test = field.test;
    TnEntity foe = stand(test, "red", 4, 0);
    TN_SET(test->world, field.hero, TnAutocast, .rotation = tn_name(test->host, "wary"));
    tn_test_step(test, 30);
    EXPECT_NEAR(health_of(test, foe), 70); /* two novas and a bite */
    cr_assert_eq(sent(test, TN_ID(TnCastRejected)), 0);
    arena_finish(test);
}

Test(targeting, an_aura_holds_its_effects_on_allies_nearby) {
    Field field = start();
    TnTest *test = field.test;
    TnEntity ally = stand(test, "blue", 15, 0);
    TnEntity foe = stand(test, "red", 15, 0);
    apply_to(test, field.hero, "banner", NO_ONE);
    tn_test_step(test, 100);
    cr_assert(stacks_on(test, ally, "brave") == 1 && stacks_on(test, field.hero, "brave") == 1);
    cr_assert(!stacks_on(test, foe, "brave") && !sent(test, TN_ID(TnEffectApplied)));
    TN_GET_MUT(test->world, ally, TnTransform)->position.x = 21;
    tn_test_step(test, 30);
    EXPECT_NEAR(tn_stat_value(ON(test), ally, "power"), 15);
    tn_test_step(test, 1);
    EXPECT_NEAR(tn_stat_value(ON(test), ally, "power"), 10);
    arena_finish(test);
}

Test(targeting, a_whole_fight_is_reproducible) {
    expect_reproducible((TnEngineDesc){.game = SOURCE_DIR "/tests/golden/runs/skirmish.yaml",
                                       .config = "stock: []\nplugins: [scene, combat]"},
                        NULL);
}

Test(targeting, a_fight_survives_being_rolled_back_on_every_tick) {
    TnTest *test = TN_TEST_START(.game = SOURCE_DIR "/tests/golden/runs/skirmish.yaml",
                                 .config = "stock: []\nplugins: [scene, combat, replay]\n"
                                           "sync_test: true");
    cr_assert(tn_test_step(test, 300), "%s", test->log);
    cr_assert_gt(tn_ecs_info(test->ecs).rollbacks, 200);
    arena_finish(test);
}
