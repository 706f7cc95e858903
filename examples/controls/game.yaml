name: Controls
window: {size: [800, 500]}
plugins: [controls]
bindings: bindings.yaml
