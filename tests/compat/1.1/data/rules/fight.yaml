game: .
duration: 4
casters:
  mage: {abilities: [bolt, cleave, cross, stance], effects: [hammer, wildfire], position: [0, 0]}
  monk: {abilities: [ward], position: [30, 0]}
script:
  - {at: 0, caster: monk, cast: ward}
  - {at: 0.1, every: 1.05, until: 1.2, caster: mage, cast: bolt, target: monk}
  - {at: 0.5, caster: mage, cast: smash, target: monk}
  - {at: 1.5, caster: mage, cast: stance}
  - {at: 2, every: 0.2, until: 2.2, caster: mage, cast: cleave, target: monk}
  - {at: 3.7, apply: banner, target: mage}
