#!/bin/bash
# One sheet of all who fight: a row of four frames for each, facing right.
source svg.sh

wizard() {
    local stride bob
    stride=$(nth "$1" 0 4 0 -4)
    bob=$(nth "$1" 0 -1.5 0 -1.5)
    echo "$(shadow 32 56 14)<g $OUTLINED>
      <ellipse cx='$((27 + stride))' cy='55' rx='4' ry='3' fill='#7a4a30'/>
      <ellipse cx='$((37 - stride))' cy='55' rx='4' ry='3' fill='#7a4a30'/>
      <g transform='translate(0 $bob)'>
        <path d='M24 34Q20 45 18 52Q32 57 45 52Q43 43 40 34Z' fill='#3a78e0'/>
        <path d='M25 37Q22 45 20.5 51L26 52.5Z' fill='#62a8ff' stroke='none'/>
        <path d='M20 50.5Q32 55 43.5 50.5' fill='none' stroke='#ffc45a' stroke-width='1.8'/>
        <path d='M49 55L52 26' stroke-width='5.5'/><path d='M49 55L52 26' stroke='#b07840'/>
        <circle cx='52.5' cy='22' r='5' fill='#ff9038'/>
        <circle cx='51.5' cy='21' r='2.2' fill='#fff4c0' stroke='none'/>
        <path d='M39 38L48 39L47 46L39 44' fill='#3a78e0'/><circle cx='50' cy='42' r='3' fill='#ffcfa0'/>
        <ellipse cx='33' cy='30' rx='10' ry='9' fill='#ffcfa0'/>
        <path d='M23 31Q28 36 35 34Q40 35 43 32Q43 43 34 48Q24 42 23 31Z' fill='#f4f0ff'/>
        <path d='M32 29.5v2M39 29.5v2' stroke-width='2.4'/>
        <path d='M22 22Q26 12 25 9Q21 8 17 11Q21 1 30 4Q38 8 43 22Z' fill='#3a78e0'/>
        <path d='M25 19Q28 12 27.5 7Q31 8 30 18Z' fill='#62a8ff' stroke='none'/>
        <path d='M24 19Q33 16.5 41 18.5' fill='none' stroke='#ffc45a' stroke-width='3'/>
        <path d='M15 26Q20 20 33 20Q44 20 47 25Q42 27 33 26Q23 29 15 26Z' fill='#2c5cc0'/>
      </g></g>"
}

slime() {
    echo "$(shadow 32 55 19)<g $OUTLINED
        transform='translate(32 56) scale($(nth "$1" '1 1' '1.1 .88' '1 1' '.9 1.14')) translate(-32 -56)'>
      <path d='M12 49C11 33 22 22 32 22C43 22 53 33 52 49C52 55 44 56 32 56C20 56 12 55 12 49Z' fill='#58b83a'/>
      <path d='M14 45C15 33 23 23.5 32 23.5C41 23.5 48 32 49 42C44 52 22 53 14 45Z' fill='#8ee04a' stroke='none'/>
      <ellipse cx='23' cy='31' rx='5' ry='2.6' transform='rotate(-42 23 31)' fill='#e8ffc0' stroke='none'/>
      <g stroke='none'><ellipse cx='31' cy='40' rx='2.8' ry='3.8' fill='$INK'/>
        <ellipse cx='43' cy='40' rx='2.6' ry='3.6' fill='$INK'/>
        <circle cx='31.8' cy='39' r='1' fill='#fff'/><circle cx='43.7' cy='39' r='1' fill='#fff'/></g>
      <path d='M27 34L34 37M46 34L41 37M33 48Q37 45 41 48' fill='none' stroke-width='1.8'/></g>"
}

bat() {
    local wing
    wing="<g transform='rotate($(nth "$1" 24 0 -30 -4) 27 28)'>
      <path d='M27 25Q16 15 4 22Q7 26 6 33Q11 29 14 36Q19 31 25 36Z' fill='#7a48c8'/>
      <path d='M24 26L9 23M23 28L14 32' stroke='#b088ff' stroke-width='1.2'/></g>"
    echo "$(shadow 32 55 11)<g $OUTLINED transform='translate(0 $(nth "$1" 2 0 -2 0))'>
      $wing<g transform='translate(64 0) scale(-1 1)'>$wing</g>
      <path d='M23 27L23 14L30 21L35 21L42 14L42 27Q44 40 32 41Q21 40 23 27Z' fill='#a070e8'/>
      <path d='M27 27L32 29.5Q28 33 27 27M40 27L35 29.5Q39 33 40 27' fill='#ffe060' stroke='#ffe060' stroke-width='1'/>
      <path d='M29 35H38' stroke-width='1.4'/>
      <path d='M29.5 35l1.2 4l1.6-4M34.5 35l1.6 4l1.2-4' fill='#fff' stroke='none'/></g>"
}

cultist() {
    local sway
    sway=$(nth "$1" 0 2 0 -2)
    echo "$(shadow 32 56 14)<g $OUTLINED transform='translate(0 $(nth "$1" 0 -1 -2 -1))'>
      <path d='M24 20Q14 17 16 7Q20 13 27 14M41 20Q50 17 48 7Q45 13 38 14' fill='#f0e0c0'/>
      <path d='M23 32Q20 44 $((17 + sway)) 54L25 52L$((30 + sway)) 56L37 52L$((45 + sway)) 55Q44 43 41 32Z' fill='#b82850'/>
      <path d='M33 38V51' stroke='#ffc45a' stroke-width='2.5'/>
      <path d='M31 10Q45 15 45 29Q44 37 33 38Q20 37 20 29Q20 17 31 10Z' fill='#e03c64'/>
      <path d='M23 27Q23 19 29 14Q26 21 26 30Z' fill='#ff7890' stroke='none'/>
      <path d='M35 20Q42 24 41 31Q35 36 28 31Q28 24 35 20Z' fill='$INK'/>
      <path d='M30.5 27.5L33 28.5M39.5 27.5L37 28.5' stroke='#ffe060' stroke-width='2'/>
      <path d='M39 39L48 41L46 47L39 45' fill='#e03c64'/>
      <circle cx='51' cy='37' r='$(nth "$1" 4 4.5 5 4.5)' fill='#ff48b0'/>
      <circle cx='50.5' cy='36.5' r='2' fill='#ffe0f8' stroke='none'/></g>"
}

golem() {
    local swing
    swing=$(nth "$1" 0 2 0 -2)
    echo "$(shadow 32 54 22)<g stroke='$INK' stroke-width='1.5' stroke-linejoin='round' stroke-linecap='round'>
      <path d='M21 44H30V$((55 + swing / 2))H19ZM35 44H44L46 $((55 - swing / 2))H35Z' fill='#606684'/>
      <g transform='rotate($swing 32 46)'>
        <path d='M14 22L22 14H43L51 22L46 42L39 47H26L19 42Z' fill='#7e86a4'/>
        <path d='M21 40L27 43H38L45 39L44.5 42L38.5 46H26.5L20.5 42Z' fill='#606684' stroke='none'/>
        <path d='M33 29L37 34L33 40L29 34Z' fill='#ff8030'/><path d='M33 32L35 34L33 37L31 34Z' fill='#ffe890' stroke='none'/>
        <path d='M28 35L24 33L22 36M38 35L42 37' fill='none' stroke='#ff8030' stroke-width='1'/>
        <path d='M26 11L31 8H39L43 12L42 23L35 26L27 23Z' fill='#a4acc8'/>
        <path d='M28 15.5L34 17.5L41.5 15.5V20H28Z' fill='$INK' stroke='none'/>
        <path d='M30 18L32.5 18.6M40 18L37.5 18.6' stroke='#ffb040' stroke-width='1.8'/>
        <g transform='translate(0 $swing)'><path d='M9 28H17V38H8Z' fill='#606684'/>
          <path d='M5 37L16 35L19 41L17 48H7L4 44Z' fill='#8e96b4'/></g>
        <g transform='translate(0 $((-swing)))'><path d='M48 28H56L57 38H48Z' fill='#606684'/>
          <path d='M60 37L49 35L46 41L48 48H58L61 44Z' fill='#8e96b4'/></g>
        <path d='M6 23L11 15L20 14L23 21L19 30L8 30ZM59 23L54 15L46 14L44 21L46 30L57 30Z' fill='#a4acc8'/>
        <path d='M8 22L12 16.5L19 15.5L20 19L16 19L14 23L11 21ZM47 15.5H53L56 20L52 19L50 21Z' fill='#6cb050' stroke='none'/>
      </g></g>"
}

row=0
for actor in wizard slime bat cultist golem; do
    strip 64 $((row++)) "$actor"
done | picture actors 256 320 2
