name: Hello
window: {title: Hello, size: [640, 480], clear: "#101018"}
plugins: [hello]
scene: scene.yaml
