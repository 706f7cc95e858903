transform3: {}
children:
  - transform3: {position: [0, 0.45, 0], scale: [0.2, 0.9, 0.2]}
    model: {mesh: tenon/cube, color: "#484440"}
  - transform3: {position: [0, 0.95, 0], scale: [0.8, 0.35, 0.8]}
    model: {mesh: tenon/sphere, color: "#c08840"}
    surface: {metallic: 1, roughness: 0.35}
  - transform3: {position: [0, 1.2, 0]}
    light: {kind: point, color: "#ff9040", intensity: 1.2, range: 5}
    particles: {rate: 40, shape: circle, radius: 0.2, life: [0.4, 0.8], speed: [0.6, 1.4],
                direction: -1.57, spread: 0.4, size: [0.4, 0.6], sizes: [0.7, 1, 0.2], prewarm: true,
                colors: ["#ffe08000", "#ff8020", "#c02010", "#40000000"], blend: additive}
