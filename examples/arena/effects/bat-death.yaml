prefab: effects/death.yaml
arena.sparks: {color: "#a070e8"}
sprite: {color: "#a070e8"}
