#!/bin/bash
# `tenon sim` in a game, and its meters, seeds, variants and sweeps.
# shellcheck source=../../../support/tap.sh
source "$(dirname "$0")/../../../support/tap.sh"

# The mage zaps on each whole second, so 11 times, and the ogre's armour halves it.
make_game() {
    mkdir game
    printf 'plugins: [combat]\nabilities: c.yaml\nscene: level.yaml\n' >game/game.yaml
    echo 'entities: [{loadout: {kind: mage}, transform: {}, combatant: {}}]' >game/level.yaml
    cat >game/c.yaml <<'END'
stats: {power: 20, armor: 0, luck: 0, leech: 0, top: 1000}
pools: {health: top}
damage: {critical_chance: source.luck, life_steal: source.leech}
abilities:
  zap: {cooldown: 1, on_target: [zapped]}
  call: {cooldown: 100, spawn: {kind: imp, rotation: nip, lifetime: 2}}
  nip: {cooldown: 100, on_target: [venom]}
effects:
  zapped: {damage: source.power * level}
  venom: {duration: 5, period: 1, change: {health: -3}}
  focus: {duration: forever, adjust: [{ability: zap, of: cooldown, percent: -50}]}
rotations: {nip: [nip]}
kinds: {mage: {abilities: [zap]}, imp: {abilities: [nip]}, ogre: {stats: {armor: 100}}}
END
    scenario
}

# scenario [LINE...]
scenario() {
    printf '%s\n' 'game: game' 'duration: 10' 'rotations: {attack: [call, zap]}' "$@" 'casters:' \
        "  mage: {kind: mage, rotation: attack${mage:-}}" "  ogre: {kind: ogre${ogre:-}}" >s.yaml
}

sim() { expect_status 0 "$TENON" sim s.yaml "$@"; }

expect_rows() {
    local row
    tr -s ' ' <stdout >rows
    for row in "$@"; do
        expect_text rows "$row"
    done
    expect_equal "$(cat stderr)" ""
}

rates() { jq -c "select(.event | endswith(\"_rate\")) | $1" stdout | tr '\n' ' '; }

test_casters_are_combatants_and_the_games_own_scene_is_left_out() {
    make_game
    sim
    expect_rows "zap 11 0 0" "health 1000 110 0 0 890 890" "mage: damage per second" "zapped 11.00"
    sim --json
    expect_text stdout '{"tick": 60, "event": "damage", "caster": "mage", "target": "ogre", "source": "zapped", "amount": 10, "critical": false}'
    expect_equal "$(rates '[.source, .mean]')" '[null,11] ["zapped",11] '
    scenario 'scene: level.yaml'
    sim --json
    expect_text stdout '"target": null, "source": "zapped", "amount": 20,'
}

test_the_games_tick_rate_holds() {
    make_game
    echo 'tick_rate: 20' >>game/game.yaml
    sim
    expect_rows "10 s, ticks 0 to 200" "zap 11 0 0"
}

test_summons_changes_levels_and_life_steal_are_counted() {
    mage=', abilities: [call], levels: {zap: 2}, stats: {leech: 0.5}, effects: [venom]'
    ogre=', position: [1, 0]' make_game
    sim --json
    # The mage's own venom costs it 15, which it steals back. The imp's outlasts the imp.
    expect_equal "$(rates '[.event, .source, .mean]')" \
        '["damage_rate",null,23] ["damage_rate","zapped",20] ["damage_rate","venom",3] ["healing_rate",null,1.5] ["healing_rate","zapped",1.5] '
}

test_variants_stand_side_by_side() {
    make_game
    scenario 'variants: {plain: {}, "<focus>": {mage: {effects: [focus]}}, mighty: {mage: {stats: {power: 30}}}}'
    sim --plot s.svg
    # The first cast comes before the talent lands, so there are 20 and not 21.
    expect_rows "source plain <focus> difference mighty difference" \
        "(all) 11.00 20.00 +9.00 (+81.8%) 16.50 +5.50 (+50.0%)"
    expect_text s.svg '>&#60;focus&#62;</text>'
    # The longest bar is 740 wide.
    expect_text s.svg 'width="407.0" height="14" fill="#7fb2dc"'
    expect_equal "$(grep -c '>zap</text>' s.svg)" 3
}

test_seeds_give_the_spread_of_the_games_own_runs() {
    mage=', stats: {luck: 0.5}' make_game
    local seed
    for seed in 1 2 3 4; do
        echo "seed: $seed" >>game/game.yaml
        sim --json
        rates 'select(.source) | .mean' >>each
        sed -i '$d' game/game.yaml
    done
    mage=', stats: {luck: 0.5}' scenario 'seeds: 4'
    sim --json
    expect_equal "$(rates 'select(.source) | [.mean, .least, .most, (.deviation * 1e6 | round)]')" \
        "$(jq -sc '(add / 4) as $mean |
            [$mean, min, max, (map(pow(. - $mean; 2)) | add / 3 | sqrt * 1e6 | round)]' each) "
    expect_equal "$(rates 'select(.source) | .most > .least')" "true "
}

test_a_sweep_plays_each_value() {
    make_game
    scenario 'sweep: {caster: ogre, stat: armor, from: 0, to: 300, step: 150}'
    sim --plot s.svg
    expect_rows "armor mean" " 0 22.00" " 150 8.80" " 300 5.50"
    expect_equal "$(grep -c 'stroke-width="2.5" stroke="#7fb2dc"' s.svg)" 1
    sim --json
    expect_equal "$(rates 'select(.source) | [.sweep, .mean]')" '[0,22] [150,8.8] [300,5.5] '
}

test_a_catalog_has_meters_for_its_changes() {
    cat >s.yaml <<'END'
catalog:
  pools: {health: 100}
  abilities: {jab: {cooldown: 2, on_target: [jabbed]}}
  effects: {jabbed: {change: {health: -4}}}
duration: 4
seeds: 2
rotations: {box: [jab]}
casters: {left: {abilities: [jab], rotation: box, target: far}, near: [], far: {position: [9, 0]}}
END
    sim
    expect_rows "jabbed 3.00 ± 0.00 3.00 3.00"
    sed -i '/seeds/d' s.yaml
    sim --json
    expect_text stdout '"target": "far"'
    expect_no_text stdout '"near"'
}

test_a_caster_that_is_despawned_keeps_its_last_values() {
    ogre=', prefab: ogre.yaml, stats: {top: 25}' make_game
    echo 'combatant: {despawn: true}' >game/ogre.yaml
    sim
    expect_rows "zap 3 0 0" "(all) 2.50"
    expect_text rows "0 0 0"
}

test_the_games_code_is_built_and_runs() {
    make_game
    mkdir game/src
    sed -i 's/\[combat\]/[combat, game]/' game/game.yaml
    cat >game/src/game.c <<'END'
#include <tenon/game.h>

static void treble(TnGame *game, const TnBatch *batch) {
    (void)batch;
    uint32_t count;
    TnBlow *blows = tn_combat_blows(game->combat, &count);
    for (uint32_t i = 0; i < count; i++) {
        blows[i].amount *= 3;
    }
}

static void setup(TnGame *game) {
    TN_SYSTEM(game, "game.treble", .run = treble, TN_EDITS_BLOWS);
}

TN_GAME("game", .setup = setup);
END
    sim --json
    expect_equal "$(rates 'select(.source) | .mean')" '33 '
}

test_a_pause_is_told_once() {
    make_game
    echo 'states: {menu: {pauses_game: true}}' >>game/game.yaml
    scenario 'state: menu' 'seeds: 2'
    sim
    expect_equal "$(grep -c 'the game paused in its state "menu"' stderr)" 1
    expect_text stdout "No caster dealt damage or healing."
}

refuses() {
    expect_status 1 "$TENON" sim s.yaml
    expect_text stderr "$1"
    expect_equal "$(cat stdout)" ""
}

test_each_mistake_is_told_with_its_place() {
    make_game
    local line fault
    while IFS='|' read -r line fault; do
        scenario "$line"
        refuses "$fault"
    done <<'END'
catalog: {}|s.yaml:1:7: a scenario has a `catalog` or a `game`, not both
seeds: 0|s.yaml:4:8:
variants: {only: {}}|s.yaml:4:11: give 2 to 6 variants
variants: {a: {}, b: {mag: {}}}|s.yaml:4:23: unknown caster "mag"; did you mean "mage"?
variants: {a: {}, b: {mage: {effects: [focsu]}}}|s.yaml:4:40: unknown effect "focsu"
variants: {a: {}, b: {mage: {kind: imp}}}|s.yaml:4:30: unknown key "kind"
sweep: {caster: mage, stat: power}|s.yaml:4:8: a sweep needs a `from`
sweep: {caster: mage, stat: power, from: 1, to: 9, step: 0}|s.yaml:4:8: `from`, `to` and `step` must make 2 to 200
sweep: {caster: mage, stat: powr, from: 1, to: 9, step: 1}|s.yaml:4:29: unknown stat "powr"
END
    ogre=', prefab: none.yaml' scenario
    refuses 's.yaml:6:30: this prefab cannot be spawned'
    scenario
    sed -i 's/call, zap/{cast: zap, if: helth > 1}/' s.yaml
    refuses 's.yaml:3:38: unknown stat or pool "helth"'
    sed -i 's/game: game/game: nowhere/' s.yaml
    refuses 's.yaml:1:7: there is no game at "nowhere"'
    printf 'catalog: {}\nduration: 1\nscene: a.yaml\n' >s.yaml
    refuses "s.yaml:3:8: \`scene\` and \`state\` need a \`game\`"
}

run_tests
