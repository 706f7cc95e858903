- state: menu
  anchor: center
  panel:
    - {label: Dungeon, font_size: 40, align: center}
    - {button: Play, switch: play}
    - {slider: Music, config: sound.music}
    - {button: Quit, quit: true}
- {state: play, shortcut: escape, switch: menu}
