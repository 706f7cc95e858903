#!/usr/bin/env bash
# pin.sh RELEASE: makes tests/compat/RELEASE from the SDK and the build, or makes it again.
# A new release starts with the plugins, the game and the data of the one before.
set -euo pipefail
SOURCE_DIR=$(cd "$(dirname "$0")/../.." && pwd)
: "${BUILD_DIR:=$SOURCE_DIR/build}"
TENON=$BUILD_DIR/tenon
# shellcheck source=release.sh
source "$SOURCE_DIR/tests/compat/release.sh"

if [[ $# != 1 || ! $1 =~ ^[0-9]+\.[0-9]+$ ]]; then
    echo "usage: tests/compat/pin.sh MAJOR.MINOR" >&2
    exit 2
fi
release=$compat/$1
sources=$release
[ -d "$sources" ] || sources=$(releases | tail -n 1)
stock_plugins | xargs ninja -C "$BUILD_DIR" tenon play tests/compat/survey >&2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# All is made aside, so that a failure leaves the folder as it was.
mkdir made
cp -r "$sources"/{*.c,game,data,expected.json} made
cp -r "$SOURCE_DIR/sdk/include" made/vendor
build_promises >made/promises.txt
build_game made made/vendor
play --frames 120 --input game/input.yaml --save made/game.save --record made/game.rec
"$TENON" run made/data/world --headless --frames 40 --log warning --save made/data/world/world.save
build_data made
# shellcheck disable=SC2119 # with no argument, it takes every format
if ! observe >made/observed.txt || grep -qE '^(warning|error) ' made/observed.txt; then
    cat made/observed.txt >&2
    exit 1
fi
mkdir -p "$release"
rm -rf "$release/vendor"
cp -r made/. "$release"
echo "Pinned $(header_promises made/vendor | wc -l) promises of the headers and" \
    "$(wc -l <made/promises.txt) of the build in tests/compat/$1."
