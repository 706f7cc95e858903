#!/bin/bash
# Draws the icons, the panel's frame and the shield's bubble in art/. Needs ImageMagick.
set -euo pipefail
cd "$(dirname "$0")/../art"
sheet=()

# icon DRAWING: the next cell of the sheet, drawn in a square of 64 at four times the size.
icon() {
    sheet+=("(" -size 256x256 xc:none -draw "scale 4,4 stroke-linecap round stroke-linejoin round $1"
        -resize 64x64 ")")
}

# spell BACKGROUND DRAWING
spell() {
    icon "fill '$1' roundrectangle 1,1 63,63 6,6 $2"
}

spell '#16305c' "fill '#3f86e8' polygon 7,57 31,15 49,33 fill '#8fd0ff' circle 40,24 53,24
    fill white circle 41,23 48,23"
spell '#321654' "stroke '#8a3ce0' stroke-width 16 line 14,50 51,13 stroke '#dca8ff' stroke-width 8
    line 14,50 51,13 stroke white stroke-width 3 line 14,50 51,13 stroke none fill white circle 15,49 23,49"
spell '#1c3a16' "fill '#5aa82c' circle 19,32 31,32 circle 45,32 56,32 fill '#8ad848' circle 32,25 47,25
    roundrectangle 16,28 48,43 7,7 fill '#c8f878' circle 20,52 23,52 circle 33,55 36,55 circle 45,51 47,51"
spell '#143c46' "fill none stroke-width 7 stroke '#2c7c90' polyline 11,17 23,32 11,47
    stroke '#60c8e0' polyline 26,17 38,32 26,47 stroke white polyline 41,17 53,32 41,47"
spell '#14344e' "fill '#3c9cd8' stroke '#d0f0ff' stroke-width 3
    path 'M 32,8 L 52,15 Q 53,44 32,57 Q 11,44 12,15 Z' stroke none fill '#8fd8ff'
    path 'M 32,14 L 32,50 Q 17,40 17,19 Z'"
spell '#4a2c10' "fill '#c8781c' circle 32,32 52,32 fill '#ffd070' circle 32,32 46,32 fill '#4a2c10'
    ellipse 27,30 2,4 0,360 ellipse 37,30 2,4 0,360 fill white circle 11,12 13,12 circle 54,50 56,50"
icon "stroke '#a06c38' stroke-width 6 line 10,56 42,22 stroke none fill '#3f86e8' circle 46,17 58,17
    fill '#c8ecff' circle 44,15 50,15"
icon "stroke '#e8dcc0' stroke-width 4 line 14,54 40,26 stroke '#7a4a28' stroke-width 6 line 12,56 21,46
    stroke none fill '#ffd040' polygon 44,4 48,16 60,20 48,24 44,36 40,24 28,20 40,16"
icon "fill '#9aa4b4' stroke '#dde4ee' stroke-width 2 polygon 22,9 32,16 42,9 59,20 52,32 46,28 46,56
    18,56 18,28 12,32 5,20 stroke '#667080' line 23,25 41,25 line 23,32 41,32 line 23,39 41,39
    stroke '#7a4a28' stroke-width 5 line 20,47 44,47"
icon "fill none stroke '#e8b848' stroke-width 6 circle 32,39 49,39 stroke '#ffb0a0' stroke-width 1.5
    fill '#d82838' polygon 25,7 39,7 45,16 32,29 19,16"
icon "fill '#7a2418' stroke '#e8b848' stroke-width 2 roundrectangle 11,5 53,59 4,4 stroke none
    fill '#ff8020' path 'M 33,11 Q 50,32 44,44 Q 32,58 20,44 Q 16,34 25,24 Q 28,32 33,11 Z'
    fill '#ffe080' path 'M 33,30 Q 43,46 32,50 Q 22,46 33,30 Z'"
icon "fill '#b88048' path 'M 24,20 Q 2,56 22,58 L 42,58 Q 62,56 40,20 L 46,7 L 18,7 Z'
    stroke '#f2c46d' stroke-width 4 line 23,21 41,21"

row=$((${#sheet[@]} / 2))
convert -background none "(" "${sheet[@]:0:row}" +append ")" "(" "${sheet[@]:row}" +append ")" \
    -append -depth 8 -strip icons.png
convert -size 192x192 xc:none -draw "scale 4,4 fill '#221a16f4' stroke '#8a6a3c' stroke-width 3
    roundrectangle 2,2 46,46 6,6 fill none stroke '#4a3624' stroke-width 1 rectangle 6,6 42,42
    stroke none fill '#f2c46d' circle 6,6 8.5,6 circle 42,6 44.5,6 circle 6,42 8.5,42 circle 42,42 44.5,42" \
    -resize 48x48 -depth 8 -strip frame.png
convert -size 96x96 xc:white -alpha set -channel A \
    -fx 'rr = hypot(i - 47.5, j - 47.5) / 46; (0.08 + rr ^ 7) * max(0, min(1, (1 - rr) * 25))' \
    -depth 8 -strip PNG32:bubble.png
