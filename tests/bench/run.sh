#!/usr/bin/env bash
# run.sh BUILD [NAME...] [--json FILE] [--write]: runs the benchmarks, and prints a table of their rows.
# With --write it also puts the figures in docs/performance.md.
set -euo pipefail
build=$1
shift
names=()
json=/dev/null
page=
while [ $# -gt 0 ]; do
    if [ "$1" = --json ]; then
        json=${2:?--json needs a file}
        shift
    elif [ "$1" = --write ]; then
        page=$(dirname "$0")/../../docs/performance.md
    else
        names+=("$1")
    fi
    shift
done

# The horde of this build and of the build of Tenon 1.0 in $BENCH_1_0, five times in turn.
race_the_release() {
    local round
    for round in 1 2 3 4 5; do
        echo "arena.horde against 1.0, round $round" >&2
        "$build/tests/bench/bench-arena" 2>/dev/null
        "$BENCH_1_0/tests/bench/bench-arena" 2>/dev/null
    done | jq --slurp --compact-output '[range(0; length; 2) as $i | [.[$i].tenon, .[$i + 1].tenon]] as $pairs |
        ($pairs | map(.[1] / .[0] * 100 | round / 100)) as $ratios | .[0] + {tenon: ($pairs | map(.[0]) | min),
            peers: {tenon_1_0: ($pairs | map(.[1]) | min)}, spread: {tenon_1_0: [($ratios | min), ($ratios | max)]}}'
}

rows=$(for program in "$build"/tests/bench/bench-*; do
    if [ -f "$program" ]; then "$program" "${names[@]}" || exit; fi
done
# It needs the cross tools, and so runs only when it is named.
if [[ " ${names[*]} " = *" web.tick "* ]]; then
    BUILD_DIR=$build node "$(dirname "$0")/../web/bench.mjs" "$build/bench-site"
fi)
if [ -z "$rows" ]; then
    echo "No benchmark is called ${names[*]}; docs/performance.md lists them." >&2
    exit 2
fi
if [ -n "${BENCH_1_0:-}" ] && grep -q '"arena.horde"' <<<"$rows"; then
    rows=$(grep -v '"arena.horde"' <<<"$rows" || true; race_the_release)
fi
jq --slurp . <<<"$rows" >"$json"

table=$(jq --raw-output '
    def short: pow(10; 2 - (log10 | floor)) as $scale | . * $scale | round / $scale;
    . as $row | [.name, "\(.tenon | short) \(.unit)", (.peers | to_entries | map(
        if .value == null then "\(.key) missing"
        else "\(.key) \(.value / $row.tenon | short)" +
            ($row.spread[.key] | if . then " (\(.[0]) to \(.[1]))" else "" end) end) | join(", "))] | @tsv' <<<"$rows")

printf '%-28s %12s   %s\n' row tenon "the peers' costs over Tenon's, and their spread"
while IFS=$'\t' read -r name tenon peers; do
    printf '%-28s %12s   %s\n' "$name" "$tenon" "$peers"
done <<<"$table"

# The page names each row and says what it does. The last two cells of its line are the figures.
if [ -n "$page" ]; then
    written=$(awk -F '\t' 'NR == FNR { figures["`" $1 "`"] = $2 " | " $3; next }
        split($0, cells, / *\| */) == 6 && cells[2] in figures {
            $0 = "| " cells[2] " | " cells[3] " | " figures[cells[2]] " |"
            delete figures[cells[2]]
        }
        { print }
        END { for (name in figures) { print "The page has no line for " name > "/dev/stderr"; failed = 1 } exit failed }
        ' <(echo "$table") "$page")
    echo "$written" >"$page"
fi
