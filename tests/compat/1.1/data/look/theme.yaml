font: block.fnt
font_size: 16
filter: nearest
scale: 4
color: "#ffff00"
colors: {sea: "#00ffff"}
panel: {image: frame.png, slice: 1}
icons: {dot: {image: red.png, title: Dot, tags: [round]}}
