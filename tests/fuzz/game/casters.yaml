entities:
  - {loadout: {kind: mage}, combatant: {}, transform: {}}
  - {loadout: {kind: ogre}, combatant: {}}
