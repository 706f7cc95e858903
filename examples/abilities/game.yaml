# No code: `tenon check` reads the catalog and the scene, and `tenon sim scenario.yaml` plays a duel.
name: Abilities
abilities: abilities.yaml
scene: scene.yaml
