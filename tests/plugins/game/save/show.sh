#!/usr/bin/env bash
# `tenon show`, on one file and on two.
# shellcheck source=../../../support/tap.sh
source "$(dirname "$0")/../../../support/tap.sh"
# shellcheck source=exhibit.sh
source "$(dirname "$0")/exhibit.sh"

show() { expect_status "$1" "$TENON" show "${@:2}"; }
shown() { jq -c "$1" stdout; }

test_a_save_is_shown_with_no_game() {
    make_game
    play 0 --frames 7 --save a.save
    rm ./*.yaml
    show 0 a.save
    expect_equal "$(cat stderr)" ""
    expect_equal "$(shown '[keys_unsorted, .game, .tick]')" \
        '[["game","tick","entities","resources"],"Exhibit",7]'
    expect_equal "$(shown '.entities[] | select(.name == "crate") | del(.["tenon.origin"]) | .id |= type')" \
        '{"id":"number","name":"crate","test.marked":true,"transform":{"position":[1.5,-2],"rotation":0.1,"scale":[1,1]}}'
    expect_equal "$(shown '.entities[] | select(.name == "keeper") | .["test.every"]')" "$(jq -c . <<'END'
{"open": true, "small": -128, "medium": 65535, "mood": "angry", "large": -9000000000,
 "exact": 0.30000000000000004, "ratio": 0.3, "place": [1, 2, 3], "turn": [0, 1, 0, 0],
 "area": [1, 2, 30, 40], "colors": ["#ff8000", "#01020304"], "target": "crate", "file": "thing.yaml",
 "note": "twö\nlines", "hand": {"item": "axe", "count": 1},
 "bag": [{"item": "rope", "count": 2}, {"item": "oil", "count": 3}], "numbers": [4, 5]}
END
    )"
    expect_text stdout '"test.odd": {"reals": [".nan", ".inf", "-.inf", -0], "mood": 5, "huge": 18446744073709551615, "unknown": "#0000000000000abc", "bytes": "a\ufffd\u0001\"\\"}'
}

test_the_entities_that_are_shown_load_as_a_scene() {
    make_game
    play 0 --frames 1 --save a.save
    "$TENON" show a.save | jq '{entities: [.entities[] | select(.name) | del(.id, .["tenon.origin"])]}' >scene.yaml
    play 0 --frames 1 --save b.save
    expect_no_text stderr error
    show 0 a.save b.save
    expect_equal "$(cat stdout)" ""
}

test_a_reference_to_a_name_that_two_share_is_an_id() {
    make_game
    printf '  - name: crate\n  - {name: idle, test.every: {}}\n' >>scene.yaml
    play 0 --frames 1 --save a.save
    show 0 a.save
    expect_equal "$(shown '[.entities[]["test.every"] | values | .target]')" \
        "$(shown '[(.entities[] | select(.["test.marked"]).id), null]')"
}

test_a_recording_shows_its_first_world() {
    make_game
    play 0 --frames 5 --record fresh.rec --save five.save
    play 0 --frames 0 --save start.save
    play 0 --frames 5 --load five.save --record later.rec
    show 0 fresh.rec
    expect_equal "$(shown '[.game, .tick, [.entities[].name | values]]')" '["Exhibit",0,["crate","keeper"]]'
    show 0 fresh.rec start.save
    show 0 later.rec five.save
}

test_each_difference_is_a_line() {
    make_game
    play 0 --frames 3 --save a.save
    sed -i -e 's/1.5, -2/1.5, -3/; s/count: 3/count: 4/; s/\[4, 5\]/[4]/; s/angry/calm/' \
        -e '/test.marked/d; $a\  - name: newcomer' scene.yaml
    play 0 --frames 4 --save b.save
    show 1 a.save b.save
    expect_equal "$(shown 'select(.resource | not) | del(.id, (.b | objects | .id, .["tenon.origin"]))')" "$(jq -c . <<'END'
{"field": "tick", "a": 3, "b": 4}
{"name": "crate", "component": "test.marked", "a": true}
{"name": "crate", "component": "transform", "field": "position", "a": [1.5, -2], "b": [1.5, -3]}
{"name": "keeper", "component": "test.every", "field": "mood", "a": "angry", "b": "calm"}
{"name": "keeper", "component": "test.every", "field": "bag[1].count", "a": 3, "b": 4}
{"name": "keeper", "component": "test.every", "field": "numbers", "a": [4, 5], "b": [4]}
{"name": "newcomer", "b": {"name": "newcomer"}}
END
    )"
    show 1 b.save a.save
    expect_text stdout '"name": "newcomer", "a": {"id": '
}

test_a_resource_that_differs_is_named() {
    make_game
    play 0 --frames 0 --save a.save
    play 0 --frames 1 --save b.save
    show 1 a.save b.save
    expect_text stdout '{"resource": "test.odd", "field": "mood", "a": 0, "b": 5}'
}

test_what_is_hashed_but_not_shown_is_compared_too() {
    make_game
    play 0 --frames 3 --save a.save
    for change in 'settings.exhibit.shout=1 pending messages: test.shout' 'seed=77 seed' \
        'settings.exhibit.churn=1 order of entities and free ids' 'name=Other game'; do
        play 0 --frames 3 --save b.save --set "${change%% *}"
        show 1 a.save b.save
        expect_equal "$(jq -r .field stdout)" "${change#* }"
    done
}

test_fields_are_paired_by_name_across_versions_of_a_type() {
    make_game
    play 0 --frames 1 --save old.save
    sed -i 's/exhibit.so/exhibit-later.so/' game.yaml
    play 0 --frames 1 --save new.save
    show 1 old.save new.save
    expect_equal "$(shown '[.field, has("a"), .b]' | xargs)" \
        '[hand.weight,false,0] [bag[0].weight,false,0] [bag[1].weight,false,0]'
}

test_the_files_of_1_0_open() {
    local pinned=$SOURCE_DIR/tests/compat/1.0
    show 0 "$pinned/game.save"
    expect_equal "$(shown '[.game, .tick > 0, (.entities | length) > 0]')" '[null,true,true]'
    show 0 "$pinned/game.save" "$pinned/game.save"
    show 2 "$pinned/game.rec"
    expect_text stderr 'game.rec: the recording holds no first world'
}

test_trouble_has_a_status_of_its_own_and_prints_no_json() {
    make_game
    play 0 --frames 3 --save a.save --record a.rec
    head -c -1 a.save >cut.save
    printf 'damage' | dd of=a.rec bs=1 seek=100 conv=notrunc status=none
    for trouble in 'cut.save: the save is damaged' 'a.rec: the recording is damaged' \
        'game.yaml: this is neither a save nor a recording' 'missing.save: '; do
        show 2 a.save "${trouble%%:*}"
        expect_text stderr "$trouble"
        expect_equal "$(cat stdout)" ""
    done
    show 2
    show 2 a.save a.save a.save
    show 2 --json a.save
    expect_text stderr 'usage: tenon show'
    "$TENON" show a.save >/dev/full 2>stderr && fail "a full disk goes unnoticed"
    expect_text stderr 'cannot write'
}

test_a_game_explains_each_stat() {
    mkdir game
    printf 'stock: [gameplay, scene, save]\nabilities: c.yaml\nscene: s.yaml\n' >game/game.yaml
    echo 'entities: [{name: ogre, loadout: {kind: ogre}}, {name: rock}]' >game/s.yaml
    cat >game/c.yaml <<'END'
stats: {strength: 10, might: 2 * strength, luck: 1}
effects: {rage: {duration: forever, max_stacks: 2, modifiers: [{stat: might, add: 5, percent: 25}]}}
kinds: {ogre: {stats: {strength: 15}, effects: [rage, rage]}}
END
    expect_status 0 "$TENON" run game --headless --frames 2 --save a.save
    show 0 a.save --game game
    expect_equal "$(cat stderr)" ""
    expect_equal "$(shown .)" "$(jq -c . <<'END'
{"entity": "ogre", "stat": "strength", "value": 15, "base": 15, "from": "kind", "kind": "ogre"}
{"entity": "ogre", "stat": "might", "value": 60, "base": 30, "from": "catalog", "formula": "2 * strength",
 "modifiers": [{"effect": "rage", "source": "ogre", "stacks": 2, "add": 10, "percent": 50, "multiply": 1}]}
{"entity": "ogre", "stat": "luck", "value": 1, "base": 1, "from": "catalog"}
END
    )"
    show 2 a.save --game
    show 2 a.save a.save --game=game
    show 2 a.save --game nowhere
    expect_text stderr 'the game "nowhere" cannot be opened'
    echo 'stock: [ecs]' >game/game.yaml
    show 2 a.save --game game
    expect_text stderr 'the game has no abilities'
}

run_tests
