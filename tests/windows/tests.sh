#!/usr/bin/env bash
# The tests that run.sh runs under Wine.
# shellcheck source=../support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

windows=$BUILD_DIR/windows
programs=$windows/tests/windows/programs
examples=$SOURCE_DIR/examples
wine=$SOURCE_DIR/tests/windows/wine.sh

tenon_exe() {
    "$wine" "$windows/tenon.exe" "$@"
}

# windows_path PATH: with a drive letter and backslashes.
windows_path() {
    echo "Z:${1//\//\\}"
}

logged() {
    wait_until grep -qsF -- "$1" log
}

# find_window TITLE: sets `window`, and gives that the keyboard, as no window manager does.
find_window() {
    export DISPLAY=$WINE_DISPLAY
    window=$(wait_until xdotool search --onlyvisible --name "^$1\$")
    xdotool windowfocus --sync "$window" mousemove --window "$window" 20 20
}

# expect_same_picture A B
expect_same_picture() {
    expect_equal "$(compare -metric AE "$1" "$2" null: 2>&1 || true)" 0
}

# shellcheck source=engine.sh
source "$(dirname "$0")/engine.sh"
# shellcheck source=developing.sh
source "$(dirname "$0")/developing.sh"
# shellcheck source=packing.sh
source "$(dirname "$0")/packing.sh"
run_tests
