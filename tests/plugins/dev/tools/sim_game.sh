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
    printf '%s\n' 'game: game' 'duration: 10' "rotations: {attack: [${attack:-zap}]}" "$@" 'casters:' \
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
    attack='call, zap'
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

test_pools_start_where_the_scenarios_stats_put_them() {
    ogre=', stats: {top: 10000}' make_game
    sim --plot s.svg
    expect_rows "health 10000 110 0 0 9890 9890"
    expect_text s.svg '>10000</text>'
    ogre=', stats: {top: 500}' scenario
    sim
    expect_rows "health 500 110 0 0 390 390"
}

test_a_timeline_has_its_key_above_it_and_names_the_sweeps_value() {
    make_game
    scenario 'sweep: {caster: ogre, stat: armor, from: 50, to: 100, step: 50}' \
        'variants: {plain: {}, same: {}}'
    sim --plot s.svg
    expect_equal "$(grep -o '>on cooldown<\|>plain, with.*<' s.svg | tr '\n' ' ')" \
        '>on cooldown< >plain, with armor 50 for ogre< '
}

test_an_ability_that_a_rotations_caster_never_has_is_told() {
    make_game
    attack='call, zap' scenario 'seeds: 2'
    sim
    expect_equal "$(grep -c . stderr)" 1
    expect_text stderr '"mage" never has the ability "call", which its rotation "attack" names'
    echo 'variants: {plain: {}, caller: {mage: {abilities: [call]}}}' >>s.yaml
    sim
    expect_rows
    sed -i 's/^effects:/&\n  horn: {duration: 1, grants: [call]}/' game/c.yaml
    sed -i 's/^variants.*/script: [{at: 5, apply: horn, target: mage}]/' s.yaml
    sim
    expect_rows
}

test_a_living_aura_takes_over_from_a_dead_one() {
    make_game
    sed -i 's/^effects:/&\n  fumes: {duration: forever, aura: {radius: 9, targets: enemies, effects: [ill]}}\
  ill: {duration: 0.5, period: 1, damage: 1}/' game/c.yaml
    cat >s.yaml <<'END'
game: game
duration: 3.5
casters:
  first: {team: a, effects: [fumes], stats: {top: 20}}
  second: {team: a, effects: [fumes]}
  victim: {team: b}
script: [{at: 1.5, apply: zapped, target: first, caster: victim}]
END
    sim --json
    expect_equal "$(jq -r 'select(.event == "damage" and .source == "ill") | .caster' stdout | xargs)" \
        "first second second"
}

test_an_instant_effect_fills_the_room_that_a_kinds_equipment_makes() {
    cat >s.yaml <<'END'
catalog:
  stats: {max_health: 150}
  pools: {health: max_health}
  effects:
    plate: {duration: forever, modifiers: [{stat: max_health, add: 50}]}
    refill: {change: {health: pool_max('health')}}
  kinds: {squire: {effects: [plate]}, knight: {effects: [plate, refill]}}
duration: 1
casters: {squire: {kind: squire}, knight: {kind: knight}}
script: [{at: 0, show: squire}, {at: 0, show: knight}]
END
    sim
    expect_rows "health 150/200" "health 200/200"
}

# check_says STATUS EDIT TEXT: with the catalog edited by sed.
check_says() {
    sed -i.old "$2" game/c.yaml
    expect_status "$1" "$TENON" check game
    expect_text stderr "$3"
    expect_equal "$(grep -c . stderr)" 1
    mv game/c.yaml.old game/c.yaml
}

test_check_gives_each_mistake_of_a_catalog_its_line() {
    make_game
    check_says 1 's/source.luck/chance(30)/' 'odds run from 0 to 1, so 30% is chance(0.3)'
    check_says 1 's/source.luck/30/' "c.yaml:3:27: \`critical_chance\` is at most 1"
    check_says 1 's/kind: imp, rotation: nip/speed: 9/' "go under its \`on_hit\`"
    check_says 1 's/kind: imp/prefab: gone.yaml/' 'c.yaml:6:41: game/gone.yaml: no such file'
    check_says 1 's/zapped: {/&cue: {sound: gone.ogg}, /' 'c.yaml:9:25: game/gone.ogg: no such file'
}

test_check_judges_no_widget_by_a_broken_catalog() {
    make_game
    echo 'ui: hud.yaml' >>game/game.yaml
    echo '[{bar: "", watch: {pool: health}}]' >game/hud.yaml
    check_says 1 's/health: top/health: tpo/' 'c.yaml:2:'
    check_says 1 's/health/life/' 'the catalog has no pool "health"'
}

test_check_warns_of_casters_that_cannot_fight() {
    make_game
    echo 'entities: [{loadout: {kind: mage}}, {loadout: {kind: ogre}}]' >game/level.yaml
    check_says 0 '' "none is a combatant; give \`combatant: {}\`"
    echo 'entities: [{loadout: {kind: mage}, team: a}, {loadout: {}, team: a}]' >game/level.yaml
    expect_status 0 "$TENON" check game
    expect_text stdout "no problems"
    echo 'entities: [{loadout: {kind: mage}, autocast: {rotation: nip}}]' >game/level.yaml
    check_says 0 '' 'c.yaml:12:18: a caster of the scene follows this rotation, but has none'
    sed -i 's/focus: {/&grants: [nip], /' game/c.yaml
    expect_status 0 "$TENON" check game
    expect_text stdout "no problems"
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
    attack='{cast: zap, if: helth > 1}' scenario
    refuses 's.yaml:3:38: unknown stat or pool "helth"'
    sed -i 's/game: game/game: nowhere/' s.yaml
    refuses 's.yaml:1:7: there is no game at "nowhere"'
    printf 'catalog: {}\nduration: 1\nscene: a.yaml\n' >s.yaml
    refuses "s.yaml:3:8: \`scene\` and \`state\` need a \`game\`"
}

run_tests
