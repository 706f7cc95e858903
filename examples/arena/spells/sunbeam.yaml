# One pulse. It lives for the channel's `period`.
arena.area: {radius: 18, length: 640, mask: 4}
arena.payload: {effects: [seared], push: 110}
arena.life: {seconds: 0.145}
arena.bang: {clip: sound/beam.ogg, volume: 0.6, shake: 2}
arena.beam: {image: art/beam.png, flare: art/glow.png, color: "#ffe090"}
