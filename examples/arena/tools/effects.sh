#!/bin/bash
# Spells and their traces. Those in white are tinted by the prefabs.
source svg.sh

# disc NAME PIXELS STOP...
disc() {
    picture "$1" "$2" "$2" 1 <<<"$(radial disc "${@:3}")<circle cx='50%' cy='50%' r='50%' fill='url(#disc)'/>"
}

disc glow 64 0:#fff:1 .2:#fff:.9 .45:#fff:.3 1:#fff:0
disc light 192 0:#fff:1 .3:#fff:.5 .65:#fff:.14 1:#fff:0
disc ring 256 0:#fff:0 .55:#fff:.08 .85:#fff:.4 .93:#fff:1 .96:#fff:1 1:#fff:0
disc orb 24 0:#fff:1 .35:#ffd0f0:1 .55:#ff48b0:1 .85:#c01888:1 1:#801060:0

# billow RADIUS PUFF COLOUR TURN: a ring of puffs, filled in.
billow() {
    echo "<g fill='$3' transform='rotate($4 64 64)'><circle cx='64' cy='64' r='$1'/>
      $(around 5 64 64 "<circle cx='64' cy='$((64 - $1))' r='$2'/>
        <circle cx='64' cy='$((66 - $1))' r='$(($2 * 3 / 4))' transform='rotate(34 64 64)'/>")</g>"
}
picture blast 128 128 2 <<<"<g opacity='.6'>$(billow 43 19 '#d03828' 0)</g>$(billow 36 16 '#ff6428' 8)
  $(billow 27 13 '#ffb03a' 40)$(billow 17 9 '#fff4c0' 20)$(billow 8 6 '#fff' 0)"

picture bolt 96 40 2.5 <<<"$(radial halo 0:#ff8030:.8 1:#ff5020:0)
  <linearGradient id='tail'>$(stops 0:#ff4020:0 .5:#ff6428:.9 1:#ffb03a:1)</linearGradient>
  <ellipse cx='68' cy='20' rx='28' ry='20' fill='url(#halo)'/>
  <path d='M74 9Q52 7 26 11L42 15L0 20L40 25L22 30Q52 33 74 31A11 11 0 0 0 74 9Z' fill='url(#tail)'/>
  <path d='M74 13Q60 14 42 20Q60 26 74 27A7 7 0 0 0 74 13Z' fill='#fff4c0'/>"

picture beam 256 64 1 <<<"<linearGradient id='ray' x2='0' y2='1'>
  $(stops 0:#ff8020:0 .28:#ffa030:.55 .38:#ffe090:1 .5:#fff:1 .62:#ffe090:1 .72:#ffa030:.55 1:#ff8020:0)</linearGradient>
  <path d='M0 32Q6 0 40 0H236Q254 8 256 32Q254 56 236 64H40Q6 64 0 32Z' fill='url(#ray)'/>"

picture shard 32 32 2 <<<"<path d='M2 16L20 11L31 16L20 21Z' fill='#70d0ff'/><path d='M2 16L20 11L31 16Z' fill='#e8fbff'/>"
picture blob 16 16 2 <<<"<circle cx='8' cy='8' r='6.5' fill='#fff' stroke='#555' stroke-width='1.5'/>"
picture stain 64 64 1 <<<"<g fill='#aaa'><ellipse cx='32' cy='36' rx='20' ry='12'/><ellipse cx='18' cy='28' rx='9' ry='6'/>
  <ellipse cx='47' cy='44' rx='9' ry='5'/><circle cx='55' cy='28' r='4'/><circle cx='9' cy='45' r='3'/></g>"
picture heart 32 32 2 <<<"<path d='M16 28C-4 15 7-1 16 9C25-1 36 15 16 28Z' fill='#f0485e' $OUTLINED/>
  <path d='M8 13Q8 9 11 9' fill='none' stroke='#ffd0d8' stroke-width='2' stroke-linecap='round'/>"

fire() {
    flame 20 50 "$(nth "$1" .4 .5 .44 .34)" "$(nth "$1" 8 -4 6 0)"
    flame 45 48 "$(nth "$1" .46 .36 .42 .52)" "$(nth "$1" -6 4 -8 2)"
    flame 32 27 "$(nth "$1" .5 .42 .56 .46)" "$(nth "$1" 0 8 -4 -8)"
}

frost() {
    echo "<g $OUTLINED stroke-opacity='.6' fill='#a8e8ff'><path d='M13 60L10 45L19 54L22 47L26 61Z'/>
      <path d='M38 61L42 50L46 54L54 43L52 60Z'/></g>
      <path d='M0-4L1-1L4 0L1 1L0 4L-1 1L-4 0L-1-1Z' fill='#fff'
        transform='translate($(nth "$1" '12 42' '50 30' '54 42' '18 26'))'/>"
}

stun() {
    star "$(nth "$1" 16 22 30 39)" "$(nth "$1" 11 14 15 14)" .55
    star "$(nth "$1" 46 49 45 37)" "$(nth "$1" 13 10 7 6)" .5
    star "$(nth "$1" 31 23 17 14)" "$(nth "$1" 6 6 7 9)" .42
}

ward() {
    echo "$(radial bubble .8:#60c8ff:0 .95:#60c8ff:.25 1:#c0f0ff:.7)<circle cx='32' cy='33' r='30' fill='url(#bubble)'/>"
}

for aura in fire frost stun ward; do
    strip 64 0 "$aura" | picture "aura-$aura" 256 64 2
done
