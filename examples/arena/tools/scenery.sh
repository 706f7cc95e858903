#!/bin/bash
# The tiles, what stands on them, and the logo.
source svg.sh

# slab X Y WIDTH HEIGHT COLOUR
slab() {
    echo "<rect x='$(($1 + 1))' y='$(($2 + 1))' width='$(($3 - 2))' height='$(($4 - 2))' rx='4' fill='$5'/>
      <path d='M$(($1 + 5)) $(($2 + 2)).5h$(($3 - 10))' stroke='#fff' opacity='.06' stroke-width='2'/>"
}

floor() {
    echo "<rect width='64' height='64' fill='#221c3a'/>"
    case $1 in
    0) slab 0 0 64 64 '#332c52' ;;
    1) slab 0 0 64 32 '#302a4e' && slab 0 32 32 32 '#362f57' && slab 32 32 32 32 '#2e284a' ;;
    2) slab 0 0 32 64 '#352e55' && slab 32 0 32 32 '#2f294c' && slab 32 32 32 32 '#332c52' ;;
    3) slab 0 0 64 64 '#302a4e'
        echo "<path d='M22 1L26 14L20 24L27 33M26 14L37 19L41 28' fill='none' stroke='#221c3a' stroke-width='2'/>" ;;
    esac
}

wall_top() {
    echo "<rect width='64' height='64' fill='$INK'/>$(slab 0 0 64 32 '#635a8c')$(slab 0 32 32 32 '#5a5282')
      $(slab 32 32 32 32 '#686094')"
}

wall_face() {
    echo "<rect width='64' height='64' fill='$INK'/>$(slab 0 1 32 21 '#484070')$(slab 32 1 32 21 '#433b69')
      $(slab -16 22 32 21 '#3c3560')$(slab 16 22 32 21 '#403866')$(slab 48 22 32 21 '#3c3560')
      $(slab 0 43 32 20 '#322b52')$(slab 32 43 32 20 '#362f58')"
}

banner() {
    echo "$(wall_face)<g $OUTLINED><path d='M15 4H49V48L32 59L15 48Z' fill='#b82850'/>
      <path d='M19 6V46L32 54L45 46V6' fill='none' stroke='#ffc45a' stroke-width='1.5'/>
      <path d='M11 4H53' stroke-width='5'/><path d='M11 4H53' stroke='#ffc45a'/>$(star 32 28 .95)</g>"
}

sconce() {
    echo "$(wall_face)<g $OUTLINED><path d='M29 34H35L34 50H30Z' fill='#7a4a30'/>
      <path d='M23 28H41L37 37H27Z' fill='#8e96b4'/></g>"
}

shade() {
    echo "<linearGradient id='shade' x2='0' y2='1'>$(stops "0:$INK:.7" "1:$INK:0")</linearGradient>
      <rect width='64' height='36' fill='url(#shade)'/>"
}

moss() {
    echo "<g fill='#3c6a50'><ellipse cx='26' cy='36' rx='14' ry='7'/><ellipse cx='39' cy='31' rx='10' ry='6'/>
      <circle cx='50' cy='42' r='3'/></g>
      <path d='M22 36l-3-8M25 36l1-10M28 36l4-7M40 31l-1-7M43 31l3-5' stroke='#5c9a5c' stroke-width='2' stroke-linecap='round'/>"
}

bones() {
    echo "<g $OUTLINED fill='#9a92b0'><path d='M36 46L52 38' stroke-width='7'/>
      <path d='M36 46L52 38' stroke='#9a92b0' stroke-width='3'/>
      <path d='M15 30Q15 20 24 20Q33 20 33 30L29 34V39H19V34Z'/><path d='M20.5 29v1M27.5 29v1' stroke-width='4'/></g>"
}

rubble() {
    echo "<g $OUTLINED fill='#504874'><path d='M16 40L20 31L30 30L34 39L27 44Z'/>
      <path d='M40 27L45 23L50 27L46 31Z'/><path d='M40 46L44 43L48 47Z'/></g>"
}

# maps.sh knows the tiles by their place here.
column=0
for tile in 'floor 0' 'floor 1' 'floor 2' 'floor 3' wall_top wall_face banner sconce shade moss bones rubble; do
    echo "<svg x='$((column++ * 64))' width='64' height='64'>$($tile)</svg>"
done | picture tiles 768 64 1

picture brazier 64 64 2 <<<"$(shadow 32 52 24)<g $OUTLINED>
  <path d='M13 48L20 41H44L51 48V54H13Z' fill='#5a5282'/><path d='M24 30H40V46H24Z' fill='#7a72a4'/>
  <path d='M10 18H54Q52 35 32 35Q12 35 10 18Z' fill='#c88a38'/>
  <path d='M15 25Q20 31 28 31' fill='none' stroke='#ffd880'/>
  <ellipse cx='32' cy='18' rx='22' ry='6.5' fill='#ffc45a'/><ellipse cx='32' cy='18' rx='16' ry='3.5' fill='#a02818'/></g>"

flicker() {
    flame 24 45 "$(nth "$1" '1 1' '.94 1.08' '-1 .96' '-.96 1.05')" "$(nth "$1" 0 6 -3 4)"
}
strip 48 0 flicker | picture flame 192 48 2

picture gate 64 64 2 <<<"$(radial pit "0:$INK:1" ".55:#40104a:1" "1:#c03090:1")
  <circle cx='32' cy='32' r='26' fill='#484070' stroke='$INK' stroke-width='1.5'/>
  $(around 12 32 32 "<path d='M32 6V13' stroke='$INK'/>")
  <circle cx='32' cy='32' r='19' fill='url(#pit)' stroke='$INK' stroke-width='1.5'/>
  $(around 5 32 32 "<path d='M32 28Q42 24 38 15' fill='none' stroke='#ff68c0' opacity='.55' stroke-linecap='round'/>")"

picture sigil 400 400 1.28 <<<"<g fill='none' stroke='#fff' stroke-width='3' stroke-linejoin='round'>
  <circle cx='200' cy='200' r='195' stroke-width='5'/><circle cx='200' cy='200' r='160'/>
  <circle cx='200' cy='200' r='113' stroke-width='2'/>
  $(around 2 200 200 "<path d='M200 40L360 200' /><path d='M200 40L40 200'/><path d='M87 87H313V313'/>")
  $(around 12 200 200 "<path d='M200 11L208 22.5L200 34L192 22.5Z' fill='#fff' stroke='none'/>
    <circle cx='200' cy='22.5' r='7' transform='rotate(15 200 200)'/>")</g>"

picture vignette 640 360 1 <<<"<radialGradient id='dark' r='.72'>$(stops .5:#fff:0 1:#fff:.72)</radialGradient>
  <rect width='640' height='360' fill='url(#dark)'/>"

for digit in {0..9}; do
    place="x='$((digit * 24 + 12))' y='23' text-anchor='middle' font-family='DejaVu Sans' font-weight='bold' font-size='24'"
    echo "<text $place stroke='$INK' stroke-width='6' stroke-linejoin='round'>$digit</text><text $place fill='#fff'>$digit</text>"
done | picture digits 240 28 1.5

title="x='300' y='135' text-anchor='middle' font-family='DejaVu Serif' font-weight='bold' font-size='128'"
picture logo 600 180 1.5 <<<"<linearGradient id='gold' x2='0' y2='1'>$(stops .2:#fff4c0:1 .5:#ffc45a:1 .85:#ff6428:1)</linearGradient>
  <g stroke='$INK' stroke-width='16' stroke-linejoin='round'><text $title dy='8'>ARENA</text><text $title>ARENA</text></g>
  <text $title fill='url(#gold)'>ARENA</text>"
