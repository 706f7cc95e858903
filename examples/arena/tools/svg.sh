# shellcheck shell=bash
# The style that all the pictures share: flat colours, lit from the top left, inside a dark outline.
set -euo pipefail

INK='#140f24'
export OUTLINED="stroke='$INK' stroke-width='2.2' stroke-linejoin='round' stroke-linecap='round'"

# picture NAME WIDTH HEIGHT SCALE: the SVG elements on standard input become art/NAME.png.
picture() {
    {
        echo "<svg xmlns='http://www.w3.org/2000/svg' width='$2' height='$3'>"
        cat
        echo "</svg>"
    } | rsvg-convert --zoom "$4" | convert png:- -strip -quality 95 "PNG32:../art/$1.png"
}

# strip SIDE ROW COMMAND: four frames side by side. The command is given each one's number.
strip() {
    for frame in 0 1 2 3; do
        echo "<g transform='translate($((frame * $1)) $(($2 * $1)))'>$("$3" "$frame")</g>"
    done
}

# nth INDEX VALUE...
nth() {
    shift $(($1 + 1))
    echo "$1"
}

# radial ID STOP...: a gradient from the centre outwards. A stop is OFFSET:COLOUR:OPACITY.
radial() {
    echo "<radialGradient id='$1'>$(stops "${@:2}")</radialGradient>"
}

stops() {
    local offset colour opacity
    for stop in "$@"; do
        IFS=: read -r offset colour opacity <<<"$stop"
        echo "<stop offset='$offset' stop-color='$colour' stop-opacity='$opacity'/>"
    done
}

# around COUNT X Y ELEMENTS: copies of them, turned evenly about a point.
around() {
    for ((turn = 0; turn < $1; turn++)); do
        echo "<g transform='rotate($((turn * 360 / $1)) $2 $3)'>$4</g>"
    done
}

# shadow X Y RADIUS
shadow() {
    echo "<ellipse cx='$1' cy='$2' rx='$3' ry='$(($3 * 2 / 5))' fill='$INK' opacity='.45'/>"
}

# flame X Y SCALE LEAN: it stands on the point, and is 40 high at a scale of 1.
flame() {
    echo "<g transform='translate($1 $2) scale($3) skewX($4)'>
      <path d='M0 0C-15 0-17-13-10-23C-9-19-7-18-6-17C-7-27-2-35 3-40C3-30 14-26 14-13C14-5 9 0 0 0' fill='#ff6428'/>
      <path d='M0-1C-10-1-10-10-6-15C-4-12-3-12-2-12C-3-18 0-23 2-27C4-20 9-17 9-10C9-4 5-1 0-1' fill='#ffb03a'/>
      <path d='M0-2C-6-2-5-8 1-15C2-10 8-3 0-2' fill='#fff4c0'/></g>"
}

# star X Y SCALE
star() {
    echo "<path transform='translate($1 $2) scale($3)' fill='#ffe060' $OUTLINED
      d='M0-10L3-3.5L10-3L5 2L6 9L0 5.5L-6 9L-5 2L-10-3L-3-3.5Z'/>"
}
