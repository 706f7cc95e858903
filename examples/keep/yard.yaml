# What a new game begins with. A cell is 2 metres across, and the y of a `transform` is z in 3D.
entities:
  - tile_collider:
      cell_size: [2, 2]
      cells: |
        ###############
        #.....#.......#
        #.....#.......#
        #..#......##..#
        #..#......#...#
        #..####...#...#
        #.............#
        #.....#.......#
        #.....#...#...#
        ###############
  - transform3: {position: [15, 0, 10], scale: [90, 1, 90]}
    model: {mesh: tenon/plane, image: art/floor.png}
    surface: {repeat: [45, 45]}
  - {name: hero, prefab: prefabs/hero.yaml, transform: {position: [9, 14]}}
  - camera3: {fov: 0.7}
    camera_rig: {target: hero, offset: [0, 1, 0], distance: 15, pitch: 0.85, yaw: 0.3,
                 smoothing: 0.2, min_distance: 5, max_distance: 22}
  - {prefab: prefabs/brazier.yaml, transform3: {position: [3, 0, 13]}}
  - {prefab: prefabs/brazier.yaml, transform3: {position: [23, 0, 9]}}
  - {prefab: prefabs/goblin.yaml, transform: {position: [9, 5]}}
  - {prefab: prefabs/goblin.yaml, transform: {position: [19, 12]}}
  - {prefab: prefabs/goblin.yaml, transform: {position: [18, 4]}}
  - {prefab: prefabs/goblin.yaml, transform: {position: [25, 5]}}
  - {prefab: prefabs/goblin.yaml, transform: {position: [25, 16]}}
  - {prefab: prefabs/goblin.yaml, transform: {position: [18, 15]}}
  - {prefab: prefabs/goblin.yaml, transform: {position: [17, 17]}}
