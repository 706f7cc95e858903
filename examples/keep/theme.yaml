font_size: 15
color: "#f0e6d2"
accent: "#f2c46d"
gap: 6
colors: {good: "#7af08c", bad: "#ff8a70", mana: "#7ab8ff"}

panel: {image: art/frame.png, slice: 12, padding: 18}
tooltip: {background: "#14101c", radius: 4, border: 1, border_color: "#8a6a3c", padding: [10, 8]}
button:
  background: "#4a3624"
  radius: 5
  border: 1.5
  border_color: "#8a6a3c"
  hover: {background: "#65492e", border_color: "#f2c46d"}
  pressed: {background: "#33251a", sound: sound/click.ogg}
slot:
  background: "#14101cd0"
  radius: 5
  border: 1.5
  border_color: "#8a6a3c"
  size: 52
  padding: 4
  gap: 6
  hover: {border_color: "#f2c46d"}
  pressed: {border_color: "#ffffff", sound: sound/click.ogg}
bar: {background: "#14101cd0", radius: 4, border: 1, border_color: "#8a6a3c", padding: 2}

icons:
  bolt:
    image: art/icons.png
    source: [0, 0, 64, 64]
    title: Bolt
    tooltip: "Hurls a spark of raw magic."
  beam:
    image: art/icons.png
    source: [64, 0, 64, 64]
    title: Beam
    tooltip: "Sears all in a line for 2 seconds.\n[color=mana]25 mana[/color]"
  cloud:
    image: art/icons.png
    source: [128, 0, 64, 64]
    title: Poison cloud
    tooltip: "Poisons and slows all who stand in it.\n[color=mana]30 mana[/color]"
  dash:
    image: art/icons.png
    source: [192, 0, 64, 64]
    title: Dash
    tooltip: "Darts forward. It has two charges."
  shield:
    image: art/icons.png
    source: [256, 0, 64, 64]
    title: Shield
    tooltip: "Absorbs damage for 6 seconds.\n[color=mana]20 mana[/color]"
  summon:
    image: art/icons.png
    source: [320, 0, 64, 64]
    title: Summon wisp
    tooltip: "A wisp fights at your side for 12 seconds.\n[color=mana]40 mana[/color]"
  shielded:
    image: art/icons.png
    source: [256, 0, 64, 64]
    title: Shielded
    tooltip: "Damage is absorbed."
  staff:
    image: art/icons.png
    source: [0, 64, 64, 64]
    title: Oak staff
    tooltip: "[color=good]+10[/color] power"
    tags: weapon
  wand:
    image: art/icons.png
    source: [64, 64, 64, 64]
    title: Quick wand
    tooltip: "[color=good]+30%[/color] haste\n[color=good]+10%[/color] critical hits"
    tags: weapon
  mail:
    image: art/icons.png
    source: [128, 64, 64, 64]
    title: Chain mail
    tooltip: "[color=good]+50[/color] armour\n[color=good]+30[/color] health\n[color=bad]-10%[/color] speed"
    tags: armor
  ring:
    image: art/icons.png
    source: [192, 64, 64, 64]
    title: Blood ring
    tooltip: "Heals you for [color=good]10%[/color] of the damage that you deal."
    tags: ring
  wildfire:
    image: art/icons.png
    source: [256, 64, 64, 64]
    title: "Talent: Wildfire"
    tooltip: "[icon=bolt] cools down [color=good]20%[/color] sooner, and [color=good]30%[/color] of its hits set fire."
    tags: talent
  bag:
    image: art/icons.png
    source: [320, 64, 64, 64]
