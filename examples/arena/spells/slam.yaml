arena.area: {radius: 120, mask: 2}
arena.payload: {effects: [slammed, dazed], push: 7000}
arena.life: {seconds: 0.5}
arena.bang: {clip: sound/slam.ogg, shake: 10}
arena.sparks: {image: art/blob.png, count: 24, reach: 160, size: 20, color: "#9aa0b8"}
arena.swell: {width: [200, 290]}
sprite: {image: art/ring.png, color: "#d8c8b0", layer: -5}
