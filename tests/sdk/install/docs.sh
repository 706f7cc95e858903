#!/usr/bin/env bash
# The code in the manual compiles, and the tutorial works. CONTRIBUTING.md has the conventions.
# shellcheck source=../../support/tap.sh
source "$(dirname "$0")/../../support/tap.sh"
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=installed.sh
source "$here/installed.sh"

# compile_snippets PAGE...
compile_snippets() {
    awk -f "$here/snippets.awk" "$@"
    cc -std=c11 -Wall -Wextra -Wno-unused -Wno-unused-parameter -Wno-missing-field-initializers \
        -Werror -fsyntax-only -I "$SOURCE_DIR/sdk/include" -I "$here" snippet-*.c
}

test_every_snippet_compiles() {
    local pages
    mapfile -t pages < <(find "$SOURCE_DIR"/{*.md,docs} -name '*.md' ! -name '*tutorial.md')
    compile_snippets "${pages[@]}"
    expect_equal "$(find . -name 'snippet-*.c' | wc -l)" "$(cat "${pages[@]}" | grep -cE '^ *```[cC]\b')"
}

test_a_wrong_snippet_is_found() {
    printf '%s\n' '# Page' '```c' 'tn_despawn(world);' '```' >page.md
    expect_status 1 compile_snippets page.md
    expect_text stderr page.md:3:
}

test_the_plugins_of_the_page_on_plugins_build_and_run() {
    compile_snippets "$SOURCE_DIR/docs/plugins.md"
    mkdir first
    mv src/greeter.c first
    printf '%s\n' 'name: Cave' 'plugins: [forecast, weather]' 'commands: [level-tool]' >game.yaml
    expect_status 0 "$TENON" convert-level cave.txt
    expect_equal "$(cat stdout)" "Converting cave.txt for Cave"
    expect_status 0 "$TENON" run --headless --frames 1
    expect_text stderr "info [forecast] 24 degrees"
    cd first
    mkdir src
    mv greeter.c src
    echo 'plugins: [greeter]' >game.yaml
    expect_status 0 "$TENON" run --headless --frames 1
    expect_text stderr "info [greeter] hello"
}

# edit PATH above|below|instead TEXT: puts standard input at the one line that has the text.
edit() {
    expect_equal "$(grep -cF -- "$3" "$1")" 1
    local line
    line=$(grep -nF -- "$3" "$1" | cut -d : -f 1)
    if [ "$2" = above ]; then line=$((line - 1)); fi
    sed -i "${line}r /dev/stdin" "$1"
    if [ "$2" = instead ]; then sed -i "${line}d" "$1"; fi
}

# A reader closes each window. Here it closes after a few frames.
test_the_tutorial_followed_to_the_letter() {
    needs_plugins window-glfw render-software
    install_to "$PWD/prefix"
    start_display
    awk -f "$here/tutorial.awk" "$SOURCE_DIR/docs/tutorial.md" |
        sed -E 's/^(tenon run --watch|.*\/play)$/& --frames 3/' >steps.sh
    mkdir empty
    (
        cd empty
        # shellcheck source=/dev/null
        source ../steps.sh
    )
    expect_text empty/coin-dash/build/meson-logs/testlog.txt "Tested: 3 | Passing: 3"
    empty/coin-dash-linux/play --headless --frames 600 --report report.json --screenshot caught.png
    expect_equal "$(jq -r '.states[-1]' report.json)" over
    cmp caught.png empty/caught.png

    awk -f "$here/tutorial.awk" "$SOURCE_DIR/docs/online-tutorial.md" >online.sh
    cd empty/coin-dash
    # shellcheck source=/dev/null
    source ../../online.sh
    expect_text build/meson-logs/testlog.txt "Tested: 4 | Passing: 4"
}

run_tests
