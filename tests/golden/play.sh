# shellcheck shell=bash
# Plays the golden runs, and writes its files to the working folder. The caller sets SOURCE_DIR and
# BUILD_DIR. It may set EMULATOR to the program that runs a build for another system, PROGRAM_SUFFIX to
# .exe, and PLUGINS_FROM to another build, whose plugins then take the place of those in BUILD_DIR.

golden=$SOURCE_DIR/tests/golden
arena=$SOURCE_DIR/examples/arena
: "${PLUGINS_FROM:=$BUILD_DIR}"
plugin_path="plugin_path=[\"$PLUGINS_FROM/plugins\", \"$PLUGINS_FROM/tests/golden/plugin\"]"

# One for each file of runs/, and three that have none.
# shellcheck disable=SC2034 # it is for the callers
mapfile -t golden_runs < <(basename -s .yaml arena arena-horde math "$golden"/runs/*.yaml)

# run_game GAME OPTION...: writes report.json, and its warnings to the file `log`.
run_game() {
    local status=0
    ${EMULATOR:+"$EMULATOR"} "$BUILD_DIR/tenon${PROGRAM_SUFFIX:-}" run "$@" --headless --renderer null --audio null \
        --log warning --report report.json --set 'without=[inspector, watch, crash, trace]' \
        --set "$plugin_path" 2>log || status=$?
    cat log >&2
    return "$status"
}

run_arena() {
    run_game "$arena" --set 'plugins=[combat, tenon-net, arena, golden]' "$@"
}

run_scene() {
    run_game "$golden/runs/$1.yaml" --set 'plugins=[combat, golden]' \
        --set settings.golden.systems=true "${@:2}"
}

# results_of RUN: prints its lines of pins.txt. It fails on a warning, which means that the run no
# longer does what it was written for.
results_of() {
    case $1 in
    arena) run_arena --frames 600 --input "$arena/match.yaml" ;;
    arena-horde) run_arena --frames 90 --set settings.arena.horde=200 ;;
    math) run_scene ecs --frames 1 --set settings.golden.math=true ;;
    input) run_scene input --frames 300 --input "$golden/runs/data/script.yaml" ;;
    physics) run_scene physics --frames 400 --set 'plugins=[tenon-physics, combat, golden]' ;;
    paths) run_scene paths --frames 300 --set 'plugins=[tenon-paths, combat, golden]' ;;
    solids) run_scene solids --frames 300 --set 'plugins=[import-model, combat, golden]' ;;
    *) run_scene "$1" --frames 300 ;;
    esac || return
    [ ! -s log ] || return
    if [ "$1" = math ]; then
        jq -r '.golden.math | to_entries[] | "math \(.key) \(.value)"' report.json
    else
        jq -r --arg run "$1" \
            '"\($run) last_tick \(.world_hash)", "\($run) every_tick \(.golden.every_tick)"' report.json
    fi
}
