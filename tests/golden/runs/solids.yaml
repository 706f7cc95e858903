scene: scenes/solids.yaml
