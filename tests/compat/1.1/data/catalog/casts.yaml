catalog: abilities.yaml
duration: 6
casters:
  mage: [bolt, blink, beam, trance, red, blue]
  monk: {kind: priest, abilities: [blink]}
script:
  - {at: 0, caster: mage, cast: bolt, target: monk}
  - {at: 0.1, caster: mage, cast: beam}
  - {at: 0.15, apply: stun, target: mage}
  - {at: 0.2, caster: mage, cast: bolt}
  - {at: 0.5, every: 0.5, until: 1, caster: mage, cast: bolt, target: monk}
  - {at: 1.2, caster: mage, cast: trance}
  - {at: 1.2, caster: monk, cast: red}
  - {at: 1.5, caster: mage, cast: beam, target: monk}
  - {at: 2, caster: mage, cast: red}
  - {at: 2.02, caster: mage, cast: blue}
  - {at: 2.5, caster: mage, cast: blue}
  - {at: 2.98, caster: mage, cast: blue}
  - {at: 3.5, every: 0.15, until: 3.8, caster: monk, cast: blink}
  - {at: 5, caster: monk, cast: trance}
  - {at: 5.5, cancel: monk}
  - {at: 5.5, apply: stun, target: monk}
  - {at: 6, show: monk}
