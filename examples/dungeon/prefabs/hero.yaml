# With no code to steer him, he walks east until a wall stops him.
sprite: {image: art/hero.png, filter: nearest, y_sort: true}
animation: {cell: [16, 16], frames: 2, frame_ticks: 10}
collider: {radius: 7}
body: {velocity: [30, 16]}
children:
  - transform: {}
    camera: {zoom: 3, smoothing: 0.3}
  - transform: {position: [0, -17]}
    text: {text: Hero, size: 6, align: center, layer: 1}
