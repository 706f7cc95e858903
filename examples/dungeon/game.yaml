# A map, sprites, text, a menu and music, with no C.
name: Dungeon
window: {title: Dungeon, size: [960, 540], logical: [960, 540], clear: "#100c18"}
scene: scene.yaml
ui: menu.yaml
state: menu
states:
  menu: {pauses_game: true}
  play: {}
