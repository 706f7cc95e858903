# `move` is bound by default. Run with --watch and edit this file while you play.
actions:
  dash: [space, pad_a]
  teleport: mouse_left
  grow: [wheel_up, pad_right_bumper]
  shrink: [wheel_down, pad_left_bumper]
