arena.life: {seconds: 0.5}
arena.sparks: {image: art/glow.png, count: 8, reach: 60, size: 24, color: "#ff48b0", glows: true}
arena.swell: {width: [90, 190]}
sprite: {image: art/glow.png, color: "#ff48b0", blend: additive, layer: 1}
