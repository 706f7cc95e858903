collider: {radius: 24}
sprite: {image: art/brazier.png, size: [72, 72], anchor: [0, 0.17], y_sort: true}
children:
  - {prefab: prefabs/torch.yaml, transform: {position: [0, -30], scale: 1.3}}
