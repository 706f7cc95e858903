/* The inspector as a person uses it: by keys, and by clicks on a window that it fills. */
#include <criterion/criterion.h>
#include <tenon/abilities.h>
#include <tenon/scene.h>
#include <tenon/testing.h>

#define CONFIG "stock: []\nplugins: [import-font, inspector]\nwindow: {size: [440, 800]}\n"

/* Where things are on the panel. */
enum { TIMELINE_Y = 49, SEARCH_Y = 130, FIRST_RESOURCE_Y = 156, FIRST_DETAIL_Y = 366, ROW = 20 };
enum { LABEL_X = 40, FIRST_CELL_X = 200, SECOND_CELL_X = 380 };

TestSuite(inspector, .timeout = 120);

enum { CALM, ANGRY };
TN_ENUM(Mood, "test.mood", TN_CONSTANT(CALM, "calm"), TN_CONSTANT(ANGRY, "angry"));

typedef struct Rules {
    TnVec2 gravity;
    TnString motto;
    TnList waves;
    uint32_t mood;
    TnColor tint;
    int8_t lives;
    bool cheats;
} Rules;
TN_RESOURCE(Rules, "test.rules", TN_FIELD(Rules, gravity), TN_FIELD(Rules, motto),
            TN_LIST_FIELD(Rules, waves, uint16_t), TN_ENUM_FIELD(Rules, mood, Mood),
            TN_FIELD(Rules, tint), TN_FIELD(Rules, lives), TN_FIELD(Rules, cheats));

static void drift(TnInstance *self, const TnBatch *batch) {
    (void)self;
    for (uint32_t i = 0; i < batch->count; i++) {
        TN_WRITES(batch, TnTransform)[i].position.x += 1;
    }
}

static TnResult set_up_game(TnInstance *self, const TnHost *host, TnError *error) {
    (void)self;
    TN_TRY(tn_ecs_add_type(tn_host_lookup(host, TN_ECS), TN_DESC(Rules), error));
    return TN_ECS_SYSTEM(tn_host_lookup(host, TN_ECS), "test.drift", .run = drift,
                         TN_TERMS(TN_WRITE(TnTransform)));
}

static const TnPluginDesc game = {sizeof game, TN_ABI_VERSION, "game", .setup = set_up_game,
                                  TN_NEEDS(TN_NEED(TN_ECS, TnEcsTable, info))};

static TnTest *test;

static TnEntity start(const char *config) {
    test = TN_TEST_START(.config = config, TN_TEST_PLUGINS(&game));
    TN_LIST_RESIZE(test->world, &TN_GET_RESOURCE_MUT(test->world, Rules)->waves, uint16_t, 2);
    return TN_SPAWN(test->world, TN_AT(0, 0));
}

static void tap(const char *key) {
    tn_test_tap(test, key);
    tn_test_step(test, 2);
}

static void click(int x, int y) {
    tn_test_point(test, (float)x, (float)y);
    tap("mouse_left");
}

static void type_at(int x, int y, const char *text) {
    click(x, y);
    for (; *text; text++) {
        TnEvent event = {TN_EVENT_TEXT, .character = (unsigned char)*text};
        tn_input_inject(tn_test_lookup(test, TN_INPUT), &event, NULL);
    }
    tap("enter");
}

static uint64_t tick(void) {
    return tn_ecs_info(test->ecs).tick;
}

Test(inspector, looking_changes_nothing) {
    start(CONFIG);
    tn_test_step(test, 16);
    uint64_t hash = tn_test_hash(test);
    uint32_t clear = tn_test_pixel(test, 5, 795);
    tn_test_stop(test);

    start(CONFIG);
    tap("f1");
    for (int tab = 0; tab < 5; tab++) {
        tap("f4");
        cr_assert_neq(tn_test_pixel(test, 5, 795), clear);
    }
    click(LABEL_X, 700);
    tap("f1");
    cr_assert_eq(tn_test_pixel(test, 5, 795), clear);
    cr_assert_eq(tn_test_hash(test), hash);
    cr_assert_eq(test->errors + test->warnings, 0, "%s", test->log);
    tn_test_stop(test);
}

Test(inspector, it_pauses_steps_and_rewinds_ten_seconds) {
    TnEntity mover = start(CONFIG "renderer: 'null'\ninspector: {record: true}");
    tn_test_step(test, 641);
    uint64_t hash = tn_test_hash(test);
    tn_test_step(test, 58);
    tn_test_tap(test, "f1");
    tap("f5");
    tap("f7");
    tn_test_step(test, 5);
    cr_assert_eq(tick(), 701);
    tap("f8");
    cr_assert_eq(tick(), 641);
    cr_assert_eq(tn_test_hash(test), hash);
    tap("f6");
    cr_assert_eq(TN_GET(test->world, mover, TnTransform)->position.x, 640);
    click(11, TIMELINE_Y);
    cr_assert_eq(tick(), 101);
    tap("f7");
    click(329, TIMELINE_Y);
    cr_assert_eq(tick(), 102, "a new tick ends the future that was rewound away");
    tap("f1");
    cr_assert_eq(tick(), 103, "closing it resumes the game");
    tn_test_stop(test);
}

Test(inspector, closed_it_keeps_no_history_and_disabled_it_leaves_f1_to_the_game) {
    start(CONFIG);
    tn_test_step(test, 100);
    tap("f1");
    tap("f8");
    cr_assert_eq(tick(), 101);
    tn_test_stop(test);

    start(CONFIG "inspector: {enabled: false, open: true}");
    tn_test_tap(test, "f1");
    tn_test_step(test, 1);
    cr_assert(tn_input_key(tn_test_lookup(test, TN_INPUT), TN_KEY_F1));
    tn_test_stop(test);
}

Test(inspector, every_kind_of_field_is_edited_and_bad_text_is_refused) {
    start(CONFIG "inspector: {open: true}");
    tap("f4");
    type_at(LABEL_X, SEARCH_Y, "rules");
    type_at(SECOND_CELL_X, FIRST_RESOURCE_Y + 1 * ROW, "-9.5");
    type_at(FIRST_CELL_X, FIRST_RESOURCE_Y + 2 * ROW, "it's: #1");
    click(FIRST_CELL_X, FIRST_RESOURCE_Y + 4 * ROW);
    type_at(FIRST_CELL_X, FIRST_RESOURCE_Y + 5 * ROW, "#102030");
    type_at(FIRST_CELL_X, FIRST_RESOURCE_Y + 6 * ROW, "-3");
    type_at(FIRST_CELL_X, FIRST_RESOURCE_Y + 6 * ROW, "300");
    click(FIRST_CELL_X, FIRST_RESOURCE_Y + 7 * ROW);
    click(LABEL_X, FIRST_RESOURCE_Y + 3 * ROW);
    type_at(FIRST_CELL_X, FIRST_RESOURCE_Y + 5 * ROW, "65535");
    const Rules *rules = TN_GET_RESOURCE(test->world, Rules);
    uint32_t count;
    cr_expect(rules->gravity.x == 0 && rules->gravity.y == -9.5F);
    cr_expect_str_eq(tn_string_text(test->world, rules->motto), "it's: #1");
    cr_expect_eq(rules->mood, ANGRY);
    cr_expect_eq(rules->tint.g, 0x20);
    cr_expect_eq(rules->lives, -3);
    cr_expect(rules->cheats);
    cr_expect_eq(TN_LIST_ITEMS(test->world, rules->waves, uint16_t, &count)[1], 65535);
    tn_test_stop(test);
}

static TnResult drop_input(TnInstance *self, TnError *error) {
    (void)self, (void)error;
    tn_snapshot_clear_input(tn_test_lookup(test, TN_SNAPSHOT));
    return TN_OK;
}

Test(inspector, an_edit_reaches_the_simulation_only_as_input) {
    TnEntity mover = start(CONFIG "inspector: {open: true}");
    tap("f5");
    uint64_t paused_at = tick();
    type_at(SECOND_CELL_X, FIRST_DETAIL_Y + ROW, "42");
    cr_assert_eq(TN_GET(test->world, mover, TnTransform)->position.y, 42);
    cr_assert_eq(tick(), paused_at + 1);
    tn_host_hook(test->host, TN_AT_TICK, TN_TICK_BEGIN - 1, drop_input, NULL);
    type_at(SECOND_CELL_X, FIRST_DETAIL_Y + ROW, "7");
    cr_assert_eq(TN_GET(test->world, mover, TnTransform)->position.y, 42);
    tn_despawn(test->world, mover);
    cr_assert(tn_test_step(test, 2));
    cr_assert_eq(tn_test_stop(test), 0);
}

/* A hash of the pixels of one row of the selected entity's details. */
static uint64_t look_of_row(uint32_t row) {
    const TnImage *image = tn_test_screenshot(test);
    const uint8_t *pixels = (const uint8_t *)image->pixels;
    size_t first = (size_t)(FIRST_DETAIL_Y - ROW / 2 + row * ROW) * image->width * 4;
    uint64_t hash = 0;
    for (size_t i = 0; i < (size_t)ROW * image->width * 4; i++) {
        hash = (hash ^ pixels[first + i]) * TN_FNV_PRIME;
    }
    return hash;
}

Test(inspector, a_stat_shows_its_base_and_each_modifier) {
    enum { VALUE = 1, BASE, MODIFIER };
    TnEntity hero = start(CONFIG "inspector: {open: true}");
    const TnAbilities *abilities = tn_test_lookup(test, TN_ABILITIES);
    cr_assert_eq(tn_abilities_define(
                     abilities, "test",
                     "stats: {power: 20}\n"
                     "effects: {rage: {duration: 9, modifiers: [{stat: power, add: args.by}]}}",
                     NULL),
                 TN_OK);
    TN_SET(test->world, hero, TnLoadout, .kind = {0});
    tn_effect_apply_with(abilities, test->world, hero, "rage", hero, &(TnArgument){"by", 5}, 1);
    tn_test_step(test, 2);
    uint64_t looks[] = {0, look_of_row(VALUE), look_of_row(BASE), look_of_row(MODIFIER)};
    tn_effect_apply_with(abilities, test->world, hero, "rage", hero, &(TnArgument){"by", 7}, 1);
    tn_test_step(test, 2);
    cr_expect(look_of_row(VALUE) != looks[VALUE] && look_of_row(MODIFIER) != looks[MODIFIER]);
    cr_expect_eq(look_of_row(BASE), looks[BASE]);
    tn_stat_set_base(abilities, test->world, hero, "power", 18);
    tn_test_step(test, 2);
    cr_expect_eq(look_of_row(VALUE), looks[VALUE], "18 + 7 reads as 20 + 5 did");
    cr_expect_neq(look_of_row(BASE), looks[BASE]);
    click(LABEL_X, FIRST_DETAIL_Y);
    cr_expect_neq(look_of_row(VALUE), looks[VALUE], "a click folds the stats away");
    cr_assert_eq(tn_test_stop(test), 0);
}
