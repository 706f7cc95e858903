entities:
  - name: hero
    transform: {position: [50, 100]}
    shape: {kind: rect, size: [20, 20], color: "#ffffff"}
    loadout: {kind: mage}
    compat.runner:
      mood: eager
      marks: [1, 2, -3]
      lucky: true
      span: {low: -5, high: 5000000000}
      motto: Déjà vu
      rival: ogre
      notes: hero.note
      title: champion
    children:
      - name: label
        transform: {position: [5, -40]}
        text: {text: Hero, size: 12}
  - name: ogre
    transform: {position: [150, 60]}
    sprite: {size: [10, 10], color: "#804000"}
    loadout: {kind: ogre}
    combatant: {}
  - prefab: gnat.yaml
  - transform: {position: [120, 150]}
    collider: {size: [20, 40]}
  - transform: {position: [80, 160]}
    collider: {radius: 2}
    projectile: {velocity: [120, 0]}
  - {transform: {position: [0, 300]}, tilemap: level.tmx}
