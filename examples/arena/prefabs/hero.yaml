# Collision layers: 1 is walls, 2 the hero and 4 enemies.
arena.hero:
arena.actor: {height: 48, facing: [1, 0], hurt: effects/hero-hurt.yaml, death: effects/hero-death.yaml}
arena.condition:
loadout: {kind: wizard}
combatant: {despawn: true}
collider: {radius: 16, layers: 2, mask: 5}
body: {mass: 10}
sprite: {image: art/actors.png, source: [0, 0, 512, 128], size: [80, 80], anchor: [0, 0.2], y_sort: true}
animation: {cell: [128, 128], frames: 4, frame_ticks: 6}
