pools: {health: 50}
abilities:
  bite: {cooldown: 1, on_target: [sore]}
effects:
  sore: {duration: 5, period: 0.2, damage: 1 + level}
rotations:
  hunt: [bite]
