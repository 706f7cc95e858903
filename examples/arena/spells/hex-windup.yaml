arena.windup:
arena.life: {seconds: 0.6}
arena.swell: {width: [130, 70], opacity: [0.2, 1]}
sprite: {image: art/ring.png, color: "#ff48b0", blend: additive, layer: -5}
