#!/bin/bash
# `tenon sim`, and what `tenon check` says of a catalog.
# shellcheck source=../../../support/tap.sh
source "$(dirname "$0")/../../../support/tap.sh"

example=$SOURCE_DIR/examples/abilities

test_the_cases_match() {
    local scenario played=0
    for scenario in "$SOURCE_DIR"/tests/plugins/dev/tools/ability-cases/*.yaml; do
        expect_status 0 "$TENON" sim "$scenario" --json
        diff <(sort stdout) <(sed -E 's/([0-9])\.0([,}])/\1\2/g' "${scenario%.yaml}.jsonl" | sort)
        sort -c -s -k2,2n stdout
        expect_equal "$(cat stderr)" ""
        played=$((played + 1))
    done
    expect_equal $played 4
}

test_the_summary_adds_up() {
    cat >s.yaml <<'EOF'
catalog:
  pools: {mana: {max: 50, regen: 1, start: 40}}
  abilities: {bolt: {cooldown: 2, cost: {mana: 15}, on_self: [glow]}}
  effects: {glow: {duration: 1, period: 0.5, change: {mana: 1}}}
duration: 5
casters: {mage: [bolt]}
script:
  - {at: 0, every: 1, caster: mage, cast: bolt}
  - {at: 5, show: mage}
EOF
    expect_status 0 "$TENON" sim s.yaml
    tr -s ' ' <stdout >summary
    expect_text summary "at 5.00 s, mage: mana 6.02/50; charges: bolt 0/1"
    expect_text summary "bolt 3 0 3 (cooldown 3)"
    expect_text summary "glow 3 6 0 3.00 s (60%)"
    expect_text summary "mana 40 45 6 5.02 6.02 3.02"
}

test_the_plot_shows_each_row_and_escapes_names() {
    cat >s.yaml <<'EOF'
catalog:
  pools: {mana: {max: 10}, unused: {max: 1}}
  abilities: {"<hit> & \"run\"": {cooldown: 5, cost: {mana: 5}}}
duration: 10
casters: {é: ["<hit> & \"run\""]}
script: [{at: 0, caster: é, cast: "<hit> & \"run\""}]
EOF
    expect_status 0 "$TENON" sim s.yaml --json --plot s.svg
    expect_text stdout '"caster": "é", "ability": "<hit> & \"run\""'
    expect_text s.svg '>&#60;hit&#62; &#38; "run"</text>'
    expect_text s.svg '>mana</text>'
    expect_no_text s.svg 'unused'
    # The cooldown is half of the chart's 800 units.
    expect_text s.svg 'width="400.0" height="14"'
    expect_status 1 "$TENON" sim s.yaml --plot no/such/folder.svg
    expect_text stderr "no/such/folder.svg: cannot write it"
}

test_the_example_plays_and_checks_clean() {
    expect_status 0 "$TENON" sim "$example/scenario.yaml" --json
    local event
    for event in cast_started cast_accepted cast_rejected cast_interrupted charge_restored \
        channel_pulsed channel_ended effect_{applied,ticked,expired,blocked,removed} show; do
        expect_text stdout "\"$event\""
    done
    expect_status 0 "$TENON" check "$example" --set "stock=[gameplay, scene]"
    expect_no_text stderr "warning"
}

# refused SCRIPT_LINE MESSAGE
refused() {
    printf 'catalog: {abilities: {bolt: {}}, effects: {stun: {}}}\nduration: 1\ncasters: {mage: [bolt]}\nscript:\n- %s\n' \
        "$1" >s.yaml
    expect_status 1 "$TENON" sim s.yaml --json
    expect_text stderr "$2"
    expect_equal "$(cat stdout)" ""
}

test_a_bad_scenario_is_refused_at_its_place() {
    refused '{at: 0, caster: mage, cast: blot}' 's.yaml:5:31: unknown ability "blot"; did you mean "bolt"?'
    refused '{at: 0, show: mag}' 's.yaml:5:17: unknown caster "mag"; did you mean "mage"?'
    refused '{at: 0, apply: stun}' 's.yaml:5:3: '
    refused '{at: 0, cast: bolt}' 'needs a '
    refused '{at: -1, show: mage}' 's.yaml:5:8: '
    refused '{show: mage}' 'a line of the script needs an '
    refused '{at: 0, show: mage, cast: bolt}' 'exactly one of'
    refused '{at: 0, evry: 1, show: mage}' 'did you mean "every"?'
    mkdir folder
    printf 'catalog: c.yaml\nduration: 1\n' >folder/s.yaml
    expect_status 1 "$TENON" sim folder/s.yaml
    expect_text stderr "folder/c.yaml"
    echo 'queue: -1' >folder/c.yaml
    expect_status 1 "$TENON" sim folder/s.yaml
    expect_equal "$(cat stderr)" "folder/c.yaml:1:8: a time cannot be negative, and this is -1 seconds"
}

test_a_bad_command_line_exits_with_2() {
    expect_status 2 "$TENON" sim
    expect_status 2 "$TENON" sim s.yaml --plot
    expect_status 2 "$TENON" sim s.yaml --jsn
    expect_text stderr 'did you mean "--json"?'
}

test_check_warns_of_what_can_never_happen() {
    printf 'stock: []\nplugins: [gameplay]\nabilities: c.yaml\n' >game.yaml
    cat >c.yaml <<'EOF'
stats: {max_mana: 50}
pools: {mana: {max: max_mana}, rage: {max: 10}}
effects:
  focus: {duration: 1, max_stacks: 2, modifiers: [{stat: max_mana, add: 10}], tags: [calm.deep]}
abilities:
  dear: {cost: {rage: 11}}
  dearer: {cost: {mana: 71}}
  locked: {requires: [clam]}
  spare: {cooldown: 2, charges: 2}
  sound: {cost: {mana: 70, rage: 10}, requires: [calm], cooldown: 1, charges: 2, recharge: 3}
  red: {cooldown_group: potions}
  blue: {cooldown_group: Potions}
EOF
    expect_status 0 "$TENON" check
    expect_text stderr 'c.yaml:6:23: "dear" can never be cast: its cost of 11 is above the max'
    expect_text stderr 'c.yaml:7:25: "dearer" can never be cast'
    expect_text stderr 'c.yaml:8:23: "locked" can never be cast: it requires the tag "clam", which no effect grants; did you mean "calm"?'
    expect_text stderr 'c.yaml:9:33: "spare" can never use its extra charges'
    expect_text stderr 'c.yaml:12:26: no other ability is in the cooldown group "Potions"; did you mean "potions"?'
    expect_no_text stderr '"sound"'
}

test_check_lists_every_error_and_run_stops_at_the_first() {
    printf 'stock: []\nplugins: [gameplay]\nabilities: c.yaml\n' >game.yaml
    printf 'abilities:\n  a: {charges: 0}\n  b: {on_self: [x]}\n' >c.yaml
    expect_status 1 "$TENON" check
    expect_text stderr "c.yaml:2:16: "
    expect_text stderr "c.yaml:3:17: "
    expect_status 1 "$TENON" run --headless --frames 1
    expect_text stderr "c.yaml:2:16: "
    expect_no_text stderr "c.yaml:3:17: "
}

test_check_reads_formulas_and_the_files_that_a_catalog_names() {
    printf 'abilities: c.yaml\n' >game.yaml
    printf 'stats: {power: 1}\nabilities:\n  a: {cooldown: 2 * powr}\n' >c.yaml
    expect_status 1 "$TENON" check
    expect_text stderr 'c.yaml:3:17: unknown stat or pool "powr"; did you mean "power"? (column 5 of'
    printf 'abilities:\n  a: {spawn: {prefab: none.yaml}, cue: {burst: bad.yaml}}\n' >c.yaml
    echo 'particles: {rat: 1}' >bad.yaml
    expect_status 1 "$TENON" check
    expect_text stderr "none.yaml: no such file"
    expect_text stderr "bad.yaml:1:13: "
}

run_tests
