font: art/tiny.fnt
font_size: 8
filter: nearest
color: "#f0e6d2"
accent: "#fad26e"
gap: 3
colors: {good: "#7af08c", blue: "#7ab8ff"}
tooltip_width: 110

panel: {image: art/sheet.png, source: [0, 0, 16, 16], slice: 4, padding: 7}
tooltip: {background: "#14101c", radius: 0, border: 1, border_color: "#8a6a3c", padding: [4, 3]}
button:
  image: art/sheet.png
  source: [16, 0, 16, 16]
  slice: 3
  padding: [6, 3]
  hover: {source: [32, 0, 16, 16], color: "#fad26e", sound: art/tick.wav}
  pressed: {tint: "#bbb", padding: [6, 4], sound: art/click.wav}
slot:
  image: art/sheet.png
  source: [48, 0, 16, 16]
  slice: 2
  size: 22
  padding: 3
  gap: 1
  hover: {border: 1, sound: art/tick.wav}
  pressed: {sound: art/click.wav}
bar: {background: "#14101c", radius: 0, padding: 1}
fill: {radius: 0}
track: {background: "#14101c", radius: 0, size: 3}
knob: {background: "#f0e6d2", radius: 0, size: [3, 7]}
scrollbar: {background: "#8a6a3c", radius: 0, size: 3}

icons:
  sword:
    image: art/sheet.png
    source: [0, 16, 16, 16]
    title: Iron sword
    tooltip: "[color=good]+10[/color] power"
    tags: weapon
  staff:
    image: art/sheet.png
    source: [16, 16, 16, 16]
    title: Oak staff
    tooltip: "[color=good]+4[/color] power and [color=blue]+20[/color] [icon=mana]"
    tags: weapon
  helm:
    image: art/sheet.png
    source: [32, 16, 16, 16]
    title: Helm
    tooltip: "[color=good]+5[/color] armour"
    tags: helmet
  potion:
    image: art/sheet.png
    source: [48, 16, 16, 16]
    title: Potion
    tooltip: "Use it for [color=blue]30[/color] [icon=mana]"
  ward: {image: art/sheet.png, source: [0, 32, 16, 16], title: Ward, tooltip: "Costs 25 [icon=mana]"}
  warded: {image: art/sheet.png, source: [0, 32, 16, 16], title: Ward}
  haste: {image: art/sheet.png, source: [16, 32, 16, 16], title: Haste, tooltip: "Costs 10 [icon=mana]"}
  hasted: {image: art/sheet.png, source: [16, 32, 16, 16], title: Haste}
  bag: {image: art/sheet.png, source: [32, 32, 16, 16], title: Bag}
  menu: {image: art/sheet.png, source: [48, 32, 16, 16], title: Menu}
  mana: {image: art/sheet.png, source: [64, 0, 10, 10]}
