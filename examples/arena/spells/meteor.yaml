arena.area: {radius: 125, mask: 4}
arena.payload: {effects: [crushed, stunned], push: 420}
arena.life: {seconds: 0.7}
arena.bang: {clip: sound/meteor.ogg, shake: 14}
arena.sparks: {image: art/glow.png, count: 48, reach: 210, size: 40, color: "#ff9030", glows: true}
arena.swell: {width: [80, 300]}
sprite: {image: art/ring.png, color: "#ff9040", blend: additive, layer: 3}
children:
  - arena.life: {seconds: 0.6}
    arena.swell: {width: [160, 300]}
    sprite: {image: art/blast.png, layer: 3}
  - arena.life: {seconds: 0.7}
    arena.swell: {width: [500, 560], opacity: [0.7, 0]}
    sprite: {image: art/light.png, color: "#ff8030", blend: additive, filter: nearest, layer: -10}
