#!/usr/bin/env bash
# libraries.sh TARGET: builds the libraries of libraries.txt for `windows` or `web`, and prints the
# folder that holds them, which is in the user's cache. A library is built again only when its entry
# or the compiler has changed.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
target=$1
prefix=${XDG_CACHE_HOME:-$HOME/.cache}/tenon/$target
# shellcheck source=toolchain.sh
source "$here/toolchain.sh"

# field NAME: prints the values of that field of `entry`, a line for each.
field() {
    sed -nE "s/^$1(-$target)?: *//p" <<<"$entry"
}

# words NAME ARRAY: splits a field into words, and expands braces and wildcards in them.
words() {
    eval "$2=($(field "$1" | sed 's/"/\\"/g'))"
}

compile_files() {
    local files provided
    words Compile files
    words Provides provided
    mkdir objects
    (cd objects && printf '../%s\n' "${files[@]}" |
        xargs -P "$(nproc)" -n 4 "$target_cc" "${flags[@]/#-I/-I../}" -isystem "$prefix/include" -c)
    rm -f "$prefix/lib/lib${provided[1]#-l}.a"
    "$target_ar" rcs "$prefix/lib/lib${provided[1]#-l}.a" objects/*.o
}

run_cmake() {
    local options targets
    words CMake options
    words Targets targets
    PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig CFLAGS="${flags[*]} -isystem $prefix/include" \
        CXXFLAGS="${flags[*]} -isystem $prefix/include" \
        cmake -S . -B build -G Ninja -DCMAKE_BUILD_TYPE=None -DBUILD_SHARED_LIBS=OFF \
        "-DCMAKE_FIND_ROOT_PATH=$prefix" -DCMAKE_PREFIX_PATH=/ \
        -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE,PACKAGE}"=ONLY" "${target_cmake[@]}" "${options[@]}"
    ninja -C build -j "$(nproc)" "${targets[@]}"
    find build -name 'lib*.a' -not -path '*/CMakeFiles/*' -exec cp -t "$prefix/lib" {} +
}

build_from_source() {
    local flags
    "$here/source.sh" "$name" "$work/source"
    cd "$work/source"
    cp debian/copyright "$prefix/built/$name.licence"
    bash -ec "$(field Prepare)"
    words Flags flags
    flags=("${target_flags[@]}" "${flags[@]}")
    if grep -q '^CMake:' <<<"$entry"; then run_cmake; else compile_files; fi
}

write_pkg_config_file() {
    local provided
    words Provides provided
    [ ${#provided[@]} -gt 0 ] || return 0
    # On the web the libraries are linked once, with the whole program, and not into each plugin.
    [ "$target" != web ] || provided=("${provided[@]/#-l*/}")
    cat >"$prefix/lib/pkgconfig/${provided[0]}.pc" <<PC
Name: ${provided[0]}
Description: $name
Version: $(cat "$prefix/built/$name.version")
Cflags: -I\${pcfiledir}/../../include $(printf '%s\n' "${provided[@]}" | grep -e ^-D | xargs)
Libs: -L\${pcfiledir}/.. $(printf '%s\n' "${provided[@]}" | grep -e ^-l | xargs)
PC
}

build_entry() {
    local headers version
    if [ -n "$(field Source)" ]; then
        build_from_source
        version=$(dpkg-parsechangelog -S Version)
    else
        cd /usr/include
        cp "/usr/share/doc/$name/copyright" "$prefix/built/$name.licence"
        version=$(dpkg-query -W -f '${Version}' "$name")
    fi
    echo "${version#*:}" >"$prefix/built/$name.version"
    words Headers headers
    [ ${#headers[@]} = 0 ] || cp -rL "${headers[@]}" "$prefix/include"
}

# Debian's notices refer to the long licences by their paths.
file_licence() {
    local plugin common notice=$prefix/built/$name.licence
    for plugin in $(field In); do
        mkdir -p "$prefix/licences/$plugin"
        cp -u "$notice" "$prefix/licences/$plugin/$name.txt"
        for common in /usr/share/common-licenses/*; do
            if grep -qE "$common([^-.0-9]|\.?$)" "$notice"; then
                cp -u "$common" "$prefix/licences/$plugin/${common##*/}.txt"
            fi
        done
    done
}

build_if_changed() {
    local stamp status
    stamp=$({ field '(Prepare|CMake|Targets|Compile|Flags|Headers)' && echo "$toolchain"; } | cksum)
    [ "$(cat "$prefix/built/$name.stamp" 2>/dev/null)" != "$stamp" ] || return 0
    echo "Building $name for $target" >&2
    rm -rf "$work"
    mkdir "$work"
    # In a condition, `set -e` would not stop the subshell at its first failure.
    (build_entry) >"$prefix/built/$name.log" 2>&1 &
    wait $! && status=0 || status=$?
    if [ "$status" != 0 ]; then
        tail -n 40 "$prefix/built/$name.log" >&2
        echo "$name did not build. The whole log is $prefix/built/$name.log" >&2
        exit 1
    fi
    echo "$stamp" >"$prefix/built/$name.stamp"
}

mkdir -p "$prefix"/{built,include,licences,lib/pkgconfig}
exec 8>"$prefix/lock"
flock 8
work=$prefix/work
toolchain="$("$target_cc" -dumpversion) ${target_flags[*]}"
while IFS= read -r -d '' -u 3 entry; do
    name=$(field '(Source|Installed)')
    only=$(field Only)
    if [ -n "$name" ] && [ "${only:-$target}" = "$target" ]; then
        build_if_changed
        write_pkg_config_file
        file_licence
    fi
done 3< <(awk -v RS= -v ORS='\0' 1 "$here/libraries.txt")
rm -rf "$work"
echo "$prefix"
