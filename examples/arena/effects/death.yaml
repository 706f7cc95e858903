# A burst and a stain. Each kind of enemy gives them its colour.
arena.life: {seconds: 0.7}
arena.bang: {clip: sound/death.ogg, volume: 0.7}
arena.sparks: {image: art/blob.png, count: 12, reach: 70, size: 17}
arena.swell: {width: [30, 72], opacity: [0.7, 0]}
sprite: {image: art/stain.png, layer: -8}
