plugins: [collision, combat, tenon-physics, tenon-paths, calls]
window: {size: [200, 100]}
scene: scene.yaml
abilities: abilities.yaml
languages: {Deutsch: de.yaml}
language: Deutsch
