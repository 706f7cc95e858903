sprite: {image: art/flame.png, size: [44, 44], anchor: [0, 0.3], layer: 1}
animation: {cell: [96, 96], frames: 4, frame_ticks: 7}
children:
  - transform: {position: [0, 16]}
    sprite: {image: art/light.png, size: [300, 300], color: "#ff843870", blend: additive, filter: nearest, layer: -10}
