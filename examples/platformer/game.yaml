name: Lantern
window:
  title: Lantern
  icon: art/icon.png
  size: [1152, 648]
  logical: [384, 216]
  pixel_perfect: true
  integer_scale: true
  clear: "#a8d8f8"
plugins: [tenon-physics, platformer]
physics: {gravity: [0, 980]}
scene: scene.yaml
abilities: abilities.yaml
bindings: bindings.yaml
ui: ui.yaml
state: title
states:
  paused: {pauses_game: true}
  won: {pauses_game: true}
fades:
  title: {}
  play: {kind: iris, cover: 0.4, uncover: 0.6}
