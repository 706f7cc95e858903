prefab: prefabs/enemy.yaml
loadout: {kind: slime}
arena.actor: {height: 26, death: effects/slime-death.yaml}
collider: {radius: 17}
sprite: {source: [0, 128, 512, 128], size: [62, 62]}
