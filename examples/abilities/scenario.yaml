# A duel. Run: tenon sim examples/abilities/scenario.yaml --plot duel.svg
catalog: abilities.yaml
duration: 30
casters:
  mage: {kind: mage}
  ogre: {kind: ogre}
script:
  - {at: 0, every: 2, until: 6, caster: mage, cast: fireball, target: ogre}
  - {at: 1.5, every: 3, caster: ogre, cast: rend, target: mage}
  - {at: 7, every: 7, caster: ogre, cast: bash, target: mage}
  - {at: 9, caster: mage, cast: combust, target: ogre}
  - {at: 10, every: 0.6, until: 11.5, caster: mage, cast: blink}
  - {at: 11.5, caster: mage, cast: ward}
  - {at: 12, every: 8, until: 20, caster: mage, cast: drain, target: ogre}
  - {at: 16, caster: mage, cast: haste_potion}
  - {at: 18, every: 6, caster: mage, cast: healing_potion}
  - {at: 25, caster: mage, cast: fireball, target: ogre}
  - {at: 30, show: mage}
  - {at: 30, show: ogre}
