#!/usr/bin/env bash
# observe.sh [FORMAT...]: a user's script, written for this release. It prints what each folder here
# comes to, and asks for nothing that a later release may add. It runs in a copy of this folder that
# has probe.so and calls.so in ./plugins, and needs TENON.
set -euo pipefail
export LC_ALL=C XDG_CONFIG_HOME=$PWD/player

# play GAME OPTION...
play() {
    "$TENON" run "$1" --set "plugin_path=[$PWD/plugins]" --audio null --log warning "${@:2}"
}

# pixels X,Y...: of shot.png.
pixels() {
    convert shot.png -alpha off -depth 8 -format "pixels$(printf ' %%[hex:p{%s}]' "$@")\n" info:
}

observe_catalog() {
    local scenario
    for scenario in catalog/{casts,effects,inline}.yaml; do
        "$TENON" sim "$scenario" --json | jq -r '[.tick, .event,
            (("caster", "ability", "reason", "target", "effect", "stacks", "entity", "stats", "pools",
              "charges") as $key | .[$key] | values | "\($key)=\(.)")] | join(" ")'
    done
    play catalog --headless --frames 1
}

observe_input() {
    play input --headless --frames 30 --input input/script.yaml --report report.json
    jq -r '"it ends in frame \(.frames)"' report.json
}

observe_ui() {
    play ui --headless --frames 60 --input ui/script.yaml --report report.json --screenshot shot.png
    jq -r '"it ends in frame \(.frames), after \(.ticks) ticks of the game",
        (.systems[] | select(.name == "probe.hear") | "\(.set) \(.stage) \(.runs)")' report.json
    pixels 105,35 130,60 290,60 210,85
}

observe_scene() {
    play scene --headless --frames 1 | sort
}

observe_map() {
    play map --headless --frames 1 --screenshot shot.png | sort
    pixels 4,4 12,4 20,4 28,4
}

# A headless run would skip the player's settings.
observe_settings() {
    mkdir -p "player/tenon/Old Game"
    cp settings/settings.yaml "player/tenon/Old Game"
    play settings --frames 1
}

# What a scene says is read as it was, and a save of the world at work loses and changes nothing.
observe_world() {
    play world --headless --frames 0 --save first.save
    "$TENON" show first.save | jq -r '.entities[] | select(.name) | .name as $name | to_entries[] |
        select(.key | test("^(id|name)$|\\.") | not) | "\($name) \(.key) \(.value | tojson)"' | sort
    play world --headless --frames 0 --load world/world.save --save again.save
    echo "values lost or changed: $("$TENON" show world/world.save again.save | jq -s 'map(select(has("a"))) | length')"
    play world --headless --frames 5 --load world/world.save --screenshot shot.png
}

observe_rules() {
    "$TENON" sim rules/fight.yaml --json | jq -r 'select(.tick) | [.tick, .event,
        (("caster", "ability", "reason", "target", "effect", "stacks", "amount", "absorbed")
            as $key | .[$key] | values | "\($key)=\(.)")] | join(" ")'
}

observe_look() {
    play look --headless --frames 3 --screenshot shot.png
    pixels 1,1 20,20 75,8 58,58 74,58
}

observe_calls() {
    play calls --headless --frames 10
}

[ $# -gt 0 ] || set -- catalog input ui scene map settings world rules look calls
for format in "$@"; do
    echo "== $format"
    "observe_$format"
done
