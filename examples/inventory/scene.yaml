entities:
  - name: hero
    player: {number: 0}
    loadout: {abilities: [ward, haste]}
    inventory.gear: {bag: [sword, potion, helm, staff, potion]}
  - name: guest
    player: {number: 1}
    loadout: {abilities: [ward, haste]}
    inventory.gear: {bag: [staff, potion]}
