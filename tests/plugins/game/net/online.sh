#!/usr/bin/env bash
# Real processes on the loopback address. TICKS=3600 makes the match a whole minute long.
# shellcheck source=../../../support/tap.sh
source "$(dirname "$0")/../../../support/tap.sh"

arena=$SOURCE_DIR/examples/arena
ticks=${TICKS:-600}
declare -A pids

# peer NAME OPTION...: plays Arena in the background, by a script of its own.
peer() {
    local frame keys=(w a s d)
    RANDOM=$(cksum <<<"$1" | cut -c 1-4)
    for ((frame = 10; frame < ticks; frame += 20)); do
        echo "- {frame: $frame, press: ${keys[RANDOM % 4]}, release: ${keys[RANDOM % 4]}," \
            "pointer: [$((RANDOM % 1280)), $((RANDOM % 720))], tap: [mouse_left, '$((RANDOM % 4 + 1))']}"
    done >"$1.yaml"
    "$TENON" run "$arena" --headless --renderer null --audio null --input "$1.yaml" --set threads=1 \
        --report "$1.json" --record "$1.rec" --set "net.end_tick=$ticks" "${@:2}" 2>"$1.log" &
    pids[$1]=$!
}

# address_in LOG
address_in() {
    wait_until grep -qE 'hosting on|Relaying on' "$1"
    grep -oE '127\.0\.0\.1:[0-9]+|[0-9A-Z]{4}-[0-9A-Z]{6}' "$1" | head -n 1
}

# expect_one_hash NAME...: they end well on it, and each one's recording leads to it.
expect_one_hash() {
    local name
    for name in "$@"; do
        wait "${pids[$name]}" || fail "$name: $(cat "$name.log")"
        expect_equal "$(jq -c '[.world_hash, (."tenon-net" | .confirmed_tick, .desyncs)]' "$name.json")" \
            "[$(jq .world_hash "$1.json"),$ticks,0]"
    done
    for name in "$@"; do
        "$TENON" run "$arena" --headless --renderer null --replay "$name.rec" --report replay.json 2>/dev/null
        expect_equal "$(jq .world_hash replay.json)" "$(jq .world_hash "$1.json")"
    done
}

test_a_match_lasts_through_a_stall_a_late_join_a_killed_player_and_a_leaving_spectator() {
    local address line=(--set net.lag=100 --set net.jitter=30 --set net.loss=0.25) part
    part=$(awk "BEGIN { print $ticks / 60 / 10 }")
    peer host --host 127.0.0.1:0 --players 3 "${line[@]}" --set net.timeout=5
    address=$(address_in host.log)
    peer stalled --join "$address" "${line[@]}"
    peer killed --join "$address" "${line[@]}"
    peer watcher --spectate "$address" "${line[@]}"
    wait_until grep -q 'player 2 has joined' host.log
    wait_until grep -q 'player 1 has joined' host.log
    peer late --join "$address" "${line[@]}"
    sleep "$part"
    kill -KILL "${pids[killed]}"
    kill -STOP "${pids[stalled]}"
    sleep 1
    kill -CONT "${pids[stalled]}"
    wait_until grep -q 'player 3 has joined' host.log
    sleep "$part"
    kill -INT "${pids[watcher]}"
    expect_one_hash host stalled late
    expect_text host.log 'has timed out'
    expect_text host.log 'a spectator has left'
    jq -e ".\"tenon-net\" | .rollbacks > 0 and .bytes_sent < $ticks / 60 * 10000" stalled.json late.json
}

test_players_meet_at_a_relay_by_a_room_code() {
    local relay code ticks=120
    "$TENON" relay 127.0.0.1:0 --rooms 1 >relay.log &
    relay=$(address_in relay.log)
    peer host --relay "$relay" --host room --players 2
    code=$(address_in host.log)
    local others=("$TENON" run "$arena" --headless --renderer null --audio null --relay "$relay")
    expect_status 1 "${others[@]}" --join "${code:0:5}000000"
    expect_text stderr 'the password or the room code is wrong'
    expect_status 1 "${others[@]}" --host room
    expect_text stderr 'the relay is full'
    expect_status 1 "$TENON" relay "$relay"
    expect_text stderr 'it is in use'
    peer guest --relay "ws://$relay" --join "${code,,}"
    expect_one_hash host guest
}

test_nothing_listens_unless_asked_to() {
    "$TENON" run "$arena" --headless --renderer null --audio null --log debug --set log.file=log &
    wait_until test -s log
    sleep 0.3
    find "/proc/$!/fd" -printf '%l\n' >descriptors
    expect_text descriptors log
    expect_no_text descriptors socket
}

test_every_example_passes_the_sync_test() {
    local game
    echo '[{frame: 5, tap: enter}, {frame: 50, press: [right, mouse_left]}, {frame: 60, tap: [space, "2"]}]' >keys.yaml
    for game in "$SOURCE_DIR"/examples/*/game.yaml; do
        # It has no world.
        [[ $game != */custom-interface/* ]] || continue
        "$TENON" run "$game" --headless --renderer null --audio null --frames 120 --input keys.yaml --sync-test
    done
}

run_tests
