#!/usr/bin/env bash
# portable.sh BUILD [PATH...]: checks the portable C files of the host, sdk/support and the plugins,
# or those among the PATHs. They must make no call that belongs to one system, and must pass the
# syntax check of a compiler for Windows. Run it from the root of a checkout that has been built.
set -uo pipefail
build=$(realpath "$1")
shift
here=$(cd "$(dirname "$0")" && pwd)
status=0

portable_files() {
    local file
    git ls-files --cached --others --exclude-standard -- "$@" |
        grep -E '^(host|sdk/support|plugins)/.*\.[ch]$' |
        grep -vE '_(linux|windows|web)\.[ch]$|^sdk/support/os/' |
        while read -r file; do
            [ ! -f "$file" ] || echo "$file"
        done
}

# Prints a line for each way in which the build compiles the files on standard input: its folders of
# headers, macros and warnings, and then up to 16 files that share them.
compiler_arguments() {
    jq --raw-input --null-input --raw-output --slurpfile commands "$build/compile_commands.json" \
        --arg root "$PWD/" --arg build "$build/" --from-file "$here/windows.jq"
}

mapfile -t files < <(portable_files "$@")
[ ${#files[@]} -gt 0 ] || exit 0

awk -f "$here/calls.awk" "${files[@]}" || status=1

printf '%s\n' "${files[@]}" | compiler_arguments |
    (cd "$build" && xargs -r -L 1 -P "$(nproc)" x86_64-w64-mingw32-gcc-posix -fsyntax-only -std=c11 \
        -Werror -D__USE_MINGW_ANSI_STDIO=1 -idirafter "$here/no-glibc" -idirafter /usr/include \
        -idirafter "/usr/include/$(cc -print-multiarch)") || status=1
exit "$status"
