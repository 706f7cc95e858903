# A village of nested prefabs, with no C. Run it with --watch and edit any of its files.
name: Scenes
window: {title: Scenes, size: [960, 540], logical: [960, 540], clear: "#a8d8f0"}
scene: scene.yaml
