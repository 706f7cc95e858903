#!/bin/bash
# Makes this example's pictures, font and sounds. Needs ImageMagick and SoX.
set -euo pipefail
cd "$(dirname "$0")"

# frame FILL LIGHT DARK: a nine-slice with cut corners.
frame() {
    echo "fill '#14101c' rectangle 1,0 14,15 rectangle 0,1 15,14 fill '$3' rectangle 1,1 14,14
        fill '$2' rectangle 1,1 14,13 fill '$1' rectangle 2,2 13,13"
}

# Four cells of 16 by 16 to a row: frames, items, and the icons of abilities and buttons.
cells=(
    "$(frame '#3a2c34' '#b08a4c' '#6a4c28') fill '#fad26e' point 2,2 point 13,2 point 2,13 point 13,13"
    "$(frame '#5a4448' '#7c6060' '#2a2028')"
    "$(frame '#70545a' '#fad26e' '#8a6a3c')"
    "fill '#6a5450' rectangle 0,0 15,15 fill '#14101c' rectangle 0,0 14,14 fill '#241c28' rectangle 1,1 14,14"
    "fill '#a0aec0' polygon 14,1 14,3 7,10 5,8 12,1 fill '#f0f6ff' line 13,2 6,9
        fill '#fad26e' line 3,7 8,12 line 3,8 7,12 fill '#9a6432' line 4,11 1,14 line 5,11 2,14"
    "fill '#9a6432' line 2,14 10,6 line 3,14 11,6 fill '#3a62b0' circle 11,4 11,1
        fill '#b0e0ff' rectangle 10,3 11,4"
    "fill '#a0aec0' circle 7.5,7 7.5,2 rectangle 2,7 13,13 fill '#f0f6ff' line 5,4 7,3
        fill '#14101c' rectangle 4,7 11,8 rectangle 7,8 8,13 fill '#b03a3a' rectangle 7,0 8,2"
    "fill '#c8e0f0' circle 7.5,10 7.5,5 rectangle 6,3 9,6 fill '#3a78e0' circle 7.5,10 7.5,6
        fill '#9a6432' rectangle 6,1 9,2 fill white rectangle 5,8 5,9"
    "fill '#8a6a3c' polygon 2,1 13,1 13,9 8,14 7,14 2,9 fill '#3a62b0' polygon 4,3 11,3 11,8 8,11 7,11 4,8"
    "fill '#8ce07a' polygon 11,0 3,9 7,9 4,15 12,6 8,6"
    "fill '#9a6432' roundrectangle 2,5 13,14 3,3 polygon 4,1 11,1 9,5 6,5 fill '#fad26e' line 5,5 10,5"
    "fill '#f0e6d2' rectangle 2,3 13,4 rectangle 2,7 13,8 rectangle 2,11 13,12"
)
drawing="translate 64,0 fill '#7ab8ff' polygon 4,1 7,5 7,7 6,8 2,8 1,7 1,5 translate -64,0"
for i in "${!cells[@]}"; do
    drawing+=" push graphic-context translate $((i % 4 * 16)),$((16 * (i / 4))) ${cells[i]} pop graphic-context"
done
convert -size 74x48 xc:none +antialias -draw "$drawing" -strip PNG32:sheet.png

# Each glyph is five columns from the left, with the top pixel in the lowest bit. ASCII comes first.
glyphs=(
    0000000000 00005F0000 0003000300 147F147F14 242A7F2A12 2313086462 3649552250 0000030000
    001C224100 0041221C00 002A1C2A00 08083E0808 0080600000 0008080800 0000400000 2010080402
    3E4141413E 00427F4000 6251494946 2241494936 1814127F10 2745454539 3C4A494930 0171090503
    3649494936 064949291E 0000240000 0080640000 0008142200 1414141400 0022140800 0201510906
    3E415D551E 7E0909097E 7F49494936 3E41414122 7F4141413E 7F49494100 7F09090100 3E4149497A
    7F0808087F 00417F4100 3040403F00 7F08142241 7F40404000 7F020C027F 7F0408107F 3E4141413E
    7F09090906 3E4151215E 7F09192946 2649494932 01017F0101 3F4040403F 1F2040201F 7F2018207F
    6314081463 0304780403 6151494543 007F410000 0204081020 00417F0000 0002010200 8080808080
    0001020000 2054547800 7F44443800 3844444400 3844447F00 3854545800 047E050000 18A4A47C00
    7F04047800 00007D0000 00807D0000 7F10284400 003F400000 7C04780478 7C04047800 3844443800
    FC24241800 182424FC00 7C08040000 4854542400 043F440000 3C40407C00 1C2040201C 3C4030403C
    4428102844 1CA0A07C00 64544C4400 0008364100 00007F0000 0041360800 0804080400
)
glyphs[223 - 32]=7E01493600 glyphs[228 - 32]=2055547900 glyphs[246 - 32]=3845443900 glyphs[252 - 32]=3C41407D00

# describe_glyph INDEX: prints its record, and adds its pixels to `points`.
describe_glyph() {
    local left=$(($1 % 16 * 6)) top=$((9 * ($1 / 16))) width=0 column row bits
    for column in 0 1 2 3 4; do
        bits=$((16#${glyphs[$1]:column*2:2}))
        ((bits)) || continue
        for row in 0 1 2 3 4 5 6 7; do
            ((bits >> row & 1)) && points+=" point $((left + width)),$((top + row))"
        done
        width=$((width + 1))
    done
    echo "char id=$(($1 + 32)) x=$left y=$top width=$width height=8 xoffset=0 yoffset=1" \
        "xadvance=$((width ? width + 1 : 3)) page=0"
}

points=""
{
    echo 'info face="Tiny" size=8'
    echo 'common lineHeight=10 base=8 scaleW=96 scaleH=126 pages=1'
    echo 'page id=0 file="tiny.png"'
    echo "chars count=${#glyphs[@]}"
    for i in "${!glyphs[@]}"; do describe_glyph "$i"; done
} >tiny.fnt
convert -size 96x126 xc:none +antialias -fill white -draw "$points" -strip PNG32:tiny.png

sox -R -n -r 22050 -b 16 tick.wav synth 0.02 sine 1400 fade 0 0.02 0.015 vol 0.15
sox -R -n -r 22050 -b 16 click.wav synth 0.06 triangle 700-350 fade 0 0.06 0.05 vol 0.3
