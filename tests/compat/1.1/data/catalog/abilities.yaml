global_cooldown: {duration: 0.1, scope: caster}
queue: 0.05
stats:
  most_health: 100
  speed: {base: 200, min: 50, max: 400}
  mending: 6
  cooldown_rate: 1
pools:
  health: {max: most_health, regen: mending, start: 50}
  mana: {max: 50, regen: -6}
  rage: 10
abilities:
  bolt: {cast_time: 0.2, cost: {mana: 30}, blocked_by: [control], on_target: [hit], params: {range: 400}}
  blink: {cooldown: 0.1, charges: 2, recharge: 1, global_cooldown: false, on_self: [hit]}
  beam: {channel: {duration: 0.2, period: 0.1, on_self: [hit], on_target: [hit]}}
  trance: {channel: {duration: forever, period: 10}, requires: [blessed]}
  red: {cooldown: 1, cooldown_group: potions}
  blue: {Cooldown: 1, COOLDOWN_GROUP: potions}
effects:
  hit: {change: {health: -5}}
  stun: {duration: 0.1, tags: [control.stun], blocked_by: [blessed]}
  blessing: {duration: forever, tags: [blessed], modifiers: [{stat: cooldown_rate, multiply: 2}]}
  burn: {duration: 0.2, period: 0.1, change: {health: -2}, max_stacks: 3, tags: [fire], params: {range: 7}}
  douse: {removes: [fire]}
  haste: {duration: 9, max_stacks: 9, modifiers: [{stat: speed, add: 10}, {stat: speed, percent: 50}]}
  frost: {duration: 9, modifiers: [{stat: speed, multiply: 0.01}]}
  resets: {duration: 1, refresh: reset, expiry: all, per: target}
  keeps: {duration: 1, refresh: keep}
  extends: {duration: 1, refresh: extend}
  carries: {duration: 1, refresh: Carry}
  wanes: {duration: 0.1, max_stacks: 2, expiry: one}
  shared: {duration: 0.1, max_stacks: 2, per: source}
kinds:
  priest: {stats: {most_health: 300}, abilities: [trance], effects: [blessing]}
