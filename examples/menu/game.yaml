# A title screen, options, a display and a pause menu, with no C.
name: Menu
window: {size: [960, 600], clear: "#0e1320"}
states:
  title: {pauses_game: true}
  options: {pauses_game: true}
  play: {}
  paused: {pauses_game: true}
state: title
ui: ui.yaml
