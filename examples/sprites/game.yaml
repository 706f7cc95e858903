name: Sprites
window: {title: Sprites, size: [1280, 720], logical: [1280, 720]}
plugins: [sprites]
bindings: bindings.yaml
