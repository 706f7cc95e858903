#!/usr/bin/env bash
# run.sh BUILD [NAME...] [--seconds N] [--jobs N]: builds the fuzz targets in BUILD and runs them.
# Each keeps its corpus, its log and the inputs that failed in BUILD/runs/NAME.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
targets=(config catalog formula scene map gltf clips shader theme font language save recording show elf net)

usage() {
    echo "usage: ./dev fuzz [NAME...] [--seconds N] [--jobs N]; the names are: ${targets[*]}" >&2
    exit 2
}

compile() {
    local flags='-fsanitize=fuzzer-no-link -fsanitize=float-cast-overflow -fno-sanitize-recover=all'
    # Tracing every comparison takes a quarter of the time, and the dictionaries know the constants.
    flags+=' -fno-sanitize-coverage=trace-cmp,indirect-calls,stack-depth'
    # The program is linked as C, and so lacks the runtime of these two checks.
    local cpp_flags=-fno-sanitize=vptr,function
    local cache
    cache=$(command -v ccache || true)
    [ -f "$build/build.ninja" ] || CC="$cache clang" CXX="$cache clang++" meson setup "$build" "$here/../.." \
        -Db_sanitize=address,undefined -Db_lundef=false -Doptimization=2 "-Dc_args=$flags" "-Dcpp_args=$cpp_flags" \
        -Dtests=enabled -Dexamples=false -D{glfw,vulkan,opengl,openal,assimp}=disabled >/dev/null
    ninja -C "$build" build.ninja >/dev/null
    ninja -C "$build" -t targets all | grep -oE '^plugins/([a-z-]+\.so|tenon-shader)' | sort -u |
        xargs ninja -C "$build" tests/fuzz/fuzz >&2
}

# The readers name their keys in string literals, so a dictionary made of those is never stale.
write_dictionary() {
    local sources
    case $1 in
    config) sources=(host plugins/{platform/{input,window-common},present/{ui,sound},game/gameplay/plugin.c}) ;;
    catalog) sources=(plugins/game/{gameplay/abilities,combat}) ;;
    formula) sources=(plugins/game/gameplay/abilities/formula_{names,syntax}.c) ;;
    scene) sources=(sdk/include plugins/{game/scene,present/ui}) ;;
    shader) sources=(plugins/import/shader) ;;
    theme | language) sources=(plugins/present/ui) ;;
    font) sources=(plugins/import/font) ;;
    clips) sources=(plugins/present/draw/motion) ;;
    gltf) sources=(plugins/import/model/gltf) ;;
    map) sources=(plugins/game/tilemap) ;;
    *) sources=(sdk/include) ;;
    esac
    cat "$here/syntax.dict"
    cd "$here/../.."
    {
        grep -rhoE '"[A-Za-z][A-Za-z_.0-9]{1,35}"' "${sources[@]}" | grep -v '\.h"$'
        grep -rhoE '_FIELD\([A-Za-z0-9]+, [a-z_]+' "${sources[@]}" | sed 's/.* \(.*\)/"\1"/'
    } | sort -u || true
}

fuzz() (
    local folder=$build/runs/$1 status=0
    rm -rf "$folder/work"
    mkdir -p "$folder"/{corpus,work}
    (write_dictionary "$1") >"$folder/dictionary"
    cd "$folder/work"
    XDG_CONFIG_HOME=$PWD XDG_DATA_HOME=$PWD XDG_CACHE_HOME=$PWD UBSAN_OPTIONS=print_stacktrace=1 \
        ASAN_OPTIONS=malloc_context_size=0:quarantine_size_mb=16 \
        "$build/tests/fuzz/fuzz" "--target=$1" --seeds=../corpus ../corpus -dict=../dictionary \
        "-max_total_time=$seconds" -max_len=32768 -timeout=20 -rss_limit_mb=3000 -reload=0 -entropic_scale_per_exec_time=1 -detect_leaks=0 \
        -artifact_prefix="$folder/" -print_final_stats=1 >../log 2>&1 || status=$?
    if [ "$status" = 0 ]; then
        sed -nE "s/^#([0-9]+)\s+DONE +cov: ([0-9]+).*/$1: \1 runs, \2 edges covered, no fault/p" ../log
    else
        grep -m 1 -A 12 -E 'runtime error|ERROR:|^It is not so' ../log || true
        echo "$1: FAILED; see $folder/log. $(grep -o 'Test unit written to .*' ../log)"
        touch ../work/failed
    fi
)

build=$1 seconds=60 jobs=$(nproc) chosen=()
shift
while [ $# -gt 0 ]; do
    case $1 in
    --seconds | --jobs)
        [[ ${2:-} =~ ^[1-9][0-9]*$ ]] || usage
        declare "${1#--}=$2"
        shift
        ;;
    *)
        [[ " ${targets[*]} " == *" $1 "* ]] || usage
        chosen+=("$1")
        ;;
    esac
    shift
done
[ ${#chosen[@]} -gt 0 ] || chosen=("${targets[@]}")

compile
for name in "${chosen[@]}"; do
    while [ "$(jobs -rp | wc -l)" -ge "$jobs" ]; do wait -n || true; done
    fuzz "$name" &
done
wait
for name in "${chosen[@]}"; do [ ! -e "$build/runs/$name/work/failed" ] || exit 1; done
