# One of each kind of ability and effect. The rules are in docs/abilities.md.
global_cooldown: 0.5
queue: 0.25

stats:
  max_health: 100
  speed: {base: 200, min: 0, max: 600}
  mana_regen: 0
  cooldown_rate: 1

pools:
  health: {max: max_health}
  mana: {max: 100, regen: mana_regen}

kinds:
  mage:
    stats: {mana_regen: 3}
    abilities: [fireball, blink, drain, combust, ward, healing_potion, haste_potion]
  ogre:
    stats: {max_health: 300, speed: 120}
    abilities: [bash, rend]
    effects: [troll_blood]

abilities:
  fireball:                      # a cast time and a cost
    cast_time: 1.5
    cost: {mana: 15}
    blocked_by: [stunned]
    on_self: [heated]
    on_target: [scorch, burning]
    params: {range: 400}
  blink:                         # charges, and off the global cooldown
    cooldown: 0.5
    charges: 2
    recharge: 6
    global_cooldown: false
  drain:                         # channelled
    cooldown: 8
    cost: {mana: 20}
    blocked_by: [stunned]
    channel: {duration: 3, period: 0.5, on_self: [sip], on_target: [wither]}
  combust:                       # needs a tag, and spends it
    requires: [heated]
    on_self: [cool_off]
    on_target: [blast]
  ward:                          # a cleanse and an immunity
    cooldown: 12
    cost: {mana: 10}
    on_self: [warded]
  healing_potion:                # these two share a cooldown group
    cooldown: 10
    cooldown_group: potions
    on_self: [mend]
  haste_potion:
    cooldown: 10
    cooldown_group: potions
    on_self: [haste]
  bash:                          # an interrupt
    cooldown: 7
    on_target: [stun]
  rend:
    cooldown: 3
    on_target: [bleeding]

effects:
  scorch: {change: {health: -20}}                 # instant
  blast: {change: {health: -60}}
  sip: {change: {health: 3}}
  mend: {change: {health: 40}}
  cool_off: {removes: [heated]}
  heated: {duration: 6, tags: [heated]}
  burning:                                        # periodic, stacking, with carry-over
    duration: 6
    period: 1
    change: {health: -2}
    max_stacks: 3
    refresh: carry
    tags: [debuff.fire]
  bleeding:                                       # one instance for each source
    duration: 4
    period: 1
    change: {health: -5}
    per: source
    refresh: extend
    tags: [debuff.bleed]
    blocked_by: [warded]
  wither:                                         # loses one stack at a time
    duration: 1
    change: {health: -4}
    modifiers: [{stat: max_health, percent: -5}, {stat: speed, multiply: 0.9}]
    max_stacks: 4
    expiry: one
    tags: [debuff.curse]
  stun: {duration: 1.5, refresh: keep, tags: [stunned], blocked_by: [warded]}
  warded: {duration: 4, tags: [warded], removes: [debuff]}
  haste: {duration: 5, modifiers: [{stat: cooldown_rate, percent: 100}, {stat: speed, add: 80}]}
  troll_blood: {duration: forever, period: 2, change: {health: 4}}
