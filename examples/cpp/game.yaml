name: C++
window: {title: A plugin in C++, size: [640, 480], clear: "#101018"}
plugins: [cpp]
scene: scene.yaml
