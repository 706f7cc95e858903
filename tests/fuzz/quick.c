/* The fuzz targets as an ordinary test: their seeds, seeded mutations of those, and every extreme
 * value in every field of a save. A failure is the same in each run. */
#include "scratch.h"
#include "values.h"

#include <sys/resource.h>
#include <tenon/states.h>

static void leave(void) {
    game_drop_kept();
    scratch_leave();
}

TestSuite(fuzz, .init = scratch_enter, .fini = leave, .timeout = 300);

enum { ROOM_TO_GROW = 1 << 15, LONG_LIST = 600000 };
#ifdef __SANITIZE_ADDRESS__
enum { CPU_SECONDS = 100 };
#else
enum { CPU_SECONDS = 15 };
#endif

typedef ARRAY(Input) Inputs;

static Input copy_of(const uint8_t *bytes, size_t length) {
    Input input = {malloc(length + ROOM_TO_GROW), length, length + ROOM_TO_GROW};
    cr_assert(input.bytes);
    memcpy(input.bytes, bytes, length);
    return input;
}

static void keep_seed(void *data, const uint8_t *bytes, size_t length) {
    cr_assert(ARRAY_PUSH(*(Inputs *)data, copy_of(bytes, length)));
}

static void mutate_bytes(Input *input, uint64_t *random) {
    uint32_t at = draw_below(random, input->length), choice = draw_below(random, 8);
    if (choice == 0) {
        input->length = at;
    } else {
        input->bytes[at] ^= (uint8_t)(choice < 5 ? 1U << draw_below(random, 8) : *random >> 40);
    }
}

/* Some of the mutations must be accepted and some refused, or they do not try the reader. */
static void try_target(const FuzzTarget *target, uint32_t mutations) {
    Inputs seeds = {0};
    target->seeds((Seeds){keep_seed, &seeds});
    for (uint32_t i = 0; i < seeds.count; i++) {
        cr_expect(target->run(seeds.items[i].bytes, seeds.items[i].length), "seed %u is refused",
                  i);
    }
    uint64_t random = tn_hash(target->name);
    uint32_t accepted = 0;
    for (uint32_t i = 0; seeds.count && i < mutations; i++) {
        const Input *seed = &seeds.items[draw_below(&random, seeds.count)];
        Input input = copy_of(seed->bytes, seed->length);
        if (!target->mutate || i % 3 == 0 || !target->mutate(&input, &random)) {
            mutate_bytes(&input, &random);
        }
        accepted += target->run(input.bytes, input.length);
        free(input.bytes);
    }
    cr_expect(accepted > 0 && accepted < mutations, "%u of %u are accepted", accepted, mutations);
    ARRAY_EACH(seed, seeds) {
        free(seed->bytes);
    }
    ARRAY_FREE(seeds);
}

Test(fuzz, config) {
    try_target(&config_target, 200);
}

Test(fuzz, catalog) {
    try_target(&catalog_target, 400);
}

Test(fuzz, formula) {
    try_target(&formula_target, 400);
}

Test(fuzz, scene) {
    try_target(&scene_target, 300);
}

Test(fuzz, map) {
    try_target(&map_target, 400);
}

Test(fuzz, gltf) {
    try_target(&gltf_target, 200);
}

Test(fuzz, shader) {
    try_target(&shader_target, 120);
}

Test(fuzz, clips) {
    try_target(&clips_target, 300);
}

Test(fuzz, theme) {
    try_target(&theme_target, 300);
}

Test(fuzz, font) {
    try_target(&font_target, 200);
}

Test(fuzz, language) {
    try_target(&language_target, 200);
}

Test(fuzz, save) {
    try_target(&save_target, 400);
}

Test(fuzz, recording_on_a_kept_engine) {
    game_set_thorough(false);
    try_target(&recording_target, 200);
}

Test(fuzz, recording) {
    try_target(&recording_target, 200);
}

Test(fuzz, show) {
    try_target(&show_target, 200);
}

Test(fuzz, elf) {
    try_target(&elf_target, 400);
}

Test(fuzz, net) {
    try_target(&net_target, 200);
}

static Input snapshot_of(const TnTest *test) {
    const TnSnapshot *snapshot = tn_test_lookup(test, TN_SNAPSHOT);
    size_t length = tn_snapshot_write(snapshot, NULL, 0);
    Input input = {malloc(length), length, length};
    cr_assert_eq(tn_snapshot_write(snapshot, input.bytes, length), length);
    return input;
}

static bool restore(const TnTest *test, Input input) {
    return tn_snapshot_restore(tn_test_lookup(test, TN_SNAPSHOT), input.bytes, input.length,
                               NULL) == TN_OK;
}

/* Gives a field one value wherever it occurs. False past its last value. */
static bool spoil_field(const TnTest *editor, Spot like, uint32_t choice) {
    Spots spots = spots_find(editor);
    bool spoilt = false;
    ARRAY_EACH(spot, spots.all) {
        if (spot->field == like.field && spot->is_list == like.is_list) {
            spoilt |= spot_spoil(&spots, *spot, choice);
        }
    }
    spots_free(&spots);
    return spoilt;
}

static void try_field(const TnTest *editor, Input sound, Spot spot) {
    for (uint32_t choice = 0; restore(editor, sound) && spoil_field(editor, spot, choice);
         choice++) {
        Input spoilt = snapshot_of(editor);
        TnTest *test = game_kept("");
        bool loaded = restore(test, spoilt);
        cr_expect(loaded || spot.field->kind == TN_KIND_BOOL, "%s.%s, value %u: not loaded",
                  spot.type->name, spot.field->name, choice);
        game_play(test, loaded ? 2 : 0);
        free(spoilt.bytes);
    }
}

static void try_long_list(const TnTest *editor, Input sound, Spot like) {
    cr_assert(restore(editor, sound));
    Spots spots = spots_find(editor);
    const Spot *list = spots.all.items;
    while (list->field != like.field || !list->is_list) {
        list++;
    }
    bool has_large_items = tn_field_item_bytes(like.field) > 100;
    spot_lengthen(&spots, *list, has_large_items ? LONG_LIST / 4 : LONG_LIST);
    spots_free(&spots);
    Input spoilt = snapshot_of(editor);
    TnTest *test = game_kept("");
    cr_expect(restore(test, spoilt), "%s.%s: not loaded", like.type->name, like.field->name);
    game_play(test, 1);
    game_drop_kept();
    free(spoilt.bytes);
}

/* Tries each field, or each list, that the game's world has. Returns how many there are. */
static uint32_t try_each(void (*attempt)(const TnTest *, Input, Spot), bool only_lists) {
    TnTest *test = game_kept("");
    game_play(test, 14);
    cr_assert_str_eq(tn_states_at(tn_test_lookup(test, TN_STATES), 0), "play", "it is paused");
    Input sound = snapshot_of(test);
    TnTest *editor = editor_start();
    cr_assert(restore(editor, sound));
    Spots spots = spots_find(editor);
    uint32_t fields = 0;
    ARRAY_EACH(spot, spots.all) {
        const Spot *first = spots.all.items;
        while (first->field != spot->field || first->is_list != spot->is_list) {
            first++;
        }
        if (first == spot && (spot->is_list || !only_lists)) {
            attempt(editor, sound, *spot);
            fields++;
        }
    }
    spots_free(&spots);
    free(sound.bytes);
    tn_test_stop(editor);
    return fields;
}

Test(fuzz, no_value_of_any_field_in_a_save_crashes_or_stalls) {
    cr_expect_gt(try_each(try_field, false), 200);
}

/* Work that grows by the square of such a length takes minutes. */
Test(fuzz, no_long_list_in_a_save_stalls) {
    cr_assert_eq(setrlimit(RLIMIT_CPU, &(struct rlimit){CPU_SECONDS, CPU_SECONDS}), 0);
    cr_expect_gt(try_each(try_long_list, true), 10);
}
