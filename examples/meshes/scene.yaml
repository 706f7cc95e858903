entities:
  - name: rocket
    transform3: {position: [0, 1.7, 0]}
    model: {mesh: rocket.obj}
  - transform3: {scale: [14, 1, 14]}
    model: {mesh: tenon/plane, image: meshes/tiles}
  - transform3: {position: [2.6, 0.5, 0.8], rotation: [0, 0.5, 0]}
    model: {mesh: tenon/cube, color: "#e8a040"}
  - transform3: {position: [-2.2, 0.5, -1.8], rotation: [0, 0.2, 0]}
    model: {mesh: tenon/cube, color: "#60c080"}
  - transform3: {position: [-2.2, 0.7, 1.8], scale: [1.4, 1.4, 1.4]}
    model: {mesh: tenon/sphere, color: "#80c0ffa0"}

  - light: {kind: ambient, color: "#a0b0ff", intensity: 0.12}
  - light: {direction: [-0.5, -1, -0.6], intensity: 0.35}
  - transform3: {scale: [0.25, 0.25, 0.25]}
    meshes.orbit: {radius: 1.9, height: 1.6, speed: -1.2, angle: 2}
    light: {kind: point, color: "#ffd8a0", intensity: 1.2, range: 5}
    model: {mesh: tenon/sphere, color: "#fff0d0", unlit: true}

  - transform3: {}
    meshes.orbit: {radius: 7, height: 3.6, speed: 0.25}
    camera3: {look_at: rocket, fov: 0.8}
