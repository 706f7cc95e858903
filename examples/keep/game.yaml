name: Keep
window: {title: Keep, size: [1280, 720], logical: [960, 540]}
plugins: [import-model, collision, combat, tenon-paths, keep]
scene: scene.yaml
abilities: abilities.yaml
bindings: bindings.yaml
ui: ui.yaml
theme: theme.yaml
state: play
states:
  inventory: {}
  won: {pauses_game: true}
  lost: {pauses_game: true}
