prefab: prefabs/enemy.yaml
loadout: {kind: bat}
arena.actor: {height: 36, death: effects/bat-death.yaml}
collider: {radius: 13}
sprite: {source: [0, 256, 512, 128], size: [62, 62]}
animation: {frame_ticks: 4}
