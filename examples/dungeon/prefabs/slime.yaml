sprite: {image: art/slime.png, filter: nearest, y_sort: true}
animation: {cell: [16, 16], frames: 4, frame_ticks: 10}
collider: {radius: 6}
