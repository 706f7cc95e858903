name: States
window: {title: States, size: [640, 360], clear: "#101018"}
plugins: [states]
state: loading
bindings: bindings.yaml
