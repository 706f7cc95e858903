name: Arena
window: {title: Arena, size: [1280, 720], logical: [1280, 720], clear: "#140f24",
         icon: art/icon-fire.png}
plugins: [combat, arena]
settings: {arena: {waves: 10}}
state: loading
scene: scene.yaml
abilities: abilities.yaml
bindings: bindings.yaml
ui: ui.yaml
seed: 1
