entities:
  - transform: {position: [3, 1]}
    ground: {scale: 0.3, turn: motion, turn_speed: 2}
    tween: {field: transform.position.x, to: -40, seconds: 1.3, loop: ping_pong}
    model: data/arm.gltf
    animator: {blend: [{clip: Turn}, {clip: Lift, at: 3}], parameter: 1.1, speed: 0.9}
    animator_layer: {clip: Swell, once: true, mask: hand}
  - transform: {rotation: 0.4}
    ground: {turn: rotation}
    model: data/arm.gltf
    animator: {clip: Lift, speed: -1.7, events: [{clip: Lift, name: up, time: 0.3}]}
  - {prefab: data/arm.gltf, transform3: {position: [1, 2, 3]}}
