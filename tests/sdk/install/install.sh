#!/usr/bin/env bash
# An installation, as a user meets it.
# shellcheck source=../../support/tap.sh
source "$(dirname "$0")/../../support/tap.sh"
# shellcheck source=installed.sh
source "$(dirname "$0")/installed.sh"

test_a_new_game_builds_tests_runs_and_packs() {
    needs_plugins window-glfw render-software
    install_to "$PWD/a prefix"
    tenon new my-game
    echo '[{frame: 2, press: d}, {frame: 10, tap: space}]' >walk.yaml
    local run=(--headless --frames 30 --input walk.yaml)
    tenon run my-game "${run[@]}" --report made.json --screenshot made.png
    expect_no_text my-game/build/build.ninja "$SOURCE_DIR"
    # 29 ticks at 220 a second, 12 of them four times as fast, take the hero from x = 400 to 638.
    expect_equal "$(convert made.png -format '%[hex:p{638,300}]' info: | cut -c 1-6)" FFB347
    meson test -C my-game/build >tested
    grep -qE '^Ok: +1 ' tested

    mv "a prefix" "moved, again"
    touch my-game/src/game.c
    "moved, again/bin/tenon" pack my-game -o packed
    rm -r "moved, again" my-game
    local there="$PWD/it's: a \$folder; é"
    mv packed "$there"
    ln -s "$there/play" link
    env -i ./link "${run[@]}" --report packed.json --screenshot packed.png
    expect_equal "$(hash_of packed.json)" "$(hash_of made.json)"
    cmp made.png packed.png

    start_display
    LD_DEBUG=libs LD_DEBUG_OUTPUT=loader "$there/play" --renderer software --frames 3
    local library
    for library in libtenon tn-yaml tn-glfw tn-freetype; do
        expect_text <(cat loader.*) "calling init: $there/lib/$library"
    done
}

# It calls libm, and so does the SDK's square root when nothing is optimised.
write_plugin() {
    cat >one.c <<'C'
#include <math.h>
#include <tenon/game.h>

static void setup(TnGame *game) {
    volatile float two = 2;
    tn_log(game->host, TN_LOG_WARNING, "%.3f %.3f", cbrtf(two), tn_sqrt(two));
}

TN_GAME("one", .setup = setup);
C
    printf 'stock: []\nplugins: [one]\n' >game.yaml
}

test_a_plugin_builds_with_only_the_compiler_flags() {
    install_to "$PWD/prefix"
    write_plugin
    local flags
    read -ra flags < <(PKG_CONFIG_PATH=$(pkg_config_of prefix) pkg-config --cflags tenon)
    [[ ${flags[*]} == *-ffp-contract=off* ]]
    cc -shared -fPIC "${flags[@]}" one.c -o one.so
    expect_status 0 tenon run --headless --frames 1
    expect_text stderr "1.260 1.414"

    rm one.so
    expect_status 0 tenon run --headless --frames 1
    expect_text stderr "1.260 1.414"
}

test_the_conformance_suite_runs_from_it() {
    needs_plugins render-software
    install_to "$PWD/prefix"
    expect_status 0 tenon-conformance software
    expect_text stdout '# 0 failed'
    expect_status 1 tenon-conformance absent
}

test_cmake_builds_a_plugin_and_a_program() {
    install_to "$PWD/prefix"
    write_plugin
    printf '%s\n' '#include <tenon/engine.h>' \
        'int main(int count, char **words) { return tn_main(count, (const char *const *)words); }' >main.c
    cat >CMakeLists.txt <<'CMAKE'
cmake_minimum_required(VERSION 3.16)
project(one C)
find_package(Tenon 1.0 REQUIRED)
add_library(one MODULE one.c)
set_target_properties(one PROPERTIES PREFIX "")
target_link_libraries(one Tenon::sdk)
add_executable(own main.c)
target_link_libraries(own Tenon::tenon)
add_custom_target(version ALL Tenon::command --version)
CMAKE
    cmake -G Ninja -B build -DCMAKE_PREFIX_PATH="$PWD/prefix" >configured
    ninja -C build -v >built
    expect_text built -ffp-contract=off
    expect_text built "(ABI "
    expect_status 0 build/own run --headless --frames 1
    expect_text stderr "1.260 1.414"
}

# completions WORD...: what Bash offers for the last one.
completions() {
    COMP_WORDS=(tenon "$@")
    COMP_CWORD=$#
    _tenon tenon "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}

test_the_manual_and_completion_agree_with_help() {
    install_to "$PWD/prefix"
    local manual=prefix/share/man/man1/tenon.1
    tenon --help >help
    expect_equal "$(sed -n '/^\.SH COMMANDS/,/^\.SH EXIT/s/^\(\.B \)\?\\&//p' "$manual" | tr -d '\\ \n')" \
        "$(grep '^  ' help | tr -d ' \n')"
    expect_text "$manual" '.B \&\-\-frames N'
    expect_no_text "$manual" @

    # shellcheck source=../../../sdk/install/completion.bash
    source prefix/share/bash-completion/completions/tenon
    expect_equal "$(completions p)" "pack plugins"
    expect_equal "$(completions run --wa)" --watch
    expect_equal "$(completions run --renderer v)" vulkan
    expect_equal "$(completions sim --p)" --plot
    expect_equal "$(completions sh)" show
    expect_equal "$(completions pack -o)" -o
    expect_equal "$(completions new --)" "--help --template"
    expect_equal "$(completions new --template p)" platformer
    expect_equal "$(completions run my-)" ""
    expect_equal "$(completions run -- | wc -w)" "$(($(grep -c '^  --' help) - 1))"
}

test_it_holds_the_sdk_and_no_path_of_the_build() {
    install_to "$PWD/prefix"
    diff -r "$SOURCE_DIR/sdk/include" prefix/include
    expect_text <(readelf -d "$(find prefix -name libtenon.so)") "soname: [libtenon.so.1]"
    expect_equal "$(find prefix -name hello.so)" ""
    find prefix -type f -executable -exec readelf -d {} + | grep -E 'R(UN)?PATH' >searched
    if grep -E '[:[]/' searched; then fail "a search path is absolute"; fi
}

# The backends are taken away, which is what a build without them comes to.
test_a_server_needs_no_backend() {
    install_to "$PWD/prefix"
    find prefix \( -name 'render-*.so' ! -name render-null.so -o -name window-glfw.so \
        -o -name audio-openal.so \) -delete
    local game=$SOURCE_DIR/examples/dungeon
    expect_status 0 tenon check "$game"
    expect_status 0 tenon plugins "$game"
    expect_status 0 tenon run "$game" --headless --frames 5 --report report.json
    expect_equal "$(cat stderr)" ""
    expect_equal "$(jq -r '.renderer + " " + .audio' report.json)" "null null"
    expect_status 0 tenon run "$game" --frames 2
    expect_text stderr "built without window-glfw"
    expect_status 2 tenon run "$game" --headless --frames 1 --renderer software
}

test_a_subproject_with_no_backends_configures() {
    "$TENON" new game
    mkdir game/subprojects
    ln -s "$SOURCE_DIR" game/subprojects/tenon
    meson setup game/build game --force-fallback-for tenon -Dauto_features=disabled >configured
    meson introspect --targets game/build | jq -r '.[].name' >targets
    grep -qx ecs targets
    grep -qx game-test targets
    if grep -E '^(hello|test-.*|render-(vulkan|opengl|software)|window-glfw|audio-openal)$' targets; then
        fail "it would build too much"
    fi
}

run_tests
