#!/usr/bin/env bash
# tidy.sh BUILD FILE...: runs clang-tidy on these sources of a finished build, from the root of a
# checkout. A source that once passed is skipped while nothing that decides its result has changed:
# the linter, its settings, the compiler's command, and every file that the compiler read.
# TIDY_FLAGS holds the flags that a wrapper such as emcc adds to each command.
set -euo pipefail
build=$(realpath "$1")
shift
here=$(cd "$(dirname "$0")" && pwd)
passed=${XDG_CACHE_HOME:-$HOME/.cache}/tenon/tidy
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$passed" "$work/inputs"

# Writes one file in inputs/ for each source that was compiled. Its name has % for each /.
list_inputs() {
    ninja -C "$build" -t deps >"$work/deps"
    sed -n 's/^    //p' "$work/deps" | sort -u |
        (cd "$build" && xargs -r -d '\n' sha1sum) >"$work/hashes" 2>/dev/null || true
    jq -r --arg root "$(realpath --relative-to="$build" .)/" \
        '.[] | [.output, (.file | ltrimstr($root)), .command] | join("\t")' \
        "$build/compile_commands.json" >"$work/commands"
    awk -v folder="$work/inputs" -v linter="$({ clang-tidy --version && cat .clang-tidy; } | sha1sum)" \
        -f "$here/inputs.awk" "$work/hashes" "$work/commands" "$work/deps"
}

# tidy FILE: a source whose inputs are not known is always checked.
tidy() {
    local inputs=$work/inputs/${1//\//%} mark=/dev/null flags listed
    if [ -f "$inputs" ]; then
        listed=$(<"$inputs")
        # The tests' commands name the checkout's folder, which decides nothing.
        mark=$passed/$(sha1sum <<<"${listed//"$PWD"/}" | cut -c 1-40)
    fi
    [ ! -f "$mark" ] || return 0
    read -ra flags <<<"${TIDY_FLAGS:-}"
    clang-tidy -p "$build" --quiet "${flags[@]/#/--extra-arg-before=}" "$1" && : >"$mark"
}

list_inputs
export build passed work
export -f tidy
# shellcheck disable=SC2016 # it is for the inner shell
printf '%s\n' "$@" | xargs -r -d '\n' -P "$(nproc)" -n 1 bash -c 'tidy "$1"' - 2>&1 |
    { grep -v '\(warning\|error\)s\? generated\.$' || true; }
