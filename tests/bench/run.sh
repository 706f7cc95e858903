#!/usr/bin/env bash
# run.sh BUILD [NAME...] [--json FILE]: runs the benchmarks, and prints a table of their rows.
set -euo pipefail
build=$1
shift
names=()
json=/dev/null
while [ $# -gt 0 ]; do
    if [ "$1" = --json ]; then
        json=${2:?--json needs a file}
        shift
    else
        names+=("$1")
    fi
    shift
done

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
jq --slurp . <<<"$rows" >"$json"

printf '%-22s %16s   %s\n' row tenon "peers (their cost over Tenon's)"
jq --raw-output '.tenon as $tenon | [.name, "\(.tenon) \(.unit)", (.peers | to_entries | map(
        if .value == null then "\(.key) missing"
        else "\(.key) \(.value) (\(.value / $tenon * 100 | round / 100)x)" end) | join(", "))] | @tsv' \
    <<<"$rows" |
    while IFS=$'\t' read -r name tenon peers; do
        printf '%-22s %16s   %s\n' "$name" "$tenon" "$peers"
    done
