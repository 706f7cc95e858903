arena.windup:
arena.life: {seconds: 0.9}
arena.swell: {width: [60, 270], opacity: [0.5, 1]}
sprite: {image: art/ring.png, color: "#ff3848", layer: -5}
