#!/usr/bin/env bash
# run.sh BUILD [PATH...]: runs every linter, on a finished build, and fails if any found something.
set -uo pipefail
build=$1
shift
here=$(cd "$(dirname "$0")" && pwd)
cd "$here/../.." || exit
status=0

# files PATTERN: those that git tracks or would track.
files() {
    grep -E "$1" <<<"$all_files" || true
}

# A benchmark's peer is compiled, and so checked, only where its library is installed.
compiled_sources() {
    local file
    files '\.(c|cpp)$' | while read -r file; do
        if [[ $file != tests/bench/* ]] || grep -qF "/$file\"" "$build/compile_commands.json"; then
            echo "$file"
        else
            echo "clang-tidy skips $file, which this build does not compile." >&2
        fi
    done
}

lint_javascript() {
    local tools=node_modules/.bin scripts=(web tests/web eslint.config.mjs)
    "$tools/prettier" --log-level warn --check "${scripts[@]}" cross/*.html &&
        "$tools/eslint" --max-warnings 0 "${scripts[@]}" && "$tools/tsc"
}

# A release's copy of the headers never changes.
all_files=$(git ls-files --cached --others --exclude-standard -- "$@" |
    grep -v '^tests/compat/[^/]*/vendor/' | xargs -r -d '\n' ls -Sd 2>/dev/null)
if [ -z "$all_files" ]; then
    echo "There is nothing to lint: git knows no such files." >&2
    exit 2
fi

files '\.(c|h|cpp|hpp|glsl)$' | xargs -r clang-format --dry-run -Werror || status=1
files '(\.sh|\.bash|^dev|^\.ci/run)$' | xargs -r shellcheck -x -P SCRIPTDIR || status=1
git ls-files --cached --others --exclude-standard '*.[ch]' '*.[ch]pp' |
    CHOSEN=$all_files awk -f "$here/includes.awk" || status=1
"$here/portable.sh" "$build" "$@" || status=1
[ -z "$(files '\.(m?js|ts|html)$')" ] || lint_javascript || status=1
for_windows='_(windows|idle)\.c$|/windows/'
for_web='_web\.c$|/web/|-web/'
compiled_sources | { grep -vE "$for_windows|$for_web" || true; } |
    xargs -r -d '\n' "$here/tidy.sh" "$build" || status=1
files '\.c$' | { grep -E "$for_windows" || true; } |
    xargs -r -d '\n' "$here/tidy.sh" "$build/windows" || status=1
files '\.c$' | { grep -E "$for_web" || true; } |
    TIDY_FLAGS=$(emcc --cflags) xargs -r -d '\n' "$here/tidy.sh" "$build/web" || status=1

[ "$status" != 0 ] || echo "Lint found nothing."
exit "$status"
