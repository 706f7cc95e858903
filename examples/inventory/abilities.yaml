stats: {power: 10, armor: 0, speed: 100, max_mana: 60}
pools:
  health: {max: 100}
  mana: {max: max_mana, regen: 1}

abilities:
  ward: {cooldown: 8, cost: {mana: 25}, on_self: [warded]}
  haste: {charges: 2, recharge: 5, cost: {mana: 10}, on_self: [hasted]}

effects:
  warded: {duration: 6, modifiers: [{stat: armor, add: 20}]}
  hasted: {duration: 9, max_stacks: 3, modifiers: [{stat: speed, percent: 20}]}
  # Each item is the effect of the same name. Its `params` say which slot takes it, or that it is used up.
  sword: {duration: forever, modifiers: [{stat: power, add: 10}], params: {weapon: 1}}
  staff: {duration: forever, modifiers: [{stat: power, add: 4}, {stat: max_mana, add: 20}], params: {weapon: 1}}
  helm: {duration: forever, modifiers: [{stat: armor, add: 5}], params: {helmet: 1}}
  potion: {change: {mana: 30}, params: {drink: 1}}
