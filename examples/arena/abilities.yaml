# The rules of every fight. The hero and the enemies share them. scene.yaml says which prefab each
# ability makes, and that prefab says which of the effects below it delivers.
queue: 0.25

stats:
  max_health: 100
  speed: {base: 100, min: 0}
  armor: 0
  mana_regen: 0
  cooldown_rate: 1

pools:
  health: {max: max_health}
  mana: {max: 100, regen: mana_regen}

abilities:
  # The hero's. `range` is as far as the point aimed at may be.
  firebolt: {cooldown: 0.2, blocked_by: [stun]}
  blink: {cooldown: 0.25, charges: 2, recharge: 4, on_self: [hasted], params: {range: 230}}
  meteor: {cast_time: 0.7, cooldown: 6, cost: {mana: 30}, blocked_by: [stun], params: {range: 520}}
  frost_nova: {cooldown: 5, cost: {mana: 20}, blocked_by: [stun]}
  sunbeam:
    cooldown: 7
    cost: {mana: 35}
    channel: {duration: 1.8, period: 0.15}
    blocked_by: [stun]

  # The enemies'. They use one when the hero is within its `range`.
  bite: {cooldown: 1.2, on_target: [bitten], blocked_by: [stun], params: {range: 48}}
  sting: {cooldown: 1.5, on_target: [poisoned], blocked_by: [stun], params: {range: 44}}
  hex: {cast_time: 0.6, cooldown: 2.2, blocked_by: [stun], params: {range: 380}}
  slam: {cast_time: 0.9, cooldown: 3, blocked_by: [stun], params: {range: 110}}

# The plugin `combat` deals the `damage` and `healing` of these `params`, through armour.
effects:
  scorched: {params: {damage: 9}}
  crushed: {params: {damage: 45}}
  frostbitten: {params: {damage: 10}}
  seared: {params: {damage: 8}}
  bitten: {params: {damage: 6}}
  hexed: {params: {damage: 10}}
  slammed: {params: {damage: 22}}
  mended: {params: {healing: 25}}

  burning: {duration: 3, period: 0.5, max_stacks: 5, params: {damage_per_period: 1}}
  poisoned: {duration: 4, period: 1, max_stacks: 3, params: {damage_per_period: 1}}
  chilled: {duration: 4, modifiers: [{stat: speed, multiply: 0.35}]}
  stunned: {duration: 2.5, tags: [stun], modifiers: [{stat: speed, multiply: 0}]}
  dazed: {duration: 0.6, tags: [stun], modifiers: [{stat: speed, multiply: 0}]}
  hasted: {duration: 2, modifiers: [{stat: speed, percent: 30}]}
  warded: {duration: 12, modifiers: [{stat: armor, add: 200}], params: {healing: 45}}
  seasoned:  # one stack for each wave beaten
    duration: forever
    max_stacks: 20
    modifiers:
      - {stat: max_health, add: 15}
      - {stat: mana_regen, add: 2}
      - {stat: cooldown_rate, percent: 12}

kinds:
  wizard:
    stats: {max_health: 150, speed: 240, mana_regen: 9}
    abilities: [firebolt, blink, meteor, frost_nova, sunbeam]  # the order of the action bar
    effects: [warded]
  slime: {stats: {max_health: 36, speed: 78}, abilities: [bite]}
  bat: {stats: {max_health: 18, speed: 150}, abilities: [sting]}
  cultist: {stats: {max_health: 50, speed: 90}, abilities: [hex]}
  golem: {stats: {max_health: 220, speed: 58, armor: 25}, abilities: [slam]}
  immortal:  # the hero of the stress test
    stats: {max_health: 1000000, speed: 480, mana_regen: 50}
    abilities: [firebolt, blink, meteor, frost_nova, sunbeam]
