#!/bin/bash
# Makes the pictures and the models in art/. Needs ImageMagick, and a build of Tenon.
set -euo pipefail
cd "$(dirname "$0")/../art"

# masonry FILE MORTAR STONE ROWS: courses of two stones each, which repeat without a seam.
masonry() {
    local height=$((128 / $4)) row left stones=""
    for ((row = 0; row < $4; row++)); do
        for left in -64 0 64; do
            left=$((left + row % 2 * 32))
            stones+="roundrectangle $((left + 1)),$((row * height + 1)) "
            stones+="$((left + 62)),$((row * height + height - 2)) 4,4 "
        done
    done
    convert -size 128x128 "xc:$2" -fill "$3" -draw "$stones" -seed 1 \
        \( -size 16x16 xc:gray50 -attenuate 0.5 +noise Gaussian -colorspace Gray -resize 128x128 \) \
        -compose overlay -composite -colors 48 -strip "$1"
}

masonry wall.png "#5c5650" "#a8a094" 4
masonry floor.png "#55603c" "#8c8a78" 2
for figure in hero goblin; do
    ../../../build/examples/keep/figures $figure >$figure.glb
done
