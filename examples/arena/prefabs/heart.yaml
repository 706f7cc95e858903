collider: {radius: 18, sensor: true, mask: 2}
arena.payload: {effects: [mended], impact: effects/mend.yaml}
arena.life: {seconds: 12}
sprite: {image: art/heart.png, size: [36, 36], layer: -5}
