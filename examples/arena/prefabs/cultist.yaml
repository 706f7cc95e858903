prefab: prefabs/enemy.yaml
loadout: {kind: cultist}
arena.actor: {height: 44, death: effects/cultist-death.yaml}
collider: {radius: 15}
sprite: {source: [0, 384, 512, 128], size: [72, 72]}
