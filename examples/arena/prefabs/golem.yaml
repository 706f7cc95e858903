prefab: prefabs/enemy.yaml
loadout: {kind: golem}
arena.actor: {height: 68, death: effects/golem-death.yaml}
collider: {radius: 30}
sprite: {source: [0, 512, 512, 128], size: [116, 116]}
animation: {frame_ticks: 14}
body: {mass: 12}
arena.enemy: {drop_chance: 1}
