# It dies of its poison within the first second.
loadout: {kind: gnat}
combatant: {despawn: true}
