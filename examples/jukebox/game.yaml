# theme.ogg and blip.wav are tones from sox's `synth`.
name: Jukebox
window: {title: Jukebox, size: [640, 480], clear: "#101018"}
plugins: [jukebox]
scene: scene.yaml
bindings:
  actions: {blip: [mouse_left], pause: [space], louder: [up], quieter: [down]}
