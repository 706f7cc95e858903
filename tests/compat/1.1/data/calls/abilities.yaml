stats: {power: 10}
pools: {health: 100}
abilities:
  bolt: {params: {reach: "30 * level"}, on_target: [scorch]}
effects:
  scorch: {change: {health: "-args.heat"}}
  rage: {duration: 5, params: {size: "args.by / 2"}, modifiers: [{stat: power, add: args.by}]}
