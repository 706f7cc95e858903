arena.life: {seconds: 1.6}
arena.bang: {clip: sound/defeat.ogg, shake: 16}
arena.sparks: {image: art/glow.png, count: 64, reach: 420, size: 46, color: "#60c8ff", glows: true}
arena.swell: {width: [40, 700]}
sprite: {image: art/ring.png, color: "#60c8ff", blend: additive, layer: 3}
