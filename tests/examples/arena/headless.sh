#!/bin/bash
# Arena from the command line, with no display.
source "$(dirname "$0")/../../support/tap.sh"
arena=$SOURCE_DIR/examples/arena

# play REPORT OPTION...: it must log nothing.
play() {
    expect_status 0 "$TENON" run "$arena" --headless --set log.level=warning --report "$@"
    expect_equal "$(cat stderr)" ""
}

# expect_one_hash REPORT...
expect_one_hash() {
    expect_equal "$(jq -r .world_hash "$@" | grep -cE '^[0-9a-f]{16}$')" $#
    expect_equal "$(jq -r .world_hash "$@" | sort -u | wc -l)" 1
}

# expect_alike PICTURE PICTURE: their mean difference is under 1/255.
expect_alike() {
    expect_equal "$(convert "$1" "$2" -compose difference -composite -alpha off \
        -format '%[fx:mean < 1/255]' info:)" 1
}

# loudness FILE START LENGTH: the root mean square, in thousandths.
loudness() {
    sox "$1" -n trim "$2" "$3" stat 2>&1 | awk '/^RMS +amplitude/ { print int($3 * 1000) }'
}

test_check_finds_nothing() {
    expect_status 0 "$TENON" check "$arena"
    expect_no_text stderr warning
}

test_the_match_gives_a_picture_a_sound_and_one_hash_on_any_threads() {
    for threads in 1 2 4; do
        play "$threads.json" --renderer vulkan --threads "$threads" --frames 600 \
            --input "$arena/match.yaml" --screenshot "$threads.png" --audio-out "$threads.wav"
    done
    expect_one_hash {1,2,4}.json
    expect_equal "$(jq -c '[.frames, .renderer, .states]' 1.json)" '[600,"vulkan",["main"]]'
    cmp 1.png 4.png
    cmp 1.wav 4.wav
    expect_equal "$(identify -format '%w %h %[fx:standard_deviation > 0.1]' 1.png)" "1280 720 1"
    expect_equal "$(soxi -s 1.wav)" 480000
    [ "$(loudness 1.wav 0 10)" -gt 20 ] || fail "the match is too quiet"
}

test_music_and_effects_each_sound() {
    play r.json --frames 120 --audio-out music.wav --set sound.effects=0
    [ "$(loudness music.wav 0.2 1.8)" -gt 10 ] || fail "there is no music"
    echo '- {frame: 100, tap: "3"}' >nova.yaml
    play r.json --frames 120 --audio-out effects.wav --set sound.music=0 --input nova.yaml
    expect_equal "$(loudness effects.wav 1.3 0.3)" 0
    [ "$(loudness effects.wav 1.7 0.3)" -gt 10 ] || fail "the frost nova is silent"
}

test_a_pause_stops_running_and_not_core() {
    echo '- {frame: 60, tap: space}' >pause.yaml
    play early.json --frames 100 --input pause.yaml
    play late.json --frames 150 --input pause.yaml
    expect_equal "$(jq -c .states late.json)" '["main","paused"]'
    jq -sc '[.[].systems | map(select(.name | startswith("arena."))
        | select(.stage != "startup"))] | transpose
        | map({set: .[0].set, more: (.[1].runs - .[0].runs)}) | unique' early.json late.json >runs
    expect_equal "$(jq -c 'map(select(.set == "running").more)' runs)" '[0]'
    expect_equal "$(jq -c 'map(select(.set == "core").more)' runs)" '[50]'
}

test_300_frames_equal_150_a_save_and_150_more() {
    local later='pointer: [300, 600], tap: "2"'
    echo '- {frame: 70, pointer: [1160, 400], press: mouse_left}
- {frame: 120, press: d, tap: "4"}' >first.yaml
    echo "- {frame: 100, $later}" >second.yaml
    { cat first.yaml && echo "- {frame: 250, $later}"; } >whole.yaml
    play whole.json --frames 300 --input whole.yaml
    play first.json --frames 150 --input first.yaml --save half.save
    play second.json --frames 150 --input second.yaml --load half.save --threads 4
    expect_one_hash whole.json second.json
}

test_all_four_renderers_give_one_hash_and_one_picture() {
    play null.json --renderer null --frames 600 --input "$arena/match.yaml"
    for renderer in software vulkan opengl; do
        play "$renderer.json" --renderer "$renderer" --frames 600 --input "$arena/match.yaml" \
            --screenshot "$renderer.png"
        expect_equal "$(jq -r .renderer "$renderer.json")" "$renderer"
        expect_alike software.png "$renderer.png"
    done
    expect_one_hash {null,software,vulkan,opengl}.json
}

test_f2_and_set_swap_the_renderer_and_leave_the_world_alone() {
    printf -- '- {frame: %s, tap: f2}\n' 20 40 >f2.yaml
    for swap in software:opengl vulkan:software opengl:vulkan; do
        play "${swap%:*}.json" --renderer "${swap%:*}" --frames 120 --input f2.yaml
        expect_equal "$(jq -r .renderer "${swap%:*}.json")" "${swap#*:}"
    done
    expect_one_hash {software,vulkan,opengl}.json

    echo '- {frame: 90, set: {renderer: opengl}}' >set.yaml
    play plain.json --frames 120 --screenshot plain.png
    play set.json --frames 120 --screenshot set.png --input set.yaml
    expect_equal "$(jq -r .renderer set.json)" opengl
    expect_one_hash plain.json set.json
    expect_alike plain.png set.png
}

test_f2_gets_past_a_renderer_that_does_not_start() {
    printf -- '- {frame: %s, tap: f2}\n' 20 40 >f2.yaml
    VK_ICD_FILENAMES=$PWD/none.json VK_DRIVER_FILES=$PWD/none.json "$TENON" run "$arena" \
        --headless --frames 60 --input f2.yaml --report r.json 2>log || true
    expect_text log vulkan
    expect_equal "$(jq -c '[.frames, .renderer]' r.json)" '[60,"opengl"]'
}

test_the_window_size_changes_the_picture_and_not_the_match() {
    play wide.json --frames 600 --input "$arena/match.yaml" --screenshot wide.png
    play tall.json --frames 600 --input "$arena/match.yaml" --screenshot tall.png \
        --set 'window.size=[640, 800]'
    expect_one_hash wide.json tall.json
    convert wide.png -scale 160x90 wanted.png
    convert tall.png -crop 640x360+0+220 +repage -scale 160x90 got.png
    expect_alike wanted.png got.png
}

test_a_misspelt_name_in_the_book_is_an_error() {
    mkdir game
    cp -r "$arena"/{*.yaml,art,sound,levels,prefabs,spells,effects} game
    sed -i 's/ability: meteor/ability: Meteor/; s/effect: dazed/effect: dased/' game/scene.yaml
    "$TENON" run game --headless --frames 1 2>log || true
    expect_text log 'names the ability "Meteor", which the catalog lacks'
    expect_text log 'names the effect "dased", which the catalog lacks'
}

run_tests
