arena.life: {seconds: 0.25}
arena.swell: {width: [24, 60]}
sprite: {image: art/blast.png, layer: 3}
