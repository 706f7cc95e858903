name: World
plugins: [collision, combat, import-model, tenon-physics, tenon-paths, tenon-touch, tenon-net]
window: {size: [160, 90]}
scene: scene.yaml
abilities: abilities.yaml
physics: {gravity: [0, 400]}
players: {most: 2, join: pad_start}
net: {messages: [slot_dropped]}
touch: {controls: [{stick: pad_left_stick}, {button: space, label: Jump, radius: 12, offset: [-22, -22]}]}
