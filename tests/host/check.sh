#!/bin/bash
# `tenon check` finds every problem in one run, and counts problems and warnings.
# shellcheck source=games.sh
. "$(dirname "$0")/games.sh"

test_check_reports_every_problem() {
    make_game . "plugins: [base]"
    expect_status 0 "$TENON" check
    expect_text stdout "no problems"
    make_game . "nmae: x" "tick_rate: 0" "log: {level: loud}"
    expect_status 2 "$TENON" check
    expect_text stderr "game.yaml:3:1: unknown key"
    expect_text stderr "game.yaml:4:12: 0 is out of range"
    expect_text stderr "game.yaml:5:14: unknown value"
    expect_text stdout "3 problems"
}

test_a_scenario_or_a_catalog_is_not_read_as_a_game() {
    printf 'game: .\nduration: 1\ncasters: {}\n' >fight.yaml
    expect_status 2 "$TENON" check fight.yaml
    expect_text stderr "fight.yaml: this is a scenario, not a game; \`tenon sim\`"
    expect_no_text stderr "unknown key"
    printf 'abilities: {}\neffects: {}\n' >spells.yaml
    expect_status 2 "$TENON" run spells.yaml
    expect_text stderr "spells.yaml: this is an ability catalog, not a game"
}

test_check_names_every_plugin_that_cannot_load() {
    make_game . "plugins: [midle, base, future, stranger]"
    expect_status 2 "$TENON" check
    expect_text stderr 'unknown plugin "midle"'
    expect_text stderr "it needs ABI 99"
    expect_text stderr "it is not a Tenon plugin"
    expect_equal "$(grep -c '^error' stderr)" 3
}

test_names_that_nothing_goes_by_are_warned_of() {
    make_game . "plugins: [middle]" "providers: {test.base: base, test.bsae: base}" \
        "log: {modules: {host: info, top: info, midle: info}}"
    expect_status 0 "$TENON" check
    expect_text stderr 'game.yaml:4:30: unknown interface "test.bsae"; did you mean "test.base"?'
    expect_text stderr 'game.yaml:5:40: unknown log module "midle"; did you mean "middle"?'
    expect_equal "$(grep -c warning stderr)" 2
}

test_warnings_are_counted_and_do_not_fail_the_check() {
    make_game . "log: {modules: {nobody: info}}"
    expect_status 0 "$TENON" check
    expect_equal "$(cat stdout)" "game.yaml: 1 warning"
    expect_status 0 "$TENON" check --log error
    expect_equal "$(cat stdout)" "game.yaml: 1 warning"
    make_game . "log: {modules: {nobody: info, no-one: info}}" "tick_rate: 0"
    expect_status 2 "$TENON" check
    expect_equal "$(cat stdout)" "game.yaml: 1 problem, 2 warnings"
}

test_check_goes_on_past_a_plugin_that_cannot_load() {
    make_game . "plugins: [future, top, base]" "tick_rate: 0" "settings: {future: {x: 1}}"
    expect_status 2 "$TENON" check
    expect_text stderr "it needs ABI 99"
    expect_text stderr "the plugin top needs test.middle/1"
    expect_text stderr "game.yaml:4:12: 0 is out of range"
    expect_text stderr "info [base] start"
    expect_text stderr "the check went on without future, top"
    expect_equal "$(cat stdout)" "game.yaml: 3 problems"
}

test_check_goes_on_past_a_plugin_that_fails_and_drops_its_consumers() {
    make_game . "plugins: [top, middle, base, render-one, audio-one]"
    expect_status 1 "$TENON" check --fail-middle start --fail-render-one setup
    expect_text stderr "the plugin middle failed to start"
    expect_text stderr "the plugin render-one failed to set up"
    expect_no_text stderr "[top] start"
    expect_text stderr "[top] teardown"
    expect_text stderr "[audio-one] start"
    expect_equal "$(cat stdout)" "game.yaml: 2 problems"
}

test_check_goes_on_past_needs_that_cannot_be_met() {
    make_game . "plugins: [demanding, base-short, viewer, audio-one]" "renderer: [gone, lost]"
    expect_status 2 "$TENON" check
    expect_text stderr 'unknown plugin "render-lost"'
    expect_text stderr "the plugin viewer cannot be checked"
    expect_text stderr "the plugin demanding needs 24 bytes"
    expect_text stderr "[audio-one] start"
    make_game . "plugins: [loop, middle, audio-one]"
    expect_status 1 "$TENON" check
    expect_text stderr "form a cycle"
    expect_text stderr "[audio-one] start"
    make_game . "plugins: [middle, base-two]" "providers: {test.base: base-two}"
    expect_status 1 "$TENON" check
    expect_text stderr "the plugin base-two does not provide test.base/1"
}

test_a_run_still_stops_at_the_first_plugin_that_cannot_load() {
    make_game . "plugins: [future, base]"
    expect_status 1 "$TENON" run --frames 1
    expect_no_text stderr "[base]"
}

test_a_required_entry_that_is_null_is_warned_of() {
    make_game . "plugins: [demanding, middle, base-hollow]"
    expect_status 0 "$TENON" check
    expect_text stderr "demanding requires function 2 in the table of test.base/1, which the plugin base-hollow leaves null"
    expect_equal "$(cat stdout)" "game.yaml: 1 warning"
}

run_tests
