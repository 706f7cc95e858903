# A little of everything, with the art and the catalog of three examples.
name: Faults
window: {size: [240, 135], logical: [960, 540]}
mounts: [../../../examples/meshes, ../../../examples/abilities, ../../../examples/jukebox,
         ../../../examples/dungeon]
scene: yard.yaml
abilities: abilities.yaml
bindings: keys.yaml
ui: panel.yaml
state: play
