# An action with an ability's name casts it.
actions:
  walk: mouse_left
  bolt: [1, mouse_right]
