arena.area: {radius: 210, mask: 4}
arena.payload: {effects: [frostbitten, chilled], push: 520}
arena.life: {seconds: 0.65}
arena.bang: {clip: sound/frost.ogg, shake: 4}
arena.sparks: {image: art/shard.png, count: 40, reach: 250, size: 46}
arena.swell: {width: [60, 450]}
sprite: {image: art/ring.png, color: "#60c8ff", blend: additive, layer: 3}
