/* Slots, dragging, tooltips, the action bar and effect icons. */
#include <tenon/abilities.h>

#include "reproducible.h"
#include "stage.h"

#define HERO "scene: scene.yaml\ntheme: theme.yaml\n"
#define INVENTORY                                                                                  \
    "- of: hero\n"                                                                                 \
    "  panel:\n"                                                                                   \
    "  - row:\n"                                                                                   \
    "    - {name: weapon, slots: gear.gear.weapon, accepts: weapon}\n"                             \
    "    - {name: bag, slots: gear.gear.bag, count: 6, columns: 3}\n"                              \
    "  - {name: stacks, slots: gear.gear.stacks}\n"
#define CASTER HERO "abilities: abilities.yaml\nbindings: {actions: {fire: [mouse_left, pad_x]}}\n"

static void write_game(void) {
    scratch_enter();
    write_png("red.png", 1, 1, (const uint32_t[]){0xff0000ff});
    scratch_write("theme.yaml", "icons:\n"
                                "  sword: {image: red.png, title: Sword, tags: [sharp, weapon],\n"
                                "          tooltip: '[color=#0f0]+10[/color] power'}\n"
                                "  axe: {tags: weapon}\n"
                                "  ward: red.png\n"
                                "  warded: {image: red.png, title: Warded}\n");
    scratch_write("scene.yaml", "entities:\n"
                                "- {name: chest, gear.gear: {bag: [rope]}}\n"
                                "- name: hero\n"
                                "  gear.gear: {bag: [sword, potion, axe],\n"
                                "              stacks: [{item: arrow, count: 20}, {}]}\n");
    scratch_write(
        "abilities.yaml",
        "stats: {power: 7}\npools: {mana: {max: 40}}\n"
        "abilities: {bolt: {}, ward: {cooldown: 4, cost: {mana: 30}, on_self: [warded, hidden]}}\n"
        "effects: {warded: {duration: 1, max_stacks: 2}, hidden: {duration: 9}}\n");
}

TestSuite(slots, .timeout = 120, .init = write_game, .fini = scratch_leave);

static TnRect at(const TnTest *test, const char *name, uint32_t index) {
    return cell(test, name, index).rect;
}

static uint32_t drops(const TnTest *test) {
    uint32_t count;
    tn_messages(test->world, TN_ID(TnSlotDropped), &count);
    return count;
}

Test(slots, show_the_fields_of_the_named_entity) {
    TnTest *test = stage_start(INVENTORY, HERO);
    cr_assert_str_eq(cell(test, "bag", 0).text, "sword");
    cr_assert_str_eq(cell(test, "bag", 5).text, "");
    cr_assert_null(cell(test, "bag", 6).text);
    cr_assert_str_eq(cell(test, "stacks", 0).text, "arrow");
    cr_assert_eq(cell(test, "stacks", 0).value, 20);
    cr_assert_eq(at(test, "bag", 4).x, at(test, "bag", 1).x);
    cr_assert_eq(at(test, "bag", 4).y, at(test, "bag", 1).y + 52 + 4);
    cr_assert_eq(pixel_in(test, at(test, "bag", 0), 26, 26), 0xff0000ff);
    tn_test_stop(test);
}

Test(slots, a_drag_swaps_only_what_both_slots_accept) {
    TnTest *test = stage_start(INVENTORY, HERO);
    drag(test, at(test, "bag", 1), at(test, "weapon", 0));
    cr_assert_eq(drops(test), 0, "a potion is no weapon");
    drag(test, at(test, "bag", 0), at(test, "stacks", 1));
    cr_assert_eq(drops(test), 0, "a name is no stack");
    drag(test, at(test, "bag", 0), at(test, "weapon", 0));
    cr_assert_str_eq(cell(test, "weapon", 0).text, "sword");
    cr_assert_str_eq(cell(test, "bag", 0).text, "");
    drag(test, at(test, "weapon", 0), at(test, "bag", 1));
    cr_assert_eq(drops(test), 0, "the potion would end up as the weapon");
    drag(test, at(test, "weapon", 0), at(test, "bag", 2));
    cr_assert_str_eq(cell(test, "weapon", 0).text, "axe");
    drag(test, at(test, "bag", 2), at(test, "bag", 5));
    cr_assert_str_eq(cell(test, "bag", 5).text, "sword", "the list grows");
    drag(test, at(test, "stacks", 0), at(test, "stacks", 1));
    cr_assert_eq(cell(test, "stacks", 1).value, 20);
    cr_assert_eq(test->errors, 0, "%s", test->log);
    tn_test_stop(test);
}

Test(slots, a_click_uses_an_item_and_a_drop_outside_has_no_target) {
    TnTest *test = stage_start(INVENTORY, HERO);
    uint32_t count;
    click_in(test, at(test, "bag", 1));
    const TnSlotUsed *used = TN_MESSAGES(test->world, TnSlotUsed, &count);
    cr_assert_eq(count, 1);
    cr_assert(used->item.id == tn_hash("potion") && used->slot.field.id == tn_hash("bag"));
    cr_assert_eq(((const TnName *)tn_slot_item(test->world, TN_DESC(Gear), &used->slot))->id,
                 tn_hash("potion"));
    drag(test, at(test, "bag", 1), (TnRect){4, 4, 2, 2});
    cr_assert_eq(drops(test), 0, "over the panel, it goes back");
    drag(test, at(test, "bag", 1), (TnRect){700, 500, 2, 2});
    const TnSlotDropped *drop = TN_MESSAGES(test->world, TnSlotDropped, &count);
    cr_assert(count == 1 && drop->from.index == 1 && !drop->to.type.id);
    cr_assert_str_eq(cell(test, "bag", 1).text, "potion");
    tn_test_stop(test);
}

Test(slots, keys_a_gamepad_and_a_finger_move_items) {
    TnTest *test = stage_start(INVENTORY "- {shortcut: escape, quit: true}\n", HERO);
    taps(test, "right enter left enter");
    cr_assert_str_eq(cell(test, "weapon", 0).text, "sword");
    taps(test, "pad_right pad_right pad_a pad_down pad_a");
    cr_assert_str_eq(cell(test, "bag", 4).text, "potion");
    taps(test, "enter up escape enter");
    cr_assert_str_eq(cell(test, "bag", 4).text, "potion", "Escape put it back, and did not quit");
    touch(test, TN_EVENT_TOUCH_DOWN, at(test, "bag", 4));
    touch(test, TN_EVENT_TOUCH_MOVE, at(test, "bag", 0));
    touch(test, TN_EVENT_TOUCH_UP, at(test, "bag", 0));
    cr_assert_str_eq(cell(test, "bag", 0).text, "potion");
    cr_assert(tn_test_step(test, 1));
    tn_test_stop(test);
}

Test(slots, a_swap_refuses_slots_that_are_not_the_types) {
    TnTest *test = stage_start(INVENTORY, HERO);
    TnItemSlot bag = {
        tn_test_first(test, TN_DESC(Gear)), {tn_hash("gear.gear")}, {tn_hash("bag")}, 0};
    TnSlotDropped bad[] = {{bag, bag, {0}, 0},
                           {bag, bag, {0}, 0},
                           {bag, bag, {0}, 0},
                           {bag, bag, {0}, 0},
                           {bag, bag, {0}, 0}};
    bad[0].to.index = TN_MAX_SLOTS;
    bad[1].from.index = 50;
    bad[2].to.field.id = tn_hash("reach");
    bad[3].to.type.id = tn_hash("clock");
    bad[4].to.entity.id = 0;
    uint64_t before = tn_test_hash(test);
    for (uint32_t i = 0; i < TN_COUNT(bad); i++) {
        cr_expect_not(tn_slots_swap(test->world, TN_DESC(Gear), &bad[i]), "drop %u", i);
    }
    cr_assert_eq(tn_test_hash(test), before);
    tn_test_stop(test);
}

static void equip_by_keys(TnTest *test, uint64_t tick) {
    static const char *const keys[] = {"right", "enter", "left", "enter"};
    if (tick % 10 == 1 && tick > 10 && tick < 50) {
        tn_test_tap(test, keys[tick / 10 - 1]);
    }
}

Test(slots, drops_are_reproducible_and_replay_with_no_widgets) {
    scratch_write("ui.yaml", INVENTORY);
    TnEngineDesc desc = {.config = STAGE HERO, TN_TEST_PLUGINS(&gear_plugin)};
    cr_assert_neq(expect_reproducible(desc, equip_by_keys), hash_with_threads_(desc, NULL, 1));
    TnTest *test = stage_start(INVENTORY, HERO "record: run.rec");
    drag(test, at(test, "bag", 0), at(test, "weapon", 0));
    tn_test_step(test, 2);
    uint64_t hash = tn_test_hash(test);
    cr_assert_eq(tn_test_stop(test), 0);
    test = stage_start("- {name: weapon, of: hero, slots: gear.gear.weapon, anchor: bottom}",
                       HERO "replay: run.rec");
    tn_test_step(test, 3);
    cr_assert_str_eq(cell(test, "weapon", 0).text, "sword");
    cr_assert_eq(tn_test_hash(test), hash);
    tn_test_stop(test);
}

Test(slots, a_tooltip_waits_follows_the_focus_and_stays_on_the_screen) {
    TnTest *test = stage_start(
        INVENTORY "- {name: corner, label: x, anchor: bottom_right, tooltip: A long tooltip}\n",
        HERO);
    point_in(test, at(test, "bag", 0));
    tn_test_step(test, 10);
    cr_assert_not(info(test, "tenon.tooltip").shown);
    tn_test_step(test, 20);
    cr_assert_str_eq(info(test, "tenon.tooltip").text, "Sword\n+10 power");
    cr_assert_gt(count_pixels(test, info(test, "tenon.tooltip").rect, 0x00ff00ff), 0);
    taps(test, "right");
    cr_assert_str_eq(info(test, "tenon.tooltip").text, "potion");
    point_in(test, info(test, "corner").rect);
    tn_test_step(test, 1);
    TnRect rect = info(test, "tenon.tooltip").rect;
    cr_assert(rect.x + rect.width == 800 && rect.y + rect.height <= info(test, "corner").rect.y);
    tn_test_point(test, 700, 300);
    tn_test_step(test, 1);
    cr_assert_not(info(test, "tenon.tooltip").shown);
    tn_test_stop(test);
}

static TnTest *start_caster(const char *widgets) {
    scratch_write("scene.yaml", "entities:\n- {loadout: {}}\n"
                                "- {player: {}, loadout: {abilities: [bolt, ward]}}\n");
    return stage_start(widgets, CASTER);
}

Test(slots, the_action_bar_casts_and_everything_follows_the_caster) {
    TnTest *test = start_caster("column:\n"
                                "- {name: bar, action_bar: []}\n"
                                "- {name: effects, effect_icons: []}\n"
                                "- {name: chosen, effect_icons: [hidden]}\n"
                                "- {name: mana, bar: '{} of {max}', watch: {pool: mana}}\n"
                                "- {name: power, label: '{}', watch: {stat: power}}\n"
                                "- {name: wait, label: '{}/{max}', watch: {cooldown: ward}}\n");
    TnRect ward = at(test, "bar", 1);
    cr_assert_str_eq(cell(test, "bar", 1).text, "ward");
    cr_assert_null(cell(test, "effects", 0).text);
    cr_assert_str_eq(info(test, "power").text, "7");
    cr_assert_eq(pixel_in(test, ward, 8, 8), 0xff0000ff);
    click_in(test, ward);
    tn_test_step(test, 1);
    cr_assert_str_eq(info(test, "mana").text, "10 of 40");
    cr_assert_str_eq(cell(test, "effects", 0).text, "warded");
    cr_assert_null(cell(test, "effects", 1).text, "the theme has no icon for the other");
    cr_assert_str_eq(cell(test, "chosen", 0).text, "hidden");
    tn_test_step(test, 119);
    cr_assert_float_eq(cell(test, "bar", 1).value, 2, 0.05);
    cr_assert_str_eq(info(test, "wait").text, "2/4");
    cr_assert_lt(pixel_in(test, ward, 8, 8), pixel_in(test, ward, -8, 8), "the left half is dark");
    cr_assert_null(cell(test, "effects", 0).text);
    cr_assert_eq(test->errors, 0, "%s", test->log);
    tn_test_stop(test);
}

Test(slots, a_click_on_an_ability_presses_its_action) {
    TnTest *test = start_caster("- {name: bar, action_bar: {bolt: fire}}\n");
    const TnInput *input = tn_test_lookup(test, TN_INPUT);
    uint32_t presses = 0, casts = 0;
    point_in(test, at(test, "bar", 0));
    tn_test_tap(test, "mouse_left");
    for (int frame = 0; frame < 10; frame++) {
        uint32_t count;
        tn_test_step(test, 1);
        tn_messages(test->world, TN_ID(TnCastAccepted), &count);
        casts += count;
        presses += (tn_input_action(input, "fire") & TN_PRESSED) != 0;
    }
    cr_assert(presses == 1 && casts == 0, "%u presses, %u casts", presses, casts);
    tn_test_stop(test);
}

Test(slots, faults_have_their_place_and_cause) {
    const char *const faults[][2] = {
        {"slots: gear.bag", "ui.yaml:1:8: \"gear.bag\" is no field of a component"},
        {"slots: gear.gear.bags", "gear.gear has weapon, owner, bag, stacks, reach"},
        {"slots: gear.gear.reach", "a slot cannot show"},
        {"{slots: gear.gear.weapon, index: 1}", "the last index of \"weapon\" is 0"},
        {"{list: gear.gear.stacks, text: '{iten}'}", "have no member \"iten\""},
        {"action_bar: {bolt: fir}", "ui.yaml:1:20: the bindings have no action \"fir\""},
        {"action_bar: [blot]", "ui.yaml:1:14: the catalog has no ability \"blot\""},
        {"{bar: , watch: {pool: manna}}", "the catalog has no pool \"manna\""},
        {"key_bindings: [move]", "name one of its parts"},
        {"{button: , icon: swrd}", "\"swrd\" is neither"},
        {"{bar: , watch: {pol: mana}}", "pool"},
        {"grid: []", "needs its number of `columns`"},
        {"{save_slots: load, pop: true}", "takes no transition"}};
    for (uint32_t i = 0; i < TN_COUNT(faults); i++) {
        stage_refuses(faults[i][0], CASTER, faults[i][1]);
    }
    TnTest *test = start_caster("[]");
    edit(test, "ui.yaml", "- {bar: , watch: {pool: manna}}\n- {effect_icons: [wet]}");
    cr_assert(tn_test_logged(test, "ui.yaml:1:25: the catalog has no pool \"manna\""), "%s",
              test->log);
    cr_assert(tn_test_logged(test, "the catalog has no effect \"wet\""));
    cr_assert_eq(test->errors, 2);
    tn_test_stop(test);
}
