# The stress test: a hall large enough for thousands, all of it in view.
entities:
  - tilemap: {map: levels/hall.tmx, layer: -20}
  - prefab: prefabs/hero.yaml
    transform: {position: [2048, 1152]}
    loadout: {kind: immortal}
  - transform: {position: [2048, 1152]}
    camera: {zoom: 0.3125}
  - arena.horde:
      field: [96, 160, 3904, 2048]
      enemies: [prefabs/slime.yaml, prefabs/slime.yaml, prefabs/bat.yaml, prefabs/cultist.yaml]
      shot: spells/hex.yaml
      rain: spells/firebolt.yaml
      rain_rate: 0.5
