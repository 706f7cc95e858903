#!/bin/bash
# Names and paths from users stay text in everything that Tenon writes or starts.
# shellcheck source=../support/tap.sh
. "$(dirname "$0")/../support/tap.sh"

# shellcheck disable=SC2016 # nothing here may ever be expanded
plain='-a b "c" '\''d'\'' $(touch hit) `touch hit` %s%n \l <b>&amp; ]]> é漢'
controls=$'\e[31m\xc2\x9b\r\nerror [host] forged\x7f'
export ODD_NAME=$plain$controls$'\xff\xed\xa0\x80\xef\xbf\xbf'
export ODD_SYSTEM=${ODD_NAME// /_} # a system's name has no space

expect_utf8() {
    iconv -f UTF-8 -t UTF-16 "$1" >/dev/null || fail "$1 is not UTF-8"
}

expect_inert() {
    expect_utf8 "$1"
    if LC_ALL=C grep -aP '[\x00-\x08\x0b-\x1f\x7f]|\xc2[\x80-\x9f]|^error \[host\] forged' "$1"; then
        fail "$1 could drive a terminal"
    fi
}

expect_harmless() {
    expect_inert "$1"
    expect_text "$1" "$plain"
}

# The game's folder, and so its name, is odd too.
make_game() {
    game=./$ODD_NAME
    mkdir "$game"
    printf '%s\n' "stock: [trace]" "plugins: ['$BUILD_DIR/tests/odd.so']" "renderer: 'null'" \
        "audio: 'null'" >"$game/game.yaml"
}

test_the_report_and_the_trace_are_json() {
    make_game
    expect_status 0 "$TENON" run "$game" --headless --frames 1 --report report --trace trace
    expect_utf8 report
    expect_utf8 trace
    local name=$plain$controls
    local odd=(--arg name "$name" --arg system "${name// /_}" -e)
    jq "${odd[@]}" 'any(.systems[]; .name | startswith($system))' report
    jq "${odd[@]}" '.[0].args.name | startswith($name)' trace
    jq "${odd[@]}" 'any(.[]; .ph == "X" and (.name | startswith($system)))' trace
}

test_the_graph_is_dot() {
    make_game
    expect_status 0 "$TENON" graph "$game"
    mv stdout graph.dot
    expect_status 0 dot -Tsvg graph.dot
    expect_equal "$(cat stderr)" ""
    xmllint --nonet --xpath 'string(/*)' stdout >words
    expect_text words "${plain// /_}"
}

test_logs_and_listings_do_not_drive_the_terminal() {
    make_game
    expect_status 0 "$TENON" run "$game" --headless --frames 1 --set log.file=log
    expect_harmless stderr
    expect_harmless log
    cp "$BUILD_DIR/tests/odd.so" "$game"
    local command
    for command in check config plugins; do
        expect_status 0 "$TENON" "$command" "$game" --set plugins=odd
        expect_harmless stdout
    done
    expect_status 2 "$TENON" run "$game/missing"
    expect_harmless stderr
    expect_status 1 "$TENON" sim "$game/missing"
    expect_harmless stderr
}

test_sim_writes_json_svg_and_a_summary() {
    local name scenario=./$ODD_NAME.yaml
    name=$(jq -an --arg name "$plain$controls" '$name + "\uffff"')
    echo "{pools: {$name: {max: 9}}, abilities: {$name: {cost: {$name: 1}}}}" >catalog.yaml
    echo "{catalog: catalog.yaml, duration: 1, casters: {$name: {abilities: [$name]}}," \
        "script: [{at: 0, caster: $name, cast: $name}, {at: 1, show: $name}]}" >"$scenario"
    expect_status 0 "$TENON" sim "$scenario" --json
    jq -se ".[0].caster == $name and .[0].ability == $name and .[-1].pools[$name] == 8" stdout
    expect_status 0 "$TENON" sim "$scenario" --plot plot.svg
    expect_harmless stdout
    xmllint --nonet --xpath 'string(/*)' plot.svg >words
    expect_equal "$(grep -cF -- "$plain" words)" 4
}

test_a_build_takes_paths_as_they_are() {
    local game=./$ODD_NAME name="@-o \$x"
    mkdir -p "$game/src"
    printf '%s\n' "stock: []" "plugins: ['$name']" >"$game/game.yaml"
    printf '%s\n' '#include <tenon/plugin.h>' "TN_PLUGIN(\"$name\", .version = \"1\");" \
        >"$game/src/$plain.c"
    expect_status 0 "$TENON" check "$game"
    [ -f "$game/build/$name.so" ] || fail "nothing was built: $(cat stderr)"
    echo 'wrong' >"$game/src/$ODD_NAME.c"
    touch -d '1 hour ago' "$game/build/$name.so"
    expect_status 1 "$TENON" check "$game"
    expect_harmless stderr
    expect_equal "$(find . -name hit)" ""
}

test_new_and_pack_print_commands_that_can_be_pasted() {
    expect_status 0 "$TENON" new "./$ODD_NAME"
    expect_inert stdout
    eval "set -- $(tail -n 1 stdout)"
    expect_equal "$3" "./$ODD_NAME"

    mkdir game
    printf '%s\n' "stock: [files]" "plugins: [loud]" >game/game.yaml
    printf '%s\n' '#include <tenon/plugin.h>' 'TN_PLUGIN("loud\033[31m\302\233", .version = "1");' \
        >game/loud.c
    expect_status 0 "$TENON" pack game -o "./$ODD_NAME.pack"
    expect_inert stdout
    expect_text stdout 'loud?[31m?'
    eval "set -- $(tail -n 1 stdout)"
    expect_equal "$1" "./$ODD_NAME.pack/play"
    expect_equal "$(find . -name hit)" ""
}

# Opening a window sets the process's locale, which these calls follow.
test_no_plugin_that_reads_game_files_follows_the_locale() {
    nm -Du "$BUILD_DIR"/plugins/{files,files/zip,assets,scene,tilemap,ui,input,gameplay}.so >imports
    expect_no_text imports casecmp
}

run_tests
