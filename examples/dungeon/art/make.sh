#!/bin/bash
# Draws the dungeon's pictures and synthesises its music. Needs ImageMagick and SoX.
set -euo pipefail
cd "$(dirname "$0")"

# cell BACKGROUND DRAWING: one 16 by 16 cell of a sheet.
cell() {
    convert -size 16x16 "xc:$1" +antialias -draw "$2" miff:-
}

# sheet FILE: the cells on standard input, side by side.
sheet() {
    convert miff:- +append -strip "PNG32:$1"
}

floor="fill '#363048' line 0,15 15,15 line 15,0 15,15"
bricks="fill '#4a4458' line 0,7 15,7 line 0,15 15,15 line 4,0 4,7 line 12,8 12,15"
torch="$bricks fill '#5c3820' rectangle 7,8 8,13 fill '#f07820'"
{
    cell '#403a54' "$floor"
    cell '#403a54' "$floor polyline 3,4 6,7 5,11 6,7 11,8 6,7"
    cell '#787090' "$bricks"
    cell '#787090' "$torch ellipse 7.5,5 2,3 0,360 fill '#ffe070' rectangle 7,5 8,7"
    cell '#787090' "$torch ellipse 7.5,4 2.5,4 0,360 fill '#ffe070' rectangle 7,4 8,7"
    cell '#100c18' "fill '#585070' rectangle 0,1 3,14 rectangle 5,4 8,14 rectangle 10,8 13,14"
} | sheet tiles.png

for squash in 0 1 2 1; do
    cell none "fill '#58c060' ellipse 7.5,$((10 + squash)) $((5 + squash)),$((5 - squash)) 0,360
        fill '#102010' point 5,$((9 + squash)) point 10,$((9 + squash))"
done | sheet slime.png

for stride in 0 1; do
    cell none "fill '#f0c8a0' rectangle 5,2 10,6 fill '#c8d0e0' rectangle 5,1 10,2
        fill '#202030' point 9,4 fill '#4070d0' rectangle 4,7 11,12 fill '#906040'
        rectangle $((4 + stride * 2)),13 $((5 + stride * 2)),15
        rectangle $((10 - stride * 2)),13 $((11 - stride * 2)),15"
done | sheet hero.png

for note in A2 E3 A3 C4 F2 C3 F3 A3 D2 A2 D3 F3 E2 B2 E3 G#3; do
    sox -R -n -r 22050 -c 1 -t s16 - synth 0.45 pluck "$note" fade 0.005 0.45 0.1 gain -9
done | sox -R -r 22050 -c 1 -t s16 - -C 0 theme.ogg
