/* The targets whose input is a text: a config, a catalog, a formula, a scene, a map, clips, a
 * shader, a theme and a bitmap font. */
#include "fuzz.h"
#include "text_builder.h"

#include <math.h>
#include <tenon/abilities.h>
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

static void write_once(const char *path, const char *text) {
    if (access(path, F_OK) != 0) {
        write_file(path, text, strlen(text));
    }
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
    seed_files(seeds, OWN "seeds/{catalog,powers}.yaml");
}

/* At 4 ticks a second, casts end and effects expire within a few frames. */
static TnTest *play_catalog(const uint8_t *bytes, size_t length) {
    TnTest *test = edit_file(
        "input.yaml", "{pools: {health: {max: 9}}, kinds: {mage: {}, ogre: {}}}", bytes, length,
        "abilities: input.yaml\nscene: casters.yaml\ntick_rate: 4\nstock: []\n"
        "plugins: [scene, combat]");
    bool accepted = !test->errors;
    spawn_file(test, "casters.yaml");
    game_play(test, accepted ? 16 : 0);
    return test;
}

static bool catalog_run(const uint8_t *bytes, size_t length) {
    return !play_catalog(bytes, length)->errors;
}

static void formula_seeds(Seeds seeds) {
    static const char *const formulas[] = {
        "-(10 + source.power / 2) * ( 1 + chance( 0.5 ) )",
        "if( health < pool_max('health') / 2 and not has('hot') , 3 , 1 / stacks )",
        "clamp( table( level , 1 , 2.5 , 4 ) , min( 1 , args.x ) , max( 2 , params.size ) )",
        "floor( target.stat('a-b') ) >= ceil( abs( -0.5 ) ) or time_left('rot') != stacks('rot')"};
    for (uint32_t i = 0; i < TN_COUNT(formulas); i++) {
        seeds.visit(seeds.data, (const uint8_t *)formulas[i], strlen(formulas[i]));
    }
}

static void require_finite_casters(const TnTest *test) {
    const TnAbilities *abilities = tn_test_lookup(test, TN_ABILITIES);
    TN_EACH(batch, test->world, TN_WITH(TnCaster)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            TnEntity caster = batch->entities[i];
            require(isfinite(tn_stat_value(abilities, test->world, caster, "out")) &&
                        isfinite(tn_pool_level(abilities, test->world, caster, "health").value) &&
                        isfinite(tn_ability_info(abilities, test->world, caster, "hit").cooldown),
                    test, "a formula gives a finite number");
        }
    }
}

/* The input is one formula, which stands for every kind of number in a sound catalog. */
static bool formula_run(const uint8_t *bytes, size_t length) {
    TextBuilder catalog = {0};
    builder_add(&catalog, "stats: {power: 20, a-b: 3, out: 1}\npools: {health: 1000}\n"
                          "kinds: {mage: {abilities: [hit]}, ogre: {abilities: [hit]}}\n"
                          "abilities: {hit: {cooldown: &f \"");
    for (size_t i = 0; i < length; i++) {
        bool is_plain = bytes[i] >= ' ' && bytes[i] < 0x7f && bytes[i] != '"' && bytes[i] != '\\';
        builder_add(&catalog, is_plain ? "%c" : "\\x%02x", bytes[i]);
    }
    builder_add(
        &catalog,
        "\", params: {size: 2}, on_target: [rot], dash: {distance: *f, duration: *f},\n"
        "  spawn: {speed: *f, radius: *f, lifetime: *f, on_hit: [rot]}}}\n"
        "effects: {rot: {duration: *f, period: *f, max_stacks: 3, tags: [hot], damage: *f,\n"
        "  absorb: *f, change: {health: *f}, modifiers: [{stat: out, multiply: *f}],\n"
        "  adjust: [{of: charges, add: *f}, {of: cooldown, percent: *f}]}}\n");
    require(!catalog.failed, NULL, "there is memory");
    TnTest *test = play_catalog((const uint8_t *)builder_text(&catalog), catalog.chars.count);
    builder_free(&catalog);
    require_finite_casters(test);
    return !test->errors;
}

static void scene_seeds(Seeds seeds) {
    seed_files(seeds, EXAMPLES "{abilities,dungeon,scenes,text}/scene.yaml");
    seed_files(seeds, OWN "{game/world,seeds/scene}.yaml");
}

static bool scene_run(const uint8_t *bytes, size_t length) {
    TnTest *test = edit_file("input.yaml", "entities: [{name: first, transform: {}}]", bytes,
                             length, "scene: input.yaml");
    game_play(test, 1);
    if (game_is_thorough()) {
        spawn_file(test, "input.yaml");
        game_play(test, test->errors ? 0 : 2);
    }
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
    write_once("level.yaml", scene);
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
    write_once("actor.yaml", scene);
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
    write_once("shaded.yaml", scene);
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
        "    {action_bar: [], of: mage}, {button: '[color=accent]Go[/color]'}, {slider: S, value: "
        "0.5},\n"
        "    {toggle: T, disabled: true}, {choice: C, options: [a]}, {bar: B, value: 1},\n"
        "    {text_field: F}, {list: [a, b, c], rows: 2}, {slots: catalog.abilities}]}\n";
    write_once("themed.yaml", widgets);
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
    write_once("lettered.yaml", scene);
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
    write_once("worded.yaml", widgets);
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
    write_once("solid.yaml", scene);
    TnTest *test =
        edit_file("input.gltf", triangle, bytes, length,
                  "scene: solid.yaml\nstock: [import-image]\nplugins: [draw, import-model]");
    game_play(test, 2);
    bool accepted = !tn_test_logged(test, "input.gltf: the model");
    spawn_file(test, "input.gltf");
    game_play(test, accepted);
    return accepted;
}

const FuzzTarget theme_target = {"theme", theme_seeds, theme_run, .mutate = mutate_text};
const FuzzTarget font_target = {"font", font_seeds, font_run, .mutate = mutate_text};
const FuzzTarget language_target = {"language", language_seeds, language_run,
                                    .mutate = mutate_text};
const FuzzTarget gltf_target = {"gltf", gltf_seeds, gltf_run, .mutate = mutate_text};
const FuzzTarget shader_target = {"shader", shader_seeds, shader_run, .mutate = mutate_text};
const FuzzTarget clips_target = {"clips", clips_seeds, clips_run, .mutate = mutate_text};
const FuzzTarget config_target = {"config", config_seeds, config_run, .mutate = mutate_text};
const FuzzTarget catalog_target = {"catalog", catalog_seeds, catalog_run, .mutate = mutate_text};
const FuzzTarget formula_target = {"formula", formula_seeds, formula_run, .mutate = mutate_text};
const FuzzTarget scene_target = {"scene", scene_seeds, scene_run, .mutate = mutate_text,
                                 .thorough_one_in = 16};
const FuzzTarget map_target = {"map", map_seeds, map_run, .mutate = mutate_text};
