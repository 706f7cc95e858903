arena.life: {seconds: 0.25}
arena.swell: {width: [20, 60]}
sprite: {image: art/ring.png, color: "#ff48b0", blend: additive, layer: 4}
