/* Formulas: what they come to, when they are worked out, and their mistakes. */
#include "arena.h"
#include "text_builder.h"

#include <math.h>

TestSuite(formulas, .init = scratch_enter, .fini = scratch_leave, .timeout = 120);

Test(formulas, each_operator_and_name_has_its_value) {
    static const struct {
        const char *text;
        double value;
    } cases[] = {{"1 + 2 * 3 - 8 / 4 / 2", 6},
                 {"10 - 3 - 2", 5},
                 {"-(2 + .5) * -2", 5},
                 {"0.1 + 0.2", 0.1 + 0.2},
                 {"min(3, 1, 2) + max(4, 6, 5) * 10", 61},
                 {"clamp(9, 0, 5) + clamp(-9, 1, 5)", 6},
                 {"floor(-1.5) + ceil(1.2) * 10 + abs(-100)", 118},
                 {"(1 < 2) + (2 <= 2) + (3 > 2) + (2 >= 3) + (2 == 2) + (2 != 2)", 4},
                 {"(2 and 3) + (0 or 7) * 2 + (0 and 1 / 0) + (5 or 1 / 0) * 4", 7},
                 {"not 1 > 2 and not 0", 1},
                 {"if(power > 9, 1, 1 / 0) + if(0, 1 / 0, 20)", 21},
                 {"table(2, 5, 6, 7) + table(0, 10, 20) + table(9, 100, 200)", 216},
                 {"chance(1) + chance(0) * 2", 1},
                 {"power + source.power + target.power", 40},
                 {"health + pool_max('health')", 130},
                 {"max-health", 77},
                 {"max - health", -27},
                 {"stat('max-health') + max(max, 1)", 80},
                 {"mana * 100 + pool('mana')", 509},
                 {"level + stacks", 12},
                 {"has('buff') + has('buff.fire') + has('cold') * 5", 2},
                 {"stacks('glow') + time_left('glow') + args.none", 5}};
    TextBuilder catalog = {0};
    builder_add(&catalog, "stats: {power: 20, max-health: 77, max: 3, mana: 5, level: 12}\n"
                          "pools: {health: {max: 100, start: 30}, mana: 9}\n"
                          "effects: {glow: {duration: 4, tags: [buff.fire]},\n"
                          "          chill: {duration: 1, tags: [cold]}}\n"
                          "abilities:\n  a:\n    params:\n");
    for (uint32_t i = 0; i < TN_COUNT(cases); i++) {
        builder_add(&catalog, "      p%u: \"%s\"\n", i, cases[i].text);
    }
    TnTest *test = arena_start(builder_text(&catalog));
    builder_free(&catalog);
    TnEntity hero = spawn_kind(test, "");
    apply_to(test, hero, "glow", NO_ONE);
    for (uint32_t i = 0; i < TN_COUNT(cases); i++) {
        char key[16];
        snprintf(key, sizeof key, "p%u", i);
        double value = tn_ability_value(ON(test), hero, "a", key);
        cr_expect(value == cases[i].value, "%s is %.17g", cases[i].text, value);
    }
    cr_assert_eq(tn_test_logged(test, "division"), 0);
    arena_finish(test);
}

Test(formulas, each_mistake_is_told_with_its_column) {
    static const char *const cases[][3] = {
        {"stats: {power: 1, s: 2 * powr}", "1:22", "did you mean \"power\"? (column 5 of"},
        {"stats: {a: b + 1, b: 2 * c, c: 1 + a}", "1:32", "a -> b -> c -> a (column 5 of"},
        {"stats: {a: a}", "1:12", "\"a\" depends on itself"},
        {"stats: {a: 1}\neffects: {e: {duration: 1, live: true, modifiers: [{stat: a, add: a}]}}",
         "2:67", "\"a\" depends on itself"},
        {"pools: {p: 1}\nstats: {a: 1 + p}", "2:12", "only on its owner's stats"},
        {"stats: {a: chance(1)}", "1:12", "cannot depend on chance"},
        {"abilities: {a: {cooldown: 1 +}}", "1:27", "expected a number, a name or `(` (column 4"},
        {"abilities: {a: {cooldown: (1}}", "1:27", "expected `)` (column 3"},
        {"abilities: {a: {cooldown: 2s}}", "1:27", "an operator or the end (column 2"},
        {"abilities: {a: {cooldown: 1 < 2 < 3}}", "1:27", "with `and` (column 7"},
        {"abilities: {a: {cooldown: flor(1)}}", "1:27", "did you mean \"floor\"?"},
        {"abilities: {a: {cooldown: min(1)}}", "1:27", "wrong number of values"},
        {"abilities: {a: {cooldown: me.power}}", "1:27", "source, target, args or params"},
        {"abilities: {a: {cooldown: has(x)}}", "1:27", "in quotes"},
        {"abilities: {a: {cooldown: has('x)}}", "1:27", "never closed"},
        {"abilities: {a: {cooldown: has('x')}}", "1:27", "unknown tag \"x\""},
        {"abilities: {a: {cooldown: params.x}}", "1:27", "unknown parameter \"x\""},
        {"abilities: {a: {params: {x: params.x}}}", "1:29", "cannot depend on another"},
        {"pools: {mana: 1}\neffects: {e: {damage: source.man}}", "2:23", "did you mean \"mana\"?"},
        {"stats: {a: 0 + 12345678901234567890}", "1:12", "at most 19 digits"},
        {"stats: {a: (((((((((((((((((((((((((((((((((1}", "1:12", "at most 32 deep"},
    };
    expect_mistakes(cases, TN_COUNT(cases));
}

Test(formulas, a_long_formula_is_refused_and_a_long_chain_of_stats_is_not) {
    TextBuilder text = {0};
    builder_add(&text, "stats: {a: 1");
    for (uint32_t i = 0; i < 500; i++) {
        builder_add(&text, "+1");
    }
    builder_add(&text, "}");
    expect_mistakes(&(const char *const[3]){builder_text(&text), "1:12", "at most 1000 bytes"}, 1);
    builder_free(&text);
    builder_add(&text, "stats:\n");
    for (uint32_t i = 0; i < 20000; i++) {
        builder_add(&text, "  s%u: s%u + 1\n", i, i + 1);
    }
    builder_add(&text, "  s20000: 0\n");
    TnTest *test = arena_start(builder_text(&text));
    builder_free(&text);
    EXPECT_NEAR(tn_stat_value(ON(test), spawn_kind(test, ""), "s0"), 20000);
    arena_finish(test);
}

Test(formulas, a_division_by_zero_gives_zero_and_one_warning) {
    TnTest *test = arena_start("stats: {zero: 0, big: 1e18, ratio: 5 + zero / zero,\n"
                               "  huge: big*big*big*big*big*big*big*big*big*big*big*big,\n"
                               "  gap: huge * huge - huge * huge}");
    TnEntity first = spawn_kind(test, "");
    EXPECT_NEAR(tn_stat_value(ON(test), spawn_kind(test, ""), "ratio"), 5);
    cr_assert(tn_stat_value(ON(test), first, "huge") == 1e200);
    EXPECT_NEAR(tn_stat_value(ON(test), first, "gap"), 0);
    cr_assert_eq(tn_test_logged(test, "catalog.yaml:1:36: a division by zero at column 10"), 1,
                 "%s", test->log);
    arena_finish(test);
}

static const char catalog[] =
    "stats: {power: 20, haste: 0.5, max_health: {base: 50 + 10 * strength}, strength: 10,\n"
    "        speed: \"if(has('slowed'), 1, 2)\", fury: 0}\n"
    "pools: {health: {max: max_health}, mana: {max: 5 * power, regen: 0 * power}}\n"
    "abilities:\n"
    "  bolt: {cooldown: 3 / (1 + haste), cost: {mana: mana / 2}, on_target: [scorch]}\n"
    "  shot: {cast_time: args.draw, on_target: [pierced], params: {edge: power / 4}}\n"
    "  ray: {channel: {duration: haste * 2, period: haste / 2, on_target: [scorch]}}\n"
    "effects:\n"
    "  scorch: {change: {health: -(10 + source.power / 2)}}\n"
    "  pierced: {change: {health: \"-(args.draw * 2 + params.edge + table(level, 0, 30))\"}}\n"
    "  might: {duration: 9, modifiers: [{stat: strength, add: 5}, {stat: power, percent: 100},\n"
    "                                   {stat: haste, add: 0.5}]}\n"
    "  mud: {duration: 1, tags: [slowed]}\n"
    "  burn: &burn {duration: source.power / 10, period: source.haste * 2,\n"
    "               change: {health: -source.power}, params: {glow: stacks + power}}\n"
    "  blaze: {<<: *burn, live: true}\n"
    "  rage: {duration: 9, live: true, modifiers: [{stat: fury, add: max_health - health}]}\n"
    "  lucky: {change: {health: -chance(0.25) / 100}}\n"
    "kinds: {mage: {abilities: [bolt, shot, ray]}, ogre: {stats: {max_health: 400}}}\n";

Test(formulas, derived_stats_follow_what_they_read) {
    TnTest *test = arena_start(catalog);
    TnEntity mage = spawn_kind(test, "mage");
    TnEntity ogre = spawn_kind(test, "ogre");
    EXPECT_NEAR(health_of(test, mage), 150);
    tn_effect_apply(ON(test), ogre, "might", NO_ONE);
    tn_effect_apply(ON(test), mage, "mud", NO_ONE);
    apply_to(test, mage, "might", NO_ONE);
    EXPECT_NEAR(tn_pool_level(ON(test), mage, "health").max, 200);
    EXPECT_NEAR(tn_pool_level(ON(test), mage, "mana").max, 200);
    EXPECT_NEAR(tn_pool_level(ON(test), ogre, "health").max, 400);
    EXPECT_NEAR(tn_stat_value(ON(test), mage, "speed"), 1);
    tn_stat_set_base(ON(test), mage, "strength", 0);
    tn_test_step(test, 60);
    EXPECT_NEAR(health_of(test, mage), 100);
    EXPECT_NEAR(tn_stat_value(ON(test), mage, "speed"), 2);
    arena_finish(test);
}

Test(formulas, an_abilitys_are_worked_out_when_they_are_used) {
    TnTest *test = arena_start(catalog);
    TnEntity mage = spawn_kind(test, "mage");
    TnEntity ogre = spawn_kind(test, "ogre");
    EXPECT_NEAR(tn_ability_cost(ON(test), mage, "bolt", "mana"), 50);
    cast_at(test, mage, "bolt", ogre);
    EXPECT_NEAR(health_of(test, ogre), 380);
    EXPECT_NEAR(tn_pool_level(ON(test), mage, "mana").value, 50);
    EXPECT_NEAR(tn_ability_info(ON(test), mage, "bolt").cooldown_left, 2);
    cast_at(test, mage, "ray", ogre);
    apply_to(test, mage, "might", NO_ONE);
    EXPECT_NEAR(tn_ability_info(ON(test), mage, "bolt").cooldown, 1.5);
    EXPECT_NEAR(tn_cast_info(ON(test), mage).duration, 1);
    tn_test_step(test, 60);
    EXPECT_NEAR(health_of(test, ogre), 380 - 2 * 30); /* pulses at 0.25 s and 0.75 s */
    arena_finish(test);
}

Test(formulas, arguments_levels_and_params_reach_the_effects) {
    TnTest *test = arena_start(catalog);
    TnEntity mage = spawn_kind(test, "mage");
    TnEntity ogre = spawn_kind(test, "ogre");
    tn_ability_set_level(ON(test), mage, "shot", 2);
    tn_ability_cast_with(ON(test), mage, "shot", &(TnAim){.target = ogre},
                         &(TnArgument){"draw", 0.5}, 1);
    tn_test_step(test, 30);
    EXPECT_NEAR(health_of(test, ogre), 400);
    tn_test_step(test, 1);
    EXPECT_NEAR(health_of(test, ogre), 400 - 1 - 5 - 30);
    EXPECT_NEAR(tn_ability_info(ON(test), mage, "shot").level, 2);
    const TnArgument arguments[5] = {{"level", 2}, {"draw", 10}};
    tn_effect_apply_with(ON(test), mage, "pierced", NO_ONE, arguments, 2);
    apply_to(test, mage, "pierced", NO_ONE);
    EXPECT_NEAR(health_of(test, mage), 100);
    cr_assert_eq(test->errors, 0, "%s", test->log);
    tn_effect_apply_with(ON(test), mage, "pierced", NO_ONE, arguments, 5);
    cr_assert_eq(tn_test_logged(test, "takes at most 4"), 1);
    tn_test_stop(test);
}

Test(formulas, an_effects_are_kept_from_its_landing_unless_it_is_live) {
    TnTest *test = arena_start(catalog);
    TnEntity mage = spawn_kind(test, "mage");
    TnEntity burnt = spawn_kind(test, "ogre");
    TnEntity blazing = spawn_kind(test, "ogre");
    tn_effect_apply(ON(test), burnt, "burn", mage);
    tn_effect_apply(ON(test), burnt, "rage", NO_ONE);
    apply_to(test, blazing, "blaze", mage);
    EXPECT_NEAR(tn_effect_info(ON(test), burnt, "burn").duration, 2);
    EXPECT_NEAR(tn_effect_value(ON(test), burnt, "burn", "glow"), 21);
    tn_stat_set_base(ON(test), mage, "power", 50);
    tn_test_step(test, 61);
    EXPECT_NEAR(health_of(test, burnt), 380);
    EXPECT_NEAR(health_of(test, blazing), 350);
    EXPECT_NEAR(tn_stat_value(ON(test), burnt, "fury"), 20);
    tn_despawn(test->world, mage);
    tn_test_step(test, 120);
    EXPECT_NEAR(health_of(test, burnt), 360);
    EXPECT_NEAR(health_of(test, blazing), 300);
    arena_finish(test);
}

static double lucky_hits(const char *config) {
    TnTest *test = arena_try(catalog, config);
    TnEntity ogre = spawn_kind(test, "ogre");
    for (uint32_t i = 0; i < 4000; i++) {
        tn_effect_apply(ON(test), ogre, "lucky", NO_ONE);
        tn_test_step(test, i % 100 == 99);
    }
    double hits = round((400 - health_of(test, ogre)) * 100);
    arena_finish(test);
    return hits;
}

Test(formulas, chance_follows_its_odds_and_the_seed) {
    double hits = lucky_hits("seed: 1");
    cr_assert(hits > 900 && hits < 1100, "%g of 4000", hits);
    cr_assert(hits == lucky_hits("seed: 1") && hits != lucky_hits("seed: 2"));
}

static void describe(void *text, const TnStatPart *part) {
    builder_add(text, "%u %s %g %g %g;", part->what, part->name, part->add, part->percent,
                part->multiply);
}

Test(formulas, a_stat_is_explained) {
    TnTest *test = arena_start(catalog);
    TnEntity mage = spawn_kind(test, "mage");
    tn_stat_set_base(ON(test), mage, "power", 7);
    apply_to(test, mage, "might", NO_ONE);
    TextBuilder text = {0};
    tn_stat_explain(ON(test), mage, "max_health", describe, &text);
    tn_stat_explain(ON(test), mage, "power", describe, &text);
    tn_stat_explain(ON(test), spawn_kind(test, "ogre"), "max_health", describe, &text);
    tn_stat_explain(ON(test), mage, "none", describe, &text);
    cr_assert_str_eq(builder_text(&text),
                     "0 50 + 10 * strength 200 0 1;2  7 0 1;3 might 0 100 1;1 ogre 400 0 1;");
    builder_free(&text);
    arena_finish(test);
}

Test(formulas, running_effects_follow_an_edit_to_and_from_formulas) {
    static const char plain[] =
        "stats: {top: 10, power: 3}\npools: {health: top}\nabilities: {zap: {}}\n"
        "effects: {ring: {duration: forever, modifiers: [{stat: top, add: 20}]}}";
    TnTest *test = arena_start(plain);
    TnEntity hero = spawn_kind(test, "");
    apply_to(test, hero, "ring", hero);
    tn_pool_change(ON(test), hero, "health", 99);
    tn_test_step(test, 1);
    edit_catalog(test, "stats: {top: 10, power: 3}\npools: {health: top}\nabilities: {zap: {}}\n"
                       "effects: {ring: {duration: forever, grants: [zap],\n"
                       "                 modifiers: [{stat: top, add: 10 * power}]}}");
    tn_test_step(test, 1);
    EXPECT_NEAR(tn_stat_value(ON(test), hero, "top"), 40);
    EXPECT_NEAR(health_of(test, hero), 30);
    cr_assert(tn_ability_info(ON(test), hero, "zap").granted);
    edit_catalog(test, plain);
    tn_test_step(test, 1);
    EXPECT_NEAR(tn_stat_value(ON(test), hero, "top"), 30);
    cr_assert(!tn_ability_info(ON(test), hero, "zap").granted);
    arena_finish(test);
}
