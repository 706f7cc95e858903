arena.missile: {speed: 250}
arena.payload: {effects: [hexed], impact: effects/hex-impact.yaml, push: 900}
arena.life: {seconds: 5}
arena.bang: {clip: sound/hex.ogg, volume: 0.6}
projectile:
collider: {radius: 8, mask: 3}
sprite: {image: art/orb.png, filter: nearest, layer: 3}
