# A goblin that stands still, and lasts.
keep.goblin: {}
collider: {radius: 0.4, layers: 4}
loadout: {kind: dummy}
combatant: {}
