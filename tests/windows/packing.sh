# shellcheck shell=bash disable=SC2154 # tests.sh sets the variables
# `tenon pack --target windows`, and what it makes.

is_heard() {
    { parec -d speakers.monitor --format=s16le --rate=8000 --latency-msec=20 || true; } |
        head -c 8000 >heard.raw
    sox -t s16 -r 8000 -c 2 heard.raw -n stat 2>&1 |
        awk '/^Maximum amp/ { loud = $3 > 0.01 } END { exit !loud }'
}

# expect_pack_plays EXAMPLE TITLE INPUT
expect_pack_plays() {
    local out="Mön jeu (1)"
    "$TENON" pack "$examples/$1" --target windows -o "$out"
    "$TENON" run "$examples/$1" --headless --frames 240 --input "$3" --record linux.rec \
        --screenshot linux.png --report linux.json
    expect_status 0 "$wine" "$out/play.exe" --headless --replay linux.rec \
        --screenshot windows.png --report windows.json
    expect_text stderr "the replay matches up to its end"
    expect_no_text stderr warning
    expect_equal "$(jq .world_hash windows.json)" "$(jq -e .world_hash linux.json)"
    expect_same_picture linux.png windows.png

    "$wine" "$out/play.exe" --input "$3" --set 'window.size=[640, 360]' 2>log &
    find_window "$2"
    wait_until is_heard
    "$wine" taskkill /im play.exe >/dev/null
    wait $!
    expect_no_text log warning
}

test_arena_packed_replays_a_linux_recording_and_plays_with_sound() {
    expect_pack_plays arena Arena "$examples/arena/match.yaml"
}

test_the_platformer_packed_replays_a_linux_recording_and_plays_with_sound() {
    printf '%s\n' '- {frame: 10, tap: space}' '- {frame: 80, press: right}' >input.yaml
    expect_pack_plays platformer Lantern input.yaml
}

test_the_launcher_has_a_name_and_an_icon_and_needs_only_windows() {
    mkdir game
    convert -size 40x20 'xc:#c04020' game/icon.png
    printf '%s\n' 'name: "Jeu \"é\" 🎲 #1 \\"' 'window: {icon: icon.png}' >game/game.yaml
    "$TENON" pack game --target windows -o out
    expect_status 0 "$wine" "$programs/resources.exe" out/play.exe
    expect_equal "$(cat stdout)" $'Jeu "é" 🎲 #1 \\\nmiddle FFC04020, corner 00000000'
    x86_64-w64-mingw32-objdump -p out/play.exe | grep -q 'Subsystem.*Windows GUI'
    find out '(' -name '*.dll' -o -name '*.exe' ')' -exec x86_64-w64-mingw32-objdump -p {} + |
        sed -n 's/.*DLL Name: //p' | sort -u >needed
    expect_text needed msvcrt.dll
    local name
    while read -r name; do
        [ -f "out/$name" ] || [ -f "$WINEPREFIX/drive_c/windows/system32/${name,,}" ] ||
            fail "$name is needed"
    done <needed
    for name in tenon libyaml freetype glfw3 mingw-w64-common LGPL-2.1; do
        test -s "out/licenses/$name.txt"
    done
    test ! -e out/licenses/openal-soft.txt
}

test_a_launcher_with_no_console_shows_why_it_failed() {
    mkdir game
    echo 'stock: [files]' >game/game.yaml
    "$TENON" pack game --target windows -o "out $$"
    rm "out $$/assets.zip"
    "$wine" "$programs/desktop.exe" "out $$/play.exe" &
    find_window "out $$"
    xdotool key Return
    wait $!
    local log
    log=$(find "$WINEPREFIX/drive_c/users" -name "tenon-out $$.log")
    expect_text "$log" "there is no folder or zip archive"
    rm "$log"
}

test_pack_takes_a_plugins_own_dll_and_refuses_one_that_is_missing() {
    mkdir game
    printf '%s\n' 'stock: []' 'plugins: [hello]' 'without: [render-null]' >game/game.yaml
    cp "$BUILD_DIR/plugins/hello.so" game
    expect_status 1 "$TENON" pack game --target windows -o out
    expect_text stderr "game/hello.dll: there is no such file"

    echo 'int far(void) { return 1; }' >far.c
    echo 'int far(void); int near(void) { return far(); }' >near.c
    x86_64-w64-mingw32-gcc-posix -shared far.c -o far.dll
    x86_64-w64-mingw32-gcc-posix -shared -I "$SOURCE_DIR/sdk/include" \
        "$examples/hello/src/hello.c" near.c far.dll -o game/hello.dll
    expect_status 1 "$TENON" pack game --target windows -o out
    expect_text stderr "hello.dll: it needs far.dll, which Windows lacks"
    mv far.dll game
    expect_status 0 "$TENON" pack game --target windows -o out
    expect_text stderr "put it in the game's licenses/far.txt"
    expect_status 0 "$wine" out/play.exe --headless --frames 1
}

test_pack_refuses_what_would_not_work_on_windows() {
    mkdir -p game/art
    echo 'stock: [files]' >game/game.yaml
    local name
    for name in art/aux.png 'what?.txt' 'end.' Art; do
        [ "$name" != Art ] || { mkdir game/Art && touch game/art/x && name=Art/x; }
        touch "game/$name"
        expect_status 1 "$TENON" pack game --target windows -o out
        grep "^error" stderr | grep -qF "$name"
        rm "game/$name"
    done
    echo '{"extensionsRequired": ["KHR_draco_mesh_compression"]}' >game/ship.gltf
    expect_status 1 "$TENON" pack game --target windows -o out
    expect_text stderr "ship.gltf: it is compressed with Draco"
    test ! -e out
}

test_pack_names_the_command_that_gets_the_cross_tools() {
    mkdir bin
    PATH=$PWD/bin expect_status 1 "$TENON" pack "$examples/hello" --target windows -o out
    expect_text stderr "dev build windows"
}
