entities:
  - keep.level: yard.yaml
  - environment: {ambient: 0.45, fog_start: 22, fog_end: 60}
  - light: {direction: [-0.7, -1, -0.45], color: "#fff0d8", intensity: 1.1}
    shadows: {cascades: 1, distance: 30}
