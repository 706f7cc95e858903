ground: {}
collider: {radius: 0.3, layers: 8, mask: 1}
body: {}
path_follower: {radius: 0.4}
loadout: {kind: wisp}
autocast: {rotation: escort}
combatant: {despawn: true}
in_state: play
transform3: {}
children:
  - transform3: {position: [0, 1.4, 0], scale: [0.35, 0.35, 0.35]}
    model: {mesh: tenon/sphere, color: "#604010"}
    surface: {emissive: "#ffd070", glow: 2}
  - transform3: {position: [0, 1.4, 0]}
    light: {kind: point, color: "#ffc060", intensity: 1, range: 3.5}
    particles: {rate: 50, life: [0.3, 0.7], speed: [0.2, 0.7], size: [0.3, 0.6], sizes: [1, 0.1],
                gravity: [0, 1.5], colors: ["#ffe0a0c0", "#ff902000"], blend: additive}
