arena.life: {seconds: 0.2}
arena.bang: {clip: sound/hit.ogg, volume: 0.4}
arena.sparks: {image: art/glow.png, count: 4, reach: 36, size: 16, color: "#fff0c8", glows: true}
