# shellcheck shell=bash disable=SC2154 # tests.sh sets the variables
# The engine on Windows: its files, its renderers and its window.

test_the_layer_over_the_system_keeps_its_rules() {
    expect_status 0 "$wine" "$programs/system.exe"
    expect_text stdout "all passed"
}

conforms() {
    expect_status 0 env "WINEPATH=$(windows_path "$windows")" \
        "$wine" "$windows/sdk/conformance/tenon-conformance.exe" "$1"
    expect_text stdout "# 0 failed"
}

test_the_software_renderer_conforms() { conforms software; }
test_the_vulkan_renderer_conforms() { conforms vulkan; }
test_the_opengl_renderer_conforms() { conforms opengl; }

test_paths_may_have_drives_backslashes_accents_and_any_length() {
    local folder
    folder="$PWD/é 游戏$(printf '/a folder with a long name %s' 1 2 3 4 5 6 7 8 9 10)"
    mkdir -p "$folder/sub"
    echo 'entities: [{transform: {position: [1, 2]}}]' >"$folder/sub/scène.yaml"
    echo 'scene: sub\scène.yaml' >"$folder/game.yaml"
    local there
    there=$(windows_path "$folder")
    expect_status 0 tenon_exe run "$there\\" --headless --frames 2 --save "$there\\ü.save" \
        --screenshot "$there\\sub\\..\\ü.png" --record "$there\\ü.rec"
    expect_equal "$(cat stderr)" ""
    expect_equal "$(ls -Am --width=0 "$folder")" "game.yaml, sub, ü.png, ü.rec, ü.save"
    expect_status 2 tenon_exe run 'nowhere é 🎲'
    expect_text stderr 'nowhere é 🎲: there is no such file'
}

test_a_path_in_another_letter_case_is_refused_as_on_linux() {
    mkdir -p game/Levels
    echo 'entities: []' >game/Levels/one.yaml
    echo 'scene: levels/one.yaml' >game/game.yaml
    expect_status 1 tenon_exe check game
    expect_text stderr '"Levels/one.yaml" differs only in letter case'
    expect_status 0 tenon_exe check game --set scene=Levels/one.yaml
}

test_saves_and_recordings_move_in_both_directions() {
    local match=("$examples/arena" --headless --renderer null --audio null --log warning)
    local played=(--frames 200 --input "$examples/arena/match.yaml")
    "$TENON" run "${match[@]}" "${played[@]}" --save linux.save
    tenon_exe run "${match[@]}" "${played[@]}" --save windows.save --record windows.rec
    expect_status 0 "$TENON" run "${match[@]}" --log info --replay windows.rec
    expect_text stderr "the replay matches up to its end"
    "$TENON" run "${match[@]}" --load windows.save --frames 60 --report linux.json
    tenon_exe run "${match[@]}" --load linux.save --frames 60 --report windows.json
    expect_equal "$(jq -c '[.ticks, .world_hash]' windows.json)" \
        "$(jq -ce '[.ticks, .world_hash]' linux.json)"
}

# Each file is another format. The sounds play one after the other.
make_formats() {
    mkdir game
    sox -D -r 44100 -n -b 16 game/a.wav synth 0.2 sine 440 vol 0.3
    sox game/a.wav game/a.ogg
    flac -s game/a.wav -o game/a.flac
    flac -s --ogg game/a.wav -o game/a.oga
    lame --quiet game/a.wav game/a.mp3
    opusenc --quiet game/a.wav game/a.opus
    convert -size 64x64 plasma: game/a.jpg
    cp "$examples"/meshes/rocket.{obj,mtl} game
    echo 'vec4 effect(vec4 color, vec2 uv) { return vec4(uv, 0.0, 1.0); }' >game/a.glsl
}

test_every_kind_of_file_is_read_as_on_linux() {
    make_formats
    (cd game && zip -q -Z bzip2 ../more.zip a.jpg && rm a.jpg)
    printf '%s\n' 'scene: scene.yaml' 'plugins: [import-model]' 'mounts: [../more.zip]' \
        'window: {size: [320, 200]}' >game/game.yaml
    cat >game/scene.yaml <<'YAML'
entities:
  - {transform: {position: [50, 50]}, sprite: {image: a.jpg}}
  - {transform: {position: [150, 50]}, sprite: {image: a.jpg}, material: {shader: a.glsl}}
  - {transform: {position: [20, 150]}, text: {text: "שלום office"}}
  - {transform3: {}, model: rocket.obj}
  - {transform3: {position: [0, 0, 9]}, camera3: {}}
YAML
    "$TENON" run game --headless --frames 2 --screenshot linux.png
    expect_status 0 tenon_exe run game --headless --frames 2 --screenshot windows.png
    expect_equal "$(cat stderr)" ""
    expect_same_picture linux.png windows.png

    local clip
    for clip in game/a.{wav,ogg,flac,oga,mp3,opus}; do
        echo "entities: [{sound: {clip: ${clip#game/}}}]" >game/scene.yaml
        expect_status 0 tenon_exe run game --headless --renderer null --frames 10 --audio-out a.wav
        expect_equal "$(cat stderr)" ""
        expect_equal "$(sox a.wav -n remix 1 trim 0.05 0.1 stat 2>&1 |
            awk '/^Rough/ { print int($3 / 20 + 0.5) * 20 }') $clip" "440 $clip"
    done
}

test_a_character_that_the_game_lacks_comes_from_a_system_font() {
    mkdir game
    echo 'scene: scene.yaml' >game/game.yaml
    echo 'entities: [{transform: {position: [50, 50]}, text: {text: "游戏"}}]' >game/scene.yaml
    expect_status 0 tenon_exe run game --headless --frames 1 --screenshot system.png
    expect_text stderr "U+6E38 is drawn in this machine's"
    tenon_exe run game --headless --frames 1 --screenshot boxes.png --set text.system_fonts=false
    ! cmp -s system.png boxes.png || fail "the font changes nothing"
}

# shows COLOUR: whether the middle of the window has it.
shows() {
    xwd -silent -root | convert xwd:- screen.png &&
        eval "$(xdotool getwindowgeometry --shell "$window")" &&
        [ "$(convert screen.png -alpha off \
            -format "%[hex:p{$((X + WIDTH / 2)),$((Y + HEIGHT / 2))}]" info:)" = "$1" ]
}

# is_wide WIDTH
is_wide() {
    xdotool getwindowgeometry "$window" | grep -q "Geometry: $1x"
}

test_a_window_takes_keys_text_and_the_mouse_and_outlives_its_renderers() {
    mkdir game
    printf '%s\n' "name: Désk $$" 'plugins: [player]' "plugin_path: ['$programs']" 'audio: "null"' \
        'renderer: vulkan' 'window: {size: [320, 200], clear: "#204060"}' >game/game.yaml
    tenon_exe run game --report report.json 2>log &
    find_window "Désk $$"
    wait_until shows 204060
    xdotool key a click 1 click 4
    logged "key 4 down"
    logged "text U+0061"
    logged "pointer 20,20"
    logged "wheel 1"
    local renderer
    for renderer in opengl software vulkan software; do
        : >log
        xdotool key "${renderer:0:1}"
        logged "drawing with $renderer"
        find_window "Désk $$"
        wait_until shows 204060
    done
    xdotool key f
    wait_until is_wide 1600
    xdotool key q
    wait $! || fail "the game ended with $?: $(cat log)"
    expect_equal "$(jq -r .renderer report.json)" software

    local data
    data=$WINEPREFIX/drive_c/users/$(id -un)/AppData
    expect_text "$data/Local/tenon/Désk $$/settings.yaml" fullscreen
    expect_equal "$(cat "$data/Roaming/tenon/Désk $$/slots/last")" saved
    expect_text log "12:30: Windows allows no control character"
    rm -r "$data"/{Local,Roaming}/tenon/"Désk $$"
}

test_a_player_on_windows_joins_a_host_on_linux() {
    local options=(--headless --renderer null --audio null --set net.end_tick=180 --password é)
    "$TENON" run "$examples/arena" "${options[@]}" --host 127.0.0.1:0 --players 2 --report host.json 2>log &
    logged 'hosting on'
    expect_status 0 tenon_exe run "$examples/arena" "${options[@]}" --input "$examples/arena/match.yaml" \
        --join "$(grep -oE '127[0-9.:]+' log)" --report guest.json
    wait $! || fail "the host ended with $?: $(cat log)"
    expect_equal "$(jq -c '[.world_hash, ."tenon-net".desyncs]' guest.json)" "[$(jq .world_hash host.json),0]"
}
