#!/usr/bin/env bash
# gallery.sh BUILD DIR [GAME...]: packs the games for the web, or else every example that is a game,
# into DIR as one static site with an index. BUILD is a finished build that has a build/web.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
tenon=$(realpath "$1")/tenon
site=$2
shift 2
if [ $# = 0 ]; then
    # `pack` compiles C++ only by a game's own Meson project, and that example is part of Tenon's.
    # The other one that is left out has no window.
    mapfile -t games < <(printf '%s\n' "$here"/../examples/*/game.yaml | grep -vE '/examples/(cpp|custom-interface)/game.yaml$')
    set -- "${games[@]}"
fi
mkdir -p "$site"

# add_game FOLDER: packs it, draws its picture, and prints its card.
add_game() {
    local name
    name=$(basename "$1")
    echo "Packing $name" >&2
    "$tenon" pack "$1" --target web -o "$site/$name" >/dev/null
    "$tenon" run "$1" --headless --frames 90 --log warning --screenshot "$site/$name.png" >&2
    jq -nr --arg name "$name" \
        '"<a href=\"\($name | @uri)/\"><img src=\"\($name | @uri).png\" alt=\"\" />\($name | @html)</a>"'
}

for game in "$@"; do
    add_game "${game%/game.yaml}"
done >"$site/cards"
sed -e "/<!-- The cards -->/{r $site/cards" -e 'd}' "$here/gallery.html" >"$site/index.html"
rm "$site/cards"
echo "The gallery is in $site. Try it with: $tenon serve $site"
