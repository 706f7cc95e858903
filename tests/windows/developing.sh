# shellcheck shell=bash disable=SC2154 # tests.sh sets the variables
# Making a game on Windows: plugins from other compilers, crashes, and --watch.

# build_counter FILE OPTION...: the file takes its place whole, as a build's does.
build_counter() {
    x86_64-w64-mingw32-gcc-posix -shared -I "$SOURCE_DIR/sdk/include" "${@:2}" \
        "$SOURCE_DIR/tests/windows/programs/counter.c" -o draft.dll
    mv draft.dll "$1"
}

make_counter() {
    mkdir -p "my gäme/build"
    printf '%s\n' "stock: [files, watch, crash]" "plugins: [counter]" "frame_limit: 100" \
        >"my gäme/game.yaml"
    cp "$programs/counter.dll" "my gäme/build"
}

# Not a stack overflow, after which Wine leaves no handler any room.
test_a_crash_is_reported_with_the_system_that_crashed() {
    make_counter
    local fault name
    while read -r fault name; do
        if tenon_exe run "my gäme" --headless --frames 9 --set "settings.counter.fault=$fault" \
            2>log </dev/null; then fail "a run with the fault $fault succeeded"; fi
        expect_text log "the plugin counter crashed in \"counter.count\" with $name"
    done <<'FAULTS'
pointer EXCEPTION_ACCESS_VIOLATION
trap EXCEPTION_ILLEGAL_INSTRUCTION
abort SIGABRT
FAULTS
}

test_watch_reloads_data_and_a_dll_and_outlives_a_crash() {
    make_counter
    tenon_exe run "my gäme" --watch --report report.json 2>log &
    logged "edition 1, bonus 0, kept, tick 20"
    build_counter "my gäme/build/counter.dll" -DEDITION=2 -DWIDE
    logged "edition 2, bonus 7, kept"
    head -c 3000 "$programs/counter.dll" >"my gäme/build/counter.dll"
    logged "it is truncated"
    build_counter "my gäme/build/counter.dll" -DEDITION=3 '-DFAULT="pointer"'
    logged "waiting for the next good build"
    build_counter "my gäme/build/counter.dll" -DEDITION=4
    logged "resumed from just before the crash"
    logged "edition 4, bonus 0, kept"
    [ "$(grep -m 1 "edition 4" log | grep -o '[0-9]*$')" -ge 20 ] || fail "it started afresh"
    echo "settings: {counter: {fault: quit}}" >>"my gäme/game.yaml"
    local status=0
    wait $! || status=$?
    expect_equal "$status" 3
    expect_no_text log lost
}

# Wine has no compiler, so a stand-in notes its arguments and delivers a plugin that was built here.
test_run_builds_a_game_whose_source_changed() {
    make_counter
    mv "my gäme/build/counter.dll" built.dll
    mkdir "my gäme/src" "tööls"
    touch "my gäme/src/counter.c"
    cp "$programs/compiler.exe" "tööls/gcc.exe"
    export WINEPATH
    WINEPATH=$(windows_path "$PWD/tööls")
    expect_status 0 tenon_exe run "my gäme" --headless --frames 5
    expect_text stderr "edition 1"
    grep -qxF "Z:$PWD/my gäme/src/counter.c" arguments
    rm built.dll
    echo broken >"my gäme/src/counter.c"
    expect_status 1 tenon_exe run "my gäme" --headless --frames 5
    expect_text stderr "built.dll: cannot read it"
}

test_a_plugin_from_clang_on_another_c_runtime_gives_the_same_world() {
    mkdir other
    local gcc_folder
    gcc_folder=$(dirname "$(x86_64-w64-mingw32-gcc-posix -print-libgcc-file-name)")
    clang --target=x86_64-w64-mingw32 -shared -ffp-contract=off -D_UCRT \
        -I "$SOURCE_DIR/sdk/include" "$examples"/arena/src/{,view/}*.c -L "$gcc_folder" \
        -nodefaultlibs -lmingw32 -lgcc -lucrt -lmingwex -lmingw32 -lucrt -lkernel32 -o other/arena.dll
    x86_64-w64-mingw32-objdump -p other/arena.dll | grep "DLL Name" >needed
    expect_text needed api-ms-win-crt
    expect_no_text needed msvcrt
    local match=("$examples/arena" --headless --frames 200 --input "$examples/arena/match.yaml")
    "$TENON" run "${match[@]}" --renderer null --record linux.rec
    expect_status 0 tenon_exe run "$examples/arena" --headless --renderer null --replay linux.rec \
        --set 'plugins=[combat, tenon-net, other\arena.dll]'
    expect_text stderr "the replay matches up to its end"
}

test_a_plugin_that_cannot_load_says_why() {
    make_counter
    echo 'int far(void) { return 1; }' >far.c
    echo 'int far(void); int near(void) { return far(); }' >near.c
    x86_64-w64-mingw32-gcc-posix -shared far.c -o far.dll
    build_counter "my gäme/build/counter.dll" near.c far.dll
    mv far.dll far.kept
    expect_status 1 tenon_exe run "my gäme" --headless --frames 1
    expect_text stderr "far.dll: no such library"
    cp far.kept "my gäme/build/far.dll"
    expect_status 0 tenon_exe run "my gäme" --headless --frames 1 --watch

    cp "$BUILD_DIR/plugins/hello.so" "my gäme/build/counter.dll"
    expect_status 1 tenon_exe run "my gäme" --headless --frames 1
    expect_text stderr "it is not a DLL"
}

test_the_sdk_archives_work_wherever_they_are_unpacked() {
    "$SOURCE_DIR/cross/dist.sh" "$BUILD_DIR" >archives
    tar -xzf "$(grep linux archives)"
    unzip -q "$(grep windows archives | tail -n 1)"
    mv tenon-*-linux-* linux
    mv tenon-*-windows-* "wïndows sdk"
    linux/bin/tenon new game
    expect_status 1 linux/bin/tenon pack game --target windows -o out
    expect_text stderr "unpack its SDK, and name that folder with --sdk"
    mv "wïndows sdk" windows
    linux/bin/tenon pack game --target windows --sdk windows -o out
    linux/bin/tenon run game --headless --frames 30 --report linux.json
    "$wine" out/play.exe --headless --frames 30 --report packed.json
    expect_equal "$(jq .world_hash packed.json)" "$(jq -e .world_hash linux.json)"

    # On Windows itself, with the plugin built already.
    mv windows "wïndows sdk"
    cp out/plugins/game.dll game/build
    expect_status 0 "$wine" "wïndows sdk/bin/tenon.exe" pack game -o native --set no_build=true
    "$wine" native/play.exe --headless --frames 30 --report native.json
    expect_equal "$(jq .world_hash native.json)" "$(jq .world_hash linux.json)"
    test -s native/licenses/libyaml.txt
}
