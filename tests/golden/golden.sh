#!/bin/bash
# Holds a build to the hashes of pins.txt. RECORDER names another build's `tenon`, whose recording
# of Arena this build must then replay.
source "$(dirname "$0")/../support/tap.sh"
source "$SOURCE_DIR/tests/golden/play.sh"

expect_pinned() {
    results_of "$1" >results || fail "the run $1 failed, or gave a warning"
    grep "^$1 " "$golden/pins.txt" | diff - results ||
        fail "$1 differs from its pins. If the change is meant to alter results, run ./dev pin"
}

for run in "${golden_runs[@]}"; do
    eval "test_${run//-/_}_matches_its_pins() { expect_pinned $run; }"
done

test_every_math_function_is_pinned() {
    sed -nE 's/^static inline [A-Za-z0-9]+ (tn_[a-z0-9_]*[a-z0-9])\(.*/\1/p' \
        "$SOURCE_DIR"/sdk/include/tenon/math*.h | sort >declared
    awk '$1 == "math" { print $2 }' "$golden/pins.txt" | sort | diff declared - ||
        fail "call each function in tests/golden/plugin/math_bits.c, and run ./dev pin"
}

if [ "$PLUGINS_FROM" != "$BUILD_DIR" ]; then
    test_the_other_builds_plugins_are_the_ones_that_run() {
        expect_status 0 "$BUILD_DIR/tenon" plugins "$arena" --headless --set "$plugin_path" \
            --set 'plugins=[combat, tenon-net, arena, tenon-physics, tenon-paths]'
        for plugin in "$PLUGINS_FROM"/plugins/*.so; do expect_text stdout "$plugin"; done
    }
fi

# The recorder has every stock plugin, and draws and mixes as a player's does.
if [ -n "${RECORDER:-}" ]; then
    test_a_recording_of_arena_from_another_build_replays() {
        "$RECORDER" run "$arena" --headless --frames 600 --input "$arena/match.yaml" \
            --record arena.rec --report recorded.json
        run_arena --replay arena.rec
        expect_equal "$(jq -c '[.frames, .world_hash]' report.json)" \
            "$(jq -c '[600, .world_hash]' recorded.json)"
    }

    if [ -f "$BUILD_DIR/plugins/render-software.so" ]; then
        test_the_software_renderer_paints_the_other_builds_bytes() {
            local game differing options=(--headless --renderer software --audio null --frames 30)
            for game in ${PAINTED_GAMES:-arena keep}; do
                game=$SOURCE_DIR/examples/$game
                rm -f found.png
                "$RECORDER" run "$game" "${options[@]}" --screenshot wanted.png
                ${EMULATOR:+"$EMULATOR"} "$BUILD_DIR/tenon${PROGRAM_SUFFIX:-}" run "$game" "${options[@]}" \
                    --set 'without=[inspector, watch, crash, trace]' --screenshot found.png
                differing=$(compare -metric AE wanted.png found.png null: 2>&1 || true)
                [ "$differing" -le "${GLYPH_PIXELS:-0}" ] || fail "$differing pixels of $game differ"
            done
        }
    fi
fi

run_tests
