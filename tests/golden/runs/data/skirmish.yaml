# Formulas, and everything that effects and abilities can do, in one fight.
global_cooldown: 0.2
stats: {power: 7, haste: 0.3, crit: 0.25, armor: 15, vigour: 30, top: "50 + 10 * vigour"}
pools: {health: {max: top, regen: "vigour / 70"}, mana: {max: 100, regen: 9}}
damage: {critical_chance: source.crit, critical_multiplier: 1.7, life_steal: 0.07}
damage_types: {fire: {armor: 0, resistance: "if(has('warded'), 0.3, 0.1)"}}
kinds:
  mage: {abilities: [bolt, cloud, beam, call, ward], effects: [talent]}
  knight: {stats: {armor: 70}, abilities: [slash, cleave], effects: [boots, banner, thorns]}
  wolf: {stats: {vigour: 1}, abilities: [slash]}
rotations:
  mage: [{cast: ward, at: self, if: "health < 340"}, call, cloud, bolt, beam]
  knight: {speed: 70, reach: 12, priority: [charge, slash]}
  wolf: {speed: "60 + power", reach: 12, sight: 400, priority: [slash]}
abilities:
  bolt:
    cooldown: "1 / (1 + haste)"
    cost: {mana: "5 + power / 3"}
    tags: [spell]
    params: {heat: 3}
    spawn: {speed: 310, radius: 5, count: 3, spread: 17, homing: true, on_hit: [scorch]}
  cloud: {cooldown: 3, spawn: {at: aim, lifetime: 2, period: 0.3, area: {radius: 45}, on_hit: [venom]}}
  beam:
    cooldown: 1.5
    channel: {duration: 0.6, period: "0.2 / (1 + haste)", area: {length: 220, width: 18}, on_target: [scorch]}
  call: {cooldown: 4, cast_time: 0.3, spawn: {kind: wolf, rotation: wolf, lifetime: 3, stats: {power: "power * 1.5"}}}
  ward: {cooldown: 2, toggle: [shield]}
  charge: {cooldown: 2, dash: {distance: 60, duration: 0.25}}
  slash: {cooldown: 0.5, range: 14, targets: enemies, on_target: [cut]}
  cleave: {combo: {after: slash, within: 0.7}, area: {radius: 30, cone: 110}, on_target: [cut]}
effects:
  scorch: {damage: "params.heat + source.power / 3", damage_type: fire}
  cut: {damage: "table(level, 5, 8) * (1 + chance(0.2))"}
  venom:
    duration: 1
    period: 0.25
    max_stacks: 4
    live: true
    damage: "health / 300"
    triggers: [{on: max_stacks, consume: true, area: {radius: 25}, on_target: [cut]}]
  shield: {duration: forever, absorb: "3 * power", tags: [warded], while: "mana > 20"}
  talent: {duration: forever, adjust: [{tag: spell, of: params.heat, percent: 35}, {ability: bolt, of: charges, add: 1}]}
  boots: {duration: forever, grants: [charge]}
  banner: {duration: forever, aura: {radius: 60, effects: [rallied]}}
  rallied: {duration: 0.3, modifiers: [{stat: power, percent: "source.armor / 3"}]}
  thorns: {duration: forever, triggers: [{on: hurt, if: "chance(0.3)", cooldown: 0.2, on_target: [prick]}]}
  prick: {damage: "args.damage / 3"}
