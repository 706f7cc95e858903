# Its times are the meteor's `cast_time`.
arena.windup:
arena.life: {seconds: 0.7}
arena.bang: {clip: sound/windup.ogg}
arena.swell: {width: [330, 260], opacity: [0.4, 1]}
sprite: {image: art/sigil.png, color: "#ff8030", blend: additive, layer: -5}
children:
  - transform: {position: [-280, -560], rotation: 1.107}
    arena.drift: {velocity: [400, 800]}
    sprite: {image: art/bolt.png, size: [240, 100], anchor: [0.27, 0], layer: 4}
