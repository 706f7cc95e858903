prefab: effects/death.yaml
arena.sparks: {color: "#8ee04a"}
sprite: {color: "#8ee04a"}
