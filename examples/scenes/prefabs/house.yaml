shape: {size: [160, 120], color: "#f4ece0"}
children:
  - name: roof
    transform: {position: [0, -95], rotation: -1.5707963}
    shape: {kind: triangle, size: [70, 190], color: "#b04838"}
  - name: door
    transform: {position: [0, 28]}
    shape: {size: [32, 64], color: "#70482c"}
  - {name: left, prefab: prefabs/window.yaml, transform: {position: [-48, -10]}}
  - {name: right, prefab: prefabs/window.yaml, transform: {position: [48, -10]}}
