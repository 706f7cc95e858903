stats: {armour: {base: 1, min: 0, max: 9}, regen: 2}
pools: {health: {max: 30, regen: regen}}
kinds:
  mage: {abilities: [hit, beam], effects: [aura]}
  ogre: {stats: {armour: 3}, abilities: [hit]}
abilities:
  hit: {charges: 2, recharge: 1, cost: {health: 1}, on_target: [rot]}
  beam: {cast_time: 0.5, channel: {duration: 1, period: 0.25, on_target: [rot]}}
effects:
  rot: &rot {duration: 1, period: 0.5, max_stacks: 2, expiry: one, params: {damage_per_period: 9}}
  aura: {<<: *rot, duration: forever, expiry: all, modifiers: [{stat: regen, multiply: 2}]}
