# An open floor for talent.yaml, since whoever follows a path needs a grid to walk on.
entities:
  - tile_collider:
      cell_size: [5, 5]
      cells: |
        ....
        ....
