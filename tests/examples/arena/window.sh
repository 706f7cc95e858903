#!/bin/bash
# Arena in a real window under Xvfb, played through xdotool. No step waits for a fixed time.
source "$(dirname "$0")/../../support/tap.sh"
arena=$SOURCE_DIR/examples/arena

# In this copy the hero lives and the frost nova cools down for as long as a slow machine needs.
copy_arena() {
    mkdir game
    cp -r "$arena"/{*.yaml,art,sound,levels,prefabs,spells,effects} game
    sed -i 's/max_health: 150,/max_health: 150000,/; s/frost_nova: {cooldown: 5/&000/' \
        game/abilities.yaml
}

# open_arena OPTION...: sets `game` and `window`, and returns once the match is on screen.
open_arena() {
    start_display
    copy_arena
    "$TENON" run game --set audio=null --set 'window.size=[640, 360]' --report live.json \
        --set log.level=warning "$@" 2>log &
    game=$!
    window=$(wait_until xdotool search --onlyvisible --name '^Arena$')
    xdotool mousemove --window "$window" 500 100
    wait_until shows 0.04 0.055 'r > 0.8 && g < 0.45' # the health bar
}

# shows X Y TEST: whether ImageMagick's expression holds at that fraction of the window.
shows() {
    xwd -silent -id "$window" >window.xwd &&
        [ "$(convert window.xwd -set option:distort:viewport "1x1+%[fx:int(w*$1)]+%[fx:int(h*$2)]" \
            -filter point -distort SRT 0 -format "%[fx:$3]" info:)" = 1 ]
}

# The frost nova's icon is blue until it is cast, and the pause dims the health bar.
cast_and_pause() {
    wait_until shows 0.574 0.922 'b > 0.45'
    xdotool keydown d mousedown 1 key 3
    wait_until shows 0.574 0.922 'b < 0.35'
    xdotool keyup d mouseup 1 key space
    wait_until shows 0.04 0.055 'r < 0.5'
}

quit() {
    xdotool key Escape
    wait "$game"
    expect_equal "$(cat log)" ""
}

test_it_plays_on_vulkan_through_a_resize_and_validation_is_silent() {
    open_arena --renderer vulkan --set gpu.validate=true --screenshot last.png
    xdotool windowsize --sync "$window" 800 450
    cast_and_pause
    quit
    expect_equal "$(jq -c '[.renderer, .states]' live.json)" '["vulkan",["main","paused"]]'
    expect_equal "$(identify -format '%w %h' last.png)" "800 450"
}

test_a_recording_with_a_swap_replays_headless_on_other_threads() {
    open_arena --renderer opengl --threads 1 --record run.rec --set frame_limit=45
    xdotool key F2
    cast_and_pause
    quit
    expect_equal "$(jq -r .renderer live.json)" software
    expect_status 0 "$TENON" run game --headless --renderer vulkan --threads 4 \
        --replay run.rec --report again.json
    expect_text stderr 'the replay matches up to its end'
    expect_equal "$(jq -c '[.world_hash, .states]' again.json)" \
        "$(jq -c '[.world_hash, ["main", "paused"]]' live.json)"
}

# A game that spins would be through these frames in a blink. A busy machine only makes them slower.
test_a_paused_game_waits_between_frames() {
    start_display
    echo '- {frame: 20, tap: space}' >pause.yaml
    TIMEFORMAT='%3R %3U %3S'
    { time "$TENON" run "$arena" --renderer null --set audio=null --frames 120 \
        --input pause.yaml --report r.json 2>log; } 2>seconds
    expect_equal "$(jq -c .states r.json)" '["main","paused"]'
    awk '{ exit !($1 > 1 && $2 + $3 < $1 * 0.6) }' seconds ||
        fail "real, user and system seconds: $(cat seconds)"
}

run_tests
