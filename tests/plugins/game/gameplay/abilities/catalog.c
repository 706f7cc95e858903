/* Bad catalogs, and catalogs that change under a running game or a save. */
#include "arena.h"

TestSuite(catalog, .init = scratch_enter, .fini = scratch_leave, .timeout = 120);

Test(catalog, each_mistake_is_told_with_its_place) {
    static const char *const cases[][3] = {
        {"effects: {burn: {}}\nabilities: {a: {on_self: [brun]}}", "2:27",
         "did you mean \"burn\"?"},
        {"stats: {speed: 1}\npools: {p: {max: sped}}", "2:18", "unknown stat \"sped\"; did you"},
        {"pools: {mana: 1}\nabilities: {a: {cost: {man: 1}}}", "2:24", "unknown pool \"man\"; did"},
        {"abilities: {a: {coldown: 1}}", "1:17", "did you mean \"cooldown\"?"},
        {"abilites: {}", "1:1", "did you mean \"abilities\"?"},
        {"abilities: {a: {cooldown: -1}}", "1:27", "cannot be negative"},
        {"abilities: {a: {charges: 0}}", "1:26", "charges must be at least 1"},
        {"abilities: {a: {charges: 1.5}}", "1:26", "whole"},
        {"abilities:\n  a: {}\n  a: {}", "3:3", "\"a\""},
        {"abilities: {a: {channel: {period: 1}}}", "1:26", "needs a `duration`"},
        {"abilities: {a: {requires: stun}}", "1:27", "list"},
        {"effects: {e: {period: 1}}", "1:23", "has `period` but no `duration`"},
        {"effects: {e: {tags: [t]}}", "1:21", "has `tags` but no `duration`"},
        {"effects: {e: {duration: forevr}}", "1:25", "\"forever\""},
        {"effects: {e: {refresh: rest}}", "1:24", "reset"},
        {"effects: {e: {removes: [a..b]}}", "1:25", "empty part"},
        {"stats: {s: 1}\neffects: {e: {modifiers: [{stat: s}]}}", "2:27", "one of `add`"},
        {"stats: {s: {min: 1}}", "1:9", "needs a `base`"},
        {"stats: {s: {base: 1, min: 2, max: 1}}", "1:27", "min is above max"},
        {"stats: {s: .nan}", "1:12", ""},
        {"pools: {p: {regen: 1}}", "1:9", "needs a `max`"},
        {"kinds: {k: {abilities: [a]}}", "1:25", "unknown ability \"a\""},
        {"global_cooldown: {scope: all}", "1:26", "world"},
        {"[1]", "1:1", "map"},
    };
    expect_mistakes(cases, TN_COUNT(cases));
}

Test(catalog, parts_from_c_join_the_file) {
    TnTest *test = arena_start("pools: {mana: 9}\nabilities: {bolt: {}}");
    const TnAbilities *abilities = tn_test_lookup(test, TN_ABILITIES);
    TnError error;
    cr_assert_neq(tn_abilities_define(abilities, "mod", "abilities: {bolt: {}}", &error), TN_OK);
    cr_assert(strstr(error.message, "mod:1:13: the ability \"bolt\" is defined twice") &&
                  strstr(error.message, "catalog.yaml:2:"),
              "%s", error.message);
    cr_assert_eq(tn_abilities_define(abilities, "mod", "abilities: {zap: {cost: {mana: 2}}}", NULL),
                 TN_OK);
    TnEntity hero = spawn_kind(test, "");
    tn_ability_grant(ON(test), hero, "zap");
    cast_at(test, hero, "zap", NO_ONE);
    EXPECT_NEAR(tn_pool_level(ON(test), hero, "mana").value, 7);
    uint32_t count = 0;
    TnList listed = TN_GET_RESOURCE(test->world, TnCatalog)->abilities;
    const TnName *names = TN_LIST_ITEMS(test->world, listed, TnName, &count);
    cr_assert(count == 2 && names[1].id == tn_hash("zap"));
    tn_test_stop(test);
}

static const char before[] =
    "stats: {speed: 10, max_mana: 50}\n"
    "pools: {health: {max: 100}, mana: {max: max_mana}, rage: 5}\n"
    "abilities: {nova: {cooldown: 10, cost: {mana: 20}}, gone: {cast_time: 5}, dash: {}}\n"
    "effects:\n"
    "  burn: {duration: 6, period: 1, change: {health: -1}, max_stacks: 3}\n"
    "  slow: {duration: 6, modifiers: [{stat: speed, add: -1}]}\n"
    "  old: {duration: forever}\n"
    "kinds: {hero: {abilities: [nova, gone, dash], effects: [burn, burn, burn, slow, old]}}\n";

/* Every section is in another order, and has lost, gained or changed something. */
static const char after[] =
    "stats: {luck: 7, max_mana: 25, speed: 20}\n"
    "pools: {focus: {max: 9, start: 4}, mana: {max: max_mana}, health: {max: 100}}\n"
    "abilities: {dash: {charges: 2, recharge: 1}, nova: {cooldown: 3}}\n"
    "effects:\n"
    "  slow: {duration: 1, modifiers: [{stat: speed, multiply: 0.5}]}\n"
    "  burn: {duration: 6, period: 1, change: {health: -10}, max_stacks: 2}\n"
    "kinds: {hero: {stats: {luck: 8}}}\n";

static TnEntity play_two_seconds(TnTest *test) {
    TnEntity hero = spawn_kind(test, "hero");
    tn_ability_cast(ON(test), hero, "nova", NULL);
    cast_at(test, hero, "gone", NO_ONE);
    tn_test_step(test, 120);
    return hero;
}

static void expect_carried_over(TnTest *test, TnEntity hero) {
    tn_test_step(test, 1);
    cr_assert_str_eq(reason_of(test, TN_ID(TnCastInterrupted)), "not_granted");
    cr_assert_eq(sent(test, TN_ID(TnEffectRemoved)), 1);
    tn_test_step(test, 59);
    EXPECT_NEAR(tn_ability_info(ON(test), hero, "nova").cooldown_left, 7);
    EXPECT_NEAR(tn_effect_info(ON(test), hero, "slow").left, 3);
    EXPECT_NEAR(tn_stat_value(ON(test), hero, "speed"), 10);
    EXPECT_NEAR(tn_stat_value(ON(test), hero, "luck"), 8);
    EXPECT_NEAR(tn_pool_level(ON(test), hero, "health").value, 100 - 6 - 20);
    EXPECT_NEAR(tn_pool_level(ON(test), hero, "mana").value, 25);
    EXPECT_NEAR(tn_pool_level(ON(test), hero, "focus").value, 4);
    cr_assert_eq(tn_ability_info(ON(test), hero, "dash").charges, 2);
    cr_assert_str_eq(tn_ability_at(ON(test), hero, 1), "dash");
}

Test(catalog, running_cooldowns_and_effects_survive_an_edit) {
    TnTest *test = arena_start(before);
    TnEntity hero = play_two_seconds(test);
    edit_catalog(test, after);
    expect_carried_over(test, hero);
    edit_catalog(test, before);
    tn_test_step(test, 1);
    cr_assert_str_eq(tn_ability_at(ON(test), hero, 1), "gone");
    cr_assert_eq(test->errors, 0, "%s", test->log);
    tn_test_stop(test);
}

Test(catalog, a_bad_edit_changes_nothing) {
    uint64_t hashes[2];
    for (int edited = 0; edited < 2; edited++) {
        TnTest *test = arena_start(before);
        play_two_seconds(test);
        if (edited) {
            edit_catalog(test, "stats: {speed: 99}\nabilities: {nova: {cost: {mana: 1}}}");
            cr_assert_eq(tn_test_logged(test, "catalog.yaml:2:27: unknown pool"), 1, "%s",
                         test->log);
        }
        cr_assert(tn_test_step(test, 100));
        hashes[edited] = tn_test_hash(test);
        tn_test_stop(test);
    }
    cr_assert_eq(hashes[0], hashes[1]);
}

Test(catalog, a_save_opens_under_the_current_catalog) {
    static char bytes[1 << 16];
    TnTest *test = arena_start(before);
    TnEntity hero = play_two_seconds(test);
    uint64_t length = tn_snapshot_write(tn_test_lookup(test, TN_SNAPSHOT), bytes, sizeof bytes);
    tn_test_stop(test);
    test = arena_start(after);
    cr_assert_eq(tn_snapshot_restore(tn_test_lookup(test, TN_SNAPSHOT), bytes, length, NULL),
                 TN_OK);
    expect_carried_over(test, hero);
    tn_test_stop(test);
}

Test(catalog, a_loadout_is_checked_at_its_place) {
    static const char *const cases[][2] = {
        {"{kind: hero, abilities: [nova]}", ""},
        {"{kind: hreo}", "s:1:8: unknown kind \"hreo\"; did you mean \"hero\"?"},
        {"{abilities: [dash, nvoa]}", "s:1:20: unknown ability \"nvoa\"; did you mean \"nova\"?"}};
    TnTest *test = arena_start(before);
    for (uint32_t i = 0; i < TN_COUNT(cases); i++) {
        TnYaml *loadout = NULL;
        TnError error = {0};
        tn_yaml_parse(test->host, "s", cases[i][0], strlen(cases[i][0]), &loadout, NULL);
        tn_abilities_check_loadout(tn_test_lookup(test, TN_ABILITIES), loadout, &error);
        cr_expect_str_eq(error.message, cases[i][1]);
        tn_yaml_free(test->host, loadout);
    }
    tn_test_stop(test);
}
