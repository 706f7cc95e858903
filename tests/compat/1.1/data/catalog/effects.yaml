catalog: abilities.yaml
duration: 5
casters: {mage: [], monk: []}
script:
  - {at: 0, every: 0.05, until: 0.05, apply: burn, target: mage}
  - {at: 0.2, apply: douse, target: mage}
  - {at: 0.5, every: 0.1, until: 0.6, apply: resets, target: mage}
  - {at: 0.5, every: 0.1, until: 0.6, apply: keeps, target: mage}
  - {at: 0.5, every: 0.1, until: 0.6, apply: extends, target: mage}
  - {at: 0.5, every: 0.1, until: 0.6, apply: carries, target: mage}
  - {at: 3, every: 0.05, until: 3.05, apply: wanes, target: mage}
  - {at: 3.5, apply: shared, target: mage, caster: mage}
  - {at: 3.55, apply: shared, target: mage, caster: monk}
  - {at: 4, every: 0.1, until: 4.1, apply: haste, target: mage}
  - {at: 4, every: 0.1, until: 4.1, show: mage}
  - {at: 4.5, remove: haste, target: mage}
  - {at: 4.5, apply: frost, target: mage}
  - {at: 5, show: mage}
