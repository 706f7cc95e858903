#!/bin/bash
# Draws the pictures in art/. Needs ImageMagick.
set -euo pipefail
cd "$(dirname "$0")/../art"

palette=(". c None" "k c #1a1428" "w c #ffffff" "s c #f4c89c" "r c #d8483c" "R c #902838"
    "b c #3c68c8" "B c #283878" "y c #ffd860" "o c #f08830" "n c #b07840" "N c #684028"
    "g c #58b848" "e c #b0b8d0" "E c #606888" "p c #a058c0" "P c #603078" "c c #70e0f0"
    "C c #30a0c8")

# pixels ROW...: a picture with one letter of the palette to a pixel, at the foot of a cell.
pixels() {
    {
        echo "/* XPM */ static char *picture[] = {\"${#1} $# ${#palette[@]} 1\","
        printf '"%s",\n' "${palette[@]}" "$@"
        echo "};"
    } | convert xpm:- -background none -gravity south -extent 16x16 miff:-
}

# draw SIZE BACKGROUND DRAWING
draw() {
    convert -size "$1" "xc:$2" +antialias -draw "$3" miff:-
}

# sheet FILE: the pictures on standard input, side by side.
sheet() {
    convert miff:- +append -strip "PNG32:$1"
}

head=(....kkkkk... ...krrrrrk.. ..krrrrrrrk. ..kRRRRRRRRk ..kNssksskk. ..kNssksskk. ...kssssskk.)
chest=(..kyyyyyyk.. .kybbbbbbk.. .kkbbsbbbk.. ..kBBBBBBk..)
{
    pixels "${head[@]}" "${chest[@]}" ..kBBkkBBk.. ..kNNkkNNk.. ..kkk..kkk..
    pixels "${head[@]}" "${chest[@]}" ..kNNkkNNk.. ..kkk..kkk..
    pixels "${head[@]}" "${chest[@]}" .kBBkkkkBBk. kNNk....kNNk .kk......kk.
    pixels "${head[@]}" "${chest[@]}" ...kBBBBk... ...kNNNk.... ...kNNkk.... ....kk......
    pixels "${head[@]}" "${chest[@]}" .kNBBkkBBk.. .kNkk.kNNk.. ..k...kkk...
    pixels "${head[@]}" "${chest[@]}" .kBBkkkBNk.. kNNk...kk... .kk......... ............
} | sheet hero.png
# The icon is the hero's first frame.
convert hero.png -crop 16x16+0+0 +repage -strip icon.png

shell=(....kkkkkk.... ..kkppwpppkk.. .kppwpppppPkk. .kpppppppPkwkk kPppppppPPkwkk kPPPPPPPPkkkkk)
{
    pixels "${shell[@]}" .kkkkkkkkkkkk. .k..k..k..k... k..k..k..k....
    pixels "${shell[@]}" .kkkkkkkkkkkk. ..k..k..k..k.. ...k..k..k..k.
} | sheet beetle.png

handle=(.NnnN. ..nN.. ..nN.. ..nN.. ..N... ...... ......)
{
    pixels ..o... ..oo.. .oyo.. .oyyo. .oywo. "${handle[@]}"
    pixels ...o.. ..oo.. ..oyo. .oyyo. .owyo. "${handle[@]}"
} | sheet torch.png

for wave in 0 2; do
    draw 16x32 none "fill '#684028' rectangle 1,2 2,31 fill '#ffd860' rectangle 1,0 2,1
        fill white polygon 3,3 9,$((4 + wave)) 15,$((8 - wave)) 9,$((10 + wave)) 3,12"
done | sheet flag.png

grit="fill '#74482e' rectangle 2,7 4,8 rectangle 10,11 12,12 point 7,14 point 13,3 point 6,2
    fill '#a4744a' rectangle 11,6 12,6 rectangle 4,12 5,12 point 1,1"
blocks="fill '#484460' line 0,7 15,7 line 0,15 15,15 line 4,0 4,7 line 12,8 12,15
    fill '#8880a0' line 5,0 9,0 line 0,8 4,8"

# slope LEFT RIGHT: a piece of turf whose surface is that far down at each side.
slope() {
    draw 16x16 none "fill '#a0e868' polygon 0,$1 15,$2 15,24 0,24
        fill '#58b848' polygon 0,$(($1 + 1)) 15,$(($2 + 1)) 15,24 0,24
        fill '#388850' polygon 0,$(($1 + 4)) 15,$(($2 + 4)) 15,24 0,24
        fill '#8c5c3c' polygon 0,$(($1 + 5)) 15,$(($2 + 5)) 15,24 0,24 ${3:-}"
}

gem() {
    pixels ..kkkk.. ".k$1k." "k$2k" kccccCCk .kccCCk. ..kcCk.. ...kk... ........ ........ ........
}

# The order is that of the ids in tiles.tsx.
{
    slope 0 0 "fill '#74482e' rectangle 2,8 4,9 rectangle 10,12 12,13 fill '#388850' point 3,5 point 9,5"
    draw 16x16 '#8c5c3c' "$grit"
    slope 0 15
    slope 0 7
    slope 8 15
    draw 16x16 none "fill '#684028' rectangle 0,0 15,4 rectangle 6,5 9,6 fill '#c89050' rectangle 0,0 14,2"
    draw 16x16 none "fill '#d0d8e8' polygon 0,15 3,6 7,15 polygon 8,15 11,6 15,15
        fill '#8088a8' polygon 4,9 7,15 4,15 polygon 12,9 15,15 12,15"
    draw 16x16 '#6c6488' "$blocks"
    draw 16x16 '#6c6488' "$blocks fill '#b0a8c8' rectangle 0,0 15,1"
    draw 16x16 '#443c58' "fill '#383048' rectangle 1,2 6,3 rectangle 9,10 14,11 fill '#504868' line 8,5 11,5"
    gem cwcc cwcccC
    gem ccwc cccwwC
    pixels ...g.....g.. .g.g..g..g.g .g.gg.g.gg.g
    pixels ..w......... .wyw.....r.. ..w.....ryr. ..g......r.. ..gg.....g.. ..g.....gg..
} | sheet tiles.png

draw 20x20 '#583820' "fill '#c89050' rectangle 1,1 18,18 fill '#906030' rectangle 4,4 15,15
    stroke '#c89050' stroke-width 2 line 4,4 15,15 line 4,15 15,4" | sheet crate.png
draw 16x6 none "fill '#e0c890' line 0,2 15,2 fill '#583820' rectangle 1,0 14,5
    fill '#c89050' rectangle 2,0 13,3" | sheet plank.png
draw 44x8 '#383850' "fill '#b0b8d0' rectangle 1,0 42,2 fill '#707898' rectangle 1,3 42,6
    fill '#ffd860' point 4,4 point 21,4 point 22,4 point 39,4" | sheet lift.png

draw 256x200 none "fill '#88acd8' polygon 0,60 40,14 70,44 110,0 170,66 205,30 255,60 255,199 0,199
    fill '#e8f4ff' polygon 110,0 124,15 115,12 108,19 103,12 96,15" | sheet peaks.png
draw 256x200 none "fill '#5c9c90' ellipse 60,70 90,60 0,360 ellipse 190,80 80,52 0,360
    ellipse 316,70 90,60 0,360 ellipse -66,80 80,52 0,360 rectangle 0,70 255,199" | sheet hills.png
draw 300x60 none "fill '#f8fcff' ellipse 50,20 24,6 0,360 ellipse 44,14 12,7 0,360
    ellipse 200,48 34,6 0,360 ellipse 208,41 16,8 0,360" | sheet clouds.png
