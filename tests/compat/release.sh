# shellcheck shell=bash
# What pin.sh and the tests share: listing promises, and building and playing a release's game.
# It needs SOURCE_DIR, BUILD_DIR and TENON, and writes to the working folder.

compat=$SOURCE_DIR/tests/compat
export LC_ALL=C

# Prints the folder of each release, oldest first.
releases() {
    printf '%s\n' "$compat"/[0-9]* | sort -V
}

# include_all FOLDER: prints a C file that includes every header under FOLDER.
include_all() {
    (cd "$1" && printf '#include <%s>\n' tenon/*.h)
}

# header_promises FOLDER: one line for each member, size, constant, function and described field.
header_promises() (
    set -eo pipefail
    local flags=(-std=c11 -w -I "$1" -I "$compat")
    include_all "$1" >all.c
    {
        clang "${flags[@]}" -fsyntax-only -fno-color-diagnostics -Xclang -ast-dump all.c
        clang "${flags[@]}" -E -dM all.c
    } | awk -f "$compat/declarations.awk" >promises.c
    clang "${flags[@]}" -include all.c promises.c -o promises
    { ./promises && sed 's/^#include/header/' all.c; } | sort -u
)

# Prints the shared object of each stock plugin, from the build folder on.
stock_plugins() {
    (cd "$SOURCE_DIR" && printf '%s\n' plugins/*/meson.build) | sed '/common/d; s|/meson.build$|.so|'
}

# One line for each export, subcommand, flag, config key, stock plugin and provided interface.
build_promises() (
    set -eo pipefail
    {
        nm -D --defined-only "$BUILD_DIR/libtenon.so" | awk '{ print "export " $3 }'
        objdump -p "$BUILD_DIR/libtenon.so" | awk '$1 == "SONAME" { print "soname " $2 }'
        "$TENON" --help | sed -nE 's/^  (--[a-z-]+) [^ ].*/flag \1 takes a value/p
            s/^  (--[a-z-]+)  .*/flag \1 stands alone/p
            s/^  ([a-z]+) .*/command \1/p'
        touch empty.yaml
        "$TENON" config empty.yaml --headless | sed -n 's/^stock: \[\(.*\)\].*/\1/p' | tr -d , |
            xargs -n 1 | sort | xargs echo 'every game has'
        stock_plugins | (cd "$BUILD_DIR" && xargs tests/compat/survey)
    } | sort -u
)

# build_game RELEASE HEADERS: copies the release's game to ./game, and builds its plugins there.
build_game() {
    local name
    cp -r "$1/game" game
    mkdir game/plugins
    for name in compat render-compat; do
        cc -std=c11 -Wall -Wextra -Wconversion -Wshadow -pedantic -Werror -shared -fPIC \
            -fvisibility=hidden -ffp-contract=off -I "$2" "$1/$name.c" -lm -o "game/plugins/$name.so"
    done
}

# play OPTION...
play() {
    "$TENON" run game --headless "$@"
}

# Reads promises, and prints a pattern for the names of the structs that may grow.
growing_structs() {
    sed -n 's/^struct \(.*\) may grow$/\1/p' | paste -sd '|'
}

# grow_headers FOLDER: the SDK as a later release might have it, with a member appended to each
# struct that may grow, and a constant to each described enum.
grow_headers() {
    local growing
    growing=$(header_promises "$SOURCE_DIR/sdk/include" | growing_structs)
    cp -r "$SOURCE_DIR/sdk/include" "$1"
    sed -i -zE "s/(struct ($growing) \{[^}]*)\}/\1    void (*later)(void);\n}/g
        s/(\nTN_ENUM\([^;]*)\);/\1, TN_CONSTANT(1000, \"later\"));/g" "$1"/tenon/*.h
}
