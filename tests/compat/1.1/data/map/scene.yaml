entities:
  - {name: tmx, transform: {}, tilemap: level.tmx}
  - {name: json, transform: {position: [0, 32]}, tilemap: level.tmj}
  - {name: veil, transform: {position: [16, 4]}, shape: {kind: rect, size: [16, 8]}}
