entities:
  - {name: floor, transform: {position: [0, 100]}, rigid_shape: {kind: chain, points: [[-200, 0], [200, 0]], one_way: true}}
  - name: crate
    transform: {position: [0, 90]}
    rigid_body: {velocity: [20, 0], bullet: true}
    rigid_shape: {size: [16, 16], friction: 0.25, restitution: 0.5, reports: true}
  - name: wheel
    transform: {position: [20, 90]}
    rigid_body: {}
    rigid_shape: {kind: circle, radius: 6}
    joint: {kind: wheel, a: crate, frequency: 4, motor_speed: 5, max_force: 1000}
  - {name: hero, transform: {position: [-80, 80]}, character: {size: [8, 16], jump_height: 40}, player: {number: 0}}
  - {name: maze, transform: {}, tile_collider: {cells: "...\n.#.\n...", cell_size: [8, 8]}}
  - {name: seeker, transform: {position: [4, 4]}, path_follower: {goal: [20, 20], speed: 8, radius: 2}}
  - {name: door, transform: {position: [12, 4]}, path_obstacle: {size: [8, 8]}}
  - name: lamp
    transform: {position: [10, 10]}
    sprite: {}
    clips: {file: clips.yaml, play: blink}
    parallax: {factor: [0.5, 1], repeat_x: true}
    material: {shader: tint.glsl, values: {paint: [0, 1, 0]}}
    tween: {field: transform.position.x, to: 50, seconds: 2, ease: back_in, loop: ping_pong}
    particles: {rate: 10, life: [0.5, 1], colors: ["#ff0000", "#00000000"], shape: ring, radius: 4}
    light2: {radius: 40, cone: 1, flicker: 0.25}
  - name: eye
    camera: {}
    follow_player: {}
    shake: {strength: 2, seconds: 0}
    lighting2: {ambient: "#404040"}
    post: {passes: [{shader: tenon/bloom}]}
  - {name: minimap, camera: {}, framing: {targets: [hero, crate]}, target: {image: minimap, size: [16, 16]}}
  - {name: curtain, fade: {kind: iris, cover: 5}}
  - name: lens
    transform3: {}
    camera3: {}
    camera_rig: {kind: orbit, target: arm, min_distance: 2, max_distance: 9}
    environment: {fog: "#808080", fog_end: 50, tone_map: neutral}
  - {name: sun, transform3: {}, light: {kind: directional}, shadows: {cascades: 2, resolution: 64}}
  - name: arm
    transform: {position: [1, 2]}
    ground: {turn: motion}
    model: arm.gltf
    surface: {metallic: 0.5, roughness: 0.25}
    animator: {clip: Lift, speed: 0.5, events: [{clip: Lift, name: up, time: 0.25}]}
    pointer_ray: {pick: true}
  - {name: tag, parent: arm, transform3: {}, overhead: {offset: [0, 2, 0]}, bar: {value: 0.5}}
  - {name: tree, transform3: {}, place3: {position: [0, 1, 0]}, sprite: red.png, billboard: {upright: true}}
  - {name: wolf, transform: {}, loadout: {abilities: [bite]}, combatant: {}, team: wild, autocast: {rotation: hunt}}
  - {name: sheep, transform: {}, loadout: {}, combatant: {}, team: tame}
