arena.life: {seconds: 0.45}
arena.sparks: {image: art/glow.png, count: 16, reach: 80, size: 24, color: "#b088ff", glows: true}
arena.swell: {width: [30, 130]}
sprite: {image: art/ring.png, color: "#a070ff", blend: additive, layer: 3}
