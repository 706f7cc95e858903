name: Arena
window: {title: Arena, size: [1280, 720], logical: [1280, 720], clear: "#140f24",
         icon: art/icon-fire.png}
plugins: [combat, tenon-net, tenon-touch, arena]
settings: {arena: {waves: 10}}
state: loading
scene: scene.yaml
abilities: abilities.yaml
bindings: bindings.yaml
ui: ui.yaml
seed: 1
players: {most: 4, join: pad_start}
net: {messages: [arena.again], lost_state: title}
# On a phone. A finger anywhere else aims and attacks, as the mouse does.
touch:
  controls:
    - {stick: pad_left_stick, state: main}
    - {button: "1", image: art/icon-blink.png, offset: [-49, -13], state: main}
    - {button: "2", image: art/icon-meteor.png, offset: [-31, -19], state: main}
    - {button: "3", image: art/icon-frost.png, offset: [-18, -33], state: main}
    - {button: "4", image: art/icon-beam.png, offset: [-12, -51], state: main}
    - {button: space, label: II, anchor: top_right, radius: 6, offset: [-10, 22], state: main}
