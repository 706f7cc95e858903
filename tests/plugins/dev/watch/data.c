/* Every kind of data file follows its edits under --watch, with the full stock list. */
#include "clean_stop.h"
#include "scratch.h"

#include <tenon/abilities.h>
#include <tenon/scene.h>
#include <tenon/sound.h>
#include <tenon/testing.h>

TestSuite(watched_data, .init = scratch_enter, .fini = scratch_leave, .timeout = 120);

static TnTest *test;

/* Each file has the editions 0 and 1, which show as red and as green where they can. */
static int edition_at(uint32_t x, uint32_t y) {
    uint32_t pixel = tn_test_pixel(test, x, y);
    bool red = pixel >> 24 > 100, green = (pixel >> 16 & 0xff) > 100;
    return red == green ? -1 : green;
}

static int of_game_file(void) {
    return edition_at(99, 99);
}

static int of_prefab(void) {
    return edition_at(20, 4);
}

static int of_map(void) {
    return edition_at(4, 4);
}

static int of_ui(void) {
    return edition_at(95, 4);
}

static int of_model(void) {
    return edition_at(50, 50);
}

static int of_sound(void) {
    uint32_t frames = 0;
    const int16_t *mix = tn_sound_mix(tn_test_lookup(test, TN_SOUND), &frames);
    int crossings = 0;
    for (size_t i = 1; i < frames; i++) {
        crossings += mix[2 * i - 2] < 0 && mix[2 * i] >= 0;
    }
    /* A frame holds 10 waves of 600 Hz, or 20 of 1200 Hz. */
    if (abs(crossings - 10) <= 1) {
        return 0;
    }
    return abs(crossings - 20) <= 1 ? 1 : -1;
}

/* A digit's width in the 2048 units of an em, in the plain font and in the bold. */
static int of_font(void) {
    TnAsset font = tn_asset(tn_test_lookup(test, TN_ASSETS), "a.ttf");
    float width = tn_draw_measure(tn_test_lookup(test, TN_DRAW), "1", TN_TEXT_STYLE(2048, font)).x;
    if (width == 1303) {
        return 0;
    }
    return width == 1425 ? 1 : -1;
}

static int of_bindings(void) {
    tn_test_tap(test, "1");
    tn_test_step(test, 1);
    return (tn_input_action(tn_test_lookup(test, TN_INPUT), "jump") & TN_PRESSED) != 0;
}

static int of_catalog(void) {
    return (int)tn_ability_param(tn_test_lookup(test, TN_ABILITIES), tn_name(test->host, "dash"),
                                 "edition", -1);
}

/* Each command prints the edition $E, whose colour is $C. */
static const struct {
    const char *path, *command;
    int (*edition)(void);
} files[] = {
    {"game.yaml",
     "echo \"{watch: true, scene: scene.yaml, ui: ui.yaml, bindings: keys.yaml, abilities: "
     "catalog.yaml, sound: {mix: true}, plugins: [import-model], window: {size: [100, 100], "
     "clear: '$C'}}\"",
     of_game_file},
    {"box.yaml", "echo \"shape: {size: [8, 8], color: '$C'}\"", of_prefab},
    {"a.tmx",
     "echo \"<map tilewidth='8' tileheight='8'><tileset firstgid='1' tilewidth='8' tileheight='8'>"
     "<image source='tiles.png' width='16' height='8'/></tileset><layer width='1' height='1'>"
     "<data encoding='csv'>$((E + 1))</data></layer></map>\"",
     of_map},
    {"ui.yaml", "echo \"{group: [], anchor: top_right, size: [9, 9], background: '$C'}\"", of_ui},
    {"a.mtl", "printf 'newmtl paint\\nKd %d %d 0\\n' $((1 - E)) $E", of_model},
    {"a.wav", "sox -D -r 48000 -n -b 16 t.wav synth 1 sine $((600 + 600 * E)) vol 0.5; cat t.wav",
     of_sound},
    {"a.ttf", "F=" DEFAULT_FONT "; [ $E = 0 ] || F=${F%.ttf}-Bold.ttf; cat $F", of_font},
    {"keys.yaml", "echo \"actions: {jump: ['$E']}\"", of_bindings},
    {"catalog.yaml",
     "echo \"{abilities: {dash: {cooldown: 9000, on_self: [swift], params: {edition: $E}}}, "
     "effects: {swift: {duration: 9000}}}\"",
     of_catalog},
};

/* `way` is a command that makes the file $P from the file `new`. */
static void save_all(int edition, const char *way) {
    for (uint32_t i = 0; i < TN_COUNT(files); i++) {
        char command[1024];
        snprintf(command, sizeof command, "E=%d C='%s' P=%s; (%s) >new && %s", edition,
                 edition ? "#00ff00" : "#ff0000", files[i].path, files[i].command, way);
        cr_assert_eq(system(command), 0, "%s", command);
    }
}

static void step(uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++) {
        usleep(5000);
        cr_assert(tn_test_step(test, 1), "%s", test->log);
    }
}

static void await_all(int edition) {
    for (uint32_t i = 0; i < TN_COUNT(files); i++) {
        for (int frames = 0; files[i].edition() != edition; frames++) {
            cr_assert_lt(frames, 3000, "%s is not at %d: %s", files[i].path, edition, test->log);
            step(1);
        }
    }
}

static void start(void) {
    if (access(BUILD_DIR "/plugins/render-software.so", F_OK) != 0 ||
        access(BUILD_DIR "/plugins/import-model.so", F_OK) != 0 ||
        access(BUILD_DIR "/plugins/audio-openal.so", F_OK) != 0) {
        cr_skip_test("render-software, import-model or audio-openal is not built");
    }
    cr_assert_eq(system("convert -size 8x8 xc:red xc:lime +append tiles.png"), 0);
    scratch_write("a.obj",
                  "mtllib a.mtl\nusemtl paint\nv -1 -1 -9\nv 1 -1 -9\nv 0 1 -9\nf 1 2 3\n");
    /* What is drawn lies on blue, or the background's edition would pass for its own. */
    scratch_write(
        "scene.yaml",
        "entities:\n- {name: hero, loadout: {abilities: [dash]}}\n"
        "- {shape: {size: [200, 20], color: '#0000ff', layer: -5}}\n"
        "- {prefab: box.yaml, transform: {position: [20, 4]}}\n- {tilemap: a.tmx}\n"
        "- {sound: {clip: a.wav, loop: true}}\n- {model: a.obj, transform3: {}}\n"
        "- {camera3: {clear: '#0000ff', viewport: [0.1, 0.1, 0.8, 0.8]}, transform3: {}}");
    save_all(0, "mv new $P");
    test = TN_TEST_START(.game = ".");
    step(1);
}

Test(watched_data, a_prefab_that_came_from_a_save_follows_its_file) {
    scratch_write("game.yaml", "{stock: [scene, save, watch], watch: true}");
    scratch_write("box.yaml", "name: old");
    test = TN_TEST_START(.game = ".", .config = "save: a.save");
    TnAsset file = tn_asset(tn_test_lookup(test, TN_ASSETS), "box.yaml");
    TnEntity box = TN_SPAWN(test->world, TN_VALUE(TnPrefab, file));
    tn_test_stop(test);
    test = TN_TEST_START(.game = ".", .config = "load: a.save");
    step(1);
    scratch_write("box.yaml", "{name: old, transform: {}}");
    for (int frames = 0; !TN_GET(test->world, box, TnTransform); frames++) {
        cr_assert_lt(frames, 3000, "%s", test->log);
        step(1);
    }
    cr_expect_eq(tn_test_stop(test), 0);
}

Test(watched_data, every_kind_reloads_however_it_is_saved) {
    start();
    const TnAbilities *abilities = tn_test_lookup(test, TN_ABILITIES);
    TnEntity hero =
        tn_scene_find(tn_test_lookup(test, TN_SCENE), test->world, (TnEntity){0}, "hero");
    tn_ability_cast(abilities, test->world, hero, "dash", NULL);
    step(1);
    uint64_t cast_at = tn_ecs_info(test->ecs).tick;
    await_all(0);

    save_all(1, "cat new >$P");
    await_all(1);
    save_all(0, "mv new $P");
    await_all(0);
    save_all(1, "rm $P");
    step(30);
    await_all(0);
    save_all(1, ": >$P");
    step(30);
    await_all(0);
    save_all(1, "cat new >$P");
    await_all(1);

    double left = 9000 - (double)(tn_ecs_info(test->ecs).tick - cast_at) / 60;
    cr_expect_float_eq(tn_ability_info(abilities, test->world, hero, "dash").cooldown_left, left,
                       0.02);
    cr_expect_float_eq(tn_effect_info(abilities, test->world, hero, "swift").left, left, 0.02);
    stop_cleanly(test);
}
