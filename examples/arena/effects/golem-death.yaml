prefab: effects/death.yaml
arena.sparks: {color: "#9aa0b8", count: 20, reach: 130, size: 26}
sprite: {color: "#9aa0b8"}
arena.bang: {clip: sound/slam.ogg, shake: 8}
