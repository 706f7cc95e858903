# An action with an ability's name casts it.
actions:
  walk: mouse_left
  bolt: [1, mouse_right, pad_x]
  beam: [2, pad_y]
  cloud: [3, pad_b]
  dash: [4, space, pad_a]
  shield: [5, pad_left_bumper]
  summon: [6, pad_right_bumper]
