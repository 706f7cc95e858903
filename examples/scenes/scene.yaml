entities:
  - name: ground
    transform: {position: [480, 470]}
    shape: {size: [960, 140], color: "#6aa84f"}
  - name: title
    transform: {position: [480, 50]}
    text: {text: "One prefab, three houses", size: 32, align: center, color: "#203040"}

  - prefab: prefabs/house.yaml
    transform: {position: [170, 340]}

  # An override changes only the fields that it gives. A child is overridden by its name.
  - prefab: prefabs/house.yaml
    transform: {position: [480, 310], scale: 1.5}
    shape: {color: "#f0d890"}
    children:
      - {name: roof, shape: {color: "#405880"}}
      - {name: attic, prefab: prefabs/window.yaml, transform: {position: [0, -82], scale: 0.6}}

  # Children turn with their parent.
  - prefab: prefabs/house.yaml
    transform: {position: [790, 352], rotation: 0.15}
