arena.missile: {speed: 720, turns: true}
arena.payload: {effects: [scorched, burning], impact: effects/fire-impact.yaml, push: 160}
arena.life: {seconds: 2}
arena.bang: {clip: sound/bolt.ogg, volume: 0.5}
projectile:
collider: {radius: 9, mask: 5}
sprite: {image: art/bolt.png, size: [72, 30], anchor: [0.27, 0], layer: 2}
