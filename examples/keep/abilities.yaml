# Every rule of the fight. Distances are in metres. To weigh a change: tenon sim talent.yaml
queue: 0.2
stats:
  power: 20
  haste: 0
  critical: 0.1
  vitality: 10
  armor: 0
  leech: 0
  speed: 4
  max_health: 50 + 5 * vitality
pools:
  health: {max: max_health}
  mana: {max: 100, regen: 8}

damage: {critical_chance: source.critical, life_steal: source.leech}
damage_types:
  physical: {}
  arcane: {armor: 0}
  fire: {armor: 0}
  poison: {armor: 0, critical_chance: 0}

abilities:
  bolt:
    cooldown: 0.7 / (1 + haste)
    range: 12
    spawn: {prefab: prefabs/bolt.yaml, speed: 16, radius: 0.2, on_hit: [jolt]}
    cue: {sound: sound/bolt.ogg}
  beam:
    cooldown: 6
    cost: {mana: 25}
    channel:
      duration: 2
      period: 0.2 / (1 + haste)
      area: {length: 8, width: 1}
      on_target: [sear]
      cue: {particles: effects/beam.yaml, loop: sound/beam.ogg, height: 1.1}
  cloud:
    cooldown: 8
    cost: {mana: 30}
    range: 12
    spawn: {prefab: prefabs/cloud.yaml, at: aim, lifetime: 5, period: 1, area: {radius: 2.2},
            on_hit: [poison]}
    cue: {sound: sound/cloud.ogg}
  dash:
    charges: 2
    recharge: 3
    cooldown: 0.3
    dash: {distance: 4.5, duration: 0.2}
    on_self: [dashing]
  shield: {cooldown: 10, cost: {mana: 20}, on_self: [shielded]}
  summon:
    cooldown: 15
    cost: {mana: 40}
    spawn: {prefab: prefabs/wisp.yaml, lifetime: 12, stats: {power: power}}
    cue: {burst: effects/summoning.yaml, sound: sound/summon.ogg}
  sting:
    cooldown: 1
    range: 6
    spawn: {prefab: prefabs/spark.yaml, speed: 10, radius: 0.1, homing: true, on_hit: [stung]}
  bite: {cooldown: 1.2, range: 0.9, targets: enemies, on_target: [bitten]}

effects:
  jolt:
    damage: 6 + source.power / 2
    damage_type: arcane
    cue: {burst: effects/sparks.yaml, sound: sound/hit.ogg, height: 1}
  sear:
    damage: 1 + source.power / 5
    damage_type: arcane
    cue: {burst: effects/sparks.yaml, height: 1}
  poison:
    duration: 3
    period: 0.5
    max_stacks: 3
    damage: source.power / 20
    damage_type: poison
    modifiers: [{stat: speed, percent: -15}]
    cue: {particles: effects/poison.yaml, height: 0.9}
  dashing:
    duration: 0.2
    cue: {particles: effects/trail.yaml, sound: sound/dash.ogg, height: 0.8}
  shielded:
    duration: 6
    absorb: 10 + power
    cue: {particles: effects/shield.yaml, sound: sound/shield.ogg, height: 1}
  stung: {damage: source.power / 4, damage_type: arcane}
  bitten: {damage: 9, damage_type: physical, cue: {sound: sound/hit.ogg}}

  # The talent: bolts come faster, and some set their target on fire.
  wildfire:
    duration: forever
    adjust: [{ability: bolt, of: cooldown, percent: -20}]
    triggers: [{on: hit, ability: bolt, if: chance(0.3), on_target: [burning]}]
  burning:
    duration: 3
    period: 0.5
    damage: source.power / 8
    damage_type: fire
    cue: {particles: effects/flames.yaml, height: 0.6}

  # Equipment. An item has the name of its effect, and theme.yaml has its icon.
  staff: {duration: forever, modifiers: [{stat: power, add: 10}]}
  wand: {duration: forever, modifiers: [{stat: haste, add: 0.3}, {stat: critical, add: 0.1}]}
  mail:
    duration: forever
    modifiers: [{stat: armor, add: 50}, {stat: vitality, add: 6}, {stat: speed, percent: -10}]
  ring: {duration: forever, modifiers: [{stat: leech, add: 0.1}]}

rotations:
  brawl: {sight: 7, speed: speed, reach: 0.7, priority: [bite]}
  escort: {sight: 8, speed: speed, reach: 2, priority: [sting]}

kinds:
  hero: {abilities: [bolt, beam, cloud, dash, shield, summon]}
  goblin: {stats: {vitality: 4, speed: 2.5, critical: 0}, abilities: [bite]}
  wisp: {stats: {max_health: 30, speed: 5}, abilities: [sting]}
  dummy: {stats: {max_health: 100000}}
