/* Talents, equipment, triggers, toggles and combos. */
#include "arena.h"

TestSuite(powers, .init = scratch_enter, .fini = scratch_leave, .timeout = 120);

static const char catalog[] =
    "stats: {power: 10}\n"
    "pools: {health: 100, mana: 100}\n"
    "abilities:\n"
    "  bolt: {cooldown: 4, cost: {mana: 20}, tags: [spell.fire], params: {heat: 10},\n"
    "         on_target: [scorch]}\n"
    "  kick: {cooldown: 4}\n"
    "  smash: {cast_time: 1}\n"
    "  stance: {cooldown: 9, cost: {mana: 10}, toggle: [focus]}\n"
    "  jab: {cooldown: 0.1}\n"
    "  cross: {combo: {after: jab, within: 0.5}}\n"
    "  hook: {combo: {after: cross, within: 0.5}}\n"
    "effects:\n"
    "  scorch: {change: {health: -params.heat}}\n"
    "  talent:\n"
    "    duration: forever\n"
    "    max_stacks: 2\n"
    "    adjust: [{tag: spell, of: cooldown, percent: -25}, {of: cost.mana, add: -15},\n"
    "             {ability: bolt, of: params.heat, add: power / 2}]\n"
    "  quiver: {duration: forever, adjust: [{ability: kick, of: charges, add: 1},\n"
    "                                       {ability: kick, of: level, add: 2}]}\n"
    "  hammer: {duration: forever, grants: [smash, kick]}\n"
    "  mallet: {duration: 2, grants: [smash]}\n"
    "  focus: {duration: forever, period: 1, change: {mana: -40}, while: mana >= 40}\n"
    "  blast: {change: {health: -source.power}}\n"
    "  bomb: {duration: 1, triggers: [{on: expire, on_self: [blast]}]}\n"
    "  chill: {duration: 9, max_stacks: 3,\n"
    "          triggers: [{on: max_stacks, consume: true, on_self: [blast]}]}\n"
    "  echo: {duration: forever,\n"
    "         triggers: [{on: cast, ability: jab, cooldown: 1, on_target: [blast]}]}\n"
    "  loop: {duration: 9, change: {health: -1},\n"
    "         triggers: [{on: max_stacks, consume: true, on_self: [loop]}]}\n"
    "kinds: {mage: {abilities: [bolt, kick, stance, jab, cross, hook]}, giant: {stats: {power: "
    "30}}}\n";

Test(powers, each_mistake_is_told_with_its_place) {
    static const char *const cases[][3] = {
        {"effects: {e: {grants: [a]}}\nabilities: {a: {}}", "1:23", "`grants` but no `duration`"},
        {"effects: {e: {duration: 1, adjust: [{of: cooldwn, add: 1}]}}", "1:42", "cooldown"},
        {"effects: {e: {duration: 1, adjust: [{of: cost.x, add: 1}]}}", "1:42", "unknown pool"},
        {"effects: {e: {duration: 1, adjust: [{of: params.x, add: 1}]}}", "1:42", "no `params.x`"},
        {"effects: {e: {duration: 1, adjust: [{tag: t, of: level, add: 1}]}}", "1:43",
         "no ability"},
        {"effects: {e: {duration: 1, adjust: [{of: level}]}}", "1:37", "one of `add`"},
        {"effects: {e: {duration: 1, triggers: [{on: hti, consume: true}]}}", "1:44", "hit"},
        {"effects: {e: {duration: 1, triggers: [{on: hit}]}}", "1:39", "one of `on_self`"},
        {"effects: {e: {damage: 1, damage_type: ice}}", "1:39", "unknown damage type"},
        {"effects: {e: {damage: -1}}", "1:23", "cannot be negative"},
        {"effects: {e: {}}\nabilities: {a: {toggle: [e]}}", "2:26", "needs a duration"},
        {"abilities: {a: {combo: {after: a, within: 1}}}", "1:24", "follows no other"},
        {"damage: {crit: 1}", "1:10", "critical_chance"},
    };
    expect_mistakes(cases, TN_COUNT(cases));
}

Test(powers, a_talent_changes_other_abilities) {
    TnTest *test = arena_start(catalog);
    TnEntity mage = spawn_kind(test, "mage");
    TnEntity dummy = spawn_kind(test, "");
    apply_to(test, mage, "talent", mage);
    cast_at(test, mage, "bolt", dummy);
    TnAbilityInfo bolt = tn_ability_info(ON(test), mage, "bolt");
    cr_assert(bolt.cooldown == 3 && bolt.cooldown_left == 3 && bolt.recharge_left == 3);
    EXPECT_NEAR(tn_ability_info(ON(test), mage, "kick").cooldown, 4);
    EXPECT_NEAR(tn_pool_level(ON(test), mage, "mana").value, 95);
    EXPECT_NEAR(health_of(test, dummy), 85);
    apply_to(test, mage, "talent", mage);
    EXPECT_NEAR(tn_ability_info(ON(test), mage, "bolt").cooldown, 2);
    EXPECT_NEAR(tn_ability_cost(ON(test), mage, "bolt", "mana"), 0);
    tn_effect_remove(ON(test), mage, "talent");
    tn_test_step(test, 1);
    EXPECT_NEAR(tn_ability_value(ON(test), mage, "bolt", "heat"), 10);
    arena_finish(test);
}

Test(powers, an_added_charge_recharges_and_goes_with_its_effect) {
    TnTest *test = arena_start(catalog);
    TnEntity mage = spawn_kind(test, "mage");
    apply_to(test, mage, "quiver", mage);
    TnAbilityInfo kick = tn_ability_info(ON(test), mage, "kick");
    cr_assert(kick.charges == 1 && kick.max_charges == 2 && kick.level == 3);
    tn_test_step(test, 240);
    cr_assert_eq(tn_ability_info(ON(test), mage, "kick").charges, 2);
    tn_effect_remove(ON(test), mage, "quiver");
    tn_test_step(test, 1);
    cr_assert_eq(tn_ability_info(ON(test), mage, "kick").charges, 1);
    arena_finish(test);
}

Test(powers, equipment_grants_abilities_while_it_lasts) {
    TnTest *test = arena_start(catalog);
    TnEntity mage = spawn_kind(test, "mage");
    tn_effect_apply(ON(test), mage, "mallet", NO_ONE);
    apply_to(test, mage, "hammer", NO_ONE);
    tn_test_step(test, 130);
    cast_at(test, mage, "smash", NO_ONE);
    cr_assert_eq(sent(test, TN_ID(TnCastStarted)), 1, "the hammer still grants it");
    tn_effect_remove(ON(test), mage, "hammer");
    tn_test_step(test, 1);
    cr_assert_str_eq(reason_of(test, TN_ID(TnCastInterrupted)), "not_granted");
    cr_assert(!tn_ability_info(ON(test), mage, "smash").granted);
    cr_assert(tn_ability_info(ON(test), mage, "kick").granted, "it had that before");

    apply_to(test, mage, "mallet", NO_ONE);
    tn_ability_grant(ON(test), mage, "smash");
    tn_test_step(test, 130);
    cr_assert(tn_ability_info(ON(test), mage, "smash").granted, "a grant makes it its own");
    arena_finish(test);
}

Test(powers, triggers_fire_at_expiry_at_most_stacks_and_at_a_cast) {
    TnTest *test = arena_start(catalog);
    TnEntity giant = spawn_kind(test, "giant");
    TnEntity mage = spawn_kind(test, "mage");
    apply_to(test, mage, "bomb", giant);
    tn_test_step(test, 59);
    EXPECT_NEAR(health_of(test, mage), 100);
    tn_test_step(test, 1);
    EXPECT_NEAR(health_of(test, mage), 70);
    for (uint32_t i = 0; i < 4; i++) {
        apply_to(test, mage, "chill", giant);
    }
    EXPECT_NEAR(health_of(test, mage), 40);
    cr_assert_eq(stacks_on(test, mage, "chill"), 1);

    apply_to(test, mage, "echo", NO_ONE);
    cast_at(test, mage, "kick", giant);
    for (uint32_t i = 0; i < 3; i++) { /* the second falls in the trigger's cooldown */
        cast_at(test, mage, "jab", giant);
        tn_test_step(test, 40);
    }
    EXPECT_NEAR(health_of(test, giant), 80);
    arena_finish(test);
}

Test(powers, a_chain_of_triggers_is_cut_with_one_warning) {
    TnTest *test = arena_start(catalog);
    for (uint32_t i = 0; i < 2; i++) {
        TnEntity mage = spawn_kind(test, "mage");
        apply_to(test, mage, "loop", NO_ONE);
        tn_test_step(test, 5);
        EXPECT_NEAR(health_of(test, mage), 100 - 9);
    }
    cr_assert_eq(tn_test_logged(test, "\"loop\" did not fire: at most 8"), 1);
    arena_finish(test);
}

Test(powers, triggers_that_multiply_are_cut_too) {
    TnTest *test = arena_start("effects: {e: {duration: 9, tags: [t], removes: [t], triggers:\n"
                               "  [{on: max_stacks, on_self: [e, e, e, e, e, e, e, e, e, e]}]}}");
    apply_to(test, spawn_kind(test, ""), "e", NO_ONE);
    cr_assert_eq(sent(test, TN_ID(TnEffectApplied)), 1 + 10 * 100000);
    cr_assert_eq(tn_test_logged(test, "at most 100000 fire"), 1);
    arena_finish(test);
}

Test(powers, a_toggle_goes_off_for_nothing_or_when_its_upkeep_fails) {
    TnTest *test = arena_start(catalog);
    TnEntity mage = spawn_kind(test, "mage");
    cast_at(test, mage, "stance", NO_ONE);
    cr_assert(tn_ability_info(ON(test), mage, "stance").toggled);
    cast_at(test, mage, "stance", NO_ONE);
    cr_assert_str_eq(reason_of(test, TN_ID(TnCastInterrupted)), "tenon.toggled_off");
    cr_assert(!tn_ability_info(ON(test), mage, "stance").toggled);
    EXPECT_NEAR(tn_pool_level(ON(test), mage, "mana").value, 90);
    cast_at(test, mage, "stance", NO_ONE);
    cr_assert_str_eq(reason_of(test, TN_ID(TnCastRejected)), "cooldown");

    tn_ability_reset(ON(test), mage, NULL);
    cast_at(test, mage, "stance", NO_ONE);
    tn_test_step(test, 120);
    cr_assert(tn_ability_info(ON(test), mage, "stance").toggled);
    tn_test_step(test, 1);
    cr_assert(!tn_ability_info(ON(test), mage, "stance").toggled);
    arena_finish(test);
}

static const char *accepted_for(TnTest *test, TnEntity caster, const char *ability) {
    cast_at(test, caster, ability, NO_ONE);
    uint32_t count = 0;
    const TnCastFact *cast = TN_MESSAGES(test->world, TnCastAccepted, &count);
    const char *name =
        count ? tn_name_text(test->host, cast->ability) : reason_of(test, TN_ID(TnCastRejected));
    tn_test_step(test, 10);
    return name;
}

Test(powers, one_request_walks_through_a_combo) {
    TnTest *test = arena_start(catalog);
    TnEntity mage = spawn_kind(test, "mage");
    static const char *const steps[][2] = {
        {"cross", "tenon.combo"}, {"jab", "jab"}, {"jab", "cross"},
        {"jab", "hook"},          {"jab", "jab"}, {"kick", "kick"},
        {"cross", "tenon.combo"}, {"jab", "jab"}, {"cross", "cross"}};
    for (uint32_t i = 0; i < TN_COUNT(steps); i++) {
        cr_assert_str_eq(accepted_for(test, mage, steps[i][0]), steps[i][1], "step %u", i);
    }
    tn_test_step(test, 20);
    cr_assert_str_eq(accepted_for(test, mage, "jab"), "jab", "it came too late for the hook");
    arena_finish(test);
}
