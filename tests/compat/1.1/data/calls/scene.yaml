entities:
  - {name: mage, loadout: {abilities: [bolt]}}
  - {name: ogre, loadout: {}}
  - {name: post, transform: {position: [100, 300]}, rigid_shape: {size: [20, 20]}}
  - {name: maze, transform: {position: [0, 100]}, tile_collider: {cells: ".#.\n.#.\n...", cell_size: [10, 10]}}
  - {name: level, transform: {}, tilemap: level.tmx}
  - {name: lens, transform3: {position: [0, 0, 5]}, camera3: {}}
