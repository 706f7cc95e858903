/* The steps of a blow: critical hits, the game's say, defences, shields, life steal and triggers.
 */
#include "../gameplay/abilities/arena.h"

#include <tenon/combat.h>
#include <tenon/plugin.h>

TestSuite(damage, .init = scratch_enter, .fini = scratch_leave, .timeout = 120);

static const char catalog[] =
    "stats: {power: 10, armor: 0, warding: 0, crit: 0, leech: 0}\n"
    "pools: {health: 100}\n"
    "damage: {critical_chance: source.crit, critical_multiplier: 3, life_steal: source.leech}\n"
    "damage_types:\n"
    "  fire: {armor: 0, resistance: warding / 100}\n"
    "  poison: {critical_chance: 0}\n"
    "effects:\n"
    "  cut: {damage: 2 * source.power}\n"
    "  scorch: {damage: 20, damage_type: fire}\n"
    "  venom: {duration: 3, period: 1, max_stacks: 2, damage: 4, damage_type: poison}\n"
    "  old: {params: {damage: source.power + 1}}\n"
    "  older: {params: {damage: 6}}\n"
    "  mend: {healing: source.power}\n"
    "  bleed: {change: {health: -5}}\n"
    "  shield: {duration: 9, absorb: 3 * source.power, triggers: [{on: broken, on_target: "
    "[bleed]}]}\n"
    "  fireward: {duration: 9, absorb: 50, absorbs: [fire]}\n"
    "  thorns: {duration: forever, triggers: [{on: hurt, on_target: [prick]}]}\n"
    "  prick: {damage: args.damage / 2}\n"
    "  blade: {duration: forever, triggers: [{on: hit, on_target: [older]},\n"
    "          {on: critical, on_self: [glee]}, {on: kill, on_self: [glee]},\n"
    "          {on: hit, damage_type: fire, if: target.health < 50, on_self: [glee]}]}\n"
    "  glee: {duration: 9, max_stacks: 9}\n"
    "  curse: {duration: forever, triggers: [{on: death, on_target: [bleed]}]}\n"
    "kinds: {knight: {stats: {armor: 100, warding: 25}}, rogue: {stats: {crit: 1}},\n"
    "        vampire: {stats: {leech: 0.5}}, salamander: {stats: {warding: 150}}}\n";

static TnTest *start(void) {
    TnTest *test = arena_try(catalog, "plugins: [combat]");
    cr_assert(test->engine, "%s", test->error.message);
    return test;
}

static TnEntity fighter(const TnTest *test, const char *kind) {
    TnEntity entity = spawn_kind(test, kind);
    TN_ADD(test->world, entity, TnCombatant);
    return entity;
}

static TnBlowReport only_report(const TnTest *test) {
    uint32_t count = 0;
    const TnBlowReport *reports = TN_MESSAGES(test->world, TnBlowReport, &count);
    cr_assert_eq(count, 1);
    return reports[0];
}

Test(damage, each_type_meets_its_own_defences) {
    static const struct {
        const char *source, *target, *effect;
        double taken;
    } cases[] = {{"", "", "cut", 20},
                 {"", "knight", "cut", 10},
                 {"", "knight", "scorch", 15},
                 {"", "salamander", "scorch", 0},
                 {"rogue", "knight", "cut", 30},
                 {"", "knight", "old", 5.5},
                 {"rogue", "", "older", 18}};
    TnTest *test = start();
    for (uint32_t i = 0; i < TN_COUNT(cases); i++) {
        TnEntity target = fighter(test, cases[i].target);
        apply_to(test, target, cases[i].effect, fighter(test, cases[i].source));
        EXPECT_NEAR(health_of(test, target), 100 - cases[i].taken);
        TnBlowReport report = only_report(test);
        cr_assert(report.effect.id == tn_hash(cases[i].effect) && report.taken == cases[i].taken);
        cr_assert_eq(report.critical, *cases[i].source != 0);
    }
    arena_finish(test);
}

Test(damage, a_shield_takes_poison_and_messages_but_not_a_change) {
    TnTest *test = start();
    TnEntity rogue = fighter(test, "rogue");
    TnEntity target = fighter(test, "");
    tn_effect_apply(ON(test), target, "fireward", target);
    tn_effect_apply(ON(test), target, "shield", target);
    tn_effect_apply(ON(test), target, "bleed", rogue);
    tn_effect_apply(ON(test), target, "venom", rogue);
    tn_effect_apply(ON(test), target, "venom", rogue);
    TN_POST(test->world, TnDamage, target, .amount = 10);
    TN_POST(test->world, TnBlow, target, .amount = 7, .type = tn_name(test->host, "fire"));
    tn_test_step(test, 121);
    EXPECT_NEAR(health_of(test, target), 95);
    EXPECT_NEAR(tn_effect_info(ON(test), target, "shield").absorb, 30 - 10 - 16);
    EXPECT_NEAR(tn_effect_info(ON(test), target, "fireward").absorb, 43);
    tn_test_step(test, 60);
    TnBlowReport report = only_report(test);
    cr_assert(report.amount == 8 && report.absorbed == 4 && report.taken == 4);
    cr_assert(!stacks_on(test, target, "shield") && health_of(test, rogue) == 95);
    arena_finish(test);
}

Test(damage, life_steal_heals_by_what_was_taken) {
    TnTest *test = start();
    TnEntity vampire = fighter(test, "vampire");
    TnEntity victim = fighter(test, "");
    tn_pool_change(ON(test), vampire, "health", -60);
    tn_pool_change(ON(test), victim, "health", -92);
    apply_to(test, victim, "cut", vampire);
    EXPECT_NEAR(health_of(test, vampire), 44);
    apply_to(test, vampire, "mend", vampire);
    EXPECT_NEAR(health_of(test, vampire), 54);
    TN_POST(test->world, TnDamage, vampire, .amount = 54);
    apply_to(test, fighter(test, ""), "cut", vampire);
    cr_assert(tn_has(test->world, vampire, TN_ID(TnDead)), "it cannot save the dying");
    arena_finish(test);
}

Test(damage, triggers_answer_hits_hurts_kills_and_deaths) {
    TnTest *test = start();
    TnEntity hero = fighter(test, "");
    TnEntity foe = fighter(test, "");
    tn_effect_apply(ON(test), hero, "thorns", NO_ONE);
    tn_effect_apply(ON(test), foe, "thorns", NO_ONE);
    apply_to(test, foe, "cut", hero);
    tn_test_step(test, 20);
    cr_assert(health_of(test, hero) == 90 && health_of(test, foe) == 80, "thorns do not echo");

    TnEntity rogue = fighter(test, "rogue");
    TnEntity cursed = fighter(test, "");
    tn_effect_apply(ON(test), rogue, "blade", NO_ONE);
    tn_effect_apply(ON(test), cursed, "curse", NO_ONE);
    apply_to(test, cursed, "scorch", rogue);
    cr_assert_eq(stacks_on(test, rogue, "glee"), 2, "a critical hit, with fire on the weak");
    tn_test_step(test, 20);
    EXPECT_NEAR(health_of(test, cursed), 100 - 60 - 18);
    tn_effect_remove(ON(test), rogue, "glee");
    tn_pool_change(ON(test), cursed, "health", -20);
    apply_to(test, cursed, "bleed", rogue);
    cr_assert(stacks_on(test, rogue, "glee") == 1 && health_of(test, rogue) == 95);
    arena_finish(test);
}

struct TnInstance {
    const TnCombat *combat;
};

static void parry(TnInstance *self, const TnBatch *batch) {
    (void)batch;
    uint32_t count = 0;
    TnBlow *blows = tn_combat_blows(self->combat, &count);
    for (uint32_t i = 0; i < count; i++) {
        blows[i].amount = blows[i].critical ? 0 : blows[i].amount + 2;
    }
}

static TnResult set_up_parry(TnInstance *self, const TnHost *host, TnError *error) {
    (void)error;
    self->combat = tn_host_lookup(host, TN_COMBAT);
    return TN_ECS_SYSTEM(tn_host_lookup(host, TN_ECS), "test.parry", .run = parry, TN_EDITS_BLOWS);
}

Test(damage, a_games_system_changes_and_cancels_blows) {
    const TnPluginDesc plugin = {
        .size = sizeof plugin,
        .name = "test",
        .instance_size = sizeof(TnInstance),
        .setup = set_up_parry,
        TN_NEEDS(TN_BARE_NEED(TN_ECS), TN_NEED(TN_COMBAT, TnCombatTable, blows))};
    scratch_write("game.yaml", ARENA_CONFIG);
    scratch_write("catalog.yaml", catalog);
    TnTest *test =
        TN_TEST_START(.game = ".", .config = "plugins: [combat]", TN_TEST_PLUGINS(&plugin));
    TnEntity knight = fighter(test, "knight");
    apply_to(test, knight, "cut", fighter(test, "rogue"));
    cr_assert(health_of(test, knight) == 100 && !sent(test, TN_ID(TnDamaged)));
    TN_POST(test->world, TnDamage, knight, .amount = 10);
    apply_to(test, knight, "cut", fighter(test, ""));
    EXPECT_NEAR(health_of(test, knight), 100 - 6 - 11);
    arena_finish(test);
}
