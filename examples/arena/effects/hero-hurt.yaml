arena.life: {seconds: 0.35}
arena.bang: {clip: sound/hurt.ogg, volume: 0.8, shake: 5}
arena.sparks: {image: art/blob.png, count: 8, reach: 54, size: 11, color: "#f0485e"}
