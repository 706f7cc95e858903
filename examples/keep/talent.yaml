# What does the talent add? Run: tenon sim examples/keep/talent.yaml --plot talent.svg
game: .
scene: range.yaml
duration: 30
seeds: 10
casters:
  hero: {prefab: prefabs/hero.yaml, position: [5, 5], rotation: attack}
  dummy: {prefab: prefabs/dummy.yaml, position: [10, 5]}
rotations:
  attack: [summon, cloud, beam, bolt]
variants:
  plain: {}
  wildfire: {hero: {effects: [wildfire]}}
