keep.goblin: {}
transform3: {scale: [0.8, 0.8, 0.8]}
ground: {turn: motion}
collider: {radius: 0.4, layers: 4, mask: 7}
body: {}
path_follower: {radius: 0.5, stop_distance: 0.8}
loadout: {kind: goblin}
team: goblins
autocast: {rotation: brawl}
combatant: {despawn: true}
model: art/goblin.glb
animator: {blend: [{clip: Idle, at: 0}, {clip: Walk, at: 2.5}]}
animator_layer: {mask: chest, once: true, fade: 0.08}
overhead: {offset: [0, 1.8, 0]}
bar: {pool: health, size: [36, 6]}
