stats: {power: 4, crit: 0.5, top: "30 + 5 * power"}
pools: {health: {max: top, regen: "power / 2"}}
damage: {critical_chance: source.crit, life_steal: 0.1}
damage_types: {fire: {resistance: 0.25}}
rotations: {hunt: {sight: 90, speed: 8, reach: 1, priority: [{cast: hit, if: "health > 3"}]}}
kinds:
  mage: {abilities: [hit, again, call, ward], effects: [ring]}
  ogre: {abilities: [hit, leap]}
abilities:
  hit: {cooldown: "1 / power", tags: [blade], area: {radius: 9, cone: 90, most: 2}, on_target: [rot]}
  again: {combo: {after: hit, within: 1}, spawn: {speed: 4, count: 3, spread: 40, pierce: 1, on_hit: [rot]}}
  call: {cooldown: 2, spawn: {kind: ogre, rotation: hunt, lifetime: 2, stats: {power: "power * 2"}}}
  ward: {toggle: [shield]}
  leap: {range: 50, targets: enemies, dash: {distance: 5, duration: 0.5}}
effects:
  rot:
    {duration: 1, period: 0.5, max_stacks: 2, damage: source.power, damage_type: fire,
     triggers: [{on: max_stacks, consume: true, on_self: [glow]}]}
  glow: {duration: 0.5, live: true, modifiers: [{stat: crit, add: "health / 100"}]}
  shield: {duration: forever, absorb: 9, while: "health > 5", aura: {radius: 4, effects: [glow]}}
  ring:
    {duration: forever, grants: [leap], adjust: [{tag: blade, of: charges, add: 1}],
     triggers: [{on: hurt, if: "chance(0.5)", cooldown: 1, on_target: [rot]}]}
