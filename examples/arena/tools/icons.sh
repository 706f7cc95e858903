#!/bin/bash
# The round icons of abilities and effects.
source svg.sh

# icon NAME CENTRE_COLOUR EDGE_COLOUR ELEMENTS
icon() {
    picture "icon-$1" 64 64 1.5 <<<"$(radial back "0:$2:1" "1:$3:1")
      <circle cx='32' cy='32' r='32' fill='url(#back)'/>$4"
}

icon fire '#b83820' '#481020' "$(flame 32 52 1.1 0)"
icon blink '#8050e0' '#281858' "<g fill='none' stroke='#f0e0ff' stroke-width='6' stroke-linecap='round' stroke-linejoin='round'>
  <path d='M13 22L22 32L13 42' opacity='.35'/><path d='M24 20L35 32L24 44' opacity='.65'/><path d='M37 18L50 32L37 46'/></g>"
icon meteor '#a04830' '#301428' "<path d='M11 11L34 22L31 14L48 30L30 49L13 30L21 33Z' fill='#ff8030'/>
  <path d='M20 20L44 32L32 44Z' fill='#ffe890'/><circle cx='39' cy='39' r='12' fill='#7a5048' $OUTLINED/>
  <g fill='#503038'><circle cx='43' cy='42' r='3.5'/><circle cx='35' cy='36' r='2.5'/></g>"
icon frost '#3890e0' '#142860' "<g fill='none' stroke='#e8fbff' stroke-width='3.2' stroke-linecap='round'>
  $(around 6 32 32 "<path d='M32 32V10M26 14L32 20L38 14'/>")</g>"
icon beam '#d89020' '#583010' "<path d='M20 38L48 8L57 18L26 44Z' fill='#ffe090'/><path d='M23 41L52 13' stroke='#fff' stroke-width='4'/>
  $(around 8 24 40 "<path d='M21 32L24 23L27 32Z' fill='#ffe090'/>")<circle cx='24' cy='40' r='9' fill='#fff'/>"
icon ward '#3890e0' '#142860' "<path d='M32 12L49 18Q50 42 32 53Q14 42 15 18Z' fill='#c0f0ff' $OUTLINED/>
  <path d='M32 16L45 21Q45 40 32 48Z' fill='#70c0f8'/>"
icon poison '#408830' '#143018' "<path d='M32 10Q46 30 46 39A14 14 0 0 1 18 39Q18 30 32 10Z' fill='#a8f050' $OUTLINED/>"
icon crown '#d89020' '#583010' "<path d='M15 45L12 21L24 31L32 15L40 31L52 21L49 45Z' fill='#ffe060' $OUTLINED/>"
icon stun '#907020' '#382810' "$(star 32 32 2)"
