stats: {max_health: 100}
pools:
  health: {max: max_health}
abilities:
  bolt: {cooldown: 0.6, on_target: [scorched]}
  bite: {cooldown: 1.2, on_target: [bitten]}
effects:
  scorched: {params: {damage: 14}}
  bitten: {params: {damage: 6}}
kinds:
  hero: {abilities: [bolt]}
  goblin: {stats: {max_health: 40}, abilities: [bite]}
