# The stock plugins, as every game gets them, and a first frame with something in it.
name: Startup
window: {size: [1280, 720], clear: "#182028"}
scene: scene.yaml
