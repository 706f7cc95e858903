global_cooldown: 0.5
stats: {speed: 200}
pools:
  health: {max: 100}
  mana: {max: 50}
kinds:
  mage: {abilities: [strike]}
  ogre: {stats: {speed: 120}}
  gnat: {effects: [poisoned]}
abilities:
  strike: {cooldown: 0.1, charges: 3, recharge: 60, global_cooldown: false, cost: {mana: 15}, on_target: [blow, slowed]}
effects:
  blow: {params: {damage: 12}}
  slowed: {duration: 30, max_stacks: 5, modifiers: [{stat: speed, add: -10}]}
  poisoned: {duration: forever, period: 0.25, change: {health: -50}}
