#!/bin/bash
# The `tenon` command, on the fixtures of this folder.
# shellcheck source=games.sh
. "$(dirname "$0")/games.sh"

test_help_lists_what_plugins_add() {
    expect_status 0 "$TENON" --help
    expect_text stdout "run [GAME]"
    expect_text stdout "sim "
    expect_text stdout "--trace FILE.json"
    expect_status 0 "$TENON" --version
    grep -qE '^tenon [0-9]+\.[0-9]+\.[0-9]+ ' stdout
}

test_a_bad_command_line_exits_2_with_the_nearest_name() {
    make_game .
    local words message
    while IFS='|' read -r words message; do
        # shellcheck disable=SC2086 # the words are split on purpose
        expect_status 2 "$TENON" $words
        expect_text stderr "$message"
        expect_equal "$(wc -l <stderr)" 1
    done <<'CASES'
|name a command
rnu|did you mean "run"?
smi|did you mean "sim"?
run --frmes 3|unknown option --frmes; did you mean --frames?
frobnicate|unknown command "frobnicate"; `tenon --help` lists them
run --wibble|unknown option --wibble; `tenon --help` lists the options
run --set log.colours=1|the valid ones are log.level, log.modules, log.file
run --set wibble.x=1|the valid ones are name, headless, frames, report, tick_rate, frame_limit, log, stock
run --frames|--frames needs a value
run --frames many|--frames: expected a whole number, not "many"
run --frames -1|out of range
run --set frames|--set takes KEY=VALUE
run --set frame=1|--set frame: unknown key "frame"; did you mean "frames"?
run --set name=[|--set name:
run --renderer tow|did you mean "two"?
run . extra|unexpected argument "extra"
run nowhere|nowhere: there is no such file
CASES
}

test_options_and_the_game_come_in_any_order() {
    make_game "a gäme" "plugins: [base]"
    expect_status 0 "$TENON" run --headless "a gäme" --frames=3 --report 'a: b.json'
    expect_text 'a: b.json' '"frames": 3,'
    expect_status 0 "$TENON" run --frames 9 --watch "a gäme/game.yaml" --set frames=0 --report r.json
    expect_text r.json '"frames": 0,'
    expect_text stderr "--watch does nothing"
}

test_a_plugin_declares_a_flag_and_its_failure_exits_1() {
    make_game . "plugins: [base]"
    expect_status 1 "$TENON" run --fail-base start
    expect_text stderr "error [host] the plugin base failed to start"
    expect_no_text stderr $'\033'
}

test_a_report_that_cannot_be_written_fails_the_run() {
    make_game .
    expect_status 1 "$TENON" run --frames 1 --report nowhere/r.json
    expect_text stderr "nowhere/r.json: cannot write it"
}

test_config_shows_origins_and_reads_back() {
    make_game game "name: 'A \"b\"'" "plugins: [middle]" "providers: {test.base: base}"
    expect_status 0 "$TENON" config game --set log.modules.base=debug --renderer one
    expect_text stdout 'name: "A \"b\""  # game/game.yaml:3:7'
    expect_text stdout '    base: debug  # --set log.modules.base'
    expect_text stdout 'renderer: one  # --renderer'
    expect_text stdout '  tenon.window: window-glfw  # default.yaml:'
    sed 's/  # .*//' stdout >again.yaml
    expect_status 0 "$TENON" config again.yaml
    sed 's/  # .*//' stdout | diff - again.yaml
}

test_plugins_and_graph_follow_the_needs() {
    make_game . "plugins: [top, middle, base]"
    expect_status 0 "$TENON" plugins
    expect_equal "$(grep -v '^ ' stdout | xargs)" "base 2.1 middle 2.1 top 2.1"
    expect_text stdout "needs    test.base/1 (base)"
    expect_text stdout "$BUILD_DIR/tests/top.so"
    expect_status 0 "$TENON" graph
    expect_text stdout '"plugin:top" -> "plugin:middle"'
    expect_equal "$(tail -n 1 stdout)" "}"
}

test_graph_lists_hooks_as_they_run() {
    make_game . "plugins: [top, middle, base]"
    expect_status 0 "$TENON" graph
    expect_text stdout '"hooks:update" [label="update\n0 base\l0 middle\l0 top\l"]'
    expect_text stdout '"hooks:poll" -> "hooks:tick" -> "hooks:update"'
}

# Prints the stock hooks as lines of "MOMENT ORDER PLUGIN", as `tenon graph` gives them.
hooks_in_graph() {
    awk -F '"' '/^    "hooks:[a-z ]*" \[label/ {
        split($4, parts, /\\n/)
        count = split(parts[2], hooks, /\\l/)
        for (i = 1; i < count; i++) print parts[1], hooks[i]
    }' "$1"
}

test_the_manual_shows_every_hook_of_a_tick_in_order() {
    printf '%s\n' "headless: true" "plugins: [combat, tenon-physics, tenon-paths, tenon-net]" "record: run.tnr" >game.yaml
    expect_status 0 "$TENON" graph
    hooks_in_graph stdout | sed -n 's/^tick //p' >graph
    [ "$(wc -l <graph)" -gt 10 ]
    sed -n '/^## The order of a tick/,/^## [^T]/s/^| \(-\?[0-9]*\) | .\([a-z-]*\). |.*/\1 \2/p' \
        "$SOURCE_DIR/docs/architecture.md" >manual
    # The hooks that only a run has, such as those of a recording, are in the manual alone.
    grep -vE ' (replay|inspector)$' manual | uniq | diff - <(grep -vE ' (replay|inspector)$' graph | uniq)
}

test_a_game_s_plugin_adds_a_subcommand() {
    make_game . "commands: [greeter]" "settings: {greeter: {word: Welcome}}"
    expect_status 3 "$TENON" greet Ada --loudly
    expect_equal "$(cat stdout)" "Welcome: Ada --loudly"
    expect_status 0 "$TENON" --help
    expect_text stdout "greet NAME..."
    expect_status 2 "$TENON" gret
    expect_text stderr 'did you mean "greet"?'
    expect_status 0 "$TENON" plugins
    expect_no_text stdout greeter
    expect_status 0 "$TENON" check
    expect_text stdout "no problems"
    make_game . "commands: [greter]"
    expect_status 2 "$TENON" greet
    expect_text stderr 'game.yaml:3:12: unknown plugin "greter"'
}

test_an_installed_plugin_adds_a_subcommand() {
    mkdir -p copy/plugins
    cp "$TENON" "$BUILD_DIR/libtenon.so.1" copy
    cp "$BUILD_DIR/tests/greeter.so" "$BUILD_DIR/plugins/watch.so" copy/plugins
    expect_status 2 copy/tenon greet Ada
    expect_equal "$(cat stdout)" "Hello: Ada"
    expect_status 0 copy/tenon --help
    expect_text stdout "greet NAME..."
    expect_status 2 copy/tenon build
    expect_text stderr 'unknown command "build"'
}

test_settings_of_a_renderer_that_is_not_chosen_do_not_stop_the_game() {
    make_game . "plugins: [viewer]" "renderer: one" "settings: {render-one: {fail: never}}"
    expect_status 0 "$TENON" run --frames 1 --renderer two
    expect_no_text stderr warning
    make_game . "plugins: [viewer]" "settings.render-one.fial: never"
    expect_status 2 "$TENON" run --frames 1 --renderer two
    expect_text stderr 'did you mean "settings.render-one.fail"?'
    make_game . "plugins: [viewer]" "settings: {render-gone: {scale: 2}, future: {x: 1}}"
    expect_status 0 "$TENON" run --frames 1 --renderer two
    expect_text stderr "the plugin render-gone is not installed"
    make_game . "settings: {gmae: {speed: 2}}"
    expect_status 2 "$TENON" run --frames 1
}

test_a_decimal_comma_in_a_group_is_named() {
    make_game . "log: {level: info, file: 0,5}"
    expect_status 2 "$TENON" run
    expect_text stderr "a decimal point where there is a comma"
}

test_ctrl_c_shuts_down_in_reverse() {
    make_game . "plugins: [base, middle]" "frame_limit: 100"
    "$TENON" run --report r.json 2>log &
    wait_until grep -qs 'middle] start' log
    kill -INT $!
    wait $!
    expect_equal "$(tail -n 4 log | cut -d ' ' -f 2- | xargs)" \
        "[middle] stop [base] stop [middle] teardown [base] teardown"
    expect_text r.json '"frames"'
}

test_a_copy_of_the_build_finds_its_own_plugins() {
    mkdir -p lib/tenon/plugins
    cp -L "$BUILD_DIR/libtenon.so.1" lib/
    cp "$TENON" lib/play
    cp "$BUILD_DIR/tests/base.so" lib/tenon/plugins/
    echo "plugins: [base]" >game.yaml
    expect_status 0 lib/play plugins
    expect_text stdout "$(pwd -P)/lib/tenon/plugins/base.so"
}

test_the_host_links_only_libc_and_libyaml() {
    readelf -d "$BUILD_DIR/libtenon.so.1" | grep NEEDED >needed
    expect_text needed libyaml
    if grep -vE 'lib(c|m|yaml-0|asan|ubsan|tsan)\.so|ld-linux' needed; then fail "it links more"; fi
}

test_the_embed_example() {
    [ -d "$BUILD_DIR/examples" ] || skip "the examples are not built"
    expect_status 0 "$BUILD_DIR/examples/embed/embed"
    # 9.8 * (1 + 2 + ... + 60) / 60^2
    expect_text stdout "fell 4.98 m"
}

test_the_custom_interface_example_builds_from_its_sources() {
    cp -R "$SOURCE_DIR/examples/custom-interface" game
    expect_status 0 "$TENON" run game --set settings.weather.warmest=30
    expect_equal "$(xargs <stdout)" "Day 1: 28 degrees, dry Day 2: 26 degrees, rain Day 3: 30 degrees, dry"
    test -f game/build/weather.so
    test -f game/build/forecast.so
}

run_tests
