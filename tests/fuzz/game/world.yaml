# Every stock component, at work.
entities:
  - {name: map, transform: {}, tilemap: level.tmx}
  - name: mage
    transform: {position: [40, 44]}
    loadout: {kind: mage}
    combatant: {}
    collider: {radius: 7, reports: true}
    body: {velocity: [60, 0], mass: 2}
    sprite: {image: art/hero.png, y_sort: true}
    animation: {cell: [16, 16], frames: 2, frame_ticks: 1, events: [1]}
    listener: {}
    children:
      - {transform: {position: [0, -12]}, text: {text: Hi there, size: 20, wrap: 40}}
  - name: ogre
    transform: {position: [50, 44], rotation: 0.5}
    loadout: {kind: ogre, abilities: [healing_potion]}
    combatant: {despawn: true}
    collider: {size: [12, 12], sensor: true}
    shape: {kind: circle, radius: 8, thickness: 2}
    sound: {clip: blip.wav, loop: true, range: 100}
  - transform: {position: [30, 30]}
    collider: {radius: 1}
    projectile: {velocity: [400, 300]}
    shape: {size: [9, 5], radius: 2}
    in_state: play
  - {transform: {}, tile_collider: {cells: "#.\n.#", cell_size: [8, 8]}}
  - camera: {follow: mage, smoothing: 0.2, bounds: [0, 0, 480, 224], order: 1}
  - {transform3: {position: [0, 1, 4]}, camera3: {look_at: box}}
  - {name: box, transform3: {}, model: tenon/cube}
  - {transform3: {}, parent: box, light: {kind: point, range: 5}}
  - ui:
      - {state: play, shortcut: escape, push: menu}
      - {state: menu, panel: [{button: Back, pop: true}, {bar: "{}", watch: clock.seconds}]}
