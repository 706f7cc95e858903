stats: {power: 20, haste: 0.5, strength: 10, armor: 0, max_health: {base: 50 + 10 * strength}}
pools: {health: max_health, mana: 100}
damage: {life_steal: 0.25}
damage_types: {fire: {armor: 0}}
abilities:
  bolt: {cooldown: 3 / (1 + haste), cost: {mana: "table(level, 10, 15)"}, range: 100, tags: [spell],
         spawn: {speed: 120, radius: 1, on_hit: [jolt]}}
  cleave: {area: {radius: 40, cone: 90}, on_target: [jolt]}
  smash: {cooldown: 8, targets: enemies, on_target: [jolt]}
  cross: {combo: {after: cleave, within: 0.8}, on_target: [burning]}
  stance: {toggle: [focus]}
  ward: {on_self: [warded]}
effects:
  jolt: {damage: "clamp(source.power / 2, 1, 30) + if(has('hot'), 5, 0)"}
  burning: {duration: 1, period: 0.5, max_stacks: 2, tags: [hot], damage: 2, damage_type: fire,
            triggers: [{on: expire, on_self: [brave]}]}
  warded: {duration: 5, absorb: power}
  focus: {duration: forever, period: 1, change: {mana: -40}, while: mana >= 40,
          modifiers: [{stat: power, percent: 50}]}
  hammer: {duration: forever, modifiers: [{stat: power, add: 10}], grants: [smash]}
  wildfire:
    duration: forever
    adjust: [{tag: spell, of: cooldown, percent: -50}]
    triggers: [{on: hit, ability: bolt, if: target.health > 0, on_target: [burning]}]
  banner: {duration: 0.1, aura: {radius: 8, effects: [brave]}}
  brave: {duration: 0.5, live: true, modifiers: [{stat: armor, add: 100 - health / 2}]}
