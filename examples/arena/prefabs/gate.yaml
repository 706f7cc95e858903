arena.gate:
sprite: {image: art/gate.png, size: [128, 128], layer: -15}
