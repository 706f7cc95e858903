#!/usr/bin/env bash
# `tenon new` and `tenon pack`, from the build folder.
# shellcheck source=../../support/tap.sh
source "$(dirname "$0")/../../support/tap.sh"
# shellcheck source=installed.sh
source "$(dirname "$0")/installed.sh"

test_new_keeps_any_name_as_text() {
    local name
    # shellcheck disable=SC2016 # these must not be expanded
    for name in 'a b' "it's \"so\"" '$HOME `x` %s%n' 'é 游戏 🎲' '#1: [x] \n' null @NAME@ $'a\tb'; do
        expect_status 0 "$TENON" new "$name"
        eval "set -- $(tail -n 1 stdout)"
        expect_equal "$3" "$name"
        expect_no_text stdout $'\t'
        # A JSON string is a YAML one, so the two files must mean the same.
        echo "name: $(jq -n --arg name "$name" '$name')" >wanted.yaml
        expect_equal "$("$TENON" config "$name" --set 'plugins=[]' | sed -n 's/^name: \(.*\)  # .*/\1/p')" \
            "$("$TENON" config wanted.yaml | sed -n 's/^name: \(.*\)  # .*/\1/p' | grep .)"
    done
    "$TENON" new $'not \xff UTF-8'
    expect_status 0 "$TENON" config $'not \xff UTF-8' --set 'plugins=[]'
}

test_a_new_game_with_an_odd_name_runs() {
    local name="a \"b\" it's \$x %s é \\ : ; # |"
    "$TENON" new "$name"
    expect_status 0 "$TENON" run "$name" --headless --frames 2
    expect_no_text stderr warning
    test -f "$name/build/build.ninja" || fail "Meson did not build it"
    meson test -C "$name/build" | grep -E '^Ok: +1 '
    echo 'this test no longer compiles' >>"$name/tests/game_test.c"
    sed -i 's/game.steer/game.edited/' "$name/src/game.c"
    "$TENON" run "$name" --headless --frames 2 --report report.json
    expect_text report.json game.edited
    "$TENON" pack "$name" -o "$name packed" --renderer null --set audio=null
    "./$name packed/play" --headless --frames 2 --report packed.json
    expect_text packed.json game.edited
}

test_the_platformer_template_passes_its_checks_and_packs() {
    "$TENON" new jumper --template platformer
    expect_status 0 "$TENON" run jumper --headless --frames 60 --report report.json
    expect_no_text stderr warning
    expect_status 0 "$TENON" check jumper
    meson test -C jumper/build | grep -E '^Ok: +1 '
    "$TENON" pack jumper -o packed --renderer null --set audio=null
    packed/play --headless --frames 60 --report packed.json
    expect_equal "$(jq -e .hash packed.json)" "$(jq -e .hash report.json)"

    expect_status 2 "$TENON" new other --template=racer
    expect_text stderr "choose basic or platformer"
    expect_status 2 "$TENON" new other --template
    test ! -e other || fail "it wrote a game"
}

test_new_never_overwrites() {
    mkdir -p taken/src free
    echo mine >taken/src/game.c
    expect_status 1 "$TENON" new taken
    expect_text stderr "taken/src/game.c: it exists already"
    expect_equal "$(find taken -type f -exec cat {} +)" mine

    echo mine >free/.gitignore
    echo mine >free/tests
    expect_status 1 "$TENON" new free
    expect_equal "$(cd free && find . -mindepth 1 | sort | xargs)" "./.gitignore ./tests"
    rm free/tests
    (cd free && "$TENON" new .)
    expect_equal "$(cat free/.gitignore)" mine
    expect_text free/game.yaml 'name: "free"'

    expect_status 2 "$TENON" new
    expect_status 2 "$TENON" new --force
}

# A game with one small plugin, which keeps its packs quick to make. Arguments are more config.
write_bare_game() {
    mkdir -p game
    printf '%s\n' 'stock: [files]' "$@" >game/game.yaml
}

listing() {
    (cd "$1" && find . -type f | sort | xargs -d '\n' cksum)
}

test_pack_takes_the_plugins_that_a_game_needs() {
    needs_plugins render-software audio-openal
    cp -r "$SOURCE_DIR/examples/dungeon" game
    "$TENON" pack game -o out --renderer software --set window.title=Packed --set 'without=[ui]' --set 'window={max_fps: 30}'
    expect_text out/game.yaml '"window.title": "Packed"'
    expect_text out/game.yaml '"max_fps": "30"'
    ls out/lib/tenon/plugins >chosen
    grep -qx tilemap.so chosen
    grep -qx audio-openal.so chosen
    if grep -E '^(watch|tools|inspector|trace|combat|import-font|render-(vulkan|opengl))\.' chosen; then
        fail "it has more than it needs"
    fi
    local library
    for library in out/lib/tn-*.so*; do
        library=${library##*/tn-}
        test -s "out/licenses/lib${library%%.so*}.txt"
    done
    test -s out/licenses/tenon.txt
    expect_text out/licenses/dejavu-sans.txt Bitstream
    expect_text out/licenses/LGPL-2.1.txt "LESSER GENERAL PUBLIC"
    expect_equal "$(find out -name '*[b-]c.so*' -o -name '*X11*' -o -name '*stdc++*' -o -name '*crypto*' -o -name '*glib*')" ""

    local run=(--headless --frames 20 --set state=play)
    "$TENON" run game --set 'without=[ui]' "${run[@]}" --audio-out made.wav --screenshot made.png
    rm -r game
    expect_status 0 out/play "${run[@]}" --audio-out packed.wav --screenshot packed.png
    expect_equal "$(cat stderr)" ""
    cmp made.wav packed.wav
    cmp made.png packed.png
}

# A driver of the player's system is played by a library that the game's plugin opens.
test_a_pack_has_assimp_only_for_models_that_need_it() {
    needs_plugins import-model/assimp
    mkdir game
    cp "$SOURCE_DIR/examples/keep/art/hero.glb" game
    echo '{plugins: [import-model], scene: scene.yaml}' >game/game.yaml
    echo 'entities: [{camera3: {}, model: hero.glb}]' >game/scene.yaml
    "$TENON" pack game -o out --renderer null --set audio=null
    expect_equal "$(find out -name '*assimp*')" ""
    expect_status 0 out/play --headless --frames 2
    expect_equal "$(cat stderr)" ""

    cp "$SOURCE_DIR"/examples/meshes/rocket.* game
    echo 'entities: [{camera3: {}, model: rocket.obj}]' >game/scene.yaml
    "$TENON" pack game -o out --renderer null --set audio=null
    test -s out/licenses/libassimp.txt
    expect_status 0 out/play --headless --frames 2
    expect_equal "$(cat stderr)" ""
}

test_a_packs_libraries_do_not_shadow_the_systems() {
    write_bare_game 'plugins: [driven]' 'without: [render-null]'
    echo 'const char *zip_libzip_version(void); void *which(void) { return zip_libzip_version; }' >driver.c
    cc -shared -fPIC driver.c -lzip -o driver.so
    cat >game/driven.c <<'C'
#define _GNU_SOURCE
#include <dlfcn.h>
#include <tenon/plugin.h>
static TnResult start(TnInstance *self, TnError *error) {
    void *(*which)(void) = dlsym(dlopen("./driver.so", RTLD_NOW), "which");
    Dl_info about;
    return !dladdr(which(), &about) || puts(about.dli_fname) < 0;
}
TN_PLUGIN("driven", .start = start);
C
    "$TENON" pack game -o out
    test -e out/lib/tn-zip.so.*
    expect_status 0 out/play --headless --frames 1
    expect_text stdout /libzip.so
    expect_no_text stdout out/
}

# packed_plugins: prints those of the game's pack that not every game gets.
packed_plugins() {
    "$TENON" pack game -o out --renderer null |
        grep -owE 'sound|tilemap|import-font' | sort -u | xargs
}

test_pack_goes_by_what_plugins_declare_and_not_by_words() {
    mkdir game
    echo 'name: a sound tilemap' >game/game.yaml
    echo 'lines: [The sound of a tilemap.]' >game/story.yaml
    expect_equal "$(packed_plugins)" ""
    echo 'entities: [{listener: {}}]' >game/ear.yaml
    expect_equal "$(packed_plugins)" sound
    rm game/ear.yaml
    echo 'slider: {setting: sound.music}' >menu.yaml
    zip -q game/more.zip menu.yaml
    echo 'mounts: [more.zip]' >>game/game.yaml
    touch game/LEVEL.TMX
    expect_equal "$(packed_plugins)" "sound tilemap"
}

test_check_warns_of_names_that_windows_forbids() {
    write_bare_game
    mkdir game/{art,build}
    touch game/art/{hero.png,Hero.png,nul.txt,'12:30.png',console.png} game/build/a:b
    expect_status 0 "$TENON" check game
    expect_text stdout "3 warnings"
    expect_text stderr "game/art/hero.png: another name there differs only in letter case"
    expect_text stderr "game/art/nul.txt: Windows keeps the names"
    expect_text stderr "game/art/12:30.png: Windows allows no control character"
}

test_pack_keeps_a_set_value_that_begins_with_a_hash() {
    mkdir game
    echo 'stock: [input]' >game/game.yaml
    expect_status 0 "$TENON" pack game -o out --set 'window.clear=#102030'
    expect_text out/game.yaml '"window.clear": "#102030"'
}

test_pack_leaves_out_plugins_that_only_add_subcommands() {
    write_bare_game 'commands: [editor]'
    printf '%s\n' '#include <tenon/plugin.h>' 'TN_PLUGIN("editor", .version = "1");' >game/editor.c
    expect_status 0 "$TENON" pack game -o out
    expect_no_text out/game.yaml editor
    expect_equal "$(find out -name 'editor*')" ""
}

test_pack_takes_a_game_that_reads_no_files() {
    mkdir game
    echo 'stock: []' >game/game.yaml
    expect_status 0 "$TENON" pack game -o out
    expect_status 0 out/play --headless --frames 1
}

test_pack_keeps_sound_for_code_that_makes_clips() {
    mkdir game
    echo 'plugins: [synth]' >game/game.yaml
    local kind
    for kind in TN_IMAGE_KIND TN_CLIP_KIND; do
        printf '%s\n' '#include <tenon/clip.h>' '#include <tenon/image.h>' '#include <tenon/plugin.h>' \
            "TN_PLUGIN(\"synth\", .version = $kind);" >game/synth.c
        "$TENON" pack game -o "$kind"
    done
    test ! -e TN_IMAGE_KIND/lib/tenon/plugins/sound.so
    test -e TN_CLIP_KIND/lib/tenon/plugins/sound.so
}

test_pack_bundles_a_plugins_own_library() {
    mkdir far
    echo 'const char *greeting(void) { return "from afar"; }' >far.c
    cc -shared -fPIC far.c -o far/libfar.so
    cat >own.c <<'C'
#include <tenon/plugin.h>
const char *greeting(void);
static TnResult start(TnInstance *self, TnError *error) {
    return puts(greeting()) < 0;
}
TN_PLUGIN("own", .start = start);
C
    cc -shared -fPIC -I "$SOURCE_DIR/sdk/include" own.c -L far -l far -Wl,-rpath,"$PWD/far" -o far/own.so
    write_bare_game 'plugins: [../far/own.so]' 'without: [render-null]'
    expect_status 0 "$TENON" pack game -o out
    expect_text stderr "no licence was found; put it in the game's licenses/libfar.txt"
    mkdir game/licenses
    echo terms >game/licenses/libfar.txt
    expect_status 0 "$TENON" pack game -o out
    expect_equal "$(cat stderr out/licenses/libfar.txt)" terms

    sed -i s/afar/elsewhere/ far.c
    cc -shared -fPIC far.c -o far/libfar.so
    expect_equal "$(out/play --headless --frames 1)" "from afar"
}

test_pack_takes_a_plugin_from_an_older_sdk() {
    write_bare_game 'plugins: [old]'
    cat >game/old.c <<'C'
#include <tenon/plugin.h>
/* What lies past its size is no part of it. */
static const TnPluginDesc desc = {offsetof(TnPluginDesc, needs), .name = "old", .need_count = 9};
TN_EXPORT const TnPluginDesc *tn_plugin_entry(uint32_t host_abi) {
    return &desc;
}
C
    expect_status 0 "$TENON" pack game -o out
    expect_text stdout " old"
    out/play --headless --frames 1
}

test_pack_gathers_the_folder_and_its_mounts() {
    write_bare_game 'mounts: [../common, patch.zip]'
    mkdir -p game/{art,raw,build,.git,tests} common
    touch game/{art/é.png,raw/big.xcf,build/a.txt,.git/config,tests/wanted.png,main.c,notes.md,help.md}
    printf '\xef\xbb\xbfraw/\r\n# a comment\r\n*.md\r\n!help.md\r\n' >game/.packignore
    ln -s .. game/art/loop
    echo game | tee game/{a,b,c}.txt
    echo common | tee common/{b,c}.txt
    echo patch >c.txt
    zip -q game/patch.zip c.txt
    "$TENON" pack game -o game/out
    cp game/out/assets.zip first.zip
    expect_equal "$(LC_ALL=C.UTF-8 unzip -Z1 first.zip | sort | xargs)" "a.txt art/é.png b.txt c.txt help.md"
    expect_equal "$(unzip -p first.zip '?.txt' | xargs)" "game common patch"

    touch -d tomorrow game/a.txt
    "$TENON" pack game -o game/out
    cmp first.zip game/out/assets.zip
}

test_pack_removes_only_what_it_made() {
    write_bare_game
    expect_status 1 "$TENON" pack game -o game
    expect_text stderr "neither an empty folder nor an earlier pack"
    expect_equal "$(ls -A game)" game.yaml

    "$TENON" pack game -o out --set 'plugins=[jobs]'
    echo mine | tee out/README out/lib/tenon/plugins/mod.so outside
    echo ../outside >>out/.tenon-pack
    "$TENON" pack game -o out
    test ! -e out/lib/tenon/plugins/jobs.so
    expect_equal "$(cat out/README out/lib/tenon/plugins/mod.so outside | xargs)" "mine mine mine"

    echo mine >out/lib/tenon/plugins/jobs.so
    listing out >before
    expect_status 1 "$TENON" pack game -o out --set 'plugins=[jobs]'
    expect_text stderr "jobs.so: a file or link that \`tenon pack\` did not make is in the way"
    listing out | cmp before
}

test_pack_refuses_a_game_that_would_not_play() {
    mkdir game
    printf 'stock: [scene]\nscene: first.yaml\n' >game/game.yaml
    expect_status 1 "$TENON" pack game -o out
    expect_text stderr "does not pass \`tenon check\`"
    echo 'entities: []' >game/first.yaml
    echo first.yaml >game/.packignore
    expect_status 1 "$TENON" pack game -o out
    expect_text stderr "the packed game fails its check"
    test ! -e out

    expect_status 2 "$TENON" pack game
    expect_status 2 "$TENON" pack nowhere -o out
    expect_status 2 "$TENON" pack game -o out --set sede=1
    expect_status 2 "$TENON" pack game --outptu out
    expect_text stderr 'did you mean "--output"'
}

test_the_cpp_example_turns_its_planet() {
    needs_plugins cpp render-software
    expect_status 0 "$TENON" check "$SOURCE_DIR/examples/cpp"
    # A quarter turn a second, from the right of the sun to below it.
    "$TENON" run "$SOURCE_DIR/examples/cpp" --headless --frames 60 --screenshot frame.png
    expect_equal "$(convert frame.png -format '%[hex:p{320,390}]' info: | cut -c 1-6)" 5BC0EB
}

run_tests
