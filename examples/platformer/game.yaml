name: Lantern
window:
  title: Lantern
  icon: art/icon.png
  size: [1152, 648]
  logical: [384, 216]
  pixel_perfect: true
  integer_scale: true
  clear: "#a8d8f8"
plugins: [tenon-physics, tenon-touch, platformer]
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
touch:
  controls:
    - {stick: pad_left_stick, state: play}
    - {button: pad_a, label: Jump, radius: 12, offset: [-19, -21], state: play}
    - {button: pad_x, label: Dash, radius: 10, offset: [-46, -15], state: play}
    - {button: escape, label: II, anchor: top_right, radius: 6, offset: [-10, 10], state: play}
