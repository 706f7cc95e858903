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
    meson introspect --targets "$BUILD_DIR" | jq -r '.[] | select(.installed) | .filename[0]' |
        grep -oE 'plugins/[^/]+\.so$'
}

# outcome ARGUMENT...: prints the status with which `tenon` exits.
outcome() {
    local status=0
    "$TENON" "$@" >stdout 2>stderr || status=$?
    echo "tenon $* exits with $status"
}

# The survey sees neither the host's keys that have no default, nor a windowed run's defaults.
host_key_promises() {
    local setting
    for setting in frames=1 report=a.json log.file=a.log 'log.modules={host: off}' \
        'plugins=[combat]' 'without=[ui]' 'plugin_path=[.]' 'providers={tenon.jobs: [jobs]}' \
        log.level={trace,debug,info,warning,error,off}; do
        outcome config empty.yaml --headless --set "$setting"
    done
    "$TENON" config empty.yaml |
        sed -nE 's/^(renderer|audio|headless): ([^#]*[^ #]).*/key \1 is with a window \2/p'
}

status_promises() {
    local command key
    echo 'scene: absent.yaml' >faulty.yaml
    echo 'no_such_key: 1' >misspelt.yaml
    for command in check config plugins graph; do
        outcome "$command" empty.yaml --headless --renderer null
        outcome "$command" misspelt.yaml --headless
    done
    outcome check faulty.yaml
    outcome run empty.yaml --headless --frames=1
    for key in scene ui abilities bindings input load replay; do
        outcome run empty.yaml --headless --frames 1 --set "$key=absent"
    done
    outcome run empty.yaml --headless --frames 1 --load absent.save
    outcome run misspelt.yaml --headless --frames 1
    outcome run empty.yaml --headless --frames 1 --no-such-option
    outcome no-such-command
    outcome --help
    outcome -h
    outcome --version
}

# `tenon --help` does not list the options of these subcommands.
tool_promises() {
    echo '{catalog: {}, duration: 0}' >scenario.yaml
    outcome sim scenario.yaml --json
    outcome sim scenario.yaml --plot a.svg
    outcome sim scenario.yaml --plot=b.svg
    outcome sim faulty.yaml
    outcome sim scenario.yaml --no-such-option
    outcome new started
    mkdir small
    echo 'stock: [files]' >small/game.yaml
    outcome pack small -o a --set name=Packed --renderer null
    outcome pack small --output b
    outcome pack small
    sed -nE 's/"//g; s/^(name|renderer): /the pack has the \1 /p' a/game.yaml
    TENON=a/play outcome --check --headless | sed 's/^tenon/play/'
    TENON=a/play outcome --headless --frames 1 | sed 's/^tenon/play/'
    find . -regex '.*\(svg\|/play\|started/game.yaml\)' -printf 'these commands write %P\n'
}

report_promises() {
    "$TENON" run empty.yaml --headless --frames 1 --report report.json --log error
    jq -r 'paths as $path | "report \($path | map(strings // "[]") | join(".")) is of type " +
        (getpath($path) | type)' report.json
}

# One line for each export, subcommand, option, exit status, config key, member of the report, stock
# plugin and provided interface.
build_promises() (
    set -eo pipefail
    cd "$(mktemp -d -p "$PWD")"
    export XDG_CONFIG_HOME=$PWD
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
        host_key_promises
        status_promises
        tool_promises
        report_promises
    } | sort -u
)

# build_plugin SOURCE HEADERS FOLDER
build_plugin() {
    mkdir -p "$3"
    cc -std=c11 -Wall -Wextra -Wconversion -Wshadow -pedantic -Werror -shared -fPIC \
        -fvisibility=hidden -ffp-contract=off -I "$2" "$1" -lm -o "$3/$(basename "$1" .c).so"
}

# build_game RELEASE HEADERS: copies the release's game to ./game, and builds its plugins there.
build_game() {
    cp -r "$1/game" game
    build_plugin "$1/compat.c" "$2" game/plugins
    build_plugin "$1/render-compat.c" "$2" game/plugins
}

# build_data RELEASE: copies the release's data files to ./data, and builds their plugins there.
build_data() {
    rm -rf data
    cp -r "$1/data" data
    build_plugin "$1/probe.c" "$1/vendor" data/plugins
    [ ! -f "$1/calls.c" ] || build_plugin "$1/calls.c" "$1/vendor" data/plugins
}

# observe [FORMAT...]: prints what the files in ./data come to, with any warning in its place.
observe() {
    (cd data && TENON=$TENON bash observe.sh "$@" 2>&1)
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
