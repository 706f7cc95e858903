plugins: [probe]
window: {size: [64, 64], clear: "#000000"}
scene: scene.yaml
settings: {probe: {components: [transform, collider, tile_collider, probe.all]}}
