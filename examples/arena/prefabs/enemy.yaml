# What all enemies have in common. Each kind overrides a few fields of this.
arena.enemy: {drop: prefabs/heart.yaml, drop_chance: 0.06}
arena.actor: {hurt: effects/enemy-hurt.yaml}
arena.condition:
combatant: {despawn: true}
collider: {layers: 4, mask: 7}
body: {mass: 1}
sprite: {image: art/actors.png, anchor: [0, 0.2], y_sort: true}
animation: {cell: [128, 128], frames: 4, frame_ticks: 8}
