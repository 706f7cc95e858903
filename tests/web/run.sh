#!/usr/bin/env bash
# run.sh BUILD [PATTERN]: runs the tests of BUILD/web in Chromium, or those whose names fit the
# pattern, and prints TAP. BUILD is the build for Linux, which packs the games.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
BUILD_DIR=$(realpath "$1")
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
export BUILD_DIR WORK

# One pack has all the plugins of the golden runs, and is given each run's files. It is made from
# the archive that an installed Tenon would use.
run_golden() {
    mkdir "$WORK/golden" "$WORK/sdk"
    tar -C "$WORK/sdk" --strip-components 1 -xf "$("$here/../../cross/dist_web.sh" "$BUILD_DIR")"
    cp "$BUILD_DIR/tests/golden/plugin/golden.so" "$WORK/golden"
    cp "$BUILD_DIR/web/tests/golden/plugin/golden.so" "$WORK/golden/golden.wasm"
    cp -r "$here/../../examples/arena/src" "$WORK/golden"
    printf '%s\n' 'plugins: [combat, tenon-physics, tenon-paths, tenon-net, tenon-touch, tilemap, import-model, sound, golden, arena]' 'renderer: ["null", software]' \
        >"$WORK/golden/game.yaml"
    "$BUILD_DIR/tenon" pack "$WORK/golden" --target web -o "$WORK/golden-pack" \
        --sdk "$WORK/sdk" --with wav --with vorbis >/dev/null
    # One pixel on the edge of a letter of Arena's banner is a shade darker here.
    GLYPH_PIXELS=1 PAINTED_GAMES=arena PACK=$WORK/golden-pack RECORDER=$BUILD_DIR/tenon EMULATOR=$here/emulator.mjs \
        "$here/../golden/golden.sh"
}

[ $# -gt 1 ] || run_golden
node "$here/tests.mjs" "${2:-}"
