catalog:
  global_cooldown: {duration: 0.5, scope: world}
  abilities: {shout: {}}
duration: 0.1
casters: {first: [shout], second: [shout]}
script:
  - {at: 0, caster: second, cast: shout}
  - {at: 0, caster: first, cast: shout}
