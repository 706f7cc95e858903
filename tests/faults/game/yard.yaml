entities:
  - tilemap: {map: level.tmx}
  - transform: {position: [60, 60]}
    tilemap: {map: patch.tmj, layer: 1}
  - sound: {clip: art/theme.ogg, loop: true, bus: music}
  - transform: {position: [16, 400]}
    text: {text: "Level 7: שלב 7", size: 96, screen: true}
  - transform: {position: [20, 20]}
    sprite: {image: photo.jpg, layer: 2}
  - transform: {position: [70, 10]}
    shape: {kind: circle, radius: 8, color: "#ffc060", layer: 2}
  - name: ogre
    loadout: {kind: ogre, abilities: [healing_potion]}
  - transform3: {position: [0, 0, -4]}
    model: {mesh: tenon/cube, image: art/hero.png}
  - light: {direction: [-0.5, -1, -0.6]}
  - transform3: {}
    camera3: {fov: 0.8}
