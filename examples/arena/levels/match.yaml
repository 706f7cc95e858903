# The map's objects become prefabs by their class: gate, brazier and torch.
entities:
  - prefab: levels/trimmings.yaml
  - tilemap: {map: levels/pit.tmx, layer: -20, smooth: true}
  - {prefab: prefabs/hero.yaml, player: {number: 0}, transform: {position: [704, 480]}}
  - transform: {position: [704, 448]}
    camera: {smoothing: 0.15, bounds: [0, 0, 1408, 896]}
    follow_player: {}
  - transform: {position: [704, 480]}
    sprite: {image: art/sigil.png, size: [400, 400], color: "#b49cff38", layer: -15}
  - transform: {position: [640, 360]}
    sprite: {image: art/vignette.png, size: [1280, 720], color: "#140f24", screen: true, filter: nearest}
  - arena.waves:
      rest: 1
      gap: 0.16
      rewards: [seasoned, warded]
      fanfare: effects/fanfare.yaml
      arrival: effects/arrival.yaml
      troops:
        - {prefab: prefabs/golem.yaml, count: 1, more: 0.5}
        - {prefab: prefabs/slime.yaml, count: 14, more: 3}
        - {prefab: prefabs/cultist.yaml, count: 3, more: 1}
        - {prefab: prefabs/bat.yaml, count: 4, more: 2}
