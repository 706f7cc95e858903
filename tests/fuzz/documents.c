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

static void language_seeds(Seeds seeds) {
    seed_files(seeds, EXAMPLES "inventory/lang/*.yaml");
}

/* A translation reaches the value's mark, markup, a row's pattern and a tooltip. */
static bool language_run(const uint8_t *bytes, size_t length) {
    static const char widgets[] =
        "- {anchor: fill, tooltip: Language, markup: true, panel: [\n"
        "    {label: 'Power {}', size: [40, 0]}, {button: Options}, {text_field: Your name},\n"
        "    {choice: Language, options: [Back]}, {list: [Bag, Back], text: 'Slot {}'},\n"
        "    {save_slots: save}, {key_bindings: []}]}\n";
    if (access("worded.yaml", F_OK) != 0) {
        write_file("worded.yaml", widgets, sizeof widgets - 1);
    }
    TnTest *test = edit_file("input.yaml", "{}", bytes, length,
                             "languages: {Other: input.yaml}\nui: worded.yaml");
    game_play(test, 2);
    return !test->errors;
}

static void gltf_seeds(Seeds seeds) {
    seed_files(seeds, SOURCE_DIR "/tests/golden/runs/data/arm.gltf");
    seed_files(seeds, EXAMPLES "keep/art/hero.glb");
}

/* The first bytes tell a .glb from JSON, whatever the file is called. */
static bool gltf_run(const uint8_t *bytes, size_t length) {
    static const char scene[] =
        "entities: [{camera3: {}, transform3: {position: [0, 0, 4]}, pointer_ray: {pick: true}},"
        " {light: {}, shadows: {resolution: 64, cascades: 1}, environment: {antialias: false}},"
        " {model: input.gltf, animator: {speed: 20}, children: [{socket: hand}]}]";
    static const char triangle[] =
        "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"name\":\"hand\",\"mesh\":0}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"type\":\"VEC3\",\"count\":3}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"byteLength\":36,"
        "\"uri\":"
        "\"data:;base64,AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA\"}]}";
    if (access("solid.yaml", F_OK) != 0) {
        write_file("solid.yaml", scene, sizeof scene - 1);
    }
    TnTest *test =
        edit_file("input.gltf", triangle, bytes, length,
                  "scene: solid.yaml\nstock: [import-image]\nplugins: [draw, import-model]");
    game_play(test, 2);
    bool accepted = !tn_test_logged(test, "input.gltf: the model");
    spawn_file(test, "input.gltf");
    game_play(test, accepted);
    return accepted;
}

const FuzzTarget theme_target = {"theme", theme_seeds, theme_run, mutate_text};
const FuzzTarget font_target = {"font", font_seeds, font_run, mutate_text};
const FuzzTarget language_target = {"language", language_seeds, language_run, mutate_text};
const FuzzTarget gltf_target = {"gltf", gltf_seeds, gltf_run, mutate_text};
const FuzzTarget shader_target = {"shader", shader_seeds, shader_run, mutate_text};
const FuzzTarget clips_target = {"clips", clips_seeds, clips_run, mutate_text};
const FuzzTarget config_target = {"config", config_seeds, config_run, mutate_text};
const FuzzTarget catalog_target = {"catalog", catalog_seeds, catalog_run, mutate_text};
const FuzzTarget scene_target = {"scene", scene_seeds, scene_run, mutate_text};
const FuzzTarget map_target = {"map", map_seeds, map_run, mutate_text};
