# Keys that the examples leave out, and the rarer parts of YAML.
.shared: &shared {title: "A \u00e9", cursor: false}
name: Rare keys
tick_rate: 30
frames: 10
seed: 7
without: [trace]
providers: {tenon.window: window-headless}
log: {level: warning, modules: {ecs: error}}
window:
  <<: *shared
  size: [64, 48]
  logical: [32, 24]
  integer_scale: true
  max_fps: 60
  clear: [1, 2, 3]
sound: {volume: 0.5, voices: 8}
collision.debug: true
inspector: {open: true, record: true}
bindings:
  actions: {jump: [space, pad_a]}
  axes: {aim: {left: [j], right: [l], up: [i], down: [k], stick: pad_right_stick}}
rebind: {jump: [enter]}
ui:
  - panel:
      - {slider: Volume, config: sound.volume, min: 0, max: 1, step: 0.1}
      - {choice: Size, config: window.size, options: [[64, 48], [32, 24]]}
      - {button: Go, size: [20, 10], font_size: 8}
