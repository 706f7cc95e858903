#!/usr/bin/env bash
# other_build.sh BUILD NAME [SYSROOT]: makes another build in BUILD/golden/NAME, holds it to the
# pins, and prints TAP. NAME is a compiler and an optimisation level, such as clang-O3.
#
# A build for this processor has only the plugins that compute a tick, and BUILD supplies the rest.
# The compiler `aarch64` is GCC's cross compiler, and needs a SYSROOT from sysroot.sh. That build has
# all that Arena needs, and also replays a recording that BUILD makes.
set -euo pipefail
here=$(realpath "$(dirname "$0")")
main=$(realpath "$1")
build=$main/golden/$2
compiler=${2%-O*}
level=${2##*-O}
sysroot=${3:-}
# Meson uses ccache by itself only with a compiler that it chose.
cache=$(command -v ccache || true)
quoted_cache=${cache:+"'$cache',"}

targets=(plugins/{ecs,input,gameplay,scene,collision,combat,tilemap,arena}.so
    plugins/{tenon-physics,tenon-paths}.so tests/golden/plugin/golden.so)
if [ "$compiler" = aarch64 ]; then
    targets+=(tenon plugins/{jobs,files,assets,save,replay,draw,sound,ui,tenon-net,tenon-touch}.so
        plugins/{import-{image,sound,font,model},window-headless,render-null,audio-null}.so)
fi

write_cross_file() {
    cat <<CROSS
[binaries]
c = [$quoted_cache 'aarch64-linux-gnu-gcc']
ar = 'aarch64-linux-gnu-ar'
pkgconfig = 'pkg-config'
[properties]
sys_root = '$sysroot'
pkg_config_libdir = ['$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig', '$sysroot/usr/share/pkgconfig']
[built-in options]
c_args = ['--sysroot=$sysroot']
c_link_args = ['--sysroot=$sysroot']
[host_machine]
system = 'linux'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
CROSS
}

# Meson reads its compiler only once, so another sysroot needs a new folder.
configure() {
    local options=("-Doptimization=$level" -Ddebug=false -Dauto_features=disabled)
    if [ -f "$build/build.ninja" ] && [ "$(cat "$build/sysroot")" = "$sysroot" ]; then return; fi
    rm -rf "$build"
    mkdir -p "$build"
    echo "$sysroot" >"$build/sysroot"
    if [ "$compiler" = aarch64 ]; then
        write_cross_file >"$build/cross.ini"
        meson setup "${options[@]}" "-Dstock_shaders=$main" --cross-file "$build/cross.ini" "$build" "$here/../.."
    else
        CC="$cache $compiler" meson setup "${options[@]}" "$build" "$here/../.."
    fi
}

log=$(mktemp)
trap 'rm -f "$log"' EXIT
if ! { configure && ninja -C "$build" "${targets[@]}"; } >"$log" 2>&1; then
    echo "not ok - $2 builds"
    tail -n 60 "$log" | sed 's/^/# /'
    exit 1
fi
if [ "$compiler" = aarch64 ]; then
    export BUILD_DIR=$build RECORDER=$main/tenon EMULATOR=qemu-aarch64 QEMU_LD_PREFIX=$sysroot
else
    export BUILD_DIR=$main PLUGINS_FROM=$build
fi
"$here/golden.sh" | sed -E "s/^((not )?ok - )/\1$2: /"
