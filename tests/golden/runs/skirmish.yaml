scene: scenes/skirmish.yaml
abilities: data/skirmish.yaml
