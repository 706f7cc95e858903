prefab: effects/death.yaml
arena.sparks: {color: "#f0486e"}
sprite: {color: "#f0486e"}
