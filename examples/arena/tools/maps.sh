#!/bin/bash
# The Tiled maps, from plans in text. Tiled opens and edits what this writes.
#   # wall   = its face   B banner   T torch   G gate   O brazier   m moss   b bones   r rubble
set -euo pipefail

# map NAME: the plan is on standard input.
map() {
    awk '
    function cell(x, y) { return substr(plan[y], x, 1) }
    function ground(x, y, luck) {
        luck = (x * x * 7 + y * y * 13 + x * y * 5 + x) % 11
        return index("#=BT", cell(x, y)) ? 4 + index("#=BT", cell(x, y)) : luck < 10 ? 1 + luck % 3 : 4
    }
    function trim(x, y) {
        if (index("mbr", cell(x, y))) return 9 + index("mbr", cell(x, y))
        return y > 1 && index("=BT", cell(x, y - 1)) && cell(x, y) != "#" ? 9 : 0
    }
    function layer(id, name, x, y) {
        printf " <layer id=\"%d\" name=\"%s\" width=\"%d\" height=\"%d\">\n", id, name, width, NR
        print "  <data encoding=\"csv\">"
        for (y = 1; y <= NR; y++) {
            for (x = 1; x <= width; x++)
                printf "%d%s", id == 1 ? ground(x, y) : trim(x, y), x < width || y < NR ? "," : ""
            print ""
        }
        print "</data>\n </layer>"
    }
    { plan[NR] = $0; width = length($0); objects += gsub(/[TGO]/, "") }
    END {
        class["T"] = "torch"; class["G"] = "gate"; class["O"] = "brazier"
        print "<?xml version=\"1.0\" encoding=\"UTF-8\"?>"
        printf "<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" width=\"%d\"", width
        printf " height=\"%d\" tilewidth=\"64\" tileheight=\"64\" infinite=\"0\" nextlayerid=\"4\"", NR
        printf " nextobjectid=\"%d\">\n <tileset firstgid=\"1\" source=\"tiles.tsx\"/>\n", objects + 1
        layer(1, "ground"); layer(2, "trim")
        print " <objectgroup id=\"3\" name=\"things\">"
        for (y = 1; y <= NR; y++) for (x = 1; x <= width; x++) if (cell(x, y) in class)
            printf "  <object id=\"%d\" type=\"%s\" x=\"%d\" y=\"%d\"><point/></object>\n",
                ++id, class[cell(x, y)], x * 64 - 32, y * 64 - 32
        print " </objectgroup>\n</map>"
    }' >"../levels/$1.tmx"
}

map pit <<'PLAN'
######################
#==T==B=T=BB=T=B==T==#
#....................#
#.G..m....r.......bG.#
#......O......O......#
#b..#............#...#
#...#............#.m.#
#...=............=...#
#.G................G.#
#.....r........m.....#
#m.....O......O.....r#
#.......b............#
#...G.......m....G...#
######################
PLAN

repeat() {
    for ((i = 0; i < $1; i++)); do printf '%b' "$2"; done
}

{
    echo "$(repeat 64 '#')"$'\n'"#$(repeat 31 '=B')#"
    repeat 33 "#$(repeat 62 .)#\n"
    repeat 64 '#'
} | map hall
