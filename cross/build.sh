#!/usr/bin/env bash
# build.sh TARGET NATIVE [OPTION...]: builds Tenon for `windows` or `web` in NATIVE/TARGET. NATIVE is a
# finished build for this machine, which has baked the stock shaders. The options are Meson's.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
target=$1
native=$2
shift 2
build=$native/$target
prefix=$("$here/libraries.sh" "$target")

# Meson uses ccache by itself only with a compiler that it chose.
write_cross_file() {
    local cache
    cache=$(command -v ccache || true)
    sed -E "s#^(c|cpp) = (.*)#\\1 = [${cache:+"'$cache', "}\\2]#" "$here/$target.ini" |
        sed -e "/^\[properties\]/a pkg_config_libdir = '$prefix/lib/pkgconfig'" \
            -e "/^\[built-in options\]/a c_args = ['-isystem', '$prefix/include']" \
            -e "/^\[built-in options\]/a cpp_args = ['-isystem', '$prefix/include']" \
            -e "s#^c.*_link_args = \[#&'-L$prefix/lib', #"
}

# What `tenon pack` needs beside the objects: the libraries, the page, and the SDK for a game's Meson.
offer_web_parts() {
    ln -s "$prefix/lib" "$build/libraries"
    ln -s "$here/../web" "$build/page"
    mkdir -p "$build/meson-uninstalled"
    ln -s "$here/../sdk/include" "$build/include"
    # shellcheck disable=SC2016 # it is pkg-config's
    printf '%s\n' 'Name: Tenon' 'Description: The SDK' "Version: $("$native/tenon" --version | cut -d ' ' -f 2)" \
        'Cflags: -I${pcfiledir}/../include -msimd128 -ffp-contract=off -fno-math-errno' \
        >"$build/meson-uninstalled/tenon.pc"
}

options=(-Dauto_features=enabled -Dpkg_config_path= "-Dstock_shaders=$native"
    "-Dlibraries=$prefix" -Ddebug=false -Doptimization=2 --libdir lib
    "$@")
[ "$target" != web ] || options+=(-D{glfw,vulkan,openal,shaders}"=disabled" -Db_lundef=false)
settings=$(write_cross_file && echo "${options[*]}" && cat "$prefix"/{built/*.stamp,lib/pkgconfig/*})

# Meson reads its cross file only once, and does not notice a library that was built again.
if [ ! -f "$build/build.ninja" ] || [ "$(cat "$build/settings" 2>/dev/null)" != "$settings" ]; then
    rm -rf "$build"
    mkdir -p "$build"
    write_cross_file >"$build/cross.ini"
    meson setup "${options[@]}" --cross-file "$build/cross.ini" "$build" "$here/.." \
        >"$build/setup.log" || { cat "$build/setup.log" && exit 1; }
    ln -s "$prefix/licences" "$build/licences"
    [ "$target" != web ] || offer_web_parts
    echo "$settings" >"$build/settings"
fi
ninja -C "$build" -j "$(nproc)"
