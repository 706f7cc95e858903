font_size: 12
color: "#eee"
accent: gold
gap: 3
filter: nearest
scale: 2
tooltip_delay: 0
tooltip_width: 120
colors: {gold: "#fad26e"}
panel: {image: art/hero.png, source: [0, 0, 12, 12], slice: [3, 4, 3, 4], padding: 6, gap: 2}
button:
  background: [40, 40, 60]
  radius: 3
  border: 1
  padding: [5, 3]
  size: [40, 12]
  hover: {color: gold, font_size: 14, sound: blip.wav}
  pressed: {image: art/hero.png, slice: 2, padding: [5, 4]}
  disabled: {tint: "#888", border_color: "#444"}
slot: {image: art/hero.png, slice: 1, size: 22, padding: 3, gap: 1, focus: {tint: gold}}
row: {padding: 1, size: [30, 10], gap: 0}
bar: {radius: 0, padding: 1}
fill: {image: art/hero.png, slice: 1}
track: {size: 2}
knob: {size: [4, 8], radius: 1}
scrollbar: {size: 3}
tooltip: {padding: 2, font_size: 8}
icons:
  - coin: art/hero.png
  - bolt:
      image: art/hero.png
      source: [4, 4, 8, 8]
      title: Bolt
      tooltip: "[color=gold]5[/color] [icon=coin] [[a]"
      tags: [spell, fire]
