plugins: [probe]
renderer: "null"
scene: scene.yaml
settings: {probe: {components: [transform, transform3, probe.note, probe.all, probe.marked]}}
