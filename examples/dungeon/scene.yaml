entities:
  # Objects of the classes `hero` and `slime` become the files of those names in prefabs/.
  - tilemap: {map: level.tmx}
  - sound: {clip: art/theme.ogg, loop: true, bus: music}
  - transform: {position: [16, 510]}
    text: {text: "Escape opens the menu", size: 16, screen: true}
