image: red.png
cell: [1, 1]
clips:
  idle: {first: 0, frames: 1, frame_ticks: 10}
  blink: {frames: [0, 0], frame_ticks: [4, 2], events: {1: shut}, next: idle}
