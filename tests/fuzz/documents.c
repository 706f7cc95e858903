/* The targets whose input is a text: a config, a catalog, a scene, a map, clips, a shader, a theme
 * and a bitmap font. */
#include "fuzz.h"

#include <tenon/scene.h>
#include <unistd.h>

#define EXAMPLES SOURCE_DIR "/examples/"
#define OWN SOURCE_DIR "/tests/fuzz/"

/* An engine starts on a sound file, and meets the input as an edit, which takes the same reader. */
static TnTest *edit_file(const char *path, const char *sound, const uint8_t *bytes, size_t length,
                         const char *config) {
    write_file(path, sound, strlen(sound));
    TnTest *test = game_kept(config);
    write_file(path, bytes, length);
    tn_files_changed(tn_test_lookup(test, TN_FILES), path);
    return test;
}

static void spawn_file(const TnTest *test, const char *path) {
    TN_SPAWN(test->world, TN_VALUE(TnPrefab, tn_asset(tn_test_lookup(test, TN_ASSETS), path)));
}

static void config_seeds(Seeds seeds) {
    seed_files(seeds, EXAMPLES "{abilities,dungeon,scenes,text}/game.yaml");
    seed_files(seeds, OWN "{game/game,seeds/config}.yaml");
}

/* A config is trusted to name files to write and code to build, so those keys are overridden, as
 * are the ones that only make a run slow. The file's values for them are still read and checked. */
static bool config_run(const uint8_t *bytes, size_t length) {
    write_file("fuzzed.yaml", bytes, length);
    TnTest *test =
        game_try("log.file: ~\nreport: ~\ntrace: ~\nsave: ~\nrecord: ~\nscreenshot: ~\n"
                 "sound.out: ~\nwatch: false\nthreads: 1\nrenderer: 'null'\naudio: 'null'");
    game_play(test, 1);
    return game_stop(test);
}

static void catalog_seeds(Seeds seeds) {
    seed_files(seeds, EXAMPLES "abilities/abilities.yaml");
    seed_files(seeds, OWN "seeds/catalog.yaml");
}

/* At 4 ticks a second, casts end and effects expire within a few frames. */
static bool catalog_run(const uint8_t *bytes, size_t length) {
    TnTest *test = edit_file(
        "input.yaml", "{pools: {health: {max: 9}}, kinds: {mage: {}, ogre: {}}}", bytes, length,
        "abilities: input.yaml\nscene: casters.yaml\ntick_rate: 4\nstock: []\n"
        "plugins: [scene, combat]");
    bool accepted = !test->errors;
    spawn_file(test, "casters.yaml");
    game_play(test, accepted ? 16 : 0);
    return accepted;
}

static void scene_seeds(Seeds seeds) {
    seed_files(seeds, EXAMPLES "{abilities,dungeon,scenes,text}/scene.yaml");
    seed_files(seeds, OWN "{game/world,seeds/scene}.yaml");
}

static bool scene_run(const uint8_t *bytes, size_t length) {
    TnTest *test = edit_file("input.yaml", "entities: [{name: first, transform: {}}]", bytes,
                             length, "scene: input.yaml");
    game_play(test, 1);
    spawn_file(test, "input.yaml");
    game_play(test, test->errors ? 0 : 2);
    return !test->errors;
}

static void map_seeds(Seeds seeds) {
    seed_files(seeds, EXAMPLES "dungeon/level.tmx");
    seed_files(seeds, OWN "seeds/*.{tmx,tmj}");
}

/* The first character tells JSON from XML, whatever the file is called. */
static bool map_run(const uint8_t *bytes, size_t length) {
    static const char scene[] =
        "entities: [{tilemap: input.tmx}, {transform: {position: [9, 9]},"
        " collider: {radius: 4}, body: {velocity: [300, 200]}},"
        " {transform: {position: [9, 9]}, character: {velocity: [300, 200]}},"
        " {transform: {position: [9, 9]}, path_follower: {goal: [40, 20]}}]";
    if (access("level.yaml", F_OK) != 0) {
        write_file("level.yaml", scene, sizeof scene - 1);
    }
    TnTest *test = edit_file("input.tmx", "<map tilewidth='1' tileheight='1'/>", bytes, length,
                             "scene: level.yaml\nstock: [import-image]\nplugins: [draw, collision, "
                             "tilemap, tenon-physics, tenon-paths]");
    game_play(test, 2);
    return !test->errors;
}

static void clips_seeds(Seeds seeds) {
    seed_files(seeds, OWN "seeds/clips.{yaml,json}");
}

static bool clips_run(const uint8_t *bytes, size_t length) {
    static const char scene[] = "entities: [{sprite: {}, clips: {file: input.json, speed: 40}}]";
    if (access("actor.yaml", F_OK) != 0) {
        write_file("actor.yaml", scene, sizeof scene - 1);
    }
    TnTest *test = edit_file("input.json", "{cell: [1, 1], clips: {idle: {}}}", bytes, length,
                             "scene: actor.yaml\nstock: [import-image]\nplugins: [draw]");
    game_play(test, 3);
    return !test->errors;
}

static void shader_seeds(Seeds seeds) {
    seed_files(seeds, OWN "seeds/shader.glsl");
    seed_files(seeds, SOURCE_DIR "/plugins/import/shader/stock/{flash,outline}.glsl");
}

static bool shader_run(const uint8_t *bytes, size_t length) {
    static const char scene[] = "entities: [{sprite: {size: [24, 8]}, material: input.glsl}]";
    if (access("shaded.yaml", F_OK) != 0) {
        write_file("shaded.yaml", scene, sizeof scene - 1);
    }
    TnTest *test = edit_file("input.glsl", "vec4 effect(vec4 c, vec2 uv) { return c; }", bytes,
                             length, "scene: shaded.yaml\nstock: [import-image]\nplugins: [draw]");
    game_play(test, 2);
    return !test->errors;
}

static void theme_seeds(Seeds seeds) {
    seed_files(seeds, OWN "seeds/theme.yaml");
}

/* The widgets use every part of a theme, and the pointer rests on one that has a tooltip. */
static bool theme_run(const uint8_t *bytes, size_t length) {
    static const char widgets[] =
        "- {anchor: fill, tooltip: Tip, markup: true, scroll: true, panel: [\n"
        "    {action_bar: [], of: mage}, {button: '[color=accent]Go'}, {slider: S, value: 0.5},\n"
        "    {toggle: T, disabled: true}, {choice: C, options: [a]}, {bar: B, value: 1},\n"
        "    {text_field: F}, {list: [a, b, c], rows: 2}, {slots: catalog.abilities}]}\n";
    if (access("themed.yaml", F_OK) != 0) {
        write_file("themed.yaml", widgets, sizeof widgets - 1);
    }
    TnTest *test = edit_file("input.yaml", "{}", bytes, length,
                             "theme: input.yaml\nui: themed.yaml\nscene: casters.yaml");
    game_play(test, 3);
    return !test->errors;
}

static void font_seeds(Seeds seeds) {
    seed_files(seeds, OWN "seeds/font{,-xml}.fnt");
}

static bool font_run(const uint8_t *bytes, size_t length) {
    static const char scene[] =
        "entities: [{text: {text: \"AB A\\u00adB-z\", font: input.fnt, wrap: 30, screen: true}}]";
    static const char sound[] = "common lineHeight=1\npage file=art/hero.png\n"
                                "char id=1 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=0";
    if (access("lettered.yaml", F_OK) != 0) {
        write_file("lettered.yaml", scene, sizeof scene - 1);
    }
    TnTest *test =
        edit_file("input.fnt", sound, bytes, length,
                  "scene: lettered.yaml\nstock: [import-image, import-font]\nplugins: [draw]");
    game_play(test, 2);
    return !test->errors;
}

const FuzzTarget theme_target = {"theme", theme_seeds, theme_run, mutate_text};
const FuzzTarget font_target = {"font", font_seeds, font_run, mutate_text};
const FuzzTarget shader_target = {"shader", shader_seeds, shader_run, mutate_text};
const FuzzTarget clips_target = {"clips", clips_seeds, clips_run, mutate_text};
const FuzzTarget config_target = {"config", config_seeds, config_run, mutate_text};
const FuzzTarget catalog_target = {"catalog", catalog_seeds, catalog_run, mutate_text};
const FuzzTarget scene_target = {"scene", scene_seeds, scene_run, mutate_text};
const FuzzTarget map_target = {"map", map_seeds, map_run, mutate_text};
