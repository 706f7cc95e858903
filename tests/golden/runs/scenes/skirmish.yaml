entities:
  - {transform: {position: [0, 0]}, loadout: {kind: mage}, combatant: {}, team: blue, autocast: {rotation: mage}}
  - {transform: {position: [20, 35]}, loadout: {kind: knight}, combatant: {}, team: blue, autocast: {rotation: knight}}
  - {transform: {position: [190, 70]}, loadout: {kind: mage}, combatant: {}, team: red, autocast: {rotation: mage}}
  - {transform: {position: [170, -15]}, loadout: {kind: knight}, combatant: {}, team: red, autocast: {rotation: knight}}
  - {transform: {position: [140, 33]}, loadout: {kind: wolf}, combatant: {despawn: true}, team: red, autocast: {rotation: wolf}}
