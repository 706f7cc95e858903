name: Meshes
window: {title: Meshes, size: [1280, 720], clear: "#0c1020"}
plugins: [import-model, meshes]
state: playing
scene: scene.yaml
bindings: bindings.yaml
