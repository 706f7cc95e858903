# `move` (WASD, the arrows and the left stick) is one of the engine's default bindings.
actions:
  attack: [mouse_left, pad_right_trigger]
  spell_1: ["1", pad_a]
  spell_2: ["2", pad_b]
  spell_3: ["3", pad_x]
  spell_4: ["4", pad_y]
  pause: [space, pad_back]
  next_renderer: [f2]
  quit: [escape]
axes:
  aim: {stick: pad_right_stick}
