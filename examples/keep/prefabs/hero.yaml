keep.hero: {}
keep.gear: {bag: [staff, wand, mail, ring, wildfire]}
pointer_ray: {pick: true}
ground: {turn: motion}
collider: {radius: 0.4, layers: 2, mask: 7}
body: {mass: 5}
path_follower: {radius: 0.5, stop_distance: 0.1}
loadout: {kind: hero}
team: keepers
combatant: {}
model: art/hero.glb
animator: {blend: [{clip: Idle, at: 0}, {clip: Walk, at: 4}]}
animator_layer: {mask: chest, once: true, fade: 0.08}
overhead: {offset: [0, 2.5, 0]}
bar: {pool: health, color: "#58c050"}
children:
  - socket: hand_right
    transform3: {position: [0, -0.22, 0], rotation: [1.3, 0, 0]}
    children:
      - transform3: {position: [0, 0.1, 0], scale: [0.05, 1.6, 0.05]}
        model: {mesh: tenon/cube, color: "#7a5028"}
      - transform3: {position: [0, 0.98, 0], scale: [0.2, 0.2, 0.2]}
        model: {mesh: tenon/sphere, color: "#204060"}
        surface: {emissive: "#60d0ff", glow: 1.5}
