# A role-playing game's UI on a screen of 320 by 180. I opens the bag, and Escape the menu.
# For two players, run it with `--host 7777`, and again with `--join 127.0.0.1:7777`.
name: Inventory
window: {title: Inventory, size: [1280, 720], logical: [320, 180], integer_scale: true, clear: "#26323a"}
plugins: [tenon-net, inventory]
net: {messages: [slot_dropped, slot_used]}
scene: scene.yaml
abilities: abilities.yaml
bindings: {actions: {ward: [q, pad_left_bumper], haste: [e, pad_right_bumper]}}
ui: [ui.yaml, menus.yaml]
theme: theme.yaml
languages:
  English:
  Deutsch: lang/de.yaml
language: English
state: play
states:
  play: {}
  menu: {pauses_game: true}
  options: {pauses_game: true}
  keys: {pauses_game: true}
  saving: {pauses_game: true}
  loading: {pauses_game: true}
