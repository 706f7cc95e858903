#!/usr/bin/env bash
# The inventory example from the command line: checked, on each renderer, and packed.
# shellcheck source=../support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
game=$SOURCE_DIR/examples/inventory

# shoot FILE COMMAND...: the bag in German, with a tooltip and a cooldown. Any warning fails.
shoot() {
    local file=$1
    shift
    echo '[{frame: 2, tap: [q, i]}, {frame: 4, pointer: [110, 62]}]' >play.yaml
    expect_status 0 "$@" --headless --frames 40 --set 'window.size=[320, 180]' --set language=Deutsch \
        --input "$PWD/play.yaml" --log warning --screenshot "$file"
    expect_equal "$(cat stderr)" ""
}

# count_pixels FILE COLOR
count_pixels() {
    convert "$1" -alpha off -fill black +opaque "$2" -fill white -opaque "$2" \
        -format '%[fx:round(mean * w * h)]' info:
}

test_check_finds_nothing() {
    expect_status 0 "$TENON" check "$game"
    expect_text stdout "no problems"
    expect_no_text stderr warning
}

test_it_looks_the_same_on_each_renderer() {
    local renderer mean
    shoot software.png "$TENON" run "$game" --renderer software
    for renderer in vulkan opengl; do
        [ -f "$BUILD_DIR/plugins/render-$renderer.so" ] || skip "render-$renderer is not built"
        shoot other.png "$TENON" run "$game" --renderer "$renderer"
        mean=$(convert software.png other.png -alpha off -compose difference -composite \
            -format '%[fx:255 * mean]' info:)
        awk "BEGIN { exit !($mean < 0.1) }" || fail "$renderer is $mean apart"
    done
}

test_a_pack_has_the_fonts_sounds_and_tables_of_its_theme() {
    skip_if_sanitized "a pack's launcher does not load the sanitizer"
    cp -r "$game" game
    rm game/meson.build
    expect_status 0 "$TENON" pack game -o packed --renderer software --set audio=null
    shoot loose.png "$TENON" run game --renderer software
    rm -r game
    shoot packed.png packed/play
    cmp loose.png packed.png
    # The tooltip's "+10" in the bitmap font has 9 + 10 + 16 pixels.
    expect_equal "$(count_pixels packed.png '#7af08c')" 35
    test -f packed/lib/tenon/plugins/sound.so
    test -f packed/lib/tenon/plugins/import-sound.so
}

run_tests
