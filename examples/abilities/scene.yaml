entities:
  - name: mage
    loadout: {kind: mage}
  - name: ogre
    loadout: {kind: ogre, abilities: [healing_potion]}
